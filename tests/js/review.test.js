import assert from 'node:assert/strict';
import { test } from 'node:test';

import { costliest, curve, luckInWords, verdict } from '../../static/js/core/review.js';

const step = (fields) => ({ value: 100, loss: 0, stake: 0, luck: 0, ...fields });

test('accuracy is the share of what was at stake that was kept, and luck is scaled by the length', () => {
  const steps = [step({ loss: 5, stake: 10, luck: 1 }), step({ stake: 10, luck: 2 }), step(), step()];
  assert.deepEqual(verdict(steps), { accuracy: 75, luck: 1.5, loss: 5 });
  assert.equal(verdict([step()]).accuracy, 100);
  assert.equal(verdict([step({ loss: 20, stake: 10 })]).accuracy, 0);
  assert.deepEqual([0.9, -1.5, 2].map(luckInWords), ['ordinary', 'unkind', 'very kind']);
});

test('a move that lost nothing is never among the costliest', () => {
  assert.deepEqual(costliest([0, 3, 0, 7].map((loss) => step({ loss })), 3), [3, 1]);
});

test('a long game’s curve is thinned without losing a dip', () => {
  const points = curve(Array.from({ length: 1001 }, (_, move) => step({ value: move === 777 ? 1 : 100 })), 50);
  assert.ok(points.length <= 50);
  assert.deepEqual(points.filter(([, value]) => value === 1), [[777, 1]]);
});
