// `/results/{id}` and a tournament's table. The server has drawn them; this adds the chart and the text for a chat.

import { resultText, tableText } from '../core/result-text.js';
import { api, messageOf } from '../io/api.js';
import { currentPlayer } from '../io/player.js';
import { button, byId, fill, h } from '../ui/common/dom.js';
import { copyButton } from '../ui/common/share.js';
import { scoreChart } from '../ui/race/chart.js';

/** @import { KeptResult } from '../core/result-text.js' */

const { result: id = '', shows } = byId('result').dataset;
/** Where a failure to load is told. */
const status = byId(shows === 'round' ? 'scores' : 'failure');

/** @param {KeptResult} result */
function drawChart({ games, started_at: start, ended_at: end }) {
  const charted = games.flatMap(({ player, moves, scores }) => (moves && scores ? [{ player, moves, scores }] : []));
  if (charted.length === 0) return fill(status, h('p', { class: 'muted' }, 'There is no move to chart.'));
  const isPart = games.some(({ scores }) => !scores);
  fill(
    status,
    scoreChart(charted, Math.max(1, (Date.parse(end) - Date.parse(start)) / 1000)),
    isPart && h('p', { class: 'fine' }, 'The chart has the five leaders, and you if you took part.'),
  );
}

async function load() {
  try {
    const result = await api('GET', `/results/${id}`);
    const write = shows === 'round' ? resultText : tableText;
    const url = location.origin + location.pathname;
    const copy = copyButton('Copy as text', () => write(result, url, currentPlayer()?.id));
    byId('copy').replaceWith(Object.assign(copy, { id: 'copy' }));
    if (shows === 'round') drawChart(result);
    else status.hidden = true;
  } catch (error) {
    const notice = h('p', { class: 'notice bad' }, `Part of this page did not load. ${messageOf(error)}`);
    fill(status, notice, button('Try again', load));
    status.hidden = false;
  }
}

load();
