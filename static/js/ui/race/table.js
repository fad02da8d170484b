// A tournament between its rounds and at its end: the player's points, the table, and what comes next.

import { offersNextRound, whyWatching } from '../../core/race-status.js';
import { ordinal } from '../../core/race.js';
import { tableText } from '../../core/result-text.js';
import {
  excerpt, formatPoints, isOver, ownRound, pointsWriter, progress, tableVerdict,
} from '../../core/tournament.js';
import { byId, fill, h, setText, withName } from '../common/dom.js';
import { copyButton } from '../common/share.js';
import { botBadge, racerName } from './labels.js';
import { showNextStart } from './next-start.js';
import { podium } from './podium.js';

/** @import { Room, Total } from '../../core/race.js' */
/** @import { Visitor } from '../../core/race-status.js' */
/** @import { RaceClient } from '../../io/race-client.js' */

/** @param {Total[]} table */
export function tablePodium(table) {
  const step = (/** @type {Total} */ { player, bot, points }) => {
    return { name: player.name, figure: `${formatPoints(points)} points`, badge: botBadge({ bot }) };
  };
  return podium(table.filter(({ points }) => points > 0).map(step));
}

export class Table {
  #client;
  #shown = '';

  /** @param {RaceClient} client */
  constructor(client) {
    this.#client = client;
    const copy = copyButton('Copy as text', () => {
      const room = /** @type {Room} */ (client.room);
      return tableText(room, `${location.origin}/results/${room.result}/table`, client.playerId);
    });
    byId('table-actions').prepend(copy);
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
    byId('table-actions').hidden = !isOver(room);
    byId('table-csv', HTMLAnchorElement).href = `/api/v1/results/${room.result}/table/csv`;
    byId('table-page', HTMLAnchorElement).href = `/results/${room.result}/table`;
    const standings = result?.finish.standings ?? [];
    const played = standings.find(({ player, move_count: moveCount }) => player.id === you && moveCount > 0);
    byId('table-review').hidden = !played;
    byId('table-review', HTMLAnchorElement).href = `/results/${room.result}/games/${played?.rank}`;

    const { title, name } = tableVerdict(room);
    const shown = JSON.stringify([table, you, room.result, title, result?.stored?.standings.length]);
    if (this.#shown === (this.#shown = shown)) return;
    fill(byId('table-title'), name ? withName(title, name) : title);
    fill(byId('table-podium'), isOver(room) && tablePodium(table));
    const earned = new Map(standings.map(({ player, points }) => [player.id, points]));
    fill(byId('totals'), ...rows(excerpt(table, you), you, earned));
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
 */
function rows(totals, you, earned) {
  const figures = totals.flatMap((total) => (total ? [total.points, earned.get(total.player.id) ?? 0] : []));
  const write = pointsWriter(figures);
  return totals.map((total) => {
    if (!total) return h('tr', {}, h('td', { class: 'gap', colspan: 4 }, '⋯'));
    const { rank, player, bot, points } = total;
    const gain = earned.get(player.id);
    return h(
      'tr',
      { class: player.id === you && 'you' },
      h('td', {}, String(rank)),
      h('th', { scope: 'row' }, h('span', {}, racerName(player.name), botBadge({ bot }))),
      h('td', { class: 'number muted' }, gain === undefined ? '–' : `+${write(gain)}`),
      h('td', { class: 'number' }, write(points)),
    );
  });
}
