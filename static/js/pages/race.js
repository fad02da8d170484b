// /race/{code}: one room, from its lobby to its result.

import { isDirection } from '../core/board.js';
import { sentence } from '../core/format.js';
import { matchVerdict } from '../core/match.js';
import { winnerOf } from '../core/race-result.js';
import { isFull } from '../core/race-status.js';
import { isOver, showsTable, tableVerdict, takesNewcomers } from '../core/tournament.js';
import { askServer, currentPlayer, onPlayerChange } from '../io/player.js';
import { RaceClient } from '../io/race-client.js';
import { showSignedOut } from '../ui/account/signed-out.js';
import { BoardView } from '../ui/board/board.js';
import { slideTime } from '../ui/board/motion.js';
import { byId, fill } from '../ui/common/dom.js';
import { announce, toast } from '../ui/common/notices.js';
import { copyButton, shareText } from '../ui/common/share.js';
import { confetti } from '../ui/play/confetti.js';
import { sound } from '../ui/play/feedback.js';
import { onKeys, onSwipes } from '../ui/play/input.js';
import { showConnection } from '../ui/race/connection.js';
import { Entry } from '../ui/race/entry.js';
import { HostControls } from '../ui/race/host.js';
import { Lobby } from '../ui/race/lobby.js';
import { matchResult } from '../ui/race/match-result.js';
import { OwnGame } from '../ui/race/own-game.js';
import { raceResult } from '../ui/race/result.js';
import { Search } from '../ui/race/search.js';
import { onSinglePress } from '../ui/race/single-press.js';
import { Table } from '../ui/race/table.js';
import { Track } from '../ui/race/track.js';

/** @import { Direction } from '../core/board.js' */
/** @import { Result, Room } from '../core/race.js' */

/** @typedef {keyof typeof HEADINGS} Screen */

/** Each screen's id, and that of what takes the focus on it. */
const HEADINGS = {
  lobby: 'lobby-title', search: 'search-title', track: 'main', result: 'verdict', table: 'table-title',
};
/** Time to see the last boards, and for hands to stop, before the result brings its buttons. */
const RESULT_DELAY = 1400;

const { code = '', link = '', banned, host } = byId('room').dataset;
const { title } = document;
const query = new URLSearchParams(location.search);
const client = new RaceClient(code, {
  onChange: () => (client.room === drawn.room && client.result === drawn.result ? drawSoon() : draw()),
  onGame(game, isNew) {
    own.load(game, isNew);
    if (isNew) announce('Go!');
  },
  onSealedGame(id, size) {
    own.open(id, size);
    if (client.room?.format !== 'match') announce('Go!');
  },
  onRefused: (detail) => toast(sentence(detail)),
  onPlayerInDoubt: () => askServer().then(followPlayer),
  // A match's room goes when its search is cancelled, in whichever tab.
  onGone: () => (client.room?.format === 'match' && !client.result ? location.replace('/race') : location.reload()),
});
const board = new BoardView(byId('board'));
const own = new OwnGame(board, { onSharedMove: () => client.moved(), onChange: drawSoon });
const entry = new Entry(() => client.absence && client.join());
const hostControls = new HostControls(client);
const lobby = new Lobby(client);
const search = new Search(client);
const track = new Track(client, board, own);
const table = new Table(client);

let isBanned = banned === 'true';
let watchesByAddress = query.has('watch');
/** The round that a visitor without a name has chosen to watch. */
let watchedRound = 0;
/** In a tournament that choice lasts until they ask for the next round, and a full room makes it for them. */
let wantsSeat = !watchesByAddress;
/** @type {Screen} */
let screen = byId('search').hidden ? 'lobby' : 'search';
/** @type {{room: Room | null, result: Result | null}} */
let drawn = { room: null, result: null };
/** @type {{result: Result, isLatest: boolean} | null} What #result holds. */
let resultShown = null;
/** @type {{round: number, isOver: boolean} | null} The pause between the track and the result. */
let pause = null;
let frame = 0;
let wasNamed = currentPlayer() !== null;
let dismissSignedOut = () => {};

/**
 * @param {Room} room
 * @returns {Screen}
 */
function screenFor(room) {
  const { status, round, format } = room;
  if (search.isCancelled && (status === 'lobby' || status === 'countdown')) return 'search';
  if (isArriving(room)) return 'lobby';
  if (status === 'lobby') return format === 'match' ? 'search' : showsTable(room) ? 'table' : 'lobby';
  if (status !== 'finished') return 'track';
  if (client.result?.room.round !== round) return screen;
  if (screen === 'track' && !(pause?.round === round && pause.isOver)) return 'track';
  return format === 'tournament' ? 'table' : 'result';
}

/**
 * The name form stays for as long as it can give a seat, and after that for anyone who has begun on it.
 * @param {Room} room
 */
function isArriving(room) {
  if (currentPlayer()) return false;
  if (room.format === 'tournament') return wantsSeat && takesNewcomers(room);
  if (screen !== 'lobby' || watchedRound === room.round) return false;
  return entry.isInUse() || (room.status === 'countdown' && !watchesByAddress);
}

function draw() {
  const { room, result, absence } = client;
  if (room && !drawn.room) arrive(room);
  if (room && room.status !== 'lobby' && isFull(room) && !entry.isInUse()) wantsSeat = false;
  if (room?.format === 'match' && !room.you && drawn.room?.you && drawn.room.you === client.playerId) loseMatchSeat();
  drawn = { room, result };
  if (!room) return tick();
  if (watchesByAddress && !absence) {
    watchesByAddress = false;
    history.replaceState(null, '', `/race/${code}`);
  }
  const next = screenFor(room);
  const visitor = { named: currentPlayer() !== null, banned: isBanned, hosts: client.isHost, absence };
  byId('room').dataset.status = room.status;
  // For someone who waits in another tab.
  document.title = next === 'track' && client.isRacer && room.status !== 'finished' ? `▶ ${title}` : title;
  if (next === 'lobby') lobby.show(room, visitor);
  if (next === 'search') search.show(room);
  if (next === 'table') table.show(room, visitor);
  if (next === 'track') track.show(room, visitor);
  if (next === 'track' && result?.room.round === room.round && pause?.round !== room.round) callFinish(room, result);
  const showsResult = result && (next === 'result' || (next === 'lobby' && room.format === 'casual'));
  if (showsResult) showResult(result, next === 'result');
  byId('result').hidden = !showsResult;
  hostControls.show(room);
  turnTo(next);
  tick();
}

/**
 * Acts once on what the page that led here has added to the address.
 * @param {Room} room
 */
function arrive({ you }) {
  // The seat went to a bot while this page was loading.
  if (query.has('asked') && !you && client.playerId && !search.isCancelled) location.replace('/race?match');
  else if (query.has('asked') || query.has('play')) history.replaceState(null, '', `/race/${code}`);
}

function loseMatchSeat() {
  if (client.absence === 'watching') return location.replace('/race');
  const actions = { 'Find another': () => location.replace('/race?match') };
  toast('You no longer have a seat in this match.', { actions });
}

/**
 * @param {Result} result
 * @param {boolean} isLatest If not, it stands under the next lobby.
 */
function showResult(result, isLatest) {
  if (result === resultShown?.result && isLatest === resultShown.isLatest) return;
  resultShown = { result, isLatest };
  const focused = byId('result').contains(document.activeElement) ? document.activeElement : null;
  const rematch = isLatest ? () => client.request('rematch') : null;
  fill(byId('result'), ...(result.room.format === 'match' ? matchResult(result) : raceResult(result, rematch)));
  // A sealed round's details come a moment after its result.
  if (focused) (document.getElementById(focused.id) ?? byId('verdict')).focus({ preventScroll: true });
}

/** Once a frame, however many messages come. */
function drawSoon() {
  frame ||= requestAnimationFrame(() => {
    frame = 0;
    draw();
  });
}

/** @param {Screen} next */
function turnTo(next) {
  if (next === screen) return;
  screen = next;
  for (const id of Object.keys(HEADINGS)) if (id !== 'result') byId(id).hidden = id !== next;
  byId(next).querySelector('.host-place')?.append(byId('host'));
  // A host who is busy with the list of players is not interrupted, unless to race.
  if (!client.isHost || client.room?.format !== 'tournament' || client.isRacer) closeDialogs();
  scrollTo(0, 0);
  byId(next === 'track' && client.isRacer ? 'board' : HEADINGS[next]).focus();
}

function closeDialogs() {
  for (const dialog of document.querySelectorAll('dialog')) dialog.close();
}

/**
 * @param {Room} room
 * @param {Result} result
 */
function hasWon(room, { room: ended, finish }) {
  if (room.format === 'match') return matchVerdict(finish, room.you).won;
  if (room.format === 'tournament' && isOver(room)) return tableVerdict(room).won;
  return winnerOf(ended, finish.standings)?.player.id === room.you;
}

/**
 * @param {Room} room
 * @param {Result} result
 */
function callFinish(room, result) {
  const [first] = result.finish.standings;
  const won = hasWon(room, result);
  if (won && slideTime()) confetti(board.element);
  if (won) sound(({ winSound }) => winSound());
  track.call(room.tile && first?.max_tile >= room.tile ? `${room.tile}!` : 'Finish!');
  const begun = { round: room.round, isOver: false };
  pause = begun;
  setTimeout(() => {
    begun.isOver = true;
    draw();
  }, RESULT_DELAY);
}

function tick() {
  if (screen === 'lobby') lobby.tick(client.now());
  if (screen === 'track') track.tick(client.now());
  if (screen === 'table') table.tick(client.now());
  client.flush();
  showConnection(client, own.live?.state === 'lost');
}

/** @param {Direction} direction */
function move(direction) {
  if ((client.timeLeft ?? 0) > 0) own.controller?.play(direction);
}

/**
 * A tournament's host takes a seat only when they have asked for one.
 * @param {string | null} playerId
 */
function connect(playerId) {
  client.connect(playerId, watchesByAddress, playerId === host && !query.has('play'));
}

/** Keeps the socket that of whoever is signed in. */
function followPlayer() {
  const player = currentPlayer();
  if (player) dismissSignedOut();
  else if (screen !== 'lobby' && wasNamed) {
    dismissSignedOut = showSignedOut('This device has been signed out, so it can only watch.');
  }
  wasNamed = player !== null;
  if ((player?.id ?? null) === client.playerId) return;
  // The page was told of the ban of whoever had opened it.
  if (client.playerId) isBanned = false;
  connect(player?.id ?? null);
  draw();
}

byId('watch').addEventListener('click', () => {
  [watchedRound, wantsSeat] = [client.room?.round ?? 0, false];
  draw();
});
for (const id of ['join-next', 'rejoin']) {
  onSinglePress(byId(id), () => {
    wantsSeat = true;
    if (currentPlayer()) client.join();
    else draw();
  });
}
onSwipes(byId('track'), move);
onKeys((command) => {
  if (screen !== 'track' || !client.isRacer) return false;
  return isDirection(command) ? move(command) : (own.controller?.handle(command, () => track.summary()) ?? false);
});
onPlayerChange(followPlayer);

fill(byId('share'), copyButton('Share link', () => link, shareText));
connect(currentPlayer()?.id ?? null);
setInterval(tick, 100);
