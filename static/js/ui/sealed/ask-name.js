// The one thing that a sealed game needs from a visitor.

import { holdCode } from '../account/keep-code.js';
import { nameForm } from '../account/name-form.js';
import { openDialog } from '../common/dialog.js';
import { h } from '../common/dom.js';

/**
 * Asks for a name. Its recovery code waits for the result.
 * @param {(player: import('../../io/player.js').Player) => unknown} onNamed Not called if the visitor declines.
 */
export function askName(onNamed) {
  const form = nameForm({
    action: 'Play',
    onDone(player, token) {
      dialog.close();
      if (token) holdCode(player, token);
      onNamed(player);
    },
  });
  const dialog = openDialog('Who is playing?', h('p', {}, 'A record needs a name. Anyone can watch the game.'), form);
  form.querySelector('input')?.focus();
}
