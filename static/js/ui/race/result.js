// The end of a race: the podium, every result, the chart, and the ways on.

import { formatNumber } from '../../core/format.js';
import { reviewLink, seedLink } from '../../core/links.js';
import { durationOf, hasLeft, placed, verdict } from '../../core/race-result.js';
import { tileChip } from '../board/tiles.js';
import { button, h, withName } from '../common/dom.js';
import { scoreChart } from './chart.js';
import { botBadge, racerName } from './labels.js';
import { podium } from './podium.js';

/** @import { Played, Result, Room, Standing } from '../../core/race.js' */

/** A review opens beside the room, so that its reader stays in for the rematch. */
const BESIDE = { target: '_blank' };

/** @type {(room: Room, standing: Standing) => HTMLElement | false} */
const leftBadge = (room, standing) => {
  return hasLeft(room, standing) && !standing.over && h('span', { class: 'badge' }, 'left');
};

/** @param {NonNullable<Result['late']>} late */
function lateMoves({ moveCount, score }) {
  const text =
    moveCount === 1
      ? `Your last move did not reach the server in time. With it you had ${formatNumber(score)}.`
      : `Your last ${moveCount} moves did not reach the server in time. With them you had ${formatNumber(score)}.`;
  return h('p', { class: 'notice warning' }, text);
}

/**
 * @param {Room} room
 * @param {Standing[]} standings
 */
export function racePodium(room, standings) {
  const step = (/** @type {Standing} */ standing) => {
    const badge = botBadge(standing) || leftBadge(room, standing);
    return { name: standing.player.name, figure: formatNumber(standing.score), badge };
  };
  return podium(placed(standings).map(step));
}

/**
 * @param {Result} result
 * @param {string | null} playerId
 */
function reviewOf({ id, room, finish: { seed, games, standings } }, playerId) {
  const moves = games.find(({ player }) => player.id === playerId)?.moves;
  if (seed && moves) return reviewLink({ seed, size: room.size, moves });
  return `/results/${id}/games/${standings.find(({ player }) => player.id === playerId)?.rank}`;
}

/**
 * The chart of scores over time. A sealed round's comes with its stored result.
 * @param {Result} result
 */
export function course({ room, finish }) {
  const games = /** @type {Played[]} */ (finish.games.filter(({ scores }) => scores));
  return h(
    'section',
    { class: 'card stack', 'aria-labelledby': 'course' },
    h('h2', { id: 'course' }, 'How it went'),
    games.length > 0 || finish.games.length === 0
      ? scoreChart(games, Math.max(1, durationOf(room) / 1000))
      : h('p', { class: 'muted' }, 'Fetching the chart…'),
  );
}

/** @param {Result} result */
function table(result) {
  const { room, finish: { standings } } = result;
  const places = placed(standings);
  const rows = [...new Set([...places, ...standings])].map((standing, index) => {
    const { player, score, max_tile: maxTile, move_count: moveCount } = standing;
    const href = reviewOf(result, player.id);
    const review = h('a', { href, ...BESIDE, 'aria-label': `Review ${player.name}’s game` }, 'Review');
    return h(
      'tr',
      { class: player.id === room.you && 'you' },
      h('td', {}, index < places.length ? String(index + 1) : '–'),
      h('th', { scope: 'row' }, racerName(player.name), ' ', botBadge(standing), leftBadge(room, standing)),
      h('td', { class: 'number' }, formatNumber(score)),
      h('td', { class: 'number' }, tileChip(maxTile)),
      h('td', { class: 'number' }, formatNumber(moveCount)),
      h('td', { class: 'number' }, moveCount > 0 ? review : h('span', { class: 'muted' }, 'No move')),
    );
  });
  const heads = ['#', 'Racer', 'Score', 'Tile', 'Moves', 'Game'];
  const head = h('tr', {}, ...heads.map((text, i) => h('th', { scope: 'col', class: i > 1 && 'number' }, text)));
  return h('table', { class: 'results' }, h('thead', {}, head), h('tbody', {}, ...rows));
}

/**
 * @param {Result} result
 * @param {(() => void) | null} rematch Null once the next lobby is open, when this stands under it as the last race.
 */
export function raceResult(result, rematch) {
  const { id, room, finish, late } = result;
  const { you, size } = room;
  const { standings, seed } = finish;
  const { title, name, sentences } = verdict(room, standings);
  const headline = name ? withName(title, name) : title;
  const hasMoved = placed(standings).some(({ player }) => player.id === you);
  const again = button('Rematch', () => rematch?.(), 'primary');
  const card = h(
    'section',
    { class: 'card stack verdict', 'aria-labelledby': 'verdict' },
    h(
      'div',
      {},
      h('p', { class: 'eyebrow' }, rematch ? 'Result' : 'Last race'),
      h(rematch ? 'h1' : 'h2', { id: 'verdict', tabindex: -1 }, headline),
      h('p', { class: 'muted' }, sentences.join(' ')),
    ),
    late && lateMoves(late),
    racePodium(room, standings),
    h(
      'div',
      { class: 'actions' },
      rematch && (you ? again : h('a', { class: 'button primary', href: '/race' }, 'Make your own race')),
      hasMoved && h('a', { class: 'button', href: reviewOf(result, you), ...BESIDE }, 'Review my game'),
      !you && seed && h('a', { class: 'button', href: seedLink({ seed, size }), ...BESIDE }, 'Try these tiles'),
      id && h('a', { class: 'button', href: `/results/${id}`, ...BESIDE }, 'Full result'),
    ),
    rematch && !you && h('p', { class: 'fine' }, 'If there is a rematch, its lobby opens on this page.'),
  );
  return [
    h('div', { class: 'halls even' }, card, course(result)),
    h('section', { class: 'card', 'aria-label': 'All results' }, table(result)),
  ];
}
