// The projector's table, whose rows move as their players do.

import { h, setText } from '../common/dom.js';
import { glide } from './glide.js';
import { botBadge, racerName } from './labels.js';

/** @import { Racer } from '../../core/race.js' */

/** @typedef {{rank: number, player: Racer, bot: boolean, figure: string, gain?: string}} Row */

const ROWS = 10;

export class WallTable {
  /** @type {Map<string, HTMLElement>} */
  #rows = new Map();
  #list;

  /** @param {HTMLElement} list */
  constructor(list) {
    this.#list = list;
  }

  /** @param {Row[]} rows In rank order. */
  show(rows) {
    const before = this.#rows;
    this.#rows = new Map();
    const order = rows.slice(0, ROWS).map(({ rank, player, bot, figure, gain = '' }) => {
      const row = before.get(player.id) ?? newRow(bot);
      this.#rows.set(player.id, row);
      const parts = row.querySelectorAll(':scope > :not(.badge)');
      [String(rank), player.name, gain, figure].forEach((text, index) => setText(parts[index], text));
      return row;
    });
    glide(this.#list, order);
  }
}

/** @param {boolean} bot */
function newRow(bot) {
  const [rank, gain, figure] = ['rank', 'gain', 'figure'].map((name) => h('span', { class: name }));
  return h('li', {}, rank, racerName(''), botBadge({ bot }), gain, figure);
}
