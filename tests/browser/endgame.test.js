import assert from 'node:assert/strict';
import { test } from 'node:test';

import { refuseAsBusy } from './busy.js';
import { button, openBoard } from './games.js';
import { assertAccessible, press, useSite } from './harness.js';

const site = useSite();
const EXPERT = [16384, 8192, 1024, 16, 4096, 2048, 512, 4, 256, 128, 32, 4, 2, 2, 32, 8];
/** With a hold of 16, five cells are free, and with one of 512, nine. */
const SMALL = [8192, 4096, 2048, 1024, 32768, 256, 128, 512, 16384, 64, 16, 4, 2, 0, 0, 2];
const link = (cells) => `/solver?board=${cells}&solver=snake&depth=1`;
const says = (page, text) => page.locator('#chances-note', { hasText: text }).waitFor();
const chances = (page) => page.locator('#chances td:nth-child(2)').allTextContents();

test('the solver’s page shows the exact chances, and follows the board and the hold', async (t) => {
  const page = await openBoard(site, t, link(EXPERT));
  await says(page, 'merging the 128');
  const { options } = await site.api('POST', '/endgame', { board: EXPERT.join(' ') });
  const shown = options.map(({ chance }) => (chance ? `${(100 * chance).toFixed(4)}%` : '0%'));
  assert.deepEqual(await chances(page), shown);
  assert.match(await page.locator('#chances .best').textContent(), /Up91\.9\d+%best/);
  await assertAccessible(page);

  await press(page, 'U');
  await page.locator('#moves', { hasText: '1' }).waitFor();
  await says(page, 'merging the 128');
  assert.notDeepEqual(await chances(page), shown);

  await page.getByLabel('Hold').selectOption('256');
  await says(page, 'leaves 9 cells free');
  assert.deepEqual(await chances(page), ['–', '–', '–', '–']);
  await page.getByLabel('Hold').selectOption('64');
  await says(page, 'merging the 64');
  await page.reload();
  await says(page, 'merging the 64');
});

test('a board that has no exact chances asks for none', async (t) => {
  const page = await site.open(t, '/solver?solver=snake&depth=1');
  let requests = 0;
  page.on('request', (request) => (requests += request.url().endsWith('/endgame')));
  await says(page, 'at least 8 tiles');
  await page.getByLabel('Pace').fill('7');
  await button(page.getByRole('main'), 'Play').click();
  await says(page, 'Pause or slow down');
  await page.locator('#moves', { hasText: /\d\d/ }).waitFor();
  await page.getByLabel('Size').selectOption('5');
  await page.locator('#endgame').waitFor({ state: 'hidden' });
  assert.equal(requests, 0);
});

test('a lost answer can be asked for again, a busy server is waited for, and a late answer is not shown', async (t) => {
  const page = await openBoard(site, t, `${link(SMALL)}&hold=512`);
  const replies = [(route) => route.abort(), (route) => refuseAsBusy(route, 503, 1)];
  const held = new Promise((resolve) => replies.push(resolve));
  await page.route('**/endgame', (route) => (replies.shift() ?? (() => route.continue()))(route));
  await page.getByLabel('Hold').selectOption('16');
  await says(page, 'cannot be reached');
  await button(page, 'Try again').click();
  const late = await held;

  await page.getByLabel('Hold').selectOption('512');
  await says(page, 'leaves 9 cells free');
  await Promise.all([page.waitForEvent('requestfinished'), late.continue()]);
  assert.deepEqual(await chances(page), ['–', '–', '–', '–']);
  await page.getByLabel('Hold').selectOption('16');
  await says(page, 'merging the 16');
  assert.equal((await chances(page))[0], 'blocked');
});
