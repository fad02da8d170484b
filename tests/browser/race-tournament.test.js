import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';

import { PHONE, assertAccessible, resize, useSite } from './harness.js';
import { assertEncodes, assertFitsWidth, dialogButton, newPlayer, openAs } from './players.js';
import { button, codeOf, dealt, playSealed, simulatedRacer, skip, until, withTimeHeld } from './races.js';
import { roomOf } from './results.js';

const site = useSite();
const SMALL = { ...PHONE, viewport: { width: 320, height: 568 } };
const WALLS = [[1366, 768], [1920, 1080]];

async function downloaded(page, name) {
  const [file] = await Promise.all([page.waitForEvent('download'), page.getByRole('link', { name }).click()]);
  return readFileSync(await file.path(), 'utf8');
}

async function joinAs(t, code, name) {
  const page = await site.open(t, `/race/${code}`, PHONE);
  await page.getByLabel('Your name').fill(name);
  await page.keyboard.press('Enter');
  return page;
}

/** Asserts that these lie on the screen, in type of at least a thirtieth of its height. */
async function assertReadable(wall, selector) {
  for (const [width, height] of WALLS) {
    await resize(wall, width, height);
    const measure = (element) => {
      const { left, top, right, bottom } = element.getBoundingClientRect();
      const fits = left >= 0 && top >= 0 && right <= innerWidth && bottom <= innerHeight;
      return { text: element.textContent, fits, type: parseFloat(getComputedStyle(element).fontSize) };
    };
    const parts = await wall.evaluate(`[...document.querySelectorAll('${selector}')].map(${measure})`);
    assert.ok(parts.length > 0);
    assert.deepEqual(parts.filter(({ fits, type }) => !fits || type < height / 30), []);
  }
}

test('a host runs two rounds with a projector, a pause, a latecomer and a removal', async (t) => {
  const options = { timezoneId: 'Asia/Kolkata', permissions: ['clipboard-read', 'clipboard-write'] };
  const host = await site.open(t, '/race', options);
  await host.getByRole('link', { name: 'Host a tournament' }).click();
  await host.getByLabel('Start').fill('2027-01-13T09:00');
  await host.getByLabel('Rounds').fill('2');
  await host.getByLabel('10 min').check();
  await host.getByLabel('Your name').fill('Host');
  await button(host, 'Make the tournament').click();
  await host.locator('#starts:invalid:focus').waitFor();
  await host.getByLabel('Start').fill('2027-01-14T09:00');
  await host.getByText('and takes about 21 minutes.').waitFor();
  await assertAccessible(host);
  await button(host, 'Make the tournament').click();
  await host.getByText('You are the host, and are not playing.').first().waitFor();
  const code = codeOf(host);
  const room = () => site.api('GET', `/races/${code}`);
  assert.match(await host.locator('#start-time').innerText(), /^Thursday,? 14 January at 09:00$/);
  assert.match(await downloaded(host, 'Add to calendar'), /\r\nDTSTART:20270114T033000Z\r\nDURATION:PT21M\r\n/);

  await host.goto('/race');
  await host.locator('#open-rooms', { hasText: 'January at 09:00' }).getByText('Open your tournament').click();
  await host.getByText('You are the host, and are not playing.').first().waitFor();
  await host.getByText('Only this computer can open that address.').waitFor();
  await host.locator('#start-now[aria-disabled]').click({ force: true });
  await host.getByText('It takes two players to start.').first().waitFor();

  const [wall] = await Promise.all([host.context().waitForEvent('page'), host.getByText('Projector').click()]);
  await assertEncodes(site, wall.locator('.doorway .qr'), `${site.url}/race/${code}`);
  const [ada, bo] = [await joinAs(t, code, 'Ada'), await joinAs(t, code, '<b>Bo')];
  await ada.getByText('You are in.').waitFor();
  await wall.getByRole('heading', { name: '2 players' }).waitFor();
  await assertReadable(wall, '.doorway .code, .way-in, #first-round, #arrivals .name');
  for (const page of [host, wall]) await assertAccessible(page);

  await button(wall, 'Start now').click();
  await Promise.all([dealt(ada), dealt(bo)]);
  const played = await playSealed(bo);
  await wall.locator(`.rival:first-child [data-cells="${played.cells}"]`).waitFor();
  await wall.locator('#ladder li:first-child', { hasText: '<b>Bo' }).waitFor();
  await ada.locator('#place', { hasText: '2nd' }).waitFor();
  await assertReadable(wall, '#time, #ladder .name, #ladder .figure, .rival .name, .late-entry strong');
  await assertAccessible(wall);
  const cy = await site.open(t, `/race/${code}`, PHONE);
  await button(cy, 'Watch the race').waitFor();
  await cy.getByRole('region', { name: 'The start' }).waitFor({ state: 'hidden' });
  await button(cy, 'Watch the race').click();
  await button(cy, 'Play the next round').click();
  await cy.getByLabel('Your name').fill('Cy');
  await cy.keyboard.press('Enter');
  await cy.locator('#onlooker', { hasText: 'You play from the next round.' }).waitFor();
  await button(host, 'Pause after this round').click();
  await button(host, 'Resume').waitFor();

  await skip(site, 600);
  await bo.getByText('That earned 100 points.').waitFor();
  await ada.getByText('You made no move in this round').waitFor();
  await wall.getByRole('heading', { name: '<b>Bo leads' }).waitFor();
  for (const page of [wall, cy]) await page.locator('#next-round', { hasText: 'Paused by the host.' }).waitFor();
  await assertFitsWidth(bo);
  await assertAccessible(bo);
  await button(host, 'Players').click();
  await button(host, 'Remove Ada').click();
  await dialogButton(host, 'Remove').click();
  await ada.locator('#table-note', { hasText: 'The host has removed you' }).waitFor();
  await host.getByRole('dialog').getByRole('button', { name: 'Close' }).click();

  await button(host, 'Start the next round').click();
  await until(async () => (await room()).round === 2);
  await bo.locator('#board[data-score="0"]').waitFor();
  await Promise.all([dealt(bo), dealt(cy)]);
  await playSealed(cy, (await playSealed(bo)).score + 100);
  await button(wall, 'Players').click();
  await wall.getByRole('dialog').waitFor();
  await skip(site, 600);
  await wall.getByRole('dialog').waitFor({ state: 'detached' });
  await cy.getByRole('heading', { name: 'You win the tournament!' }).waitFor();
  for (const page of [bo, host, wall]) await page.getByRole('heading', { name: 'Cy wins' }).waitFor();
  assert.deepEqual(await wall.locator('.podium .name').allTextContents(), ['Cy', '<b>Bo']);
  await assertReadable(wall, '#verdict, .podium .name, #ladder .name');
  for (const page of [host, wall]) await assertAccessible(page);

  await host.bringToFront();
  await button(host, 'Copy as text').click();
  await button(host, 'Copied').waitFor();
  assert.match(await host.evaluate(() => navigator.clipboard.readText()), /Cy: 100\n.*<b>Bo: 100\n.*\/results\//);
  assert.match(await downloaded(host, 'Download CSV'), /Cy.*100/);
  await host.goto('/race');
  await host.getByRole('link', { name: /^Result of Wednesday/ }).click();
  await host.getByRole('heading', { name: 'Cy wins the tournament' }).waitFor();
  await cy.getByRole('link', { name: 'Review my last game' }).click();
  await cy.getByRole('heading', { name: 'Cy', exact: true }).waitFor();
});

test('on the smallest phone long names fit, and a bot is called one in every table', async (t) => {
  const wide = 'W'.repeat(24);
  const host = await site.open(t, '/race/tournament', SMALL);
  await host.getByLabel('Rounds').fill('1');
  await host.getByLabel('1 min').check();
  await host.getByLabel('Your name').fill('Ms Okafor');
  assert.ok((await host.getByLabel('Your name').boundingBox()).width > 150);
  await button(host, 'Make the tournament').click();
  await button(host, 'Easy').click();
  const wall = await site.open(t, `/race/${codeOf(host)}/projector`);
  await wall.locator('#arrivals li', { hasText: 'Pebble' }).getByText('bot').waitFor();
  const pupil = await joinAs(t, codeOf(host), wide);
  await button(host, 'Players').click();
  await host.getByRole('dialog').getByRole('button', { name: `Remove ${wide}` }).click();
  const question = host.getByRole('dialog', { name: `Remove ${wide}?` });
  assert.equal(await question.evaluate((dialog) => dialog.scrollWidth - dialog.clientWidth), 0);
  await dialogButton(host, 'Cancel').click();
  await host.getByRole('dialog', { name: 'Players' }).getByRole('button', { name: 'Close' }).click();

  await button(host, 'Start now').click();
  await playSealed(pupil);
  await wall.locator('#ladder li', { hasText: 'Pebble' }).getByText('bot').waitFor();
  await skip(site, 60);
  for (const [page, row] of [[wall, '#ladder li'], [wall, '.podium li'], [host, '#totals tr'], [host, '.podium li']]) {
    await page.locator(row, { hasText: 'Pebble' }).getByText('bot').waitFor();
  }
  const linesOfMostPoints = (figure) => {
    figure.textContent = '1000.00';
    return Math.round(figure.clientHeight / parseFloat(getComputedStyle(figure).lineHeight));
  };
  assert.equal(await wall.locator('#ladder li', { hasText: wide }).locator('.figure').evaluate(linesOfMostPoints), 1);
  const isCutBesideAGain = (row) => {
    const texts = { '.name': 'Alexander B', '.gain': '+100', '.figure': '200.00' };
    for (const [part, text] of Object.entries(texts)) row.querySelector(part).textContent = text;
    return row.querySelector('.name').scrollWidth > row.querySelector('.name').clientWidth;
  };
  assert.equal(await wall.locator('#ladder li', { hasText: wide }).evaluate(isCutBesideAGain), false);
  await assertFitsWidth(host);
  await host.goto(await host.locator('#table-page').getAttribute('href'));
  await assertFitsWidth(host);
});

test('in a large room a phone shows its place and its neighbours, and one can sit out and come back', async (t) => {
  const player = await newPlayer(site, 'Di');
  const terms = { seconds: 600, tiles: 'sealed', seats: 200, rounds: 2, starts_at: new Date(site.now() + 3_600_000) };
  const { code } = await site.api('POST', '/races', terms, player.token);
  for (let number = 1; number <= 10; number++) await simulatedRacer(site, t, `Rival ${number}`, code);
  const page = await openAs(site, t, player, `/race/${code}?play`, PHONE);
  await page.getByText('You are in.').waitFor();
  await simulatedRacer(site, t, 'Rival 11', code);
  await assertAccessible(page);
  await skip(site, 3600);
  await dealt(page);
  await page.locator('#place', { hasText: '11th' }).waitFor();
  assert.deepEqual(await page.locator('.rival .name').allTextContents(), ['Rival 1', 'Rival 10', 'Rival 11']);
  await playSealed(page);
  await page.locator('#place', { hasText: '1st' }).waitFor();
  assert.deepEqual(await page.locator('.rival .name').allTextContents(), ['Rival 1', 'Rival 2']);

  await button(page, 'Leave the race').click();
  await dialogButton(page, 'Leave').click();
  await until(async () => (await site.api('GET', `/races/${code}`)).seats.some(({ left }) => left));
  await page.reload();
  await button(page, 'Play the next round').click();
  await page.getByText('You play again from the next round.').waitFor();
  await skip(site, 600);
  await withTimeHeld(site, () => page.getByRole('heading', { name: 'You lead' }).waitFor());
  await skip(site, 20);
  await page.locator('#round-number', { hasText: '2/2' }).waitFor();
  await playSealed(page);
});

test('a phone that is told only a part of the seats counts them all, and finds its row in the table', async (t) => {
  const host = await newPlayer(site, 'Eli');
  const terms = { seconds: 600, tiles: 'sealed', seats: 60, rounds: 2, starts_at: new Date(site.now() + 3_600_000) };
  const { code } = await site.api('POST', '/races', terms, host.token);
  const ahead = [];
  for (let number = 1; number <= 14; number++) ahead.push(await simulatedRacer(site, t, `Pupil ${number}`, code));
  const page = await joinAs(t, code, 'Fay');
  await page.getByText('You are in.').waitFor();
  for (let number = 16; number <= 49; number++) await simulatedRacer(site, t, `Pupil ${number}`, code);
  const last = await newPlayer(site, 'Gil');
  await openAs(site, t, last, `/race/${code}`);
  await page.locator('#seat-count', { hasText: '50 of 60' }).waitFor();
  const rows = await page.locator('#seats li').allTextContents();
  assert.deepEqual([rows.length, rows[0], rows.at(-1)], [34, 'FayyouHere', 'and 17 more']);

  await skip(site, 3600);
  await dealt(page);
  await Promise.all([ahead[0].close(), ahead[13].send({ type: 'leave' })]);
  await page.locator('.rival:first-child .state', { hasText: 'Away' }).waitFor();
  await page.locator('.rival', { hasText: 'Pupil 14' }).getByText('Left').waitFor();
  await skip(site, 600);
  await withTimeHeld(site, () => page.locator('#own-place', { hasText: '15th of 50' }).waitFor());
  const ranks = await page.locator('#totals td:first-child').allTextContents();
  assert.equal(ranks.join(' '), '1 2 3 ⋯ 13 14 15 16 17');

  // The result that the page has fetched holds only the part around its last player.
  await withTimeHeld(site, async () => {
    await page.locator('#totals .you', { hasText: '+0' }).waitFor();
    await site.signIn(await page.context().newPage(), last);
    await page.locator('#totals .you', { hasText: 'Gil' }).getByText('+0').waitFor();
  });
});

test('a visitor to a full room sees the table unasked, with each round’s points after many removals', async (t) => {
  const players = await Promise.all(Array.from({ length: 17 }, (_, i) => newPlayer(site, `Kid ${i + 1}`)));
  const room = await roomOf(site, t, players, { size: 5, tiles: 'sealed', seats: 17, rounds: 2 });
  await room.play(players.map(() => 4));
  await room.sockets[0].send({ type: 'pause' });
  await until(async () => (await room.state()).paused);
  await skip(site, 600);
  await room.result();

  const page = await site.open(t, `/race/${room.code}`, PHONE);
  await page.locator('#totals').getByText('+100.00').waitFor();
  const { table, host } = await room.state();
  for (const { player } of table.filter(({ player }) => player.id !== host).slice(0, 5)) {
    await room.sockets[0].send({ type: 'remove', player: player.id });
  }
  // The tenth row is now that of the round's fifteenth, who was ahead of two of the sixteen rivals.
  await until(async () => (await room.state()).seat_count === 12);
  await page.locator('#totals tr:nth-child(10)').getByText('+12.50').waitFor();
  await page.getByText('you can play from the next round').waitFor();
  await button(page, 'Play the next round').click();
  await page.getByLabel('Your name').waitFor();
});

test('a host who plays has the controls after leaving, and can ask for a later round', async (t) => {
  const player = await newPlayer(site, 'Hana');
  const terms = { seconds: 600, tiles: 'sealed', rounds: 3, starts_at: new Date(site.now() + 3_600_000) };
  const { code } = await site.api('POST', '/races', terms, player.token);
  await simulatedRacer(site, t, 'Ivo', code);
  const host = await openAs(site, t, player, `/race/${code}?play`, SMALL);
  await host.getByText('You are in.').waitFor();
  await skip(site, 3600);
  await playSealed(host);
  assert.ok(await host.locator('#host').isHidden());
  await button(host, 'Leave the race').click();
  await dialogButton(host, 'Leave').click();
  await button(host, 'Pause after this round').click();
  await button(host, 'Resume').waitFor();
  await assertFitsWidth(host);
  await assertAccessible(host);

  await skip(site, 600);
  await button(host, 'Start the next round').click();
  await host.locator('#room[data-status="running"] #join-next').click();
  await host.locator('#onlooker', { hasText: 'You play from the next round.' }).waitFor();
});
