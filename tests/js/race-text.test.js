import assert from 'node:assert/strict';
import { test } from 'node:test';

import { cardGrid } from '../../static/js/core/card-grid.js';
import { placed, verdict } from '../../static/js/core/race-result.js';
import { connectionWarning, waitingFor, whyWatching } from '../../static/js/core/race-status.js';

const at = (seconds) => new Date(1000 * seconds).toISOString();

/** A room of two minutes, with racers in the server's order. Each is a name and what differs from the usual. */
function race(racers, fields = {}) {
  const usual = { score: 0, move_count: 10, max_tile: 8, over: false, left: false, ready: true, away: false };
  const seats = Object.entries(racers).map(([name, own]) => ({ ...usual, player: { id: name, name }, ...own }));
  const room = { status: 'finished', seconds: 120, tile: null, max_seats: 8, you: 'Me', host: 'Me', seats };
  return [{ ...room, seat_count: seats.length, starts_at: at(0), ends_at: at(120), ...fields }, seats];
}

const words = (...parts) => {
  const { title, name, sentences } = verdict(...race(...parts));
  return [title.replace('{name}', name), ...sentences].join(' | ');
};

test('a leaver wins only with a finished game, in a race that leaving did not cut short', () => {
  const early = { ends_at: at(12) };
  const ahead = 'left while ahead | The race ended after 0:12, with a top score of 1,200.';
  const [leaver, bot] = [{ score: 1200, left: true }, { score: 200 }];
  assert.equal(words({ Me: leaver, Bot: bot }, early), `You ${ahead}`);
  assert.equal(words({ Me: { ...leaver, over: true }, Bot: bot }, early), `You ${ahead}`);
  assert.equal(words({ Al: leaver, Me: { ...bot, over: true } }, early), `Al ${ahead} | You came 2nd.`);
  assert.match(words({ Me: leaver, Bot: bot }), /^You left while ahead/);
  assert.equal(words({ Me: { ...leaver, over: true }, Bot: bot }), 'You win! | 1,200 points in 2:00, ahead by 1,000.');
  assert.match(words({ Me: { ...leaver, over: true }, Al: { ...bot, over: true } }, early), /^You win!/);
  assert.match(words({ Al: { score: 2000 }, Me: leaver }), /^Al wins .* You left, and came 2nd\.$/);
});

test('someone who never moved has no place, even where the server ranks them first', () => {
  const idle = { move_count: 0 };
  assert.deepEqual(placed(race({ Al: idle, Me: {} })[1]).map(({ player }) => player.name), ['Me']);
  assert.equal(words({ Al: idle, Me: {} }), 'You win! | 0 points in 2:00, and nobody else moved.');
  assert.match(words({ Al: { score: 8 }, Me: idle }), /^Al wins .* You made no move\.$/);
  assert.equal(words({ Al: idle, Me: idle }), 'The race is over | Nobody made a move.');
  assert.equal(words({}), 'The race is over | Nobody is left in it.');
});

test('a win is explained by the rule that decided it', () => {
  assert.equal(words({ Me: { max_tile: 128 }, Al: {} }, { tile: 128 }), 'You win! | First to 128, in 2:00.');
  assert.match(words({ Me: {}, Al: {} }, { tile: 128 }), /Nobody made 128/);
  assert.match(words({ Me: { move_count: 9 }, Al: {} }), /in fewer moves/);
  assert.match(words({ Me: {}, Al: {} }), /first to sit down/);
});

test('a seat in the rematch is promised only to one who asks for it, in a room that is not full', () => {
  const named = { named: true, banned: false, absence: null };
  const why = (visitor, fields) => whyWatching(race({ Al: {}, Bo: {} }, { you: null, ...fields })[0], visitor);
  const promised = (...parts) => why(...parts).includes('You get a seat');
  assert.ok(promised(named));
  assert.ok(!promised(named, { max_seats: 2 }));
  for (const change of [{ named: false }, { banned: true }, { absence: 'removed' }, { absence: 'watching' }]) {
    assert.ok(!promised({ ...named, ...change }));
  }
  assert.match(why(named, { max_seats: 2, status: 'lobby' }), /^All 2 seats are taken, so you are watching\./);
});

test('a lobby says what it waits for, and a lost connection what is at stake', () => {
  const lobby = (racers, fields) => waitingFor(race(racers, { status: 'lobby', starts_at: null, ...fields })[0], 0);
  assert.equal(lobby({ Me: {}, Al: { away: true } }), 'Waiting for someone to come back, or to be ready.');
  assert.equal(lobby({ Me: {}, Al: {} }, { status: 'countdown', starts_at: at(2.5) }), 'Starting in 3 s.');
  assert.match(connectionWarning(9000), /only if they arrive in time/);
  assert.match(connectionWarning(-1), /^Time is up/);
});

test('cards take the grid in which their boards are largest', () => {
  const grid = (...room) => Object.values(cardGrid(...room)).slice(0, 2);
  assert.deepEqual(grid(7, 358, 200), [4, 2]);
  assert.deepEqual(grid(7, 358, 390), [3, 3]);
  assert.deepEqual(grid(2, 1200, 600), [2, 1]);
  assert.deepEqual(grid(0, 0, 0), [1, 1]);
});
