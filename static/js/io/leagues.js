// A player's leagues. The device keeps the last list that it saw, and so can tell them when they have been removed.
//
//   leagues:PLAYER   {leagues}, while there are any

import { apiAs } from './player.js';
import { read, remove, write } from './storage.js';

/** @typedef {import('./player.js').Player} Player */
/** @typedef {{code: string, name: string, joined_at: string}} Membership */

/** @param {Pick<Player, 'id'>} player */
const keyOf = (player) => `leagues:${player.id}`;

/** @type {(leagues: Membership[], code: string) => boolean} */
export const hasCode = (leagues, code) => leagues.some((other) => other.code === code);

/** @type {(player: Player) => Promise<Membership[]>} */
export const fetchLeagues = async (player) => (await apiAs(player, 'GET', '/me/leagues')).leagues;

/**
 * A league whose code has been replaced is the one that the player joined at the same time, and did not know.
 * @param {Membership} league One of `before`.
 * @param {Membership[]} before
 * @param {Membership[]} now
 */
export function underNewCode(league, before, now) {
  return now.find((other) => other.joined_at === league.joined_at && !hasCode(before, other.code));
}

/**
 * @param {Player} player
 * @returns {Membership[]}
 */
function keptLeagues(player) {
  const leagues = read(keyOf(player))?.leagues;
  return Array.isArray(leagues) ? leagues.filter((league) => typeof league?.name === 'string') : [];
}

/**
 * @param {Player} player
 * @param {Membership[]} leagues
 */
function keep(player, leagues) {
  if (leagues.length === 0) remove(keyOf(player));
  else write(keyOf(player), { leagues: leagues.map(({ code, name, joined_at }) => ({ code, name, joined_at })) });
}

/**
 * The kept leagues that are not among those that the player is in `now`.
 * @param {Player} player
 * @param {Membership[]} now
 */
function lostSince(player, now) {
  const before = keptLeagues(player);
  return before.filter((league) => !hasCode(now, league.code) && !underNewCode(league, before, now));
}

/**
 * Keeps the player's present leagues, and those of whose loss they have yet to be told.
 * @param {Player} player
 * @param {Membership[]} now
 */
export function keepLeagues(player, now) {
  keep(player, [...now, ...lostSince(player, now)]);
}

/**
 * The leagues that the player was in when this device last looked, and is no longer. With none kept, it asks nothing.
 * @param {Player} player
 */
export async function findLostLeagues(player) {
  const before = keptLeagues(player);
  if (before.length === 0) return [];
  const now = await fetchLeagues(player);
  // The answer says nothing about a league that was joined while it was on its way.
  const lost = lostSince(player, now).filter((league) => hasCode(before, league.code));
  keepLeagues(player, now);
  return lost;
}

/**
 * For a league that the player knows they are out of.
 * @param {Player} player
 * @param {string} code
 */
export function forgetLeague(player, code) {
  keep(player, keptLeagues(player).filter((league) => league.code !== code));
}

/** @param {Player} player */
export const forgetLeaguesOf = (player) => remove(keyOf(player));
