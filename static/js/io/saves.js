// Runs and records on the device.
//
//   run:4, run:daily:DATE     the present run of each size and date
//   past:ID                   a run that was set aside
//   best:4, best:daily:DATE   records, apart from the runs so that a damaged run cannot take them along
//   best:daily:DATE:PLAYER    a date's record by runs that are a player's
//   damaged:…                 a save that could not be read, kept in case a later release can

import { maxTile } from '../core/board.js';
import { Run, usedTools, wholeNumber } from '../core/run.js';
import { devicePlayerId, ownerOf } from './owners.js';
import { askToPersist, read, readText, remove, write, writeText } from './storage.js';

/** A list up to this long is written with each move. A longer one waits for a pause, to stay out of the frame. */
const SHORT_LIST = 5000;
const LONG_LIST_DELAY = 300;

/** @param {{date: string | null, size: number}} game */
const slotName = ({ date, size }) => (date ? `daily:${date}` : String(size));

/** The place of one size's or one date's present run. Other tabs write to it too. */
export class Slot {
  /** @type {string | null} What it held when this tab last read or wrote it. */
  #seen = null;
  /** @type {Run | null} */
  #unsaved = null;
  /** Why the last `load` found nothing usable, if there was something. */
  damage = '';

  /** @param {string} name */
  constructor(name) {
    this.name = name;
    this.key = `run:${name}`;
  }

  /** @param {Run} [known] The run that this tab holds. */
  load(known) {
    this.#seen = readText(this.key);
    this.damage = '';
    if (this.#seen === null) return null;
    try {
      const run = Run.fromSave(JSON.parse(this.#seen), known);
      if (slotName({ date: run.date, size: run.game.size }) === this.name) return run;
      throw new RangeError('it is of another game');
    } catch (error) {
      this.damage = error instanceof RangeError ? error.message : 'it is damaged';
      writeText(`damaged:${this.name}`, this.#seen);
      remove(this.key);
      return (this.#seen = null);
    }
  }

  /**
   * What another tab has saved here since, unless that is only an earlier state of `run`.
   * @param {Run} run
   */
  newerThan(run) {
    if (readText(this.key) === this.#seen) return null;
    const stored = this.load(run);
    if (!stored || (stored.id === run.id && stored.revision < run.revision)) return null;
    // Moves that were still waiting to be written belong to a run that the other tab has set aside.
    if (this.#unsaved && stored.id !== run.id) setAside(run);
    this.#unsaved = null;
    return stored;
  }

  /** @param {Run} run */
  save(run) {
    const waiting = this.#unsaved !== null;
    this.#unsaved = run;
    if (run.game.moves.length <= SHORT_LIST) this.flush();
    else if (!waiting) setTimeout(() => this.flush(), LONG_LIST_DELAY);
  }

  flush() {
    if (!this.#unsaved) return;
    if (this.#unsaved.game.over) askToPersist();
    this.#seen = JSON.stringify(this.#unsaved.toSave());
    this.#unsaved = null;
    writeText(this.key, this.#seen);
  }
}

/**
 * Keeps a run among the past games, unless nothing was played.
 * @param {Run} run
 */
export function setAside(run) {
  if (!run.game.moves) return;
  write(`past:${run.id}`, run.toSave());
  askToPersist();
}

/** @typedef {{score: number, tile: number}} Best */

/** @type {(date: string, playerId: string) => string} An empty id stands for nobody. */
export const dailyRecordName = (date, playerId) => (playerId ? `daily:${date}:${playerId}` : `daily:${date}`);

/**
 * The records of a slot: by moves alone, and with tools. A date's are of the runs that can be played here, which
 * leaves other players' out.
 * @param {string} name
 */
export function readBests(name) {
  const bests = readRecord(name);
  const playerId = name.startsWith('daily:') && devicePlayerId();
  return playerId ? { ...bests, plain: higher(bests.plain, readRecord(`${name}:${playerId}`).plain) } : bests;
}

/** @type {(a: Best, b: Best) => Best} */
export const higher = (a, b) => ({ score: Math.max(a.score, b.score), tile: Math.max(a.tile, b.tile) });

/**
 * @param {string} name
 * @returns {{plain: Best, tools: Best}}
 */
export function readRecord(name) {
  const stored = read(`best:${name}`);
  const best = (/** @type {any} */ kind) => ({ score: wholeNumber(kind?.score), tile: wholeNumber(kind?.tile) });
  return { plain: best(stored?.plain), tools: best(stored?.tools) };
}

/**
 * @param {string} name
 * @param {'plain' | 'tools'} kind
 * @param {Best} reached
 */
export function raiseBest(name, kind, { score, tile }) {
  const bests = readRecord(name);
  const old = bests[kind];
  if (score <= old.score && tile <= old.tile) return;
  write(`best:${name}`, { ...bests, [kind]: higher(old, { score, tile }) });
}

/** @param {Run} run */
export function recordBest(run) {
  const { size, score, cells } = run.game;
  if (run.practice || score === 0) return;
  const name = run.date ? dailyRecordName(run.date, ownerOf(run.id)?.id ?? '') : String(size);
  raiseBest(name, usedTools(run) ? 'tools' : 'plain', { score, tile: maxTile(cells) });
}
