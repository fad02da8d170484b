// The screen from the countdown to the finish: the player's own board, the gauges, and the rivals.

import { counted, formatDuration, formatNumber } from '../../core/format.js';
import { describeRival } from '../../core/match.js';
import { SMALL_ROOM, rivalsOf } from '../../core/race-rivals.js';
import { briefing, costOfLeaving, offersNextRound, whyOut, whyWatching } from '../../core/race-status.js';
import { ordinal } from '../../core/race.js';
import { slideTime } from '../board/motion.js';
import { tileChip } from '../board/tiles.js';
import { confirm } from '../common/dialog.js';
import { button, byId, fill, h, setText } from '../common/dom.js';
import { announce } from '../common/notices.js';
import { Rivals } from './rivals.js';

/** @import { Room } from '../../core/race.js' */
/** @import { Visitor } from '../../core/race-status.js' */
/** @import { FinishedGame } from '../../core/sealed.js' */
/** @import { RaceClient } from '../../io/race-client.js' */
/** @import { BoardView } from '../board/board.js' */
/** @import { OwnGame } from './own-game.js' */

const LAST_SECONDS = 10;
/** From this many rivals, a small screen gives them the place of the site's header. */
const MANY_RIVALS = 4;

export class Track {
  #rivals = new Rivals(byId('rivals'));
  /** @type {Room | null} */
  #room = null;
  #client;
  #board;
  #own;
  #outShown = '';
  #warned = false;
  #called = '';
  #gauges = { score: 0, rank: 0, seconds: 0 };

  /**
   * @param {RaceClient} client
   * @param {BoardView} board
   * @param {OwnGame} own
   */
  constructor(client, board, own) {
    this.#client = client;
    this.#board = board;
    this.#own = own;
    byId('quit').addEventListener('click', async () => {
      if (!this.#room) return;
      const title = { casual: 'Leave the race?', match: 'Leave the match?', tournament: 'Leave this round?' };
      const text = costOfLeaving(this.#room);
      const question = { title: title[this.#room.format], text, yes: 'Leave', no: 'Keep racing', danger: true };
      if (await confirm(question)) client.request('leave');
    });
  }

  /**
   * @param {Room} room
   * @param {Visitor} visitor
   */
  show(room, visitor) {
    const { you, size, tile, status, format, round, rounds } = room;
    const { standings, total, seat, isRacer } = this.#client;
    const { game, live } = this.#own;
    if (round !== this.#room?.round) this.#reset(room);
    if (format === 'match' && you && status === 'running' && this.#room?.status !== status) introduceRival(room);
    this.#room = room;
    const rivals = rivalsOf(room, standings, total);
    byId('track').dataset.role = isRacer ? 'player' : 'watcher';
    byId('track').dataset.rivals = String(rivals.length);
    byId('track').classList.toggle('crowded', isRacer && rivals.length >= MANY_RIVALS);
    byId('goal-gauge').hidden = !tile;
    byId('round-gauge').hidden = format !== 'tournament' || rounds === 1 || Boolean(tile);
    setText(byId('round-number'), `${round}/${rounds}`);
    byId('brief').hidden = status !== 'countdown' || briefing(room).length === 0;
    setText(byId('onlooker'), isRacer ? '' : whyWatching(room, visitor));
    byId('join-next').hidden = (visitor.hosts && !you) || !offersNextRound(room, visitor);
    byId('last-result').hidden = !room.result || room.result === this.#client.result?.id;
    byId('last-result', HTMLAnchorElement).href = `/results/${room.result}`;
    this.#rivals.show(rivals, Math.max(...standings.map(({ score }) => score)), size, !isRacer);

    const standing = standings.find(({ player }) => player.id === you);
    // The player's own game is ahead of its standing.
    const [score, rank] = [game?.score ?? standing?.score ?? 0, standing?.rank ?? 0];
    Object.assign(this.#gauges, { score, rank });
    setText(byId('score'), formatNumber(score));
    setText(byId('place'), rank ? ordinal(rank) : '–');
    setText(byId('place-name'), total > SMALL_ROOM ? `Of ${total}` : 'Place');
    const state = {
      over: game?.over ?? false,
      left: seat !== undefined && (seat.left || visitor.absence === 'left'),
      resigned: /** @type {Partial<FinishedGame> | undefined} */ (live?.sealed)?.ending === 'resigned',
      elsewhere: live?.state === 'watching',
      passed: standings.some((other) => other.score > score),
    };
    // With no move left, leaving would free nobody for another match until the rival has passed them.
    byId('quit').hidden = format === 'match' && state.over;
    this.#showOut(status === 'running' ? whyOut(room, state) : null);
  }

  /** @param {number} now The server's time. */
  tick(now) {
    const { status, starts_at: startsAt, ends_at: endsAt } = this.#room ?? {};
    if (!startsAt || !endsAt) return;
    if (status === 'finished') {
      // The end can be heard of just before the page's own clock reaches it.
      if (this.#gauges.seconds === 1) setText(byId('time'), formatDuration(0));
      return;
    }
    const start = Date.parse(startsAt);
    const seconds = Math.max(0, Math.ceil((Date.parse(endsAt) - Math.max(now, start)) / 1000));
    this.#gauges.seconds = seconds;
    const hurry = status === 'running' && seconds <= LAST_SECONDS;
    setText(byId('time'), formatDuration(1000 * seconds));
    byId('track').classList.toggle('hurry', hurry);
    if (hurry && !this.#warned) announce(`${counted(seconds, 'second')} left.`);
    this.#warned ||= hurry;
    this.call(status === 'countdown' ? String(Math.min(3, Math.max(1, Math.ceil((start - now) / 1000)))) : '');
  }

  /**
   * Shows a word or a number over the board.
   * @param {string} text
   */
  call(text) {
    if (text === this.#called) return;
    const call = byId('call');
    call.textContent = this.#called = text;
    if (!text) return;
    announce(text);
    if (slideTime()) call.animate({ scale: [1.3, 1], opacity: [0, 1] }, { duration: 250, easing: 'ease-out' });
  }

  /** The gauges in words. */
  summary() {
    const { score, rank, seconds } = this.#gauges;
    return `Score ${formatNumber(score)}, ${ordinal(rank || 1)}, ${formatDuration(1000 * seconds)} left.`;
  }

  /** @param {Room} room */
  #reset(room) {
    const { size, tile } = room;
    this.#rivals.clear();
    this.#warned = false;
    if (tile) fill(byId('goal'), tileChip(tile));
    fill(byId('brief'), ...briefing(room).map((sentence) => h('p', {}, sentence)));
    if (!this.#own.game) this.#board.show({ cells: Array(size * size).fill(0), score: 0 });
  }

  /** @param {ReturnType<typeof whyOut>} why */
  #showOut(why) {
    const out = byId('out');
    if (this.#outShown === (this.#outShown = JSON.stringify(why))) return;
    out.hidden = !why;
    if (!why) return;
    const actions = {
      leave: () => this.#client.request('leave'),
      join: () => this.#client.join(),
      control: () => this.#own.live?.takeControl(),
    };
    const { title, text, action } = why;
    fill(out, h('strong', {}, title), h('p', {}, text), action && button(action[1], actions[action[0]]));
  }
}

/** @param {Room} room */
function introduceRival({ seats, you }) {
  const rival = seats.find(({ player }) => player.id !== you);
  if (rival?.rating) announce(`Go! Your rival is ${rival.player.name}. ${describeRival(rival.bot, rival.rating)}.`);
}
