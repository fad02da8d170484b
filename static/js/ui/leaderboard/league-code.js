// A league's code can be replaced while a page shows it. Its members can then find the new one.

import { fetchLeagues, hasCode, keepLeagues, underNewCode } from '../../io/leagues.js';
import { confirmedPlayer } from '../../io/player.js';

/** @typedef {import('../../io/leagues.js').Membership} Membership */

/** The viewer's leagues while the one on the page still had its code. @type {Promise<Membership[]>} */
let memberships = Promise.resolve([]);

async function ownLeagues() {
  const player = await confirmedPlayer();
  if (!player) return [];
  const leagues = await fetchLeagues(player);
  keepLeagues(player, leagues);
  return leagues;
}

/**
 * Call it whenever the page shows the viewer as a member.
 * @param {string} code
 */
export function noteMembership(code) {
  memberships = memberships.then((old) => (hasCode(old, code) ? old : ownLeagues().catch(() => old)));
}

/**
 * @param {string} code One that no longer works.
 * @returns {Promise<string | undefined>}
 */
export async function findNewCode(code) {
  const before = await memberships;
  const league = before.find((other) => other.code === code);
  return league && underNewCode(league, before, await ownLeagues())?.code;
}
