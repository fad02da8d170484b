import assert from 'node:assert/strict';
import { test } from 'node:test';

import { slide, toRows } from '../../static/js/core/board.js';
import { simpleGame } from '../js/support.js';
import { button, openBoard, resume, shows, stored } from './games.js';
import { assertAccessible, press, readBoard, useSite } from './harness.js';

const site = useSite();
const CELLS = [2, 0, 0, 0, 16, 4, 0, 0, 64, 8, 2, 0, 256, 32, 4, 0];
const LINK = `/solver?board=${CELLS}&solver=snake&depth=2`;
const WORDS = { U: 'Up', D: 'Down', L: 'Left', R: 'Right' };
const moved = (page, count) => page.locator('#moves', { hasText: new RegExp(`^${count}$`) }).waitFor();

/** Whether `after` is `before` slid that way, with one new tile. */
function follows(before, direction, after) {
  const { cells } = slide(before, direction);
  const added = after.filter((value, cell) => value !== cells[cell]);
  return added.length === 1 && [2, 4].includes(added[0]);
}

test('a linked board shows the values and the path, and Step plays the best move', async (t) => {
  const { best } = await site.api('POST', '/solve', { board: toRows(CELLS), solver: 'snake', depth: 2 });
  const page = await openBoard(site, t, LINK);
  assert.match(await page.locator('#values .best').textContent(), new RegExp(WORDS[best]));
  assert.match(await page.getByRole('row', { name: 'Left' }).textContent(), /blocked/);
  await page.getByRole('img', { name: 'The snake’s path' }).waitFor();
  await assertAccessible(page);
  await button(page, 'Step').click();
  await moved(page, 1);
  assert.ok(follows(CELLS, best, (await readBoard(page)).cells));
});

test('flat out it fetches batches, and a key takes over by hand', async (t) => {
  const page = await site.open(t, '/solver?solver=expectimax&depth=1&size=6');
  let requests = 0;
  page.on('request', (request) => (requests += request.url().endsWith('/autoplay')));
  await page.getByLabel('Pace').fill('7');
  await button(page, 'Play').click();
  await page.locator('#moves', { hasText: ',' }).waitFor();
  await button(page, 'Pause').click();
  assert.ok(requests < 50, `${requests} requests for over 1,000 moves`);

  const { cells } = await readBoard(page);
  const direction = [...'LDRU'].find((direction) => slide(cells, direction));
  await press(page, direction);
  assert.ok(follows(cells, direction, (await readBoard(page)).cells));
  await page.locator('#values .best').waitFor();
});

test('a board is edited, pasted, linked and taken into free play', async (t) => {
  const page = await openBoard(site, t, LINK, { permissions: ['clipboard-read', 'clipboard-write'] });
  await button(page, 'Edit or paste').click();
  await button(page, '256, row 4, column 1').click();
  const text = page.getByLabel('Or type or paste it');
  assert.match(await text.inputValue(), /512 +32 +4 +\.$/);
  await text.fill('2 . . .\n. 6 . .\n. . . .\n. . . .');
  await button(page, 'Use this board').click();
  await page.getByText('Row 2, cell 2: “6”').waitFor();
  await assertAccessible(page);
  const huge = { cells: [131072, 131072, ...Array(34).fill(0)] };
  await text.fill(toRows(huge.cells).map((row) => row.join('\t')).join('\r\n'));
  await button(page, 'Use this board').click();
  await shows(page, huge);

  await button(page, 'Copy link').click();
  await page.getByText('is copied').waitFor();
  await page.goto(await page.evaluate(() => navigator.clipboard.readText()));
  await shows(page, huge);
  await page.evaluate((text) => navigator.clipboard.writeText(text), JSON.stringify(toRows(CELLS)));
  await page.keyboard.press('ControlOrMeta+v');
  await shows(page, { cells: CELLS });
  await button(page, 'Open in free play').click();
  await button(page, 'Undo').waitFor();
  await shows(page, { cells: CELLS });
});

test('when the server cannot be reached it stops, says so, and goes on when asked', async (t) => {
  const page = await site.visitor(t);
  await page.route('**/autoplay', (route) => route.abort());
  await page.goto(LINK);
  await button(page, 'Play').click();
  await page.getByText('The server cannot be reached').waitFor();
  await button(page, 'Play').waitFor();
  await page.unrouteAll({ behavior: 'wait' });
  await button(page, 'Step').click();
  await moved(page, 1);
});

test('a hint says that it sends the board, sends nothing else, and is counted', async (t) => {
  const game = simpleGame('a', 4, 30);
  const page = await resume(site, t, game);
  await page.keyboard.press('i');
  await page.getByText('sends this board to the server').waitFor();
  const [response] = await Promise.all([page.waitForResponse('**/solve'), button(page, 'Get hint').click()]);
  assert.deepEqual(response.request().postDataJSON(), { board: toRows(game.cells) });
  const { best } = await response.json();
  await page.locator(`#board[data-arrow=${best}]`).waitFor();
  assert.match(await page.locator('#prompt').textContent(), new RegExp(WORDS[best], 'i'));
  await press(page, best);
  assert.equal(await page.locator('#board').getAttribute('data-arrow'), null);
  assert.equal((await stored(page, 'run:4')).tools.hint, 1);
});
