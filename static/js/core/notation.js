// Move lists. An action is held as its own written form: `U`, `D`, `L`, `R`, `swap(3,7)` or `clear(8)`.

import { isDirection } from './board.js';

export const MOST_ACTIONS = 1_000_000;

const SEPARATORS = /[\s,;]*/y;
const MOVE = /up|down|left|right|[udlr↑↓←→]/iy;
const TOOL = /swap\s*\(\s*(\d+)\s*,\s*(\d+)\s*\)|clear\s*\(\s*(\d+)\s*\)/iy;
/** @type {Record<string, string>} */
const ARROWS = { '↑': 'U', '↓': 'D', '←': 'L', '→': 'R' };

/** @type {(a: number, b: number) => string} */
export const swapAction = (a, b) => `swap(${a},${b})`;

/** @param {number} value */
export const clearAction = (value) => `clear(${value})`;

/**
 * Reads a list in any letter case, as letters, words or arrows, with or without separators.
 * @param {string} text
 * @returns {string[]}
 * @throws {RangeError} Naming the first character that cannot be read and its position, counted from 1.
 */
export function parseMoves(text) {
  const actions = [];
  let at = 0;
  /** @param {RegExp} pattern */
  const take = (pattern) => {
    pattern.lastIndex = at;
    const match = pattern.exec(text);
    if (match) at = pattern.lastIndex;
    return match;
  };
  for (;;) {
    // Saves are long runs of bare capitals, and no direction's word has a direction for its second letter.
    while (isDirection(text[at]) && isDirection(text[at + 1])) actions.push(text[at++]);
    if (actions.length > MOST_ACTIONS) throw new RangeError('a list holds at most 1,000,000 actions');
    take(SEPARATORS);
    if (at === text.length) return actions;
    const first = take(MOVE)?.[0][0];
    const tool = first ? null : take(TOOL);
    if (first) actions.push(ARROWS[first] ?? first.toUpperCase());
    else if (tool) actions.push(tool[3] ? clearAction(Number(tool[3])) : swapAction(Number(tool[1]), Number(tool[2])));
    else {
      const [found] = text.slice(at);
      const position = [...text.slice(0, at)].length + 1;
      throw new RangeError(`“${found}” at position ${position} is not U, D, L, R, swap(3,7) or clear(8)`);
    }
  }
}
