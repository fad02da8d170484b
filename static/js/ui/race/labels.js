// How a racer is named, wherever they appear.

import { h } from '../common/dom.js';

/** @import { Seat } from '../../core/race.js' */

/** @param {string} name */
export const racerName = (name) => h('bdi', { class: 'name' }, name);

/** @param {Pick<Seat, 'bot'> & {strength?: ?string}} racer */
export function botBadge({ bot, strength }) {
  return bot && h('span', { class: 'badge' }, strength ? `${strength} bot` : 'bot');
}
