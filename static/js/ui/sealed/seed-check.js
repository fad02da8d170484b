// The note that says whether a finished game's seed is the one that the server promised.

import { checkSeed } from '../../core/sealed.js';
import { h } from '../common/dom.js';

/** @type {Record<import('../../core/sealed.js').Check, string>} */
const VERDICTS = {
  passed: 'This page has checked that the server dealt every tile fairly.',
  commitment: 'The check failed: the revealed seed is not the one that the server committed to.',
  outcome: 'The check failed: the revealed seed and the moves do not lead to this result.',
  tiles: 'The check failed: this page was shown tiles that are not those of the revealed seed and moves.',
};

/**
 * @param {import('../../core/sealed.js').FinishedGame} finished
 * @param {string} commitment
 * @param {import('../../core/game.js').Game[]} seen
 */
export function seedCheck(finished, commitment, seen) {
  const check = checkSeed(finished, commitment, seen);
  return h(
    'details',
    { class: `seed-check notice ${check === 'passed' ? 'good' : 'bad'}`, 'data-check': check },
    h('summary', {}, VERDICTS[check]),
    h('p', {}, 'The server gave the SHA-256 of its seed before the first move, so it could not choose tiles later.'),
    h(
      'dl',
      {},
      h('dt', {}, 'Commitment'),
      h('dd', {}, h('code', {}, commitment)),
      h('dt', {}, 'Seed'),
      h('dd', {}, h('code', {}, finished.seed)),
    ),
  );
}
