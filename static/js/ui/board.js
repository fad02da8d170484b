// The board, on every page. Each cell owns one tile element, which always shows the present state; an animation only
// makes it seem to arrive from where it was. So nothing waits for an animation, and a dropped one leaves no trace.
// templates/partials/board.html writes the same markup on the server.

import { sizeOf } from '../core/board.js';
import { tileLabel } from '../core/format.js';
import { settings } from '../io/settings.js';
import { h } from './dom.js';

/** @import { Cells, Direction } from '../core/board.js' */
/** @import { Step } from '../core/game.js' */

/** @type {Record<string, number | undefined>} Milliseconds that a slide takes. */
const SLIDE_TIMES = { off: 0, fast: 60, normal: 100, slow: 200 };
/** From one cell to the next, in percent of a tile: the tile and the gap that board.css leaves. */
const PITCH = 110;
const EASE_OUT = 'cubic-bezier(.2,.7,.3,1)';
const VECTORS = { U: [0, -1], D: [0, 1], L: [-1, 0], R: [1, 0] };
const reducedMotion = matchMedia('(prefers-reduced-motion: reduce)');

/** How long a slide takes here and now. 0 means that nothing should move. */
export const slideTime = () => (reducedMotion.matches ? 0 : (SLIDE_TIMES[settings.speed] ?? 100));

/**
 * @param {HTMLElement} tile
 * @param {number} value
 */
function paint(tile, value) {
  const label = value ? tileLabel(value) : 'empty';
  tile.dataset.value = String(value);
  tile.dataset.digits = String(label.length);
  tile.textContent = label;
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
      this.slots[cell].ariaLabel = value < 1e6 ? null : String(value);
    });
    this.cells = cells;
    this.element.dataset.cells = cells.join(',');
    if (score !== undefined) this.element.dataset.score = String(score);
    if (step && slideTime()) this.#animateStep(step, slideTime());
  }

  /**
   * Shows the position before a step, with the tiles sliding back.
   * @param {{cells: Cells, score?: number}} position
   * @param {Step} step
   */
  rewind(position, step) {
    this.show(position);
    if (!slideTime()) return;
    for (const { from, to } of step.motions) if (from !== to) this.#slide(this.#tiles[from], to, from, slideTime());
  }

  /**
   * Shows a new game's first position, with its tiles appearing.
   * @param {{cells: Cells, score?: number}} position
   */
  deal(position) {
    this.show(position);
    if (slideTime()) position.cells.forEach((value, cell) => value && this.#appear(cell, 0, 2 * slideTime()));
  }

  /**
   * The answer to a move that changes nothing.
   * @param {Direction} direction
   */
  nudge(direction) {
    if (!slideTime()) return;
    const [x, y] = VECTORS[direction];
    const transform = ['none', `translate(${x}%, ${y}%)`, 'none'];
    this.#animations.push(this.element.animate({ transform }, { duration: 1.6 * slideTime(), easing: 'ease-out' }));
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
    for (const ghost of this.#ghosts.splice(0)) ghost.remove();
    this.point(null);
  }

  /**
   * @param {Step} step
   * @param {number} time
   */
  #animateStep({ before, motions, merged, spawned }, time) {
    for (const { from, to } of motions) {
      if (merged.includes(to)) this.#slide(this.#ghost(to, before[from], time), from, to, time);
      else if (from !== to) this.#slide(this.#tiles[to], from, to, time);
    }
    for (const cell of merged) {
      const pop = [
        { opacity: 0, transform: 'scale(.9)' },
        { opacity: 1, transform: 'scale(1)', offset: 0.12 },
        { opacity: 1, transform: 'scale(1.13)', offset: 0.45 },
        { opacity: 1, transform: 'scale(1)' },
      ];
      this.#animate(this.#tiles[cell], pop, { delay: 0.7 * time, duration: 1.3 * time, fill: 'backwards' });
    }
    if (spawned >= 0) this.#appear(spawned, 0.6 * time, 1.2 * time);
    else {
      before.forEach((value, cell) => {
        if (!value || motions.some(({ from }) => from === cell)) return;
        const ghost = this.#ghost(cell, value, 2 * time);
        this.#animate(ghost, [{ transform: 'scale(1)' }, { transform: 'scale(0)' }], { duration: 2 * time });
      });
    }
  }

  /**
   * A tile that is no longer on the board, visible for `time` more.
   * @param {number} cell
   * @param {number} value
   * @param {number} time
   */
  #ghost(cell, value, time) {
    const ghost = paint(h('span', { class: 'tile ghost', 'aria-hidden': 'true' }), value);
    this.slots[cell].append(ghost);
    this.#ghosts.push(ghost);
    this.#animate(ghost, [{ opacity: 1 }, { opacity: 1 }], { duration: time }).onfinish = () => ghost.remove();
    return ghost;
  }

  /**
   * @param {HTMLElement} tile An element in the cell `to`.
   * @param {number} from
   * @param {number} to
   * @param {number} duration
   */
  #slide(tile, from, to, duration) {
    if (from === to) return;
    const size = sizeOf(this.cells);
    const x = (from % size) - (to % size);
    const y = Math.floor(from / size) - Math.floor(to / size);
    const start = `translate(${x * PITCH}%, ${y * PITCH}%)`;
    this.#animate(tile, [{ transform: start }, { transform: 'none' }], { duration, easing: EASE_OUT });
  }

  /**
   * @param {number} cell
   * @param {number} delay
   * @param {number} duration
   */
  #appear(cell, delay, duration) {
    const frames = [{ opacity: 0, transform: 'scale(.3)' }, { opacity: 1, transform: 'scale(1)' }];
    this.#animate(this.#tiles[cell], frames, { delay, duration, easing: EASE_OUT, fill: 'backwards' });
  }

  /**
   * @param {HTMLElement} element
   * @param {Keyframe[]} frames
   * @param {KeyframeAnimationOptions} timing
   */
  #animate(element, frames, timing) {
    const animation = element.animate(frames, timing);
    this.#animations.push(animation);
    return animation;
  }
}
