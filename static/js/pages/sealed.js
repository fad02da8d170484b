// `/sealed`: playing a game that the server deals.

import { isDirection } from '../core/board.js';
import { SEALED_SIZES, recordBoard } from '../core/sealed.js';
import { api, messageOf } from '../io/api.js';
import { keepCommitment } from '../io/commitments.js';
import { forgetFriend, friendOn, onFriendChange } from '../io/friends.js';
import {
  apiAs, askServer, confirmedPlayer, currentPlayer, isWrongPlayer, onPlayerChange, signedOutPlayer,
} from '../io/player.js';
import { confirm } from '../ui/common/dialog.js';
import { byId, fill, setText } from '../ui/common/dom.js';
import { announce, loadOrWarn, toast } from '../ui/common/notices.js';
import { shareText } from '../ui/common/share.js';
import { Chase, followFriendLink } from '../ui/play/chase.js';
import { showTime } from '../ui/play/clock.js';
import { GameFrame } from '../ui/play/game-frame.js';
import { onKeys } from '../ui/play/input.js';
import { LiveGame } from '../ui/sealed/live-game.js';
import { showResult as openCard } from '../ui/sealed/result.js';
import { seedCheck } from '../ui/sealed/seed-check.js';
import { splitStrip } from '../ui/sealed/splits.js';

/** @import { Command } from '../core/keys.js' */
/** @import { FinishedGame, PersonalRecords, SealedGame } from '../core/sealed.js' */
/** @import { Player } from '../io/player.js' */

/** @type {PersonalRecords} */
const NO_RECORDS = { records: [], splits: [] };
/** @type {Record<string, string | undefined>} Over the board, which takes no moves meanwhile. */
const WAITING = { loading: 'Loading…', connecting: 'Connecting…', lost: 'Connection lost. Reconnecting…' };

const frame = new GameFrame(command, showResult);
const chase = new Chase(byId('chase'));
const sizeButtons = [...byId('sizes').querySelectorAll('button')];

let size = 4;
/** @type {LiveGame | null} */
let live = null;
/** @type {'loading' | 'offer'} What the page shows while it has no game. */
let idle = 'loading';
/** As they were when the game was taken up. */
let personal = NO_RECORDS;
/** @type {HTMLElement | null} The verdict on the finished game's seed. */
let checked = null;
/** Counts the times that the page has let go of a game, so that an answer meant for an earlier one can be told. */
let turn = 0;
let shownSplits = '';

const renderClock = () => showTime(byId('time'), live?.milliseconds ?? 0);
const bestSplits = () => personal.splits.filter((split) => split.size === size);

function aim() {
  const friend = friendOn(`sealed:${size}`);
  chase.aimAt(`sealed:${size}`, friend ? [friend] : []);
  chase.element.hidden = !friend;
}

function render() {
  const state = live?.state ?? idle;
  byId('main').dataset.state = state;
  byId('offer').hidden = state !== 'offer';
  setText(byId('waiting'), WAITING[state] ?? '');
  byId('ending').hidden = byId('again').hidden = state !== 'finished';
  byId('take-over').hidden = byId('elsewhere').hidden = state !== 'watching';
  byId('resign').hidden = state === 'finished' || state === 'watching';
  byId('splits').hidden = state === 'watching';
  for (const id of ['resign', 'invite']) byId(id).ariaDisabled = String(!live);
  renderFigures();
}

function renderFigures() {
  const { score = 0, moveCount = 0 } = live?.game ?? {};
  const best = personal.records.filter(({ board }) => board === recordBoard(size)).map((record) => record.score);
  frame.showFigures({ score, moves: moveCount, best: Math.max(score, ...best) });
  chase.follow(live?.sealed.id ?? '', { score, moveCount });
  renderClock();
  const lists = /** @type {const} */ ([live?.sealed.splits ?? [], bestSplits()]);
  if (shownSplits !== (shownSplits = JSON.stringify(lists))) fill(byId('splits'), ...splitStrip(...lists));
}

/**
 * Lets go of any game, and shows an empty board of a size.
 * @param {number} next
 */
function clear(next) {
  live?.close();
  [size, live, checked, idle] = [next, null, null, 'loading'];
  frame.cancelResult();
  frame.dismissWin();
  frame.board.show({ cells: Array(size * size).fill(0), score: 0 });
  for (const button of sizeButtons) button.ariaPressed = String(Number(button.value) === size);
  byId('records', HTMLAnchorElement).href = `/records/${recordBoard(size)}`;
  setText(byId('problem'), '');
  aim();
  render();
  return ++turn;
}

/** @param {string} problem */
function offer(problem = '') {
  idle = 'offer';
  setText(byId('problem'), problem);
  render();
  if (!document.querySelector('dialog[open]')) byId('start').focus({ preventScroll: true });
}

/**
 * Takes up the player's open game of a size, or offers a new one.
 * @param {number | null} wanted Null for whichever size has an open game.
 */
async function open(wanted) {
  const ownTurn = clear(wanted ?? size);
  try {
    const player = await confirmedPlayer();
    const paths = player ? [`/players/${player.id}/records`, `/players/${player.id}/games?status=open`] : [];
    const [records, list] = await Promise.all(paths.map((path) => api('GET', path)));
    if (turn !== ownTurn) return;
    personal = records ?? NO_RECORDS;
    const sizes = wanted ? [wanted] : SEALED_SIZES;
    const sealed = list?.games.find((/** @type {SealedGame} */ game) => sizes.includes(game.size));
    if (sealed) play(sealed);
    else offer(signedOutPlayer() ? 'This device has been signed out. Any open game is kept.' : '');
  } catch (error) {
    if (turn === ownTurn) offer(messageOf(error));
  }
}

/**
 * Starts a game, or takes up the one that another device has started meanwhile.
 * @param {Player | null} player
 */
async function start(player = currentPlayer()) {
  if (!player) return (await loadOrWarn(import('../ui/sealed/ask-name.js')))?.askName(start);
  // A friend's score stays from game to game, until one has beaten it.
  if (live && live.game.score > (friendOn(`sealed:${size}`)?.score ?? Infinity)) forgetFriend(`sealed:${size}`);
  const ownTurn = clear(size);
  try {
    const asked = [api('GET', `/players/${player.id}/records`), apiAs(player, 'POST', '/games', { size })];
    const [records, sealed] = await Promise.all(asked);
    if (turn !== ownTurn) return;
    personal = records;
    play(sealed);
  } catch (error) {
    if (turn === ownTurn) offer(messageOf(error));
  }
}

/** @param {SealedGame} sealed */
function play(sealed) {
  clear(sealed.size);
  history.replaceState(null, '', `/sealed?size=${size}`);
  const commitment = keepCommitment(sealed);
  let won = sealed.won;
  const own = new LiveGame(frame.board, sealed, 'play', {
    onChange() {
      if (own.state === 'gone') return void open(size);
      if (own.state === 'refused') return void refuse();
      won = own.game.won;
      render();
    },
    afterMove({ gained }) {
      renderFigures();
      frame.showMove(gained);
      if (won === own.game.won || own.state !== 'playing') return;
      won = true;
      frame.celebrate();
      frame.showWin();
    },
    onFinish(finished) {
      checked = seedCheck(finished, commitment, own.seen);
      finish(finished);
    },
    onMovesDropped: () => toast('Your last moves did not reach the server, and were not sent again.'),
  });
  live = own;
  render();
  if (!document.querySelector('dialog[open]')) frame.board.element.focus({ preventScroll: true });
}

/** The server does not take this device for the game's player. */
function refuse() {
  clear(size);
  offer('This device is not signed in as the player of that game.');
  askServer();
}

/** @param {FinishedGame} finished */
async function finish({ id, player, score, over }) {
  const ownTurn = turn;
  setText(byId('ending'), over ? 'No moves left · See result' : 'Game ended · See result');
  frame.scheduleResult();
  // The card asks again, and says so if it cannot.
  /** @type {PersonalRecords} */
  const { records } = await api('GET', `/players/${player.id}/records`).catch(() => NO_RECORDS);
  if (turn === ownTurn && score > 0 && records.some((record) => record.game_id === id)) frame.celebrate();
}

function showResult() {
  if (!live || !checked) return;
  const friend = friendOn(`sealed:${size}`);
  const options = { game: live.game, bestSplits: bestSplits(), seedCheck: checked, friend, restart: () => start() };
  openCard(/** @type {FinishedGame} */ (live.sealed), options);
}

/** @param {LiveGame} own */
async function resign(own) {
  if (own.game.moveCount === 0) return toast('This game has not begun yet.');
  const text = 'The game ends here and is ranked with the score that it has. This cannot be taken back.';
  if (!(await confirm({ title: 'Resign this game?', text, yes: 'Resign', no: 'Keep playing', danger: true }))) return;
  try {
    const finished = await apiAs(own.sealed.player, 'POST', `/games/${own.sealed.id}/resign`);
    if (live !== own) return;
    own.finish(finished);
    frame.cancelResult();
    showResult();
  } catch (error) {
    if (own.state !== 'finished' && !isWrongPlayer(error)) toast(`The game was not resigned. ${messageOf(error)}`);
  }
}

function restart() {
  if (live && live.state !== 'finished') resign(live);
  else if (live || idle === 'offer') start();
}

/** @param {Command} name */
function command(name) {
  if (name === 'restart') restart();
  else if (name === 'help') loadOrWarn(import('../ui/play/help.js')).then((help) => help?.showKeys('sealed'));
  else if (['undo', 'swap', 'clear', 'hint'].includes(name)) toast('A sealed game has no tools or hints.');
  else if (!live) return false;
  else if (isDirection(name) && live.state !== 'playing') announce('The board takes no moves just now.');
  else return live.controller.handle(name);
}

/** @param {number} next */
function chooseSize(next) {
  if (next === size) return;
  history.replaceState(null, '', `/sealed?size=${next}`);
  open(next);
}

for (const button of sizeButtons) button.addEventListener('click', () => chooseSize(Number(button.value)));
byId('start').addEventListener('click', () => start());
byId('resign').addEventListener('click', () => live && resign(live));
byId('take-over').addEventListener('click', () => {
  live?.takeControl();
  frame.board.element.focus({ preventScroll: true });
});
byId('invite').addEventListener('click', async () => {
  if (!live || !(await shareText(`${location.origin}/games/${live.sealed.id}`))) return;
  toast('Link copied. Whoever opens it can watch this game.');
});
onPlayerChange((player, byThisPage) => {
  if (byThisPage || (live && player?.id === live.sealed.player.id)) return;
  document.getElementById('result')?.remove();
  open(size);
});
onFriendChange(aim);
onKeys(command);
setInterval(renderClock, 250);

const link = new URLSearchParams(location.search);
const asked = link.get('size');
const isSize = SEALED_SIZES.includes(Number(asked));
if (asked !== null && !isSize) toast('A sealed game is 4 or 5 cells wide.');
open(isSize ? Number(asked) : null);
const linkedSize = size;
followFriendLink(`sealed:${size}`, link, {
  path: '/games',
  fits: (game) => game.status === 'finished' && game.size === linkedSize,
}).then(() => link.has('beat') && history.replaceState(null, '', `/sealed?size=${size}`));
