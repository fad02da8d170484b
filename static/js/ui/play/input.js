// Keys, drags and move buttons, turned into commands.

import { isDirection } from '../../core/board.js';
import { commandFor } from '../../core/keys.js';

/** @import { Direction } from '../../core/board.js' */
/** @import { Command } from '../../core/keys.js' */

/** Elements with their own use for keys and drags. */
const NOT_THE_GAME = 'input, textarea, select, [contenteditable], dialog';
/** A drag this long in CSS pixels, and plainly along one axis, moves before the finger lifts. */
const SURE_DRAG = 24;
/** Anything shorter is a tap. */
const MIN_DRAG = 14;
/** A finger that has strayed less may still be tapping. */
const MAX_TAP_DRIFT = 8;
/** A finger this near a side of the screen, or down for this long, is holding the device and not pinching. */
const EDGE_WIDTH = 28;
const RESTING_TIME = 600;

/** @param {Event} event */
const belongsElsewhere = ({ target }) => target instanceof Element && target.closest(NOT_THE_GAME) !== null;

/** @param {PointerEvent} event */
const isAtEdge = ({ clientX }) => Math.min(clientX, innerWidth - clientX) < EDGE_WIDTH;

/**
 * Whether the stylesheet lets a finger scroll the page from here, as it does when the text is too large to fit.
 * @param {Element | null} element
 * @returns {boolean}
 */
const scrollsFrom = (element) =>
  !element || (getComputedStyle(element).touchAction !== 'pinch-zoom' && scrollsFrom(element.parentElement));

/**
 * Listens for keys, except in fields, dialogs and menus. Only moves and Undo repeat when a key is held.
 * @param {(command: Command) => unknown} handle Returns false to leave the key to the browser.
 */
export function onKeys(handle) {
  document.addEventListener('keydown', (event) => {
    if (event.defaultPrevented || event.isComposing || belongsElsewhere(event)) return;
    if (document.querySelector('dialog[open], :popover-open')) return;
    const command = commandFor(event);
    if (!command || (event.repeat && !isDirection(command) && command !== 'undo')) return;
    if (handle(command) !== false && command !== 'cancel') event.preventDefault();
  });
}

/**
 * One move for each drag by touch, mouse or pen that starts on `surface`, which then no longer scrolls the page.
 * Buttons in it with `data-move="L"` and so on move too.
 * @param {HTMLElement} surface
 * @param {(direction: Direction) => unknown} move
 */
export function onSwipes(surface, move) {
  /** @type {PointerEvent | null} */
  let start = null;
  let moved = false;
  /** @type {Map<number, PointerEvent>} How each pointer that is down, anywhere on the page, came down. */
  const presses = new Map();
  /** @type {PointerEvent | null} The press whose touch is the game's, until it lifts. It outlasts `start`. */
  let held = null;
  let dragged = false;

  /** @param {PointerEvent} event */
  const track = (event) => {
    if (start?.pointerId !== event.pointerId) return;
    const x = event.clientX - start.clientX;
    const y = event.clientY - start.clientY;
    const [across, along] = [Math.abs(x), Math.abs(y)].sort((a, b) => a - b);
    dragged ||= along > MAX_TAP_DRIFT;
    const lifted = event.type === 'pointerup';
    moved = lifted ? along >= MIN_DRAG : along >= SURE_DRAG && along >= 3 * across;
    if (moved || lifted) start = null;
    if (moved) move(Math.abs(x) > Math.abs(y) ? (x > 0 ? 'R' : 'L') : y > 0 ? 'D' : 'U');
  };

  /** @param {PointerEvent} event */
  const press = (event) => {
    if (event.isPrimary) presses.clear();
    const others = [...presses.values()];
    presses.set(event.pointerId, event);
    if (others.length > 0 && isAtEdge(event)) return;
    const pinches = others.some((other) => !isAtEdge(other) && event.timeStamp - other.timeStamp < RESTING_TIME);
    const target = /** @type {Element} */ (event.target);
    const isOurs = event.button === 0 && surface.contains(target) && !target.closest('.scrolls');
    held = start = isOurs && !pinches && !belongsElsewhere(event) ? event : null;
    moved = dragged = false;
  };

  /** @param {PointerEvent} event */
  const release = ({ pointerId }) => {
    presses.delete(pointerId);
    if (held?.pointerId === pointerId) held = start = null;
  };

  // Left to the browser, a flick becomes a fling that takes the next tap to stop, and with a resting thumb a zoom.
  /** @param {TouchEvent} event */
  const keepTouch = (event) => {
    if (!held || !event.cancelable || !(dragged || event.touches.length > 1)) return;
    if (!scrollsFrom(/** @type {Element} */ (held.target))) event.preventDefault();
  };

  surface.classList.add('swipes');
  surface.addEventListener('touchmove', keepTouch, { passive: false });
  addEventListener('pointerdown', press);
  addEventListener('pointermove', track);
  addEventListener('pointerup', track);
  addEventListener('pointerup', release);
  addEventListener('pointercancel', release);

  /** @param {MouseEvent} event */
  const click = (event) => {
    // A drag that began and ended on one button did not mean to press it. A click by keyboard has no `detail`.
    if (moved && event.detail > 0) {
      event.stopPropagation();
      event.preventDefault();
      return;
    }
    const direction = /** @type {Element} */ (event.target).closest('[data-move]')?.getAttribute('data-move');
    if (direction && isDirection(direction)) move(direction);
  };
  surface.addEventListener('click', click, { capture: true });
}
