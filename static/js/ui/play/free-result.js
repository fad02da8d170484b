// The result card of free play.

import { freeAchievements } from '../../core/achievements.js';
import { maxTile } from '../../core/board.js';
import { formatNumber } from '../../core/format.js';
import { Game } from '../../core/game.js';
import { reviewLink, sealedLink, seedLink, withScore } from '../../core/links.js';
import { Run, usedTools } from '../../core/run.js';
import { friendInFreePlay } from '../../io/friends.js';
import { devicePlayerId } from '../../io/owners.js';
import { readBests } from '../../io/saves.js';
import { button, figure, h } from '../common/dom.js';
import { copyButton, shareText } from '../common/share.js';
import { friendVerdict } from './marks.js';
import { openResult } from './result.js';

/**
 * An invitation to the same tiles.
 * @param {Run} run
 */
export function challengeText({ game, tools, practice }) {
  const [tiles, score] = [seedLink(game), formatNumber(game.score)];
  if (!game.over && !game.won) return location.origin + tiles;
  // Part of a practice game's score is someone else's work.
  const link = location.origin + (practice ? tiles : withScore(tiles, game.score, devicePlayerId()));
  const how = `${game.size}×${game.size}${usedTools({ tools }) ? ', with tools' : ''}`;
  return `I scored ${score} and made ${maxTile(game.cells)} (${how}). Same tiles: ${link}`;
}

/**
 * @param {Run} run
 * @param {number} best
 */
function caption(run, best) {
  const { size, score } = run.game;
  if (run.practice) return `${size}×${size} practice, which sets no record`;
  const kind = `${size}×${size}${usedTools(run) ? ' with tools' : ''}`;
  return score >= best ? `Free play on ${kind}` : `Your best on ${kind} is ${formatNumber(best)}`;
}

/**
 * @param {import('./session.js').Session} session
 * @param {{restart: () => unknown, undo: () => unknown}} shortcuts
 */
export function showResult(session, shortcuts) {
  const { run } = session;
  const { game, tools } = run;
  const best = readBests(String(game.size))[usedTools(run) ? 'tools' : 'plain'].score;
  const isBest = !run.practice && game.score >= best && game.score > 0;
  const friend = friendInFreePlay(run);
  const counts = { Undos: tools.undo, Swaps: tools.swap, Clears: tools.clear, Hints: tools.hint };
  const closing = (/** @type {() => unknown} */ action) => () => {
    dialog.close();
    action();
  };
  const text = () => challengeText(run);
  const retry = () => session.replace(new Run(new Game(game.seed, game.size)));
  const toolFigures = Object.entries(counts).map(([name, count]) => figure(name, formatNumber(count)));
  const details = [
    usedTools(run) && h('dl', { class: 'stats figures' }, ...toolFigures),
    h(
      'div',
      { class: 'actions' },
      game.over ? button('Undo', closing(shortcuts.undo)) : button('Keep going', closing(() => {})),
      friend && game.over && game.score <= friend.score && button('Try again', closing(retry)),
      h('a', { class: 'button', href: sealedLink(game.size) }, 'Play for a record'),
    ),
  ];
  // A game from a set board does not follow from its seed alone.
  const actions = [
    !run.start && h('a', { class: 'button', href: reviewLink(game) }, 'Review'),
    !run.start && copyButton('Share', text, shareText, 'primary'),
    button('New run', closing(shortcuts.restart), run.start ? 'primary' : ''),
  ];
  /** @type {{dialog: HTMLDialogElement}} */
  const { dialog } = openResult(run, {
    achievements: freeAchievements(game, { friend, isBest, usedTools: usedTools(run) }),
    caption: caption(run, best),
    standing: [friend && friendVerdict(friend, game.score, text)],
    ...{ details, actions, shortcuts },
  });
}
