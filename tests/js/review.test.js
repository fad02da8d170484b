import assert from 'node:assert/strict';
import { test } from 'node:test';

import {
  costliest, examplesOf, faultlessNote, luckInWords, peaks, turningPoint, verdict,
} from '../../static/js/core/review.js';

const step = (fields) => ({ loss: 0, stake: 0, luck: 0, grade: 'best', reasons: [], danger: 0, ...fields });

test('accuracy is the share of what was at stake that was kept, and luck is scaled by the length', () => {
  const steps = [step({ loss: 5, stake: 10, luck: 1 }), step({ stake: 10, luck: 2 }), step(), step()];
  assert.deepEqual(verdict(steps), { accuracy: 75, luck: 1.5 });
  assert.equal(verdict([step()]).accuracy, 100);
  assert.equal(verdict([step({ loss: 20, stake: 10 })]).accuracy, 0);
  assert.deepEqual([0.9, -1.5, 2].map(luckInWords), ['ordinary', 'unkind', 'very kind']);
});

test('a game without a fault is not called sound beside an accuracy of 0', () => {
  assert.equal(faultlessNote([step({ loss: 1, stake: 10, grade: 'good' })]), 'Every move was sound.');
  assert.match(faultlessNote([step({ loss: 1, stake: 1, grade: 'good' })]), /little was at stake/);
});

/** 200 moves, with the grades of some and the danger of each. */
const game = (grades, danger = () => 0) =>
  Array.from({ length: 200 }, (_, move) => step({ grade: grades[move] ?? 'good', loss: move, danger: danger(move) }));

test('the costliest moves are faults from different episodes, the worst grade first', () => {
  const steps = game({ 10: 'blunder', 50: 'mistake', 100: 'inaccuracy', 198: 'blunder', 199: 'blunder' });
  assert.deepEqual(costliest(steps, 3), [199, 10, 50]);
  assert.deepEqual(costliest(steps, 9, [190]), [190, 10, 50, 100]);
  assert.deepEqual(costliest(game({}), 3), []);
});

test('a hopeless board comes last among the costliest moves and the examples of a habit', () => {
  const steps = game({ 10: 'mistake', 50: 'blunder', 100: 'inaccuracy', 199: 'blunder' });
  for (const move of [10, 100, 199]) steps[move].reasons = ['buried_tile'];
  steps[50].reasons = ['left_corner', 'buried_tile'];
  steps[199].risk = { played: 1, best: 0.9 };
  assert.deepEqual(costliest(steps, 3), [50, 10, 100]);
  assert.deepEqual(examplesOf(steps, 'buried_tile'), [10, 100, 50, 199]);
});

test('the turning point is where the last trouble began, and not an earlier escape or the final move', () => {
  const danger = (move) => (move >= 40 && move < 60 ? 0.9 : Math.max(0, (move - 150) / 50));
  const grades = { 39: 'blunder', 152: 'inaccuracy', 155: 'mistake', 165: 'mistake', 199: 'blunder' };
  assert.equal(turningPoint(game(grades, danger)), 155);
  assert.equal(turningPoint(game({ 39: 'blunder', 199: 'blunder' }, danger)), 199);
  assert.equal(turningPoint(game({ 39: 'blunder' }, danger)), null);
  const explained = game(grades, danger);
  explained[165].reasons = ['left_corner'];
  assert.equal(turningPoint(explained), 165);
  // An expert's board may look dangerous to a modest player for the whole game.
  assert.equal(turningPoint(game(grades, (move) => 0.3 + Math.max(0, move - 160) / 60)), 155);
});

test('a long game’s curve is thinned without losing a peak', () => {
  const points = peaks(Array.from({ length: 1001 }, (_, move) => (move === 777 ? 1 : 0)), 50);
  assert.ok(points.length <= 50);
  assert.deepEqual(points.filter(([, value]) => value === 1), [[777, 1]]);
});
