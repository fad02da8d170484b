// The button that makes a room, which for a visitor without a name is a name form.

import { messageOf } from '../../io/api.js';
import { keepNewName } from '../../io/new-name.js';
import { currentPlayer, isWrongPlayer, onPlayerChange } from '../../io/player.js';
import { createOnce } from '../../io/request-id.js';
import { nameForm, recoveryCode } from '../account/name-form.js';
import { button, byId, fill, h } from '../common/dom.js';

/**
 * Fills `#maker`, and shows a refusal in `#failure`.
 * @param {string} action The button's label.
 * @param {() => {terms: object, query?: string} | null} chosen What to ask for and what to add to the room's address,
 *   or null while the form is wrong.
 */
export function offerToMake(action, chosen) {
  const make = button(action, makeRoom, 'primary');
  const form = nameForm({
    action,
    onDone({ id }, token) {
      newName = token ? { id, token } : null;
      makeRoom();
    },
  });
  const recovery = h('div', { hidden: true });
  /** @type {import('../../io/new-name.js').NewName | null} */
  let newName = null;

  function showMaker() {
    const control = currentPlayer() ? make : form;
    if (newName?.id !== currentPlayer()?.id) recovery.hidden = true;
    if (!control.isConnected) fill(byId('maker'), control);
  }

  async function makeRoom() {
    const player = currentPlayer();
    const choice = player && !make.ariaDisabled && chosen();
    if (!choice) return;
    make.ariaDisabled = 'true';
    byId('failure').textContent = '';
    try {
      const { code } = await createOnce(player, '/races', choice.terms);
      if (newName) keepNewName(newName);
      location.assign(`/race/${code}${choice.query ?? ''}`);
    } catch (error) {
      // The name form says why it has come.
      if (!isWrongPlayer(error) || currentPlayer()) byId('failure').textContent = messageOf(error);
      // The room would have offered it.
      if (newName && newName.id === currentPlayer()?.id) {
        fill(recovery, recoveryCode(player, newName.token));
        recovery.hidden = false;
      }
    } finally {
      make.ariaDisabled = null;
    }
  }

  byId('settings').addEventListener('submit', (event) => event.preventDefault());
  byId('failure').after(recovery);
  onPlayerChange(showMaker);
  showMaker();
}
