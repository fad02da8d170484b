// What a game's ending leads with, the proudest first.

import { formatNumber } from './format.js';
import { formatSplit } from './sealed.js';

/** @import { Mark } from './marks.js' */

/**
 * @typedef {object} Achievement The first heads the result, and the others are its badges.
 * @property {string} text It may hold `{name}`.
 * @property {string} [name]
 * @property {string} [href] Where its badge leads.
 * @property {'title' | 'badge'} [only] For what the result tells elsewhere too, and for what is too small to head it.
 */

/** @typedef {{rank: number, total: number}} Place */
/** @typedef {{score: number, won: boolean}} Ended */
/** @typedef {'day' | 'week' | 'month' | 'allTime'} Period */

const PODIUM = 3;
/** @type {Record<Period, (rank: string, total: string) => string>} The longest first. */
const PLACES = {
  allTime: (rank) => `You are #${rank} of all time`,
  month: (rank, total) => `You are #${rank} of ${total} this month`,
  week: (rank, total) => `You are #${rank} of ${total} this week`,
  day: (rank, total) => `You are #${rank} of ${total} today`,
};

/** @param {(Achievement | false | null | undefined)[]} list */
const present = (list) => /** @type {Achievement[]} */ (list.filter(Boolean));

/** @param {Ended} game */
const win = ({ won }) => won && { text: 'You won!' };

/**
 * @param {Ended} game
 * @param {Mark | null | undefined} friend
 * @returns {Achievement | null}
 */
const beaten = ({ score }, friend) =>
  friend && score > friend.score ? { text: 'You beat {name}!', name: friend.name, only: 'title' } : null;

/**
 * @typedef {object} DailyFacts
 * @property {Mark[]} marks
 * @property {boolean} isBestOfDay Whether no other attempt of the player's has scored more.
 * @property {Place & {isOwn: boolean}} [place] Among people. Without `isOwn`, another attempt has earned it.
 * @property {{days: number, href: string}} [streak]
 */

/**
 * @param {Ended} game
 * @param {DailyFacts} facts
 */
export function dailyAchievements(game, { marks, isBestOfDay, place, streak }) {
  const passed = marks.filter(({ score }) => game.score > score);
  const bot = passed.findLast(({ kind }) => kind === 'house');
  const rank = place && place.total > 1 && {
    text: `You are #${formatNumber(place.rank)} of ${formatNumber(place.total)}`,
  };
  const isProud = place?.isOwn && place.rank < place.total;
  return present([
    isProud && rank,
    beaten(game, marks.find(({ kind }) => kind === 'friend')),
    isBestOfDay && passed.some(({ kind }) => kind === 'best') && { text: 'Your best daily yet!' },
    win(game),
    streak && streak.days > 0 && {
      text: `${formatNumber(streak.days)}-day streak`,
      href: streak.href,
      ...(streak.days === 1 && { only: 'badge' }),
    },
    bot && { text: 'You beat house bot {name}', name: bot.name, only: 'title' },
    !isProud && rank && { ...rank, only: 'badge' },
  ]);
}

/**
 * @param {Ended & {size: number}} game
 * @param {{friend: Mark | null, isBest: boolean, usedTools: boolean}} facts
 */
export function freeAchievements(game, { friend, isBest, usedTools }) {
  const board = `${game.size}×${game.size}`;
  return present([
    !usedTools && beaten(game, friend),
    isBest && { text: usedTools ? `Your best on ${board} with tools!` : `Your best on ${board}!` },
    win(game),
  ]);
}

/**
 * @param {Ended & {size: number}} game
 * @param {object} facts
 * @param {Mark | null} facts.friend
 * @param {boolean} [facts.isRecord]
 * @param {number} [facts.fastest] Its time to 2048, if that is the player's best.
 * @param {Partial<Record<Period, Place>>} [facts.places] Those among people that this game has earned.
 */
export function sealedAchievements(game, { friend, isRecord, fastest, places = {} }) {
  const ahead = /** @type {Period[]} */ (Object.keys(PLACES)).flatMap((period) => {
    const place = places[period];
    if (!place || place.rank === place.total) return [];
    return [{ rank: place.rank, text: PLACES[period](formatNumber(place.rank), formatNumber(place.total)) }];
  });
  const [podium, nearest] = [ahead.find(({ rank }) => rank <= PODIUM), ahead.at(-1)];
  return present([
    podium && { text: podium.text, only: 'title' },
    beaten(game, friend),
    isRecord && { text: `A new personal record on ${game.size}×${game.size}!` },
    fastest !== undefined && { text: `Your fastest 2048 yet: ${formatSplit(fastest)}!` },
    win(game),
    nearest && { text: nearest.text, only: 'title' },
  ]);
}
