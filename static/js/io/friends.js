// The score that a friend's link asks the player to beat. A link says `beat=ID` for a run or game that the server
// holds, and otherwise `score=N`, with `from=ID` if its sender has a name.
//
//   friend:daily:DATE, friend:free:SIZE:SEED, friend:sealed:SIZE   {score, name, player, id, division, met_at}

import { wholeNumber } from '../core/run.js';
import { ApiError, api } from './api.js';
import { devicePlayerId } from './owners.js';
import { keysStarting, onOtherTabWrite, read, remove, write } from './storage.js';

/** @typedef {import('../core/marks.js').Mark & {id: string, player: string, division: string}} Friend */
/** @typedef {{path: string, fits: (result: any) => boolean}} Results Where `beat` is looked up, and what fits. */

const KEPT_FOR = 30 * 86_400_000;
const UUID = /^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/i;
const SCORE = /^[1-9]\d{0,11}$/;

/** @type {(() => void)[]} */
const listeners = [];
const tell = () => listeners.forEach((listener) => listener());
onOtherTabWrite((key) => key.startsWith('friend:') && tell());

/** @param {() => void} listener */
export function onFriendChange(listener) {
  listeners.push(listener);
}

/**
 * @param {string} tiles As in the keys above.
 * @returns {Friend | null} Nobody is their own friend, also on a device that they share.
 */
export function friendOn(tiles) {
  const stored = read(`friend:${tiles}`);
  const text = (/** @type {string} */ field) => (typeof stored?.[field] === 'string' ? stored[field] : '');
  const [score, player] = [wholeNumber(stored?.score), text('player')];
  if (!score || isOwn(player)) return null;
  const name = text('name') || 'your friend';
  return { kind: 'friend', score, name, player, id: text('id'), division: text('division') };
}

/** @param {import('../core/run.js').Run} run */
export const freeTiles = ({ game }) => `free:${game.size}:${game.seed}`;

/** @param {import('../core/run.js').Run} run One that began part-way is no answer to anyone. */
export const friendInFreePlay = (run) => (run.practice ? null : friendOn(freeTiles(run)));

/** @param {string} playerId */
const isOwn = (playerId) => playerId !== '' && playerId === devicePlayerId();

/** @param {string} tiles */
export function forgetFriend(tiles) {
  remove(`friend:${tiles}`);
  tell();
}

/**
 * @param {string} tiles
 * @param {object} friend
 */
function keep(tiles, friend) {
  write(`friend:${tiles}`, { met_at: Date.now(), ...friend });
  tell();
}

/**
 * @param {string} path
 * @param {string} id
 * @returns {Promise<any>} Null if there is no such thing, or none that a visitor may see.
 */
async function lookUp(path, id) {
  if (!UUID.test(id)) return null;
  return api('GET', `${path}/${id}`).catch((error) => (error.transient ? Promise.reject(error) : null));
}

/** @param {any} result A run or game, as the API has it. */
const friendOf = ({ id, score, division, player }) => ({ id, score, division, name: player.name, player: player.id });

/**
 * Follows a rename, and a run that has been deleted or hidden.
 * @param {string} tiles
 * @param {Results} [results]
 */
async function refresh(tiles, results) {
  const known = friendOn(tiles);
  if (!known?.player) return;
  const found = await (known.id && results ? lookUp(results.path, known.id) : lookUp('/players', known.player));
  if (JSON.stringify(friendOn(tiles)) !== JSON.stringify(known)) return;
  const stored = read(`friend:${tiles}`);
  if (!known.id) keep(tiles, { ...stored, name: found?.name ?? '' });
  else if (found) keep(tiles, { ...stored, ...friendOf(found) });
  else forgetFriend(tiles);
}

/**
 * Takes up the friend that a link names, or else brings the one that is kept up to date.
 * @param {string} tiles
 * @param {URLSearchParams} link
 * @param {Results} [results]
 * @returns {Promise<'met' | 'none' | 'refused' | 'unanswered'>} `none` if the link names nobody but the player.
 */
export async function meetFriend(tiles, link, results) {
  for (const key of keysStarting('friend:')) if (!(Date.now() - read(key)?.met_at < KEPT_FOR)) remove(key);
  const [id, score, from] = [link.get('beat'), link.get('score'), link.get('from') ?? ''];
  try {
    if (id !== null && results) {
      const result = await lookUp(results.path, id);
      if (!result || !results.fits(result)) return 'refused';
      if (isOwn(result.player.id)) return 'none';
      keep(tiles, friendOf(result));
      return 'met';
    }
    if (score !== null && !SCORE.test(score)) return 'refused';
    const isMet = score !== null && !isOwn(from);
    if (isMet) keep(tiles, { score: Number(score), player: UUID.test(from) ? from : '' });
    await refresh(tiles, results);
    return isMet ? 'met' : 'none';
  } catch (error) {
    if (error instanceof ApiError) return 'unanswered';
    throw error;
  }
}
