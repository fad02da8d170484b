import assert from 'node:assert/strict';
import { test } from 'node:test';

import { openAndPast, withRoom } from '../../static/js/core/own-rooms.js';

const HOUR = 3_600_000;
const at = (hours) => new Date(hours * HOUR).toISOString();

function look(kept, code, fields) {
  const usual = { format: 'tournament', status: 'lobby', round: 1, rounds: 2, seats: [], you: 'Al', result: null };
  return withRoom(kept, code, { ...usual, starts_at: at(10), ends_at: at(11), ...fields }, 'Al', HOUR);
}

function codes(kept, hours) {
  const { open, past } = openAndPast(kept, hours * HOUR);
  return [open, past].map((rooms) => rooms.map(({ code }) => code));
}

test('a race is offered only while its player can still play in it', () => {
  const running = { format: 'match', status: 'running' };
  const kept = look([], 'A', running);
  assert.deepEqual([codes(kept, 10.5), codes(kept, 11)], [[['A'], []], [[], []]]);
  const left = { seats: [{ player: { id: 'Al' }, left: true }] };
  for (const change of [{ status: 'finished', result: 'R' }, { you: null }, left]) {
    assert.deepEqual(look(kept, 'A', { ...running, ...change }), []);
  }
});

test('a tournament is kept for its host and its players, and then leads to its latest result', () => {
  assert.deepEqual(look(look([], 'A'), 'A', { you: null, host: 'Bo' }), []);
  const made = look([], 'A', { you: null, host: 'Al' });
  assert.deepEqual([codes(made, 2), codes(made, 36)], [[['A'], []], [[], []]]);

  const second = { round: 2, starts_at: at(12), ends_at: at(13) };
  const leftEarly = look(made, 'A', { ...second, status: 'running', result: 'R1' });
  assert.deepEqual([codes(leftEarly, 36), codes(leftEarly, 37)], [[['A'], []], [[], ['A']]]);
  const { open, past } = openAndPast(look(leftEarly, 'A', { ...second, status: 'finished', result: 'R2' }), 13 * HOUR);
  assert.deepEqual([open, past.map(({ time, result }) => [time, result])], [[], [[10 * HOUR, 'R2']]]);
});

test('the soonest comes first, and old results make way for new ones', () => {
  let kept = look(look([], 'Late', { starts_at: at(30) }), 'Soon', { starts_at: at(20) });
  for (let hour = 1; hour <= 9; hour++) {
    kept = look(kept, `${hour}`, { rounds: 1, status: 'finished', starts_at: at(hour), result: 'R' });
  }
  assert.deepEqual(codes(kept, 10), [['Soon', 'Late'], [...'987654']]);
});
