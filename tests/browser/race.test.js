import assert from 'node:assert/strict';
import { test } from 'node:test';

import { Game } from '../../static/js/core/game.js';
import { simpleGame } from '../js/support.js';
import { PHONE, assertAccessible, press, pressQuickly, readBoard, useSite } from './harness.js';

const site = useSite();

/** Resolves to the seed, as the page's next socket hears it. */
function seedHeardBy(page) {
  return new Promise((resolve) => {
    page.on('websocket', (socket) => {
      socket.on('framereceived', ({ payload }) => JSON.parse(payload).seed && resolve(JSON.parse(payload).seed));
    });
  });
}

const dealt = (page) => page.locator('#board .tile:not([data-value="0"])').first().waitFor();

/** Waits until a rival's small board shows the end of a move list. */
function sees(page, name, seed, size, moves) {
  const { cells } = Game.replay(seed, size, moves);
  return page.getByRole('table', { name: `${name}’s board` }).and(page.locator(`[data-cells="${cells}"]`)).waitFor();
}

/** A player alone in a race with a bot, which has just started. */
async function againstABot(t, name, terms, prepare = () => {}) {
  const player = await site.api('POST', '/players', { name });
  const { code } = await site.api('POST', '/races', terms, player.token);
  const page = await site.visitor(t);
  await site.signIn(page, player);
  await prepare(page);
  await page.goto(`/race/${code}`);
  await page.getByRole('button', { name: 'Easy' }).click();
  await page.getByRole('listitem').filter({ hasText: 'easy bot' }).waitFor();
  await page.getByRole('button', { name: 'I’m ready' }).click();
  await dealt(page);
  const { races } = await site.api('GET', '/me/export', undefined, player.token);
  const stored = async () => (await site.api('GET', '/me/export', undefined, player.token)).races[0].seat.moves;
  return { page, code, seed: races[0].seed, stored };
}

async function until(holds) {
  for (let tries = 0; !(await holds()); tries++) {
    assert.ok(tries < 600, `never happened: ${holds}`);
    await new Promise((resolve) => setTimeout(resolve, 50));
  }
}

test('two pages race to a tile before a watcher, with a reload in the middle, and have a rematch', async (t) => {
  const ada = await site.open(t, '/race');
  const heard = seedHeardBy(ada);
  await assertAccessible(ada);
  await ada.getByLabel('128').check();
  await ada.getByLabel('5×5').check();
  await ada.getByLabel('Your name').fill('Ada');
  await ada.getByRole('button', { name: 'Make a room' }).click();
  await ada.getByRole('button', { name: 'I’m ready' }).click();
  const code = new URL(ada.url()).pathname.split('/').at(-1);
  await assertAccessible(ada);

  const watcher = await site.open(t, '/race');
  await watcher.getByRole('textbox', { name: 'Have a code?' }).fill(code.toLowerCase());
  await watcher.keyboard.press('Enter');
  await watcher.getByText('You are watching.').waitFor();

  // A name is all that a newcomer gives.
  const bo = await site.open(t, `/race/${code}`, PHONE);
  await bo.getByLabel('Your name').fill('<b>Bo');
  await bo.keyboard.press('Enter');
  await Promise.all([dealt(ada), dealt(bo)]);
  const seed = await heard;
  const game = simpleGame(seed, 5, 300);
  const needed = [...game.moves].findIndex((_, count) => game.positionAt(count).cells.includes(128));
  const moves = game.moves.slice(0, needed);
  assert.deepEqual((await readBoard(bo)).cells, new Game(seed, 5).cells);

  await press(ada, moves.slice(0, 10));
  await press(bo, moves.slice(0, 20));
  await bo.reload();
  await dealt(bo);
  assert.deepEqual((await readBoard(bo)).cells, game.positionAt(20).cells);
  for (const page of [ada, watcher]) await sees(page, '<b>Bo', seed, 5, moves.slice(0, 20));
  for (const page of [bo, watcher]) await sees(page, 'Ada', seed, 5, moves.slice(0, 10));
  await ada.locator('#place', { hasText: '2nd' }).waitFor();
  for (const page of [bo, watcher]) await assertAccessible(page);

  await pressQuickly(bo, moves.slice(20));
  await bo.getByRole('heading', { name: 'You win!' }).waitFor();
  for (const page of [ada, watcher]) await page.getByRole('heading', { name: '<b>Bo wins' }).waitFor();
  const { standings } = await site.api('GET', `/races/${code}`);
  assert.deepEqual(
    standings.map(({ score, move_count: moveCount }) => [score, moveCount]),
    [needed, 10].map((count) => [game.positionAt(count).score, count]),
  );
  await watcher.locator('.plot .series').nth(1).waitFor({ state: 'attached' });
  const review = new URL(await ada.getByRole('link', { name: 'Review my game' }).getAttribute('href'), site.url);
  assert.equal(new URLSearchParams(review.hash.slice(1)).get('moves'), moves.slice(0, 10));
  await assertAccessible(ada);

  await ada.getByRole('button', { name: 'Rematch' }).click();
  for (const page of [ada, bo]) await page.getByRole('button', { name: 'I’m ready' }).waitFor();
  await bo.getByText('Last race').waitFor();
  await assertAccessible(bo);
  for (const page of [ada, bo]) await page.getByRole('button', { name: 'I’m ready' }).click();
  await bo.locator('#board[data-score="0"]').waitFor();
  await dealt(bo);
  assert.equal((await readBoard(bo)).cells.filter(Boolean).length, 2);
});

test('moves made without a connection show at once, outlast a reload, and are sent later', async (t) => {
  let cut = false;
  const open = [];
  const intercept = (page) =>
    page.routeWebSocket(/socket/, (socket) => {
      if (cut) return socket.close();
      open.push(socket);
      return socket.connectToServer();
    });
  const { page, seed, stored } = await againstABot(t, 'Cy', { size: 5, seconds: 600 }, intercept);
  const game = simpleGame(seed, 5, 40);
  await press(page, game.moves.slice(0, 10));
  await until(async () => (await stored()).length === 10);

  cut = true;
  await open.pop().close();
  await page.getByText('Reconnecting… Keep playing.').waitFor();
  await press(page, game.moves.slice(10, 25));
  assert.deepEqual((await readBoard(page)).cells, game.positionAt(25).cells);
  cut = false;
  await until(async () => (await stored()).length === 25);

  cut = true;
  await open.pop().close();
  await press(page, game.moves.slice(25));
  await page.reload();
  assert.equal((await stored()).length, 25);
  cut = false;
  await until(async () => (await stored()) === game.moves);
  assert.deepEqual((await readBoard(page)).cells, game.cells);
});

test('a second tab follows the first, the board fits every screen, and leaving ends a race with a bot', async (t) => {
  const { page, code, seed } = await againstABot(t, 'Di', { seconds: 600 });
  const game = simpleGame(seed, 4, 12);
  const second = await page.context().newPage();
  await second.goto(`/race/${code}`);
  await dealt(second);
  await press(page, game.moves.slice(0, 6));
  await second.locator(`#board[data-cells="${game.positionAt(6).cells}"]`).waitFor();
  await press(second, game.moves.slice(6));
  await page.locator(`#board[data-cells="${game.cells}"]`).waitFor();

  for (const [width, height] of [[320, 568], [390, 844], [844, 390], [1366, 657]]) {
    await page.setViewportSize({ width, height });
    for (const part of ['#board', '#time', '#score', '.rival .board']) {
      const box = await page.locator(part).boundingBox();
      assert.ok(box.x >= 0 && box.x + box.width <= width && box.y + box.height <= height, `${part} at ${width}`);
    }
    assert.equal(await page.evaluate(() => document.documentElement.scrollHeight), height);
  }

  await page.getByRole('button', { name: 'Leave the race' }).click();
  await page.getByRole('button', { name: 'Leave', exact: true }).click();
  await second.getByRole('button', { name: 'Rematch' }).waitFor();
});
