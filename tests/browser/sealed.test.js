import assert from 'node:assert/strict';
import { test } from 'node:test';

import { formatGap, formatSplit } from '../../static/js/core/sealed.js';
import { WON_AND_OVER, button, openBoard, pickName, resultFigures, shows } from './games.js';
import { PHONE, assertAccessible, press, readBoard, resize, useSite } from './harness.js';
import {
  cellsOf, checkOf, circleUntil, device, inState, newPlayer, playByApi, playByKeys, playUpTo2048, resign, startGame,
} from './sealed-games.js';

const site = useSite();
const SCREENS = [[320, 568], [390, 844], [844, 390], [1366, 657]];

async function started(t, size, options) {
  const player = await newPlayer(site);
  const page = await device(site, t, player, options);
  return { player, page, id: (await startGame(site, page, player, size)).id };
}

test('from free play, with only a name and without HTTPS, to a ranked and checked record', async (t) => {
  const page = await openBoard(site, t, WON_AND_OVER, PHONE);
  await page.addInitScript(() => delete Crypto.prototype.subtle);
  await press(page, 'L');
  await page.locator('#result').getByRole('link', { name: 'Play for a record' }).click();
  await inState(page, 'offer');
  await assertAccessible(page);
  await button(page, 'Play for a record').click();
  await pickName(page, 'Newcomer');
  await inState(page, 'playing');
  await circleUntil(page, 'main[data-state="finished"]');

  await page.getByText('A new personal record on 4×4!').waitFor();
  const [entry] = (await site.api('GET', '/records/4x4')).entries;
  const game = await site.api('GET', `/games/${entry.game_id}`);
  await shows(page, cellsOf(game));
  const figures = await resultFigures(page);
  assert.deepEqual([entry.player.name, game.ending], ['Newcomer', 'over']);
  assert.deepEqual([figures.Score, figures.Seed], [game.score.toLocaleString('en'), game.seed]);
  for (const period of ['Today', 'Week', 'Month', 'All time']) assert.equal(figures[period], 'Only you');
  await page.getByText('This page has checked that the server dealt every tile fairly.').waitFor();
  assert.equal(await page.getByRole('link', { name: 'Review' }).getAttribute('href'), `${site.url}/games/${game.id}`);
  await page.getByText('Save your recovery code').click();
  const code = await page.locator('.secret').textContent();
  assert.equal((await site.api('GET', '/me', undefined, code)).name, 'Newcomer');
  await assertAccessible(page);

  await page.locator('#result').getByRole('button', { name: 'New game' }).click();
  await inState(page, 'playing');
  assert.deepEqual(await page.locator('#score, #best').allTextContents(), ['0', figures.Score]);
  await playByKeys(page, 1);
  await resign(page);
  await page.getByText('Your best game of each period is the one that is ranked.').waitFor();
  assert.equal(await page.locator('#result h2').textContent(), 'You resigned');
  assert.equal(await page.getByText('personal record').count(), 0);
});

test('2048 is celebrated once, play goes on, and its time becomes a record', async (t) => {
  const player = await newPlayer(site);
  const move = await playUpTo2048(site, player);
  const page = await device(site, t, player);
  await site.setTime(site.now() + 90_000);
  await page.goto('/sealed?size=4');
  await inState(page, 'playing');
  await press(page, move);
  await page.getByText('You made 2048!').waitFor();
  await page.reload();
  await inState(page, 'playing');
  await playByKeys(page, 1);
  assert.equal(await page.getByText('You made 2048!').count(), 0);

  await resign(page);
  const [entry] = (await site.api('GET', '/records/fastest-2048')).entries;
  assert.equal(entry.player.id, player.id);
  assert.ok(entry.milliseconds >= 90_000);
  await page.getByText(`Your fastest 2048 yet: ${formatSplit(entry.milliseconds)}!`).waitFor();
});

test('a game outlasts a reload and a change of size, its clock never pauses, and resigning asks first', async (t) => {
  const { page, id } = await started(t, 4);
  await playByKeys(page, 4);
  const board = await readBoard(page);
  await page.keyboard.press('z');
  await page.getByText('A sealed game has no tools or hints.').waitFor();
  await button(page, '5×5').click();
  await inState(page, 'offer');
  await site.setTime(site.now() + 3_600_000);
  await page.goto('/sealed');
  await inState(page, 'playing');
  assert.deepEqual(await readBoard(page), board);
  await page.locator('#time', { hasText: /^1:0\d:\d\d$/ }).waitFor();

  await page.keyboard.press('r');
  await button(page, 'Keep playing').click();
  await playByKeys(page, 1);
  assert.equal((await site.api('GET', `/games/${id}`)).status, 'open');
  await resign(page);
  const { ending, move_count: moveCount } = await site.api('GET', `/games/${id}`);
  assert.deepEqual([ending, moveCount], ['resigned', 5]);
});

test('a split appears as its tile is made, beside the best, and all fits each screen', async (t) => {
  const player = await newPlayer(site);
  const first = await site.api('POST', '/games', { size: 5 }, player.token);
  await playByApi(site, player, first.id, (game) => game.move_count === 1);
  await site.setTime(site.now() + 600_000);
  const [best] = (await playByApi(site, player, first.id, (game) => game.max_tile === 256)).splits;
  await site.api('POST', `/games/${first.id}/resign`, undefined, player.token);

  const page = await device(site, t, player);
  const { id } = await startGame(site, page, player, 5);
  const shown = () => page.locator('#splits li').first().locator('p').allTextContents();
  assert.deepEqual(await shown(), ['256–', `Best ${formatSplit(best.milliseconds)}`]);
  await circleUntil(page, '#splits .ahead');
  const [{ milliseconds }] = (await site.api('GET', `/games/${id}`)).splits;
  assert.deepEqual(await shown(), [`256${formatSplit(milliseconds)}`, formatGap(milliseconds, best.milliseconds)]);
  await assertAccessible(page);
  for (const [width, height] of SCREENS) {
    await resize(page, width, height);
    const overflow = await page.locator('html').evaluate((html) => [html.scrollWidth, html.scrollHeight]);
    assert.deepEqual(overflow, [width, height]);
  }
});

test('on a phone one’s own game opens with its review, and its splits are not compared with themselves', async (t) => {
  const player = await newPlayer(site);
  const { id } = await site.api('POST', '/games', { size: 5 }, player.token);
  await playByApi(site, player, id, (game) => game.max_tile === 256);
  await site.api('POST', `/games/${id}/resign`, undefined, player.token);
  const page = await device(site, t, player, PHONE);
  await page.goto(`/games/${id}`);
  await page.locator('.seed-check').waitFor();
  const [review, board] = await Promise.all(['#verdict', '.screen'].map((part) => page.locator(part).boundingBox()));
  assert.ok(review.y < board.y);
  assert.deepEqual(await page.locator('.splits thead th').allTextContents(), ['Tile', 'Move', 'Time']);
});

test('a seed that is not the one committed to is noticed, also after a reload', async (t) => {
  const player = await newPlayer(site);
  const page = await device(site, t, player);
  await page.route('**/api/v1/games', async (route) => {
    const response = await route.fetch();
    await route.fulfill({ response, json: { ...(await response.json()), commitment: 'ab'.repeat(32) } });
  });
  await startGame(site, page, player);
  await page.reload();
  await inState(page, 'playing');
  await playByKeys(page, 2);
  await resign(page);
  await page.getByText('the revealed seed is not the one that the server committed to').waitFor();
  await page.getByRole('link', { name: 'Review' }).click();
  await page.locator('#transport').waitFor();
  assert.equal(await checkOf(page), 'commitment');
});

test('a tile that is not the seed’s is noticed', async (t) => {
  const player = await newPlayer(site);
  const page = await device(site, t, player);
  await page.routeWebSocket(/socket/, (socket) => {
    socket.connectToServer().onMessage((text) => {
      const message = JSON.parse(text);
      if (message.spawn && message.move_count === 2) message.spawn.value = 6 - message.spawn.value;
      socket.send(JSON.stringify(message));
    });
  });
  await startGame(site, page, player);
  await playByKeys(page, 2);
  await resign(page);
  assert.equal(await checkOf(page), 'tiles');
});

test('a device that is signed out from elsewhere stops playing, and says so', async (t) => {
  const { player, page } = await started(t, 4);
  await playByKeys(page, 1);
  await site.api('DELETE', '/me/tokens', undefined, (await site.api('POST', '/me/tokens', {}, player.token)).token);
  await circleUntil(page, 'main[data-state="offer"]');
  await page.getByText('This device has been signed out. Any open game is kept.').waitFor();
});

test('anyone watches live, and then has the replay at its real pace, the review, the check and a report', async (t) => {
  const player = await newPlayer(site);
  const { id } = await site.api('POST', '/games', {}, player.token);
  const playTo = (count) => playByApi(site, player, id, (game) => game.move_count === count);
  const showsHere = ({ board }) => page.locator(`.screen .board[data-cells="${board.flat()}"]`).waitFor();
  await playTo(3);
  const page = await site.open(t, `/games/${id}`, PHONE);
  await page.getByText('Live', { exact: true }).waitFor();
  for (const [count, pause] of [[4, 3000], [5, 86_400_000], [6, 1000]]) {
    await site.setTime(site.now() + pause);
    await showsHere(await playTo(count));
  }
  await page.locator('#moves', { hasText: '6' }).waitFor();
  await assertAccessible(page);

  await site.api('POST', `/games/${id}/resign`, undefined, player.token);
  await page.getByText('Accuracy', { exact: true }).waitFor();
  assert.deepEqual([await checkOf(page), await page.locator('#status').textContent()], ['passed', 'Resigned']);
  await assertAccessible(page);
  await button(page, 'Report').click();
  await pickName(page, 'Onlooker');
  await page.getByLabel('What seems wrong').fill('Too slow');
  await button(page, 'Send report').click();
  await page.getByText('The report has been sent').waitFor();

  const { times } = await site.api('GET', `/games/${id}/transcript`);
  await page.clock.install({ time: site.now() });
  await page.reload();
  await page.getByText('Accuracy', { exact: true }).waitFor();
  await page.locator('#scrubber').fill('2');
  await page.clock.pauseAt(site.now() + 600_000);
  await button(page.getByRole('main'), 'Play').dispatchEvent('click');
  // The first move is made at once, and a day's pause is cut to five seconds.
  let waited = 0;
  for (const [moves, pause] of [[3, times[3]], [4, 5000], [5, times[5]]]) {
    await page.clock.runFor(Math.min(pause, 5000) - 100 - waited);
    assert.equal(await page.locator('#place').textContent(), `Move ${moves} of 6`);
    await page.clock.runFor(200);
    assert.equal(await page.locator('#place').textContent(), `Move ${moves + 1} of 6`);
    waited = 100;
  }
});

test('a game’s page shows its board and score without JavaScript, and leads its player back to it', async (t) => {
  const { page, id } = await started(t, 5);
  await playByKeys(page, 3);
  const { cells, score } = await readBoard(page);
  const plain = await site.open(t, `/games/${id}`, { javaScriptEnabled: false });
  assert.equal(await plain.locator('.board').getAttribute('data-cells'), String(cells));
  assert.equal(await plain.locator('#score').textContent(), String(score));

  const watching = await page.context().newPage();
  await watching.goto(`/games/${id}`);
  await watching.getByText('Live', { exact: true }).waitFor();
  await playByKeys(page, 1);
  await watching.getByRole('link', { name: 'Play on' }).click();
  await inState(watching, 'playing');
  await inState(page, 'watching');
});
