// All the scores to beat: as a list in a dialog, and summed up on a result.

import { counted, formatNumber } from '../../core/format.js';
import { answerText } from '../../core/share-text.js';
import { forgetFriend, friendOn } from '../../io/friends.js';
import { openDialog } from '../common/dialog.js';
import { button, h, withName } from '../common/dom.js';
import { copyButton, shareText } from '../common/share.js';
import { HOUSE_NOTE, marksTable } from './marks-table.js';
import './dialog-styles.js';

/** @import { Mark } from '../../core/marks.js' */

/** @type {Record<string, string | undefined>} */
const FRIEND_NOTES = {
  '': 'The score of {name} comes from their link. The server has not checked it.',
  bots: 'The score of {name} is a bot’s.',
  freestyle: 'The score of {name} is ranked apart, in Freestyle.',
};

/**
 * @param {Mark[]} marks Lowest first.
 * @param {number} score
 * @param {string} tiles
 */
export function showMarks(marks, score, tiles) {
  const friend = friendOn(tiles);
  const note = friend && FRIEND_NOTES[friend.division];
  const stop = () => {
    forgetFriend(tiles);
    dialog.close();
  };
  const dialog = openDialog(
    'Scores to beat',
    marksTable(marks, { label: 'This game', score }),
    marks.some(({ kind }) => kind === 'house') && h('p', { class: 'fine' }, HOUSE_NOTE),
    friend && note && h('p', { class: 'fine' }, withName(note, friend.name)),
    friend && button(withName('Stop chasing {name}', friend.name), stop),
  );
}

/**
 * How far up the house's ladder a score has come, beside the player's average. Null if there is neither.
 * @param {Mark[]} marks Lowest first.
 * @param {number} score
 */
export function marksSummary(marks, score) {
  const bots = marks.filter(({ kind }) => kind === 'house');
  const average = marks.find(({ kind }) => kind === 'average');
  const next = bots.find((bot) => bot.score >= score);
  if (bots.length === 0 && !average) return null;
  /** @type {(label: string | Node, figure: string) => HTMLElement} */
  const line = (label, figure) => h('p', {}, label, ' ', h('b', {}, figure));
  const steps = bots.map((bot) => h('i', { class: bot.score < score && 'passed' }));
  return h(
    'div',
    { class: 'ladder' },
    bots.length > 0 && line('House bots passed', `${next ? bots.indexOf(next) : bots.length} of ${bots.length}`),
    bots.length > 0 && h('div', { 'aria-hidden': 'true' }, ...steps),
    next && line(withName('Next to beat: {name}', next.name), formatNumber(next.score)),
    average && line('Your average', formatNumber(average.score)),
  );
}

/**
 * How the game stands against a friend's, with the offer to send it back.
 * @param {Mark} friend
 * @param {number} score
 * @param {() => string} result What Share would send.
 */
export function friendVerdict(friend, score, result) {
  const gap = counted(Math.abs(score - friend.score), 'point');
  const [ahead, behind] = [`You are ${gap} ahead of {name}.`, `You are ${gap} behind {name}.`];
  const text = score === friend.score ? 'You are level with {name}.' : score > friend.score ? ahead : behind;
  const answer = copyButton('Answer', () => `${answerText(score, friend.score)}\n${result()}`, shareText);
  const kind = score > friend.score ? 'good' : '';
  return h('div', { class: `notice against ${kind}` }, h('p', {}, withName(text, friend.name)), answer);
}
