// The daily, at `/daily` and `/daily/{date}`. `#game=ID` opens one of the device's runs of that date, and a friend's
// link brings a score to beat.

import { addDays, closesAt, dateStatus, isDate, localDate } from '../core/calendar.js';
import { formatDate, formatNumber } from '../core/format.js';
import { Run } from '../core/run.js';
import { api } from '../io/api.js';
import { loadMarks, marksOf, onMarksChange } from '../io/daily-marks.js';
import {
  attemptOf,
  bestUnranked,
  claim,
  dailyRuns,
  earlierUnsent,
  loadRanked,
  standingOf,
  submit,
} from '../io/daily-runs.js';
import { friendOn } from '../io/friends.js';
import { onOutboxChange } from '../io/outbox.js';
import { devicePlayerId, isPlayable, ownerOf } from '../io/owners.js';
import { askServer, confirmedPlayer, currentPlayer, onPlayerChange } from '../io/player.js';
import { readRanked } from '../io/ranked.js';
import { settings } from '../io/settings.js';
import { read, write } from '../io/storage.js';
import { byId, fill, setText, withName } from '../ui/common/dom.js';
import { announce, loadOrWarn, toast } from '../ui/common/notices.js';
import { Chase, followFriendLink } from '../ui/play/chase.js';
import { followPlayer, nextAttempt, readable, resume } from '../ui/play/daily-board.js';
import { onKeys } from '../ui/play/input.js';
import { timeToNextDaily } from '../ui/play/next-daily.js';
import { Session } from '../ui/play/session.js';
import { unrankedNotice } from '../ui/play/unranked.js';

/** @import { Command } from '../core/keys.js' */
/** @import { Save } from '../core/run.js' */

/** For so long after its last move, yesterday's unfinished run is what `/daily` opens. Later it is only offered. */
const STILL_PLAYING = 3 * 3_600_000;

const addressed = location.pathname.split('/')[2] ?? '';
let today = localDate(Date.now());
let date = today;
/** When the date closes, in words. */
let deadline = '';
/** The server's clock less the device's, once known. */
let clockError = 0;
let dismissOffer = () => {};
/** The run, and its state, for which the device's other runs were last read. That is too slow to do with each move. */
let comparedFor = '';

const chase = new Chase(byId('chase'));
const session = new Session({ command, render, showResult, onOver }, Run.daily(date, 1));

const isClosed = (day = date) => dateStatus(day, Date.now() + clockError) === 'closed';
const standing = () => standingOf(session.run.id, session.run.game.moveCount);
const submitsItself = () => settings.autoSubmit && currentPlayer() !== null && !isClosed();
/** @param {{id: string}} run */
const isOwn = ({ id }) => currentPlayer() !== null && ownerOf(id)?.id === currentPlayer()?.id;

/**
 * The attempts that go ahead of a run. Those played without a name go only when the player says so.
 * @param {Save} save
 */
const sentAhead = (save) => earlierUnsent(save).filter((other) => !submitsItself() || isOwn(other));
/** @param {Run} run */
const numberOf = (run) => attemptOf(run.toSave(), isPlayable(run.id) ? sentAhead(run.toSave()) : []);

function submitIfAgreed() {
  const [player, save] = [currentPlayer(), session.run.toSave()];
  if (player && submitsItself() && isOwn(save) && standing().state === 'unsent') {
    submit(player, [...sentAhead(save), save]);
  }
}

async function onOver() {
  submitIfAgreed();
  // Without a name nothing can be queued, so the next page that reaches the server says what is left to do.
  if (!currentPlayer() && !(await askServer())) write('reminder', {});
}

/** @returns {[text: string, kind: string]} */
function describeStanding() {
  const now = standing();
  if (now.state === 'sent') return [`Submitted as attempt ${now.answer.attempt}. Your best run counts.`, 'good'];
  if (now.state === 'sending') return ['Sending your run…', ''];
  if (now.state === 'waiting') return ['Not sent yet. It will go by itself when you are back online.', 'warning'];
  if (now.state === 'refused') return ['Not ranked. The result says why.', 'bad'];
  if (isClosed()) return ['This day has closed, so play is unranked. You still see the rank you would have had.', ''];
  if (now.state === 'needs owner') return [`Signed out. Sign in by ${deadline} to send this run.`, 'warning'];
  if (session.run.game.over) return [`Not submitted. You have until ${deadline}.`, 'warning'];
  const { score } = readRanked(date, devicePlayerId());
  if (score > 0) return [`Your best of ${formatNumber(score)} is ranked. You have until ${deadline} to beat it.`, ''];
  return [`Same tiles for everyone, no tools. Your best run counts. Closes ${deadline}.`, ''];
}

function render() {
  const { run } = session;
  const [text, kind] = describeStanding();
  const { state } = standing();
  const note = byId('standing');
  setText(note, text);
  if (note.dataset.kind !== kind) note.dataset.kind = kind;
  const canSubmit = ['unsent', 'needs owner'].includes(state) && !isClosed();
  setText(byId('submit'), canSubmit ? 'Submit' : 'Result');
  // Until the run is over, the thing to do is to move.
  byId('submit').classList.toggle('primary', run.game.over && canSubmit);
  chase.follow(run.id, run.game);

  const subject = `${run.id} ${run.game.over} ${state}`;
  if (subject === comparedFor) return;
  comparedFor = subject;
  setText(byId('attempt'), `Attempt ${numberOf(run)}`);
  fill(byId('unranked'), ...unrankedNotices(run));
}

/** After a change to anything but the run on the board. */
function renderAll() {
  comparedFor = '';
  aim();
  session.render();
}

function aim() {
  chase.aimAt(`daily:${date}`, marksOf(date));
}

/** @param {string} day */
async function meetFriend(day) {
  const link = new URLSearchParams(location.search);
  const isMet = await followFriendLink(`daily:${day}`, link, { path: '/runs', fits: (run) => run.date === day });
  // The friend is kept on the device, and the address is the player's to share.
  if (location.search) history.replaceState(null, '', location.pathname + location.hash);
  const friend = friendOn(`daily:${day}`);
  if (!isMet || !friend || day !== date) return;
  // A player who was here first would otherwise see nothing of the link.
  const { over, score } = session.run.game;
  if (over) showResult();
  else if (score > friend.score) toast(withName('You are already ahead of {name}.', friend.name));
}

/** @param {Run} inView */
function unrankedNotices(inView) {
  // The run on the board may not have been written yet, and has a line of its own.
  const others = bestUnranked(Date.now() + clockError).filter(({ id }) => id !== inView.id);
  return others.map((save) => unrankedNotice(save, sendOther));
}

/** @param {Save} save */
function sendOther(save) {
  const [player, run] = [currentPlayer(), readable(save)];
  if (!run) return toast('That game is damaged, and cannot be sent.');
  if (player && isOwn(save)) submit(player, [...earlierUnsent(save).filter(isOwn), save]);
  const open = document.querySelector('#result');
  if (!(open instanceof HTMLDialogElement)) return showCard(run);
  open.addEventListener('close', () => showCard(run));
  open.close();
}

/** @param {Run} run */
async function showCard(run) {
  const card = await loadOrWarn(import('../ui/play/daily-result.js'));
  if (document.getElementById('result')) return;
  const day = run.date ?? date;
  card?.showResult(run, {
    date: day,
    closed: isClosed(day),
    attempt: () => numberOf(run),
    others: () => unrankedNotices(run),
    restart: run.id === session.run.id ? () => run.id === session.run.id && restart() : null,
  });
}

function showResult() {
  followPlayer(session, date);
  return session.run.game.moves ? showCard(session.run) : toast('Make a move first.');
}

async function restart() {
  session.sync();
  const { id, game } = session.run;
  if (!game.moves) return toast('This attempt has not begun yet.');
  if (!game.over) {
    const dialogs = await loadOrWarn(import('../ui/common/dialog.js'));
    if (document.querySelector('dialog[open]')) return;
    const score = formatNumber(game.score);
    const text =
      submitsItself() && isOwn(session.run)
        ? `This attempt, with ${score} points, is submitted as it stands. The next has the same tiles.`
        : `This attempt, with ${score} points, ends here. The next has the same tiles.`;
    const question = { title: 'Start a new attempt?', text, yes: 'New attempt', no: 'Keep playing' };
    if (!(await dialogs?.confirm(question)) || session.run.id !== id) return;
  }
  submitIfAgreed();
  session.replace(nextAttempt(date, session.run.attempt));
  announce(`Attempt ${numberOf(session.run)}.`);
}

/** @param {Command} name */
function command(name) {
  if (name === 'restart') restart();
  else if (['undo', 'swap', 'clear', 'hint'].includes(name)) toast('The daily has no tools or hints. Free play does.');
  else return play(name);
}

/** @param {Command} name A move makes a run that was nobody's the signed-in player's. */
function play(name) {
  session.sync();
  // A tab that was frozen has not heard who signed out meanwhile.
  if (!isPlayable(session.run.id)) followPlayer(session, date);
  const { run } = session;
  const { revision } = run;
  const handled = session.handle(name);
  const player = run.revision > revision && !ownerOf(run.id) && currentPlayer();
  if (player) claim(run.toSave(), player);
  return handled;
}

/** @param {string} day */
function openDay(day) {
  dismissOffer();
  date = day;
  const time = new Date(closesAt(date)).toLocaleTimeString(undefined, { timeStyle: 'short' });
  deadline = `${formatDate(localDate(closesAt(date)), { weekday: 'long' })} ${time}`;
  const year = date.slice(0, 4) === today.slice(0, 4) ? undefined : 'numeric';
  const heading = byId('date', HTMLTimeElement);
  heading.dateTime = date;
  heading.textContent = formatDate(date, { weekday: 'short', day: 'numeric', month: year ? 'short' : 'long', year });
  byId('leaderboard', HTMLAnchorElement).href = `/leaderboard/${date}`;
  session.open(`daily:${date}`, () => nextAttempt(date));
  followPlayer(session, date);
  aim();
  meetFriend(date);
  checkClock();
  catchUpWithServer();
}

/** Learns what the player's other devices have sent, and sends a run that ended before it could be. */
async function catchUpWithServer() {
  loadMarks(date);
  const player = await confirmedPlayer();
  if (!player) return;
  if (session.run.game.over) submitIfAgreed();
  const dates = new Set([date, ...bestUnranked(Date.now() + clockError).map((save) => save.date)]);
  await Promise.all([...dates].map((day) => loadRanked(player, day)));
  renderAll();
}

/** Puts the run that the address names on the board, or only shows it if it is another player's. */
function openLinkedGame() {
  const id = new URLSearchParams(location.hash.slice(1)).get('game');
  if (id === null) return;
  history.replaceState(null, '', location.pathname);
  confirmedPlayer().then(() => {
    const save = dailyRuns().find((other) => other.id === id && other.date === date);
    const run = id === session.run.id ? session.run : save && readable(save);
    if (!run) return toast('That game is not on this device.');
    if (run !== session.run && isPlayable(id)) resume(session, run);
    if (run.game.over || !isPlayable(id)) showCard(run);
  });
}

/**
 * Offers another day, and leaves the present one as it is.
 * @param {string} text
 * @param {string} label
 * @param {string} day
 */
function offer(text, label, day) {
  dismissOffer();
  dismissOffer = toast(text, { actions: { [label]: () => location.assign(`/daily/${day}`) } });
}

const offerToday = () => offer('A new day has begun. This run still counts for its own.', 'Play today’s', today);

/** Warns before a run is played for a date that the server will refuse. Offline there is nobody to ask. */
async function checkClock() {
  const day = await api('GET', `/daily/${date}`).catch(() => null);
  if (day?.date !== date) return;
  clockError = Date.parse(day.server_time) - Date.now();
  renderAll();
  if (dateStatus(today, Date.now() + clockError) === 'open') return;
  const text =
    clockError < 0
      ? 'This device’s clock seems to be ahead, so runs cannot be ranked. Check its date and time.'
      : 'This device’s clock seems to be behind, so runs cannot be ranked. Check its date and time.';
  toast(text, { sticky: true });
}

/** Counts down, and notices midnight, also one that passed while the device slept. */
function tick() {
  const now = Date.now();
  if (localDate(now) !== today) {
    const wasToday = date === today;
    today = localDate(now);
    if (wasToday && !session.run.game.moves && !addressed) openDay(today);
    else if (date < today) offerToday();
    renderAll();
  }
  setText(byId('countdown'), `Next in ${timeToNextDaily(now)}`);
}

function start() {
  const yesterday = addDays(today, -1);
  const left = read(`run:daily:${yesterday}`);
  const open = dateStatus(yesterday, Date.now()) === 'open';
  const unfinished = open && left?.moves && !left.over && standingOf(left.id, left.move_count).state === 'unsent';
  if (isDate(addressed) && dateStatus(addressed, Date.now()) !== 'upcoming') return openDay(addressed);
  if (addressed) {
    history.replaceState(null, '', '/daily');
    toast('That day has not begun yet. Here is today’s.', { sticky: true });
  }
  if (unfinished && Date.now() - left.played_at < STILL_PLAYING && !read(`run:daily:${today}`)?.moves) {
    openDay(yesterday);
    return offerToday();
  }
  openDay(today);
  if (unfinished && !session.run.game.moves) offer('Yesterday’s run can still count.', 'Finish it', yesterday);
}

function onSituationChange() {
  followPlayer(session, date);
  renderAll();
}

byId('submit').addEventListener('click', () => {
  session.sync();
  submitIfAgreed();
  showResult();
});
byId('calendar').addEventListener('click', async () => {
  (await loadOrWarn(import('../ui/play/calendar.js')))?.showCalendar(date, today);
});
onMarksChange(aim);
onOutboxChange(onSituationChange);
onPlayerChange(() => {
  onSituationChange();
  catchUpWithServer();
});
document.addEventListener('visibilitychange', () => document.hidden || catchUpWithServer());
addEventListener('online', catchUpWithServer);
addEventListener('hashchange', openLinkedGame);
onKeys(command);
start();
openLinkedGame();
tick();
setInterval(tick, 500);
