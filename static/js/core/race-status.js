// What a room tells its visitor before the result: why they have no seat, what it waits for, and how the connection is.

import { isOver, nextRound, takesNewcomers } from './tournament.js';

/** @import { Absence, Room } from './race.js' */

/**
 * @typedef {object} Visitor
 * @property {boolean} named
 * @property {boolean} banned
 * @property {boolean} hosts
 * @property {Absence | null} absence
 */

/** @param {Room} room */
export const isFull = ({ seat_count: taken, max_seats: maxSeats }) => taken >= maxSeats;

/**
 * Why the visitor has no seat, and whether one will come.
 * @param {Room} room
 * @param {Visitor} visitor
 */
export function whyWatching(room, visitor) {
  const { named, banned, absence } = visitor;
  const started = room.status === 'running' || room.status === 'finished';
  if (banned) return 'You are watching. A banned player cannot race.';
  if (room.format === 'match') return 'You are watching a quick match.';
  if (room.format === 'tournament') return whyWatchingTournament(room, visitor);
  if (absence === 'removed') return 'You were removed from this race, so you are watching.';
  if (absence) return 'You are watching.';
  if (isFull(room)) {
    const full = `All ${room.max_seats} seats are taken, so you are watching.`;
    if (started) return `${full} A rematch has a seat for you only if someone leaves.`;
    return `${full} ${named ? 'Stay here to wait for a free one.' : 'Give a name to wait for a free one.'}`;
  }
  if (!started) return named ? 'You are watching. A seat is free.' : 'You are watching. Give a name to race.';
  if (named) return 'You are watching. The race started without you. You get a seat in a rematch if one is free.';
  return 'You are watching. The race has started. You can join a rematch if a seat is free.';
}

/**
 * @param {Room} room
 * @param {Visitor} visitor
 */
function whyWatchingTournament(room, { named, hosts, absence }) {
  if (isOver(room)) return '';
  if (room.you && absence === 'left') return 'You are sitting out. Your points are kept.';
  if (room.you) return nextRound(room) ? 'You play from the next round.' : 'The last round started without you.';
  if (hosts) return 'You are the host, and are not playing.';
  if (absence === 'removed') return 'The host has removed you from this tournament. You can still watch.';
  if (!takesNewcomers(room)) return 'You are watching. The last round has started.';
  if (isFull(room)) return `All ${room.max_seats} seats are taken, so you are watching.`;
  if (named || absence) return 'You are watching.';
  if (nextRound(room) === 1) return 'Give a name to play.';
  return 'It has started, but you can play from the next round.';
}

/**
 * Whether the visitor can ask for a seat, or to play again after sitting out.
 * @param {Room} room
 * @param {Visitor} visitor
 */
export function canJoin(room, { named, banned, absence }) {
  if (!named || banned || room.format === 'match') return false;
  if (room.format === 'tournament') {
    return takesNewcomers(room) && (room.you ? absence === 'left' : absence !== 'removed' && !isFull(room));
  }
  // Whoever waits in a full room is seated without asking.
  return !room.you && ['lobby', 'countdown'].includes(room.status) && !(isFull(room) && !absence);
}

/**
 * Whether to offer a tournament's next round. A visitor without a name is then asked for one.
 * @param {Room} room
 * @param {Visitor} visitor
 */
export const offersNextRound = (room, visitor) =>
  room.format === 'tournament' && canJoin(room, { ...visitor, named: true });

/**
 * What the lobby is waiting for.
 * @param {Room} room
 * @param {number} now The server's time.
 */
export function waitingFor({ status, seats, you, host, starts_at: startsAt }, now) {
  if (status === 'running' || status === 'finished') return '';
  if (startsAt) {
    const seconds = Math.max(1, Math.ceil((Date.parse(startsAt) - now) / 1000));
    if (status === 'countdown') return `Starting in ${seconds} s.`;
    return `Starting in ${seconds} s, or as soon as everyone is ready.`;
  }
  const own = seats.find(({ player }) => player.id === you);
  if (own && seats.length === 1) {
    return host === you ? 'It takes two: invite someone, or add a bot.' : 'It takes two: invite someone.';
  }
  if (!own?.ready) return 'The race starts when everyone is ready, or half a minute after two are.';
  if (seats.some(({ ready, away }) => ready && away)) return 'Waiting for someone to come back, or to be ready.';
  return 'Waiting for someone else to be ready.';
}

/**
 * What to know before the first move, shown during the countdown.
 * @param {Room} room
 */
export function briefing({ format, begin, round, rounds }) {
  return [
    format === 'tournament' && `Round ${round} of ${rounds}.`,
    begin === 'midgame' && 'The board starts crowded, so careful play wins.',
    format === 'match' && 'Leaving loses the match.',
  ].filter((sentence) => sentence !== false);
}

/**
 * What leaving a running race would cost.
 * @param {Room} room
 */
export function costOfLeaving(room) {
  if (room.format === 'match') return 'If you leave, you lose this match, whatever the score.';
  if (room.format === 'tournament') return 'Your score and your points stand. You sit out until you ask to play again.';
  if (room.tiles === 'sealed') return 'Your game ends here, and its score stands.';
  return 'Your score stands. If no other person is still playing, the race ends.';
}

/**
 * Why the player's board takes no moves in a running race, and what they can do. Null if it takes them.
 * @param {Room} room
 * @param {{over: boolean, left: boolean, resigned: boolean, elsewhere: boolean, passed: boolean}} own
 * @returns {{title: string, text: string, action?: ['leave' | 'join' | 'control', string]} | null}
 */
export function whyOut(room, { over, left, resigned, elsewhere, passed }) {
  const title = over ? 'No moves left' : 'You left';
  if (!over && !left && !resigned) {
    const text = 'This game is open in another tab or on another device.';
    return elsewhere ? { title: 'Playing elsewhere', text, action: ['control', 'Play here'] } : null;
  }
  if (room.format === 'match') {
    if (!over) return { title, text: 'The match goes to your rival.' };
    if (passed) return { title, text: 'Your rival has passed your score.', action: ['leave', 'End the match'] };
    return { title, text: 'Your score stands. Now your rival has to pass it.' };
  }
  if (room.format === 'tournament') {
    if (!nextRound(room) || (over && !left)) return { title, text: 'Your score stands while the others play on.' };
    if (left) return { title, text: 'Your score stands.', action: ['join', 'Play the next round'] };
    return { title, text: 'You play again from the next round.' };
  }
  if (!over && room.tiles === 'sealed') return { title, text: 'Your score stands.' };
  if (!over) return { title, text: 'Your score stands.', action: ['join', 'Play on'] };
  if (left) return { title, text: 'The race ends as soon as nobody else is playing.' };
  const label = room.seats.filter(({ strength }) => !strength).length === 1 ? 'End the race' : 'Stop waiting';
  return { title, text: 'Your score stands while the others play on.', action: ['leave', label] };
}

/**
 * The warning while there is no connection.
 * @param {number | null} timeLeft In milliseconds, or null for a visitor who is not playing.
 */
export function connectionWarning(timeLeft) {
  if (timeLeft === null) return 'Reconnecting…';
  if (timeLeft <= 0) return 'Time is up. Reconnecting for the result…';
  return timeLeft <= 15_000 ? 'Reconnecting… Moves count only if they arrive in time.' : 'Reconnecting… Keep playing.';
}
