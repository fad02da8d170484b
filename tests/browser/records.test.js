import assert from 'node:assert/strict';
import { test } from 'node:test';

import { PHONE, assertAccessible, useSite } from './harness.js';
import { assertFitsWidth, choose, newPlayer, openAs, rankedNames } from './players.js';
import { playByApi } from './sealed-games.js';

const site = useSite();
const SMALL = { ...PHONE, viewport: { width: 320, height: 568 } };

const link = (page, name) => page.getByRole('link', { name, exact: true });

async function play(player, size, moves) {
  const { id } = await site.api('POST', '/games', { size }, player.token);
  await playByApi(site, player, id, (game) => game.move_count === moves);
  return { id, resign: () => site.api('POST', `/games/${id}/resign`, {}, player.token) };
}

test('a game shows as in play, and then in the records, without a reload', async (t) => {
  const [ada, bo] = [await newPlayer(site, 'Ada'), await newPlayer(site, 'Bo with a very long name')];
  const page = await openAs(site, t, ada, '/records', SMALL);
  await page.getByRole('heading', { name: 'First place is free' }).waitFor();
  await assertAccessible(page);

  const game = await play(bo, 4, 30);
  await page.locator(`#in-play a[href="/games/${game.id}"]`).waitFor();
  await game.resign();
  await (await play(ada, 4, 1)).resign();
  await page.getByText('You are #2').waitFor();
  assert.deepEqual(await rankedNames(page), [bo.name, 'Ada']);
  assert.equal(await page.locator('#in-play li').count(), 0);
  await assertFitsWidth(page);
  await assertAccessible(page);

  await link(page, bo.name).click();
  await page.locator(`#records a[href="/games/${game.id}"]`).waitFor();
  await assertFitsWidth(page);
  await assertAccessible(page);
});

test('menus keep the period and the league, and today is the UTC date wherever the visitor is', async (t) => {
  const [cy, di] = [await newPlayer(site, 'Cy'), await newPlayer(site, 'Di')];
  for (const player of [cy, di]) await (await play(player, 5, 0)).resign();
  await site.api('POST', '/leagues', { name: 'Office' }, di.token);
  const page = await openAs(site, t, di, '/records', { timezoneId: 'Pacific/Kiritimati' });
  for (const step of [['Period', 'Day'], ['Ranked among', 'Office'], ['Record', '5×5']]) await choose(page, ...step);
  await page.getByText('You are #1').waitFor();
  assert.deepEqual(await rankedNames(page), ['Di']);
  await choose(page, 'Ranked among', 'Everyone');
  await page.getByText('You are #2').waitFor();

  await page.locator('#pulse', { hasText: /^Live$/ }).waitFor();
  await site.setTime(site.now() + 24 * 60 * 60 * 1000);
  await link(page, 'Next day').click();
  await page.getByRole('heading', { name: 'First place is free' }).waitFor();
});

test('a member’s page follows a league to its new code, and another’s says that the link has ended', async (t) => {
  const [eve, fay] = [await newPlayer(site, 'Eve'), await newPlayer(site, 'Fay')];
  const { code } = await site.api('POST', '/leagues', { name: 'Club' }, eve.token);
  const member = await openAs(site, t, eve, `/leagues/${code}`, SMALL);
  await member.locator('#league').getByRole('link', { name: 'Records' }).click();
  const stranger = await openAs(site, t, fay, `/records?league=${code}`, SMALL);
  for (const page of [member, stranger]) await page.locator('#pulse', { hasText: /^Live$/ }).waitFor();

  const replaced = await site.api('POST', `/leagues/${code}/code`, {}, eve.token);
  await (await play(eve, 4, 3)).resign();
  await member.getByText('You are #1').waitFor();
  assert.equal(new URL(member.url()).searchParams.get('league'), replaced.code);
  await choose(member, 'Period', 'Month');
  await member.waitForURL(/period=month/);
  assert.deepEqual(await rankedNames(member), ['Eve']);

  await stranger.getByText('This link no longer works').waitFor();
  await assertFitsWidth(stranger);
  await link(stranger, 'See everyone’s records').click();
  await stranger.waitForURL((url) => url.search === '');
});

test('on a small phone without JavaScript, every menu is above the table and opens within the screen', async (t) => {
  const gus = await newPlayer(site, 'Gus');
  const { code } = await site.api('POST', '/leagues', { name: 'W'.repeat(24) }, gus.token);
  const page = await site.open(t, `/records?league=${code}`, { ...SMALL, javaScriptEnabled: false });
  const table = await page.locator('#standings').boundingBox();
  const menus = await page.locator('.filters button').all();
  assert.equal(menus.length, 4);
  for (const menu of menus) {
    assert.ok((await menu.boundingBox()).y < table.y);
    await menu.tap();
    const { x, width } = await page.locator(':popover-open').boundingBox();
    assert.ok(x >= 0 && x + width <= 320, await menu.textContent());
    await page.keyboard.press('Escape');
  }
  for (const record of ['Bot average', '4×4']) await choose(page, 'Record', record);
  await page.getByRole('button', { name: 'Players: Bots' }).waitFor();
  assert.equal(new URL(page.url()).searchParams.get('league'), code);
});
