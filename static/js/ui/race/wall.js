// What the projector shows of a room: who has come, the leaders of a round, and its end.

import { counted, formatDuration, formatNumber } from '../../core/format.js';
import { matchVerdict } from '../../core/match.js';
import { verdict } from '../../core/race-result.js';
import { rivalsOf } from '../../core/race-rivals.js';
import { briefing } from '../../core/race-status.js';
import { isOver, pointsWriter, progress, showsTable, tableVerdict, takesNewcomers } from '../../core/tournament.js';
import { slideTime } from '../board/motion.js';
import { byId, fill, h, setText, withName } from '../common/dom.js';
import { confetti } from '../play/confetti.js';
import { botBadge, racerName } from './labels.js';
import { showNextStart } from './next-start.js';
import { racePodium } from './result.js';
import { Rivals } from './rivals.js';
import { tablePodium } from './table.js';
import { WallTable } from './wall-table.js';

/** @import { Finish, Room, Standing } from '../../core/race.js' */

const BOARDS = 3;
/** The latest arrivals, each of whom looks for their own name. */
const NAMES = 24;
/** Milliseconds between changes of order, so that a close race can still be read. */
const REORDER_EVERY = 1000;
const LAST_SECONDS = 10;

export class Wall {
  #stage = byId('projector');
  #boards = new Rivals(byId('rivals'));
  #table = new WallTable(byId('ladder'));
  /** @type {Standing[]} Those of a running round that are on show. */
  #standings = [];
  #orderedAt = 0;
  #shownNames = '';
  #shownEnding = '';
  #client;

  /** @param {import('../../io/race-client.js').RaceClient} client */
  constructor(client) {
    this.#client = client;
  }

  /** @param {Room} room */
  show(room) {
    const { dataset } = this.#stage;
    const isTournament = room.format === 'tournament';
    const scene = showsTable(room) || room.status === 'finished' ? 'ending' : room.status;
    const hasJustEnded = scene === 'ending' && dataset.scene === 'running';
    if (scene !== dataset.scene) this.#standings = [];
    dataset.scene = scene;
    for (const part of this.#stage.querySelectorAll('[data-in]')) {
      part.toggleAttribute('hidden', !part.getAttribute('data-in')?.includes(scene));
    }
    setText(byId('stage-title'), isTournament && scene !== 'lobby' ? progress(room) : (dataset.title ?? ''));
    byId('late-entry').hidden = scene === 'lobby' || !isTournament || !takesNewcomers(room);
    if (scene === 'lobby') this.#showArrivals(room);
    // The heading has the round.
    if (scene === 'countdown') setText(byId('brief'), briefing({ ...room, format: 'casual' }).join(' '));
    if (scene === 'running') this.#showRace(room);
    if (scene === 'ending') this.#showEnding(room, this.#client.result?.finish);
    if (hasJustEnded && (!isTournament || isOver(room)) && slideTime()) confetti(byId('ending'));
  }

  /**
   * @param {Room} room
   * @param {number} now The server's time.
   */
  tick(room, now) {
    const { status, format } = room;
    const seconds = Math.ceil((Date.parse((status === 'running' ? room.ends_at : room.starts_at) ?? '') - now) / 1000);
    if (format === 'tournament' && status === 'lobby') showNextStart(byId('first-round'), room, now);
    if (format === 'tournament' && showsTable(room)) showNextStart(byId('next-round'), room, now);
    if (status === 'countdown') setText(byId('count'), String(Math.min(3, Math.max(1, seconds))));
    if (status !== 'running') return;
    setText(byId('time'), formatDuration(1000 * Math.max(0, seconds)));
    byId('time').classList.toggle('hurry', seconds <= LAST_SECONDS);
    if (this.#standings !== this.#client.standings && this.#mayReorder()) this.#showRace(room);
  }

  #mayReorder() {
    return this.#standings.length === 0 || performance.now() > this.#orderedAt + REORDER_EVERY;
  }

  /** @param {Room} room */
  #showArrivals({ seats }) {
    const latest = seats.slice(-NAMES).reverse();
    setText(byId('joined'), seats.length > 0 ? counted(seats.length, 'player') : 'Nobody has joined yet');
    if (this.#shownNames === (this.#shownNames = JSON.stringify(latest.map(({ player }) => player)))) return;
    fill(byId('arrivals'), ...latest.map(({ player, bot }) => h('li', {}, racerName(player.name), botBadge({ bot }))));
  }

  /**
   * The boards follow every move, also while their order stands.
   * @param {Room} room
   */
  #showRace(room) {
    const { standings, total } = this.#client;
    if (this.#mayReorder()) {
      [this.#standings, this.#orderedAt] = [standings, performance.now()];
      this.#showScores(standings);
    }
    const leaders = this.#standings.slice(0, BOARDS).map((held) => {
      return { ...(standings.find(({ player }) => player.id === held.player.id) ?? held), rank: held.rank };
    });
    this.#boards.show(rivalsOf(room, leaders, total).slice(0, BOARDS), standings[0]?.score ?? 0, room.size, true);
  }

  /** @param {Standing[]} standings */
  #showScores(standings) {
    const rows = standings.map(({ rank, player, bot, score }) => ({ rank, player, bot, figure: formatNumber(score) }));
    this.#showTable('Score', rows);
  }

  /**
   * @param {Room} room
   * @param {Standing[]} standings Of the round that has ended.
   */
  #showPoints(room, standings) {
    const earned = new Map(isOver(room) ? [] : standings.map(({ player, points }) => [player.id, points]));
    const write = pointsWriter(room.table.map(({ points }) => points));
    const rows = room.table.map(({ rank, player, bot, points }) => {
      // After one round it would only repeat the total.
      const gain = room.round > 1 && earned.get(player.id);
      return { rank, player, bot, figure: write(points), gain: gain ? `+${Math.round(gain)}` : '' };
    });
    this.#showTable('Points', rows);
  }

  /**
   * @param {string} title
   * @param {import('./wall-table.js').Row[]} rows
   */
  #showTable(title, rows) {
    setText(byId('ladder-title'), title);
    setText(byId('ladder-count'), counted(rows.length, 'player'));
    this.#table.show(rows);
  }

  /**
   * @param {Room} room
   * @param {Finish | undefined} finish
   */
  #showEnding(room, finish) {
    const { format, table } = room;
    const standings = finish?.standings ?? [];
    let headline;
    if (format === 'tournament') {
      this.#showPoints(room, standings);
      headline = tableVerdict(room);
    } else if (finish) {
      this.#showScores(standings);
      headline = format === 'match' ? matchVerdict(finish, null) : verdict(room, standings);
    } else return;
    const { title, name } = headline;
    if (this.#shownEnding === (this.#shownEnding = JSON.stringify([room.result, title, table.slice(0, 3)]))) return;
    fill(byId('verdict'), name ? withName(title, name) : title);
    fill(byId('podium'), format === 'tournament' ? tablePodium(table) : racePodium(room, standings));
  }
}
