// Asking for a quick match, from `/race`. A visitor without a name is offered one, so that one tap is enough.

import { guestName } from '../../core/guest-name.js';
import { ApiError, messageOf } from '../../io/api.js';
import { keepNewName } from '../../io/new-name.js';
import { apiAs, confirmedPlayer, currentPlayer, onPlayerChange, signedOutPlayer } from '../../io/player.js';
import { nameForm, takeName } from '../account/name-form.js';
import { openDialog } from '../common/dialog.js';
import { byId, h, setText } from '../common/dom.js';
import { onSinglePress } from './single-press.js';

/** @import { Player } from '../../io/player.js' */

const NAME_TRIES = 3;

let suggestion = guestName();
/** Counts the searches, so that the answer to one that was cancelled can be told. */
let turn = 0;
/** Whether the address asked for the match. Back must then lead past this page, and not to another match. */
let isDirect = new URLSearchParams(location.search).has('match');

/** @param {boolean} isSearching */
function show(isSearching) {
  byId('search').hidden = !isSearching;
  byId('choices').hidden = isSearching;
  // A reload while searching goes on searching.
  history.replaceState(null, '', isSearching ? '/race?match' : '/race');
  byId(isSearching ? 'search-title' : 'match').focus();
}

function stop(problem = '') {
  turn++;
  isDirect = false;
  show(false);
  setText(byId('match-failure'), problem);
}

/** @param {() => Promise<Player | null> | Player} whoPlays */
async function search(whoPlays) {
  const ownTurn = ++turn;
  setText(byId('match-failure'), '');
  show(true);
  try {
    const player = await whoPlays();
    if (turn !== ownTurn) return;
    if (!player) return stop();
    const { code } = await apiAs(player, 'POST', '/matches');
    if (turn !== ownTurn) return;
    history.replaceState(null, '', '/race');
    location[isDirect ? 'replace' : 'assign'](`/race/${code}?asked`);
  } catch (error) {
    if (turn === ownTurn) stop(messageOf(error));
  }
}

async function takeSuggestedName() {
  for (let tries = 1; ; tries++) {
    try {
      const taken = await takeName(suggestion);
      if (taken?.token) keepNewName({ id: taken.player.id, token: taken.token });
      return taken?.player ?? null;
    } catch (error) {
      if (!(error instanceof ApiError) || error.transient || tries === NAME_TRIES) throw error;
      suggestion = guestName();
      showGuest();
    }
  }
}

function askName() {
  const form = nameForm({
    action: 'Play',
    returnTo: '/race?match',
    onDone(player, token) {
      dialog.close();
      if (token) keepNewName({ id: player.id, token });
      search(() => player);
    },
  });
  const note = h('p', {}, 'Keep this name or type your own. You can change it later.');
  const dialog = openDialog('Who is playing?', note, form);
  const input = /** @type {HTMLInputElement} */ (form.querySelector('input'));
  input.value = suggestion;
  input.addEventListener('focus', () => input.select());
  // A phone's keyboard would cover the button.
  (matchMedia('(pointer: coarse)').matches ? form.querySelector('button') : input)?.focus();
}

function showGuest() {
  byId('guest').hidden = Boolean(currentPlayer() || signedOutPlayer());
  setText(byId('guest-name'), suggestion);
}

async function searchAtOnce() {
  show(true);
  const ownTurn = turn;
  const player = currentPlayer() ?? (await confirmedPlayer());
  if (turn !== ownTurn) return;
  if (player) return search(() => player);
  // Following a link must not make an account by itself.
  show(false);
  askName();
}

export function offerQuickMatch() {
  onSinglePress(byId('match'), () => {
    // Someone who was signed out may want their own name back.
    if (signedOutPlayer()) askName();
    else search(async () => currentPlayer() ?? (await confirmedPlayer()) ?? takeSuggestedName());
  });
  onSinglePress(byId('cancel'), () => stop());
  byId('choose-name').addEventListener('click', askName);
  addEventListener('pageshow', ({ persisted }) => persisted && !byId('search').hidden && stop());
  onPlayerChange(showGuest);
  showGuest();
  if (isDirect) searchAtOnce();
}
