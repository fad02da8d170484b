// What any page tells a returning player: that waiting runs have gone, that a run still needs a name, that the
// device has been signed out, that a notice is unread, and that they have been removed from a league.

import { formatDate } from '../../core/format.js';
import { dailyLink } from '../../core/run.js';
import { bestUnranked } from '../../io/daily-runs.js';
import { findLostLeagues, forgetLeague } from '../../io/leagues.js';
import { onOutboxChange, sendWaiting } from '../../io/outbox.js';
import { currentPlayer, onPlayerChange, serverAnswered, signedOutPlayer, unreadNotices } from '../../io/player.js';
import { read, remove, write } from '../../io/storage.js';
import { withName } from '../common/dom.js';
import { toast } from '../common/notices.js';
import { showSignedOut, signedOutText } from './signed-out.js';

/** @param {string} date */
const dayOf = (date) => formatDate(date, { day: 'numeric', month: 'long' });

/** @param {() => unknown} callback Called when the player acts on the page, and so has seen what it says. */
function onceSeen(callback) {
  const seen = new AbortController();
  seen.signal.addEventListener('abort', callback);
  for (const type of ['pointerdown', 'keydown']) addEventListener(type, () => seen.abort(), { signal: seen.signal });
}

let dismissSignedOut = () => {};

/** Said until the player has acted on a page that said it, since some pages reload at this very news. */
function tellSignedOut() {
  dismissSignedOut();
  const player = signedOutPlayer();
  if (!player || read('signed-out').told || location.pathname === '/account') return;
  dismissSignedOut = showSignedOut(signedOutText(player));
  onceSeen(() => signedOutPlayer() && write('signed-out', { ...player, told: true }));
}

async function tellOfLostLeagues() {
  const player = (await serverAnswered()) && currentPlayer();
  if (!player) return;
  for (const { code, name } of await findLostLeagues(player).catch(() => [])) {
    toast(withName('You are no longer in the league {name}.', name), { sticky: true });
    onceSeen(() => forgetLeague(player, code));
  }
}

function tellOfNotices() {
  if (unreadNotices() === 0 || location.pathname === '/account') return;
  const text = unreadNotices() === 1 ? 'There is a notice for you.' : 'There are notices for you.';
  toast(text, { actions: { Read: () => location.assign('/account#notices') } });
}

/** For a run that a visitor finished offline. The daily's own page has a line for it. */
async function remind() {
  if (!read('reminder') || location.pathname.startsWith('/daily') || !(await serverAnswered())) return;
  remove('reminder');
  const save = bestUnranked(Date.now()).at(-1);
  if (!save) return;
  const text = currentPlayer()
    ? `Your run of ${dayOf(save.date)} is not ranked yet.`
    : `Your run of ${dayOf(save.date)} needs a name to be ranked.`;
  toast(text, { actions: { 'Submit it': () => location.assign(dailyLink(save)) } });
}

export function tellNews() {
  onOutboxChange(({ date, late, answer, refusal }) => {
    if (!date || !late) return;
    if (answer) toast(`Your run of ${dayOf(date)} has been sent.`);
    else toast(`Your run of ${dayOf(date)} could not be ranked. ${refusal?.message}`, { sticky: true });
  });
  onPlayerChange(tellSignedOut);
  addEventListener('online', remind);
  serverAnswered().then(tellSignedOut).then(tellOfNotices);
  tellOfLostLeagues();
  remind();
  sendWaiting();
}
