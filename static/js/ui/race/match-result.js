// The end of a quick match: who won, the rating, and the next match.

import { formatNumber } from '../../core/format.js';
import { formatGain, formatRating, gainOf, matchVerdict, ratingNote } from '../../core/match.js';
import { figure, h, withName } from '../common/dom.js';
import { botBadge, racerName } from './labels.js';
import { course } from './result.js';

/** @import { Finish, Result, Standing } from '../../core/race.js' */

/**
 * @param {Finish} finish
 * @param {string | null} you
 */
function scores({ standings, drawn }, you) {
  const sides = [...standings].sort((a, b) => Number(b.player.id === you) - Number(a.player.id === you));
  const side = (/** @type {Standing} */ standing) =>
    h(
      'li',
      { class: !drawn && standing === standings[0] && 'won' },
      h('span', { class: 'who' }, racerName(standing.player.name), botBadge({ bot: standing.bot })),
      h('strong', {}, formatNumber(standing.score)),
    );
  return h('ul', { class: 'versus', 'aria-label': 'Scores' }, ...sides.map(side));
}

/**
 * @param {Finish} finish
 * @param {Standing} own
 */
function rating(finish, { rating: change }) {
  const gain = change ? gainOf(change) : 0;
  const step = h('span', { 'data-sign': Math.sign(gain) }, formatGain(gain));
  return h(
    'div',
    { id: 'rating', class: 'stack tight' },
    change && h('dl', { class: 'stats' }, figure('Your rating', formatRating(change.after), ' ', step)),
    h('p', { class: finish.rated ? 'fine' : 'notice' }, ratingNote(finish, change)),
  );
}

/** @param {Result} result */
export function matchResult(result) {
  const { id, room, finish } = result;
  const { title, name, reason } = matchVerdict(finish, room.you);
  const own = finish.standings.find(({ player }) => player.id === room.you);
  const review = own?.move_count ? `/results/${id}/games/${own.rank}` : null;
  const card = h(
    'section',
    { class: 'card stack verdict', 'aria-labelledby': 'verdict' },
    h(
      'div',
      {},
      h('p', { class: 'eyebrow' }, 'Quick match'),
      h('h1', { id: 'verdict', tabindex: -1 }, name ? withName(title, name) : title),
      h('p', { class: 'muted' }, reason),
    ),
    scores(finish, room.you),
    own && rating(finish, own),
    h(
      'div',
      { class: 'actions' },
      h('a', { id: 'next-match', class: 'button primary', href: '/race?match' }, own ? 'Next match' : 'Play a match'),
      review && h('a', { class: 'button', href: review }, 'Review my game'),
      id && h('a', { class: 'button', href: `/results/${id}` }, 'Full result'),
    ),
  );
  return [h('div', { class: 'halls even' }, card, course(result))];
}
