// `/records`. No event tells of a move, so the games in play are asked for again now and then.

import { byId, fill, h } from '../ui/common/dom.js';
import { findNewCode, noteMembership } from '../ui/leaderboard/league-code.js';
import { followLeaderboard } from '../ui/leaderboard/public.js';

/** As many of the pauses that the server asks for, which are a second on a quiet one and grow with the crowd. */
const PAUSES = 5;

const league = byId('masthead').dataset;
const refresh = followLeaderboard({ onUpdate: followLeague, onGone: showGone, findMoved });
let isGone = false;

/**
 * @param {string} href
 * @param {string} code
 */
function inLeague(href, code) {
  const url = new URL(href, location.href);
  url.searchParams.set('league', code);
  return url.pathname + url.search;
}

function followLeague() {
  const { code, member } = league;
  if (!code) return;
  if (member === 'true') noteMembership(code);
  history.replaceState(null, '', inLeague(location.href, code) + location.hash);
  for (const tab of document.querySelectorAll('.leaderboard-tabs a')) {
    tab.setAttribute('href', inLeague(tab.getAttribute('href') ?? '', code));
  }
}

async function findMoved() {
  const code = league.code && (await findNewCode(league.code));
  return code ? inLeague(byId('standings').dataset.href ?? '', code) : null;
}

function showGone() {
  if (isGone) return;
  isGone = true;
  const text = 'This link no longer works: the league’s code has been replaced, or the league has ended. ';
  const notice = h('p', { class: 'notice warning', role: 'status' });
  fill(notice, text, h('a', { href: location.pathname }, 'See everyone’s records'));
  document.querySelector('.leaderboard-tabs')?.replaceWith(notice);
  for (const id of ['among', 'beside']) byId(id).remove();
}

async function followGames() {
  while (!isGone) {
    if (!document.hidden) await refresh();
    await pause();
  }
}

const pause = () => new Promise((resolve) => setTimeout(resolve, PAUSES * Number(byId('standings').dataset.pause)));

followLeague();
pause().then(followGames);
