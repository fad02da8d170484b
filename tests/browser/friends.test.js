// A friend's link, from their result to the answer.

import assert from 'node:assert/strict';
import { test } from 'node:test';

import { addDays, dailySeed } from '../../static/js/core/calendar.js';
import { formatNumber } from '../../static/js/core/format.js';
import { Game } from '../../static/js/core/game.js';
import { simpleGame } from '../js/support.js';
import { DAY, button, pickName, resume, shows } from './games.js';
import { PHONE, assertAccessible, pressQuickly, useSite } from './harness.js';
import { assertFitsWidth, newPlayer, openAs, runAdmin, submitRun } from './players.js';
import { circleUntil, inState, playByApi, resign } from './sealed-games.js';
import { layoutShift } from './weight.js';

const site = useSite();
const CLIPBOARD = { permissions: ['clipboard-read', 'clipboard-write'] };
const whole = simpleGame(dailySeed(DAY));

const target = (page, words, score) => button(page, `${words} ${formatNumber(score)}`).waitFor();
const heading = (page, name) => page.locator('#result').getByRole('heading', { name, exact: true }).waitFor();

async function copiedBy(page, name) {
  await button(page, name).click();
  await button(page, 'Copied').waitFor();
  return page.evaluate(() => navigator.clipboard.readText());
}

test('a run’s link is a target through a reload, says when it is passed, and is answered', async (t) => {
  const name = '<i>Ada</i> {name} $&';
  const run = await submitRun(site, await newPlayer(site, name), 60);
  const page = await site.open(t, `/runs/${run.id}`, { ...PHONE, viewport: { width: 320, height: 568 }, ...CLIPBOARD });
  await page.getByRole('link', { name: 'Beat this score' }).click();
  await target(page, `To beat: ${name}`, run.score);
  await page.waitForURL(`/daily/${DAY}`);
  await pressQuickly(page, whole.moves.slice(0, 60));
  await page.reload();
  await target(page, `To beat: ${name}`, run.score);
  await assertFitsWidth(page);
  await assertAccessible(page);

  await pressQuickly(page, whole.moves.slice(60, 70));
  await page.locator('#toasts').getByText(`You passed ${name}!`).waitFor();
  await page.reload();
  await target(page, `You passed ${name}`, run.score);
  assert.equal(await page.locator('.toast').count(), 0);

  await pressQuickly(page, whole.moves.slice(70));
  await heading(page, `You beat ${name}!`);
  await page.getByText(`You are ${formatNumber(whole.score - run.score)} points ahead of ${name}.`).waitFor();
  await pickName(page, 'Grace');
  await heading(page, 'You are #1 of 2');
  await assertAccessible(page);
  const lines = (await copiedBy(page, 'Answer')).split('\n');
  assert.equal(lines[0], `I beat your ${formatNumber(run.score)}. Your turn!`);
  assert.equal((await site.api('GET', new URL(lines.at(-1)).pathname)).player.name, 'Grace');
});

test('the score and the name are the server’s, and follow a rename and a run that is hidden', async (t) => {
  const friend = await newPlayer(site, 'Bo');
  const run = await submitRun(site, friend, 40);
  const page = await site.open(t, `/daily/${DAY}?beat=${run.id}&score=4`);
  await target(page, 'To beat: Bo', run.score);
  await site.api('PATCH', '/me', { name: 'Bodil' }, friend.token);
  await page.goto('/daily');
  await target(page, 'To beat: Bodil', run.score);
  runAdmin(site, 'hide-run', run.id);
  await page.reload();
  await button(page, 'Set a score to beat').waitFor();
});

test('a link that is broken, of another day or one’s own replaces no target, and one can be given up', async (t) => {
  const [me, friend] = [await newPlayer(site, 'Cy'), await newPlayer(site, 'Di')];
  const [own, run] = [await submitRun(site, me, 20), await submitRun(site, friend, 45)];
  const other = await submitRun(site, friend, 30, addDays(DAY, -1));
  const page = await openAs(site, t, me, `/daily/${DAY}?beat=${run.id}`);
  await page.waitForURL(`/daily/${DAY}`);
  for (const query of ['beat=../me', `beat=${friend.id}`, `beat=${other.id}`, 'score=-4', 'score=1e9']) {
    await page.goto(`/daily/${DAY}?${query}`);
    await page.getByText('The score to beat in that link was not found.').waitFor();
  }
  await page.goto(`/daily/${DAY}?beat=${own.id}`);
  await page.waitForURL(`/daily/${DAY}`);
  await target(page, 'To beat: Di', run.score);

  await page.locator('#chase button').click();
  await button(page, 'Stop chasing Di').click();
  await button(page, 'Set a score to beat').waitFor();
});

test('a link that comes after one has played says how the two stand', async (t) => {
  const run = await submitRun(site, await newPlayer(site, 'Late'), 30);
  const link = `/daily/${DAY}?beat=${run.id}`;
  const page = await site.open(t, '/daily');
  await pressQuickly(page, whole.moves.slice(0, 60));
  await page.goto(link);
  await page.getByText('You are already ahead of Late.').waitFor();
  await pressQuickly(page, whole.moves.slice(60));
  await page.goto(link);
  await heading(page, 'You beat Late!');
  await button(page, 'Answer').waitFor();
});

test('a link whose answer is lost is followed once the device is online', async (t) => {
  const run = await submitRun(site, await newPlayer(site, 'Eve'), 35);
  const page = await site.visitor(t);
  await page.route('**/api/v1/runs/*', (route) => route.abort(), { times: 1 });
  await page.goto(`/daily/${DAY}?beat=${run.id}`);
  await page.getByText('The score to beat did not load.').waitFor();
  await page.evaluate(() => dispatchEvent(new Event('online')));
  await target(page, 'To beat: Eve', run.score);
});

test('free play’s link carries the score and the name, without a shift, and only on its own tiles', async (t) => {
  const game = simpleGame('friendly');
  const sender = await resume(site, t, game, CLIPBOARD);
  const player = await newPlayer(site, 'Flo');
  await site.signIn(sender, player);
  await sender.goto('/');
  await sender.locator('#ending').click();
  const link = (await copiedBy(sender, 'Share')).split(' ').at(-1);
  assert.equal(link, `${site.url}/?size=4&seed=friendly&score=${game.score}&from=${player.id}`);

  const page = await site.open(t, link, PHONE);
  await target(page, 'To beat: Flo', game.score);
  assert.equal(await layoutShift(page), 0);
  await pressQuickly(page, game.moves.slice(0, 50));
  await page.reload();
  await target(page, 'To beat: Flo', game.score);
  assert.equal(await layoutShift(page), 0);
  await pressQuickly(page, game.moves.slice(50));
  await page.getByText('You are level with Flo.').waitFor();
  await assertAccessible(page);
  await button(page, 'Try again').click();
  await shows(page, new Game('friendly', 4));
  await target(page, 'To beat: Flo', game.score);
  await page.keyboard.press('r');
  await page.locator('#chase').waitFor({ state: 'hidden' });
});

test('a sealed game’s score is a target until a game has beaten it', async (t) => {
  const friend = await newPlayer(site, 'Gus');
  const { id } = await site.api('POST', '/games', {}, friend.token);
  const { score } = await playByApi(site, friend, id, (game) => game.score > 0);
  await site.api('POST', `/games/${id}/resign`, undefined, friend.token);
  const page = await openAs(site, t, await newPlayer(site, 'Hal'), `/games/${id}`);
  await page.getByRole('link', { name: 'Beat this score' }).click();
  await target(page, 'To beat: Gus', score);
  await button(page, 'Play for a record').click();
  await inState(page, 'playing');
  await circleUntil(page, '#chase[data-state="passed"]');
  await resign(page);
  await heading(page, 'You are #1 of all time');
  await page.getByText(/points ahead of Gus\.$/).waitFor();
  await page.locator('#result').getByRole('button', { name: 'New game' }).click();
  await page.locator('#chase').waitFor({ state: 'hidden' });
});

test('a past day’s run is a target too, and its answer carries a score that the server does not hold', async (t) => {
  const run = await submitRun(site, await newPlayer(site, 'Ida'), 25);
  await site.setTime(site.now() + 5 * 86_400_000);
  const page = await site.open(t, `/daily/${DAY}?beat=${run.id}`, CLIPBOARD);
  await target(page, 'To beat: Ida', run.score);
  await pressQuickly(page, whole.moves);
  await heading(page, 'You beat Ida!');
  const link = (await copiedBy(page, 'Answer')).split('\n').at(-1);

  const back = await site.open(t, link);
  await target(back, 'To beat: your friend', whole.score);
  await back.locator('#chase button').click();
  await back.getByText('The server has not checked it.').waitFor();
});
