// The projector's table, whose rows move as their players do.

import { h, setText } from '../common/dom.js';
import { glide } from './glide.js';
import { racerName } from './labels.js';

/** @typedef {{rank: number, player: import('../../core/race.js').Racer, figure: string, gain?: string}} Row */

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
    const order = rows.slice(0, ROWS).map(({ rank, player, figure, gain = '' }) => {
      const row = before.get(player.id) ?? newRow();
      this.#rows.set(player.id, row);
      [String(rank), player.name, gain, figure].forEach((text, index) => setText(row.children[index], text));
      return row;
    });
    glide(this.#list, order);
  }
}

function newRow() {
  const [rank, gain, figure] = ['rank', 'gain', 'figure'].map((name) => h('span', { class: name }));
  return h('li', {}, rank, racerName(''), gain, figure);
}
