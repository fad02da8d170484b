import assert from 'node:assert/strict';
import { test } from 'node:test';

import { Game } from '../../static/js/core/game.js';
import { simpleGame } from '../js/support.js';
import { DAY, button, resume, shows, store, stored, swipe } from './games.js';
import { PHONE, assertAccessible, press, pressQuickly, readBoard, resize, useSite } from './harness.js';
import { installed, openLine } from './line.js';
import { assertFitsWidth, newPlayer, openAs, signOut, submitRun } from './players.js';
import { playByApi } from './sealed-games.js';

const site = useSite();
const SMALL = { ...PHONE, viewport: { width: 320, height: 568 } };
const USUAL = 'The same tiles for everyone today.';

const says = (page, line, text) => page.locator(`#today-${line}`).getByText(text, { exact: true }).waitFor();
const scoreAfter = (moves) => simpleGame(`daily:${DAY}`, 4, moves).score.toLocaleString('en-GB');

test('a first visit shows how to move, over no tile, until the first move', async (t) => {
  for (const [path, options, words] of [['/', {}, 'Press an arrow key.'], ['/daily', SMALL, 'Swipe to move.']]) {
    const page = await site.open(t, path, options);
    const sign = page.locator('#how-to-move');
    await sign.getByText(words).waitFor();
    await assertAccessible(page);
    const { x, y, width, height } = await sign.boundingBox();
    for (const tile of await page.locator('#board .tile:not([data-value="0"])').all()) {
      const box = await tile.boundingBox();
      assert.ok(box.y + box.height < y + 8 || box.y > y + height - 8);
    }
    // One of two opposite moves and a third is always legal. A swipe may begin on the sign.
    if (options.hasTouch) {
      for (const [dx, dy] of [[60, 0], [-60, 0], [0, 60]]) await swipe(page, { x: x + width / 2, y: y + 20 }, dx, dy);
    } else await press(page, 'LRD');
    await sign.waitFor({ state: 'hidden' });
    await page.goto('/?size=5');
    await readBoard(page);
    assert.ok(await sign.isHidden());
  }
});

test('from an empty day to a crowd, the page tells who leads and where the player stands', async (t) => {
  const visitor = await site.open(t, '/', SMALL);
  await says(visitor, 'leader', 'Nobody yet. First place is free.');
  await says(visitor, 'crowd', 'All quiet so far today.');

  const ada = await newPlayer(site, 'Ada', 110, '2027-01-12');
  const page = await openAs(site, t, ada, '/');
  await says(page, 'daily', 'Play to keep your streak.');
  await submitRun(site, ada, 110);
  await page.reload();
  await says(page, 'daily', `First to play today, with ${scoreAfter(110)}.`);
  await says(page, 'streak', '2-day streak');

  const rival = await newPlayer(site, '<b>Bo</b> {name} WWWWWWW', 130);
  const { id } = await site.api('POST', '/games', {}, rival.token);
  await playByApi(site, rival, id, (game) => game.move_count > 0);
  await site.setTime(site.now() + 11_000);
  for (const each of [page, visitor]) {
    await each.reload();
    await says(each, 'leader', `${scoreAfter(130)} by ${rival.name}`);
    await says(each, 'crowd', '2 players today · 1 playing live');
    await assertFitsWidth(each);
    await assertAccessible(each);
  }
  await says(page, 'daily', `You are #2 of 2, with ${scoreAfter(110)}.`);

  await signOut(await page.context().newPage());
  await page.bringToFront();
  await says(page, 'daily', USUAL);
  assert.equal(await page.locator('#today-streak').textContent(), '');
});

test('it follows the device’s own daily run and puzzles, also after Back', async (t) => {
  const page = await site.visitor(t);
  const answers = { version: 1, moves: ['L', 'R'], solved: [true, false] };
  await store(page, { [`practice:nobody:puzzles:${DAY}`]: JSON.stringify(answers) });
  await page.goto('/');
  await says(page, 'puzzles', '2 of 5 answered.');
  await page.locator('#today').getByRole('link', { name: USUAL }).click();
  await page.locator('#submit').waitFor();
  const game = simpleGame(`daily:${DAY}`, 4, 20);
  await pressQuickly(page, game.moves);
  await shows(page, game);
  await page.goBack();
  await says(page, 'daily', `Carry on from ${game.score} points.`);
});

test('in a wide window the header and its menus line up with the outer columns', async (t) => {
  const page = await site.open(t, '/');
  await button(page, 'You').click();
  for (const [width, height] of [[1200, 900], [1366, 657], [1920, 1080]]) {
    await resize(page, width, height);
    const parts = ['.brand', '#today h2', '#menu-you', '.hud'].map((part) => page.locator(part).boundingBox());
    const [brand, today, menu, hud] = await Promise.all(parts);
    assert.ok(Math.abs(brand.x - today.x) < 1, `at ${width}`);
    assert.ok(Math.abs(menu.x + menu.width - hud.x - hud.width) < 8, `at ${width}`);
  }
});

test('on a phone a drag on what is on today scrolls, and one on the game moves', async (t) => {
  const page = await resume(site, t, new Game('a', 4), SMALL);
  await swipe(page, { x: 160, y: 300 }, 0, -100);
  await shows(page, Game.replay('a', 4, 'U'));
  assert.equal(await page.evaluate(() => scrollY), 0);
  await swipe(page, { x: 100, y: 550 }, 0, -150);
  await page.waitForFunction(() => scrollY > 0);
  assert.equal((await stored(page, 'run:4')).moves, 'U');
});

test('the service worker’s copy holds nobody’s figures, and they come when the network does', async (t) => {
  const [line, cy] = [await openLine(site, t), await newPlayer(site, 'Cy', 140)];
  const page = await openAs(site, t, cy, '/', { baseURL: line.url, serviceWorkers: 'allow' });
  await page.locator('#today-leader').getByText('Cy').waitFor();
  await installed(page);
  line.up = false;
  await page.reload();
  await button(page, '5×5').click();
  await says(page, 'daily', USUAL);
  await says(page, 'leader', 'See who is ahead in the daily.');
  line.up = true;
  await page.evaluate(() => dispatchEvent(new Event('online')));
  await page.locator('#today-leader').getByText('Cy').waitFor();
});

test('at the device’s midnight the figures become the new day’s', async (t) => {
  await newPlayer(site, 'Di', 150);
  const page = await site.visitor(t, { timezoneId: 'Asia/Tokyo' });
  await page.clock.install({ time: `${DAY}T14:00Z` });
  await page.goto('/');
  await page.locator('#today-leader').getByText('Di').waitFor();
  await page.clock.fastForward('01:00:00');
  await says(page, 'leader', 'Nobody yet. First place is free.');
});
