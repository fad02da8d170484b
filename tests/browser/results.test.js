// The pages of results, and a profile's races.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';

import { drawingOf, drawn } from './games.js';
import { PHONE, assertAccessible, useSite } from './harness.js';
import { assertFitsWidth, newPlayer, openAs } from './players.js';
import { button, until } from './races.js';
import { roomOf } from './results.js';
import { checkOf } from './sealed-games.js';

const site = useSite();
const SMALL = { ...PHONE, viewport: { width: 320, height: 568 } };
const CLIPBOARD = { permissions: ['clipboard-read', 'clipboard-write'] };

const named = (...names) => Promise.all(names.map((name) => newPlayer(site, name)));
const link = (page, name) => page.getByRole('link', { name, exact: true });
const headline = (page, name) => page.getByRole('heading', { level: 1, name, exact: true }).waitFor();

async function copied(page) {
  await button(page, 'Copy as text').click();
  await button(page, 'Copied').waitFor();
  return (await page.evaluate(() => navigator.clipboard.readText())).split('\n');
}

/** Asserts that the page replays a game from one board to another, and has reviewed it. */
async function assertStudies(page, first, last) {
  await page.locator('#verdict .verdict').waitFor();
  const board = page.locator('.screen > .board');
  assert.deepEqual(await drawn(board), drawingOf(last.flat()));
  await page.locator('#scrubber').fill('0');
  assert.deepEqual(await drawn(board), drawingOf(first.flat()));
}

test('a race’s result has its podium, chart and reviews, and copies for a chat', async (t) => {
  const players = await named('Ada', '<i>Bo</i>', 'W'.repeat(24));
  const path = await (await roomOf(site, t, players, { size: 5 })).round([400, 100, 4]);
  const { standings, games } = await site.api('GET', path);
  const page = await openAs(site, t, players[1], path, { ...SMALL, ...CLIPBOARD });
  await headline(page, 'Ada wins');
  const names = players.map(({ name }) => name);
  assert.deepEqual(await page.locator('.podium .name').allTextContents(), names);
  await page.locator('.plot .series').nth(2).waitFor({ state: 'attached' });
  assert.deepEqual(await page.locator('.legend .name').allTextContents(), names);
  assert.equal(await page.locator('#own-place').textContent(), 'You came 2nd of 3.');
  const lines = ['🥇', '🥈', '🥉'].map((medal, i) => `${medal} ${names[i]}: ${standings[i].score}`);
  assert.deepEqual(await copied(page), ['daily2048 race', ...lines, site.url + path]);
  await assertFitsWidth(page);
  await assertAccessible(page);

  await link(page, 'Review my game').click();
  await assertStudies(page, games[1].start, standings[1].board);
  await assertFitsWidth(page);
  await assertAccessible(page);
  await link(page, '1. Ada').click();
  await headline(page, 'Ada');
  await assertStudies(page, games[0].start, standings[0].board);
  await link(page, 'All results').click();
  await headline(page, 'Ada wins');
});

test('a match against a house bot is found from the profile, with its rating and both replays', async (t) => {
  const [player] = await named('Cy');
  const room = await roomOf(site, t, [player]);
  await room.play([4]);
  await until(async () => (await room.state()).standings.every(({ move_count: count }) => count > 0));
  await room.sockets[0].send({ type: 'leave' });
  const path = await room.result();
  const { standings, games } = await site.api('GET', path);
  const own = standings.findIndex(({ bot }) => !bot);
  const rating = standings[own].rating.after;

  const page = await openAs(site, t, player, `/players/${player.id}`, SMALL);
  await page.getByRole('heading', { name: `Rating ${rating} Provisional` }).waitFor();
  await page.getByRole('img', { name: `It went from 1500 to ${rating}` }).waitFor();
  await page.locator('#rating').getByText('As a table').click();
  await page.locator('#rivals').getByText('House bot').waitFor();
  await assertFitsWidth(page);
  await assertAccessible(page);
  await link(page, 'Rated match').click();
  await page.locator('#places .you .rating', { hasText: rating }).waitFor();
  await page.locator('.legend').waitFor();
  await assertFitsWidth(page);
  await assertAccessible(page);

  for (const index of [1 - own, own]) {
    await page.goto(path);
    await link(page, `Review ${standings[index].player.name}’s game`).click();
    await assertStudies(page, games[own].start, standings[index].board);
  }
  await page.locator('#to-game').click();
  assert.equal(await checkOf(page), 'passed');
  await assertStudies(page, games[own].start, standings[own].board);
  await page.locator('#to-result').click();
  await page.waitForURL(site.url + path);
});

test('a tournament’s rounds lead to its table, which copies and downloads', async (t) => {
  const players = await named(...Array.from({ length: 12 }, (_, i) => `Pupil ${i + 1}`));
  const room = await roomOf(site, t, players, { size: 5, tiles: 'sealed', seats: 200, rounds: 2 });
  const first = await room.round([100, 4]);
  const second = await room.round([0, 100, 4]);
  const page = await openAs(site, t, players[11], first, { ...SMALL, ...CLIPBOARD });
  await headline(page, 'Pupil 1 wins round 1');
  await page.getByText('The chart has the five leaders').waitFor();
  await link(page, 'Round 2').click();
  await headline(page, 'Pupil 2 wins round 2');
  await assertFitsWidth(page);
  await link(page, 'Table').click();
  await headline(page, 'Pupil 2 wins the tournament');
  assert.deepEqual(await page.locator('.podium .score').allTextContents(), ['190.91', '100', '90.91']);
  const text = await copied(page);
  assert.deepEqual(text.slice(0, 2), ['daily2048 tournament, final points after 2 rounds', '🥇 Pupil 2: 190.91']);
  assert.deepEqual(text.slice(-3), ['12. Pupil 12: 0', '…and 1 more', `${site.url}${second}/table`]);
  await assertFitsWidth(page);
  await assertAccessible(page);

  const [download] = await Promise.all([page.waitForEvent('download'), link(page, 'Download CSV').click()]);
  assert.match(download.suggestedFilename(), /^daily2048-2027-01-13-\d{4}-table-after-round-2\.csv$/);
  const [, leader] = readFileSync(await download.path(), 'utf8').split('\r\n');
  assert.equal(leader, `1,Pupil 2,190.91,90.91,100,false,${players[1].id}`);
});

test('a result reads without JavaScript, and a chart or replay that did not load can be asked for again', async (t) => {
  const path = await (await roomOf(site, t, await named('Di', 'Ed'), { size: 5 })).round([100, 4]);
  const plain = await site.open(t, path, { javaScriptEnabled: false });
  assert.deepEqual(await plain.locator('#places .name').allTextContents(), ['Di', 'Ed']);
  assert.equal(await button(plain, 'Copy as text').isVisible(), false);

  const page = await site.visitor(t);
  for (const [address, loaded] of [[path, '.legend'], [`${path}/games/1`, '#verdict .verdict']]) {
    await page.route(`**/api/v1${address}`, (route) => route.abort());
    await page.goto(address);
    await page.getByText('did not load').waitFor();
    await page.unrouteAll();
    await button(page, 'Try again').click();
    await page.locator(loaded).waitFor();
  }
});
