// The line beside the board that shows the score to beat, fills as the player nears it, and says when it is passed.

import { formatNumber } from '../../core/format.js';
import { markPassed, nextMark } from '../../core/marks.js';
import { meetFriend } from '../../io/friends.js';
import { fill, h, setText, withName } from '../common/dom.js';
import { loadOrWarn, toast } from '../common/notices.js';

/** @import { Mark } from '../../core/marks.js' */

/** For so many moves a mark that was passed stays on show. */
const MOVES_OF_PRAISE = 12;
/** @type {Record<Mark['kind'], {ahead: string, passed: string}>} */
const WORDS = {
  friend: { ahead: 'To beat: {name}', passed: 'You passed {name}' },
  house: { ahead: 'To beat: house bot {name}', passed: 'You passed house bot {name}' },
  average: { ahead: 'To beat: your average', passed: 'You passed your average' },
  best: { ahead: 'To beat: your best daily', passed: 'You passed your best daily' },
};

export class Chase {
  #bar = h('i');
  #label = h('span');
  #figure = h('b');
  #spoken = h('span', { class: 'visually-hidden', role: 'status' });
  #button = h('button', { type: 'button', 'aria-haspopup': 'dialog' }, this.#bar, this.#label, this.#figure);
  /** @type {Mark[]} */
  #marks = [];
  #tiles = '';
  #game = { id: '', score: 0, moveCount: 0 };
  /** @type {{mark: Mark, until: number} | null} */
  #praise = null;
  #shown = '';

  /** @param {HTMLElement} element */
  constructor(element) {
    this.element = element;
    fill(element, this.#button, this.#spoken);
    this.#button.addEventListener('click', async () => {
      (await loadOrWarn(import('./marks.js')))?.showMarks(this.#marks, this.#game.score, this.#tiles);
    });
    this.#render();
  }

  /**
   * @param {string} tiles Under which io/friends.js keeps the friend.
   * @param {Mark[]} marks Lowest first.
   */
  aimAt(tiles, marks) {
    [this.#tiles, this.#marks] = [tiles, marks];
    this.#render();
  }

  /**
   * Only a move passes a mark: taking up a game that is beyond it does not.
   * @param {string} id
   * @param {{score: number, moveCount: number}} game
   */
  follow(id, { score, moveCount }) {
    const before = this.#game;
    this.#game = { id, score, moveCount };
    if (id !== before.id || score < before.score) this.#praise = null;
    const mark = id === before.id && markPassed(this.#marks, before.score, score);
    if (mark) {
      this.#praise = { mark, until: moveCount + MOVES_OF_PRAISE };
      if (mark.kind === 'friend') toast(withName('You passed {name}!', mark.name), { kind: 'passed' });
      else fill(this.#spoken, withName(WORDS[mark.kind].passed, mark.name));
    }
    this.#render();
  }

  #render() {
    const { score, moveCount } = this.#game;
    const next = nextMark(this.#marks, score);
    const isPraising = this.#praise && moveCount < this.#praise.until && next?.kind !== 'friend';
    const mark = (isPraising ? this.#praise?.mark : next) ?? this.#marks.at(-1);
    const state = !mark ? 'none' : mark.score < score ? 'passed' : 'ahead';
    // In hundredths, so that most moves change nothing.
    const reached = mark ? Math.min(Math.floor((100 * score) / mark.score), 100) : 0;
    const shown = `${state} ${mark?.kind} ${mark?.score} ${mark?.name}`;
    if (this.#bar.style.scale !== `${reached / 100} 1`) this.#bar.style.scale = `${reached / 100} 1`;
    if (shown === this.#shown) return;
    this.#shown = shown;
    this.element.dataset.state = state;
    this.#button.disabled = !mark;
    fill(this.#label, mark && state !== 'none' ? withName(WORDS[mark.kind][state], mark.name) : 'Set a score to beat');
    setText(this.#figure, mark ? formatNumber(mark.score) : '');
  }
}

/**
 * As `meetFriend`, and tells the player of a link that has failed. One that got no answer is tried again once online.
 * @param {Parameters<typeof meetFriend>} question
 * @returns {Promise<boolean>} When the link has done its work: whether it named a friend.
 */
export async function followFriendLink(...question) {
  const outcome = await meetFriend(...question);
  if (outcome === 'refused') toast('The score to beat in that link was not found. You can play without it.');
  if (outcome !== 'unanswered') return outcome === 'met';
  if (question[1].has('beat')) toast('The score to beat did not load. Check your connection.');
  await new Promise((resolve) => addEventListener('online', resolve, { once: true }));
  return followFriendLink(...question);
}
