// The ways back from `/race`: to a race that is running, to a tournament, and to the results of past ones.

import { openAndPast } from '../../core/own-rooms.js';
import { formatStart } from '../../core/tournament.js';
import { ownRooms } from '../../io/own-rooms.js';
import { currentPlayer, onPlayerChange } from '../../io/player.js';
import { byId, fill, h } from '../common/dom.js';

/** @import { OwnRoom } from '../../core/own-rooms.js' */

const WAY_BACK = { casual: 'Back to your race', match: 'Back to your match', tournament: 'Open your tournament' };

/** @param {OwnRoom} room */
function openRow({ code, format, time }) {
  const note = format === 'tournament' ? formatStart(time) : 'Its clock does not wait.';
  return h('li', { class: 'notice' }, h('a', { href: `/race/${code}` }, WAY_BACK[format]), h('span', {}, note));
}

/** @param {OwnRoom} room */
function pastRow({ result, time }) {
  return h('li', {}, h('a', { href: `/results/${result}/table` }, `Result of ${formatStart(time)}`));
}

function show() {
  const player = currentPlayer();
  const { open, past } = openAndPast(player ? ownRooms(player.id) : [], Date.now());
  fill(byId('open-rooms'), ...open.map(openRow));
  fill(byId('past-tournaments'), ...past.map(pastRow));
  byId('open-rooms').hidden = open.length === 0;
  byId('past-tournaments').hidden = past.length === 0;
}

export function showOwnRooms() {
  addEventListener('pageshow', show);
  onPlayerChange(show);
  show();
}
