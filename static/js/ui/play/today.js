// The figures of what is on today, beside the board at `/`. Where there are none, the page's own words stand.

import { localDate, nextLocalMidnight } from '../../core/calendar.js';
import { counted, formatNumber } from '../../core/format.js';
import { api } from '../../io/api.js';
import { isPlayable } from '../../io/owners.js';
import { keysStarting, onOtherTabWrite, read, readText } from '../../io/storage.js';
import { byId, fill, withName } from '../common/dom.js';

/** @typedef {{player: {name: string}, division: string, rank: number, total: number, score: number}} Place */
/** @typedef {{total: number, leader: Place | null, own: Place | null, streak: number, playing: number}} Overview */

const REFRESH = 60_000;

/** @param {string} name */
function line(name) {
  const element = byId(`today-${name}`);
  const usual = element.textContent;
  return (/** @type {import('../common/dom.js').Child} */ words) => fill(element, words || usual);
}

const [daily, puzzles, leader, streak, crowd] = ['daily', 'puzzles', 'leader', 'streak', 'crowd'].map(line);
let asked = new AbortController();
let timer = 0;
/** The date and the player whose figures are on show. */
let subject = '';

/** @param {{id: string, move_count: number}} save Whether the server has had its say on it, as it stands. */
const isAnswered = (save) => read(`receipt:${save.id}`)?.move_count === save.move_count;

/**
 * @param {string} date
 * @param {Overview} [overview]
 */
function standing(date, overview) {
  const [own, save] = [overview?.own, read(`run:daily:${date}`)];
  if (save?.score > (own?.score ?? 0) && isPlayable(save.id) && !isAnswered(save)) {
    const score = counted(save.score, 'point');
    if (!save.over) return `Carry on from ${score}.`;
    return overview ? `Rank your run of ${score}.` : `You made ${score}.`;
  }
  if (!own) return overview?.streak ? 'Play to keep your streak.' : '';
  const [rank, total, score] = [own.rank, own.total, own.score].map(formatNumber);
  if (own.division !== 'people') return `Your ${score} is ranked apart.`;
  return own.total > 1 ? `You are #${rank} of ${total}, with ${score}.` : `First to play today, with ${score}.`;
}

/** @param {Overview} overview */
function headcount({ total, playing }) {
  const counts = [total && `${counted(total, 'player')} today`, playing && `${formatNumber(playing)} playing live`];
  return counts.filter(Boolean).join(' · ') || 'All quiet so far today.';
}

/**
 * @param {string} date
 * @param {Overview} [overview]
 */
function show(date, overview) {
  const first = overview?.leader;
  daily(standing(date, overview));
  if (first) leader(withName(`${formatNumber(first.score)} by {name}`, first.player.name));
  else leader(overview && 'Nobody yet. First place is free.');
  streak(overview?.streak ? `${overview.streak}-day streak` : '');
  crowd(overview && headcount(overview));
}

/** @param {string} date */
async function showPuzzles(date) {
  // A first visit has no answers, and does not fetch the code that reads them.
  const module = keysStarting('practice:').length > 0 ? await import('../../io/puzzles.js').catch(() => null) : null;
  const solved = module?.answersOf(date).solved ?? [];
  if (solved.length === 5) puzzles(`You solved ${solved.filter(Boolean).length} of 5. More tomorrow.`);
  else puzzles(solved.length > 0 && `${solved.length} of 5 answered.`);
}

export async function showToday() {
  clearTimeout(timer);
  asked.abort();
  if (document.hidden) return;
  const { signal } = (asked = new AbortController());
  const date = localDate(Date.now());
  timer = setTimeout(showToday, Math.min(REFRESH, nextLocalMidnight(Date.now()) - Date.now()));
  // Yesterday's figures, or another player's, do not wait for the answer.
  if (subject !== date + readText('player')) show(date);
  subject = date + readText('player');
  showPuzzles(date);
  const overview = await api('GET', `/daily/${date}/overview`, undefined, signal).catch(() => undefined);
  if (!signal.aborted) show(date, overview);
}

document.addEventListener('visibilitychange', showToday);
addEventListener('online', showToday);
onOtherTabWrite((key) => /^(player|ranked:|practice:)/.test(key) && showToday());
