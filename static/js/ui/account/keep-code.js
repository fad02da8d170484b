// The quiet offer of a recovery code, for a player who took a name in order to do something else. It comes back with
// each result until they have looked at a code.
//
//   unseen-code   {player}: who has not

import { read, remove, write } from '../../io/storage.js';
import { h } from '../common/dom.js';
import { recoveryCode } from './name-form.js';

/** @import { Player } from '../../io/player.js' */

/** @type {{playerId: string, offer: HTMLElement} | null} The code itself lasts only until the page is left. */
let held = null;

const seen = () => remove('unseen-code');

/**
 * @param {Player} player
 * @param {string} token
 */
export function holdCode(player, token) {
  const summary = h('summary', { onclick: seen }, 'Save your recovery code');
  held = { playerId: player.id, offer: h('details', { class: 'keep-code' }, summary, recoveryCode(player, token)) };
  write('unseen-code', { player: player.id });
}

/** @param {Player | null} player */
export function codeOffer(player) {
  if (!player) return null;
  if (held?.playerId === player.id) return held.offer;
  if (read('unseen-code')?.player !== player.id) return null;
  const link = h('a', { href: '/account', onclick: seen }, 'Get a recovery code');
  return h('p', { class: 'keep-code' }, 'Your name is only on this device. ', link);
}
