import assert from 'node:assert/strict';
import { test } from 'node:test';

import { DAY, NOON, button, pickName, visitAt } from './games.js';
import { PHONE, assertAccessible, useSite } from './harness.js';
import {
  assertEncodes, assertFitsWidth, choose, dialogButton, newPlayer, openAs, rankedNames, submitRun,
} from './players.js';

const site = useSite();
const members = (page) => page.locator('#members bdi').allTextContents();
const heading = (page, name) => page.getByRole('heading', { name, exact: true }).waitFor();

async function leagueOf(maker, ...others) {
  const { code } = await site.api('POST', '/leagues', { name: 'Office' }, maker.token);
  for (const { token } of others) await site.api('PUT', `/leagues/${code}/members/me`, undefined, token);
  return `/leagues/${code}`;
}

test('a visitor makes a league, taking a name on the way', async (t) => {
  const page = await site.open(t, '/leagues', { ...PHONE, permissions: ['clipboard-read', 'clipboard-write'] });
  await assertAccessible(page);
  await page.getByLabel('League name').fill('x'.repeat(25));
  await page.getByLabel('The best').check();
  await button(page, 'Make league').click();
  await pickName(page, 'Maker');
  await page.locator('.recovery').waitFor();
  await dialogButton(page, 'Done').click();
  await page.locator('#make-error', { hasText: '24' }).waitFor();

  await page.getByLabel('League name').fill('<b>x</b>');
  await page.keyboard.press('Enter');
  await heading(page, '<b>x</b>');
  await page.getByText('best attempts count').waitFor();
  await button(page, 'Share link').click();
  await page.getByText('The link is copied.').waitFor();
  const link = await page.evaluate(() => navigator.clipboard.readText());
  assert.equal(link, page.url().split('?')[0]);
  await assertEncodes(site, page.locator('.qr'), link);
  await assertAccessible(page);
});

test('an invited visitor joins by typing only a name, and is ranked on their own date', async (t) => {
  const path = await leagueOf(await newPlayer(site, 'Host', 20));
  await newPlayer(site, 'Outsider', 60);
  const page = await visitAt(site, t, NOON, { ...PHONE, viewport: { width: 320, height: 568 } });
  await page.goto('/leagues');
  await page.getByLabel('Code or link').fill(site.url + path);
  await page.keyboard.press('Enter');
  await page.locator(`time[datetime="${DAY}"]`).waitFor();
  await assertAccessible(page);

  await pickName(page, 'Guest');
  await page.locator('#invite').waitFor();
  assert.deepEqual(await members(page), ['Host', 'Guest']);
  await submitRun(site, { token: await page.locator('.recovery code').textContent() }, 40);
  await page.locator('tr.you').waitFor();
  assert.deepEqual(await rankedNames(page), ['Guest', 'Host']);
  await assertFitsWidth(page);
  await assertAccessible(page);
});

test('someone who joins appears on a page that is already open, whose link gained a slash', async (t) => {
  const maker = await newPlayer(site, 'Waiting');
  const path = await leagueOf(maker);
  const page = await openAs(site, t, maker, `${path}/`);
  const late = await newPlayer(site, 'Late');
  await site.api('PUT', `${path}/members/me`, undefined, late.token);
  await page.locator(`#member-${late.id}`).waitFor();
});

test('a member’s open page follows a replaced code, and anyone else’s stops offering the old one', async (t) => {
  const [maker, member] = [await newPlayer(site, 'Replacer'), await newPlayer(site, 'Stayer')];
  await leagueOf(member);
  const path = await leagueOf(maker, member);
  const page = await openAs(site, t, member, `${path}?board=week`);
  const outsider = await site.open(t, path);
  for (const tab of [page, outsider]) await tab.locator('#pulse.on').waitFor();

  const { code } = await site.api('POST', `${path}/code`, undefined, maker.token);
  await page.locator('#invite .link', { hasText: code }).waitFor();
  assert.equal(page.url(), `${site.url}/leagues/${code}?board=week`);
  await assertEncodes(site, page.locator('.qr'), `${site.url}/leagues/${code}`);
  await submitRun(site, maker, 20);
  await page.locator('#ranks', { hasText: 'Replacer' }).waitFor();
  await choose(page, 'Period', 'Month');
  await heading(page, 'January 2027');

  await heading(outsider, 'This link no longer works');
  assert.equal(await outsider.locator('.name-form').count(), 0);
  assert.ok(!(await outsider.content()).includes(code));
  await assertAccessible(outsider);
});

test('a member who is removed is told so, also on a closed day’s page, and keeps a new recovery code', async (t) => {
  const maker = await newPlayer(site, 'Remover');
  const path = await leagueOf(maker);
  const page = await site.open(t, `${path}?board=2027-01-01`);
  await pickName(page, 'Removed');
  await heading(page, 'You are in');
  const { id } = await site.api('GET', '/me', undefined, await page.locator('.recovery code').textContent());
  await site.api('DELETE', `${path}/members/${id}`, undefined, maker.token);
  await heading(page, 'You are no longer in this league');
  assert.deepEqual([await page.locator('#invite').count(), await page.locator('.recovery').count()], [0, 1]);
  await button(page, 'Join again').click();
  await heading(page, 'You are in');
});

test('a player who is in too many leagues is told so, and can join after leaving one', async (t) => {
  const player = await newPlayer(site, 'Joiner');
  const own = [];
  while (own.length < 20) own.push(await leagueOf(player));
  const page = await openAs(site, t, player, await leagueOf(await newPlayer(site, 'Owner')));
  await button(page, 'Join as Joiner').click();
  await page.getByText('at most 20 leagues').waitFor();
  await site.api('DELETE', `${own[0]}/members/me`, undefined, player.token);
  await button(page, 'Join as Joiner').click();
  await heading(page, 'You are in');
});

test('a member who is removed while away is told on any page, until they have seen it', async (t) => {
  const [maker, member] = [await newPlayer(site, 'Sender'), await newPlayer(site, 'Absentee')];
  const lost = await leagueOf(maker, member);
  await site.setTime(`${DAY}T12:30Z`);
  const renewed = await leagueOf(maker, member);
  await site.api('PATCH', lost, { name: '<b>Chess</b>' }, maker.token);
  const page = await openAs(site, t, member, lost);
  const kept = () => page.evaluate((id) => localStorage[`daily2048:leagues:${id}`], member.id);
  await page.waitForFunction((id) => localStorage[`daily2048:leagues:${id}`], member.id);
  await page.goto('about:blank');

  await site.api('DELETE', `${lost}/members/${member.id}`, undefined, maker.token);
  const { code } = await site.api('POST', `${renewed}/code`, undefined, maker.token);
  for (const path of ['/about', '/leaderboard']) {
    await page.goto(path);
    await page.locator('.toast').waitFor();
    const told = await page.locator('.toast p').allTextContents();
    assert.deepEqual(told, ['You are no longer in the league <b>Chess</b>.']);
  }
  await page.getByRole('button', { name: 'Dismiss' }).click();
  assert.deepEqual(JSON.parse(await kept()).leagues.map((league) => league.code), [code]);
});

test('the first member renames, removes, replaces the code and hands over by leaving', async (t) => {
  const [ann, ben, cy] = [await newPlayer(site, 'Ann'), await newPlayer(site, 'Ben'), await newPlayer(site, 'Cy')];
  const path = await leagueOf(ann, ben, cy);
  const page = await openAs(site, t, ann, path);
  await button(page, 'Rename').click();
  await page.getByLabel('New name').fill('Third floor');
  await page.keyboard.press('Enter');
  await heading(page, 'Third floor');

  await button(page, 'Remove Ben').click();
  await dialogButton(page, 'Remove').click();
  await page.locator(`#member-${ben.id}`).waitFor({ state: 'detached' });
  assert.deepEqual(await members(page), ['Ann', 'Cy']);

  await button(page, 'Replace code').click();
  await dialogButton(page, 'Replace').click();
  await page.waitForURL((url) => url.pathname !== path);
  assert.equal((await fetch(site.url + path)).status, 404);
  const replaced = new URL(page.url()).pathname;

  await button(page, 'Leave league').click();
  await page.getByText('Cy will run it from now on.').waitFor();
  await dialogButton(page, 'Leave').click();
  await page.waitForURL('/leagues');
  assert.deepEqual((await site.api('GET', replaced)).members, [{ id: cy.id, name: 'Cy' }]);
});
