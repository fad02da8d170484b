// A game's review, put together from the pages that the server sends.

/** @import { Direction } from './board.js' */
/** @typedef {{played: Direction, best: Direction, value: number, loss: number, stake: number, luck: number}} Judged */

/**
 * Accuracy and luck of any stretch of moves, by the server's definitions.
 * @param {Judged[]} steps
 */
export function verdict(steps) {
  const sum = (/** @type {'loss' | 'stake' | 'luck'} */ part) => steps.reduce((total, step) => total + step[part], 0);
  const [loss, stake] = [sum('loss'), sum('stake')];
  const accuracy = stake > 0 ? 100 * Math.max(0, 1 - loss / stake) : 100;
  return { accuracy, luck: sum('luck') / Math.sqrt(Math.max(1, steps.length)), loss };
}

/**
 * The indices of the moves that lost most, the worst first. Moves that lost nothing are never among them.
 * @param {Judged[]} steps
 * @param {number} count
 */
export function costliest(steps, count) {
  const lossy = [...steps.keys()].filter((index) => steps[index].loss > 0);
  return lossy.sort((a, b) => steps[b].loss - steps[a].loss).slice(0, count);
}

/** @param {number} luck In standard deviations. */
export function luckInWords(luck) {
  if (Math.abs(luck) < 1) return 'ordinary';
  return `${Math.abs(luck) < 2 ? '' : 'very '}${luck > 0 ? 'kind' : 'unkind'}`;
}

/**
 * At most `most` points of the value's curve, as [move, value]. Each is the lowest of its stretch, since the dips are
 * what a player looks for.
 * @param {Judged[]} steps
 * @param {number} most
 */
export function curve(steps, most) {
  const stretch = Math.ceil(steps.length / most);
  const points = [];
  for (let start = 0; start < steps.length; start += stretch) {
    let lowest = start;
    for (let i = start; i < Math.min(start + stretch, steps.length); i++) {
      if (steps[i].value < steps[lowest].value) lowest = i;
    }
    points.push([lowest, steps[lowest].value]);
  }
  return points;
}
