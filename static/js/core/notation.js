// Move lists. An action is held as its own written form: `U`, `D`, `L`, `R`, `swap(3,7)` or `clear(8)`.
// The server reads the same lists, and tests/data/text.json holds both to it.

import { isDirection } from './board.js';

const MAX_ACTIONS = 1_000_000;
/** A heading is looked for in this many characters at the start. */
const MAX_HEADING = 512;

const SEPARATORS = /[\s,;`]*/y;
const MOVE = /up|down|left|right|[udlr↑↓←→]/iy;
const WORDS = /[\p{Alpha}\p{N}←-↓]+/gu;
const ACTION_WORDS = /^(up|down|left|right|swap|clear|[udlr↑↓←→])+$/i;
/** @type {Record<string, string>} */
const ARROWS = { '↑': 'U', '↓': 'D', '←': 'L', '→': 'R' };

/** @type {(a: number, b: number) => string} */
export const swapAction = (a, b) => `swap(${a},${b})`;

/** @param {number} value */
export const clearAction = (value) => `clear(${value})`;

/**
 * Reads a list in any of the forms that docs/bots/notation.md lists.
 * @param {string} typed
 * @returns {string[]}
 * @throws {RangeError} Naming what cannot be read and its position from 1: the character, or in brackets the item.
 */
export function parseMoves(typed) {
  // JSON's escapes for white space and arrows.
  const text = typed.replace(/\\(?:([nr])|[tf]|u([\da-fA-F]{4}))/g, (_, line, code) =>
    code ? String.fromCharCode(parseInt(code, 16)) : line ? '\n' : ' ',
  );
  const actions = [];
  let at = headingLength(text.slice(0, MAX_HEADING));
  /** @param {RegExp} pattern */
  const take = (pattern) => {
    pattern.lastIndex = at;
    const match = pattern.exec(text)?.[0];
    at += match?.length ?? 0;
    return match;
  };
  take(SEPARATORS);
  let bracket = ')]}'['([{'.indexOf(take(/[([{]/y) ?? 'none')] ?? '';
  let quote = '';
  let item = 1;

  /** @param {string} expected */
  const unexpected = (expected) => {
    const [found] = text.slice(at);
    const position = bracket ? item : [...text.slice(0, at)].length + 1;
    return new RangeError(`${found ? `“${found}”` : 'the list ends'} at position ${position}: expected ${expected}`);
  };
  /** @type {(marks: string, max: number, expected: string) => number[]} The numbers between the marks. */
  const numbers = (marks, max, expected) =>
    [...marks].flatMap((mark) => {
      take(/\s*/y);
      if (text[at] !== mark) throw unexpected(expected);
      at++;
      if (mark === ')') return [];
      take(/\s*/y);
      take(/0*(?=\d)/y);
      const digits = take(/\d*/y) ?? '';
      if (digits && Number(digits) <= max) return Number(digits);
      at -= digits.length;
      throw unexpected(expected);
    });

  for (;;) {
    // Saves are long runs of bare capitals, and no direction's word has a direction for its second letter.
    while (isDirection(text[at]) && isDirection(text[at + 1])) actions.push(text[at++]);
    if (actions.length > MAX_ACTIONS) throw new RangeError('a move list holds at most 1,000,000 actions');
    const next = text[at];
    if (!next && (quote || bracket)) throw unexpected(quote ? 'a closing quote' : 'a closing bracket');
    if (!next) return actions;
    if (take(MOVE)) actions.push(ARROWS[next] ?? next.toUpperCase());
    else if (take(/[\s,;`]/y)) item += Number(next === ',' && !quote);
    else if (quote ? next === quote : `"'`.includes(next)) [quote, at] = [quote ? '' : next, at + 1];
    else if (next === bracket && !quote) {
      [bracket, at] = ['', at + 1];
      take(SEPARATORS);
      if (at < text.length) throw unexpected('nothing after the closing bracket');
    } else if (take(/swap/iy)) actions.push(`swap(${numbers('(,)', 0xffff, 'two cells, as in swap(3,7)')})`);
    else if (take(/clear/iy)) actions.push(`clear(${numbers('()', 2 ** 64, 'a value, as in clear(8)')})`);
    else if (/[was]/i.test(next)) throw unexpected('U, D, L or R (WASD is not read, since its D means right)');
    else if ('\0\ufffd'.includes(next)) throw unexpected('text in UTF-8');
    else throw unexpected('U, D, L or R, a word or arrow for one, swap(3,7) or clear(8)');
  }
}

/**
 * The length of the captions, headers, opening code fence and labels before a list, or 0 if nothing follows them.
 * A line of moves with a typing error must never pass for one.
 * @param {string} text
 */
function headingLength(text) {
  for (let rest = text; ; ) {
    const [line] = rest.split(/[\n\r]/, 1);
    const words = line.match(WORDS) ?? [];
    const label = /^[\ufeff \t#]*\p{Alpha}[^:=]*(?=[:=](?!\d))/u.exec(line)?.[0];
    if (label && !ACTION_WORDS.test(words[0] ?? '')) rest = rest.slice(label.length + 1);
    else if (line !== rest && isHeading(line, words)) rest = rest.slice(line.length + 1);
    else return rest.match(WORDS) ? text.length - rest.length : 0;
  }
}

/** @type {(line: string, words: string[]) => boolean} */
function isHeading(line, words) {
  if (words.some((word) => ACTION_WORDS.test(word))) return false;
  if (words.length === 0) return /^[\s,;`]*$/.test(line);
  if (words.length > 1) return /\p{Alpha}/u.test(line) && !/[[{]/.test(line);
  return line.includes('```') ? !/\p{Upper}/u.test(words[0]) : /^(move|direction|action)s?$/i.test(words[0]);
}
