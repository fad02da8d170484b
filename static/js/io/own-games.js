// The player's latest games that say something of their play, from the device and from the server, each one once.

import { dailySeed, dateOfSeed, dateStatus } from '../core/calendar.js';
import { Game } from '../core/game.js';
import { reviewLink } from '../core/links.js';
import { dailyLink, usedTools } from '../core/run.js';
import { api } from './api.js';
import { allGames } from './history.js';
import { lastAnswer } from './outbox.js';
import { devicePlayerId, isPlayable, ownerOf } from './owners.js';
import { keepPractice, readPractice } from './practice.js';

/** @import { Save } from '../core/run.js' */
/**
 * @typedef {object} Entry
 * @property {string} key Changes when the game does.
 * @property {'free' | 'daily' | 'sealed'} kind
 * @property {string | null} date Whose daily tiles it has.
 * @property {number} time
 * @property {number} score
 * @property {number} tile
 * @property {number} moves
 * @property {boolean} tools
 * @property {string} link
 * @property {string} owner A player's id, or ''.
 * @property {string} [path] Its address in the API, if the server has it.
 * @property {string} [attempt] The same for every copy of one daily attempt that has been sent.
 */
/** @typedef {Entry & {save?: Save}} OwnGame */

const MAX_GAMES = 40;
/** A game that was given up sooner says little. */
const MIN_MOVES_IF_UNFINISHED = 100;

/** @param {{over: boolean, move_count: number}} game */
const isLongEnough = ({ over, move_count: moves }) => over || moves >= MIN_MOVES_IF_UNFINISHED;

/** @param {{score: number, max_tile: number, move_count: number}} outcome */
const figuresOf = ({ score, max_tile: tile, move_count: moves }) => ({ score, tile, moves });

/** @param {{date: string | null, score: number, move_count: number}} run The same on the device and on the server. */
const dailyKey = ({ date, score, move_count: moves }) => `daily:${date}:${score}:${moves}`;

/** @returns {OwnGame[]} */
function deviceGames() {
  const hasEnded = (/** @type {{key: string, save: Save}} */ { key, save }) =>
    save.over || key.startsWith('past:') || (save.date && dateStatus(save.date, Date.now()) === 'closed');
  const saves = allGames().filter(hasEnded).map(({ save }) => save);
  const counts = (/** @type {Save} */ save) => save.size === 4 && !save.practice && !save.start && isLongEnough(save);
  return saves.filter((save) => counts(save) && isPlayable(save.id)).map((save) => ({
    ...figuresOf(save),
    key: save.date ? dailyKey(save) : `free:${save.id}:${save.revision}`,
    kind: save.date ? 'daily' : 'free',
    date: dateOfSeed(save.seed),
    time: save.played_at,
    tools: usedTools(save),
    link: save.date && dateStatus(save.date, Date.now()) !== 'closed' ? dailyLink(save) : reviewLink(save),
    owner: ownerOf(save.id)?.id ?? '',
    attempt: lastAnswer(save.id) ? `${save.date} ${lastAnswer(save.id)?.attempt}` : undefined,
    save,
  }));
}

/**
 * Asks for the player's runs and sealed games, and keeps the list for `ownGames`.
 * @param {{id: string}} player
 * @param {AbortSignal} signal
 */
export async function loadServerGames({ id }, signal) {
  const [{ runs }, { games }] = await Promise.all([
    api('GET', `/players/${id}/runs?limit=100`, undefined, signal),
    api('GET', `/players/${id}/games?limit=100&status=finished`, undefined, signal),
  ]);
  /** @type {(game: any, path: string, at: string) => object} */
  const shared = (game, path, at) =>
    ({ ...figuresOf(game), time: Date.parse(at), tools: false, link: path, path, owner: id });
  const sealed = games.filter((/** @type {any} */ game) => game.size === 4 && isLongEnough(game));
  const entries = [
    ...runs.filter(isLongEnough).map((/** @type {any} */ run) => ({
      ...shared(run, `/runs/${run.id}`, run.submitted_at),
      ...{ key: dailyKey(run), kind: 'daily', date: run.date, attempt: `${run.date} ${run.attempt}` },
    })),
    ...sealed.map((/** @type {any} */ game) => ({
      ...shared(game, `/games/${game.id}`, game.finished_at),
      ...{ key: `sealed:${game.id}`, kind: 'sealed', date: null },
    })),
  ];
  const latest = entries.sort((a, b) => b.time - a.time).slice(0, MAX_GAMES);
  if (devicePlayerId() === id) keepPractice('server-games', { games: latest });
}

/** @returns {OwnGame[]} The latest first. */
export function ownGames() {
  const listed = readPractice('server-games')?.games;
  const onServer = Array.isArray(listed) ? listed.filter((entry) => typeof entry?.key === 'string') : [];
  /** @type {OwnGame[]} */
  const games = [];
  // Of the copies of one attempt the longest counts. The sort is stable, so in a tie it is the server's.
  for (const game of [...onServer, ...deviceGames()].sort((a, b) => b.moves - a.moves)) {
    const isCopy = games.some(({ key, attempt }) => key === game.key || (attempt && attempt === game.attempt));
    if (!isCopy) games.push(game);
  }
  return games.sort((a, b) => b.time - a.time).slice(0, MAX_GAMES);
}

/**
 * @param {OwnGame} game
 * @param {{from: number, limit: number}} page
 * @param {AbortSignal} signal
 */
export function reviewPage({ path, save }, { from, limit }, signal) {
  if (path) return api('GET', `${path}/review?from=${from}&limit=${limit}`, undefined, signal);
  return api('POST', '/review', { seed: save?.seed, moves: save?.moves, from, limit }, signal);
}

/**
 * @param {OwnGame} game
 * @param {AbortSignal} signal
 */
export async function replayOf({ path, save, date }, signal) {
  const { seed, moves } = path ? await api('GET', path, undefined, signal) : save;
  return Game.replay(date ? dailySeed(date) : seed, 4, moves);
}
