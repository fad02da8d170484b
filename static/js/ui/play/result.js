// The result card.

import { maxTile } from '../../core/board.js';
import { commandFor } from '../../core/keys.js';
import { formatDuration, formatNumber } from '../../core/format.js';
import { BoardView } from '../board/board.js';
import { openDialog } from '../common/dialog.js';
import { figure, h } from '../common/dom.js';
import { tileChip } from '../board/tiles.js';
import './dialog-styles.js';

/** @import { Child } from '../common/dom.js' */

/**
 * @param {Pick<import('../../core/run.js').Run, 'game' | 'elapsed'>} run
 * @param {object} options
 * @param {string} [options.title] In place of one that follows from the board.
 * @param {Child} options.caption A line under the score.
 * @param {Child[]} options.content What the page has to add.
 * @param {Partial<Record<string, () => unknown>>} options.shortcuts Commands whose keys close the card and still work.
 */
export function openResult({ game, elapsed }, { title, caption, content, shortcuts }) {
  const board = new BoardView(h('div'), 'The board');
  board.show(game);
  const dialog = openDialog(
    title ?? (game.won ? 'You won!' : game.over ? 'No moves left' : 'Your run so far'),
    h(
      'div',
      { class: 'result' },
      board.element,
      h(
        'div',
        {},
        h('dl', { class: 'total' }, figure('Score', formatNumber(game.score))),
        h('p', { class: 'fine' }, caption),
      ),
    ),
    h(
      'dl',
      { class: 'stats figures' },
      figure('Top tile', tileChip(maxTile(game.cells))),
      figure('Moves', formatNumber(game.moveCount)),
      figure('Time', formatDuration(elapsed)),
    ),
    ...content,
  );
  dialog.id = 'result';
  dialog.addEventListener('keydown', (event) => {
    // Letters are shortcuts only until the focus has moved on to something in the card, such as the name field.
    if (!(event.target instanceof HTMLHeadingElement) || event.repeat) return;
    const shortcut = shortcuts[commandFor(event) ?? ''];
    if (!shortcut) return;
    event.preventDefault();
    dialog.close();
    shortcut();
  });
  return dialog;
}
