// The card beside a day's leaderboard with the house bots' scores, so that even an empty day has something to beat.

import { houseMarks, loadHouse } from '../../io/house.js';
import { fill, h } from '../common/dom.js';
import { HOUSE_NOTE, marksTable } from '../play/marks-table.js';

/** Brings the card, if the page has one, up to date with the date and the viewer's score that the server put on it. */
export async function showToBeat() {
  const card = document.getElementById('to-beat');
  const date = card?.dataset.date;
  if (!date) return;
  await loadHouse(date);
  if (card.dataset.date !== date) return;
  const marks = houseMarks(date);
  const own = card.dataset.score ? { label: 'Your run', score: Number(card.dataset.score) } : null;
  const parts = marks.length > 0 ? [marksTable(marks, own), h('p', { class: 'fine' }, HOUSE_NOTE)] : [];
  fill(/** @type {HTMLElement} */ (card.querySelector('[data-keep]')), ...parts);
}
