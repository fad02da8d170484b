// The daily's marks to pass, and what its result leads with.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';

import { addDays, dailySeed } from '../../static/js/core/calendar.js';
import { formatNumber } from '../../static/js/core/format.js';
import { simpleGame } from '../js/support.js';
import { DAY, button, pickName, resume, visitAt } from './games.js';
import { PHONE, assertAccessible, pressQuickly, readBoard, useSite } from './harness.js';
import { newPlayer, openAs, rankedNames, runAdmin, submitRun } from './players.js';

const site = useSite({ house: true });
const whole = simpleGame(dailySeed(DAY));

const heading = (page, name) => page.locator('#result').getByRole('heading', { name, exact: true }).waitFor();
const loudButtons = (part) => part.locator('.button.primary:visible').allTextContents();

test('alone on a server, a first game chases the house bots and boasts of no rank', async (t) => {
  const { scores } = await site.api('GET', `/daily/${DAY}/house`);
  const passed = scores.filter(({ score }) => score < whole.score);
  const [first, next] = [scores[0], scores[passed.length]];
  const page = await site.open(t, '/daily');
  await button(page, `To beat: house bot ${first.name} ${formatNumber(first.score)}`).waitFor();
  assert.deepEqual(await loudButtons(page.locator('main')), []);

  let length = 0;
  while (simpleGame(dailySeed(DAY), 4, length).score <= first.score) length++;
  await pressQuickly(page, whole.moves.slice(0, length));
  await page.locator('#chase').getByRole('status').getByText(`You passed house bot ${first.name}`).waitFor();
  await page.locator('#chase[data-state="passed"] button').click();
  await page.getByRole('dialog', { name: 'Scores to beat' }).waitFor();
  const rows = await page.locator('.marks th').allTextContents();
  const bots = scores.map(({ name }) => `House bot ${name}`);
  assert.deepEqual(rows.reverse(), bots.toSpliced(1, 0, 'This game'));
  await assertAccessible(page);
  await page.keyboard.press('Escape');

  await pressQuickly(page, whole.moves.slice(length));
  await pickName(page, 'Pioneer');
  await page.getByText('Nobody else has played this day yet.').waitFor();
  await heading(page, `You beat house bot ${passed.at(-1).name}`);
  const card = page.locator('#result');
  const ladder = [`House bots passed ${passed.length} of 6`, `Next to beat: ${next.name} ${formatNumber(next.score)}`];
  assert.deepEqual(await card.locator('.ladder p').allTextContents(), ladder);
  assert.doesNotMatch(await card.textContent(), /#1/);
  assert.deepEqual(await card.locator('.neighbours .name').allTextContents(), ['Pioneer (you)']);
  assert.deepEqual(await loudButtons(card), ['Share']);
  await assertAccessible(page);
});

test('a day’s leaderboard has the house bots beside it and not on it, and follows the player past them', async (t) => {
  const date = addDays(DAY, -1);
  const { scores } = await site.api('GET', `/daily/${date}/house`);
  const bots = scores.map(({ name }) => `House bot ${name}`);
  const player = await newPlayer(site, 'Early bird');
  const page = await openAs(site, t, player, `/leaderboard/${date}`);
  const rows = async () => (await page.locator('#to-beat th').allTextContents()).reverse();
  await page.locator('#to-beat table').waitFor();
  assert.deepEqual(await rows(), bots);

  const run = await submitRun(site, player, Infinity, date);
  await page.locator('#to-beat .you').getByText(formatNumber(run.score)).waitFor();
  assert.deepEqual(await rows(), bots.toSpliced(scores.filter(({ score }) => score < run.score).length, 0, 'Your run'));
  assert.deepEqual(await rankedNames(page), ['Early bird']);
  assert.equal(await page.getByText('How everyone scored').count(), 0);
  await assertAccessible(page);
});

test('a regular on a new device is told of their average, a record and a streak', async (t) => {
  const player = await newPlayer(site, 'Regular');
  const yesterday = await submitRun(site, player, 100, addDays(DAY, -1));
  const tomorrow = await submitRun(site, player, 120, addDays(DAY, 1));
  const average = formatNumber(Math.round((yesterday.score + tomorrow.score) / 2));
  const page = await openAs(site, t, player, '/daily');
  await pressQuickly(page, whole.moves);
  await button(page, 'Submit as Regular').click();
  await page.getByRole('link', { name: '3-day streak' }).waitFor();
  await heading(page, 'Your best daily yet!');
  await page.getByText(`Your average ${average}`).waitFor();
});

test('the card gives up its rank when the run is moved after it was shown', async (t) => {
  await newPlayer(site, 'Last', 3);
  const player = await newPlayer(site, 'Moved');
  const page = await openAs(site, t, player, '/daily');
  await pressQuickly(page, whole.moves.slice(0, 30));
  await button(page, 'Submit').click();
  const firstLook = page.waitForResponse('**/api/v1/runs/*');
  await button(page, 'Submit as Moved').click();
  const { id } = await (await firstLook).json();
  await heading(page, /^You are #\d of \d$/);
  runAdmin(site, 'set-division', id, 'freestyle');
  await page.getByText('This run is ranked in Freestyle.').waitFor();
  await heading(page, 'Your run so far');
  assert.doesNotMatch(await page.locator('#result').textContent(), /You are #/);

  await page.goto(`/runs/${id}`);
  await page.locator('.stats.verdict').waitFor();
  assert.equal(await page.getByText('Accuracy', { exact: true }).count(), 1);
});

test('a recovery code that was not looked at is offered again on a later visit, until it is', async (t) => {
  const page = await site.open(t, '/daily');
  await pressQuickly(page, whole.moves.slice(0, 10));
  await button(page, 'Submit').click();
  await pickName(page, 'Forgetful');
  await page.getByText('Forgetful (you)').waitFor();
  assert.equal(await page.locator('.secret').isVisible(), false);
  await page.reload();
  await button(page, 'Result').click();
  await page.getByRole('link', { name: 'Get a recovery code' }).click();
  await button(page, 'New recovery code').waitFor();
  await page.goto('/daily');
  await button(page, 'Result').click();
  await page.getByText('Forgetful (you)').waitFor();
  assert.equal(await page.locator('.keep-code').count(), 0);
});

test('a result counts down to the next daily, offers it at midnight, and gives a reminder in local time', async (t) => {
  const page = await visitAt(site, t, `${DAY}T18:47+05:30`, { timezoneId: 'Asia/Kolkata' });
  await page.goto('/daily');
  await pressQuickly(page, whole.moves);
  await page.getByText('Next daily in 5:13:00').waitFor();
  const saved = page.waitForEvent('download');
  await page.getByRole('link', { name: 'Remind me' }).click();
  const file = readFileSync(await (await saved).path(), 'utf8');
  const tomorrow = addDays(DAY, 1);
  assert.ok(file.includes(`\r\nDTSTART:${tomorrow.replaceAll('-', '')}T183000\r\nRRULE:FREQ=DAILY\r\n`), file);
  await page.clock.setFixedTime(`${tomorrow}T00:01+05:30`);
  assert.equal(await page.getByRole('link', { name: 'Play today’s daily' }).getAttribute('href'), `/daily/${tomorrow}`);
});

test('a double tap on Try again does not reach the link that lies under it', async (t) => {
  const page = await site.open(t, `/daily/${DAY}`, PHONE);
  await pressQuickly(page, whole.moves);
  await page.locator('#leaderboard').evaluate((link) => {
    Object.assign(link.style, { position: 'fixed', inset: 0 });
    link.addEventListener('click', (event) => {
      event.preventDefault();
      link.dataset.clicks = Number(link.dataset.clicks ?? 0) + 1;
    });
  });
  await button(page, 'Try again').dblclick();
  await page.locator('#board[data-score="0"]').waitFor();
  await page.locator('#leaderboard').click();
  assert.equal(await page.locator('#leaderboard').getAttribute('data-clicks'), '1');
});

test('free play leads with a best, and on to the daily', async (t) => {
  const game = simpleGame('a');
  const page = await resume(site, t, simpleGame('a', 4, game.moveCount - 1));
  await pressQuickly(page, game.moves.slice(-1));
  await heading(page, 'Your best on 4×4!');
  assert.deepEqual(await loudButtons(page.locator('#result')), ['Share']);
  await page.locator('#result').getByRole('link', { name: 'Play today’s daily' }).click();
  await page.waitForURL(`/daily/${DAY}`);
  assert.equal((await readBoard(page)).score, 0);
});
