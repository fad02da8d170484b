// The game's animations. They change only transform and opacity, which the compositor runs off the main thread.

import { settings } from '../io/settings.js';

/** @typedef {{frames: PropertyIndexedKeyframes, delay?: number, length: number, easing?: string}} Effect */

/** @type {Record<string, number | undefined>} Milliseconds that a slide takes. Delays and lengths count in slides. */
const SLIDE_TIMES = { off: 0, fast: 60, normal: 100, slow: 200 };
/** From one cell to the next, in percent of a tile: the tile and the gap that board.css leaves. */
const PITCH = 110;
const EASE_OUT = 'cubic-bezier(.2,.7,.3,1)';
const reducedMotion = matchMedia('(prefers-reduced-motion: reduce)');

/** How long a slide takes here and now. 0 means that nothing should move. */
export const slideTime = () => (reducedMotion.matches ? 0 : (SLIDE_TIMES[settings.speed] ?? 100));

/** @type {(x: number, y: number) => Effect} */
const nudge = (x, y) => ({ frames: { transform: ['none', `translate(${x}%, ${y}%)`, 'none'] }, length: 1.6 });

export const EFFECTS = {
  appear: { frames: { opacity: [0, 1], transform: ['scale(.3)', 'none'] }, delay: 0.6, length: 1.3, easing: EASE_OUT },
  vanish: { frames: { opacity: [1, 1], transform: ['none', 'scale(0)'] }, length: 2 },
  pop: {
    frames: { offset: [0, 0.1, 0.45], opacity: [0, 1, 1, 1], transform: ['none', 'none', 'scale(1.13)', 'none'] },
    delay: 0.7,
    length: 1.2,
  },
  float: { frames: { opacity: [1, 1, 0], transform: ['none', 'translateY(-.4em)'] }, length: 4 },
  U: nudge(0, -1),
  D: nudge(0, 1),
  L: nudge(-1, 0),
  R: nudge(1, 0),
};

/** @type {Record<string, Effect>} */
const slides = {};

/**
 * Arriving from so many cells away.
 * @param {number} x
 * @param {number} y
 */
export function slideFrom(x, y) {
  const transform = [`translate(${x * PITCH}%, ${y * PITCH}%)`, 'none'];
  return (slides[transform[0]] ??= { frames: { opacity: [1, 1], transform }, length: 1, easing: EASE_OUT });
}

/** @type {Map<Effect, KeyframeEffect>} Copying one of these costs a fraction of parsing its keyframes again. */
const parsed = new Map();
let parsedFor = 0;

/**
 * @param {Element} element
 * @param {Effect} effect
 */
export function animate(element, effect) {
  const time = slideTime();
  if (time !== parsedFor) parsed.clear();
  parsedFor = time;
  let model = parsed.get(effect);
  if (!model) {
    const { frames, delay = 0, length, easing } = effect;
    const timing = { delay: delay * time, duration: length * time, easing };
    model = new KeyframeEffect(null, frames, { ...timing, fill: 'backwards' });
    parsed.set(effect, model);
  }
  const copy = new KeyframeEffect(model);
  copy.target = element;
  const animation = new Animation(copy);
  animation.play();
  return animation;
}
