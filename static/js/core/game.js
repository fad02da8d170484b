// A game in progress: moves, tools, undo and the outcome.

import { DIRECTION_WORDS, SIZES, isDirection, isOver, maxTile, slide, spawn, toRows } from './board.js';
import { parseMoves } from './notation.js';
import { Deal } from './seed.js';

/** @import { Cells, Direction, Motion } from './board.js' */

/** @typedef {{cells: Cells, score: number, moveCount: number, won: boolean}} Position */

/**
 * What one action did, for whoever draws or describes it. A tile of `before` without a motion was cleared.
 * @typedef {object} Step
 * @property {string} action
 * @property {Cells} before
 * @property {Cells} after
 * @property {Motion[]} motions
 * @property {number[]} merged The cells that hold a newly merged tile.
 * @property {number} spawned The new tile's cell, or -1 after a tool.
 * @property {number} gained
 */

const WINNING_TILE = 2048;
const OPENING_SPAWNS = 2;
/** One position in so many is kept. Undo replays from the last of them, so its cost does not grow with the game. */
const CHECKPOINT_EVERY = 64;

/**
 * The position after an action, or why the action changes nothing.
 * @param {Position} position
 * @param {string} action
 * @param {Deal} deal
 * @param {Motion[]} [motions]
 * @returns {Position | string}
 */
function advance(position, action, deal, motions) {
  if (!isDirection(action)) {
    const cells = useTool(position.cells, action, motions);
    return typeof cells === 'string' ? cells : { ...position, cells };
  }
  const slid = slide(position.cells, action, motions);
  if (!slid) return `no tile can move ${DIRECTION_WORDS[action]}`;
  const { cells, gained } = slid;
  spawn(cells, deal, OPENING_SPAWNS + position.moveCount);
  const won = position.won || (gained >= WINNING_TILE && maxTile(cells) >= WINNING_TILE);
  return { cells, score: position.score + gained, moveCount: position.moveCount + 1, won };
}

/**
 * @param {Cells} cells
 * @param {string} action
 * @param {Motion[]} [motions]
 */
function useTool(cells, action, motions) {
  const [a, b] = (action.match(/\d+/g) ?? []).map(Number);
  if (action.startsWith('swap')) {
    for (const cell of [a, b]) {
      if (cells[cell] === undefined) return `the board has no cell ${cell}`;
      if (cells[cell] === 0) return `cell ${cell} is empty`;
    }
    if (cells[a] === cells[b]) return 'the two tiles are equal';
    const partner = (/** @type {number} */ cell) => (cell === a ? b : cell === b ? a : cell);
    cells.forEach((value, from) => value && motions?.push({ from, to: partner(from) }));
    return cells.map((_, cell) => cells[partner(cell)]);
  }
  if (!a || !cells.includes(a)) return `no tile has the value ${a}`;
  const after = cells.map((value) => (value === a ? 0 : value));
  after.forEach((value, cell) => value && motions?.push({ from: cell, to: cell }));
  return after.some(Boolean) ? after : 'no tile would be left';
}

/**
 * @param {string} action
 * @param {Pick<Position, 'cells' | 'score'>} before
 * @param {Pick<Position, 'cells' | 'score'>} after
 * @param {Motion[]} motions
 * @returns {Step}
 */
function describe(action, before, after, motions) {
  const ends = motions.map(({ to }) => to);
  return {
    action,
    before: before.cells,
    after: after.cells,
    motions,
    merged: ends.filter((cell, i) => cell === ends[i - 1]),
    spawned: after.cells.findIndex((value, cell) => value !== 0 && !ends.includes(cell)),
    gained: after.score - before.score,
  };
}

/**
 * A move on a board that has no seed. Null if it changes nothing.
 * @param {Cells} cells
 * @param {Direction} direction
 * @param {(cells: number[]) => unknown} [addTile] Writes the spawn into the board after the slide.
 */
export function looseStep(cells, direction, addTile) {
  /** @type {Motion[]} */
  const motions = [];
  const slid = slide(cells, direction, motions);
  if (!slid) return null;
  addTile?.(slid.cells);
  return describe(direction, { cells, score: 0 }, { cells: slid.cells, score: slid.gained }, motions);
}

export class Game {
  /** The move list, without what was undone. */
  moves = '';
  /** @type {string[]} The same list, an item an action. */
  actions = [];
  #deal;
  /** @type {Position[]} */
  #checkpoints;

  /**
   * @param {string} seed
   * @param {number} size
   * @param {Cells} [start] A board to begin from, in place of the seed's two opening tiles.
   */
  constructor(seed, size, start) {
    if (!SIZES.includes(size)) throw new RangeError('a board is 4, 5 or 6 cells wide');
    this.seed = seed;
    this.size = size;
    this.#deal = new Deal(seed);
    const cells = start ? [...start] : Array.from({ length: size * size }, () => 0);
    if (!start) for (let k = 0; k < OPENING_SPAWNS; k++) spawn(cells, this.#deal, k);
    /** @type {Position} */
    this.position = { cells, score: 0, moveCount: 0, won: false };
    this.#checkpoints = [this.position];
  }

  /**
   * The game after a whole move list.
   * @param {string} seed
   * @param {number} size
   * @param {string} moves
   * @param {Cells} [start]
   * @throws {RangeError} If the list cannot be read, or an action changes nothing.
   */
  static replay(seed, size, moves, start) {
    const game = new Game(seed, size, start);
    for (const action of parseMoves(moves)) {
      const next = advance(game.position, action, game.#deal);
      if (typeof next === 'string') {
        throw new RangeError(`action ${game.actions.length + 1}, ${action}, changes nothing: ${next}`);
      }
      game.#push(action, next);
    }
    game.moves = game.actions.join('');
    return game;
  }

  get cells() {
    return this.position.cells;
  }

  get score() {
    return this.position.score;
  }

  get moveCount() {
    return this.position.moveCount;
  }

  get won() {
    return this.position.won;
  }

  get over() {
    return isOver(this.cells);
  }

  /** The game as the API reports one. */
  outcome() {
    const { cells, score, moveCount, won, over } = this;
    return { board: toRows(cells), score, max_tile: maxTile(cells), move_count: moveCount, won, over };
  }

  /**
   * Makes a move or uses a tool. Null if that changes nothing, and then `refusal` says why.
   * @param {string} action
   */
  play(action) {
    const before = this.position;
    /** @type {Motion[]} */
    const motions = [];
    const next = advance(before, action, this.#deal, motions);
    if (typeof next === 'string') return null;
    this.#push(action, next);
    this.moves += action;
    return describe(action, before, next, motions);
  }

  /**
   * Why an action would change nothing, or null if it is legal.
   * @param {string} action
   */
  refusal(action) {
    const next = advance(this.position, action, this.#deal);
    return typeof next === 'string' ? next : null;
  }

  /** Takes back the last action, and returns what it had done. Null if there is none. */
  undo() {
    const count = this.actions.length - 1;
    if (count < 0) return null;
    const step = this.stepAt(count);
    this.position = this.positionAt(count);
    this.actions.pop();
    this.moves = this.moves.slice(0, -step.action.length);
    this.#checkpoints.length = Math.floor(count / CHECKPOINT_EVERY) + 1;
    return step;
  }

  /**
   * The position after the first `count` actions.
   * @param {number} count
   */
  positionAt(count) {
    const checkpoint = Math.floor(count / CHECKPOINT_EVERY);
    let position = this.#checkpoints[checkpoint];
    for (let i = checkpoint * CHECKPOINT_EVERY; i < count; i++) {
      position = /** @type {Position} */ (advance(position, this.actions[i], this.#deal));
    }
    return position;
  }

  /**
   * What the action with this index, counted from 0, did.
   * @param {number} index
   */
  stepAt(index) {
    const before = this.positionAt(index);
    /** @type {Motion[]} */
    const motions = [];
    const after = /** @type {Position} */ (advance(before, this.actions[index], this.#deal, motions));
    return describe(this.actions[index], before, after, motions);
  }

  /**
   * @param {string} action
   * @param {Position} position
   */
  #push(action, position) {
    this.position = position;
    if (this.actions.push(action) % CHECKPOINT_EVERY === 0) this.#checkpoints.push(position);
  }
}
