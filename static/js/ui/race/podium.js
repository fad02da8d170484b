// The first three, of a race or a tournament.

import { ordinal } from '../../core/race.js';
import { h } from '../common/dom.js';
import { racerName } from './labels.js';

/** @param {{name: string, figure: string, badge?: import('../common/dom.js').Child}[]} places In their order. */
export function podium(places) {
  const steps = places.slice(0, 3).map(({ name, figure, badge }, index) =>
    h(
      'li',
      { 'data-rank': index + 1 },
      racerName(name),
      badge,
      h('span', { class: 'score' }, figure),
      h('span', { class: 'step' }, ordinal(index + 1)),
    ),
  );
  return steps.length > 0 && h('ol', { class: 'podium', 'aria-label': 'Podium' }, ...steps);
}
