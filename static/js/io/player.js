// Who is playing on this device. The token lives only in an HttpOnly cookie; the id and name are remembered here,
// so that a page knows whether there is a player without asking the server.

import { api } from './api.js';
import { changeSettings } from './settings.js';
import { read, remove, write } from './storage.js';

/** @typedef {{id: string, name: string}} Player */

/** @returns {Player | null} */
export function currentPlayer() {
  const { id, name } = read('player') ?? {};
  return typeof id === 'string' && typeof name === 'string' ? { id, name } : null;
}

/** @param {Player} player */
export function rememberPlayer({ id, name }) {
  write('player', { id, name });
}

/** For signing out, deletion and any 401. The consent to submit was that player's, so it goes too. */
export function forgetPlayer() {
  remove('player');
  changeSettings({ autoSubmit: false });
}

/**
 * Sets the cookie from a token, which players know as their recovery code.
 * @param {string} token
 * @returns {Promise<Player>}
 */
export async function signIn(token) {
  await api('POST', '/session', { token });
  const { id, name } = await api('GET', '/me');
  rememberPlayer({ id, name });
  return { id, name };
}
