// The board, on every page. Each cell owns one tile element, which always shows the present state; an animation only
// makes it seem to arrive from where it was. So nothing waits for an animation, and a dropped one leaves no trace.
// templates/partials/board.html writes the same markup on the server.

import { sizeOf } from '../core/board.js';
import { tileLabel } from '../core/format.js';
import { h, setText } from './dom.js';
import { EFFECTS, animate, slideFrom, slideTime } from './motion.js';

/** @import { Cells, Direction } from '../core/board.js' */
/** @import { Step } from '../core/game.js' */

/**
 * @param {HTMLElement} tile
 * @param {number} value
 */
function paint(tile, value) {
  const label = value ? tileLabel(value) : 'empty';
  tile.setAttribute('data-value', String(value));
  tile.setAttribute('data-digits', String(label.length));
  setText(tile, label);
  return tile;
}

/**
 * A tile on its own, to stand in a line of text.
 * @param {number} value
 */
export const tileChip = (value) => paint(h('span', { class: 'tile chip' }), value);

export class BoardView {
  /** @type {Cells} */
  cells = [];
  /** @type {HTMLElement[]} The cells' elements, for whatever a page lays over one. */
  slots = [];
  /** @type {HTMLElement[]} */
  #tiles = [];
  /** @type {HTMLElement[]} Tiles on their way out. */
  #ghosts = [];
  /** @type {Animation[]} */
  #animations = [];

  /**
   * The board is as wide as its container and square. Whatever `element` held is replaced on the first `show`.
   * @param {HTMLElement} element
   * @param {string} [label] Its name for screen readers.
   */
  constructor(element = h('div'), label) {
    this.element = element;
    element.classList.add('board');
    element.setAttribute('role', 'table');
    element.setAttribute('aria-label', label ?? element.getAttribute('aria-label') ?? 'Board');
  }

  /**
   * Shows a position at once.
   * @param {{cells: Cells, score?: number}} position A `Game` will do.
   * @param {Step | null} [step] What led to it, to be animated.
   */
  show({ cells, score }, step) {
    this.#settle();
    if (cells.length !== this.cells.length) this.#build(sizeOf(cells));
    cells.forEach((value, cell) => {
      if (value === this.cells[cell]) return;
      paint(this.#tiles[cell], value);
      // The face of a huge tile is cut short, and its name is not.
      if (value >= 1e6 || this.cells[cell] >= 1e6) this.slots[cell].ariaLabel = value < 1e6 ? null : String(value);
    });
    this.cells = cells;
    this.element.dataset.cells = cells.join(',');
    if (score !== undefined) this.element.dataset.score = String(score);
    if (step && slideTime()) this.#animateStep(step);
  }

  /**
   * Shows the position before a step, with the tiles sliding back.
   * @param {{cells: Cells, score?: number}} position
   * @param {Step} step
   */
  rewind(position, step) {
    this.show(position);
    if (!slideTime()) return;
    for (const { from, to } of step.motions) if (from !== to) this.#slide(this.#tiles[from], to, from);
  }

  /**
   * Shows a new game's first position, with its tiles appearing.
   * @param {{cells: Cells, score?: number}} position
   */
  deal(position) {
    this.show(position);
    if (slideTime()) position.cells.forEach((value, cell) => value && this.#animate(this.#tiles[cell], 'appear'));
  }

  /**
   * The answer to a move that changes nothing.
   * @param {Direction} direction
   */
  nudge(direction) {
    if (slideTime()) this.#animate(this.element, direction);
  }

  /**
   * Draws an arrow over the board until the next `show`. It is decoration: say the same in words nearby.
   * @param {Direction | null} direction
   */
  point(direction) {
    if (direction) this.element.dataset.arrow = direction;
    else delete this.element.dataset.arrow;
  }

  /** @param {number} size */
  #build(size) {
    this.cells = [];
    this.#tiles = Array.from({ length: size * size }, () => h('span', { class: 'tile' }));
    this.slots = this.#tiles.map((tile) => h('div', { role: 'cell' }, tile));
    const row = (/** @type {number} */ i) => h('div', { role: 'row' }, ...this.slots.slice(i * size, (i + 1) * size));
    this.element.dataset.size = String(size);
    this.element.replaceChildren(...Array.from({ length: size }, (_, i) => row(i)));
  }

  #settle() {
    for (const animation of this.#animations.splice(0)) animation.cancel();
    this.#dropGhosts();
    this.point(null);
  }

  #dropGhosts() {
    for (const ghost of this.#ghosts.splice(0)) ghost.remove();
  }

  /** @param {Step} step */
  #animateStep({ before, motions, merged, spawned }) {
    for (const { from, to } of motions) {
      if (merged.includes(to)) this.#slide(this.#ghost(to, before[from]), from, to);
      else if (from !== to) this.#slide(this.#tiles[to], from, to);
    }
    for (const cell of merged) this.#animate(this.#tiles[cell], 'pop');
    if (spawned >= 0) this.#animate(this.#tiles[spawned], 'appear');
    else {
      const cleared = (/** @type {number} */ cell) => before[cell] && !motions.some(({ from }) => from === cell);
      before.forEach((value, cell) => cleared(cell) && this.#animate(this.#ghost(cell, value), 'vanish'));
    }
    // Nothing outlasts the last animation to start.
    this.#animations.at(-1)?.addEventListener('finish', () => this.#dropGhosts());
  }

  /**
   * A tile that is no longer on the board. It can be seen only while it is animated.
   * @param {number} cell
   * @param {number} value
   */
  #ghost(cell, value) {
    const ghost = paint(h('span', { class: 'tile ghost', 'aria-hidden': 'true' }), value);
    this.#ghosts.push(ghost);
    return this.slots[cell].appendChild(ghost);
  }

  /**
   * @param {HTMLElement} tile An element in the cell `to`.
   * @param {number} from
   * @param {number} to
   */
  #slide(tile, from, to) {
    const size = sizeOf(this.cells);
    const x = (from % size) - (to % size);
    const y = Math.floor(from / size) - Math.floor(to / size);
    this.#animations.push(animate(tile, slideFrom(x, y)));
  }

  /**
   * @param {HTMLElement} element
   * @param {keyof typeof EFFECTS} name
   */
  #animate(element, name) {
    this.#animations.push(animate(element, EFFECTS[name]));
  }
}
