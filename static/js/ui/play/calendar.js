// The calendar of past dailies, each marked with the best score of this device or its player.

import { addDays } from '../../core/calendar.js';
import { formatDate, formatNumber } from '../../core/format.js';
import { loadRanked } from '../../io/daily-runs.js';
import { currentPlayer } from '../../io/player.js';
import { readBests } from '../../io/saves.js';
import { openDialog } from '../common/dialog.js';
import { fill, h } from '../common/dom.js';
import './dialog-styles.js';

const WEEKDAYS = ['Mon', 'Tue', 'Wed', 'Thu', 'Fri', 'Sat', 'Sun'];

/** @param {string} date */
const firstOfMonth = (date) => `${date.slice(0, 7)}-01`;

/**
 * @param {string} shown The date being played.
 * @param {string} today
 */
export function showCalendar(shown, today) {
  let first = firstOfMonth(shown);
  const title = h('h3', { 'aria-live': 'polite' });
  const body = h('tbody');

  /** @param {string} date */
  function day(date) {
    const number = String(Number(date.slice(8)));
    if (firstOfMonth(date) !== first) return h('td');
    if (date > today) return h('td', { class: 'muted' }, number);
    const { score, tile } = readBests(`daily:${date}`).plain;
    const played = score > 0 ? `, best ${formatNumber(score)}, top tile ${tile}` : '';
    const attributes = {
      href: `/daily/${date}`,
      class: score > 0 && 'tile',
      'data-value': score > 0 && tile,
      'aria-current': date === shown && 'date',
      'aria-label': formatDate(date) + played,
    };
    return h('td', {}, h('a', attributes, number, score > 0 && h('small', { 'data-text': tile })));
  }

  function render() {
    const monday = addDays(first, -((new Date(first).getUTCDay() + 6) % 7));
    const week = (/** @type {number} */ n) => h('tr', {}, ...WEEKDAYS.map((_, i) => day(addDays(monday, 7 * n + i))));
    title.textContent = formatDate(first, { month: 'long', year: 'numeric' });
    later.ariaDisabled = String(first >= firstOfMonth(today));
    // Always six weeks, so that the month buttons stay under the finger.
    fill(body, ...[0, 1, 2, 3, 4, 5].map(week));
  }

  /** @type {(label: string, sign: string, days: number) => HTMLButtonElement} */
  const turn = (label, sign, days) => {
    const onclick = () => {
      const next = firstOfMonth(addDays(first, days));
      if (days < 0 || next <= today) first = next;
      render();
    };
    return h('button', { type: 'button', class: 'button square', 'aria-label': label, onclick }, sign);
  };
  const later = turn('Next month', '→', 31);
  const head = h('thead', {}, h('tr', {}, ...WEEKDAYS.map((name) => h('th', { scope: 'col' }, name))));
  render();
  openDialog(
    'Past days',
    h('div', { class: 'cluster spread' }, turn('Previous month', '←', -1), title, later),
    h('table', { class: 'month' }, head, body),
    h('p', { class: 'fine' }, 'A day that has closed is played unranked. You still see the rank you would have had.'),
  );
  const player = currentPlayer();
  // Drawing the days again would take the focus from one of them.
  if (player) loadRanked(player).then(() => body.contains(document.activeElement) || render());
}
