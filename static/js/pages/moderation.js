// The moderators' pages. The server has drawn them; this adds an entry's replay, and sends decisions.

import { dailySeed } from '../core/calendar.js';
import { Game } from '../core/game.js';
import { ApiError, messageOf } from '../io/api.js';
import { apiAs } from '../io/player.js';
import { followViewer } from '../ui/account/viewer.js';
import { confirm } from '../ui/common/dialog.js';
import { button, byId, fill, h, withName } from '../ui/common/dom.js';
import { askForName, askForText, busyWith } from '../ui/common/requests.js';
import { Replay } from '../ui/study/replay.js';

const moderator = followViewer()();
const { subject, name = '', replay } = document.getElementById('studio')?.dataset ?? {};
const path = `/moderation/cases/${subject}`;

async function loadReplay() {
  try {
    const { run, game, times } = await apiAs(moderator, 'GET', path);
    const played = run
      ? Game.replay(dailySeed(run.date), 4, run.moves)
      : Game.replay(game.seed, game.size, game.moves, game.start?.flat());
    const player = new Replay();
    if (times) player.offerRealPace(times);
    player.load(played);
    byId('replay-status').remove();
  } catch (error) {
    const notice = h('p', { class: 'notice bad' }, `The replay did not load. ${messageOf(error)}`);
    fill(byId('replay-status'), notice, button('Try again', loadReplay));
  }
}

/** @param {string} action */
async function decide(action) {
  const reason = byId('reason', HTMLTextAreaElement).value;
  const send = async (/** @type {string | undefined} */ newName) => {
    const { id } = await apiAs(moderator, 'POST', `${path}/actions`, { action, reason, name: newName });
    location.assign(`/moderation?done=${id}`);
  };
  if (action === 'rename') return askForName('Rename this player', name, send);
  const text = withName('{name} leaves every leaderboard, and can send no more runs. Nothing is deleted.', name);
  if (action === 'ban' && !(await confirm({ title: 'Ban this player?', text, yes: 'Ban', danger: true }))) return;
  await send(undefined);
}

/** @param {unknown} error */
function showRefusal(error) {
  const isStale = error instanceof ApiError && error.code === 'out_of_order';
  const link = isStale && h('a', { href: location.pathname }, 'See how it stands');
  fill(byId('refusal'), messageOf(error), link && ' ', link);
}

/** @param {string} id */
function undo(id) {
  askForText({ title: 'Undo this action', label: 'Reason', action: 'Undo' }, async (reason) => {
    const undoing = await apiAs(moderator, 'POST', `/moderation/log/${id}/undo`, { reason });
    if (location.pathname === '/moderation') location.replace(`/moderation?done=${undoing.id}`);
    else location.reload();
  });
}

for (const control of document.querySelectorAll('[data-undo]')) {
  control.addEventListener('click', () => undo(control.getAttribute('data-undo') ?? ''));
}
document.getElementById('decision')?.addEventListener('submit', (event) => {
  event.preventDefault();
  const { submitter } = /** @type {SubmitEvent} */ (event);
  if (!(submitter instanceof HTMLButtonElement)) return;
  fill(byId('refusal'));
  busyWith(submitter, () => decide(submitter.value), showRefusal);
});
if (replay === 'true') loadReplay();
