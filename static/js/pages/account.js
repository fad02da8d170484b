// The account page of a signed-in player.

import { bestUnranked, dailyRuns, earlierUnsent, forgetRunsOf, submit } from '../io/daily-runs.js';
import { forgetLeaguesOf } from '../io/leagues.js';
import { forgetRoomsOf } from '../io/own-rooms.js';
import { statusOf } from '../io/outbox.js';
import { ownerOf } from '../io/owners.js';
import { apiAs, deletePlayer, renamePlayer, signIn, signOut } from '../io/player.js';
import { forgetPracticeOf } from '../io/practice.js';
import { changeSettings, settings } from '../io/settings.js';
import { onOtherTabWrite } from '../io/storage.js';
import { confirm, openDialog } from '../ui/common/dialog.js';
import { button, byId, h, withName } from '../ui/common/dom.js';
import { recoveryCode } from '../ui/account/name-form.js';
import { toast } from '../ui/common/notices.js';
import { qrCode } from '../ui/common/qr.js';
import { askForName, onActions, showUntilDone } from '../ui/common/requests.js';
import { copyButton } from '../ui/common/share.js';
import { followNotices } from '../ui/account/decisions.js';
import { followSignInLinks } from '../ui/account/sign-in-link.js';
import { returnAddress } from '../ui/account/signed-out.js';
import { followViewer } from '../ui/account/viewer.js';

const player = /** @type {import('../io/player.js').Player} */ (followViewer()());

/** @returns {Promise<string>} */
const newToken = async () => (await apiAs(player, 'POST', '/me/tokens')).token;

function rename() {
  askForName('Change your name', player.name, async (name) => {
    player.name = (await renamePlayer(player, name)).name;
    byId('name').textContent = player.name;
    toast('Your name has changed everywhere.');
  });
}

async function recovery() {
  const older = h('p', { class: 'fine' }, 'It is shown only now. Your older codes still work.');
  showUntilDone('New recovery code', recoveryCode(player, await newToken()), older);
}

async function move() {
  const link = `${byId('account').dataset.origin}/account#token=${await newToken()}`;
  showUntilDone(
    'Use another device',
    h('p', {}, 'Point the other device’s camera here, or open the link on it. This one stays signed in.'),
    h('div', { class: 'qr-frame' }, await qrCode(link)),
    h('p', { class: 'notice warning' }, 'Anyone who has this code or link can play as you.'),
    copyButton('Copy link', () => link),
  );
}

async function revoke() {
  const text = 'Every other device is signed out, and all your recovery codes stop working. You get a new one next.';
  if (!(await confirm({ title: 'Sign other devices out?', text, yes: 'Sign them out', danger: true }))) return;
  // This browser's own token can be a recovery code that another device has too, so it is replaced as well.
  // The first revocation makes room for the new one.
  await apiAs(player, 'DELETE', '/me/tokens');
  const token = await newToken();
  await signIn(player, token, player);
  await apiAs(player, 'DELETE', '/me/tokens');
  showUntilDone('Other devices are signed out', recoveryCode(player, token));
}

/** @param {{id: string}} run */
const isOwn = ({ id }) => ownerOf(id)?.id === player.id;
const unranked = () => bestUnranked(Date.now()).filter(isOwn);

async function sendUnranked() {
  await submit(player, unranked().flatMap((save) => [...earlierUnsent(save).filter(isOwn), save]));
  toast(unranked().length > 0 ? 'A finished run is not ranked yet. The daily says why.' : 'Your runs have been sent.');
}

async function leave() {
  const waiting = dailyRuns().some((save) => isOwn(save) && statusOf(save.id, save.move_count).state === 'waiting');
  const unsent =
    (waiting && 'A run is still waiting to be sent. It goes when you sign in here again.') ||
    (unranked().length > 0 && 'A finished run is not ranked yet. Only you can send it, from the daily on this device.');
  const dialog = openDialog(
    'Sign out here?',
    h('p', {}, 'Without a recovery code or another signed-in device, your name and streak are lost for good.'),
    unsent && h('p', { class: 'notice warning' }, unsent),
    h(
      'div',
      { class: 'actions' },
      button('Get a code first', () => dialog.close('code')),
      button('Sign out', () => dialog.close('leave'), 'danger'),
    ),
  );
  await new Promise((resolve) => dialog.addEventListener('close', resolve));
  if (dialog.returnValue === 'code') await recovery();
  if (dialog.returnValue !== 'leave') return;
  await signOut(player);
  location.reload();
}

async function deleteEverything() {
  const warning = '{name} leaves every leaderboard and league, with all runs and streaks. This cannot be undone.';
  const text = withName(warning, player.name);
  if (!(await confirm({ title: 'Delete everything?', text, yes: 'Delete for good', danger: true }))) return;
  await deletePlayer(player);
  forgetRunsOf(player);
  forgetPracticeOf(player);
  forgetLeaguesOf(player);
  forgetRoomsOf(player.id);
  const kept = 'The server holds nothing about you any more. Games saved in this browser are still here.';
  await showUntilDone('Deleted', h('p', {}, kept));
  location.reload();
}

const autoSubmit = byId('auto-submit', HTMLInputElement);
autoSubmit.checked = settings.autoSubmit;
autoSubmit.addEventListener('change', () => {
  changeSettings({ autoSubmit: autoSubmit.checked });
  if (autoSubmit.checked && unranked().length > 0) sendUnranked();
});
onOtherTabWrite(() => (autoSubmit.checked = settings.autoSubmit));

onActions({ rename, recovery, move, revoke, signOut: leave, delete: deleteEverything });
followNotices(player);
followSignInLinks();
// Sent here to sign in, by a page that did not know that they are.
const next = returnAddress();
if (next) location.replace(next);
