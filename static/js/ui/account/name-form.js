// Becoming a player: a name, and then the recovery code that brings it back on another device.

import { messageOf } from '../../io/api.js';
import {
  apiAs,
  askServer,
  currentPlayer,
  isWrongPlayer,
  onPlayerChange,
  signIn,
  signedOutPlayer,
} from '../../io/player.js';
import { withRequestId } from '../../io/request-id.js';
import { confirm } from '../common/dialog.js';
import { button, fill, h, withName } from '../common/dom.js';
import { copyButton, download } from '../common/share.js';
import { signInAddress, signedOutText } from './signed-out.js';

/** @import { Player } from '../../io/player.js' */

let forms = 0;

/** @param {string} name */
const folded = (name) => name.trim().toLowerCase();

/** @param {string} name */
function register(name) {
  return withRequestId(`name ${folded(name)}`, { name }, async (body) => {
    const { id, name, token } = await apiAs(null, 'POST', '/players', body);
    await signIn({ id, name }, token);
    return { player: { id, name }, token };
  });
}

/**
 * Registers a name, unless this device turns out to have one, which is never replaced from here.
 * @param {string} name
 * @returns {Promise<{player: Player, token: string} | null>} Null if the visitor would rather not go on.
 */
export async function takeName(name) {
  if (!(await askServer()) || !currentPlayer()) {
    try {
      return await register(name);
    } catch (error) {
      if (!isWrongPlayer(error) || !currentPlayer()) throw error;
    }
  }
  const player = /** @type {Player} */ (currentPlayer());
  const question = {
    title: withName('You are signed in as {name}', player.name),
    text: 'This device has a name already. To change it or to take another, go to Account.',
    yes: 'Continue',
  };
  return folded(player.name) === folded(name) || (await confirm(question)) ? { player, token: '' } : null;
}

/**
 * A form that registers a name and signs it in. A refusal is shown beside the field, and changes nothing else.
 * @param {object} options
 * @param {string} options.action The button's label.
 * @param {(player: Player, token: string) => unknown} options.onDone Should offer `recoveryCode(player, token)`. It is
 *   called after the listeners of `onPlayerChange`, also if one of them has taken the form away.
 * @param {Node} [options.extra] Goes under the field.
 * @param {string | null} [options.returnTo] Where signing in with a code leads, if not back here. Null offers no link.
 */
export function nameForm({ action, onDone, extra, returnTo }) {
  const id = `name-${++forms}`;
  const input = h('input', {
    id,
    name: 'name',
    type: 'text',
    required: true,
    autocomplete: 'nickname',
    spellcheck: 'false',
    enterkeyhint: 'go',
    'aria-describedby': `${id}-error ${id}-help`,
  });
  const error = h('p', { id: `${id}-error`, class: 'error', role: 'alert' });
  const submit = h('button', { class: 'button primary' }, action);

  /** @param {SubmitEvent} event */
  async function onsubmit(event) {
    event.preventDefault();
    if (submit.ariaDisabled) return;
    submit.ariaDisabled = 'true';
    error.textContent = '';
    input.ariaInvalid = null;
    const taken = await takeName(input.value).catch((problem) => {
      error.textContent = messageOf(problem);
      input.ariaInvalid = 'true';
      input.focus();
    });
    submit.ariaDisabled = null;
    if (taken) onDone(taken.player, taken.token);
  }

  const link = h('a', { href: signInAddress(returnTo ?? undefined) }, 'Have one? Use your recovery code.');
  return h(
    'form',
    { class: 'name-form stack tight', onsubmit },
    returnTo !== null && signedOutNotice(),
    h('label', { for: id }, 'Your name'),
    h('div', { class: 'field-row' }, input, submit),
    error,
    extra,
    h(
      'p',
      { id: `${id}-help`, class: 'fine' },
      'Public, up to 24 characters. No e-mail or password. ',
      returnTo !== null && link,
    ),
  );
}

/** Says why a name is asked for, on a device that was signed out from elsewhere. It is hidden on any other. */
export function signedOutNotice() {
  const notice = h('p', { class: 'notice warning signed-out' });
  const render = () => {
    const player = signedOutPlayer();
    notice.hidden = !player;
    fill(notice, player && signedOutText(player));
  };
  onPlayerChange(render);
  render();
  return notice;
}

/**
 * The offer of a recovery code. The page does not keep the code, so this is the moment to save it.
 * @param {Player} player
 * @param {string} token Empty for a player who turned out to be signed in already.
 */
export function recoveryCode({ name }, token) {
  if (!token) return h('p', { class: 'notice' }, withName('Welcome back, {name}.', name));
  const link = `${location.origin}/account#token=${encodeURIComponent(token)}`;
  const file = `daily2048 recovery code for ${name}\n\n${token}\n\nOr open this link:\n${link}\n`;
  return h(
    'section',
    { class: 'notice recovery stack tight', 'aria-label': 'Your recovery code' },
    h('p', {}, h('strong', {}, 'Keep your recovery code. '), 'It brings back your name and streak on any device.'),
    h('code', { class: 'secret' }, token),
    h(
      'div',
      { class: 'cluster' },
      copyButton('Copy code', () => token),
      button('Save as file', () => download('daily2048-recovery-code.txt', file)),
    ),
  );
}
