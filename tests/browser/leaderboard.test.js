import assert from 'node:assert/strict';
import { test } from 'node:test';

import { addDays } from '../../static/js/core/calendar.js';
import { DAY, NOON, visitAt } from './games.js';
import { PHONE, assertAccessible, startServer, useSite } from './harness.js';
import { assertFitsWidth, choose, newPlayer, openAs, rankedNames, submitRun } from './players.js';

const site = useSite();
const LEADERBOARD = `/leaderboard/${DAY}`;
const SMALL = { ...PHONE, viewport: { width: 320, height: 568 } };

let made;
/** Thirty players with the same short run, who rank in the order of their numbers. */
const crowd = () =>
  (made ??= (async () => {
    const players = [];
    for (let index = 1; index <= 30; index++) players.push(await newPlayer(site, `Player ${index}`, 20));
    return players;
  })());

const live = (page) => page.locator('#pulse', { hasText: /^Live$/ }).waitFor();
const link = (page, name) => page.getByRole('link', { name, exact: true });
const focused = (page) => page.evaluate(() => document.activeElement.textContent);

async function setHidden(page, hidden) {
  await page.evaluate((value) => {
    Object.defineProperty(document, 'hidden', { value, configurable: true });
    document.dispatchEvent(new Event('visibilitychange'));
  }, hidden);
}

test('a submission appears on another’s open page, which keeps its focus, scroll and opened table', async (t) => {
  const players = await crowd();
  const page = await openAs(site, t, players[29], LEADERBOARD, PHONE);
  await live(page);
  await page.getByText('As a table').click();
  await link(page, 'Player 12').focus();
  await page.evaluate(() => scrollTo(0, 500));

  await newPlayer(site, '<b>x</b>', 40);
  await link(page, '<b>x</b>').waitFor();
  assert.equal((await rankedNames(page))[0], '<b>x</b>');
  assert.match(await page.locator('#own-rank').innerText(), /#31/);
  assert.deepEqual([await focused(page), await page.evaluate(() => scrollY)], ['Player 12', 500]);
  assert.equal(await page.locator('details[open]').count(), 1);

  // The row with the focus now moves itself, past a dozen others.
  await submitRun(site, players[11], 60);
  await page.locator('#ranks tbody tr:first-child', { hasText: 'Player 12' }).waitFor();
  assert.deepEqual([await focused(page), await page.evaluate(() => scrollY)], ['Player 12', 500]);
  const patched = await page.locator('#ranks').innerText();
  await page.reload();
  assert.equal(await page.locator('#ranks').innerText(), patched);
});

test('the focus stays on the leaderboard when its row is pushed to the next page', async (t) => {
  await crowd();
  const page = await site.open(t, LEADERBOARD);
  await page.locator('#ranks .name a').last().focus();
  await newPlayer(site, 'Pusher', 40);
  await link(page, 'Pusher').waitFor();
  assert.equal(await page.evaluate(() => document.activeElement.id), 'standings-title');
});

test('many changes make one request, and a hidden tab makes none until it is seen again', async (t) => {
  await crowd();
  const page = await site.open(t, LEADERBOARD);
  await live(page);
  const requests = [];
  page.on('request', (request) => requests.push(new URL(request.url()).pathname));
  await setHidden(page, true);
  for (const name of ['Ann', 'Ben', 'Cy']) await newPlayer(site, name, 50);
  assert.deepEqual(requests, []);
  await setHidden(page, false);
  await link(page, 'Cy').waitFor();
  assert.deepEqual(requests, [`/api/v1/daily/${DAY}/events`, LEADERBOARD]);
});

test('a page says when it has lost the server, and catches up when it is back', async (t) => {
  const { database } = site.server;
  let second = await startServer({ database });
  t.after(() => second.stop());
  const page = await site.open(t, second.url + LEADERBOARD);
  await live(page);
  await second.stop();
  await page.getByText('Reconnecting').waitFor();
  await newPlayer(site, 'Meanwhile', 70);
  second = await startServer({ database, port: new URL(second.url).port });
  await link(page, 'Meanwhile').waitFor();
  await live(page);
});

test('the viewer’s own row is in sight on a small phone, near or far, without JavaScript too', async (t) => {
  const players = await crowd();
  for (const player of [players[15], players[29]]) {
    const page = await site.visitor(t, { ...SMALL, javaScriptEnabled: false });
    await page.context().addCookies([{ name: 'daily2048_token', value: player.token, url: site.url }]);
    await page.goto(LEADERBOARD);
    const { y, height } = await page.locator('tr.you').boundingBox();
    assert.ok(y >= 0 && y + height <= SMALL.viewport.height + 1, `${player.name} is at ${y}`);
  }
});

test('the plain address shows the date on the visitor’s own calendar', async (t) => {
  for (const [timezoneId, time] of [
    ['America/New_York', '2027-03-15T00:30-04:00'],
    ['Asia/Kolkata', '2027-03-15T00:10+05:30'],
    ['America/Los_Angeles', '2027-03-15T17:30-07:00'],
  ]) {
    const page = await visitAt(site, t, time, { timezoneId });
    await page.goto('/leaderboard?utm_source=chat');
    await page.getByRole('heading', { name: '15 March 2027' }).waitFor();
    await choose(page, 'Period', 'Week');
    await page.getByRole('heading', { name: '15 – 21 Mar 2027' }).waitFor();

    // A tab that is woken a week later.
    await page.clock.setFixedTime(time.replace('-15T', '-22T'));
    await setHidden(page, false);
    await page.getByRole('heading', { name: '22 – 28 Mar 2027' }).waitFor();
  }
});

test('leaderboards, profiles and the API’s page are accessible and fit a small phone', async (t) => {
  await crowd();
  const player = await newPlayer(site, 'W'.repeat(24), 10);
  await submitRun(site, player, 120, addDays(DAY, 1));
  const idle = await newPlayer(site, 'Idle');
  const page = await openAs(site, t, player, LEADERBOARD, SMALL);
  const others = ['?page=2', '?division=bots', '/all-time', '/streaks'].map((rest) => `/leaderboard${rest}`);
  for (const path of [LEADERBOARD, ...others, `/players/${player.id}`, `/players/${idle.id}`, '/api/docs']) {
    await page.goto(path);
    await page.locator('details').evaluateAll((all) => all.forEach((details) => (details.open = true)));
    await assertFitsWidth(page);
    await assertAccessible(page);
    await page.evaluate(() => (document.documentElement.style.fontSize = '200%'));
    await assertFitsWidth(page);
  }
});

test('a link on the API’s page opens what it points to', async (t) => {
  const page = await site.open(t, '/api/docs#submit_run');
  await page.locator('#submit_run').getByRole('link', { name: 'RankedRun' }).first().click();
  await page.locator('#type-RankedRun').getByText('max_tile').waitFor();
});

test('a profile’s calendar marks the days that fed no streak', async (t) => {
  const player = await newPlayer(site, 'Brief', 10, addDays(DAY, -1));
  await submitRun(site, player, 100);
  const page = await site.open(t, `/players/${player.id}`);
  const names = await page.locator('.played a').evaluateAll((days) => days.map((day) => day.textContent));
  assert.deepEqual(names.map((name) => name.includes('no streak')), [true, false]);
  await page.getByText('A dashed day did not count for a streak').waitFor();
});

test('pages of several dates see runs for any of them, before and after midnight, and a streak’s end', async (t) => {
  t.after(() => site.setTime(NOON));
  // A week of its own, with nobody ranked.
  const day = addDays(DAY, 28);
  await site.setTime(`${day}T12:00Z`);
  const tab = await site.visitor(t);
  const pages = [];
  for (const name of ['week', 'month', 'all-time', 'streaks']) {
    pages.push(await tab.context().newPage());
    await pages.at(-1).goto(`/leaderboard/${name}`);
    await live(pages.at(-1));
  }
  async function appears(name, date) {
    await newPlayer(site, name, Infinity, date);
    for (const page of pages) await link(page, name).waitFor();
  }
  await appears('Yesterday', addDays(day, -1));
  await appears('Further east', addDays(day, 1));
  await site.setTime(`${addDays(day, 1)}T12:00Z`);
  await appears('After midnight', addDays(day, 2));

  await site.setTime(`${addDays(day, 2)}T00:01Z`);
  await link(pages.at(-1), 'Yesterday').waitFor({ state: 'detached' });
  await live(pages.at(-1));
});

test('a day’s page that is left open says when the day has closed', async (t) => {
  const { date, closes_at: closesAt } = await site.api('GET', '/daily/today');
  const page = await site.open(t, `/leaderboard/${date}`);
  await live(page);
  await site.setTime(Date.parse(closesAt) + 60_000);
  await page.locator('#standings', { hasText: '· final' }).waitFor();
  assert.equal(await page.locator('#pulse').textContent(), '');
});
