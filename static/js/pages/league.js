// One league: joining and leaving it, and what its first member may change.

import { messageOf } from '../io/api.js';
import { forgetLeague } from '../io/leagues.js';
import { apiAs } from '../io/player.js';
import { nameForm, recoveryCode } from '../ui/account/name-form.js';
import { followViewer } from '../ui/account/viewer.js';
import { confirm } from '../ui/common/dialog.js';
import { byId, fill, h, withName } from '../ui/common/dom.js';
import { toast } from '../ui/common/notices.js';
import { askForName, onActions } from '../ui/common/requests.js';
import { shareText } from '../ui/common/share.js';
import { findNewCode, noteMembership } from '../ui/leaderboard/league-code.js';
import { keepLive } from '../ui/leaderboard/live.js';

const viewer = followViewer();
const league = byId('league').dataset;
const path = () => `/leagues/${league.code}`;
const refresh = keepLive({ onUpdate: followMembership, onGone: showGone, findMoved });
let wasMember = league.member === 'true';
/** @type {HTMLElement | null} Stays on the page, whatever becomes of the membership. */
let recovery = null;
if (wasMember) noteMembership(league.code ?? '');

/** After a change that has been made, whether or not the page can show it yet. */
const showChange = () => refresh().catch(() => toast('Done. Reload the page to see it.'));

/**
 * @param {string} title
 * @param {string} text
 * @param {HTMLElement} control
 */
function showStatus(title, text, control) {
  const heading = h('h2', { id: 'join-title', tabindex: -1 }, title);
  const hadFocus = byId('joining').contains(document.activeElement);
  fill(
    byId('joining'),
    h('div', { class: 'stack tight', role: 'status' }, heading, h('p', { class: 'muted' }, text)),
    h('div', { id: 'join', class: 'stack tight' }, recovery, control),
  );
  byId('joining').hidden = false;
  if (hadFocus) heading.focus();
}

/** @param {string} label */
const joinButton = (label) => h('button', { type: 'button', class: 'button primary', 'data-action': 'join' }, label);

/** The viewer knows that they are out, so no other page need say it. */
function forget() {
  const player = viewer();
  if (player) forgetLeague(player, league.code ?? '');
}

/** @param {boolean} isMember */
function showMembership(isMember) {
  if (isMember === wasMember) return;
  wasMember = isMember;
  if (isMember) {
    const next = 'Play the daily and submit your run. It appears here and on the public leaderboard.';
    showStatus('You are in', next, h('a', { class: 'button primary', href: '/daily' }, 'Play the daily'));
  } else {
    forget();
    const text = 'Your runs stay on the public leaderboard.';
    showStatus('You are no longer in this league', text, joinButton('Join again'));
  }
}

function followMembership() {
  showMembership(league.member === 'true');
  if (location.pathname !== path()) {
    history.replaceState(null, '', path() + location.search);
    // The tabs are not patched, since a refresh asks for fixed dates and these may follow the calendar.
    for (const tab of document.querySelectorAll('.leaderboard-tabs a')) Object.assign(tab, { pathname: path() });
  }
  if (wasMember) noteMembership(league.code ?? '');
}

async function findMoved() {
  const code = await findNewCode(league.code ?? '');
  return code ? `/leagues/${code}${new URL(byId('standings').dataset.href ?? '', location.href).search}` : null;
}

function showGone() {
  for (const part of document.querySelectorAll('#to-invite, #beside, .leaderboard-tabs')) part.remove();
  const text = 'Its code has been replaced, or the league has ended. A member can give you the new link.';
  showStatus('This link no longer works', text, h('a', { class: 'button', href: '/leagues' }, 'Your leagues'));
}

async function join() {
  await apiAs(viewer(), 'PUT', `${path()}/members/me`);
  showMembership(true);
  byId('join-title').focus();
  await showChange();
}

/**
 * The name is taken whether or not joining works, so its recovery code is shown first.
 * @param {import('../io/player.js').Player} player
 * @param {string} token
 */
async function joinAs(player, token) {
  fill(byId('join'), (recovery = recoveryCode(player, token)));
  await join().catch((error) => {
    toast(messageOf(error), { sticky: true });
    byId('join').append(joinButton('Join'));
  });
}

async function share() {
  if (await shareText(league.link ?? '')) toast('The link is copied.');
}

function rename() {
  askForName('Rename the league', league.name ?? '', async (name) => {
    await apiAs(viewer(), 'PATCH', path(), { name });
    await showChange();
  });
}

async function replace() {
  const text = 'The old link and code stop working. Members stay, and find the league on their Leagues page.';
  if (!(await confirm({ title: 'Replace the code?', text, yes: 'Replace', danger: true }))) return;
  location.replace(`/leagues/${(await apiAs(viewer(), 'POST', `${path()}/code`)).code}`);
}

/** @param {DOMStringMap} member */
async function remove({ id, name = '' }) {
  const text = 'They can join again with the link, unless you also replace the code.';
  if (!(await confirm({ title: withName('Remove {name}?', name), text, yes: 'Remove', danger: true }))) return;
  await apiAs(viewer(), 'DELETE', `${path()}/members/${id}`);
  byId('members-title').focus({ preventScroll: true });
  await showChange();
}

async function leave() {
  // Only the first member has a button for each of the others.
  const heir = document.querySelector('[data-action=remove]')?.getAttribute('data-name');
  /** @type {string | Node} */
  let text = 'Your runs stay on the public leaderboard. You can join again with the link.';
  if (document.querySelectorAll('#members li').length === 1) text = 'You are its only member, so the league ends.';
  else if (heir) text = withName(`{name} will run it from now on. ${text}`, heir);
  const title = withName('Leave {name}?', league.name ?? '');
  if (!(await confirm({ title, text, yes: 'Leave', danger: true }))) return;
  await apiAs(viewer(), 'DELETE', `${path()}/members/me`);
  forget();
  location.assign('/leagues');
}

if (!viewer()) byId('join').append(nameForm({ action: 'Join', onDone: joinAs }));
onActions({ join, share, rename, replace, remove, leave });
