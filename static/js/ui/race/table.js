// A tournament between its rounds and at its end: the player's points, the table, and what comes next.

import { offersNextRound, whyWatching } from '../../core/race-status.js';
import { ordinal } from '../../core/race.js';
import { tableText } from '../../core/result-text.js';
import { excerpt, formatPoints, isOver, ownRound, progress, tableVerdict } from '../../core/tournament.js';
import { byId, fill, h, setText, withName } from '../common/dom.js';
import { copyButton } from '../common/share.js';
import { racerName } from './labels.js';
import { showNextStart } from './next-start.js';
import { podium } from './podium.js';

/** @import { Result, Room, Total } from '../../core/race.js' */
/** @import { Visitor } from '../../core/race-status.js' */
/** @import { RaceClient } from '../../io/race-client.js' */

/** @param {Total[]} table */
export function tablePodium(table) {
  const earners = table.filter(({ points }) => points > 0);
  return podium(earners.map(({ player, points }) => ({ name: player.name, figure: `${formatPoints(points)} points` })));
}

export class Table {
  #client;
  #shown = '';
  #copy;

  /** @param {RaceClient} client */
  constructor(client) {
    this.#client = client;
    this.#copy = copyButton('Copy as text', () => {
      const { id, stored } = /** @type {Result} */ (client.result);
      return tableText(/** @type {any} */ (stored), `${location.origin}/results/${id}/table`, client.playerId);
    });
    byId('table-actions').prepend(this.#copy);
  }

  /**
   * @param {Room} room
   * @param {Visitor} visitor
   */
  show(room, visitor) {
    const { result, seat } = this.#client;
    const { table, you } = room;
    const own = table.find(({ player }) => player.id === you);
    const ofRound = result ? ownRound(result.finish, you) : '';
    setText(byId('table-round'), progress(room));
    setText(byId('own-round'), ofRound);
    setText(byId('table-note'), ofRound && !seat?.left ? '' : whyWatching(room, visitor));
    byId('own-total').hidden = !own;
    setText(byId('own-points'), formatPoints(own?.points ?? 0));
    setText(byId('own-place'), own ? `${ordinal(own.rank)} of ${room.seat_count}` : '');
    byId('rejoin').hidden = !offersNextRound(room, visitor);
    byId('rejoin').classList.toggle('primary', !visitor.hosts);
    this.#copy.hidden = !result?.stored;
    byId('table-actions').hidden = !isOver(room);
    byId('table-csv', HTMLAnchorElement).href = `/api/v1/results/${room.result}/table/csv`;
    byId('table-page', HTMLAnchorElement).href = `/results/${room.result}/table`;

    const { title, name } = tableVerdict(room);
    const shown = JSON.stringify([table, you, room.result, title, Boolean(result?.stored)]);
    if (this.#shown === (this.#shown = shown)) return;
    fill(byId('table-title'), name ? withName(title, name) : title);
    fill(byId('table-podium'), isOver(room) && tablePodium(table));
    const earned = new Map(result?.finish.standings.map(({ player, points }) => [player.id, points]));
    fill(byId('totals'), ...excerpt(table, you).map((total) => row(total, you, earned)));
  }

  /** @param {number} now The server's time. */
  tick(now) {
    if (this.#client.room) showNextStart(byId('next-round'), this.#client.room, now);
  }
}

/**
 * @param {Total | null} total
 * @param {string | null} you
 * @param {Map<string, number | undefined>} earned In the last round, by player.
 */
function row(total, you, earned) {
  if (!total) return h('tr', {}, h('td', { class: 'gap', colspan: 4 }, '⋯'));
  const { rank, player, points } = total;
  const gain = earned.get(player.id);
  return h(
    'tr',
    { class: player.id === you && 'you' },
    h('td', {}, String(rank)),
    h('th', { scope: 'row' }, racerName(player.name)),
    h('td', { class: 'number muted' }, gain === undefined ? '–' : `+${formatPoints(gain)}`),
    h('td', { class: 'number' }, formatPoints(points)),
  );
}
