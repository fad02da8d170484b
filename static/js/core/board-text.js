// Boards as people type and paste them.

import { SIZES, fitsBoard, sizeOf } from './board.js';

/**
 * Reads rows parted by line breaks, slashes, semicolons or JSON's brackets, and cells parted by spaces, commas, tabs
 * or pipes. An empty cell is 0, a dot, a dash or an underscore. One line of 16, 25 or 36 cells is a board too.
 * @param {string} text
 * @throws {RangeError} Naming the row and cell at fault.
 */
export function parseBoard(text) {
  const lines = text.split(/[\r\n/;\]]/).map((line) => line.split(/[\s,|[]+/).filter(Boolean));
  // The rules of a drawn table, such as +----+----+, hold no cells.
  let rows = lines.filter((row) => row.length > 0 && !row.every((cell) => /^[-+=:]{3,}$/.test(cell)));
  if (rows.length === 0) throw new RangeError('the board is empty');
  if (rows.length === 1 && SIZES.includes(Math.sqrt(rows[0].length))) {
    const [cells] = rows;
    const width = Math.sqrt(cells.length);
    rows = Array.from({ length: width }, (_, row) => cells.slice(row * width, (row + 1) * width));
  }
  const size = rows.length;
  if (!SIZES.includes(size)) throw new RangeError(`a board has 4, 5 or 6 rows, and this one has ${size}`);
  const cells = rows.flatMap((row, r) => {
    if (row.length !== size) throw new RangeError(`row ${r + 1} has ${row.length} cells, and should have ${size}`);
    return row.map((cell, c) => {
      const value = /^[.·_-]$/.test(cell) ? 0 : /^\d+$/.test(cell) ? Number(cell) : NaN;
      if (fitsBoard(value, size * size)) return value;
      const tiles = `a power of two from 2 to ${2 ** (size * size + 1)}`;
      throw new RangeError(`row ${r + 1}, cell ${c + 1}: “${cell.slice(0, 20)}” is not ${tiles}`);
    });
  });
  if (!cells.some(Boolean)) throw new RangeError('the board has no tile');
  return cells;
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
