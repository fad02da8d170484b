// A race as the socket tells it, and the sending of the player's moves, which run ahead of what the server has.

import { DIRECTIONS } from './board.js';
import { Game } from './game.js';
import { slideStep, withSpawn } from './step.js';

/** @import { Cells } from './board.js' */
/** @import { Step } from './step.js' */

/** @typedef {{id: string, name: string}} Racer */
/** @typedef {{value: number, games: number, provisional: boolean}} Rating */
/** @typedef {{before: number, after: number, provisional: boolean, refunded: boolean}} RatingChange */
/** @typedef {{rank: number, player: Racer, bot: boolean, points: number}} Total A row of a tournament's table. */

/**
 * @typedef {object} Seat
 * @property {Racer} player
 * @property {boolean} ready
 * @property {boolean} away
 * @property {boolean} left
 * @property {boolean} playing Whether it has a game in this round.
 * @property {boolean} bot
 * @property {?string} strength
 * @property {?Rating} [rating] In a match.
 */

/**
 * @typedef {object} Room
 * @property {'lobby' | 'countdown' | 'running' | 'finished'} status
 * @property {'casual' | 'tournament' | 'match'} format
 * @property {'shared' | 'sealed'} tiles
 * @property {'opening' | 'midgame'} begin
 * @property {number} round
 * @property {number} rounds
 * @property {number} size
 * @property {?number} seconds
 * @property {?number} tile
 * @property {number} max_seats
 * @property {?string} starts_at
 * @property {?string} ends_at
 * @property {?string} scheduled_at
 * @property {?string} next_round_at
 * @property {boolean} paused
 * @property {number} seat_count A brief socket is told only a part of a tournament's `seats` and `table`.
 * @property {Total[]} table
 * @property {?string} result
 * @property {?string} host
 * @property {?string} you
 * @property {Seat[]} seats
 */

/**
 * @typedef {object} Standing
 * @property {number} rank
 * @property {Racer} player
 * @property {boolean} bot
 * @property {number[][]} board
 * @property {number} score
 * @property {number} max_tile
 * @property {number} move_count
 * @property {boolean} over
 * @property {boolean} [walked_out] On the socket, only in a match.
 * @property {true} [away] Like `left`, only during a tournament's round, where the room may not list the seat.
 * @property {true} [left]
 * @property {number} [points] Like `rating`, only in a stored result.
 * @property {?RatingChange} [rating]
 */

/** @typedef {{player: Racer, moves: string, scores: [seconds: number, score: number][]}} Played */

/**
 * @typedef {object} Finish
 * @property {Standing[]} standings
 * @property {number} [total] How many played, where `standings` may hold only some.
 * @property {?string} [seed] Only of shared tiles.
 * @property {(Pick<Played, 'player'> & Partial<Played>)[]} games Only some have their moves.
 * @property {boolean} rated
 * @property {boolean} drawn
 */

/**
 * From `GET /results/{id}`.
 * @typedef {Finish & {round: number, started_at: string, ended_at: string, table: Total[]}} Stored
 */

/**
 * @typedef {object} Result
 * @property {?string} id
 * @property {Room} room As it was at the finish.
 * @property {Finish} finish
 * @property {?Stored} stored Once it has been fetched. It is then also the `finish`.
 * @property {?{moveCount: number, score: number}} late The player's moves that missed the finish, and their score then.
 */

/** @typedef {'watching' | 'left' | 'removed'} Absence Why a player asks for no seat, or does not play on in theirs. */

/** Keeps a message well under the socket's limit. */
const MAX_MOVES_PER_MESSAGE = 2000;

/** @param {number} rank */
export function ordinal(rank) {
  const isTeen = Math.floor(rank / 10) % 10 === 1;
  return `${rank}${(!isTeen && ['st', 'nd', 'rd'][(rank % 10) - 1]) || 'th'}`;
}

/**
 * The room with a stand-in for each player whom a match does not name until its start.
 * @param {Room} room
 * @returns {Room}
 */
export function withStandIns(room) {
  /** @type {(seat: Seat, index: number) => Racer} */
  const standIn = ({ bot }, index) => ({ id: `seat ${index}`, name: bot ? 'A bot' : 'A person' });
  const seats = room.seats.map((seat, index) => ({ ...seat, player: seat.player ?? standIn(seat, index) }));
  return { ...room, seats };
}

/**
 * The room as it was when a stored round ended, for a page that missed that.
 * @param {Room} room
 * @param {Stored} stored
 * @param {string | null} playerId
 * @returns {Room}
 */
export function roomAtEnd(room, { round, started_at: startsAt, ended_at: endsAt, standings }, playerId) {
  const usual = { ready: true, away: false, playing: true, strength: null };
  const seats = standings.map(({ player, bot, walked_out: left = false }) => ({ ...usual, player, bot, left }));
  const you = seats.some(({ player }) => player.id === playerId) ? playerId : null;
  return { ...room, status: 'finished', round, starts_at: startsAt, ends_at: endsAt, seats, you };
}

/**
 * The player's game: the accepted moves, and any that this device has made after them.
 * @param {string} seed
 * @param {number} size
 * @param {string} accepted
 * @param {string} made Read from storage, so perhaps damaged.
 */
export function resumeGame(seed, size, accepted, made) {
  try {
    return Game.replay(seed, size, made.startsWith(accepted) ? made : accepted);
  } catch {
    return Game.replay(seed, size, accepted);
  }
}

/** Which of a game's moves the server has accepted, and which to send it next. */
export class MoveOutbox {
  /** The list that the unanswered message would complete. Only one is out at a time. @type {string | null} */
  #sent = null;

  /**
   * @param {Game} game
   * @param {string} accepted
   */
  constructor(game, accepted) {
    this.game = game;
    this.accepted = accepted;
  }

  get unsent() {
    return this.game.moves.length - this.accepted.length;
  }

  /**
   * The next `moves` message, if one is due. It holds no more than the server's speed limit lets through.
   * @param {number} elapsed Milliseconds since the start.
   */
  message(elapsed) {
    const from = this.accepted.length;
    const allowed = 60 + Math.floor((30 * Math.max(0, elapsed - 500)) / 1000);
    const moves = this.game.moves.slice(from, Math.max(from, Math.min(allowed, from + MAX_MOVES_PER_MESSAGE)));
    if (this.#sent !== null || !moves) return null;
    this.#sent = this.accepted + moves;
    return { type: 'moves', from, moves };
  }

  /** @param {number} stored How many moves the server has. */
  acknowledged(stored) {
    if (this.#sent?.startsWith(this.accepted) && this.#sent.length <= stored) this.accepted = this.#sent;
    this.#sent = null;
  }

  refused() {
    this.#sent = null;
  }

  /**
   * Takes in moves that the server accepted from another tab. Where the two tabs differ, the server's list stands.
   * @param {number} from
   * @param {string} moves
   * @returns Whether the board has changed.
   */
  played(from, moves) {
    this.accepted = this.game.moves.slice(0, from) + moves;
    if (this.game.moves.startsWith(this.accepted)) return false;
    this.game = Game.replay(this.game.seed, this.game.size, this.accepted);
    return true;
  }
}

/**
 * The move that leads from one of a rival's boards to the next, for the animation. Null if no one move does.
 * @param {Cells} before
 * @param {Cells} after
 * @returns {Step | null}
 */
export function stepBetween(before, after) {
  for (const action of DIRECTIONS) {
    const step = slideStep(before, action);
    const [cell, ...others] = step?.after.flatMap((value, i) => (value === after[i] ? [] : [i])) ?? [];
    if (step?.after[cell] === 0 && others.length === 0) return withSpawn(step, { cell, value: after[cell] });
  }
  return null;
}

/**
 * The score that a game had reached by some second.
 * @param {Played} played
 * @param {number} second
 */
export const scoreAt = ({ scores }, second) => scores.filter(([at]) => at <= second).at(-1)?.[1] ?? 0;
