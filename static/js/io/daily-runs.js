// The device's daily runs beside the server's: how each stands, which number it has, and which are still to be sent.

import { dateStatus } from '../core/calendar.js';
import { api } from './api.js';
import { allGames } from './history.js';
import { enqueue, keepReceipt, lastAnswer, oldestFirst, statusOf } from './outbox.js';
import { devicePlayerId, isPlayable, ownerOf, setOwner } from './owners.js';
import { currentPlayer } from './player.js';
import { noteRanked, readRanked } from './ranked.js';
import { dailyRecordName, raiseBest, readRecord } from './saves.js';
import { keysStarting, remove } from './storage.js';

/** @import { Save } from '../core/run.js' */
/** @import { Player } from './player.js' */
/** @typedef {Save & {date: string}} DailySave */
/** @typedef {import('./outbox.js').Status | {state: 'needs owner', owner: Player}} Standing */

/** The server stores no more runs than this for one player and date, and lists no more at a time. */
const MAX_RUNS = 100;

/** Every daily run on the device, whoever's it is, oldest first. */
export function dailyRuns() {
  const saves = allGames().map(({ save }) => save);
  return /** @type {DailySave[]} */ (saves.filter((save) => save.date)).sort(oldestFirst);
}

/**
 * As the outbox has it, unless the run is unsent and its owner is not signed in.
 * @param {string} id
 * @param {number} moveCount
 * @returns {Standing}
 */
export function standingOf(id, moveCount) {
  const [status, owner] = [statusOf(id, moveCount), ownerOf(id)];
  if (status.state === 'sent' || !owner || owner.id === currentPlayer()?.id) return status;
  return { state: 'needs owner', owner };
}

/** @param {Save} save */
const isSent = (save) => statusOf(save.id, save.move_count).state === 'sent';

/**
 * Makes a run a player's. The record that it set while it was nobody's goes with it.
 * @param {Save} save
 * @param {Player} player
 */
export function claim({ id, date, score, max_tile: tile }, player) {
  setOwner(id, { ...ownerOf(id), ...player });
  if (!date) return;
  raiseBest(dailyRecordName(date, player.id), 'plain', { score, tile });
  const unowned = dailyRecordName(date, '');
  if (readRecord(unowned).plain.score > score) return;
  remove(`best:${unowned}`);
  for (const other of dailyRuns().filter((save) => save.date === date && !ownerOf(save.id))) {
    raiseBest(unowned, 'plain', { score: other.score, tile: other.max_tile });
  }
}

/**
 * The playable attempts before a run that the server does not have. They are sent ahead of it, so that the best one
 * counts and each has its true number.
 * @param {Save} run
 */
export function earlierUnsent(run) {
  const earlier = dailyRuns().filter((save) => save.date === run.date && save.id !== run.id);
  return earlier.filter((save) => oldestFirst(save, run) <= 0 && isPlayable(save.id) && !isSent(save));
}

/**
 * A run's number: the server's, or the one that the server will give it.
 * @param {Save} run
 * @param {Save[]} sentAhead
 */
export function attemptOf(run, sentAhead) {
  const answer = lastAnswer(run.id);
  if (answer && isSent(run)) return answer.attempt;
  let number = readRanked(run.date ?? '', ownerOf(run.id)?.id ?? devicePlayerId()).attempt;
  // A list that goes on from the latest run keeps that run's number.
  for (const { id } of [...sentAhead, run]) if (lastAnswer(id)?.attempt !== number) number++;
  return number;
}

/**
 * Sends runs as a player's, which they then are.
 * @param {Player} player
 * @param {Save[]} saves
 */
export function submit(player, saves) {
  for (const save of saves) claim(save, player);
  return enqueue(player.id, saves);
}

/**
 * For each open date, the best finished run if it would raise its player's ranked score. While a player is signed in,
 * other players' are left out.
 * @param {number} now
 */
export function bestUnranked(now) {
  /** @type {Map<string, DailySave>} */
  const best = new Map();
  for (const save of dailyRuns()) {
    if (!save.over || dateStatus(save.date, now) !== 'open' || (currentPlayer() && !isPlayable(save.id))) continue;
    const playerId = ownerOf(save.id)?.id ?? devicePlayerId();
    if (isSent(save) || save.score <= readRanked(save.date, playerId).score) continue;
    const key = `${save.date} ${playerId}`;
    if (save.score > (best.get(key)?.score ?? -1)) best.set(key, save);
  }
  return [...best.values()];
}

/**
 * Learns what the player has sent from any device: of one date, or else their latest or best runs.
 * @param {Player} player
 * @param {string} [date]
 * @param {'newest' | 'best'} order
 * @returns Whether the server answered.
 */
export async function loadRanked(player, date, order = 'newest') {
  const query = new URLSearchParams({ limit: String(MAX_RUNS), order, ...(date && { date }) });
  const list = await api('GET', `/players/${player.id}/runs?${query}`).catch(() => null);
  if (!list) return false;
  // A run that came in a file has no receipt here, although another device may have sent it.
  const own = dailyRuns().filter(({ id }) => ownerOf(id)?.id === player.id);
  const unsent = own.filter((save) => statusOf(save.id, save.move_count).state === 'unsent' && save.over);
  for (const run of list.runs) {
    noteRanked(player.id, run);
    const same = unsent.filter((s) => s.date === run.date && s.score === run.score && s.move_count === run.move_count);
    for (const save of same) keepReceipt(save.id, run);
  }
  return true;
}

/**
 * Removes a deleted player's name, and all that the server said of them. Their games stay, and can never be sent.
 * @param {Player} player
 */
export function forgetRunsOf({ id }) {
  const runIds = ['owner:', 'outbox:', 'receipt:'].flatMap(keysStarting).map((key) => key.replace(/^\w+:/, ''));
  for (const runId of runIds.filter((runId) => ownerOf(runId)?.id === id)) {
    setOwner(runId, { id, name: '' });
    remove(`outbox:${runId}`);
    remove(`receipt:${runId}`);
  }
  for (const key of keysStarting('ranked:')) if (key.endsWith(`:${id}`)) remove(key);
}
