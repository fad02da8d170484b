// The lobby: who is there, who is ready, and what the room is waiting for.

import { SMALL_ROOM } from '../../core/race-rivals.js';
import { canJoin, isFull, waitingFor, whyWatching } from '../../core/race-status.js';
import { formatStart, waitsForReadiness } from '../../core/tournament.js';
import { byId, fill, h, setText } from '../common/dom.js';
import { announce } from '../common/notices.js';
import { command, removeButton } from './host.js';
import { botBadge, racerName } from './labels.js';
import { showNextStart } from './next-start.js';
import { onSinglePress } from './single-press.js';

/** @import { Room, Seat } from '../../core/race.js' */
/** @import { Visitor } from '../../core/race-status.js' */
/** @import { RaceClient } from '../../io/race-client.js' */

export class Lobby {
  /** @type {Room | null} */
  #room = null;
  #client;
  #addButtons = [...byId('bots').querySelectorAll('button')];

  /** @param {RaceClient} client */
  constructor(client) {
    this.#client = client;
    onSinglePress(byId('ready'), () => client.request('ready'));
    onSinglePress(byId('stand'), () => client.request('leave'));
    onSinglePress(byId('sit'), () => client.join());
    for (const button of this.#addButtons) {
      const { strength } = button.dataset;
      button.addEventListener('click', () => button.ariaDisabled || command(client, { type: 'add_bot', strength }));
    }
  }

  /**
   * @param {Room} room
   * @param {Visitor} visitor
   */
  show(room, visitor) {
    const { seats, you, round, size, status, format } = room;
    const own = seats.find(({ player }) => player.id === you);
    const started = status === 'running' || status === 'finished';
    const isScheduled = !waitsForReadiness(room);
    const hadFocus = byId('lobby').contains(document.activeElement);

    if (room !== this.#room) {
      if (this.#room?.round === round && room.seat_count <= SMALL_ROOM) announceChanges(this.#room.seats, seats);
      // In a long list, one's own name comes first.
      const listed = own && seats.length > SMALL_ROOM ? [...new Set([own, ...seats])] : seats;
      const rows = listed.map((seat) => this.#row(room, seat, visitor.hosts));
      const note = unlistedNote(room);
      fill(byId('seats'), ...rows, note && h('li', { class: 'muted' }, note));
    }
    this.#room = room;
    if (format === 'tournament') showSchedule(room);
    else setText(byId('round'), `${round > 1 ? `Race ${round}` : 'Race'} · ${size}×${size}`);
    setText(byId('seat-count'), `${room.seat_count} of ${room.max_seats}`);
    byId('seats').classList.toggle('long', seats.length > SMALL_ROOM);
    byId('seats').tabIndex = seats.length > SMALL_ROOM ? 0 : -1;
    byId('bots').hidden = !visitor.hosts;
    for (const button of this.#addButtons) {
      const unavailable = isFull(room) || seats.some(({ strength }) => strength === button.dataset.strength);
      button.ariaDisabled = unavailable ? 'true' : null;
    }
    byId('seatless').hidden = own !== undefined;
    setText(byId('seatless-cause'), own ? '' : whyWatching(room, visitor));
    byId('own-race').hidden = visitor.banned || visitor.hosts || !(isFull(room) || visitor.absence === 'removed');
    byId('watch').hidden = !started && (format !== 'tournament' || round === 1);
    byId('stand').hidden = !own;
    byId('ready').hidden = !own || isScheduled;
    byId('ready').ariaDisabled = own?.ready ? 'true' : null;
    setText(byId('ready'), own?.ready ? 'You’re ready' : 'I’m ready');
    byId('signed-up').hidden = !own || !isScheduled;
    byId('sit').hidden = !canJoin(room, visitor);
    byId('sit').classList.toggle('primary', !visitor.hosts);
    // The button that was just pressed may have gone.
    const focused = document.activeElement;
    if (hadFocus && (focused === document.body || focused?.closest('[hidden]'))) {
      byId(own && !isScheduled ? 'ready' : 'lobby-title').focus({ preventScroll: true });
    }
  }

  /** @param {number} now The server's time. */
  tick(now) {
    const room = this.#room;
    if (room?.format === 'tournament') showNextStart(byId('first-round'), room, now);
    else if (room) setText(byId('waiting'), waitingFor(room, now));
  }

  /**
   * @param {Room} room
   * @param {Seat} seat
   * @param {boolean} isHost Whether the visitor is.
   */
  #row(room, seat, isHost) {
    const { player, ready, away } = seat;
    const isOwn = player.id === room.you;
    // Being there is all that a set start asks.
    const isScheduled = !waitsForReadiness(room);
    return h(
      'li',
      { class: isOwn && 'you', 'data-state': away ? 'away' : ready || isScheduled ? 'ready' : 'waiting' },
      racerName(player.name),
      isOwn && h('span', { class: 'badge' }, 'you'),
      botBadge(seat),
      h('span', { class: 'state' }, away ? 'Away' : isScheduled ? 'Here' : ready ? 'Ready' : 'Not ready'),
      isHost && !isOwn && removeButton(this.#client, seat),
    );
  }
}

/** @param {Room} room */
function unlistedNote({ seats, seat_count: count }) {
  if (seats.length === 0) return count === 0 && 'Nobody has sat down yet.';
  return count > seats.length && `and ${count - seats.length} more`;
}

/** @param {Room} room */
function showSchedule({ round, status, starts_at: startsAt }) {
  const start = round === 1 && status === 'lobby' && startsAt;
  byId('date').hidden = !start;
  if (start) setText(byId('start-time'), formatStart(Date.parse(start)));
}

/**
 * @param {Seat[]} before
 * @param {Seat[]} after
 */
function announceChanges(before, after) {
  /** @type {(seats: Seat[], seat: Seat) => Seat | undefined} */
  const find = (seats, seat) => seats.find(({ player }) => player.id === seat.player.id);
  const gotReady = after.filter((seat) => seat.ready && find(before, seat)?.ready === false);
  const news = [
    ...after.filter((seat) => !find(before, seat)).map(({ player }) => `${player.name} joined.`),
    ...gotReady.map(({ player }) => `${player.name} is ready.`),
    ...before.filter((seat) => !find(after, seat)).map(({ player }) => `${player.name} left.`),
  ];
  if (news.length > 0) announce(news.join(' '));
}
