// The result card of the daily: submit, pick a name, see the rank.

import { dailyAchievements } from '../../core/achievements.js';
import { dateStatus } from '../../core/calendar.js';
import { formatDate } from '../../core/format.js';
import { reviewLink, withScore } from '../../core/links.js';
import { dailyLink } from '../../core/run.js';
import { dailyShareText } from '../../core/share-text.js';
import { marksOf, onMarksChange } from '../../io/daily-marks.js';
import { earlierUnsent, standingOf, submit } from '../../io/daily-runs.js';
import { lastAnswer, onOutboxChange, sendWaiting } from '../../io/outbox.js';
import { isPlayable, ownerOf } from '../../io/owners.js';
import { currentPlayer, onPlayerChange, serverAnswered } from '../../io/player.js';
import { readBests } from '../../io/saves.js';
import { changeSettings, settings } from '../../io/settings.js';
import { codeOffer, holdCode } from '../account/keep-code.js';
import { nameForm } from '../account/name-form.js';
import { signInAddress } from '../account/signed-out.js';
import { button, fill, h, setText, withName } from '../common/dom.js';
import { copyButton, shareText } from '../common/share.js';
import { friendVerdict, marksSummary } from './marks.js';
import { ranking, wouldHaveRanked } from './ranking.js';
import { openResult } from './result.js';

/** @import { Run } from '../../core/run.js' */
/** @import { Refusal } from '../../io/outbox.js' */
/** @import { Player } from '../../io/player.js' */
/** @import { Earned } from './ranking.js' */

/**
 * @typedef {object} Day
 * @property {string} date
 * @property {boolean} closed
 * @property {() => number} attempt The run's number.
 * @property {() => import('../common/dom.js').Child[]} others Notices of better runs of the date that are not ranked.
 * @property {(() => unknown) | null} restart Null for a run that is not on the board.
 */

let refresh = () => {};
onOutboxChange(() => refresh());
onPlayerChange(() => refresh());
onMarksChange(() => refresh());

/**
 * @param {Refusal} refusal
 * @param {string} date
 */
function explain({ code, message }, date) {
  if (code === 'date_upcoming') {
    return 'That day has not begun yet, so your clock seems to be ahead. Check the date and time on this device.';
  }
  if (code !== 'date_closed') return message;
  if (dateStatus(date, Date.now()) === 'closed') return 'The day closed before the run arrived.';
  return 'That day has closed, so your clock seems to be behind. Check the date and time on this device.';
}

/**
 * The form that submits a run, after a name if there is none yet.
 * @param {Run} run
 */
function offer(run) {
  const player = currentPlayer();
  // What the server has stored, even in part, under a name that was signed out cannot pass to a new one.
  const earlier = earlierUnsent(run.toSave()).filter(({ id }) => player || !lastAnswer(id));
  // On a shared device, those may have been someone else's.
  const optional = player ? earlier.filter(({ id }) => !ownerOf(id)) : [];
  const certain = earlier.filter((save) => !optional.includes(save));
  const always = h('input', { type: 'checkbox', checked: !player || settings.autoSubmit });
  const include = h('input', { type: 'checkbox', checked: true });
  const also =
    optional.length === 1
      ? 'Also send the earlier attempt that was played without a name'
      : `Also send the ${optional.length} earlier attempts that were played without a name`;
  const along = certain.length === 1 ? 'With it: 1 earlier attempt.' : `With it: ${certain.length} earlier attempts.`;
  const extra = h(
    'div',
    {},
    h('label', { class: 'check' }, always, 'From now on, submit my daily runs for me'),
    optional.length > 0 && h('label', { class: 'check' }, include, also),
    certain.length > 0 && h('p', { class: 'fine' }, along),
  );

  /** @param {Player} sender */
  function send(sender) {
    // This card may have been drawn before someone else signed in.
    if (sender.id === currentPlayer()?.id) changeSettings({ autoSubmit: always.checked });
    submit(sender, [...(include.checked ? earlier : certain), run.toSave()]);
  }
  if (player) {
    const label = withName('Submit as {name}', player.name);
    return h('div', { class: 'stack tight' }, button(label, () => send(player), 'primary'), extra);
  }

  /**
   * @param {Player} named
   * @param {string} token
   */
  function onDone(named, token) {
    if (token) holdCode(named, token);
    if (token || [run, ...earlier].every(({ id }) => isPlayable(id))) send(named);
    refresh();
  }
  const text = 'The server is out of reach. The run is saved on this device: pick a name once you are back online.';
  const offline = h('p', { class: 'notice warning', hidden: true }, text);
  serverAnswered().then((answered) => (offline.hidden = answered));
  addEventListener('online', () => (offline.hidden = true), { once: true });
  const form = nameForm({ action: 'Submit', extra, onDone, returnTo: dailyLink(run) });
  return h('div', { class: 'stack tight' }, offline, form);
}

/**
 * @param {Run} run
 * @param {Player} owner
 */
function needsOwner(run, { name }) {
  const text = name
    ? withName('Not ranked. This run was played as {name}, and only that name can send it.', name)
    : 'Not ranked. This run was played under another name, and only that name can send it.';
  const link = h('a', { class: 'button', href: signInAddress(dailyLink(run)) }, 'Sign in to send it');
  return [h('p', { class: 'notice warning' }, text), !currentPlayer() && link];
}

/**
 * @param {Run} run
 * @param {Day} day
 * @param {(earned: Earned) => void} onEarned
 */
function describe(run, { date, closed }, onEarned) {
  const now = standingOf(run.id, run.game.moveCount);
  if (now.state === 'sent') return [ranking(date, now.answer, ownerOf(run.id)?.id ?? '', onEarned)];
  if (now.state === 'sending') return [h('p', { class: 'notice' }, 'Sending your run…')];
  if (now.state === 'waiting') {
    const text = 'Not sent yet: the server is out of reach. The run is saved, and will go by itself.';
    return [h('p', { class: 'notice warning' }, text), button('Try now', sendWaiting)];
  }
  if (now.state === 'refused') {
    const notice = h('p', { class: 'notice bad' }, h('strong', {}, 'Not ranked. '), explain(now.refusal, date));
    const player = /** @type {Player} */ (currentPlayer());
    const again = () => submit(player, [run.toSave()]);
    return [notice, closed ? wouldHaveRanked(date, run.game) : button('Send again', again)];
  }
  if (closed) return [wouldHaveRanked(date, run.game)];
  // Someone who was signed out from elsewhere may have no code, and can give a run that was never stored a new name.
  if (now.state === 'needs owner' && (!isPlayable(run.id) || lastAnswer(run.id))) return needsOwner(run, now.owner);
  return [offer(run)];
}

/**
 * @param {Run} run
 * @param {Day} day
 */
export function showResult(run, day) {
  const { game } = run;
  const { date, closed, restart } = day;
  const standing = () => standingOf(run.id, game.moveCount);
  const text = () => {
    const now = standing();
    const own = withScore(`/daily/${date}`, game.score, ownerOf(run.id)?.id);
    const link = location.origin + (now.state === 'sent' ? `/runs/${now.answer.id}` : own);
    return dailyShareText({ date, attempt: day.attempt(), score: game.score, cells: game.cells, link });
  };
  const again = () => {
    dialog.close();
    if (game.over) restart?.();
  };
  const panel = h('div', { class: 'stack tight', 'aria-live': 'polite' });
  const [against, code, others, ladder] = [0, 1, 2, 3].map(() => h('div', { class: 'stack tight' }));
  const caption = h('span');
  const review = h('a', { class: 'button' }, 'Review');
  const share = copyButton('Share', text, shareText);
  /** @type {Earned} */
  let earned = {};
  let marks = marksOf(date);
  const shown = { state: '', marks: '' };

  const achievements = () => {
    const isBestOfDay = game.score >= readBests(`daily:${date}`).plain.score;
    return dailyAchievements(game, { marks, isBestOfDay, ...earned });
  };
  const { dialog, leadWith } = openResult(run, {
    achievements: achievements(),
    caption,
    standing: [h('div', { class: 'stack tight among' }, against, code, panel, others), ladder],
    actions: [review, share, restart && button(game.over ? 'Try again' : 'Keep going', again)],
    // Someone who starts to type a name too early must not restart the game with its R.
    shortcuts: currentPlayer() && restart ? { restart } : {},
  });

  function showMarks() {
    // The device's marks are not those of another player's run.
    marks = marksOf(date).filter(({ kind }) => kind === 'house' || isPlayable(run.id));
    if (shown.marks === (shown.marks = JSON.stringify(marks))) return;
    const friend = marks.find(({ kind }) => kind === 'friend');
    fill(against, friend && friendVerdict(friend, game.score, text));
    fill(ladder, marksSummary(marks, game.score));
  }

  function showStanding() {
    const [now, player] = [standing(), currentPlayer()];
    // An offer to submit takes the earlier attempts along, and says so itself.
    fill(others, ...(now.state === 'sent' || now.state === 'refused' ? day.others() : []));
    const offer = codeOffer(player);
    if (!offer?.isEqualNode(code.firstChild)) fill(code, offer);
    // Drawing the same state again would empty a name that is being typed.
    const state = JSON.stringify([now.state, player]);
    if (state === shown.state) return;
    [shown.state, earned] = [state, {}];
    const onEarned = (/** @type {Earned} */ news) => {
      if (state === shown.state) earned = { ...earned, ...news };
      leadWith(achievements());
    };
    const hadFocus = panel.contains(document.activeElement);
    fill(panel, ...describe(run, day, onEarned));
    if (hadFocus) dialog.querySelector('h2')?.focus({ preventScroll: true });
    review.hidden = now.state !== 'sent' && !closed;
    review.href = now.state === 'sent' ? `/runs/${now.answer.id}` : reviewLink(game);
    share.classList.toggle('primary', !panel.querySelector('.primary'));
  }

  refresh = () => {
    setText(caption, `${formatDate(date, { dateStyle: 'medium' })} · attempt ${day.attempt()}`);
    showMarks();
    showStanding();
    leadWith(achievements());
  };
  refresh();
  dialog.addEventListener('close', () => document.getElementById('result') ?? (refresh = () => {}));
}
