// Scores to beat: a friend's, the house bots' and the player's own.

/**
 * @typedef {object} Mark
 * @property {'friend' | 'house' | 'average' | 'best'} kind
 * @property {number} score It is passed by a higher one, and not by the same.
 * @property {string} name Of the friend or the bot.
 */

/** As on a player's page. */
const AVERAGED_DAYS = 60;
/** A day that stopped short of this tile was only looked at. */
const MIN_TILE = 32;

/**
 * The one to show: a friend's until it is passed, and otherwise the nearest.
 * @param {Mark[]} marks Lowest first.
 * @param {number} score
 */
export function nextMark(marks, score) {
  const ahead = marks.filter((mark) => mark.score >= score);
  return ahead.find(({ kind }) => kind === 'friend') ?? ahead.at(0);
}

/**
 * What a move has passed: a friend's mark before any other, and otherwise the highest.
 * @param {Mark[]} marks Lowest first.
 * @param {number} before
 * @param {number} after
 */
export function markPassed(marks, before, after) {
  const passed = marks.filter(({ score }) => before <= score && score < after);
  return passed.find(({ kind }) => kind === 'friend') ?? passed.at(-1);
}

/**
 * The player's average and best of their other days.
 * @param {{score: number, tile: number}[]} days Each day's best, oldest first.
 * @returns {Mark[]}
 */
export function ownMarks(days) {
  const scores = days.filter(({ tile }) => tile >= MIN_TILE).map(({ score }) => score);
  if (scores.length === 0) return [];
  const latest = scores.slice(-AVERAGED_DAYS);
  const average = Math.round(latest.reduce((sum, score) => sum + score) / latest.length);
  /** @type {Mark} */
  const best = { kind: 'best', score: Math.max(...scores), name: '' };
  return average < best.score ? [{ kind: 'average', score: average, name: '' }, best] : [best];
}
