// A run: a game with its clock and counts, and the form in which it is saved.
//
// Stability: a save of version 1 must open in every later release. Fields may be added, with a default for when they
// are missing; none may change its meaning. docs/contributors/client.md describes them.

import { fitsBoard, maxTile } from './board.js';
import { dailySeed, isDate } from './calendar.js';
import { Game } from './game.js';
import { randomSeed } from './seed.js';

/** @import { Cells } from './board.js' */
/** @typedef {ReturnType<Run['toSave']>} Save */

const SAVE_VERSION = 1;
const RULES_VERSION = 1;
/** A later time could not be written as a date. */
const LATEST_TIME = Date.UTC(9999, 0);

/** @param {unknown} value */
export const wholeNumber = (value) => (Number.isSafeInteger(value) && Number(value) > 0 ? Number(value) : 0);

/** @param {Pick<Run, 'tools'>} run A save will do. */
export const usedTools = ({ tools }) => Object.values(tools).some(Boolean);

/** @param {{date: string | null, id: string}} run A daily run of this device, to be opened on its date's page. */
export const dailyLink = ({ date, id }) => `/daily/${date}#${new URLSearchParams({ game: id })}`;

export class Run {
  id = randomSeed();
  /** Grows with every change to the game, so that of two tabs' copies the later can be told. */
  revision = 0;
  /** Milliseconds of play. */
  elapsed = 0;
  playedAt = 0;
  /** Each use that did something. Undo lowers none of them. */
  tools = { undo: 0, swap: 0, clear: 0, hint: 0 };
  /** Whether reaching 2048 has been celebrated, which happens once however often it is undone. */
  celebrated = false;
  /** Whether it began part-way, from a review or a set board, and so sets no record. */
  practice = false;
  /** @type {Cells | null} The set board that it began from. */
  start = null;
  /** @type {string | null} The puzzle date of a daily run. */
  date = null;
  attempt = 1;

  /** @param {Game} game */
  constructor(game) {
    this.game = game;
  }

  /**
   * @param {string} date
   * @param {number} attempt
   */
  static daily(date, attempt) {
    return Object.assign(new Run(new Game(dailySeed(date), 4)), { date, attempt });
  }

  toSave() {
    const { seed, size, moves, score, cells, moveCount, won, over } = this.game;
    const { id, revision, celebrated, practice, start, date, attempt } = this;
    return {
      version: SAVE_VERSION,
      rules: RULES_VERSION,
      ...{ id, revision, seed, size, start, date, attempt, practice, celebrated },
      tools: { ...this.tools },
      elapsed: Math.round(this.elapsed),
      played_at: this.playedAt,
      // These follow from the moves. They are here so that a list of games need not replay each one.
      ...{ score, max_tile: maxTile(cells), move_count: moveCount, won, over },
      moves,
    };
  }

  /**
   * Replays a save, so that nothing impossible can come out of one.
   * @param {any} save
   * @param {Run} [known] A run that may already hold this very game, which spares the replay.
   * @throws {RangeError} Saying what is wrong with it.
   */
  static fromSave(save, known) {
    const { version, rules, id, seed, size, moves, start = null, date = null } = save ?? {};
    if (version > SAVE_VERSION || rules > RULES_VERSION) throw new RangeError('it is from a later release');
    if (version !== SAVE_VERSION || ![id, seed, moves].every((field) => typeof field === 'string')) {
      throw new RangeError('it is not a saved game');
    }
    if (start !== null && !isBoard(start, size)) throw new RangeError('its first board is impossible');
    if (date !== null && !(isDate(date) && seed === dailySeed(date) && size === 4 && !start && !moves.includes('('))) {
      throw new RangeError('it is not a game of its date');
    }
    const same = known && known.id === id && known.game.moves === moves;
    const run = new Run(same ? known.game : Game.replay(seed, size, moves, start ?? undefined));
    Object.assign(run, { id, start, date, celebrated: save.celebrated === true, practice: save.practice === true });
    run.revision = wholeNumber(save.revision);
    run.elapsed = wholeNumber(save.elapsed);
    run.playedAt = Math.min(wholeNumber(save.played_at), LATEST_TIME);
    run.attempt = wholeNumber(save.attempt) || 1;
    for (const tool of /** @type {const} */ (['undo', 'swap', 'clear', 'hint'])) {
      run.tools[tool] = wholeNumber(save.tools?.[tool]);
    }
    return run;
  }
}

/**
 * @param {unknown} cells
 * @param {number} size
 */
function isBoard(cells, size) {
  if (!Array.isArray(cells) || cells.length !== size * size) return false;
  return cells.some(Boolean) && cells.every((value) => typeof value === 'number' && fitsBoard(value, cells.length));
}
