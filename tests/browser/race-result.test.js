import assert from 'node:assert/strict';
import { test } from 'node:test';

import { simpleGame } from '../js/support.js';
import { assertAccessible, press, readBoard, useSite } from './harness.js';
import { newPlayer, openAs } from './players.js';
import { button, codeOf, dealt, faultyLine, hostRoom, playSealed, readyRacer, skip, until } from './races.js';

const site = useSite();

test('a player who is offline until the rematch’s lobby gets the result, also after a reload', async (t) => {
  const line = faultyLine();
  const { page, code, room, exported, stored } = await hostRoom(site, t, 'Ada', { size: 5, seconds: 600 }, line);
  const rival = await readyRacer(site, t, 'Bo', code);
  await button(page, 'I’m ready').click();
  await dealt(page);
  const game = simpleGame((await exported()).seed, 5, 40);
  await press(page, game.moves.slice(0, 20));
  await until(async () => (await stored()).length === 20);
  await line.cut();
  await press(page, game.moves.slice(20));

  await skip(site, 600);
  await until(async () => (await room()).status === 'finished');
  await rival.send({ type: 'rematch' });
  await until(async () => (await room()).round === 2);
  await page.route('**/api/v1/results/*', (route) => route.abort(), { times: 1 });
  line.state = 'up';
  for (const arrive of [() => {}, () => page.reload()]) {
    await arrive();
    await page.getByRole('heading', { name: 'You win!' }).waitFor();
    await page.getByText('Your last 20 moves did not reach the server in time.').waitFor();
    await button(page, 'I’m ready').waitFor();
    const review = await page.getByRole('link', { name: 'Review my game' }).getAttribute('href');
    assert.ok(review.endsWith(`moves=${game.moves.slice(0, 20)}`), review);
  }
});

test('a room with a crowded board takes no moves while its line is down, and has a result and a rematch', async (t) => {
  const line = faultyLine();
  const page = await openAs(site, t, await newPlayer(site, 'Cy'), '/race');
  await line.prepare(page);
  await page.getByLabel('6×6').check();
  await page.getByLabel('10 min').check();
  await page.getByLabel('Crowded').check();
  assert.ok(await page.getByLabel('4×4').isChecked());
  await button(page, 'Make a room').click();
  await button(page, 'I’m ready').click();
  await readyRacer(site, t, 'Di', codeOf(page));
  await dealt(page);
  const played = await playSealed(page);

  await line.cut();
  await page.getByText('The board takes no moves until then.').waitFor();
  await press(page, 'LURD');
  assert.deepEqual(await readBoard(page), played);
  line.state = 'up';
  await page.getByText('Reconnecting').waitFor({ state: 'hidden' });

  await skip(site, 600);
  await page.getByRole('heading', { name: 'You win!' }).waitFor();
  await page.locator('.plot .series').nth(1).waitFor({ state: 'attached' });
  await assertAccessible(page);
  await button(page, 'Rematch').click();
  await button(page, 'I’m ready').waitFor();
  await page.reload();
  await page.getByText('Last race').waitFor();
  assert.equal(await page.locator('.podium .score').innerText(), played.score.toLocaleString('en-GB'));
});
