// `/games/{id}`: a sealed game for anyone. It is watched live, and once it has ended is replayed and reviewed.

import { maxTile } from '../core/board.js';
import { formatDuration, formatNumber } from '../core/format.js';
import { Game } from '../core/game.js';
import { SEALED_SIZES } from '../core/sealed.js';
import { api, messageOf } from '../io/api.js';
import { firstCommitment } from '../io/commitments.js';
import { confirmedPlayer, currentPlayer, onPlayerChange } from '../io/player.js';
import { showSetApart } from '../ui/account/appeal.js';
import { BoardView } from '../ui/board/board.js';
import { button, byId, fill, h, setText } from '../ui/common/dom.js';
import { loadOrWarn } from '../ui/common/notices.js';
import { copyButton, shareText } from '../ui/common/share.js';
import { vrsButton } from '../ui/import/vrs-button.js';
import { LiveGame } from '../ui/sealed/live-game.js';
import { seedCheck } from '../ui/sealed/seed-check.js';
import { splitTable } from '../ui/sealed/splits.js';
import { followEvidence } from '../ui/study/evidence.js';
import { Replay } from '../ui/study/replay.js';
import { Review } from '../ui/study/review.js';

/** @import { FinishedGame, SealedGame, Split } from '../core/sealed.js' */

/** @type {Record<string, string | undefined>} */
const ENDINGS = {
  over: 'No moves left', resigned: 'Resigned', time: 'The race ended', limit: 'Move limit', expired: 'Expired',
};
/** @type {Record<string, string | undefined>} */
const CONNECTION = { connecting: 'Connecting…', watching: 'Live', lost: 'Reconnecting…' };

const { game: id = '', player: playerId } = byId('studio').dataset;
const path = `/games/${id}`;
const reportButton = button('Report', async () => {
  (await loadOrWarn(import('../ui/study/report.js')))?.showReport(path, 'Report this game');
});
/** @type {Split[]} The player's best, from their finished games. */
let bests = [];
let shownSplits = '';

/**
 * @param {{score: number, moveCount: number, cells: import('../core/board.js').Cells}} position
 * @param {Split[]} splits
 */
function render({ score, moveCount, cells }, splits) {
  setText(byId('score'), formatNumber(score));
  setText(byId('moves'), formatNumber(moveCount));
  setText(byId('top-tile'), String(maxTile(cells)));
  if (shownSplits !== (shownSplits = JSON.stringify(splits))) fill(byId('splits'), splitTable(splits, bests));
}

function renderActions() {
  const isOwn = currentPlayer()?.id === playerId;
  reportButton.hidden = isOwn;
  const { status, size, race } = byId('studio').dataset;
  byId('resume').hidden = !isOwn || status !== 'open' || race === 'true' || !SEALED_SIZES.includes(Number(size));
  byId('play-own').hidden = !byId('resume').hidden;
}

/** @param {SealedGame} sealed */
async function tellPlayer(sealed) {
  if ((await confirmedPlayer())?.id === playerId) showSetApart('game', sealed);
}

/** @param {SealedGame} sealed */
function watch(sealed) {
  const commitment = firstCommitment(sealed);
  const board = new BoardView(/** @type {HTMLElement} */ (byId('studio').querySelector('.board')));
  const live = new LiveGame(board, sealed, 'watch', {
    onChange() {
      if (live.state === 'gone') location.reload();
      showStatus(CONNECTION[live.state] ?? '', live.state === 'watching');
      render(live.game, live.sealed.splits);
    },
    afterMove: () => render(live.game, live.sealed.splits),
    onFinish(finished) {
      clearInterval(clock);
      tellPlayer(finished);
      study(finished, commitment, live.seen);
    },
  });
  const clock = setInterval(() => setText(byId('time'), formatDuration(live.milliseconds)), 250);
}

/**
 * @param {string} text
 * @param {boolean} isLive
 */
function showStatus(text, isLive) {
  setText(byId('status'), text);
  byId('status').classList.toggle('live', isLive);
}

/**
 * @param {FinishedGame} finished
 * @param {string} commitment
 * @param {Game[]} seen What this page was shown while it watched.
 */
async function study(finished, commitment, seen) {
  followEvidence(byId('studio').dataset.status === 'open');
  byId('studio').dataset.status = 'finished';
  renderActions();
  showStatus(ENDINGS[finished.ending] ?? 'Ended', false);
  setText(byId('time'), formatDuration(finished.milliseconds));
  render(Game.fromOutcome(finished), finished.splits);
  try {
    const { board, moves, spawns, times } = await api('GET', `${path}/transcript`);
    const recorded = Game.replay(spawns, finished.size, moves, board.flat());
    const check = seedCheck(finished, commitment, [...seen, recorded]);
    fill(byId('check'), check);
    const replay = new Replay();
    replay.offerRealPace(times);
    byId('game-actions').append(vrsButton(recorded, times) || '');
    // With its seed a game can be played on in free play, but only if that seed does deal all of it.
    const isSound = check.dataset.check === 'passed';
    const game = isSound && !finished.start ? Game.replay(finished.seed, finished.size, finished.moves) : recorded;
    /** @type {import('../ui/study/review.js').Source} */
    const source = ({ from, limit }, signal) =>
      api('GET', `${path}/review?from=${from}&limit=${limit}`, undefined, signal);
    if (isSound && game.moveCount > 0) return new Review(replay).open(game, source, true);
    replay.load(game);
    byId('verdict').hidden = true;
  } catch (error) {
    showFailure(error, () => study(finished, commitment, seen));
  }
}

/**
 * @param {unknown} error
 * @param {() => unknown} retry
 */
function showFailure(error, retry) {
  const again = () => {
    fill(byId('check'));
    retry();
  };
  const notice = h('p', { class: 'notice bad' }, `The game did not load. ${messageOf(error)}`);
  fill(byId('check'), notice, button('Try again', again));
}

async function load() {
  try {
    // The page is whole without the player's bests.
    const asked = [api('GET', path), api('GET', `/players/${playerId}/records`).catch(() => null)];
    const [sealed, personal] = await Promise.all(asked);
    // A race's game is no attempt at a record, so its splits are not compared.
    if (!sealed.ends_at) bests = personal?.splits.filter((/** @type {any} */ it) => it.size === sealed.size) ?? [];
    tellPlayer(sealed);
    if (sealed.status === 'open') watch(sealed);
    else study(sealed, firstCommitment(sealed), []);
  } catch (error) {
    showFailure(error, load);
  }
}

byId('game-actions').append(copyButton('Share', () => location.origin + path, shareText), reportButton);
onPlayerChange(renderActions);
renderActions();
load();
