// What a host can do: remove someone and, in a tournament, start, pause and resume it.

import { nextRound } from '../../core/tournament.js';
import { confirm, openDialog } from '../common/dialog.js';
import { byId, fill, h, setText, withName } from '../common/dom.js';
import { toast } from '../common/notices.js';
import { botBadge, racerName } from './labels.js';
import { onSinglePress } from './single-press.js';

/** @import { Room, Seat } from '../../core/race.js' */
/** @import { RaceClient } from '../../io/race-client.js' */

/**
 * @param {RaceClient} client
 * @param {Parameters<RaceClient['send']>[0]} message
 */
export function command(client, message) {
  if (!client.send(message)) toast('There is no connection just now. Try again in a moment.');
}

/**
 * A button that removes a racer. It asks first about a person, since rows move up under a second tap.
 * @param {RaceClient} client
 * @param {Seat} seat
 * @param {string} [label] In a dialog, where a cross would be taken for the one that closes it.
 */
export function removeButton(client, { player, strength }, label) {
  async function onclick() {
    if (strength) return command(client, { type: 'remove_bot', strength });
    const text =
      client.room?.format === 'tournament'
        ? 'They lose their place in the table, and cannot join this tournament again.'
        : 'They can go on watching, and can ask for a seat again.';
    const agreed = await confirm({ title: withName('Remove {name}?', player.name), text, yes: 'Remove', danger: true });
    if (agreed) command(client, { type: 'remove', player: player.id });
  }
  const kind = label ? 'button small' : 'close';
  return h('button', { type: 'button', class: kind, 'aria-label': `Remove ${player.name}`, onclick }, label);
}

/** The buttons of templates/partials/race-host.html. */
export class HostControls {
  /** @type {Room | null} */
  #room = null;
  #players = h('ul', { class: 'seats', tabindex: -1 });
  #listed = '';
  #client;

  /** @param {RaceClient} client */
  constructor(client) {
    this.#client = client;
    onSinglePress(byId('start-now'), () => {
      if (byId('start-now').ariaDisabled) toast('It takes two players to start.');
      else command(client, { type: 'start_now' });
    });
    onSinglePress(byId('pause'), () => command(client, { type: this.#room?.paused ? 'resume' : 'pause' }));
    byId('players').addEventListener('click', () => {
      openDialog('Players', this.#players);
      this.#listPlayers();
    });
  }

  /** @param {Room} room */
  show(room) {
    this.#room = room;
    const { format, status, paused, seats, result } = room;
    const round = nextRound(room);
    byId('host').hidden = !this.#client.isHost || format !== 'tournament' || (!round && status === 'finished');
    byId('start-now').hidden = status === 'running' || status === 'countdown';
    byId('start-now').ariaDisabled = seats.length < 2 && !result ? 'true' : null;
    setText(byId('start-now'), round === 1 ? 'Start now' : 'Start the next round');
    byId('pause').hidden = !round || (round === 1 && !paused && !room.scheduled_at && !room.starts_at);
    setText(byId('pause'), paused ? 'Resume' : status === 'running' ? 'Pause after this round' : 'Pause');
    // The list would cover the podium, and there is nothing left to remove anyone from.
    if (byId('host').hidden) this.#players.closest('dialog')?.close();
    else if (this.#players.isConnected) this.#listPlayers();
  }

  #listPlayers() {
    const room = this.#room;
    if (!room) return;
    const seats = [...room.seats].sort((a, b) => a.player.name.localeCompare(b.player.name));
    if (this.#listed === (this.#listed = JSON.stringify(seats.map(({ player }) => player)))) return;
    const rows = seats.map((seat) => {
      const remove = seat.player.id !== room.host && removeButton(this.#client, seat, 'Remove');
      return h('li', {}, racerName(seat.player.name), botBadge(seat), h('span', { class: 'state' }), remove);
    });
    const hadFocus = this.#players.contains(document.activeElement);
    fill(this.#players, ...rows, rows.length === 0 && h('li', { class: 'muted' }, 'Nobody has joined yet.'));
    if (hadFocus) this.#players.focus({ preventScroll: true });
  }
}
