// Boards as people type and paste them. The server reads the same, and tests/data/text.json holds both to it.

import { findCode, readCode } from './board-code.js';
import { isTileOrEmpty, numberIn } from './board-cells.js';
import { countTiles, isNumbering, rowsInBrackets, rowsInLines } from './board-rows.js';
import { SIZES, fitsBoard, sizeOf, toRows } from './board.js';

/**
 * Reads a board in any of the forms that docs/bots/notation.md lists.
 * @param {string} typed
 * @returns {number[]}
 * @throws {RangeError} Naming the row and cell at fault.
 */
export function parseBoard(typed) {
  const code = findCode(typed);
  if (code !== null) return checked(toRows(readCode(code)));
  const text = typed.replace(/^\ufeff+/, '');
  const inBrackets = ['[]', '{}', '()'].flatMap((brackets) => rowsInBrackets(text, brackets) ?? []);
  const inLines = [rowsInLines(text, false), rowsInLines(text, true)];
  if (inLines[0].rows.flat().includes('--')) inLines.reverse();
  // If no way of cutting the text gives a board, the one that found the most tiles says what is wrong.
  let nearest = { tiles: -1, error: /** @type {unknown} */ (null) };
  for (const found of [...inBrackets, ...inLines]) {
    const tiles = countTiles(found.rows.flat());
    try {
      return boardOf(found);
    } catch (error) {
      if (tiles > nearest.tiles) nearest = { tiles, error };
    }
  }
  throw nearest.error;
}

/** @type {(y: number, x: number, cell: string, rule?: string) => RangeError} */
const notATile = (y, x, cell, rule = ': give a power of two, or 0 or a dot for an empty cell') =>
  new RangeError(`row ${y + 1}, cell ${x + 1}: “${[...cell].slice(0, 24).join('')}” is not a tile${rule}`);

/** @param {import('./board-rows.js').Rows} found */
function boardOf({ rows, hasMore, caption }) {
  const fills = (/** @type {number} */ side) => rows[0].length === side * side + Number(rows[0][side * side] === '');
  const folded = rows.length === 1 && SIZES.find(fills);
  if (folded) rows = Array.from({ length: folded }, (_, y) => rows[0].slice(y * folded, (y + 1) * folded));
  dropBlankRows(rows, caption !== undefined);
  const side = rows.length;
  // What seemed a caption is a mistyped row, if it is all there is or the board is short of just that row.
  if (caption && (side === 0 || [...rows, caption.cells].every((row) => row.length === side + 1))) {
    const { y, cells } = caption;
    const x = cells.findIndex((cell) => !isTileOrEmpty(cell));
    const hasTiles = cells[0] && countTiles(cells) > 0;
    if (x >= 0 && (side < 4 || hasTiles)) throw notATile(y, x, cells[x]);
  }
  if (side === 0 && !hasMore) {
    throw new RangeError('the board is empty: give 4, 5 or 6 rows of tiles, with 0 or a dot for an empty cell');
  }
  const numbers = withoutSpareCells(rows).map((row, y) =>
    row.map((cell, x) => {
      const value = numberIn(cell);
      if (value === undefined) throw notATile(y, x, cell);
      return value;
    }),
  );
  if (hasMore) throw new RangeError('a board has at most 6 rows of 6 cells, and this text has far more');
  return checked(numbers);
}

/** @param {number[][]} rows */
function checked(rows) {
  const side = rows.length;
  if (!SIZES.includes(side)) throw new RangeError(`a board has 4, 5 or 6 rows, and this one has ${side}`);
  rows.forEach((row, y) => {
    if (row.length !== side) {
      throw new RangeError(`row ${y + 1} has ${row.length} cells, but a board of ${side} rows needs ${side} in each`);
    }
    const x = row.findIndex((value) => !fitsBoard(value, side * side));
    const rule = `, which is a power of two from 2 to ${2 ** (side * side + 1)} at this size`;
    if (x >= 0) throw notATile(y, x, String(row[x]), rule);
  });
  if (!rows.flat().some(Boolean)) throw new RangeError('the board has no tile');
  return rows.flat();
}

/**
 * A spreadsheet may add blank rows below the board, or between it and its caption.
 * @param {string[][]} rows
 * @param {boolean} hasCaption
 */
function dropBlankRows(rows, hasCaption) {
  const isWritten = (/** @type {string[]} */ row) => row.some(Boolean);
  const isSpare = (/** @type {string[] | undefined} */ row) => row && rows.length > row.length && !isWritten(row);
  const [first, last] = [rows.findIndex(isWritten), rows.findLastIndex(isWritten)];
  if (hasCaption && isSpare(rows[0]) && isSpare(rows.at(-1)) && last - first + 1 < rows[first]?.length) {
    throw new RangeError(
      'the rows above and below are blank, so it is unclear which belong to the board: put 0 in its empty cells',
    );
  }
  while (isSpare(rows.at(-1))) rows.pop();
  while (isSpare(rows[0])) rows.shift();
}

/**
 * Rows that are too long lose what is plainly no part of the board: a first column that is blank or numbers them,
 * blanks that only line the tiles up, and blanks at their ends.
 * @param {string[][]} rows
 */
function withoutSpareCells(rows) {
  const side = rows.length;
  const firstColumn = rows.map((row) => row[0]);
  const isMargin = rows.some((row) => row.slice(side).some(Boolean)) && !firstColumn.some(Boolean);
  const hasSpareColumn = rows.every((row) => row.length > side) && (isMargin || isNumbering(firstColumn));
  const kept = rows.map((row) => row.slice(hasSpareColumn ? 1 : 0));
  if (kept.every((row) => row.filter(Boolean).length === side)) return kept.map((row) => row.filter(Boolean));
  return kept.map((row) => row.slice(0, Math.max(side, row.findLastIndex(Boolean) + 1)));
}

/**
 * The board as aligned rows, which `parseBoard` reads back.
 * @param {import('./board.js').Cells} cells
 */
export function formatBoard(cells) {
  const size = sizeOf(cells);
  const width = String(Math.max(...cells)).length;
  const ending = (/** @type {number} */ cell) => ((cell + 1) % size === 0 ? '\n' : ' ');
  return cells.map((value, cell) => String(value || '.').padStart(width) + ending(cell)).join('').trimEnd();
}
