import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';

import { Game } from '../../static/js/core/game.js';
import { longGame, simpleGame } from '../js/support.js';
import { boardOf, button, resume, saveOf, shows, store, stored } from './games.js';
import { assertAccessible, press, pressQuickly, readBoard, useSite } from './harness.js';

const site = useSite();
const fifty = simpleGame('a', 4, 50);

test('each new run has a seed of its own, and its link deals the same tiles', async (t) => {
  const page = await site.open(t, '/?size=5', { permissions: ['clipboard-read', 'clipboard-write'] });
  await readBoard(page);
  const first = await stored(page, 'run:5');
  await page.keyboard.press('r');
  const { seed } = await stored(page, 'run:5');
  assert.notEqual(seed, first.seed);
  await button(page, 'Share these tiles').click();
  await page.getByText('Link copied').waitFor();
  await shows(await site.open(t, await page.evaluate(() => navigator.clipboard.readText())), new Game(seed, 5));
});

test('R asks first, a held key confirms nothing, and the old run can be resumed', async (t) => {
  const page = await resume(site, t, fifty);
  await page.keyboard.down('r');
  await button(page, 'Keep playing').waitFor();
  await page.keyboard.down('r');
  await page.keyboard.up('r');
  await page.keyboard.press('Escape');

  await button(page, 'New').focus();
  await page.keyboard.down('Enter');
  await button(page, 'Keep playing').waitFor();
  for (let i = 0; i < 3; i++) await page.keyboard.down('Enter');
  await page.keyboard.up('Enter');
  assert.deepEqual(await readBoard(page), boardOf(fifty));

  await page.keyboard.press('Enter');
  await page.locator('#board[data-score="0"]').waitFor();
  await page.reload();
  await button(page, 'Past games').click();
  await button(page, 'Resume').click();
  await shows(page, fifty);
});

test('each size keeps its run, and a seed link offers back the run that it displaces', async (t) => {
  const page = await resume(site, t, fifty);
  await button(page, '6×6').click();
  await press(page, 'LDR');
  const six = await readBoard(page);
  await page.goto('/');
  assert.deepEqual(await readBoard(page), six);
  await button(page, '4×4').click();
  await shows(page, fifty);

  await page.goto('/?seed=b&size=4');
  assert.deepEqual(await readBoard(page), boardOf(new Game('b', 4)));
  await button(page, 'Bring it back').click();
  await page.reload();
  assert.deepEqual(await readBoard(page), boardOf(fifty));

  await page.goto(`/?seed=${'x'.repeat(33)}`);
  await page.getByText('1 to 32 bytes of UTF-8, and this one is 33').waitFor();
  assert.deepEqual(await readBoard(page), boardOf(fifty));
});

test('the clock stops while the tab is hidden, and a reload keeps it and the undo history', async (t) => {
  const page = await site.visitor(t);
  await page.clock.install({ time: 0 });
  await store(page, { 'run:4': saveOf(new Game('a', 4)) });
  await page.clock.pauseAt(3_600_000);
  await page.goto('/');
  const setHidden = (value) =>
    page.evaluate((value) => {
      Object.defineProperty(document, 'hidden', { value, configurable: true });
      document.dispatchEvent(new Event('visibilitychange'));
    }, value);
  await page.clock.runFor(2000);
  await press(page, 'DLL');
  await page.clock.runFor(7000);
  await setHidden(true);
  await page.clock.runFor(20_000);
  await setHidden(false);
  await page.clock.runFor(1000);
  await page.reload();
  await readBoard(page);
  assert.deepEqual(await page.locator('#time, #moves').allTextContents(), ['3', '0:08']);
  for (let i = 0; i < 3; i++) await page.keyboard.press('z');
  assert.deepEqual(await readBoard(page), boardOf(new Game('a', 4)));
});

test('a best score made with tools is marked, and the one without is kept', async (t) => {
  const page = await resume(site, t);
  await pressQuickly(page, fifty.moves);
  assert.equal(await page.locator('#best-mark').isVisible(), false);
  await page.keyboard.press('z');
  const longer = simpleGame('a', 4, 70);
  await pressQuickly(page, longer.moves.slice(49));
  assert.equal(await page.locator('#best-mark').isVisible(), true);
  const best = ({ score, cells }) => ({ score, tile: Math.max(...cells) });
  assert.deepEqual(await stored(page, 'best:4'), { version: 1, plain: best(fifty), tools: best(longer) });
});

test('a save of 100,000 moves plays, undoes and reloads, at about a byte a move', async (t) => {
  const game = longGame(100_000);
  const page = await resume(site, t, game);
  const move = [...'LDRU'].find((direction) => game.play(direction));
  await press(page, move);
  for (let i = 0; i < 50; i++) {
    await page.keyboard.press('z');
    game.undo();
  }
  await page.reload();
  assert.deepEqual(await readBoard(page), boardOf(game));
  assert.ok(JSON.stringify(await stored(page, 'run:6')).length < game.moves.length + 500);
});

const BROKEN_STORAGE = {
  'localStorage throws': () => Object.defineProperty(window, 'localStorage', { get: () => JSON.parse('denied') }),
  'setItem throws': () => (Storage.prototype.setItem = () => JSON.parse('full')),
};
for (const [name, breakStorage] of Object.entries(BROKEN_STORAGE)) {
  test(`when ${name}, it plays and says so once`, async (t) => {
    const page = await site.visitor(t);
    await page.addInitScript(breakStorage);
    await page.goto('/?seed=a');
    await shows(page, new Game('a', 4));
    assert.equal(await page.getByText('not letting the game save').count(), 1);
    await button(page, 'Dismiss').click();
    await pressQuickly(page, fifty.moves);
    await button(page, '5×5').click();
    await button(page, '4×4').click();
    assert.deepEqual(await readBoard(page), boardOf(fifty));
    assert.equal(await page.locator('.toast').count(), 0);
  });
}

test('a damaged save is reported once and set aside, and best scores survive it', async (t) => {
  const page = await site.visitor(t);
  const best = JSON.stringify({ version: 1, plain: { score: 1234, tile: 128 } });
  await store(page, { 'run:4': '{"grid":', 'best:4': best, settings: '[', 'past:x': '{"moves":1' });
  await page.goto('/');
  await page.getByText('could not be restored: it is damaged').waitFor();
  assert.equal(await page.locator('#best').textContent(), '1,234');
  await page.reload();
  await press(page, 'LDRU');
  assert.equal(await page.locator('.toast').count(), 0);
  assert.equal(await page.evaluate(() => localStorage.getItem('daily2048:damaged:4')), '{"grid":');
  await button(page, 'Past games').click();
  await page.getByText('in play').waitFor();
});

test('past games are exported, and imported on another device', async (t) => {
  const finished = simpleGame('b');
  const page = await resume(site, t, finished);
  await page.keyboard.press('r');
  await press(page, 'LDRU');
  await button(page, 'Past games').click();
  await assertAccessible(page);
  const [download] = await Promise.all([page.waitForEvent('download'), button(page, 'Export').click()]);
  const buffer = readFileSync(await download.path());

  const other = await site.open(t, '/');
  await button(other, 'Past games').click();
  const upload = async (buffer, message) => {
    await other.locator('input[type=file]').setInputFiles({ name: 'g.json', mimeType: 'application/json', buffer });
    await other.getByText(message).waitFor();
  };
  await upload(Buffer.from('{"grid":'), 'not JSON');
  await upload(buffer, 'Added 2 games; 0 already here.');
  await upload(buffer, 'Added 0 games; 2 already here.');
  assert.equal(await other.locator('.games li').count(), 2);
  assert.equal(await other.locator('#best').textContent(), finished.score.toLocaleString('en'));
});
