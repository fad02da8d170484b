// A result as text for a chat.

import { counted, formatNumber } from './format.js';
import { formatPoints } from './tournament.js';

/** @import { Racer, Standing, Total } from './race.js' */

/**
 * What `GET /results/{id}` answers, as far as the pages read it.
 * @typedef {object} KeptResult
 * @property {'casual' | 'tournament' | 'match'} format
 * @property {number} round
 * @property {number} rounds
 * @property {boolean} drawn
 * @property {string} started_at
 * @property {string} ended_at
 * @property {(Standing & {walked_out: boolean, rating: ?{before: number, after: number}})[]} standings
 * @property {{player: Racer, moves: ?string, scores: ?[seconds: number, score: number][]}[]} games
 * @property {Total[]} table
 */

/** A longer list is cut to this many, and the reader's own line. */
const LINES = 10;
const MEDALS = ['🥇', '🥈', '🥉'];
const RIGHT_TO_LEFT = /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]/;

/**
 * Without the marks around it, a name that runs from right to left would take the numbers beside it along.
 * @param {string} name
 */
const isolated = (name) => (RIGHT_TO_LEFT.test(name) ? `\u2068${name}\u2069` : name);

/**
 * @param {string} title
 * @param {{mark: string, player: Racer, figure: string}[]} lines
 * @param {string} url
 * @param {?string} [you]
 * @param {number} [count] How many there are, if `lines` has only some.
 */
function text(title, lines, url, you, count = lines.length) {
  const shown = lines.filter(({ player }, index) => index < LINES || player.id === you);
  const more = count > shown.length ? [`…and ${formatNumber(count - shown.length)} more`] : [];
  const written = shown.map(({ mark, player, figure }) => `${mark} ${isolated(player.name)}: ${figure}`);
  return [title, ...written, ...more, url].join('\n');
}

/** @type {(rank: number, isEarned: boolean) => string} */
const markOf = (rank, isEarned) => (isEarned && MEDALS[rank - 1]) || `${rank}.`;

/** @param {KeptResult['standings'][number]} standing */
function figureOf({ score, bot, walked_out: hasLeft, rating }) {
  const gain = rating && rating.after - rating.before;
  const change = gain !== null && `rating ${gain < 0 ? '−' : '+'}${Math.abs(gain)}`;
  const notes = [bot && 'bot', hasLeft && 'left', change].filter(Boolean);
  return notes.length > 0 ? `${formatNumber(score)} (${notes.join(', ')})` : formatNumber(score);
}

/**
 * One round's places.
 * @param {KeptResult} result
 * @param {string} url
 * @param {?string} [you] The id of the player who copies it.
 */
export function resultText({ format, round, rounds, drawn, standings }, url, you) {
  const tournament = rounds > 1 ? `daily2048 tournament, round ${round} of ${rounds}` : 'daily2048 tournament';
  const title = { casual: 'daily2048 race', match: 'daily2048 match', tournament }[format];
  const lines = standings.map((standing) => {
    const mark = drawn ? '🤝' : markOf(standing.rank, standing.move_count > 0);
    return { mark, player: standing.player, figure: figureOf(standing) };
  });
  return text(title, lines, url, you);
}

/**
 * A tournament's table after this round.
 * @param {{round: number, rounds: number, table: Total[], seat_count?: number}} source A result, or the room.
 * @param {string} url
 * @param {?string} [you] The id of the player who copies it.
 */
export function tableText({ round, rounds, table, seat_count: count }, url, you) {
  const title =
    round < rounds
      ? `daily2048 tournament, points after round ${round} of ${rounds}`
      : `daily2048 tournament, final points after ${counted(rounds, 'round')}`;
  const lines = table.map(({ rank, player, bot, points }) => {
    const figure = bot ? `${formatPoints(points)} (bot)` : formatPoints(points);
    return { mark: markOf(rank, points > 0), player, figure };
  });
  return text(title, lines, url, you, count);
}
