import assert from 'node:assert/strict';
import { test } from 'node:test';

import { Game } from '../../static/js/core/game.js';
import { simpleGame } from '../js/support.js';
import { PHONE, assertAccessible, press, pressQuickly, readBoard, resize, useSite } from './harness.js';
import { dialogButton } from './players.js';
import { againstABot, button, dealt, hostRoom, readyRacer, until } from './races.js';

const site = useSite();

/** Resolves to the seed, as the page's next socket hears it. */
function seedHeardBy(page) {
  return new Promise((resolve) => {
    page.on('websocket', (socket) => {
      socket.on('framereceived', ({ payload }) => JSON.parse(payload).seed && resolve(JSON.parse(payload).seed));
    });
  });
}

/** Waits until a rival's small board shows the end of a move list. */
function sees(page, name, seed, size, moves) {
  const { cells } = Game.replay(seed, size, moves);
  return page.getByRole('table', { name: `${name}’s board` }).and(page.locator(`[data-cells="${cells}"]`)).waitFor();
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

  const bo = await site.open(t, `/race/${code}`, PHONE);
  await bo.getByLabel('Your name').fill('<b>Bo');
  await bo.keyboard.press('Enter');
  await button(bo, 'I’m ready').click();
  await Promise.all([dealt(ada), dealt(bo)]);
  const seed = await heard;
  // One order of keys alone gets stuck before 128 on about one seed in 130.
  const games = ['LDRU', 'RULD', 'DLUR', 'URDL'].map((order) => simpleGame(seed, 5, 300, order));
  const game = games.find(({ cells }) => Math.max(...cells) >= 128);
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

test('a second tab follows the first, the board fits every screen, and leaving ends a race with a bot', async (t) => {
  const { page, code, seed } = await againstABot(site, t, 'Di', { seconds: 600 });
  const game = simpleGame(seed, 4, 12);
  const second = await page.context().newPage();
  await second.goto(`/race/${code}`);
  await dealt(second);
  await press(page, game.moves.slice(0, 6));
  await second.locator(`#board[data-cells="${game.positionAt(6).cells}"]`).waitFor();
  await press(second, game.moves.slice(6));
  await page.locator(`#board[data-cells="${game.cells}"]`).waitFor();

  for (const [width, height] of [[320, 568], [390, 844], [844, 390], [1366, 657]]) {
    await resize(page, width, height);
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

test('leaving while ahead of a bot is no win', async (t) => {
  const { page, seed } = await againstABot(site, t, 'Eve', { size: 6, seconds: 600 });
  // The leave waits for these moves, which are more than the server takes at once.
  const game = simpleGame(seed, 6, 200);
  await pressQuickly(page, game.moves);
  await button(page, 'Leave the race').click();
  await dialogButton(page, 'Leave').click();
  await page.getByRole('heading', { name: 'You left while ahead' }).waitFor();
  await page.getByText(`with a top score of ${game.score.toLocaleString('en-GB')}.`).waitFor();
  await assertAccessible(page);
});

test('a reload does not undo Leave, and someone who never moved is not on the podium', async (t) => {
  const { page, code, room, exported, stored } = await hostRoom(site, t, 'Fay', { size: 5, seconds: 600 });
  const mover = await readyRacer(site, t, 'Gus', code);
  await readyRacer(site, t, 'Hal', code);
  await button(page, 'I’m ready').click();
  await dealt(page);
  const game = simpleGame((await exported()).seed, 5, 40);
  await mover.send({ type: 'moves', from: 0, moves: game.moves });
  await press(page, game.moves.slice(0, 10));
  const leave = async () => {
    await button(page, 'Leave the race').click();
    await dialogButton(page, 'Leave').click();
    await until(async () => (await room()).seats[0].left);
  };
  await leave();
  await page.reload();
  await page.getByText('You left').waitFor();
  await press(page, game.moves[10]);
  assert.deepEqual([(await room()).seats[0].left, (await readBoard(page)).cells], [true, game.positionAt(10).cells]);

  await button(page, 'Play on').click();
  await page.getByText('You left').waitFor({ state: 'hidden' });
  await press(page, game.moves.slice(10, 20));
  await until(async () => (await stored()).length === 20);
  await leave();
  await site.setTime(site.now() + 61_000);
  await page.getByRole('heading', { name: 'Gus wins' }).waitFor();
  await page.getByText('You left, and came 2nd.').waitFor();
  assert.deepEqual(await page.locator('.podium .name').allTextContents(), ['Gus', 'Fay']);
  assert.match(await page.getByRole('row', { name: /Hal/ }).innerText(), /^–.*No move$/s);
});

test('with eight on a phone, every rival has digits and a name that can be read', async (t) => {
  const { page, code, exported } = await hostRoom(site, t, 'Ivy', { seconds: 600 }, { options: PHONE });
  for (const number of '1234567') await readyRacer(site, t, `Rival ${number}`, code);
  await button(page, 'I’m ready').click();
  await dealt(page);
  await press(page, simpleGame((await exported()).seed, 4, 5).moves);
  // The width and height of a screen, and the least width of a rival's board on it.
  for (const [width, height, least] of [[390, 844, 80], [390, 664, 60], [320, 568, 55], [844, 390, 80]]) {
    await resize(page, width, height);
    const measure = (cards) => {
      const fontSize = (element) => parseFloat(getComputedStyle(element).fontSize);
      return cards.map((card) => ({
        board: card.querySelector('.board').getBoundingClientRect().toJSON(),
        name: fontSize(card.querySelector('.name')),
        digits: fontSize(card.querySelector('.board .tile')),
      }));
    };
    const own = await page.locator('#board').boundingBox();
    assert.ok(own.width >= 280 && own.y + own.height <= height, `the player's board at ${width}×${height}`);
    for (const { board, name, digits } of await page.locator('.rival').evaluateAll(measure)) {
      const fits = board.left >= 0 && board.right <= width && board.top >= 0 && board.bottom <= height;
      const found = JSON.stringify({ width, height, board, name, digits });
      assert.ok(fits && board.width >= least && name >= 12 && digits >= 8, found);
    }
    assert.equal(await page.evaluate(() => document.documentElement.scrollHeight), height);
  }
  await assertAccessible(page);
});
