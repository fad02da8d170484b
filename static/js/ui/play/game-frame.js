// templates/game.html: the figures above the board, the controls around it, and the notice of 2048.

import { toRows } from '../../core/board.js';
import { formatNumber } from '../../core/format.js';
import { keysStarting, readText, write } from '../../io/storage.js';
import { BoardView } from '../board/board.js';
import { EFFECTS, animate, slideTime } from '../board/motion.js';
import { byId, setText } from '../common/dom.js';
import { loadOrWarn, toast } from '../common/notices.js';
import { sound } from './feedback.js';
import { onSwipes } from './input.js';

/** @import { Command } from '../../core/keys.js' */

/** Time to see the last board, and for hands to stop, before the result covers it. */
const RESULT_DELAY = 800;
/** Playing on answers the notice of 2048, but not the moves that were already on their way. */
const MIN_NOTICE_TIME = 4000;

export class GameFrame {
  board = new BoardView(byId('board'));
  #showResult;
  #resultTimer = 0;
  /** @type {Animation | undefined} */
  #gain;
  /** @type {{dismiss: () => void, shownAt: number} | null} */
  #notice = null;
  /** Whether no move has been made on this device. One from before the mark was kept has a best score. */
  #isNew = readText('moved') === null && keysStarting('best:').length === 0;

  /**
   * @param {(command: Command) => unknown} command Takes a swipe, or the press of a `data-command` button.
   * @param {() => unknown} showResult
   */
  constructor(command, showResult) {
    this.#showResult = showResult;
    for (const surface of [byId('main'), byId('toasts')]) onSwipes(surface, command);
    byId('main').addEventListener('click', ({ target, detail }) => {
      const pressed = /** @type {Element} */ (target).closest('[data-command]');
      // After a click the focus goes back to the game, so that a later Space or Enter does not press the button again.
      if (pressed && detail > 0) this.board.element.focus({ preventScroll: true });
      if (pressed) command(/** @type {Command} */ (pressed.getAttribute('data-command')));
    });
    byId('ending').addEventListener('click', showResult);
    byId('settings').addEventListener('click', async () => (await loadOrWarn(import('./settings.js')))?.showSettings());
  }

  /** @param {{score: number, moves: number, best: number}} figures */
  showFigures(figures) {
    for (const [id, figure] of Object.entries(figures)) {
      setText(byId(id), formatNumber(figure));
      byId(id).classList.toggle('long', figure >= 1e5);
    }
    if (this.#isNew) this.#showHowToMove(figures.moves);
  }

  /**
   * Until the first move, over a row that has no tile.
   * @param {number} moves
   */
  #showHowToMove(moves) {
    const rows = toRows(this.board.cells);
    const isEmpty = (/** @type {number} */ row) => rows[row]?.every((value) => !value);
    const row = [2, 1, 3].find(isEmpty);
    const sign = byId('how-to-move');
    sign.hidden = moves > 0 || !row || !this.board.cells.some(Boolean);
    sign.style.setProperty('--row', `${(Number(row) + 0.5) / rows.length}`);
    if (moves > 0) write('moved', {});
    this.#isNew = moves === 0;
  }

  /**
   * Floats a move's points from the score, and takes away a notice of 2048 that has been up for long enough.
   * @param {number} gained
   */
  showMove(gained) {
    if (this.#notice && performance.now() > this.#notice.shownAt + MIN_NOTICE_TIME) this.dismissWin();
    if (!gained || !slideTime()) return;
    setText(byId('gain'), `+${gained}`);
    this.#gain?.cancel();
    this.#gain = animate(byId('gain'), EFFECTS.float);
  }

  /** Confetti is an extra, so its absence needs no words. */
  celebrate() {
    if (slideTime()) import('./confetti.js').then(({ confetti }) => confetti(this.board.element), () => {});
    sound(({ winSound }) => winSound());
  }

  /** @param {Record<string, () => unknown>} [otherActions] */
  showWin(otherActions) {
    const actions = { 'Keep going': () => this.board.element.focus(), ...otherActions };
    this.#notice = { dismiss: toast('You made 2048!', { actions, kind: 'win' }), shownAt: performance.now() };
  }

  dismissWin() {
    this.#notice?.dismiss();
    this.#notice = null;
  }

  /** Shows the result in a moment, unless the player is busy with something else by then. */
  scheduleResult() {
    this.dismissWin();
    const show = () => document.querySelector('dialog[open], .picking') ?? this.#showResult();
    this.#resultTimer = setTimeout(show, RESULT_DELAY);
  }

  cancelResult() {
    clearTimeout(this.#resultTimer);
  }
}
