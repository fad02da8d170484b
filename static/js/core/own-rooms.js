// The rooms that a player may want to find again: a race that is running, and the tournaments that they host or play.

import { isOver } from './tournament.js';

/** @import { Room } from './race.js' */

/**
 * @typedef {object} OwnRoom
 * @property {string} code
 * @property {Room['format']} format
 * @property {number} time When it starts or started.
 * @property {number} until When its page is no longer worth going back to.
 * @property {?string} result A tournament's latest.
 */

/** The server keeps a tournament's room this long after its last round. */
const DAY = 86_400_000;
const MAX_KEPT = 8;

/**
 * The list after a look at one room, the latest first.
 * @param {OwnRoom[]} kept
 * @param {string} code
 * @param {Room} room
 * @param {string} playerId
 * @param {number} now
 */
export function withRoom(kept, code, room, playerId, now) {
  const { format, status, result } = room;
  const others = kept.filter((other) => other.code !== code && (other.result || now < other.until));
  const start = Date.parse(room.starts_at ?? room.scheduled_at ?? '') || now;
  const end = Date.parse(room.ends_at ?? '') || now;
  if (format !== 'tournament') {
    const hasLeft = room.seats.some(({ player, left }) => left && player.id === playerId);
    const isRacing = room.you && !hasLeft && status === 'running';
    return isRacing ? [{ code, format, time: start, until: end, result: null }, ...others] : others;
  }
  if (!room.you && room.host !== playerId) return others;
  const earlier = kept.find((other) => other.code === code)?.time;
  const time = room.round === 1 ? start : (earlier ?? start);
  const own = { code, format, time, until: isOver(room) ? 0 : end + DAY, result };
  return [own, ...others].sort((a, b) => b.time - a.time).slice(0, MAX_KEPT);
}

/**
 * Those that go on, the soonest first, and the tournaments of which only a result is left.
 * @param {OwnRoom[]} kept
 * @param {number} now
 */
export function openAndPast(kept, now) {
  const open = kept.filter(({ until }) => now < until).sort((a, b) => a.time - b.time);
  return { open, past: kept.filter(({ until, result }) => now >= until && result) };
}
