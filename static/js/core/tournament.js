// A tournament in words: its schedule, a player's round, and the part of its table that concerns them.

import { counted, formatDuration, formatNumber } from './format.js';
import { ordinal } from './race.js';

/** @import { Finish, Room, Stored, Total } from './race.js' */

const [MINUTE, HOUR, DAY] = [60_000, 3_600_000, 86_400_000];
/** The server's break between rounds, with the next countdown. */
const BREAK_SECONDS = 18;
const LEADERS = 10;

/** @param {Room} room */
export const isOver = ({ status, round, rounds }) => status === 'finished' && round === rounds;

/**
 * The round that has yet to start, if there is one.
 * @param {Room} room
 */
export function nextRound({ status, round, rounds }) {
  if (status === 'lobby' || status === 'countdown') return round;
  return round < rounds ? round + 1 : null;
}

/** @param {Room} room */
export const takesNewcomers = (room) => nextRound(room) !== null;

/**
 * Whether the start depends on who is ready, as it does unless a tournament has a set start or has begun.
 * @param {Room} room
 */
export const waitsForReadiness = ({ format, status, scheduled_at: scheduledAt, result }) =>
  format !== 'tournament' || !(scheduledAt || result || status === 'running');

/**
 * Whether a round has ended and the next has not begun to count down.
 * @param {Room} room
 */
export const showsTable = ({ format, status, round }) =>
  format === 'tournament' && (status === 'finished' || (status === 'lobby' && round > 1));

/**
 * How far it has come.
 * @param {Room} room
 */
export function progress(room) {
  const { status, round, rounds } = room;
  if (isOver(room)) return 'Final result';
  if (!showsTable(room)) return `Round ${round} of ${rounds}`;
  return `After round ${status === 'finished' ? round : round - 1} of ${rounds}`;
}

/**
 * 66.67, or 100.
 * @param {number} points
 */
export const formatPoints = (points) => String(Number(points.toFixed(2)));

/**
 * How to write a column of points, so that their digits line up: all with two decimals, unless all are whole.
 * @param {number[]} column
 * @returns {(points: number) => string}
 */
export function pointsWriter(column) {
  const decimals = column.every((points) => Number.isInteger(points)) ? 0 : 2;
  return (points) => points.toFixed(decimals);
}

/**
 * A moment on the device's own clock: "Wednesday 13 January at 12:30".
 * @param {number} time
 */
export function formatStart(time) {
  const day = new Date(time).toLocaleDateString('en-GB', { weekday: 'long', day: 'numeric', month: 'long' });
  return `${day} at ${new Date(time).toLocaleTimeString('en-GB', { hour: '2-digit', minute: '2-digit' })}`;
}

/**
 * "2 days", "3 hours", "13 min", and 4:07 only in the last five minutes, since 12:05 would read as a time of day.
 * @param {number} milliseconds
 */
export function formatWait(milliseconds) {
  if (milliseconds >= 2 * DAY) return counted(Math.round(milliseconds / DAY), 'day');
  if (milliseconds >= 3 * HOUR) return counted(Math.round(milliseconds / HOUR), 'hour');
  if (milliseconds > 5 * MINUTE) return `${Math.ceil(milliseconds / MINUTE)} min`;
  return formatDuration(Math.max(0, Math.ceil(milliseconds / 1000)) * 1000);
}

/**
 * What the next round waits for: the words, and the time that is left if it is known.
 * @param {Room} room
 * @param {number} now The server's time.
 * @returns {{label: string, wait?: string}}
 */
export function nextStart(room, now) {
  const [round, start] = [nextRound(room), room.status === 'finished' ? room.next_round_at : room.starts_at];
  if (!round) return { label: '' };
  if (room.status === 'running') return { label: room.paused ? 'It pauses after this round.' : '' };
  const label = round > 1 ? `Round ${round} starts in` : 'Starts in';
  if (start) return { label, wait: formatWait(Date.parse(start) - now) };
  if (room.paused) return { label: 'Paused by the host.' };
  if (round > 1) return { label: 'Waiting for a player to come back.' };
  return { label: room.scheduled_at ? 'It starts as soon as two have joined.' : 'It starts when everyone is ready.' };
}

/**
 * How the player did in the round that has ended.
 * @param {Finish} finish
 * @param {string | null} you
 */
export function ownRound({ standings, total = standings.length }, you) {
  const own = standings.find(({ player }) => player.id === you);
  if (!own) return '';
  if (own.move_count === 0) return 'You made no move in this round, so it earned no points.';
  const place = `You came ${ordinal(own.rank)} of ${total} in this round, with a score of ${formatNumber(own.score)}.`;
  return own.points === undefined ? place : `${place} That earned ${formatPoints(own.points)} points.`;
}

/**
 * The headline over the table, in which `{name}` stands for `name`.
 * @param {Room} room
 * @returns {{title: string, name?: string, won?: boolean}}
 */
export function tableVerdict(room) {
  const [first] = room.table;
  const own = room.table.find(({ player }) => player.id === room.you);
  if (!first?.points) return { title: isOver(room) ? 'The tournament is over' : 'Nobody has points yet' };
  const { name } = first.player;
  if (isOver(room) && own === first) return { title: 'You win the tournament!', won: true };
  if (isOver(room)) return { title: '{name} wins', name };
  if (own === first) return { title: 'You lead' };
  const hasPlayed = room.seats.some(({ player, playing }) => playing && player.id === room.you) || own?.points;
  return own && hasPlayed ? { title: `You are ${ordinal(own.rank)}` } : { title: '{name} leads', name };
}

/**
 * The leaders, and the player with their neighbours. Null stands for the rows left out between them.
 * @param {Total[]} table
 * @param {string | null} you
 */
export function excerpt(table, you) {
  const own = table.find(({ player }) => player.id === you)?.rank ?? 0;
  if (own <= LEADERS) return table.slice(0, Math.max(LEADERS, own + 1));
  // The player's own row must be in sight on a phone.
  return [...table.slice(0, 3), null, ...table.filter(({ rank }) => Math.abs(rank - own) <= 2)];
}

/**
 * Whether the table on show has a player with points whom a brief result leaves out, as after several are removed.
 * @param {Room} room
 * @param {Stored} brief
 */
export function outgrows(room, brief) {
  const isListed = (/** @type {Total} */ { player }) => brief.table.some((total) => total.player.id === player.id);
  return showsTable(room) && excerpt(room.table, room.you).some((total) => total?.points && !isListed(total));
}

/**
 * About how many minutes a tournament takes, unless its host pauses it.
 * @param {number} rounds
 * @param {number} seconds
 */
export const minutesFor = (rounds, seconds) => Math.ceil((rounds * seconds + (rounds - 1) * BREAK_SECONDS) / 60);

/**
 * A round time, at least ten minutes ahead.
 * @param {number} now
 */
export const suggestedStart = (now) => Math.ceil((now + 10 * MINUTE) / (5 * MINUTE)) * 5 * MINUTE;
