import assert from 'node:assert/strict';
import { test } from 'node:test';

import { resultText, tableText } from '../../static/js/core/result-text.js';

const player = (name) => ({ id: name, name });
const standing = (rank, name, score, more) => {
  return { rank, player: player(name), score, move_count: 9, rating: null, ...more };
};
const lines = (write, result, you) => write({ round: 1, rounds: 1, ...result }, 'URL', you).split('\n');

test('a match says who is a bot, who left and what a rating did', () => {
  const left = standing(2, 'Ada', 0, { move_count: 0, walked_out: true, rating: { before: 1500, after: 1338 } });
  const standings = [standing(1, 'Comet', 3080, { bot: true }), left];
  assert.deepEqual(lines(resultText, { format: 'match', standings }), [
    'daily2048 match', '🥇 Comet: 3,080 (bot)', '2. Ada: 0 (left, rating −162)', 'URL',
  ]);
});

test('a draw has no medal, and a missing place moves nobody up', () => {
  const standings = [standing(2, 'Bo', 8), standing(4, 'Di', 8)];
  assert.deepEqual(lines(resultText, { format: 'casual', standings }).slice(1, 3), ['🥈 Bo: 8', '4. Di: 8']);
  assert.equal(lines(resultText, { format: 'match', drawn: true, standings })[1], '🤝 Bo: 8');
});

test('a long table is cut to ten and the reader, and a right-to-left name keeps to itself', () => {
  const table = Array.from({ length: 200 }, (_, i) => ({ rank: i + 1, player: player(`P${i + 1}`), points: 66.67 }));
  table[0].player.name = 'שרה';
  table[9].bot = true;
  const text = lines(tableText, { rounds: 3, table }, 'P57');
  assert.deepEqual(text.slice(0, 2), ['daily2048 tournament, points after round 1 of 3', '🥇 \u2068שרה\u2069: 66.67']);
  assert.deepEqual(text.slice(10), ['10. P10: 66.67 (bot)', '57. P57: 66.67', '…and 189 more', 'URL']);
  const onAPhone = { rounds: 3, table: [...table.slice(0, 10), ...table.slice(54, 59)], seat_count: 200 };
  assert.deepEqual(lines(tableText, onAPhone, 'P57'), text);
});
