import assert from 'node:assert/strict';
import { test } from 'node:test';

import { Game } from '../../static/js/core/game.js';
import { DAY, button, resume, shows, stored } from './games.js';
import { PHONE, assertAccessible, press, resize, useSite } from './harness.js';
import { assertFitsWidth, newPlayer, openAs, submitRun } from './players.js';
import { playByApi } from './sealed-games.js';

const site = useSite();
const PLACES = ['Play', 'Compete', 'Learn', 'You'];
const SMALL = { ...PHONE, viewport: { width: 320, height: 568 } };

const place = (page, name) => button(page.getByRole('navigation', { name: 'Site' }), name);
const marked = (page) => page.locator('.site button[aria-current]').allTextContents();

/** Every link of the menus, after the name of its place. */
const menuLinks = (page) =>
  page.locator('.menu a').evaluateAll((links) =>
    links.map((link) => [link.closest('.menu').previousElementSibling.textContent, link.getAttribute('href')]),
  );

test('the header is one line at every width, with the name and the four places', async (t) => {
  const page = await site.open(t, '/how-to-play');
  assert.deepEqual(await page.locator('.site nav button').allTextContents(), PLACES);
  for (const width of [320, 360, 374, 375, 390, 412, 479, 480, 768, 1366, 1920]) {
    await resize(page, width, 800);
    assert.equal((await page.locator('.site').boundingBox()).height, 52, `at ${width}`);
    assert.ok(await page.locator('.brand').getByText('daily2048').isVisible());
    await assertFitsWidth(page);
  }
});

test('on a small phone without JavaScript, every page is two taps away and marks its place', async (t) => {
  const page = await site.open(t, '/nowhere', { ...SMALL, javaScriptEnabled: false });
  const links = await menuLinks(page);
  for (const href of ['/daily', '/sealed', '/race', '/review', '/endgames', '/progress', '/api/docs', '/privacy']) {
    assert.ok(links.some((link) => link[1] === href), href);
  }
  for (const [name, href] of links) {
    await place(page, name).tap();
    const link = page.locator(`.menu a[href="${href}"]`);
    const { x, y, width, height } = await link.boundingBox();
    assert.ok(x >= 0 && x + width <= 320 && y + height <= 568, `${href} is in view`);
    const [answer] = await Promise.all([page.waitForNavigation(), link.tap()]);
    assert.equal(answer.status(), 200, href);
    assert.deepEqual(await marked(page), [name], href);
  }
});

test('a menu works by keyboard, and takes no move while it is open', async (t) => {
  const page = await resume(site, t);
  await place(page, 'Learn').focus();
  for (const key of ['Enter', 'ArrowDown', 'ArrowRight', 'Tab']) await page.keyboard.press(key);
  assert.equal(await page.locator(':focus').getAttribute('href'), '/how-to-play');
  assert.equal((await stored(page, 'run:4')).moves, '');
  await assertAccessible(page);
  await page.keyboard.press('Escape');
  assert.equal(await page.locator(':focus').textContent(), 'Learn');
  await page.keyboard.press('ArrowRight');
  await shows(page, Game.replay('a', 4, 'R'));
});

test('Profile leads a player to their own, and a visitor to a name', async (t) => {
  const [ada, ben] = [await newPlayer(site, 'Ada', 20), await newPlayer(site, 'Ben')];
  const page = await openAs(site, t, ada, '/profile');
  assert.deepEqual([new URL(page.url()).pathname, await marked(page)], [`/players/${ada.id}`, ['You']]);
  await page.goto(`/players/${ben.id}`);
  assert.deepEqual(await marked(page), ['Compete']);
  assert.equal(new URL((await site.open(t, '/profile')).url()).pathname, '/account');
});

test('axe finds nothing on any page of the menus, for a visitor on a small phone or a player at a desk', async (t) => {
  const player = await newPlayer(site, 'Cy', 20);
  for (const page of [await site.open(t, '/offline', SMALL), await openAs(site, t, player, '/offline')]) {
    // A match would begin to look for a rival, and has tests of its own.
    for (const [, href] of (await menuLinks(page)).filter(([, href]) => href !== '/race?match')) {
      await page.goto(href);
      await assertAccessible(page);
      await assertFitsWidth(page);
    }
  }
});

// Rooms, results and the moderators' pages are checked where they are tested.
test('axe finds nothing on the pages beyond the menus, and the widest name fits each on a small phone', async (t) => {
  const [wide, host] = [await newPlayer(site, 'W'.repeat(24)), await newPlayer(site, 'M'.repeat(24))];
  const run = await submitRun(site, wide, 120);
  const game = await site.api('POST', '/games', {}, wide.token);
  await playByApi(site, wide, game.id, ({ score }) => score > 0);
  await site.api('POST', `/games/${game.id}/resign`, undefined, wide.token);
  const { code } = await site.api('POST', '/leagues', { name: 'W'.repeat(24), counts: 'best' }, host.token);
  const page = await openAs(site, t, wide, '/offline', SMALL);
  const paths = ['/offline', '/account', `/players/${wide.id}`, `/runs/${run.id}`, `/games/${game.id}`];
  paths.push(`/leagues/${code}`, '/leaderboard/week', '/leaderboard/streaks', '/records/4x4', `/daily/${DAY}`);
  for (const path of paths) {
    assert.equal((await page.goto(path)).status(), 200, path);
    if (path.startsWith('/leagues')) await button(page, `Join as ${wide.name}`).waitFor();
    await assertAccessible(page);
    await assertFitsWidth(page);
  }
  await press(page, 'LDRU');
  for (const name of ['Submit', 'Settings']) {
    await button(page, name).tap();
    const { x, width } = await page.getByRole('dialog').getByText(wide.name).boundingBox();
    assert.ok(x >= 0 && x + width <= 320, name);
    await button(page, 'Close').tap();
  }
});
