// A tournament between its rounds and at its end: the player's points, the table, and what comes next.

import { offersNextRound, whyWatching } from '../../core/race-status.js';
import { ordinal } from '../../core/race.js';
import { tableText } from '../../core/result-text.js';
import {
  botsAmong,
  excerpt,
  formatPoints,
  isOver,
  ownRound,
  pointsWriter,
  progress,
  tableVerdict,
} from '../../core/tournament.js';
import { byId, fill, h, setText, withName } from '../common/dom.js';
import { copyButton } from '../common/share.js';
import { botBadge, racerName } from './labels.js';
import { showNextStart } from './next-start.js';
import { podium } from './podium.js';

/** @import { Result, Room, Total } from '../../core/race.js' */
/** @import { Visitor } from '../../core/race-status.js' */
/** @import { RaceClient } from '../../io/race-client.js' */

/**
 * @param {Total[]} table
 * @param {Set<string>} bots
 */
export function tablePodium(table, bots) {
  const step = (/** @type {Total} */ { player, points }) => {
    const badge = botBadge({ bot: bots.has(player.id) });
    return { name: player.name, figure: `${formatPoints(points)} points`, badge };
  };
  return podium(table.filter(({ points }) => points > 0).map(step));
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
    // Beside the host's own "Start the next round", the players' words would be mistaken for it.
    setText(byId('rejoin'), visitor.hosts ? 'Take a seat' : 'Play the next round');
    byId('rejoin').classList.toggle('primary', !visitor.hosts);
    this.#copy.hidden = !result?.stored;
    byId('table-actions').hidden = !isOver(room);
    byId('table-csv', HTMLAnchorElement).href = `/api/v1/results/${room.result}/table/csv`;
    byId('table-page', HTMLAnchorElement).href = `/results/${room.result}/table`;
    const standings = result?.finish.standings ?? [];
    const played = standings.find(({ player, move_count: moveCount }) => player.id === you && moveCount > 0);
    byId('table-review').hidden = !played;
    byId('table-review', HTMLAnchorElement).href = `/results/${room.result}/games/${played?.rank}`;

    const { title, name } = tableVerdict(room);
    const shown = JSON.stringify([table, you, room.result, title, Boolean(result?.stored)]);
    if (this.#shown === (this.#shown = shown)) return;
    fill(byId('table-title'), name ? withName(title, name) : title);
    const bots = botsAmong([...room.seats, ...standings]);
    fill(byId('table-podium'), isOver(room) && tablePodium(table, bots));
    const earned = new Map(standings.map(({ player, points }) => [player.id, points]));
    fill(byId('totals'), ...rows(excerpt(table, you), you, earned, bots));
  }

  /** @param {number} now The server's time. */
  tick(now) {
    if (this.#client.room) showNextStart(byId('next-round'), this.#client.room, now);
  }
}

/**
 * @param {(Total | null)[]} totals
 * @param {string | null} you
 * @param {Map<string, number | undefined>} earned In the last round, by player.
 * @param {Set<string>} bots
 */
function rows(totals, you, earned, bots) {
  const figures = totals.flatMap((total) => (total ? [total.points, earned.get(total.player.id) ?? 0] : []));
  const write = pointsWriter(figures);
  return totals.map((total) => {
    if (!total) return h('tr', {}, h('td', { class: 'gap', colspan: 4 }, '⋯'));
    const { rank, player, points } = total;
    const gain = earned.get(player.id);
    return h(
      'tr',
      { class: player.id === you && 'you' },
      h('td', {}, String(rank)),
      h('th', { scope: 'row' }, h('span', {}, racerName(player.name), botBadge({ bot: bots.has(player.id) }))),
      h('td', { class: 'number muted' }, gain === undefined ? '–' : `+${write(gain)}`),
      h('td', { class: 'number' }, write(points)),
    );
  });
}
