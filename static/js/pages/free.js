// Free play, at `/`.

import { SIZES, isDirection } from '../core/board.js';
import { dateOfSeed } from '../core/calendar.js';
import { counted, formatNumber, sentence } from '../core/format.js';
import { Game } from '../core/game.js';
import { Run } from '../core/run.js';
import { randomSeed } from '../core/seed.js';
import { messageOf } from '../io/api.js';
import { checkSeed, linkedRun } from '../io/linked-run.js';
import { changeSettings, settings } from '../io/settings.js';
import { keysStarting, readText } from '../io/storage.js';
import { byId } from '../ui/common/dom.js';
import { onKeys } from '../ui/play/input.js';
import { announce, loadOrWarn, toast } from '../ui/common/notices.js';
import { Picker } from '../ui/board/picker.js';
import { Session } from '../ui/play/session.js';
import { showToday } from '../ui/play/today.js';

/** @import { Command } from '../core/keys.js' */

/** A shorter run is set aside without a question. It can still be resumed from the past games. */
const WORTH_ASKING = 20;
const TAP_TO_CANCEL = { swap: 'Tap Swap to cancel.', clear: 'Tap Clear to cancel.' };

/** @param {number} size */
const newRun = (size) => new Run(new Game(randomSeed(), size));

const session = new Session({ command, render, showResult }, newRun(4));
const sizeButtons = [...byId('sizes').querySelectorAll('button')];
/** @type {Picker | null} */
let picker = null;
/** The offer of a displaced run, and the revision of the present one at which it has been ignored for long enough. */
let offer = { dismiss() {}, until: 0 };
/** @type {typeof import('../ui/play/free-chase.js') | null} */
let chase = null;

function render() {
  chase?.render(session.run);
  const { game, revision } = session.run;
  if (revision >= offer.until) offer.dismiss();
  if (picker?.cells !== game.cells) stopPicking();
  const undo = byId('undo');
  if ((undo.ariaDisabled === 'true') !== !game.moves) undo.ariaDisabled = String(!game.moves);
}

/**
 * Puts a line under the board in place of the tip, until the next move.
 * @param {string} text
 */
function say(text) {
  byId('prompt').textContent = text;
}

function stopPicking() {
  if (picker) byId(picker.tool).ariaPressed = 'false';
  picker?.close();
  picker = null;
  say('');
}

/** @param {'swap' | 'clear'} tool */
function togglePicking(tool) {
  const again = picker?.tool === tool;
  stopPicking();
  if (again) return;
  session.sync();
  const cancel = matchMedia('(pointer: coarse)').matches ? TAP_TO_CANCEL[tool] : 'Esc cancels.';
  const prompt = (/** @type {string} */ text) => say(`${text} ${cancel}`);
  const choose = (/** @type {string} */ action) => {
    const refusal = session.run.game.refusal(action);
    if (refusal) prompt(`${sentence(refusal)} Pick another.`);
    else session.play(action);
  };
  byId(tool).ariaPressed = 'true';
  picker = new Picker(session.board, tool, { prompt, choose });
}

/** @param {Command} name */
function command(name) {
  if (picker && isDirection(name)) picker.moveFocus(name);
  else if (name === 'swap' || name === 'clear') togglePicking(name);
  else if (name === 'cancel') stopPicking();
  else if (name === 'undo') session.undo();
  else if (name === 'restart') restart();
  else if (name === 'hint') loadOrWarn(import('../ui/play/hint.js')).then((module) => module?.hint(session, say));
  else return session.handle(name);
}

async function showResult() {
  const card = await loadOrWarn(import('../ui/play/free-result.js'));
  const shortcuts = { restart: startAnew, undo: () => session.undo() };
  if (!document.getElementById('result')) card?.showResult(session, shortcuts);
}

function startAnew() {
  offer.dismiss();
  session.replace(newRun(session.run.game.size));
  announce('New run.');
}

async function restart() {
  session.sync();
  const { over, moveCount, score } = session.run.game;
  if (over || moveCount < WORTH_ASKING) return startAnew();
  const dialogs = await loadOrWarn(import('../ui/common/dialog.js'));
  if (document.querySelector('dialog[open]')) return;
  const text = `This run has ${formatNumber(score)} points. It goes to your past games, where you can resume it.`;
  if (await dialogs?.confirm({ title: 'Start a new run?', text, yes: 'New run', no: 'Keep playing' })) startAnew();
}

/** @param {number} size */
function chooseSize(size) {
  offer.dismiss();
  session.open(String(size), () => newRun(size));
  for (const button of sizeButtons) button.ariaPressed = String(Number(button.value) === size);
  if (size !== settings.size) changeSettings({ size });
  // A link has done its work, and a reload must not follow it again.
  if (location.search || location.hash || size !== 4) history.replaceState(null, '', `/?size=${size}`);
}

/**
 * Takes up a run from a link or the past games, and offers back the one that it displaces.
 * @param {Run} run
 */
function takeUp(run) {
  chooseSize(run.game.size);
  const old = session.run;
  session.replace(run);
  if (!old.game.moves || old.game.over) return;
  const text = `Your run of ${counted(old.game.score, 'point')} is set aside.`;
  offer = { dismiss: toast(text, { actions: { 'Bring it back': () => takeUp(old) } }), until: run.revision + 10 };
}

/**
 * Starts the run that a link describes, unless it is the one being played.
 * @param {URLSearchParams} link
 */
async function follow(link) {
  const { seed, size } = session.run.game;
  if (link.get('seed') === seed && !link.has('moves') && !link.has('board')) return;
  try {
    const board = link.get('board');
    const start = board === null ? null : (await import('../core/board-text.js')).parseBoard(board);
    const run = linkedRun(link, size, start);
    // A link with any other seed is followed at once, so that the first key press already plays its game.
    if (dateOfSeed(run.game.seed)) await checkSeed(run.game.seed);
    takeUp(run);
  } catch (error) {
    toast(`That link was not opened. ${messageOf(error)}`, { sticky: true });
  }
}

async function readAddress() {
  const link = new URLSearchParams(location.hash.includes('=') ? location.hash.slice(1) : location.search);
  const size = [Number(link.get('size')), settings.size, 4].find((size) => SIZES.includes(size)) ?? 4;
  chooseSize(size);
  if (link.has('size') && Number(link.get('size')) !== size) toast('A board is 4, 5 or 6 cells wide.');
  else if (link.has('seed') || link.has('board')) await follow(link);
  if (!link.has('score') && !keysStarting('friend:free').length && !readText('chasing')) return;
  chase = await loadOrWarn(import('../ui/play/free-chase.js'));
  chase?.meet(session.run, link);
}

for (const button of sizeButtons) button.addEventListener('click', () => chooseSize(Number(button.value)));

byId('history').addEventListener('click', async () => {
  session.slot.flush();
  const module = await loadOrWarn(import('../ui/play/history.js'));
  const imported = () => {
    session.sync();
    session.render();
  };
  module?.showHistory(session.run.game.size, { resume: takeUp, imported });
});

byId('share').addEventListener('click', async () => {
  const modules = await loadOrWarn(Promise.all([import('../ui/common/share.js'), import('../ui/play/free-result.js')]));
  if (session.run.start) return toast('A game from a set board has no link of its own.');
  const copied = await modules?.[0].shareText(modules[1].challengeText(session.run));
  if (copied) toast('Link copied. Whoever opens it gets the same tiles.');
});

addEventListener('hashchange', () => location.hash.includes('=') && readAddress());
onKeys(command);
readAddress();
showToday();
