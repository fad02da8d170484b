import assert from 'node:assert/strict';
import { test } from 'node:test';

import { Game } from '../../static/js/core/game.js';
import { simpleGame } from '../js/support.js';
import { DAY } from './clock.js';
import { contrast, difference, lightness, withDeuteranopia } from './colour.js';
import {
  WON_AND_OVER, button, drawingOf, drawn, openBoard, pickName, resultFigures, resume, says, shows,
} from './games.js';
import { PHONE, assertAccessible, launchBrowser, press, pressQuickly, readBoard, resize, useSite } from './harness.js';
import { newPlayer } from './players.js';
import { firstLoad } from './weight.js';

const site = useSite();
const SCREENS = [[320, 568], [390, 844], [844, 390], [1280, 576], [1366, 657]];

/** A 6×6 board with every tile from 2 to 2^36. */
const EVERY_TILE = `/?board=${Array.from({ length: 36 }, (_, i) => 2 ** (i + 1))}`;

/** The texts that do not lie within their elements. */
const spilling = (locator) =>
  locator.evaluateAll((elements) => {
    const range = new Range();
    const spills = (element) => {
      range.selectNodeContents(element.firstElementChild ?? element);
      const [text, box] = [range, element].map((part) => part.getBoundingClientRect());
      const middle = text.top + text.height / 2;
      return text.left < box.left - 0.5 || text.right > box.right + 0.5 || middle < box.top || middle > box.bottom;
    };
    return elements.filter(spills).map((element) => element.textContent);
  });

test('the board, the score and the controls fit each screen without scrolling', async (t) => {
  const page = await site.visitor(t);
  for (const path of ['/', '/daily']) {
    await page.goto(path);
    await readBoard(page);
    for (const [width, height] of SCREENS) {
      await resize(page, width, height);
      const overflow = await page.locator('html').evaluate((html) => [html.scrollWidth, html.scrollHeight]);
      // On a phone, what is on today begins in view and goes on below.
      const scrolls = path === '/' && width < 1200;
      assert.deepEqual(overflow, [width, scrolls ? overflow[1] : height], `${path} at ${width}×${height}`);
      const lowest = await page.locator(scrolls ? '#today strong' : '.controls').first().boundingBox();
      assert.ok(lowest.y + lowest.height <= height, `${path} at ${width}×${height}`);
      const board = await page.locator('#board').boundingBox();
      assert.ok(board.width > 0.8 * Math.min(width, height), `the board is ${board.width} at ${width}×${height}`);
    }
  }
});

test('the first load of / is at most 40 KB, and nothing shifts, also with a saved 6×6 run', async (t) => {
  await newPlayer(site, 'The longest of all names', 100);
  for (const options of [PHONE, {}]) {
    const page = await site.visitor(t, options);
    await (await page.context().newCDPSession(page)).send('Emulation.setCPUThrottlingRate', { rate: 8 });
    const { bytes, shift } = await firstLoad(page, '/');
    assert.ok(bytes > 10_000 && bytes <= 40_000, `${bytes} bytes`);
    assert.equal(shift, 0);
    assert.match(await page.locator('#today-leader').textContent(), /longest/);
    await button(page, '6×6').click();
    await press(page, 'LDRULDRU');
    assert.equal((await firstLoad(page, '/')).shift, 0);
  }
});

for (const set of ['Vivid', 'Warm']) {
  test(`${set} tiles are readable, distinct and grow in weight, light and dark, also with deuteranopia`, async (t) => {
    const page = await openBoard(site, t, EVERY_TILE);
    await button(page, 'Settings').click();
    await page.getByLabel(set).check();
    await assertAccessible(page);
    await page.reload();
    await readBoard(page);
    assert.equal(await page.locator('html').getAttribute('data-tiles'), set.toLowerCase());
    const coloursOf = (elements) =>
      elements.map((element) => {
        const { color, backgroundColor } = getComputedStyle(element);
        return [color, backgroundColor].map((colour) => colour.match(/\d+/g).map(Number));
      });
    const faults = [];
    for (const [colorScheme, heavier] of [['light', -1], ['dark', 1]]) {
      await page.emulateMedia({ colorScheme });
      const tiles = await page.locator('#board .tile').evaluateAll(coloursOf);
      const [[, cell]] = await page.locator('#board [role="cell"]').evaluateAll(coloursOf);
      assert.equal(tiles.length, 36);
      for (const see of [(colour) => colour, withDeuteranopia]) {
        tiles.forEach(([text, fill], i) => {
          const check = (holds, fault) => holds || faults.push(`${2 ** (i + 1)}, ${colorScheme}: ${fault}`);
          check(contrast(see(text), see(fill)) >= 4.5, 'faint text');
          check(difference(see(fill), see(cell)) > 9, 'like an empty cell');
          if (i > 0 && i < 22) check(difference(see(fill), see(tiles[i - 1][1])) > 14, 'like its half');
          const gain = i > 0 && heavier * (lightness(see(fill)) - lightness(see(tiles[i - 1][1])));
          if (i > 0 && i < 11) check(gain > 2, 'no heavier than its half');
        });
      }
      // Past 2048 little lightness is left to use, and the ring tells tiles apart. 131072 is the largest on 4×4.
      const weights = tiles.map(([, fill]) => heavier * lightness(fill));
      assert.deepEqual(weights.slice(0, 17), weights.slice(0, 17).sort((a, b) => a - b), colorScheme);
      assert.ok(weights.slice(17).every((weight) => weight > weights[10]));
      assert.equal(new Set(tiles.slice(0, 17).map(([, fill]) => String(fill))).size, 17);
    }
    assert.deepEqual(faults, []);
  });
}

test('huge tiles merge, and every label fits at 320 px, also at 200% text', async (t) => {
  const small = { viewport: { width: 320, height: 568 } };
  const page = await openBoard(site, t, `/?board=131072,131072${',0'.repeat(34)}`, small);
  await press(page, 'L');
  const { cells, score } = await readBoard(page);
  assert.deepEqual([cells[0], score], [262144, 262144]);

  await page.goto(EVERY_TILE);
  await page.getByRole('cell', { name: '1048576', exact: true }).waitFor();
  for (const standard of [16, 32]) {
    await (await page.context().newCDPSession(page)).send('Page.setFontSizes', { fontSizes: { standard } });
    assert.deepEqual(await spilling(page.locator('#board .tile')), []);
    assert.equal(await page.locator('html').evaluate((html) => html.scrollWidth), 320);
  }
});

test('a minimum font size of 24 px cuts no digit from a tile or a figure', async (t) => {
  const browser = await launchBrowser(['--blink-settings=minimumFontSize=24']);
  t.after(() => browser.close());
  const page = await browser.newPage({ baseURL: site.url, viewport: { width: 320, height: 568 } });
  await page.goto(`/?board=65536,65536,${Array.from({ length: 34 }, (_, i) => 2 ** (i + 1))}`);
  await page.locator('#board[data-size="6"][data-cells^="65536"]').waitFor();
  await press(page, 'L');
  await page.locator('#score', { hasText: '131,072' }).waitFor();
  await page.locator('#result').waitFor();
  const { cells } = await readBoard(page);
  assert.equal((await drawn(page.locator('#board'))).seen.filter(Boolean).length, cells.length);
  assert.equal(await page.locator('.tip').evaluate((tip) => getComputedStyle(tip).fontSize), '24px');
  assert.deepEqual(await spilling(page.locator('.board .tile, #score, #best, #moves, #time')), []);
});

test('the Light theme is left alone by the browser’s auto-dark, and every theme by Dark Reader', async (t) => {
  const page = await openBoard(site, t, EVERY_TILE, { colorScheme: 'dark' });
  await button(page, 'Settings').click();
  await page.getByLabel('Light').check();
  await page.keyboard.press('Escape');
  const brightness = async () => {
    await drawn(page.locator('#board'));
    return page.evaluate(async (png) => {
      const image = await createImageBitmap(new Blob([new Uint8Array(png)]));
      const canvas = new OffscreenCanvas(image.width, image.height).getContext('2d');
      canvas.drawImage(image, 0, 0);
      const { data } = canvas.getImageData(0, 0, image.width, image.height);
      return data.reduce((sum, value) => sum + value) / data.length;
    }, [...(await page.locator('#board').screenshot())]);
  };
  const light = await brightness();
  await (await page.context().newCDPSession(page)).send('Emulation.setAutoDarkModeOverride', { enabled: true });
  assert.ok(Math.abs((await brightness()) - light) < 1);
  assert.equal(await page.locator('head > meta[name="darkreader-lock"]').count(), 1);
});

test('at 320×568 the daily’s card offers the recovery code, Share and a reminder without scrolling', async (t) => {
  const page = await site.open(t, '/daily', { ...PHONE, viewport: { width: 320, height: 568 } });
  await pressQuickly(page, simpleGame(`daily:${DAY}`).moves);
  await pickName(page, 'Small Screen');
  await page.locator('.neighbours').waitFor();
  const isInView = (element) => {
    const { left, right, top, bottom } = element.getBoundingClientRect();
    return [top + 1, bottom - 1].every((y) => element.contains(document.elementFromPoint((left + right) / 2, y)));
  };
  const assertInView = async (...parts) => {
    for (const part of parts) assert.ok(await part.evaluate(isInView), await part.textContent());
  };
  const code = page.getByText('Save your recovery code');
  await assertInView(code, button(page, 'Share'), button(page, 'Try again'), page.getByText('Remind me'));
  await code.click();
  await assertInView(page.locator('.secret'), button(page, 'Copy code'), button(page, 'Share'));
});

test('a move that wins and ends the run gets a card that says won', async (t) => {
  const page = await openBoard(site, t, WON_AND_OVER);
  await press(page, 'L');
  const { Time, ...figures } = await resultFigures(page);
  assert.deepEqual(figures, { Score: '2,048', 'Top tile': '2048', Moves: '1' });
  assert.match(Time, /^\d:\d\d$/);
  assert.equal(await page.locator('#result h2').textContent(), 'You won!');
  await assertAccessible(page);
});

test('a run can be played through by keyboard, with one short announcement a move', async (t) => {
  const start = [2, 2, 8, 16, 4, 32, 64, 128, 2, 4, 8, 16, 4, 2, 32, 64];
  const game = new Game('a', 4, start);
  const page = await openBoard(site, t, `/?seed=a&board=${start}`);
  const keys = async (...names) => {
    for (const name of names) await page.keyboard.press(name);
  };
  const table = page.getByRole('table', { name: 'Board' });
  assert.deepEqual(await table.getByRole('row').nth(1).getByRole('cell').allTextContents(), ['4', '32', '64', '128']);
  await keys('2');
  await says(page, /^Row 2: 4, 32, 64, 128\. Score 0\.$/);

  await keys('x', 'Enter', 'ArrowDown');
  assert.equal(await page.locator(':focus').getAttribute('aria-label'), '4, row 2, column 1');
  await assertAccessible(page);
  await keys('Enter', 'c', 'Space');
  for (const action of ['swap(0,4)', 'clear(4)']) game.play(action);
  await shows(page, game);
  await keys('z', 'z', 'ArrowLeft');
  await says(page, /^Left\. Made 4\. New [24] at row 1, column 4\.$/);

  for (let i = 0; i < 2; i++) game.undo();
  game.play('L');
  while (!game.over) await press(page, [...'LDRU'].find((direction) => game.play(direction)));
  await says(page, /No moves left\. Score \d+\.$/);
  const { Undos, Swaps, Clears } = await resultFigures(page);
  assert.deepEqual([Undos, Swaps, Clears], ['2', '1', '1']);
  assert.equal(await page.locator(':focus').textContent(), `You reached ${Math.max(...game.cells)}`);
  await keys('r');
  await page.locator('#board[data-score="0"]').waitFor();
});

test('the keys and the settings are accessible, and a chosen theme outlasts a reload', async (t) => {
  const page = await resume(site, t);
  await assertAccessible(page);
  await page.keyboard.press('?');
  await page.getByRole('dialog', { name: 'Keys' }).waitFor();
  await assertAccessible(page);
  await page.keyboard.press('Escape');
  await button(page, 'Settings').click();
  for (const name of ['Dark', 'Sound', 'Vibration', 'Show buttons']) await page.getByLabel(name).check();
  await assertAccessible(page);
  await page.reload();
  assert.equal(await page.locator('html').evaluate((html) => getComputedStyle(html).colorScheme), 'dark');
  await button(page, 'Move right').click();
  await shows(page, Game.replay('a', 4, 'R'));
});

test('the guide is complete without JavaScript, and with it an example plays to the same board', async (t) => {
  const plain = await site.open(t, '/how-to-play', { javaScriptEnabled: false });
  const still = await plain.locator('.example .board').nth(1).getAttribute('data-cells');
  const page = await site.open(t, '/how-to-play');
  await assertAccessible(page);
  const after = page.locator('.example .board').nth(1);
  const expected = drawingOf(still.split(',').map(Number));
  assert.deepEqual(await drawn(after), expected);
  await button(page, 'Watch it').first().click();
  await page.locator(`.example .board[data-cells="${still}"]:has(.tiles)`).waitFor();
  assert.deepEqual(await drawn(after), expected);
});

test('an address that leads nowhere gets a page that leads on', async (t) => {
  const page = await site.visitor(t, PHONE);
  for (const path of ['/daily/2026-02-30', '/daily/2026-1-5', '/nowhere']) {
    assert.equal((await page.goto(path)).status(), 404);
  }
  await button(page, 'Learn').click();
  await page.getByRole('link', { name: 'How to play' }).waitFor();
  await assertAccessible(page);
});
