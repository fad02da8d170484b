// The line that counts down to a tournament's next round, or says what that waits for.

import { nextStart } from '../../core/tournament.js';
import { fill, h, setText } from '../common/dom.js';

/**
 * @param {HTMLElement} line
 * @param {import('../../core/race.js').Room} room
 * @param {number} now The server's time.
 */
export function showNextStart(line, room, now) {
  const { label, wait = '' } = nextStart(room, now);
  if (line.childElementCount === 0) fill(line, h('span'), ' ', h('strong'));
  setText(line.children[0], label);
  setText(line.children[1], wait);
  line.hidden = !label;
}
