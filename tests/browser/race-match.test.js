import assert from 'node:assert/strict';
import { test } from 'node:test';

import { PHONE, assertAccessible, readBoard, useSite } from './harness.js';
import { assertFitsWidth, dialogButton, newPlayer, openAs } from './players.js';
import { button, codeOf, dealt, playSealed, skip, until, withTimeHeld } from './races.js';
import { circleUntil } from './sealed-games.js';

const site = useSite();

const heading = (page, name) => page.getByRole('heading', { name, exact: true }).waitFor();
const seated = (page) => page.locator('#room[data-status]').waitFor({ state: 'attached' });

/** Lets the wait for a person run out, and then the countdown. */
async function meetABot(page) {
  await seated(page);
  await skip(site, 12);
  await dealt(page);
}

async function pair(...pages) {
  const search = async (page) => {
    await button(page, 'Find a rival').click();
    await seated(page);
    await until(async () => (await site.api('GET', `/races/${codeOf(page)}`)).starts_at);
  };
  await withTimeHeld(site, () => Promise.all(pages.map(search)));
  await Promise.all(pages.map(dealt));
}

test('two pages are paired, start on one crowded board, and see their ratings change', async (t) => {
  const [ada, bo] = [await newPlayer(site, 'Ada'), await newPlayer(site, '<b>Bo')];
  const [first, second] = [await openAs(site, t, ada, '/race'), await openAs(site, t, bo, '/race', PHONE)];
  await pair(first, second);
  assert.equal(first.url(), second.url());
  assert.match(await first.locator('#brief').textContent(), /careful play wins/);
  const { cells } = await readBoard(first);
  assert.ok(cells.filter(Boolean).length >= 8, `${cells}`);
  assert.deepEqual((await readBoard(second)).cells, cells);
  await first.locator('.rival', { hasText: '<b>Bo' }).getByText('Their first match').waitFor();

  const played = await playSealed(first);
  await second.locator(`.rival [data-cells="${played.cells}"]`).waitFor();
  await first.reload();
  await first.locator(`#board[data-cells="${played.cells}"]`).waitFor();
  await assertAccessible(second);
  await second.goBack();
  await second.getByRole('link', { name: 'Back to your match' }).click();
  await dealt(second);

  await skip(site, 120);
  await heading(first, 'You win!');
  await heading(second, 'You lost');
  for (const [page, { id }, sign] of [[first, ada, '+'], [second, bo, '−']]) {
    await page.getByText('Your rating is provisional').waitFor();
    const value = Math.round((await site.api('GET', `/players/${id}`)).rating.value);
    const expected = `${value} ${sign}${Math.abs(value - 1500)}`;
    assert.equal(await page.locator('#rating dd').innerText(), expected);
  }
  await assertFitsWidth(second);
  await assertAccessible(second);
  await first.reload();
  await first.locator('.plot .series').nth(1).waitFor({ state: 'attached' });
  for (const name of ['Review my game', 'Full result']) {
    const address = await first.getByRole('link', { name }).getAttribute('href');
    assert.equal((await fetch(site.url + address)).status, 200, address);
  }
});

test('one tap gives a visitor a name and a house bot, a second tab returns to it, and leaving loses', async (t) => {
  const page = await site.open(t, '/race', PHONE);
  const name = await page.locator('#guest-name:not(:empty)').textContent();
  await button(page, 'Find a rival').click();
  await meetABot(page);
  await page.locator('.rival').getByText(/^A bot, rated \d/).waitFor();
  const code = codeOf(page);
  assert.ok((await site.api('GET', `/races/${code}`)).seats.some(({ player }) => player.name === name));

  const watcher = await site.open(t, `/race/${code}?watch`, { ...PHONE, viewport: { width: 320, height: 568 } });
  await watcher.locator('.rival .badge', { hasText: 'bot' }).waitFor();
  const spill = (captions) => captions.map((caption) => caption.scrollHeight - caption.clientHeight > 2);
  assert.deepEqual(await watcher.locator('.caption').evaluateAll(spill), [false, false]);
  await watcher.close();

  const tab = await page.context().newPage();
  await tab.goto('/race?match');
  await dealt(tab);
  assert.equal(codeOf(tab), code);
  await button(page, 'Play here').click();
  await tab.getByText('Playing elsewhere').waitFor();
  await tab.close();

  await button(page, 'Leave the race').click();
  await page.getByText('If you leave, you lose this match').waitFor();
  await dialogButton(page, 'Leave').click();
  await page.getByText('You left while you could still move.').waitFor();
  await page.locator('#rating [data-sign="-1"]').waitFor();
  await page.getByText('Keep your name: your recovery code').waitFor();

  await page.getByRole('link', { name: 'Next match' }).click();
  await until(() => /^\w{6}$/.test(codeOf(page)) && codeOf(page) !== code);
  await meetABot(page);
  await page.goBack();
  await heading(page, 'You lost');
  assert.equal(codeOf(page), code);
});

test('the wait can be cancelled before and after the answer, and a refusal is shown', async (t) => {
  const page = await openAs(site, t, await newPlayer(site, 'Cy'), '/race');
  await page.route('**/api/v1/matches', () => {}, { times: 1 });
  await button(page, 'Find a rival').click();
  await heading(page, 'Looking for a rival…');
  await assertAccessible(page);
  await button(page, 'Cancel').click();

  await page.route('**/api/v1/matches', (route) => route.abort(), { times: 1 });
  await button(page, 'Find a rival').click();
  await page.getByText('The server cannot be reached.').waitFor();
  assert.equal(page.url(), `${site.url}/race`);

  await withTimeHeld(site, async () => {
    await button(page, 'Find a rival').click();
    await seated(page);
    const code = codeOf(page);
    await button(page, 'Cancel').click();
    await button(page, 'Find a rival').waitFor();
    await until(async () => (await fetch(`${site.url}/api/v1/races/${code}`)).status === 404);
  });
});

test('a link to a match makes no account unasked, and offers a name', async (t) => {
  const page = await site.open(t, '/race?match');
  const field = page.getByRole('dialog').getByLabel('Your name');
  assert.match(await field.inputValue(), /^\w+ \w+ \d{3}$/);
  assert.deepEqual(await page.context().cookies(), []);
  await assertAccessible(page);
  await page.keyboard.type('Di');
  await page.keyboard.press('Enter');
  await meetABot(page);
  await skip(site, 120);
  await page.locator('.versus').getByText('Di', { exact: true }).waitFor();
});

test('one who is out of moves and not yet passed is offered no Leave, which would end nothing', async (t) => {
  const open = async (name) => openAs(site, t, await newPlayer(site, name), '/race', PHONE);
  const [out, rival] = [await open('Eve'), await open('Flo')];
  await pair(out, rival);
  await circleUntil(out, '#out:not([hidden])');
  await out.getByText('Now your rival has to pass it.').waitFor();
  assert.deepEqual(await Promise.all([out, rival].map((page) => button(page, 'Leave the race').count())), [0, 1]);
});
