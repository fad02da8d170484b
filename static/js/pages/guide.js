// Lets each example of the guide play its moves.

import { isDirection, slide } from '../core/board.js';
import { BoardView } from '../ui/board.js';
import { button } from '../ui/dom.js';

const PAUSE = 650;

for (const figure of document.querySelectorAll('.example')) {
  const [before, after] = /** @type {NodeListOf<HTMLElement>} */ (figure.querySelectorAll('.board'));
  const start = String(before.dataset.cells).split(',').map(Number);
  const moves = [...String(figure.getAttribute('data-moves'))].filter(isDirection);
  const view = new BoardView(after);
  let timer = 0;

  /** @param {number} index */
  const play = (index) => {
    /** @type {import('../core/board.js').Motion[]} */
    const motions = [];
    const slid = index < moves.length && slide(view.cells, moves[index], motions);
    if (!slid) return;
    const merged = motions.filter(({ to }, i) => to === motions[i - 1]?.to).map(({ to }) => to);
    const { cells, gained } = slid;
    view.show(slid, { action: moves[index], before: view.cells, after: cells, motions, merged, spawned: -1, gained });
    timer = setTimeout(play, PAUSE, index + 1);
  };
  const watch = () => {
    clearTimeout(timer);
    view.show({ cells: start });
    timer = setTimeout(play, PAUSE, 0);
  };
  figure.querySelector('figcaption')?.append(button('Watch it', watch, 'small'));
}
