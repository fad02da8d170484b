// Where a daily score stands: among its neighbours once it is submitted, or where it would have stood on a closed day.

import { counted, formatNumber } from '../../core/format.js';
import { api, messageOf } from '../../io/api.js';
import { followDivision } from '../../io/division.js';
import { setApartNotice } from '../account/appeal.js';
import { fill, h } from '../common/dom.js';
import { tileChip } from '../board/tiles.js';

/** @import { Answer } from '../../io/outbox.js' */

/** @typedef {Pick<import('../../core/achievements.js').DailyFacts, 'place' | 'streak'>} Earned */

const NEIGHBOURS = 5;
const ALONE = 'Nobody else has played this day yet. Share it, and give them a score to beat.';

/**
 * @param {any[]} entries
 * @param {string} you
 */
function table(entries, you) {
  const head = ['Rank', 'Player', 'Top tile', 'Score'].map((name) => h('th', { scope: 'col' }, name));
  const row = (/** @type {any} */ { rank, player, max_tile: tile, score }) =>
    h(
      'tr',
      { class: player.id === you && 'you' },
      h('td', {}, formatNumber(rank)),
      h('td', { class: 'name' }, h('bdi', {}, player.name), player.id === you && ' (you)'),
      h('td', { class: 'number' }, tileChip(tile)),
      h('td', { class: 'number' }, formatNumber(score)),
    );
  const header = h('thead', { class: 'visually-hidden' }, h('tr', {}, ...head));
  return h('table', { class: 'neighbours', 'aria-label': 'Around you' }, header, h('tbody', {}, ...entries.map(row)));
}

/**
 * @param {string} date
 * @param {Answer} answer
 * @param {string} playerId
 * @param {(earned: Earned) => void} onEarned Is told of the rank and the streak as they become known.
 */
export function ranking(date, answer, playerId, onEarned) {
  const card = h('div');
  /** @param {Answer & {hidden?: boolean}} run */
  function show(run) {
    /** @type {HTMLElement} */
    const view = standing(date, run, playerId, (place) => view.isConnected && onEarned({ place }));
    fill(card, view);
    api('GET', `/players/${playerId}`).then(
      ({ streak }) => view.isConnected && onEarned({ streak: { days: streak.current, href: `/players/${playerId}` } }),
      // The card is whole without it.
      () => {},
    );
  }
  show(answer);
  followDivision(`/runs/${answer.id}`, answer, () => card.isConnected, (run) => {
    onEarned({ place: undefined });
    show(run);
  });
  return card;
}

/**
 * @param {string} date
 * @param {Answer & {hidden?: boolean}} answer
 * @param {string} playerId
 * @param {(place: Earned['place']) => unknown} onPlace Only a place among people heads the card.
 */
function standing(date, answer, playerId, onPlace) {
  const notice = setApartNotice('run', answer, playerId);
  if (notice && answer.hidden) return notice;
  const { division } = answer;
  const rows = h('div', { class: 'stack tight' });
  const query = new URLSearchParams({ division, around: playerId, limit: String(NEIGHBOURS) });
  api('GET', `/daily/${date}/leaderboard?${query}`).then(
    ({ entries, total }) => {
      const mine = entries.find((/** @type {any} */ entry) => entry.player.id === playerId);
      const isOwn = mine?.run_id === answer.id;
      const isAmongPeople = mine && division === 'people';
      if (isAmongPeople) onPlace({ rank: mine.rank, total, isOwn });
      const note = mine && !isOwn ? 'Your best run is what counts.' : isAmongPeople && total === 1 && ALONE;
      fill(rows, table(entries, playerId), note && h('p', { class: 'fine' }, note));
    },
    (error) => fill(rows, h('p', { class: 'fine' }, `The run is in, but the table did not load. ${messageOf(error)}`)),
  );
  const href = `/leaderboard/${date}${division === 'people' ? '' : `?division=${division}`}`;
  const heading = h('div', { class: 'cluster spread' }, h('h3', {}, 'Submitted'), h('a', { href }, 'Leaderboard'));
  return h('div', { class: 'stack tight' }, heading, notice, rows);
}

/**
 * @param {string} date
 * @param {{score: number, moveCount: number}} game
 */
export function wouldHaveRanked(date, { score, moveCount }) {
  const closed = 'This day has closed, so the run is unranked.';
  const line = h('p', { class: 'notice', role: 'status' }, closed);
  api('GET', `/daily/${date}/rank?score=${score}&move_count=${moveCount}`).then(
    ({ rank, total }) => {
      const place = `It would have been #${formatNumber(rank)}, against ${counted(total, 'player')}.`;
      line.textContent = `${closed} ${total > 0 ? place : 'Nobody entered that day.'}`;
    },
    (error) => (line.textContent = `${closed} Its rank could not be looked up. ${messageOf(error)}`),
  );
  return line;
}
