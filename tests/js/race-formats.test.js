import assert from 'node:assert/strict';
import { test } from 'node:test';

import { guestName } from '../../static/js/core/guest-name.js';
import { describeRival, formatGain, gainOf, matchVerdict, ratingNote } from '../../static/js/core/match.js';
import { rivalsOf } from '../../static/js/core/race-rivals.js';
import { canJoin, offersNextRound, whyOut, whyWatching } from '../../static/js/core/race-status.js';
import { ordinal, withStandIns } from '../../static/js/core/race.js';
import {
  excerpt,
  formatWait,
  nextStart,
  pointsWriter,
  suggestedStart,
  tableVerdict,
} from '../../static/js/core/tournament.js';

const racer = (name) => ({ id: name, name });
const at = (seconds) => new Date(1000 * seconds).toISOString();

function match(first, second, fields) {
  const usual = { move_count: 5, over: false, walked_out: false };
  const standings = [{ ...usual, player: racer('Al'), ...first }, { ...usual, player: racer('Bo'), ...second }];
  return { standings, rated: true, drawn: false, ...fields };
}

function tournament(fields) {
  const usual = { format: 'tournament', status: 'running', round: 1, rounds: 2, max_seats: 200, seats: [], you: null };
  return { ...usual, starts_at: null, scheduled_at: null, next_round_at: null, paused: false, ...fields };
}

test('every rank of a large room has its ordinal', () => {
  const expected = '1st 2nd 3rd 4th 10th 11th 12th 13th 21st 22nd 101st 111th 112th 123rd 200th'.split(' ');
  assert.deepEqual(expected.map((word) => ordinal(parseInt(word))), expected);
});

test('a match is explained to each side by what decided it', () => {
  const words = (finish) => ['Al', 'Bo', null].map((you) => Object.values(matchVerdict(finish, you)).join(' | '));
  assert.deepEqual(words(match({ score: 1200 }, { score: 200 })), [
    'You win! | You were ahead by 1,000 points. | true',
    'You lost | You were behind by 1,000 points.',
    '{name} wins | Al | They were ahead by 1,000 points.',
  ]);
  assert.deepEqual(words(match({ score: 0, move_count: 0 }, { score: 900, walked_out: true })).slice(0, 2), [
    'You win! | Your rival left. | true',
    'You lost | You left while you could still move.',
  ]);
  assert.equal(words(match({ score: 8 }, { score: 8 }, { drawn: true }))[0], 'A draw | Both scored 8 points.');
  assert.match(words({ standings: [] })[0], /^The match is over/);
});

test('an unrated match says why, and a rating that has not settled says so', () => {
  const idle = { score: 0, move_count: 0 };
  const unplayed = match(idle, idle, { rated: false, drawn: true });
  assert.equal(matchVerdict(unplayed, 'Al').title, 'The match never began');
  assert.match(ratingNote(unplayed, null), /never began/);
  assert.match(ratingNote(match({ score: 8 }, idle, { rated: false }), null), /server was interrupted/);
  assert.match(ratingNote(match({}, {}), { provisional: true }), /provisional/);
  assert.equal(ratingNote(match({}, {}), { provisional: false }), '');
  assert.equal(describeRival(true, { value: 1199.6, games: 0 }), 'A bot, rated 1200');
  assert.equal(describeRival(false, { value: 1600, games: 2, provisional: true }), 'Rated 1600, provisional');
  const gains = [[1500.4, 1500.6], [1500.6, 1501.4], [1500, 1338]].map(([before, after]) => gainOf({ before, after }));
  assert.deepEqual(gains.map(formatGain), ['+1', '±0', '−162']);
});

test('in a room of any size a racer sees the leader and the rivals just ahead and behind', () => {
  for (const total of [2, 8, 9, 200]) {
    const standings = Array.from({ length: total }, (_, i) => ({ rank: i + 1, player: racer(`P${i + 1}`) }));
    const ranks = (you) => rivalsOf({ seats: [], you }, standings, total).map(({ standing }) => standing.rank);
    assert.equal(ranks(null).length, Math.min(8, total));
    for (let own = 1; own <= total; own++) {
      const shown = ranks(`P${own}`);
      assert.equal(shown.length, total > 8 ? 3 : total - 1);
      assert.deepEqual(shown, [...shown].sort((a, b) => a - b));
      for (const rank of [1, own - 1, own + 1]) {
        assert.equal(shown.includes(rank), rank >= 1 && rank <= total && rank !== own);
      }
    }
  }
});

test('before a match starts, its one rival has no name, but a bot is called one', () => {
  const room = (bot) => withStandIns({ format: 'match', you: 'Al', seats: [{ player: null }, { player: null, bot }] });
  const names = (bot) => rivalsOf(room(bot), [], 0).map(({ player }) => player.name);
  assert.deepEqual([names(false), names(true)], [['A person'], ['A bot']]);
});

test('an excerpt of the table has the first three and the player, and marks a gap only where there is one', () => {
  const table = Array.from({ length: 30 }, (_, i) => ({ rank: i + 1, player: racer(`P${i + 1}`) }));
  for (let own = 0; own <= 30; own++) {
    const ranks = excerpt(table, `P${own}`).map((row) => row?.rank);
    assert.ok(ranks.length <= 11 && [1, 2, 3, own || 1].every((rank) => ranks.includes(rank)), `${ranks}`);
    ranks.forEach((rank, i) => i > 0 && rank && assert.equal(rank === ranks[i - 1] + 1, ranks[i - 1] !== undefined));
    const brief = table.filter(({ rank }) => rank <= 10 || Math.abs(rank - own) <= 2);
    assert.deepEqual(excerpt(brief, `P${own}`), excerpt(table, `P${own}`));
  }
});

test('a tournament says what its next round waits for', () => {
  const words = (fields) => Object.values(nextStart(tournament(fields), 0)).join(' ');
  assert.equal(words({ status: 'lobby', starts_at: at(89.5), scheduled_at: at(89.5) }), 'Starts in 1:30');
  assert.equal(words({ status: 'lobby', scheduled_at: at(-5) }), 'It starts as soon as two have joined.');
  assert.equal(words({ status: 'lobby' }), 'It starts when everyone is ready.');
  assert.equal(words({ status: 'finished', starts_at: at(-60), next_round_at: at(18) }), 'Round 2 starts in 0:18');
  assert.equal(words({ status: 'finished', starts_at: at(-60), paused: true }), 'Paused by the host.');
  assert.equal(words({ status: 'finished', round: 2 }), '');
  const waits = [-1, 300, 725, 7200, 14_400, 259_200].map((seconds) => formatWait(1000 * seconds));
  assert.deepEqual(waits, ['0:00', '5:00', '13 min', '120 min', '4 hours', '3 days']);
  assert.equal(suggestedStart(Date.parse('2027-01-13T23:51:01Z')), Date.parse('2027-01-14T00:05Z'));
});

test('a next round is offered or promised only while there is one, and never to someone removed', () => {
  const visitor = { named: true, banned: false, hosts: false, absence: null };
  assert.equal(whyWatching(tournament({ you: 'Al' }), visitor), 'You play from the next round.');
  assert.equal(whyWatching(tournament({ you: 'Al', round: 2 }), visitor), 'The last round started without you.');
  assert.ok(canJoin(tournament(), visitor));
  assert.ok(!canJoin(tournament({ round: 2 }), visitor));
  assert.ok(offersNextRound(tournament(), { ...visitor, named: false }));
  assert.ok(!canJoin(tournament(), { ...visitor, absence: 'removed' }));
  assert.deepEqual(whyOut(tournament(), { left: true }).action, ['join', 'Play the next round']);
  assert.equal(whyOut(tournament({ round: 2 }), { left: true }).action, undefined);
  // Leaving would cost the next round.
  assert.equal(whyOut(tournament(), { over: true }).action, undefined);
});

test('nobody wins or leads a tournament without points', () => {
  const title = (points, fields) => {
    const table = [{ rank: 1, player: racer('Al'), points }];
    return tableVerdict(tournament({ status: 'finished', you: 'Al', table, ...fields })).title;
  };
  assert.deepEqual([title(0), title(100)], ['Nobody has points yet', 'You lead']);
  assert.equal(title(0, { round: 2 }), 'The tournament is over');
  assert.equal(title(100, { round: 2 }), 'You win the tournament!');
});

test('the points of a column have their digits in line', () => {
  const written = (column) => column.map(pointsWriter(column));
  assert.deepEqual(written([100, 50, 0]), ['100', '50', '0']);
  assert.deepEqual(written([100, 87.5, 66.67]), ['100.00', '87.50', '66.67']);
});

test('every suggested name is whole and short enough', () => {
  for (let step = 0; step < 1000; step++) {
    const name = guestName(() => step / 1000);
    assert.ok(/^[A-Z][a-z]{3,7} [A-Z][a-z]{3,7} \d{3}$/.test(name), name);
  }
});
