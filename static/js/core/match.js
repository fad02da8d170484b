// A quick match in words: who the rival is, who won and why, and what that did to the rating.

import { counted } from './format.js';

/** @import { Finish, Rating, RatingChange, Standing } from './race.js' */

/** @param {number} value */
export const formatRating = (value) => String(Math.round(value));

/**
 * The difference of the two ratings as they are shown.
 * @param {RatingChange} change
 */
export const gainOf = ({ before, after }) => Math.round(after) - Math.round(before);

/**
 * +12, −7 or ±0.
 * @param {number} gain
 */
export const formatGain = (gain) => `${gain > 0 ? '+' : gain < 0 ? '−' : '±'}${Math.abs(gain)}`;

/**
 * @param {boolean} isBot
 * @param {Rating} rating
 */
export function describeRival(isBot, rating) {
  const value = formatRating(rating.value);
  if (isBot) return `A bot, rated ${value}`;
  if (rating.games === 0) return 'Their first match';
  return rating.provisional ? `Rated ${value}, provisional` : `Rated ${value}`;
}

/**
 * The headline, in which `{name}` stands for `name`, and the sentence under it.
 * @param {Finish} finish
 * @param {string | null} you
 * @returns {{title: string, name?: string, reason: string, won?: boolean}}
 */
export function matchVerdict(finish, you) {
  const [first, second] = finish.standings;
  if (!second) return { title: 'The match is over', reason: 'One of its players is no longer shown.' };
  if (!hasBegun(finish)) return { title: 'The match never began', reason: 'Nobody made a move.' };
  if (finish.drawn) return { title: 'A draw', reason: `Both scored ${counted(first.score, 'point')}.` };
  const margin = counted(first.score - second.score, 'point');
  const walkedOut = second.walked_out && !first.walked_out;
  if (first.player.id === you) {
    return { title: 'You win!', reason: walkedOut ? 'Your rival left.' : `You were ahead by ${margin}.`, won: true };
  }
  if (second.player.id !== you) {
    const reason = walkedOut ? 'Their rival left.' : `They were ahead by ${margin}.`;
    return { title: '{name} wins', name: first.player.name, reason };
  }
  if (walkedOut) return { title: 'You lost', reason: 'You left while you could still move.' };
  const reason = second.over ? 'You ran out of moves, and your rival scored more.' : `You were behind by ${margin}.`;
  return { title: 'You lost', reason };
}

/** @param {Finish} finish */
const hasBegun = ({ standings }) => standings.some((standing) => standing.move_count > 0 || standing.walked_out);

/**
 * What to say of the player's rating, besides its figures.
 * @param {Finish} finish
 * @param {Standing['rating']} change Undefined until the stored result has come.
 */
export function ratingNote(finish, change) {
  if (!finish.rated) {
    if (finish.standings.length < 2) return 'This match is not rated, because only one player is left in it.';
    if (!hasBegun(finish)) return 'This match is not rated, because it never began.';
    return 'This match is not rated, because the server was interrupted during it.';
  }
  if (change === undefined) return 'Fetching your rating…';
  if (change === null) return 'This match has not changed your rating.';
  if (change.refunded) return 'Your rival’s game was found unfair, so any points that you lost have been given back.';
  return change.provisional ? 'Your rating is provisional: it moves in big steps until you have played more.' : '';
}
