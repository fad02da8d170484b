// The card beside a day's leaderboard with the house bots' scores, so that even an empty day has something to beat.

import { houseMarks } from '../../io/house.js';
import { fill, h } from '../common/dom.js';
import { HOUSE_NOTE, marksTable } from '../play/marks-table.js';

/** @type {Map<string, ReturnType<typeof houseMarks>>} A date is asked for once, so a live update costs no request. */
const asked = new Map();

/** Brings the card, if the page has one, up to date with the date and the viewer's score that the server put on it. */
export async function showToBeat() {
  const card = document.getElementById('to-beat');
  const date = card?.dataset.date;
  if (!date) return;
  if (!asked.has(date)) asked.set(date, houseMarks(date));
  const marks = (await asked.get(date)) ?? [];
  if (card.dataset.date !== date) return;
  const own = card.dataset.score ? { label: 'Your run', score: Number(card.dataset.score) } : null;
  const parts = marks.length > 0 ? [marksTable(marks, own), h('p', { class: 'fine' }, HOUSE_NOTE)] : [];
  fill(/** @type {HTMLElement} */ (card.querySelector('[data-keep]')), ...parts);
}
