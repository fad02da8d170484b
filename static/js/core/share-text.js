// A daily result as text for a chat.

import { maxTile, toRows } from './board.js';
import { formatNumber } from './format.js';

/** @type {[number, string][]} The squares follow the tiles' own colours, each from its lowest value up. */
const SQUARES = [[4096, '🟧'], [2048, '🟨'], [512, '🟥'], [128, '🟪'], [32, '🟦'], [8, '🟩'], [2, '⬜'], [0, '⬛']];

/**
 * @param {{date: string, attempt: number, score: number, cells: import('./board.js').Cells, link: string}} result
 */
export function dailyShareText({ date, attempt, score, cells, link }) {
  const square = (/** @type {number} */ value) => SQUARES.find(([lowest]) => value >= lowest)?.[1];
  return [
    `daily2048 ${date}`,
    `${formatNumber(score)} points · top tile ${maxTile(cells)} · attempt ${attempt}`,
    ...toRows(cells).map((row) => row.map(square).join('')),
    link,
  ].join('\n');
}

/**
 * The first line of a result that is sent back to the friend whose link began the game.
 * @param {number} score
 * @param {number} theirs
 */
export function answerText(score, theirs) {
  if (score === theirs) return `I tied with your ${formatNumber(theirs)}.`;
  if (score > theirs) return `I beat your ${formatNumber(theirs)}. Your turn!`;
  return `Your ${formatNumber(theirs)} still stands.`;
}
