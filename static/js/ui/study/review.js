// A review beside its replay. It fetches the pages, and opens with where the game went wrong and the costliest habit.

import { counted, formatNumber } from '../../core/format.js';
import { sumHabits } from '../../core/habits.js';
import { costliest, examplesOf, faultlessNote, turningPoint, verdict } from '../../core/review.js';
import { ApiError, messageOf } from '../../io/api.js';
import { busyNotice, waitWhileBusy } from '../../io/waiting.js';
import { button, byId, fill, h, setText } from '../common/dom.js';
import { Attempt } from './attempt.js';
import { Commentary } from './commentary.js';
import { DangerChart } from './danger-chart.js';
import { habitSection, moveCard, scores, section } from './lesson.js';
import { ReviewedGame } from './reviewed-game.js';

/** @import { Game } from '../../core/game.js' */
/** @import { Reason } from '../../core/reasons.js' */
/** @typedef {(page: {from: number, limit: number}, signal: AbortSignal) => Promise<any>} Source */

const PAGE = 500;
const LONG_GAME_PAGE = 2000;
/** The moves that get a card, the opening one included. */
const CARDS = 3;

export class Review {
  /** @type {ReviewedGame | null} */
  #reviewed = null;
  #abort = new AbortController();
  #chart = new DangerChart((move) => this.#replay.seek(this.#reviewed?.actionOf[move] ?? Infinity));
  #progress = h('div', { class: 'stack tight', role: 'status' });
  /** @type {import('./lesson.js').Actions} */
  #actions = {
    show: (move, reason) => {
      this.#commentary.show(move, reason);
      this.#replay.board.element.parentElement?.scrollIntoView({ block: 'nearest' });
    },
    tryAgain: (move) => this.#reviewed && this.#attempt.open(this.#reviewed, move),
  };
  #replay;
  #commentary;
  #attempt;

  /** @param {import('./replay.js').Replay} replay */
  constructor(replay) {
    this.#replay = replay;
    this.#commentary = new Commentary(replay, this.#actions.tryAgain);
    this.#attempt = new Attempt(replay);
    replay.onSeek = () => {
      this.#attempt.close();
      this.#comment();
    };
  }

  /** Drops the request under way, which also stops the server's work on it. */
  cancel() {
    this.#attempt.close();
    this.#abort.abort();
    this.#abort = new AbortController();
  }

  /**
   * Shows the replay at once, and the review as its pages arrive.
   * @param {Game} game
   * @param {Source} source
   * @param {boolean} mayPlayOn Whether free play will take up the game's positions.
   */
  open(game, source, mayPlayOn) {
    this.cancel();
    const reviewed = (this.#reviewed = new ReviewedGame(game, mayPlayOn));
    this.#commentary.load(reviewed);
    this.#replay.load(game);
    fill(byId('verdict'), this.#progress);
    for (const id of ['chart', 'costly']) byId(id).hidden = true;
    this.#fetch(reviewed, source);
  }

  /**
   * @param {ReviewedGame} reviewed
   * @param {Source} source
   */
  async #fetch(reviewed, source) {
    const { signal } = this.#abort;
    const { steps, game: { moveCount: total } } = reviewed;
    try {
      while (steps.length < total) {
        const from = steps.length;
        const label = `Reviewing: ${formatNumber(from)} of ${counted(total, 'move')}`;
        const bar = h('progress', { value: from, max: total, 'aria-label': 'Moves reviewed' });
        // A screen reader is not told of each second.
        const wait = h('p', { class: 'fine', 'aria-live': 'off' });
        fill(this.#progress, h('p', { class: 'fine' }, label), bar);
        const limit = from < LONG_GAME_PAGE ? PAGE : LONG_GAME_PAGE;
        const page = await waitWhileBusy(() => source({ from, limit }, signal), signal, (seconds) => {
          setText(wait, busyNotice(seconds));
          if (!wait.isConnected) this.#progress.append(wait);
        });
        signal.throwIfAborted();
        reviewed.habits = sumHabits([reviewed.habits, page.habits]);
        if (!page.steps?.length) {
          const later = 'The review of each move opens when the day has closed, since it would give away its tiles.';
          return fill(byId('verdict'), habitSection(reviewed.habits), scores(page), h('p', { class: 'fine' }, later));
        }
        steps.push(...page.steps);
        reviewed.depth = page.depth;
        this.#render(reviewed);
      }
      this.#progress.remove();
    } catch (error) {
      if (signal.aborted) return;
      const notice = h('p', { class: 'notice bad' }, `The review stopped. ${messageOf(error)}`);
      const isFinal = error instanceof ApiError && !error.transient;
      fill(this.#progress, notice, !isFinal && button('Try again', () => this.#fetch(reviewed, source)));
    }
  }

  /** @param {ReviewedGame} reviewed */
  #render(reviewed) {
    const { steps, game } = reviewed;
    fill(byId('verdict'), scores(verdict(steps)), this.#progress);
    this.#chart.draw(steps, game, steps.length < game.moveCount ? [] : this.#teach(reviewed));
    fill(byId('chart-body'), this.#chart.element);
    byId('chart').hidden = false;
    this.#commentary.load(reviewed);
    if (!this.#attempt.isOpen) this.#comment();
  }

  /**
   * Adds what only the whole game can tell, and returns the moves that were given a card.
   * @param {ReviewedGame} reviewed
   */
  #teach(reviewed) {
    const { steps, game, habits } = reviewed;
    const turn = game.over ? turningPoint(steps) : null;
    const moves = costliest(steps, CARDS, turn === null ? [] : [turn]);
    const [first, ...others] = moves.map((move, rank) => moveCard(reviewed, move, rank + 1, this.#actions));
    const note = (/** @type {string} */ text) => h('p', { class: 'fine' }, text);
    const blameless = game.over && turn === null && note('The last moves were sound: no one move lost this game.');
    const opening = first
      ? section(turn === null ? 'The costliest move' : 'Where it began to go wrong', first, blameless)
      : section('No mistakes', note(faultlessNote(steps)));
    const showExample = (/** @type {Reason} */ reason) => {
      // From one example it goes on to the next.
      const examples = examplesOf(steps, reason);
      this.#actions.show(examples[examples.indexOf(this.#commentary.move) + 1] ?? examples[0], reason);
    };
    byId('verdict').prepend(opening, ...(first ? [habitSection(habits, showExample)] : []));
    fill(byId('costly-body'), ...others);
    byId('costly').hidden = others.length === 0;
    return moves;
  }

  #comment() {
    this.#commentary.update();
    this.#chart.point(this.#commentary.move);
  }
}
