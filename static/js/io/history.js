// Every game on the device, and the file that carries them to another.
//
// Stability: a file of version 1 must import in every later release. docs/playing.md describes it.

import { SIZES } from '../core/board.js';
import { isDate } from '../core/calendar.js';
import { Run, wholeNumber } from '../core/run.js';
import { raiseBest, readBests, recordBest } from './saves.js';
import { keysStarting, read, write } from './storage.js';

/** @import { Save } from '../core/run.js' */

const FORMAT = 'daily2048-games';
const FILE_VERSION = 1;

/**
 * Present and past runs that have moves, latest first. Their summaries are taken on trust, without a replay.
 * @returns {{key: string, save: Save}[]}
 */
export function allGames() {
  const stored = [...keysStarting('past:'), ...keysStarting('run:')].map((key) => ({ key, save: read(key) }));
  const usable = stored.filter(({ save }) => save?.moves && save.tools && Number.isInteger(save.score));
  return [...new Map(usable.map((game) => [game.save.id, game])).values()].sort(
    (a, b) => b.save.played_at - a.save.played_at,
  );
}

export function exportGames() {
  const names = keysStarting('best:').map((key) => key.slice('best:'.length));
  const bests = Object.fromEntries(names.map((name) => [name, readBests(name)]));
  return JSON.stringify({ format: FORMAT, version: FILE_VERSION, bests, games: allGames().map(({ save }) => save) });
}

/**
 * Adds a file's games to the past ones. It removes nothing, and lowers no record.
 * @param {string} text
 * @throws {RangeError} If it is not such a file.
 */
export function importGames(text) {
  let file;
  try {
    file = JSON.parse(text.replace(/^\ufeff/, ''));
  } catch {
    throw new RangeError('that file is not JSON, so it is not an export of games');
  }
  if (file?.format !== FORMAT || !Array.isArray(file.games)) throw new RangeError('that is not an export of games');
  if (file.version !== FILE_VERSION) throw new RangeError('that file is from a later release; reload and try again');

  const here = new Map(allGames().map((game) => [game.save.id, game]));
  const report = { added: 0, known: 0, refused: /** @type {string[]} */ ([]) };
  for (const [index, save] of file.games.entries()) {
    try {
      const run = Run.fromSave(save);
      const mine = here.get(run.id);
      // A present run is never changed under the player's hands.
      if (mine && (mine.key.startsWith('run:') || mine.save.revision >= run.revision)) report.known++;
      else if (write(`past:${run.id}`, run.toSave())) report.added++;
      else throw new RangeError('the browser has no room for it');
      recordBest(run);
    } catch (error) {
      report.refused.push(`game ${index + 1}: ${error instanceof RangeError ? error.message : 'it is damaged'}`);
    }
  }
  for (const [name, bests] of Object.entries(file.bests ?? {})) {
    if (!SIZES.map(String).includes(name) && !isDate(name.slice('daily:'.length))) continue;
    for (const kind of /** @type {const} */ (['plain', 'tools'])) {
      raiseBest(name, kind, { score: wholeNumber(bests?.[kind]?.score), tile: wholeNumber(bests?.[kind]?.tile) });
    }
  }
  return report;
}
