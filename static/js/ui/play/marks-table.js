// The scores to beat as a table, the highest first, with the player's own among them.

import { formatNumber } from '../../core/format.js';
import { h, withName } from '../common/dom.js';

/** @import { Mark } from '../../core/marks.js' */

export const HOUSE_NOTE =
  'The house bots are this site’s own programs. They played these same tiles, and are never ranked.';
/** @type {Record<Mark['kind'], string>} */
const LABELS = { friend: '{name}', house: 'House bot {name}', average: 'Your average', best: 'Your best daily' };

/**
 * @param {Mark[]} marks Lowest first.
 * @param {{label: string, score: number} | null} own
 */
export function marksTable(marks, own) {
  const isPassed = (/** @type {number} */ score) => own !== null && score < own.score;
  /** @type {(label: string | Node, score: number, kind: string) => HTMLElement} */
  const row = (label, score, kind) =>
    h(
      'tr',
      { class: kind },
      h('th', { scope: 'row' }, label),
      h('td', {}, isPassed(score) && 'Passed'),
      h('td', { class: 'number' }, formatNumber(score)),
    );
  const rows = marks.map((mark) => row(withName(LABELS[mark.kind], mark.name), mark.score, mark.kind));
  if (own) rows.splice(marks.filter(({ score }) => isPassed(score)).length, 0, row(own.label, own.score, 'you'));
  return h('table', { class: 'marks' }, h('tbody', {}, ...rows.reverse()));
}
