// A friend's score in free play. The page fetches this only if a link has brought one.
//
//   chasing   is set while one is on show, so that theme.js can keep room for it at the next load

import { freeTiles, friendInFreePlay, onFriendChange } from '../../io/friends.js';
import { remove, write } from '../../io/storage.js';
import { byId, h } from '../common/dom.js';
import { loadStyles } from '../common/styles.js';
import { Chase, followFriendLink } from './chase.js';

/** @import { Run } from '../../core/run.js' */

const chase = new Chase(h('div', { id: 'chase', hidden: true }));
/** @type {Run | undefined} */
let shown;

function aim() {
  if (!shown) return;
  const friend = friendInFreePlay(shown);
  chase.aimAt(freeTiles(shown), friend ? [friend] : []);
  chase.element.hidden = !friend;
  document.documentElement.dataset.chase = String(friend !== null);
  if (friend) write('chasing', {});
  else remove('chasing');
}

/** @param {Run} run The one on the board. */
export function render(run) {
  const isOther = run.id !== shown?.id;
  shown = run;
  if (isOther) aim();
  chase.follow(run.id, run.game);
}

/**
 * @param {Run} run
 * @param {URLSearchParams} link
 */
export function meet(run, link) {
  const isItsLink = link.get('seed') === run.game.seed && !run.practice;
  followFriendLink(freeTiles(run), isItsLink ? link : new URLSearchParams());
  render(run);
}

onFriendChange(aim);
loadStyles('chase').then(() => byId('prompt').before(chase.element));
