// The result card: what was achieved, the score, what the page has to add, and the ways on.

import { maxTile } from '../../core/board.js';
import { commandFor } from '../../core/keys.js';
import { formatDuration, formatNumber } from '../../core/format.js';
import { BoardView } from '../board/board.js';
import { openDialog } from '../common/dialog.js';
import { figure, fill, h, withName } from '../common/dom.js';
import { tileChip } from '../board/tiles.js';
import { nextDaily } from './next-daily.js';
import './dialog-styles.js';

/** @import { Achievement } from '../../core/achievements.js' */
/** @import { Child } from '../common/dom.js' */

/** @param {Achievement} achievement */
const words = ({ text, name }) => (name ? withName(text, name) : text);

/**
 * @param {Pick<import('../../core/run.js').Run, 'game' | 'elapsed'> & {date?: string | null}} run
 * @param {object} options
 * @param {string} [options.title] For when nothing was achieved, in place of one that follows from the board.
 * @param {Achievement[]} options.achievements
 * @param {Child} options.caption A line under the score.
 * @param {Child[]} options.standing How the score compares.
 * @param {Child[]} [options.details] What follows the figures.
 * @param {Child[]} options.actions
 * @param {Partial<Record<string, () => unknown>>} options.shortcuts Commands whose keys close the card and still work.
 * @returns The dialog, and the way to tell of achievements that become known later.
 */
export function openResult({ game, elapsed, date }, options) {
  const { achievements, caption, standing, details = [], actions, shortcuts } = options;
  const plain = options.title ?? (game.over ? `You reached ${maxTile(game.cells)}` : 'Your run so far');
  const board = new BoardView(h('div'), 'The board');
  board.show(game);
  const title = h('span', { 'aria-live': 'polite' });
  const badges = h('p', { class: 'badges cluster', 'aria-live': 'polite' });
  let shown = '';

  /** @param {Achievement[]} list */
  function leadWith(list) {
    if (shown === (shown = JSON.stringify(list))) return;
    const first = list.find(({ only }) => only !== 'badge');
    const rest = list.filter((other) => other !== first && other.only !== 'title');
    fill(title, first ? words(first) : plain);
    fill(badges, ...rest.map((each) => h(each.href ? 'a' : 'span', { class: 'badge', href: each.href }, words(each))));
  }

  leadWith(achievements);
  const dialog = openDialog(
    title,
    badges,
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
    ...standing,
    h(
      'dl',
      { class: 'stats figures' },
      figure('Top tile', tileChip(maxTile(game.cells))),
      figure('Moves', formatNumber(game.moveCount)),
      figure('Time', formatDuration(elapsed)),
    ),
    ...details,
    h('div', { class: 'onward' }, h('div', { class: 'actions' }, ...actions), nextDaily(date)),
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
  return { dialog, leadWith };
}
