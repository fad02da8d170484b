import assert from 'node:assert/strict';
import { test } from 'node:test';

import { addDays, dailySeed } from '../../static/js/core/calendar.js';
import { Game } from '../../static/js/core/game.js';
import { simpleGame } from '../js/support.js';
import { DAY, NOON, boardOf, button, pickName, resultFigures, shows, visitAt } from './games.js';
import { PHONE, assertAccessible, press, pressQuickly, readBoard, useSite } from './harness.js';

const site = useSite();
const seed = dailySeed(DAY);
const whole = simpleGame(seed);
const thirty = simpleGame(seed, 4, 30);

async function runsOf(page) {
  const { id } = await page.evaluate(() => JSON.parse(localStorage.getItem('daily2048:player')));
  const { runs } = await site.api('GET', `/players/${id}/runs`);
  return runs.map(({ date, attempt, move_count: moves }) => ({ date, attempt, moves })).reverse();
}

test('a visitor plays to the end, picks a name and is ranked among their neighbours', async (t) => {
  const { token } = await site.api('POST', '/players', { name: '<b>x</b>' });
  await site.api('POST', `/daily/${DAY}/runs`, { moves: thirty.moves }, token);
  const page = await visitAt(site, t, NOON, { ...PHONE, permissions: ['clipboard-read', 'clipboard-write'] });
  const uploads = [];
  page.on('request', (request) => request.method() === 'GET' || uploads.push(request.url()));
  await page.goto('/daily');
  await pressQuickly(page, whole.moves);
  const score = whole.score.toLocaleString('en');
  assert.equal((await resultFigures(page)).Score, score);
  await assertAccessible(page);
  assert.deepEqual(uploads, []);

  await pickName(page, 'Cassandra');
  await page.getByRole('heading', { name: 'You are #1 of 2' }).waitFor();
  assert.deepEqual(await page.locator('.neighbours .name').allTextContents(), ['Cassandra (you)', '<b>x</b>']);
  await page.getByRole('link', { name: '1-day streak' }).waitFor();
  await assertAccessible(page);
  const { entries } = await site.api('GET', `/daily/${DAY}/leaderboard`);
  assert.deepEqual([entries[0].player.name, entries[0].score], ['Cassandra', whole.score]);

  const code = await page.locator('.recovery code').textContent();
  assert.equal((await site.api('GET', '/me', undefined, code)).name, 'Cassandra');
  assert.ok(!(await page.evaluate(() => JSON.stringify(localStorage) + document.cookie)).includes(code));

  await button(page, 'Share').click();
  await button(page, 'Copied').waitFor();
  const lines = (await page.evaluate(() => navigator.clipboard.readText())).split('\n');
  assert.deepEqual([lines[0], lines[6]], [`daily2048 ${DAY}`, `${site.url}/runs/${entries[0].run_id}`]);
  assert.equal(lines[1], `${score} points · top tile ${Math.max(...whole.cells)} · attempt 1`);

  await page.goto('/leaderboard');
  await page.getByRole('row', { name: /Cassandra/ }).filter({ hasText: score }).first().waitFor();
});

test('the name field is an ordinary field, and a refused name never costs the run', async (t) => {
  await site.api('POST', '/players', { name: 'Maria' });
  const page = await visitAt(site, t, NOON);
  await page.goto('/daily');
  await pressQuickly(page, thirty.moves);
  await button(page, 'Submit').click();
  const field = page.getByLabel('Your name');
  await field.pressSequentially('Rashad Walkz hj?');
  assert.equal(await field.inputValue(), 'Rashad Walkz hj?');
  for (const key of ['ArrowLeft', 'ArrowUp', 'ArrowDown', 'Control+z']) await page.keyboard.press(key);
  assert.deepEqual(await readBoard(page), boardOf(thirty));

  for (const name of ['fuck', 'Ma\u200bria', 'M\u0430ria', 'x'.repeat(25)]) {
    await pickName(page, name);
    await page.locator('[aria-invalid=true]').waitFor();
    assert.match(await page.locator('.name-form .error').textContent(), /\w.*\.$/, name);
  }
  await page.reload();
  await button(page, 'Submit').click();
  await pickName(page, '李明');
  await page.getByText('李明 (you)').waitFor();
  assert.deepEqual(await runsOf(page), [{ date: DAY, attempt: 1, moves: 30 }]);
});

test('after the opt-in, runs go when they end or are abandoned, until it is withdrawn', async (t) => {
  const page = await visitAt(site, t, NOON);
  const newAttempt = async (number) => {
    await page.keyboard.press('r');
    await page.getByRole('dialog').getByRole('button', { name: 'New attempt' }).click();
    await page.locator('#attempt', { hasText: `Attempt ${number}` }).waitFor();
  };
  const games = ['RULD', 'DRUL', 'ULDR', 'RDLU'].map((order) => simpleGame(seed, 4, 12, order));
  await page.goto('/daily');
  await pressQuickly(page, games[0].moves);
  await newAttempt(2);
  await pressQuickly(page, games[1].moves);
  await button(page, 'Submit').click();
  await page.getByText('With it: 1 earlier attempt.').waitFor();
  await pickName(page, 'José');
  await page.getByText('José (you)').waitFor();
  await button(page, 'Keep going').click();

  await newAttempt(3);
  await pressQuickly(page, games[2].moves);
  await newAttempt(4);
  await pressQuickly(page, whole.moves);
  await page.getByText('José (you)').waitFor();
  const sent = [12, 12, 12, whole.moveCount].map((moves, i) => ({ date: DAY, attempt: i + 1, moves }));
  assert.deepEqual(await runsOf(page), sent);

  await button(page, 'Try again').click();
  await button(page, 'Settings').click();
  await page.getByLabel('Submit my daily runs as José').uncheck();
  await page.keyboard.press('Escape');
  await pressQuickly(page, games[3].moves);
  await newAttempt(6);
  await pressQuickly(page, simpleGame(seed, 4, Infinity, 'RULD').moves);
  await button(page, 'Submit as José').waitFor();
  assert.deepEqual(await runsOf(page), sent);
});

test('a submission whose answer is lost is marked unsent, goes again by itself, and counts once', async (t) => {
  const page = await visitAt(site, t, NOON);
  await page.route('**/runs', (route) => route.fetch().then(() => route.abort()));
  await page.goto('/daily');
  await pressQuickly(page, thirty.moves);
  await button(page, 'Submit').click();
  await pickName(page, 'Scunthorpe');
  await page.getByText('Not sent yet: the server is out of reach').waitFor();
  await page.unrouteAll({ behavior: 'wait' });
  await page.clock.runFor(10_000);
  await page.getByText('Scunthorpe (you)').waitFor();
  assert.deepEqual(await runsOf(page), [{ date: DAY, attempt: 1, moves: 30 }]);
});

test('a player who was signed out elsewhere is asked for a name, and keeps the run', async (t) => {
  const page = await visitAt(site, t, NOON);
  const player = await site.api('POST', '/players', { name: 'Gone' });
  await site.signIn(page, player);
  await page.goto('/daily');
  await pressQuickly(page, thirty.moves);
  await button(page, 'Submit').click();
  await site.api('DELETE', '/me', undefined, player.token);
  await button(page, 'Submit as Gone').click();
  await pickName(page, 'Back');
  await page.getByText('Back (you)').waitFor();
});

test('a player whose storage was cleared, but not the cookie, is still signed in', async (t) => {
  const page = await visitAt(site, t, NOON);
  await site.signIn(page, await site.api('POST', '/players', { name: 'Regular' }));
  await page.evaluate(() => localStorage.clear());
  await page.goto('/daily');
  await pressQuickly(page, thirty.moves);
  await button(page, 'Submit').click();
  await button(page, 'Submit as Regular').click();
  await page.getByText('Regular (you)').waitFor();
});

test('a second tab catches up, and its move costs the first nothing', async (t) => {
  const first = await visitAt(site, t, NOON);
  const second = await first.context().newPage();
  // As in a tab that the browser has frozen, which hears nothing until it is used again.
  await second.addInitScript(() => addEventListener('storage', (event) => event.stopImmediatePropagation()));
  for (const page of [first, second]) await page.goto('/daily');
  await readBoard(second);
  await pressQuickly(first, thirty.moves);
  const next = simpleGame(seed, 4, 31);
  await second.waitForFunction((key) => localStorage[key].includes('"move_count":30'), `daily2048:run:${seed}`);
  await press(second, next.moves.at(-1));
  await shows(first, next);
  for (const page of [first, second]) {
    await page.reload();
    assert.deepEqual(await readBoard(page), boardOf(next));
  }
});

test('a run begun at 23:59 counts for its own date, and the new day is offered untouched', async (t) => {
  const tomorrow = addDays(DAY, 1);
  const page = await visitAt(site, t, `${DAY}T23:59Z`);
  await page.goto('/daily');
  await pressQuickly(page, thirty.moves);
  await page.clock.setFixedTime(`${tomorrow}T00:01Z`);
  await page.reload();
  await shows(page, thirty);
  await pressQuickly(page, whole.moves.slice(30));
  await pickName(page, 'Owl');
  await page.getByText('Owl (you)').waitFor();
  assert.deepEqual(await runsOf(page), [{ date: DAY, attempt: 1, moves: whole.moveCount }]);
  await page.keyboard.press('Escape');
  await button(page, 'Play today’s').click();
  await shows(page, new Game(dailySeed(tomorrow), 4));
});

test('a tab that wakes on a new day keeps a run under way, and otherwise turns to the new day', async (t) => {
  const tomorrow = addDays(DAY, 1);
  const [playing, idle] = [await visitAt(site, t, NOON), await visitAt(site, t, NOON)];
  for (const page of [playing, idle]) await page.goto('/daily');
  await pressQuickly(playing, thirty.moves);
  await readBoard(idle);
  for (const page of [playing, idle]) await page.clock.setFixedTime(`${tomorrow}T08:00Z`);
  await idle.locator(`#date[datetime="${tomorrow}"]`).waitFor();
  await button(playing, 'Play today’s').waitFor();
  assert.deepEqual(await readBoard(playing), boardOf(thirty));

  await playing.reload();
  await playing.locator(`#date[datetime="${tomorrow}"]`).waitFor();
  await button(playing, 'Finish it').click();
  await shows(playing, thirty);
});

test('the date is the local one, and the countdown is right on days of 23 and 25 hours', async (t) => {
  const cases = [
    ['America/New_York', '2027-03-15T00:30-04:00', '23:30:00'],
    ['America/New_York', '2027-03-14T00:30-05:00', '22:30:00'],
    ['America/New_York', '2027-11-07T00:30-04:00', '24:30:00'],
    ['Asia/Kolkata', '2027-03-15T00:10+05:30', '23:50:00'],
    ['America/Los_Angeles', '2027-03-15T17:30-07:00', '6:30:00'],
  ];
  for (const [timezoneId, time, left] of cases) {
    const page = await visitAt(site, t, time, { timezoneId });
    await page.goto('/daily');
    await shows(page, new Game(dailySeed(time.slice(0, 10)), 4));
    assert.equal(await page.locator('#countdown').textContent(), `Next in ${left}`);
    assert.equal(await page.locator('#leaderboard').getAttribute('href'), `/leaderboard/${time.slice(0, 10)}`);
    await page.close();
  }
});

test('a clock that is days ahead is pointed to, and opens no tools on an unclosed day', async (t) => {
  const ahead = addDays(DAY, 4);
  const page = await visitAt(site, t, `${ahead}T12:00Z`);
  await page.goto('/daily');
  await page.getByText('This device’s clock seems to be ahead').waitFor();
  await button(page, 'Dismiss').click();
  await pressQuickly(page, simpleGame(dailySeed(ahead), 4, 5).moves);
  await button(page, 'Submit').click();
  await pickName(page, 'Early');
  await page.locator('#result').getByText('Check the date and time on this device').waitFor();

  await page.goto(`/?seed=${seed}`);
  await page.getByText('only when that day has closed').waitFor();
  assert.notEqual(await page.evaluate(() => JSON.parse(localStorage['daily2048:run:4']).seed), seed);
  await page.goto('/?seed=daily:2026-01-01');
  await shows(page, new Game('daily:2026-01-01', 4));
});

test('the daily has no tools, and a past day from the calendar shows the rank it would have had', async (t) => {
  const page = await visitAt(site, t, NOON);
  await page.goto('/daily');
  await pressQuickly(page, thirty.moves);
  for (const key of 'zxci') await page.keyboard.press(key);
  await page.getByText('The daily has no tools').waitFor();
  assert.deepEqual(await readBoard(page), boardOf(thirty));

  await button(page, 'Past days').click();
  await page.getByRole('link', { name: `best ${thirty.score}` }).waitFor();
  await assertAccessible(page);
  await button(page, 'Previous month').click();
  await page.getByRole('link', { name: /^1 / }).click();
  await page.getByText('This day has closed, so play is unranked').waitFor();
  await pressQuickly(page, simpleGame(dailySeed(page.url().slice(-10))).moves);
  await page.getByText('Nobody entered that day.').waitFor();
  assert.equal(await page.locator('.name-form').count(), 0);
});

test('without the share and clipboard APIs, the text appears selected', async (t) => {
  const page = await visitAt(site, t, NOON, PHONE);
  await page.addInitScript(() => delete Navigator.prototype.clipboard && delete Navigator.prototype.share);
  await page.goto('/daily');
  await pressQuickly(page, whole.moves);
  await button(page, 'Share').click();
  const selection = (field) => field.value.slice(field.selectionStart, field.selectionEnd);
  const selected = await page.getByLabel('Text to copy').evaluate(selection);
  assert.match(selected, new RegExp(`^daily2048 .*/daily/${DAY}\\?score=${whole.score}$`, 's'));
});
