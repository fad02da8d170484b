import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';

import { dailySeed } from '../../static/js/core/calendar.js';
import { simpleGame } from '../js/support.js';
import { DAY, boardOf, button, pickName, shows, store, stored } from './games.js';
import { pressQuickly, readBoard, useSite } from './harness.js';
import { installed, openLine } from './line.js';

const site = useSite();

async function network(t) {
  const line = await openLine(site, t);
  return { line, page: await site.visitor(t, { baseURL: line.url, serviceWorkers: 'allow' }) };
}

test('after one visit everything plays offline, and a run finished there is sent later, once', async (t) => {
  const { line, page } = await network(t);
  const whole = simpleGame(dailySeed(DAY));
  await page.goto('/daily');
  await pressQuickly(page, whole.moves.slice(0, 10));
  await button(page, 'Submit').click();
  await pickName(page, 'Tunnel');
  await page.getByText('Tunnel (you)').waitFor();
  await installed(page);
  const session = await page.context().newCDPSession(page);
  const { installabilityErrors } = await session.send('Page.getInstallabilityErrors');
  assert.deepEqual(installabilityErrors.filter(({ errorId }) => errorId !== 'in-incognito'), []);

  line.up = false;
  await page.goto('/?size=5&seed=a');
  await shows(page, simpleGame('a', 5, 0));
  await page.goto('/leaderboard');
  await page.getByText('This page needs a connection').waitFor();
  await page.goto(`/daily/${DAY}`);
  await pressQuickly(page, whole.moves.slice(10));
  await page.getByText('Not sent yet: the server is out of reach').waitFor();
  await page.reload();
  await page.getByText('Not sent yet.').waitFor();
  await page.close();

  line.up = true;
  const later = await page.context().newPage();
  await later.goto('/how-to-play');
  await later.getByText('has been sent').waitFor();
  const { entries } = await site.api('GET', `/daily/${DAY}/leaderboard`);
  assert.deepEqual(entries.map(({ score, attempt }) => [score, attempt]), [[whole.score, 1]]);
});

test('an update reaches the next load, and strands neither an open tab nor its save', async (t) => {
  const { line, page: old } = await network(t);
  const game = simpleGame('a', 4, 30);
  await old.goto('/?seed=a');
  await shows(old, simpleGame('a', 4, 0));
  await pressQuickly(old, game.moves);
  await installed(old);
  await old.evaluate(() => navigator.serviceWorker.addEventListener('controllerchange', () => (window.updated = true)));

  line.release = 'next'.repeat(3);
  const fresh = await old.context().newPage();
  await fresh.goto('/');
  await fresh.evaluate(async () => void (await (await navigator.serviceWorker.ready).update()));
  await old.waitForFunction(() => window.updated);
  await button(old, 'Past games').click();
  await old.getByText('30 moves').waitFor();

  for (line.up of [true, false]) {
    await fresh.reload();
    assert.deepEqual(await readBoard(fresh), boardOf(game));
    assert.match(await fresh.locator('script[type=module]').first().getAttribute('src'), /nextnextnext/);
  }
});

/** A browser's storage as the first release left it, and what its pages showed. Never regenerate it. */
const FIRST_RELEASE = JSON.parse(readFileSync(new URL('../data/storage-v1.json', import.meta.url), 'utf8'));

test('the first release’s games open whole after the service worker’s update, online and offline', async (t) => {
  const { line, page } = await network(t);
  const { storage, shown } = FIRST_RELEASE;
  const present = line.release;
  line.release = 'past'.repeat(3);
  await store(page, Object.fromEntries(Object.entries(storage).map(([key, value]) => [key, JSON.stringify(value)])));
  await installed(page);
  line.release = present;
  await page.evaluate(async () => {
    const updated = new Promise((resolve) => navigator.serviceWorker.addEventListener('controllerchange', resolve));
    await (await navigator.serviceWorker.ready).update();
    await updated;
  });

  for (line.up of [true, false]) {
    for (const [path, expected] of Object.entries(shown)) {
      await page.goto(path);
      await shows(page, expected);
      const [moves, best] = [await page.textContent('#moves'), await page.textContent('#best')];
      assert.deepEqual({ ...(await readBoard(page)), moves, best }, expected, path);
      assert.ok(await page.locator('#how-to-move').isHidden());
    }
  }
  for (const [key, value] of Object.entries(storage).filter(([key]) => key !== 'settings')) {
    const kept = await stored(page, key);
    assert.deepEqual(Object.fromEntries(Object.keys(value).map((field) => [field, kept[field]])), value, key);
  }
  assert.equal(await page.locator('html').getAttribute('data-theme'), 'dark');
  await page.goto('/?size=4');
  await button(page, 'Undo').click();
  await page.locator('#moves', { hasText: '60' }).waitFor();
  await button(page, 'Past games').click();
  await page.getByText('162 moves').waitFor();
});
