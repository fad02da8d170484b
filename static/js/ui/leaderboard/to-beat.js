// The card beside a day's leaderboard with the house bots' scores, so that even an empty day has something to beat.

import { loadMarks, marksOf, onMarksChange } from '../../io/daily-marks.js';
import { fill, h } from '../common/dom.js';
import { HOUSE_NOTE, marksTable } from '../play/marks-table.js';

let askedFor = '';

/** Brings the card, if the page has one, up to date with the date and the viewer's score that the server put on it. */
export function showToBeat() {
  const card = document.getElementById('to-beat');
  if (!card) return;
  const { date = '', score } = card.dataset;
  if (date !== askedFor) loadMarks((askedFor = date));
  const marks = marksOf(date);
  const own = score ? { label: 'Your run', score: Number(score) } : null;
  const parts = [marksTable(marks, own), h('p', { class: 'fine' }, HOUSE_NOTE)];
  const content = /** @type {HTMLElement} */ (card.querySelector('[data-keep]'));
  fill(content, ...(marks.some(({ kind }) => kind === 'house') ? parts : []));
}

onMarksChange(showToBeat);
