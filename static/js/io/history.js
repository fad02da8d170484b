// Every game on the device, and the file that carries them to another.
//
// Stability: a file of version 1 must import in every later release. docs/contributors/client.md describes it.

import { SIZES } from '../core/board.js';
import { isDate } from '../core/calendar.js';
import { Run, wholeNumber } from '../core/run.js';
import { ownerOf, setOwner } from './owners.js';
import { higher, raiseBest, readBests, readRecord, recordBest } from './saves.js';
import { keysStarting, read, remove, write } from './storage.js';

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

/** The highest score and tile of all dates. They are records, which deleting a game does not lower. */
export function dailyRecord() {
  const dates = new Set(keysStarting('best:daily:').map((key) => key.split(':')[2]));
  return [...dates].map((date) => readBests(`daily:${date}`).plain).reduce(higher, { score: 0, tile: 0 });
}

/**
 * Removes a past game. If it is waiting to be sent, it still goes.
 * @param {string} id
 */
export function deleteGame(id) {
  for (const kind of ['past', 'owner', 'receipt']) remove(`${kind}:${id}`);
}

export function exportGames() {
  const names = keysStarting('best:').map((key) => key.slice('best:'.length));
  const bests = Object.fromEntries(names.map((name) => [name, readRecord(name)]));
  const games = allGames().map(({ save }) => {
    const owner = ownerOf(save.id);
    return owner ? { ...save, owner: { id: owner.id, name: owner.name } } : save;
  });
  return JSON.stringify({ format: FORMAT, version: FILE_VERSION, bests, games });
}

/**
 * Where a file's copy of a game goes, given what is here. Two copies that have each gone their own way are both kept.
 * @param {Run} run Gets an id of its own if it is to be kept beside the copy that is here.
 * @param {Map<string, {key: string, save: Save}>} here
 * @returns {{outcome: 'added' | 'updated', key: string} | {outcome: 'known'}}
 */
function place(run, here) {
  const mine = here.get(run.id);
  if (!mine) return { outcome: 'added', key: `past:${run.id}` };
  const [theirs, ours] = [run.game.moves, mine.save.moves];
  if (ours.startsWith(theirs) && (ours === theirs || mine.save.revision >= run.revision)) return { outcome: 'known' };
  if (theirs.startsWith(ours) && run.revision > mine.save.revision) return { outcome: 'updated', key: mine.key };
  run.id = `${run.id}-${run.revision}`;
  return place(run, here);
}

/**
 * Adds a file's games to the past ones, and brings those that are here up to date. It removes no move, and lowers no
 * record.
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
  const report = { added: 0, updated: 0, known: 0, refused: /** @type {string[]} */ ([]) };
  for (const [index, save] of file.games.entries()) {
    try {
      const run = Run.fromSave(save);
      const ownerHere = ownerOf(run.id);
      const placed = place(run, here);
      if (placed.outcome !== 'known') {
        if (!write(placed.key, run.toSave())) throw new RangeError('the browser has no room for it');
        here.set(run.id, { key: placed.key, save: run.toSave() });
      }
      const { id, name } = ownerHere ?? save.owner ?? {};
      if (run.date && typeof id === 'string' && !ownerOf(run.id)) setOwner(run.id, { id, name: String(name ?? '') });
      recordBest(run);
      report[placed.outcome]++;
    } catch (error) {
      report.refused.push(`game ${index + 1}: ${error instanceof RangeError ? error.message : 'it is damaged'}`);
    }
  }
  for (const [name, bests] of Object.entries(file.bests ?? {})) {
    const date = /^daily:([\d-]+)(:[\w-]+)?$/.exec(name)?.[1];
    if (!SIZES.map(String).includes(name) && !isDate(date ?? '')) continue;
    for (const kind of /** @type {const} */ (['plain', 'tools'])) {
      raiseBest(name, kind, { score: wholeNumber(bests?.[kind]?.score), tile: wholeNumber(bests?.[kind]?.tile) });
    }
  }
  return report;
}
