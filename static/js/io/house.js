// The house bots' scores on a date's tiles.

import { api } from './api.js';

/** @import { Mark } from '../core/marks.js' */

/** @type {Map<string, Mark[]>} By date. */
const known = new Map();

/**
 * Lowest first, and none until they have loaded.
 * @param {string} date
 */
export const houseMarks = (date) => known.get(date) ?? [];

/**
 * Asks until the server has given them once, so a failure only waits for the next call.
 * @param {string} date
 * @returns Whether this call has brought them.
 */
export async function loadHouse(date) {
  const answer = known.has(date) ? null : await api('GET', `/daily/${date}/house`).catch(() => null);
  if (answer) known.set(date, answer.scores.map((/** @type {Mark} */ bot) => ({ ...bot, kind: 'house' })));
  return Boolean(answer);
}
