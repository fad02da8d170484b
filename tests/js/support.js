// Games for tests to play.

import { readFileSync } from 'node:fs';

import { Game } from '../../static/js/core/game.js';
import { Deal } from '../../static/js/core/seed.js';

export const vectors = JSON.parse(readFileSync(new URL('../data/rules.json', import.meta.url), 'utf8'));

/** A seeded source of whole numbers below a limit. */
export function dice(seed) {
  const deal = new Deal(seed);
  let index = 0;
  return (limit) => deal.word(index++) % limit;
}

/** Plays the first legal direction of `order` until the game is over or has `limit` moves. */
export function simpleGame(seed, size = 4, limit = Infinity, order = 'LDRU') {
  const game = new Game(seed, size);
  while (game.moveCount < limit && [...order].some((direction) => game.play(direction)));
  return game;
}

/** A legal 6×6 game of any length: whenever it is stuck, its smallest tiles are cleared. */
export function longGame(moveCount) {
  const game = new Game('long', 6);
  while (game.moveCount < moveCount || game.over) {
    if (![...'LDRU'].some((direction) => game.play(direction))) game.play(`clear(${Math.min(...game.cells)})`);
  }
  return game;
}
