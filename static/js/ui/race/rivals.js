// The other boards of a running race, in rank order.

import { cardGrid } from '../../core/card-grid.js';
import { formatNumber } from '../../core/format.js';
import { describeRival } from '../../core/match.js';
import { stepBetween } from '../../core/race.js';
import { BoardView } from '../board/board.js';
import { tileChip } from '../board/tiles.js';
import { fill, h, setText } from '../common/dom.js';
import { glide } from './glide.js';
import { botBadge, racerName } from './labels.js';

/** @import { Rival } from '../../core/race-rivals.js' */

class Card {
  #board;
  #rank = h('span', { class: 'rank' });
  #name = racerName('');
  #score = h('span', { class: 'score' });
  #state = h('span', { class: 'state' });
  #rating = h('span', { class: 'rating' });
  #share = h('i');
  /** Stands in for the digits of a board that is too small to have them. */
  #topTile = h('span', { class: 'top-tile', 'aria-hidden': 'true' });
  #maxTile = 0;
  #moveCount = -1;

  /** @param {Rival} rival */
  constructor({ player, bot }) {
    this.#board = new BoardView(h('div'), `${player.name}’s board`);
    const badge = botBadge({ bot });
    const share = h('span', { class: 'share' }, this.#share);
    const frame = h('div', { class: 'frame' }, this.#board.element, this.#topTile, this.#state);
    const caption = h('div', { class: 'caption' }, this.#rank, this.#name, badge, this.#rating, this.#score, share);
    this.element = h('li', { class: 'rival', 'data-player': player.id }, h('div', {}, caption, frame));
  }

  /**
   * @param {Rival} rival
   * @param {number} size
   * @param {boolean} animate
   */
  show({ player, bot, seat, standing }, size, animate) {
    const [hasLeft, isAway] = [seat?.left || standing?.left || standing?.walked_out, seat?.away || standing?.away];
    setText(this.#name, player.name);
    setText(this.#rating, seat?.rating ? describeRival(bot, seat.rating) : '');
    setText(this.#rank, String(standing?.rank ?? '–'));
    setText(this.#score, formatNumber(standing?.score ?? 0));
    setText(this.#state, standing?.over ? 'Out' : hasLeft ? 'Left' : isAway ? 'Away' : '');
    this.element.classList.toggle('leads', standing?.rank === 1 && standing.score > 0);
    if (standing && standing.max_tile !== this.#maxTile) fill(this.#topTile, tileChip(standing.max_tile));
    this.#maxTile = standing?.max_tile ?? 0;
    const moveCount = standing?.move_count ?? -1;
    if (moveCount === this.#moveCount && this.#board.cells.length > 0) return;
    const cells = standing?.board.flat() ?? Array(size * size).fill(0);
    const step = animate && moveCount === this.#moveCount + 1 ? stepBetween(this.#board.cells, cells) : null;
    this.#board.show({ cells, score: standing?.score }, step);
    this.#moveCount = moveCount;
  }

  /** @param {number} share Of the top score, from 0 to 1. */
  showShare(share) {
    this.#share.style.width = `${Math.round(100 * share)}%`;
  }
}

export class Rivals {
  /** @type {Map<string, Card>} */
  #cards = new Map();
  #list;

  /** @param {HTMLElement} list */
  constructor(list) {
    this.#list = list;
    new ResizeObserver(() => this.#fit()).observe(list);
  }

  clear() {
    this.#cards.clear();
    this.#list.replaceChildren();
  }

  /**
   * @param {Rival[]} rivals In rank order.
   * @param {number} top The highest score in the race.
   * @param {number} size
   * @param {boolean} animate Whether tiles slide. Beside the player's own board that would only distract.
   */
  show(rivals, top, size, animate) {
    const [before, count] = [this.#cards, this.#list.childElementCount];
    this.#cards = new Map();
    const order = rivals.map((rival) => {
      const card = before.get(rival.player.id) ?? new Card(rival);
      this.#cards.set(rival.player.id, card);
      card.show(rival, size, animate);
      card.showShare((rival.standing?.score ?? 0) / Math.max(1, top));
      return card.element;
    });
    glide(this.#list, order, () => order.length !== count && this.#fit());
  }

  #fit() {
    const { childElementCount, clientWidth, clientHeight, style } = this.#list;
    const { columns, rows } = cardGrid(childElementCount, clientWidth, clientHeight);
    style.setProperty('--columns', String(columns));
    style.setProperty('--rows', String(rows));
  }
}
