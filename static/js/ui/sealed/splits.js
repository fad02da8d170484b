// The times at which a game made its large tiles, beside the player's best.

import { formatNumber } from '../../core/format.js';
import { FIRST_SPLIT_TILE, formatGap, formatSplit } from '../../core/sealed.js';
import { tileChip } from '../board/tiles.js';
import { h } from '../common/dom.js';

/** @import { Split } from '../../core/sealed.js' */

const STRIP_LENGTH = 3;

/**
 * @param {Split} split
 * @param {Split} best
 */
function gap({ milliseconds }, best) {
  const kind = milliseconds !== best.milliseconds && (milliseconds < best.milliseconds ? 'ahead' : 'behind');
  return h('span', { class: kind }, formatGap(milliseconds, best.milliseconds));
}

/**
 * The items of a short list for under the board: the latest splits, and the best time to the next tiles.
 * @param {Split[]} splits
 * @param {Split[]} bests
 */
export function splitStrip(splits, bests) {
  const next = 2 * (splits.at(-1)?.tile ?? FIRST_SPLIT_TILE / 2);
  const first = Math.max(FIRST_SPLIT_TILE, next / 2 ** (STRIP_LENGTH - 1));
  return Array.from({ length: STRIP_LENGTH }, (_, i) => {
    const tile = first * 2 ** i;
    const [split, best] = [splits, bests].map((list) => list.find((item) => item.tile === tile));
    return h(
      'li',
      {},
      h('p', {}, tileChip(tile), h('strong', {}, split ? formatSplit(split.milliseconds) : '–')),
      best && h('p', {}, split ? gap(split, best) : `Best ${formatSplit(best.milliseconds)}`),
    );
  });
}

/**
 * Every split. Null if there is none.
 * @param {Split[]} splits
 * @param {Split[]} bests
 */
export function splitTable(splits, bests) {
  if (splits.length === 0) return null;
  // A game that holds every best time would only be compared with itself.
  const isOwn = (/** @type {Split} */ best) =>
    splits.some(({ tile, milliseconds }) => tile === best.tile && milliseconds === best.milliseconds);
  const compared = !bests.every(isOwn);
  const cell = (/** @type {Node | string} */ content) => h('td', { class: 'number' }, content);
  const heads = ['Move', 'Time', ...(compared ? ['Best', 'Gap'] : [])];
  const row = (/** @type {Split} */ split) => {
    const best = bests.find(({ tile }) => tile === split.tile);
    return h(
      'tr',
      {},
      h('th', { scope: 'row' }, tileChip(split.tile)),
      cell(formatNumber(split.move_count)),
      cell(formatSplit(split.milliseconds)),
      compared && cell(best ? formatSplit(best.milliseconds) : '–'),
      compared && cell(best ? gap(split, best) : '–'),
    );
  };
  const head = heads.map((name) => h('th', { scope: 'col', class: 'number' }, name));
  return h(
    'table',
    { class: 'splits', 'aria-label': 'Splits' },
    h('thead', {}, h('tr', {}, h('th', { scope: 'col' }, 'Tile'), ...head)),
    h('tbody', {}, ...splits.map(row)),
  );
}
