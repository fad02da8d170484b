// One visitor's place in a race room: the room as the socket tells it, their game, and what they have asked of it.
// Moves and requests outlast a lost connection. Moves, and the wish to stay out, also outlast a reload.

import { Game } from '../core/game.js';
import { MoveOutbox, resumeGame, roomAtEnd, withStandIns } from '../core/race.js';
import { outgrows } from '../core/tournament.js';
import { ApiError, api } from './api.js';
import { noteRoom } from './own-rooms.js';
import { Socket } from './socket.js';
import { read, remove, write } from './storage.js';

/** @import { Absence, Finish, Result, Room, Standing, Stored } from '../core/race.js' */

/** @typedef {'ready' | 'leave' | 'rematch'} Request */

/**
 * @typedef {object} RaceListener
 * @property {() => void} onChange After every message, and when the connection is lost.
 * @property {(game: Game | null, isNew: boolean) => void} onGame The player's game is now this one.
 * @property {(id: string, size: number) => void} onSealedGame It is this sealed one, which has a socket of its own.
 * @property {(detail: string) => void} onRefused
 * @property {() => void} onPlayerInDoubt The server does not take the socket for the player that the page expects.
 * @property {() => void} onGone
 */

const RESEND_DELAY = 500;
const REFETCH_DELAY = 2000;
/** After these errors moves are sent again, or the server says what was played instead. */
const MOVE_ERRORS = ['out_of_order', 'too_fast', 'not_running'];
const SERVER_FAILURES = ['busy', 'internal'];

export class RaceClient {
  /** @type {Room | null} */
  room = null;
  /** @type {Standing[]} */
  standings = [];
  /** How many are playing. In a large room, `standings` has only some of them. */
  total = 0;
  /** @type {MoveOutbox | null} The player's own game on shared tiles, and how much of it the server has. */
  own = null;
  /** @type {string | null} The id of their game in a sealed room. */
  sealedGame = null;
  /** @type {Result | null} The latest, kept through the next lobby. */
  result = null;
  /** @type {number | null} When the connection was lost, by `performance.now`, if it is. */
  lostAt = null;
  /** @type {Absence | null} Why no seat is being asked for. */
  absence = null;
  /** @type {string | null} Whom the page takes to be signed in. */
  playerId = null;
  /** @type {{type: Request, sent: boolean} | null} What the room does not show yet. */
  #request = null;
  /** Whether this connection has brought a `room`. */
  #greeted = false;
  #anonymous = false;
  #resendAt = Infinity;
  /** When the room's stored result may next be asked for. */
  #fetchAt = 0;
  #code;
  #socket;
  #listener;
  #isWall;

  /**
   * @param {string} code
   * @param {RaceListener} listener
   * @param {{isWall?: boolean}} [options] A projector is told of everyone, and a page only of those it has room for.
   */
  constructor(code, listener, { isWall = false } = {}) {
    this.#isWall = isWall;
    this.#code = code;
    this.#listener = listener;
    this.#socket = new Socket({
      resource: `/races/${code}`,
      query: () => this.#prepareConnection(),
      answers: { moves: 'ack' },
      onMessage: (message) => this.#receive(message),
      onLost: () => {
        this.lostAt ??= performance.now();
        listener.onChange();
      },
      onGone: listener.onGone,
    });
  }

  /** The server's time. */
  now() {
    return this.#socket.now();
  }

  get seat() {
    return this.room?.seats.find(({ player }) => player.id === this.room?.you);
  }

  /** Whether the visitor has a board in this round, or is about to get one. */
  get isRacer() {
    const { room, seat } = this;
    if (!room?.you || room.format !== 'tournament') return Boolean(room?.you);
    return room.status === 'countdown' ? !seat?.left : Boolean(seat?.playing);
  }

  /** A tournament's host commands it even from a socket that only watches. */
  get isHost() {
    const { room, playerId } = this;
    return playerId !== null && room?.host === playerId && (!this.#anonymous || room.format === 'tournament');
  }

  /** Milliseconds to the end, which may have passed, or null if the visitor is not playing. */
  get timeLeft() {
    const isPlaying = this.room?.status === 'running' && this.seat?.left === false && this.#request?.type !== 'leave';
    return isPlaying && (this.own || this.sealedGame) ? Date.parse(this.room?.ends_at ?? '') - this.now() : null;
  }

  /**
   * Connects, or connects again for another player.
   * @param {string | null} playerId
   * @param {boolean} watch Whether to watch as anyone would, even if the player has a seat.
   * @param {boolean} [stand] Whether to take no new seat, as the host of a tournament need not.
   */
  connect(playerId, watch, stand = false) {
    this.playerId = playerId;
    this.#anonymous = watch || !playerId;
    this.#request = null;
    // A brief result was cut for whoever fetched it.
    if (this.room?.format === 'tournament') [this.result, this.#fetchAt] = [null, 0];
    this.absence = watch ? 'watching' : (this.#savedAbsence() ?? (stand ? 'watching' : null));
    this.#setGame(null);
    this.#socket.connect();
  }

  /** Asks for a seat, or to play on after leaving. A connection that comes later asks by itself. */
  join() {
    this.#request = null;
    this.#setAbsence(null);
    if (this.#anonymous) this.connect(this.playerId, false);
    else if (!this.#socket.send({ type: 'join' })) this.#socket.connect();
  }

  /**
   * Asks, and asks again on each new connection until the room shows it.
   * @param {Request} type
   */
  request(type) {
    this.#request = { type, sent: false };
    if (type === 'leave') this.#setAbsence(this.room?.status === 'running' ? 'left' : 'watching');
    this.flush();
  }

  /**
   * Sends a message once.
   * @param {{type: string} & Record<string, unknown>} message
   */
  send(message) {
    return this.#socket.send(message);
  }

  /** For after each move in `own.game`. */
  moved() {
    this.flush();
    if (this.own) write('race', { seed: this.own.game.seed, moves: this.own.game.moves, player: this.room?.you });
  }

  /** Sends whatever is due. Call it now and then, since a backlog of moves goes out at the server's speed limit. */
  flush() {
    const { room, own } = this;
    if (!room || !this.#greeted) return;
    this.#fetchResult(room);
    const isRacing = room.status === 'running' && this.seat?.left === false;
    if (isRacing && performance.now() >= this.#resendAt) {
      const message = own?.message(this.now() - Date.parse(room.starts_at ?? ''));
      if (message && !this.#socket.send(message)) own?.refused();
    }
    // Moves that came after a `leave` would be refused.
    if (this.#request?.sent !== false || (isRacing && !this.sealedGame && own?.unsent !== 0)) return;
    this.#request.sent = this.#socket.send({ type: this.#request.type });
  }

  /** @returns The query of the connection that is about to be made. */
  #prepareConnection() {
    this.#greeted = false;
    // No move is sent until its `start` has said what the server has.
    this.#resendAt = Infinity;
    if (this.#request) this.#request.sent = false;
    if (this.#anonymous) return this.#isWall ? '?watch' : '?watch&brief';
    return this.absence ? '?brief&join=false' : '?brief';
  }

  /** @param {any} message */
  #receive(message) {
    const { type } = message;
    this.lostAt = null;
    if (type === 'room') this.#takeRoom(withStandIns(message));
    else if (type === 'start') this.#start(message);
    else if (type === 'standings') this.#takeStandings(message);
    else if (type === 'finished') this.#finish(message);
    else if (type === 'ack') this.own?.acknowledged(message.move_count);
    else if (type === 'played' && this.own?.played(message.from, message.moves)) this.#setGame(this.own);
    else if (type === 'error') this.#refused(message);
    this.flush();
    this.#listener.onChange();
  }

  /** @param {Room} room */
  #takeRoom(room) {
    const [before, wasGreeted] = [this.room, this.#greeted];
    this.room = room;
    this.#greeted = true;
    this.#socket.relaxed = (room.status === 'finished' && !room.next_round_at) || !room.you;
    if (room.round !== before?.round) [this.standings, this.total, this.#request] = [[], 0, null];
    if (room.round !== before?.round || room.you !== before.you) this.#setGame(null);
    if (room.result !== before?.result) [this.result, this.#fetchAt] = [null, 0];
    if (this.#request && this.#shows(this.#request.type)) this.#request = null;
    if (this.playerId && (!this.#anonymous || this.isHost)) noteRoom(this.playerId, this.#code, room);
    if (this.#anonymous) return;

    if (!wasGreeted && room.you !== this.playerId) this.#listener.onPlayerInDoubt();
    if (room.you) {
      if (this.#request?.type !== 'leave') this.#setAbsence(this.seat?.left ? 'left' : null);
    } else if (wasGreeted && before?.you && !this.absence) {
      // Another tab of this browser may have given the seat up.
      this.#setAbsence(this.#savedAbsence() ?? 'removed');
    }
  }

  /**
   * Whether a request has been met, or has lost its point.
   * @param {Request} type
   */
  #shows(type) {
    const [seat, status] = [this.seat, this.room?.status];
    // A match does not say whose a seat is until its start.
    if (!seat) return !this.room?.you;
    if (type === 'ready') return seat.ready || status === 'running' || status === 'finished';
    return type === 'leave' ? seat.left || status === 'finished' : status !== 'finished';
  }

  /** @param {{seed?: string, game?: ?string, size: number, moves: string}} message */
  #start({ seed, game: id, size, moves }) {
    if (!this.room?.you) return;
    if (id && id !== this.sealedGame) this.#listener.onSealedGame((this.sealedGame = id), size);
    if (!seed) return;
    const game = resumeGame(seed, size, moves, this.seat?.left ? '' : this.#movesMade(seed, this.room.you));
    this.#resendAt = 0;
    this.#setGame(new MoveOutbox(game, moves), !this.own && game.moveCount === 0);
  }

  /** @param {Pick<Finish, 'standings' | 'total'>} message */
  #takeStandings({ standings, total = standings.length }) {
    [this.standings, this.total] = [standings, total];
  }

  /** @param {Finish} finish */
  #finish(finish) {
    this.#takeStandings(finish);
    if (this.room) this.#setResult(this.room, finish, this.result?.stored ?? null);
  }

  /**
   * Gets what the socket does not tell: the details of a sealed round, or a result whose end this page has missed.
   * @param {Room} room
   */
  async #fetchResult(room) {
    const [{ result: id, status, tiles, format }, held] = [room, this.result?.stored];
    const isTold = this.result ? tiles === 'shared' && format === 'casual' : status !== 'lobby';
    if (!id || isTold || performance.now() < this.#fetchAt || (held && !outgrows(room, held))) return;
    const isBrief = format === 'tournament' && !held;
    this.#fetchAt = Infinity;
    try {
      /** @type {Stored} */
      const stored = await api('GET', `/results/${id}${isBrief ? '?brief' : ''}`);
      if (this.room?.result !== id) return;
      // The whole one may still be needed.
      if (isBrief) this.#fetchAt = 0;
      const viewer = this.#anonymous ? null : this.playerId;
      this.#setResult(this.result?.room ?? roomAtEnd(this.room, stored, viewer), stored, stored);
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      if (error.transient) this.#fetchAt = performance.now() + REFETCH_DELAY;
    }
    this.#listener.onChange();
  }

  /**
   * @param {Room} room As it was at the finish.
   * @param {Finish} finish
   * @param {Stored | null} stored
   */
  #setResult(room, finish, stored) {
    const { seed, games } = finish;
    const counted = games.find(({ player }) => player.id === room.you)?.moves;
    let late = null;
    if (seed && typeof counted === 'string') {
      const game = resumeGame(seed, room.size, counted, this.#movesMade(seed, room.you));
      const gained = game.score - Game.replay(seed, room.size, counted).score;
      if (gained > 0) late = { moveCount: game.moveCount - counted.length, score: game.score };
    }
    this.result = { id: room.result, room, finish: stored ?? finish, stored, late };
  }

  /** @param {{code: string, detail: string}} error */
  #refused({ code, detail }) {
    if (code === 'unauthorized') {
      this.connect(null, false);
      return this.#listener.onPlayerInDoubt();
    }
    this.own?.refused();
    if (this.#resendAt !== Infinity) this.#resendAt = performance.now() + RESEND_DELAY;
    // The room shows a request that succeeded, so one that is still open after a failure has to be made again.
    const failed = this.#request?.sent && SERVER_FAILURES.includes(code);
    if (this.own && !failed && [...MOVE_ERRORS, ...SERVER_FAILURES].includes(code)) return;
    if (this.#request?.type === 'leave' && this.seat?.left === false) this.#setAbsence(null);
    this.#request = null;
    this.#listener.onRefused(detail);
  }

  /**
   * What the player has played of a race on this device, which may be more than the server has.
   * @param {string} seed
   * @param {string | null} you
   */
  #movesMade(seed, you) {
    if (this.own?.game.seed === seed) return this.own.game.moves;
    // The first release saved no player.
    const saved = read('race');
    return saved?.seed === seed && (saved.player ?? you) === you ? String(saved.moves) : '';
  }

  /**
   * @param {MoveOutbox | null} own
   * @param {boolean} isNew
   */
  #setGame(own, isNew = false) {
    [this.own, this.sealedGame] = [own, null];
    this.#listener.onGame(own?.game ?? null, isNew);
  }

  /** @returns {Absence | null} */
  #savedAbsence() {
    const saved = read('race-absence');
    return saved?.code === this.#code && saved.player === this.playerId ? saved.absence : null;
  }

  /** @param {Absence | null} absence */
  #setAbsence(absence) {
    this.absence = absence;
    if (absence) write('race-absence', { code: this.#code, player: this.playerId, absence });
    else if (this.#savedAbsence()) remove('race-absence');
  }
}
