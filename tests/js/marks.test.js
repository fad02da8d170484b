import assert from 'node:assert/strict';
import { test } from 'node:test';

import { dailyAchievements, freeAchievements, sealedAchievements } from '../../static/js/core/achievements.js';
import { withScore } from '../../static/js/core/links.js';
import { markPassed, nextMark, ownMarks } from '../../static/js/core/marks.js';
import { answerText } from '../../static/js/core/share-text.js';

const rookie = { kind: 'house', name: 'Rookie', score: 1000 };
const friend = { kind: 'friend', name: 'Ada', score: 2000 };
const casual = { kind: 'house', name: 'Casual', score: 2004 };
const best = { kind: 'best', name: '', score: 5000 };
const marks = [rookie, friend, casual, best];

/** The heading, and then the badges. */
function shown(list) {
  const first = list.find(({ only }) => only !== 'badge');
  const badges = list.filter((other) => other !== first && other.only !== 'title');
  return [first, ...badges].map((each) => each?.text.replace('{name}', each.name));
}

test('a friend is the target until passed, and a mark is passed only by a higher score', () => {
  assert.deepEqual([0, 2000, 2004, 2008, 5004].map((score) => nextMark(marks, score)), [
    friend, friend, casual, best, undefined,
  ]);
  const moves = [[996, 1000], [1000, 1004], [1004, 1008], [1990, 2010], [2002, 6000], [2010, 1990]];
  assert.deepEqual(moves.map((move) => markPassed(marks, ...move)), [
    undefined, rookie, undefined, friend, best, undefined,
  ]);
});

test('the average is of the last 60 days that were really played, and the best of them all', () => {
  const scores = (days) => Object.fromEntries(ownMarks(days).map(({ kind, score }) => [kind, score]));
  const [glance, day] = [{ score: 12, tile: 8 }, (score) => ({ score, tile: 256 })];
  assert.deepEqual(scores([glance]), {});
  assert.deepEqual(scores([day(3000), glance]), { best: 3000 });
  assert.deepEqual(scores([day(3000), glance, day(2001)]), { average: 2501, best: 3000 });
  assert.deepEqual(scores([day(90_000), ...Array(60).fill(day(2000))]), { average: 2000, best: 90_000 });
});

test('a daily leads with its rank, unless it is alone, last or earned by another attempt', () => {
  const lead = (score, facts) => shown(dailyAchievements({ score }, { marks, isBestOfDay: true, ...facts }));
  const place = (rank, total, isOwn = true) => ({ place: { rank, total, isOwn } });
  const streak = (days) => ({ streak: { days, href: '' } });
  assert.deepEqual(lead(6000, { ...place(1, 1200), ...streak(3) }), [
    'You are #1 of 1,200', 'Your best daily yet!', '3-day streak',
  ]);
  assert.deepEqual(lead(1500, { ...place(1, 1), ...streak(1) }), ['You beat house bot Rookie', '1-day streak']);
  assert.deepEqual(lead(2002, place(2, 2)), ['You beat Ada!', 'You are #2 of 2']);
  assert.deepEqual(lead(2000, { ...place(1, 5, false), ...streak(2) }), ['2-day streak', 'You are #1 of 5']);
  assert.deepEqual(lead(6000, { isBestOfDay: false }), ['You beat Ada!']);
  assert.deepEqual(lead(500, {}), [undefined]);
});

test('free play does not boast of beating a friend with tools', () => {
  const game = { score: 30_000, won: true, size: 5 };
  const lead = (usedTools) => shown(freeAchievements(game, { friend, isBest: true, usedTools }));
  assert.deepEqual(lead(false), ['You beat Ada!', 'Your best on 5×5!', 'You won!']);
  assert.deepEqual(lead(true), ['Your best on 5×5 with tools!', 'You won!']);
});

test('a sealed game leads with the longest period in which it is on the podium', () => {
  const lead = (facts) => shown(sealedAchievements({ score: 900, won: false, size: 4 }, { friend: null, ...facts }));
  const places = (day, week, allTime) => ({
    places: { day: { rank: day, total: 9 }, week: { rank: week, total: 50 }, allTime: { rank: allTime, total: 900 } },
  });
  const record = 'A new personal record on 4×4!';
  assert.deepEqual(lead({ ...places(1, 3, 40), isRecord: true }), ['You are #3 of 50 this week', record]);
  assert.deepEqual(lead({ ...places(5, 20, 300), isRecord: true }), [record]);
  assert.deepEqual(lead(places(5, 20, 300)), ['You are #5 of 9 today']);
  assert.deepEqual(lead(places(9, 50, 900)), [undefined]);
});

test('a link carries a score and its sender, and an answer says how it went', () => {
  assert.equal(withScore('/daily/2027-01-13', 2340), '/daily/2027-01-13?score=2340');
  assert.equal(withScore('/?size=4&seed=a', 8, 'id'), '/?size=4&seed=a&score=8&from=id');
  assert.deepEqual([2004, 2000, 8].map((score) => answerText(score, 2000)), [
    'I beat your 2,000. Your turn!', 'I tied with your 2,000.', 'Your 2,000 still stands.',
  ]);
});
