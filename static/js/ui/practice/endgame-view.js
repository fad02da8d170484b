// What `/endgames` says of an attempt: the last move's grade, the chances, and how it ended.

import { formatNumber } from '../../core/format.js';
import { MOVE_NAMES } from '../../core/reasons.js';
import { endgameResults } from '../../io/endgame-attempts.js';
import { byId, fill, h, setText } from '../common/dom.js';
import { chanceTable, formatChance } from '../study/chance-table.js';
import { gradeLabel } from './grade-label.js';

/** @import { Attempt, Ending } from '../../core/endgame-attempt.js' */
/** @typedef {Attempt['graded'][number]} Graded */

const MAX_DECIMALS = 4;

const showChances = chanceTable(byId('chances'));

/** @param {Graded} move */
function describeMove({ played, best, chance, bestChance, grade }) {
  const [Played, Best] = [MOVE_NAMES[played], MOVE_NAMES[best]];
  if (grade === 'best') return `${Played} wins ${formatChance(chance, 1)} of the time, and no move does better.`;
  if (chance === 0) return `${Played} never wins. ${Best} wins ${formatChance(bestChance, 1)} of the time.`;
  let decimals = 1;
  while (decimals < MAX_DECIMALS && formatChance(chance, decimals) === formatChance(bestChance, decimals)) decimals++;
  const [own, other] = [chance, bestChance].map((value) => formatChance(value, decimals));
  if (own === other) return `${Played} wins ${own} of the time. ${Best} is better by too little to show.`;
  return `${Played} wins ${own} of the time. ${Best} wins ${other}.`;
}

/**
 * @param {Attempt} attempt
 * @param {Ending} ending
 */
function describeEnding({ exercise, kept, question }, ending) {
  if (ending === 'won') return `You merged the ${exercise.target}.`;
  if (!question && kept >= 0.99) return 'The tiles beat you this time. Your moves were sound.';
  if (ending === 'broken') return 'An outlined tile moved, which ends the attempt.';
  return ending === 'stuck' ? 'No move is left.' : 'No win is possible from here.';
}

/** @param {Attempt} attempt */
function describeRecord({ exercise }) {
  const results = endgameResults().filter((result) => result.exercise === exercise.id);
  if (results.length === 0) return 'Attempts that you finish without help are counted here.';
  const wins = results.filter(({ won }) => won).length;
  const mean = formatChance(results.reduce((sum, { kept }) => sum + kept, 0) / results.length, 1);
  return `Without help you have won ${wins} of ${results.length}, and kept ${mean} of the chance on average.`;
}

/**
 * @param {Attempt} attempt
 * @param {boolean} showsAhead Whether the table is of the next move, and not of the last.
 */
export function showAttempt(attempt, showsAhead) {
  const { exercise, game, graded, ending, present, chances } = attempt;
  const last = graded[game.moveCount - 1];
  const best = ending ? Number(ending === 'won') : present?.options.find(({ move }) => move === present.best)?.chance;
  const task = `Merge the ${exercise.target} with another, before any outlined tile moves.`;
  const goal = best === 1 ? `${task} Perfect play never fails here.` : task;
  fill(
    byId('feedback'),
    last && gradeLabel(last.grade),
    last && ' ',
    last ? describeMove(last) : game.moveCount > 0 ? 'Grading your move…' : goal,
    ending && h('strong', { class: 'ending' }, describeEnding(attempt, ending)),
  );
  setText(byId('chance'), best === undefined ? '…' : formatChance(best, 1));
  setText(byId('kept'), formatChance(attempt.kept, 1));
  setText(byId('moves'), formatNumber(game.moveCount));

  const isAhead = showsAhead && !ending;
  setText(byId('chances-title'), isAhead ? 'Next move' : 'Last move');
  showChances(isAhead ? present : chances[game.moveCount - 1], isAhead ? undefined : last?.played);
  setText(byId('advice'), exercise.formation.advice);
  setText(byId('record'), describeRecord(attempt));
  byId('back').ariaDisabled = game.moveCount === 0 ? 'true' : null;
  byId('again').classList.toggle('primary', ending !== null);
}
