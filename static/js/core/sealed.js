// A sealed game as the server tells it, its splits, and the check of its seed once that is revealed.

import { formatDuration } from './format.js';
import { Game } from './game.js';
import { sha256 } from './sha256.js';

/** @import { Cells } from './board.js' */
/** @import { Outcome } from './game.js' */

/** @typedef {{tile: number, move_count: number, milliseconds: number}} Split When a tile was first made. */

/**
 * @typedef {object} SealedFields
 * @property {string} id
 * @property {{id: string, name: string}} player
 * @property {number} size
 * @property {'open' | 'finished'} status
 * @property {string} commitment
 * @property {number[][]} [start] The board that its race gave it, in place of the seed’s opening tiles.
 * @property {string} [ends_at] Only in a race.
 * @property {Split[]} splits
 * @property {?string} started_at
 * @property {number} milliseconds Its clock at the last move.
 */

/**
 * @typedef {object} FinishedFields
 * @property {string} seed
 * @property {string} moves
 * @property {string} ending
 * @property {string} finished_at
 * @property {string} division
 * @property {string[]} reasons
 */

/**
 * @typedef {object} PersonalRecords
 * @property {{board: string, score: number, game_id: string, milliseconds: number}[]} records
 * @property {(Split & {size: number})[]} splits The fastest of each size and tile.
 */

/** @typedef {Outcome & SealedFields} SealedGame */
/** @typedef {SealedGame & FinishedFields} FinishedGame */
/** @typedef {'passed' | 'commitment' | 'outcome' | 'tiles'} Check What, if anything, the seed does not fit. */

/** Those that have records. The API also deals 6×6, which can only be watched here. */
export const SEALED_SIZES = [4, 5];
export const FIRST_SPLIT_TILE = 256;

/**
 * The API's name for the records by score of a size.
 * @param {number} size
 */
export const recordBoard = (size) => `${size}x${size}`;

/**
 * 4:07.3.
 * @param {number} milliseconds
 */
export const formatSplit = (milliseconds) => `${formatDuration(milliseconds)}.${Math.floor(milliseconds / 100) % 10}`;

/**
 * How far a time is behind another: +3.2, or −1:05.0 when it is ahead.
 * @param {number} milliseconds
 * @param {number} other
 */
export function formatGap(milliseconds, other) {
  const tenths = Math.floor(milliseconds / 100) - Math.floor(other / 100);
  return (tenths < 0 ? '−' : '+') + formatSplit(100 * Math.abs(tenths)).replace(/^0:0?/, '');
}

/** @type {(a: Cells, b: Cells) => boolean} */
const sameCells = (a, b) => a.length === b.length && a.every((value, cell) => value === b[cell]);

/**
 * Whether every board of `part` is the board of `whole` after as many moves.
 * @param {Game} part
 * @param {Game} whole
 */
function isPartOf(part, whole) {
  if (part.moveCount > whole.moveCount) return false;
  const expected = whole.positionsFrom(part.positionAt(0).moveCount);
  for (const { cells } of part.positionsFrom(0)) {
    if (!sameCells(cells, expected.next().value?.cells ?? [])) return false;
  }
  return true;
}

/**
 * Checks that the server chose its seed before the game, and dealt from it.
 * @param {FinishedGame} finished
 * @param {string} commitment The earliest that this device was given.
 * @param {Game[]} seen Stretches of the game, with the tiles that the server showed.
 * @returns {Check}
 */
export function checkSeed(finished, commitment, seen) {
  if (sha256(finished.seed) !== commitment) return 'commitment';
  let whole;
  try {
    whole = Game.replay(finished.seed, finished.size, finished.moves, finished.start?.flat());
  } catch {
    return 'outcome';
  }
  const { board, score, move_count: moveCount } = finished;
  if (!sameCells(whole.cells, board.flat()) || whole.score !== score || whole.moveCount !== moveCount) return 'outcome';
  return seen.every((part) => isPartOf(part, whole)) ? 'passed' : 'tiles';
}

/**
 * The periods of the records that a game counts in, as the API names them.
 * @param {string} finishedAt
 */
export function periodsOf(finishedAt) {
  const date = new Date(finishedAt);
  const day = date.toISOString().slice(0, 10);
  // An ISO week belongs to the year of its Thursday.
  date.setUTCDate(date.getUTCDate() + 4 - (date.getUTCDay() || 7));
  const year = date.getUTCFullYear();
  const week = Math.floor((date.getTime() - Date.UTC(year, 0)) / (7 * 86_400_000)) + 1;
  return { day, week: `${year}-W${String(week).padStart(2, '0')}`, month: day.slice(0, 7), allTime: 'all-time' };
}
