// The house bots' scores on a date's tiles.

import { api } from './api.js';

/** @import { Mark } from '../core/marks.js' */

/**
 * @param {string} date
 * @returns {Promise<Mark[] | null>} Lowest first. Null if the server did not give them.
 */
export async function houseMarks(date) {
  const answer = await api('GET', `/daily/${date}/house`).catch(() => null);
  return answer && answer.scores.map((/** @type {Mark} */ bot) => ({ ...bot, kind: 'house' }));
}
