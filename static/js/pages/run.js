// `/runs/{id}`. The server has drawn the result; this adds the replay and review, for those who may see them.

import { dailySeed } from '../core/calendar.js';
import { Game } from '../core/game.js';
import { api, messageOf } from '../io/api.js';
import { showSetApart } from '../ui/account/appeal.js';
import { button, byId, fill, h } from '../ui/common/dom.js';
import { loadOrWarn } from '../ui/common/notices.js';
import { vrsButton } from '../ui/import/vrs-button.js';
import { followEvidence } from '../ui/study/evidence.js';
import { Replay } from '../ui/study/replay.js';
import { Review } from '../ui/study/review.js';
import { copyButton, shareText } from '../ui/common/share.js';

const { run: id = '', ...flags } = byId('studio').dataset;
const [owner, closed] = [flags.owner === 'true', flags.closed === 'true'];

async function load() {
  try {
    const run = await api('GET', `/runs/${id}`);
    if (owner) showSetApart('run', run);
    /** @type {import('../ui/study/review.js').Source} */
    const source = ({ from, limit }, signal) =>
      api('GET', `/runs/${id}/review?from=${from}&limit=${limit}`, undefined, signal);
    const game = Game.replay(dailySeed(run.date), 4, run.moves);
    new Review(new Replay()).open(game, source, closed);
    if (closed) byId('run-actions').append(vrsButton(game) || '');
  } catch (error) {
    const notice = h('p', { class: 'notice bad' }, `The replay did not load. ${messageOf(error)}`);
    fill(byId('verdict'), notice, button('Try again', load));
  }
}

async function report() {
  (await loadOrWarn(import('../ui/study/report.js')))?.showReport(`/runs/${id}`, 'Report this run');
}

const link = () => location.origin + location.pathname;
byId('run-actions').append(copyButton('Share', link, shareText, owner ? 'primary' : ''));
if (!owner) byId('run-actions').append(button('Report', report));
if (owner || closed) load();
followEvidence();
