// A game's review, put together from the pages that the server sends.

import { GRADE_NAMES, isFault } from './reasons.js';

/** @import { Direction } from './board.js' */
/** @import { Grade, Reason, Risks } from './reasons.js' */

/**
 * A step of a review.
 * @typedef {object} Judged
 * @property {Direction} played
 * @property {Direction} best
 * @property {number} value
 * @property {number} loss
 * @property {number} stake
 * @property {number} luck
 * @property {Grade} grade
 * @property {Reason[]} reasons
 * @property {Risks} [risk]
 * @property {number} danger
 */

/** A move's danger is averaged with that of this many on each side, since each comes from only a few trials. */
const SMOOTHED_OVER = 2;
/** A game is calm for this many moves in a row whose danger is no more than `CALM_DANGER` or the game's median. */
const CALM_MOVES = 12;
const CALM_DANGER = 0.2;
const GRAVE_DANGER = 0.5;
/** Costly moves that are nearer than this belong to one episode. */
const MIN_MOVES_APART = 15;
/** Of defeat soon after the best move. A game that was nearly lost whatever was played teaches little. */
const HOPELESS_RISK = 0.5;

/** @param {Judged} step */
const severity = ({ grade }) => Object.keys(GRADE_NAMES).indexOf(grade);

/** @param {Judged} step */
const isHopeless = ({ risk }) => (risk?.best ?? 0) > HOPELESS_RISK;

/**
 * The worse grade first, and then the move that a fact explains.
 * @param {Judged} a
 * @param {Judged} b
 */
const byLesson = (a, b) => severity(b) - severity(a) || Math.sign(b.reasons.length) - Math.sign(a.reasons.length);

/**
 * The faults, in the order of what they teach: the worst first, and those of hopeless boards last.
 * @param {Judged[]} steps
 */
function rankedFaults(steps) {
  /** @type {(a: Judged, b: Judged) => number} */
  const order = (a, b) => Number(isHopeless(a)) - Number(isHopeless(b)) || byLesson(a, b) || b.loss - a.loss;
  return [...steps.keys()].filter((move) => isFault(steps[move].grade)).sort((a, b) => order(steps[a], steps[b]));
}

/**
 * Accuracy and luck of any stretch of moves, by the server's definitions.
 * @param {Judged[]} steps
 */
export function verdict(steps) {
  const sum = (/** @type {'loss' | 'stake' | 'luck'} */ part) => steps.reduce((total, step) => total + step[part], 0);
  const [loss, stake] = [sum('loss'), sum('stake')];
  const accuracy = stake > 0 ? 100 * Math.max(0, 1 - loss / stake) : 100;
  return { accuracy, luck: sum('luck') / Math.sqrt(Math.max(1, steps.length)) };
}

/**
 * What to say of a game without a fault. Its accuracy can still be low, where small losses met small stakes.
 * @param {Judged[]} steps
 */
export function faultlessNote(steps) {
  if (verdict(steps).accuracy >= 50) return 'Every move was sound.';
  return 'No move cost much, but little was at stake, so the accuracy says little.';
}

/** @param {number} luck In standard deviations. */
export function luckInWords(luck) {
  if (Math.abs(luck) < 1) return 'ordinary';
  return `${Math.abs(luck) < 2 ? '' : 'very '}${luck > 0 ? 'kind' : 'unkind'}`;
}

/** @param {Judged[]} steps */
export function smoothedDanger(steps) {
  return steps.map((_, move) => {
    const near = steps.slice(Math.max(0, move - SMOOTHED_OVER), move + SMOOTHED_OVER + 1);
    return near.reduce((sum, step) => sum + step.danger, 0) / near.length;
  });
}

/**
 * The move at which a lost game began to go wrong: the earliest of the worst faults from the start of its last calm
 * stretch until the danger became grave for good, or else until the end. Null if there is no fault in that time.
 * @param {Judged[]} steps All of the game's.
 */
export function turningPoint(steps) {
  const danger = smoothedDanger(steps);
  const usual = Math.max(CALM_DANGER, danger.toSorted((a, b) => a - b)[danger.length >> 1]);
  let start = steps.length;
  for (let calm = 0; start > 0 && calm < CALM_MOVES; ) calm = danger[--start] <= usual ? calm + 1 : 0;
  const faults = [...steps.keys()].slice(start).filter((move) => isFault(steps[move].grade));
  const lastHope = danger.findLastIndex((value) => value < GRAVE_DANGER);
  const inTime = faults.filter((move) => move <= lastHope);
  return (inTime.length ? inTime : faults).sort((a, b) => byLesson(steps[a], steps[b]))[0] ?? null;
}

/**
 * Up to `count` faults from different episodes, the worst first, after those that are already chosen.
 * @param {Judged[]} steps
 * @param {number} count
 * @param {number[]} chosen
 */
export function costliest(steps, count, chosen = []) {
  const moves = [...chosen];
  for (const move of rankedFaults(steps)) {
    if (moves.length < count && moves.every((other) => Math.abs(other - move) >= MIN_MOVES_APART)) moves.push(move);
  }
  return moves;
}

/**
 * The moves that show a habit, the clearest first: those that have no more telling reason come before the others.
 * @param {Judged[]} steps
 * @param {Reason} reason
 */
export function examplesOf(steps, reason) {
  const moves = rankedFaults(steps).filter((move) => steps[move].reasons.includes(reason));
  const isClear = (/** @type {number} */ move) => steps[move].reasons[0] === reason && !isHopeless(steps[move]);
  return [...moves.filter(isClear), ...moves.filter((move) => !isClear(move))];
}

/**
 * At most `limit` points of a curve, as [index, value]. Each is the highest of its stretch, so that no peak is lost.
 * @param {number[]} values
 * @param {number} limit
 */
export function peaks(values, limit) {
  const stretch = Math.ceil(values.length / limit);
  const points = [];
  for (let start = 0; start < values.length; start += stretch) {
    let highest = start;
    for (let i = start; i < Math.min(start + stretch, values.length); i++) {
      if (values[i] > values[highest]) highest = i;
    }
    points.push([highest, values[highest]]);
  }
  return points;
}
