// The result card of a sealed game: records, ranks, splits, and the check of the seed.

import { sealedAchievements } from '../../core/achievements.js';
import { formatNumber } from '../../core/format.js';
import { periodsOf, recordBoard } from '../../core/sealed.js';
import { api, messageOf } from '../../io/api.js';
import { followDivision } from '../../io/division.js';
import { setApartNotice } from '../account/appeal.js';
import { codeOffer } from '../account/keep-code.js';
import { button, figure, fill, h } from '../common/dom.js';
import { copyButton, shareText } from '../common/share.js';
import { friendVerdict } from '../play/marks.js';
import { openResult } from '../play/result.js';
import { splitTable } from './splits.js';

/** @import { Period, Place } from '../../core/achievements.js' */
/** @import { FinishedGame, PersonalRecords, Split } from '../../core/sealed.js' */

const PERIOD_NAMES = { day: 'Today', week: 'Week', month: 'Month', allTime: 'All time' };
/** @type {Record<string, string | undefined>} */
const TITLES = { resigned: 'You resigned', limit: 'The move limit is reached' };

/**
 * @param {FinishedGame} finished
 * @param {PersonalRecords} personal
 */
function recordsSet({ id, size, score }, { records }) {
  const own = records.filter(({ game_id: gameId }) => gameId === id && score > 0);
  const isByScore = (/** @type {{board: string}} */ { board }) => board === recordBoard(size);
  return { isRecord: own.some(isByScore), fastest: own.find((record) => !isByScore(record))?.milliseconds };
}

/**
 * The player's rank in each period. It is that of their best game there, which may be an earlier one.
 * @param {FinishedGame} finished
 * @returns The view of them, and the places among people that this game has earned.
 */
async function ranks({ id, size, division, player, finished_at: finishedAt }) {
  const periods = periodsOf(finishedAt);
  /** @type {Partial<Record<Period, Place>>} */
  const places = {};
  let countsEverywhere = true;
  const rank = async (/** @type {Period} */ name) => {
    const query = new URLSearchParams({ period: periods[name], division });
    const path = `/records/${recordBoard(size)}?${query}`;
    const { entries, total } = await api('GET', `${path}&around=${player.id}&limit=1`);
    const own = entries.find((/** @type {any} */ entry) => entry.player.id === player.id);
    countsEverywhere &&= own?.game_id === id;
    if (!own) return figure(PERIOD_NAMES[name], '–');
    if (total === 1) return figure(PERIOD_NAMES[name], h('small', {}, h('a', { href: path }, 'Only you')));
    if (own.game_id === id && division === 'people') places[name] = { rank: own.rank, total };
    const place = h('a', { href: path }, `#${formatNumber(own.rank)}`);
    return figure(PERIOD_NAMES[name], place, h('small', {}, `of ${formatNumber(total)}`));
  };
  const figures = await Promise.all([rank('day'), rank('week'), rank('month'), rank('allTime')]);
  const note = h('p', { class: 'fine' }, 'Your best game of each period is the one that is ranked.');
  return { places, view: [h('dl', { class: 'stats figures ranks' }, ...figures), countsEverywhere ? null : note] };
}

/**
 * @param {FinishedGame} finished
 * @param {object} options
 * @param {import('../../core/game.js').Game} options.game
 * @param {Split[]} options.bestSplits From before this game.
 * @param {HTMLElement} options.seedCheck
 * @param {import('../../core/marks.js').Mark | null} options.friend
 * @param {() => unknown} options.restart
 */
export function showResult(finished, { game, bestSplits, seedCheck, friend, restart }) {
  const { id, size, score, player, max_tile: tile } = finished;
  const standing = h('div', { class: 'stack tight', 'aria-live': 'polite' });
  let loads = 0;

  /** @param {FinishedGame & {hidden?: boolean}} stored */
  async function loadStanding(stored) {
    const load = ++loads;
    fill(standing, h('p', { class: 'fine' }, 'Looking up your rank…'));
    try {
      const personal = await api('GET', `/players/${player.id}/records`);
      const { places, view } = stored.hidden ? { places: {}, view: [] } : await ranks(stored);
      if (load !== loads) return;
      leadWith(sealedAchievements(finished, { friend, places, ...recordsSet(finished, personal) }));
      fill(standing, ...view, setApartNotice('game', stored, player.id));
    } catch (error) {
      const text = `The game is stored, but its rank did not load. ${messageOf(error)}`;
      if (load !== loads) return;
      fill(standing, h('p', { class: 'notice warning' }, text), button('Try again', () => loadStanding(stored)));
    }
  }

  const again = () => {
    dialog.close();
    restart();
  };
  const link = `${location.origin}/games/${id}`;
  const text = () => `I scored ${formatNumber(score)} and made ${tile} in a sealed ${size}×${size} game: ${link}`;
  const actions = [
    h('a', { class: 'button', href: link }, 'Review'),
    copyButton('Share', text, shareText, 'primary'),
    button('New game', again),
  ];
  // A check that has failed must not wait below the fold.
  const hasPassed = seedCheck.dataset.check === 'passed';
  const { dialog, leadWith } = openResult(
    { game, elapsed: finished.milliseconds },
    {
      title: game.over ? undefined : (TITLES[finished.ending] ?? 'The game has ended'),
      achievements: sealedAchievements(finished, { friend }),
      caption: `Sealed ${size}×${size}`,
      standing: [!hasPassed && seedCheck, friend && friendVerdict(friend, score, text), codeOffer(player), standing],
      details: [splitTable(finished.splits, bestSplits), hasPassed && seedCheck],
      actions,
      shortcuts: { restart },
    },
  );
  loadStanding(finished);
  followDivision(`/games/${id}`, finished, () => dialog.open, loadStanding);
}
