// `/review`: the game in the address, or forms and the player's recent games to choose one from.

import { dailySeed, dateOfSeed, dateStatus } from '../core/calendar.js';
import { maxTile } from '../core/board.js';
import { counted, formatDate } from '../core/format.js';
import { Game } from '../core/game.js';
import { reviewLink } from '../core/links.js';
import { transcriptGame, transcriptOf } from '../core/transcript.js';
import { api, messageOf } from '../io/api.js';
import { allGames } from '../io/history.js';
import { loadServerGames, ownGames } from '../io/own-games.js';
import { confirmedPlayer, onPlayerChange } from '../io/player.js';
import { byId, fill, h } from '../ui/common/dom.js';
import { importForm } from '../ui/import/form.js';
import { showPosition } from '../ui/import/position.js';
import { vrsButton } from '../ui/import/vrs-button.js';
import { Replay } from '../ui/study/replay.js';
import { Review } from '../ui/study/review.js';
import { tileChip } from '../ui/board/tiles.js';

/** @import { Imported } from '../core/transcript.js' */
/** @import { Source } from '../ui/study/review.js' */

const RECENT = 8;
const LIST_TIMEOUT = 10_000;
/** @type {Record<string, string | undefined>} */
const FORMAT_NAMES = { '2048verse': 'From 2048verse', andstatus: 'From andstatus’s 2048', transcript: 'Transcript' };
const NOT_KEPT = 'An imported game stays only in the tab that opened it. Choose its file, or paste it, again.';

const replay = new Replay();
const review = new Review(replay);
const importer = importForm(openImported);
const fields = {
  seed: byId('seed', HTMLInputElement),
  size: byId('size', HTMLSelectElement),
  moves: byId('moves', HTMLTextAreaElement),
};

/** @param {string} seed */
function isReviewable(seed) {
  const date = dateOfSeed(seed);
  return !date || dateStatus(date, Date.now()) === 'closed';
}

/** @type {(game: {seed: string, size: number}) => string} */
const nameOf = ({ seed, size }) => {
  const date = dateOfSeed(seed);
  if (date) return `Daily of ${formatDate(date)}`;
  return `${seed.startsWith('race:') ? 'Race' : 'Free play'}, ${size}×${size}`;
};

/**
 * The game that a form or a link describes, or null with the cause on show.
 * @param {{seed: string, size: string, moves: string}} typed
 */
function read({ seed, size, moves }) {
  try {
    const game = Game.replay(seed, Number(size), moves);
    if (game.moveCount === 0) throw new RangeError('there is no move to review');
    byId('problem').textContent = '';
    return game;
  } catch (error) {
    byId('problem').textContent = messageOf(error);
    return null;
  }
}

/**
 * The device's games, and those that only the server has: sealed ones, and runs from another device. A run of an open
 * daily leads to its page, which has what may be told of it so far, or to its result if it is still to be submitted.
 */
function recentGames() {
  const saves = allGames().map(({ save }) => save);
  const here = saves.filter((save) => !save.start && save.move_count > 0 && isReviewable(save.seed));
  const elsewhere = ownGames().filter(({ path, date, score }) => {
    const isHere = saves.some((save) => date && save.date === date && save.score === score);
    return (path && !isHere) || (date && !isReviewable(dailySeed(date)));
  });
  return [
    ...here.map((save) => ({
      name: nameOf(save), link: reviewLink(save), score: save.score, tile: save.max_tile, time: save.played_at,
    })),
    ...elsewhere.map((game) => ({
      ...game, name: game.date ? nameOf({ seed: dailySeed(game.date), size: 4 }) : 'Played for a record',
    })),
  ].sort((a, b) => b.time - a.time);
}

function listRecent() {
  const items = recentGames().slice(0, RECENT).map(({ name, link, score, tile }) => {
    const text = h('span', {}, h('strong', {}, counted(score, 'point')), h('span', { class: 'fine' }, name));
    return h('li', {}, h('a', { href: link }, tileChip(tile), text));
  });
  const none = h('li', { class: 'muted' }, 'None yet. ', h('a', { href: '/' }, 'Play one'), ', and it will be here.');
  fill(byId('recent'), ...items, items.length === 0 && none);
}

/** Without the server's list, the last one stands. */
async function listWithServerGames() {
  listRecent();
  const player = await confirmedPlayer();
  if (player) await loadServerGames(player, AbortSignal.timeout(LIST_TIMEOUT)).then(listRecent, () => {});
}

/**
 * @param {'chooser' | 'studio' | 'position'} shown
 * @param {string} subject
 */
function showPart(shown, subject) {
  for (const id of ['chooser', 'studio', 'position']) byId(id).hidden = id !== shown;
  byId('subject').textContent = subject;
  if (shown === 'studio') return;
  review.cancel();
  replay.load(null);
}

/**
 * @param {Game} game
 * @param {string} name
 * @param {Source} source
 * @param {number[]} times
 */
function showGame(game, name, source, times = []) {
  showPart('studio', `${name} · ${counted(game.score, 'point')} · top tile ${maxTile(game.cells)}`);
  const isOpenToStudy = isReviewable(game.seed);
  review.open(game, source, isOpenToStudy);
  // A tool has no time, and would put the later ones out of step.
  replay.offerRealPace(times.length === game.actions.length ? times : []);
  const another = h('a', { class: 'button', href: '/review' }, 'Open another game');
  fill(byId('review-actions'), isOpenToStudy && vrsButton(game, times), another);
}

/** @param {Imported} imported */
function showImported(imported) {
  const game = transcriptGame(imported);
  if (game.moveCount === 0) {
    showPart('position', `One position · top tile ${maxTile(game.cells)}`);
    const keep = (/** @type {number[][]} */ board) =>
      history.replaceState({ imported: { ...imported, board, moves: '' } }, '');
    return showPosition(game.cells, imported.format === 'board_code', keep);
  }
  /** @type {Source} */
  const source = async (page, signal) => {
    const answer = await api('POST', '/review', transcriptOf(game, page), signal);
    return { ...answer, from: page.from, total: game.moveCount };
  };
  showGame(game, FORMAT_NAMES[imported.format] ?? 'Imported game', source, imported.times);
}

/**
 * The game is too long for an address, so it is kept in the tab's history, where a reload and Back find it.
 * @param {Imported} imported
 */
function openImported(imported) {
  const address = `#imported=${Date.now().toString(36)}`;
  try {
    history.pushState({ imported }, '', address);
  } catch {
    // A browser may refuse to keep a very long one.
    history.pushState(null, '', address);
  }
  showImported(imported);
  scrollTo(0, 0);
}

function readAddress() {
  importer.cancel();
  const link = new URLSearchParams(location.hash.slice(1));
  if (link.has('imported') && history.state?.imported) return showImported(history.state.imported);
  const typed = { seed: link.get('seed') ?? '', size: link.get('size') ?? '4', moves: link.get('moves') ?? '' };
  const game = link.has('seed') ? read(typed) : null;
  if (game) {
    const { seed, size, moves } = game;
    /** @type {Source} */
    const source = (page, signal) => api('POST', '/review', { seed, size, moves, ...page }, signal);
    return showGame(game, nameOf(game), source);
  }
  showPart('chooser', 'See which moves cost you, and how much of the result was luck.');
  // A link that cannot be read is put in the form, to be mended there.
  if (link.has('seed')) for (const field of Object.values(fields)) field.value = link.get(field.id) ?? field.value;
  if (link.has('imported')) byId('import-problem').textContent = NOT_KEPT;
  listWithServerGames();
}

byId('form').addEventListener('submit', (event) => {
  event.preventDefault();
  // Without a seed, what was pasted may be a game that carries its own tiles.
  if (fields.seed.value === '') return importer.open(fields.moves.value, byId('problem'));
  const game = read({ seed: fields.seed.value, size: fields.size.value, moves: fields.moves.value });
  if (game) location.assign(reviewLink(game));
});
onPlayerChange(listWithServerGames);
addEventListener('hashchange', () => (location.hash === '' || location.hash.includes('=')) && readAddress());
readAddress();
