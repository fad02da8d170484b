// `/results/{id}/games/{rank}`: the replay and review of one racer's game, wherever its tiles came from.

import { Game } from '../core/game.js';
import { transcriptGame, transcriptOf } from '../core/transcript.js';
import { api, messageOf } from '../io/api.js';
import { button, byId, fill, h } from '../ui/common/dom.js';
import { Replay } from '../ui/study/replay.js';
import { Review } from '../ui/study/review.js';

/** @import { Source } from '../ui/study/review.js' */

const { result, rank, seed, game: sealed } = byId('studio').dataset;

/** @returns {Promise<{game: Game, source: Source, times?: number[]}>} */
async function fetchGame() {
  if (sealed) {
    const transcript = await api('GET', `/games/${sealed}/transcript`);
    /** @type {Source} */
    const source = ({ from, limit }, signal) =>
      api('GET', `/games/${sealed}/review?from=${from}&limit=${limit}`, undefined, signal);
    return { game: transcriptGame(transcript), source, times: transcript.times };
  }
  const { start, moves, spawns } = await api('GET', `/results/${result}/games/${rank}`);
  if (seed) {
    /** @type {Source} */
    const source = (page, signal) => api('POST', '/review', { seed, size: start.length, moves, ...page }, signal);
    return { game: Game.replay(seed, start.length, moves), source };
  }
  const game = transcriptGame({ board: start, moves, spawns });
  /** @type {Source} */
  const source = async (page, signal) => {
    const answer = await api('POST', '/review', transcriptOf(game, page), signal);
    return { ...answer, from: page.from, total: game.moveCount };
  };
  return { game, source };
}

async function load() {
  try {
    const { game, source, times = [] } = await fetchGame();
    if (game.moveCount === 0) return fill(byId('verdict'), h('p', { class: 'muted' }, 'There is no move to review.'));
    const replay = new Replay();
    replay.offerRealPace(times);
    new Review(replay).open(game, source, true);
  } catch (error) {
    const notice = h('p', { class: 'notice bad' }, `The replay did not load. ${messageOf(error)}`);
    fill(byId('verdict'), notice, button('Try again', load));
  }
}

load();
