import assert from 'node:assert/strict';
import { test } from 'node:test';

import { slide, toRows } from '../../static/js/core/board.js';
import { simpleGame } from '../js/support.js';
import { refuseAsBusy, skipCountdowns } from './busy.js';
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
  assert.match(await page.locator('#values').getByRole('row', { name: 'Left' }).textContent(), /blocked/);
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
  await button(page.getByRole('main'), 'Play').click();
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
  await button(page.getByRole('main'), 'Play').click();
  await page.getByText('The server cannot be reached').waitFor();
  await button(page.getByRole('main'), 'Play').waitFor();
  await page.getByRole('columnheader', { name: 'No answer' }).waitFor();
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

const controls = (page) => page.locator('#solver, #size, #depth, #pace').evaluateAll((all) => all.map((c) => c.value));

test('a reload and Back find the board, the count and the controls as they were left', async (t) => {
  const page = await openBoard(site, t, `/solver?board=${CELLS}&solver=expectimax`);
  await page.locator('#solver').selectOption('snake');
  await page.locator('#size').selectOption('5');
  await page.getByLabel('Pace').fill('4');
  await button(page, 'Step').click();
  await moved(page, 1);
  const left = [await readBoard(page), await controls(page)];
  for (const leave of [() => page.reload(), () => page.goto('/review').then(() => page.goBack())]) {
    await leave();
    await page.getByRole('img', { name: 'The snake’s path' }).waitFor();
    await moved(page, 1);
    assert.deepEqual([await readBoard(page), await controls(page)], left);
  }
  await page.goto(LINK);
  await shows(page, { cells: CELLS });
});

test('arrow keys take over after Pace was set by mouse, and set it when it was reached by keyboard', async (t) => {
  const page = await openBoard(site, t, LINK);
  await page.getByLabel('Pace').click();
  const pace = Number(await page.getByLabel('Pace').inputValue());
  await press(page, 'R');
  await moved(page, 1);
  await button(page, 'New').focus();
  await page.keyboard.press('Tab');
  await press(page, 'R');
  assert.equal(Number(await page.getByLabel('Pace').inputValue()), pace + 1);
  await moved(page, 1);
});

test('a win is announced', async (t) => {
  const page = await openBoard(site, t, `/solver?board=1024,1024${',0'.repeat(14)}&solver=snake&depth=1`);
  await press(page, 'L');
  await page.getByRole('status').getByText('The game is won: 2048 on move 1.').waitFor();
});

test('the editor takes a paste whole, keeps mistyped text, and works in translation', async (t) => {
  const page = await openBoard(site, t, LINK, { permissions: ['clipboard-read', 'clipboard-write'] });
  await button(page, 'Edit or paste').click();
  const text = page.getByLabel('Or type or paste it');
  const mistyped = '2,,,4\n,x,,\n,,,\n8,,,';
  await page.evaluate((text) => navigator.clipboard.writeText(text), mistyped);
  await text.press('ControlOrMeta+v');
  await page.getByText('Row 2, cell 2: “x”').waitFor();
  await button(page, '256, row 4, column 1').click();
  await page.keyboard.press('Escape');
  await page.locator('dialog').waitFor({ state: 'detached' });
  await button(page, 'Edit or paste').click();
  assert.equal(await text.inputValue(), mistyped);

  await text.fill(mistyped.replace('x', '16'));
  await page.locator('dialog .tabs button').evaluateAll((all) => all.forEach((tab, i) => (tab.textContent = `刷${i}`)));
  await button(page, '刷1').click();
  assert.equal(await page.getByRole('button', { pressed: true }).textContent(), '刷1');
  await button(page, '16, row 2, column 2').click();
  await button(page, 'Use this board').click();
  await shows(page, { cells: [2, 0, 0, 4, 0, 8, 0, 0, 0, 0, 0, 0, 8, 0, 0, 0] });
});

test('a link with blank cells opens the same 5×5 board in the solver and in free play', async (t) => {
  const cells = [64, 32, 16, 8, 0, 4, 8, 4, 2, 0, 2, 4, 2, 4, 0, 4, 2, 4, 2, 0, 0, 0, 0, 0, 0];
  for (const path of ['/solver', '/']) {
    await shows(await site.open(t, `${path}?board=64,32,16,8,/4,8,4,2,/2,4,2,4,/4,2,4,2,/,,,,`), { cells });
  }
});

test('under load it waits, looks less deep and says so, and later goes back up', async (t) => {
  const page = await site.visitor(t);
  await page.clock.install({ time: site.now() });
  const asked = [];
  let refusals = 6;
  await page.route('**/autoplay', (route) => {
    asked.push(route.request().postDataJSON());
    return refusals-- > 0 ? refuseAsBusy(route, refusals % 2 ? 429 : 503, 2) : route.continue();
  });
  await page.goto(`/solver?board=${CELLS}&solver=expectimax&depth=3`);
  await button(page.getByRole('main'), 'Play').click();
  await page.getByText(/The server is busy. Asking again in \d s/).waitFor();
  await skipCountdowns(page, () => refusals < 0);
  await page.getByText('the solver looks less deep').waitFor();
  await page.getByText('Looked 2 deep').waitFor();
  await button(page, 'Pause').waitFor();

  await page.evaluate(() => {
    const now = performance.now.bind(performance);
    performance.now = () => now() + 200_000;
  });
  await page.getByText('Looked 3 deep').waitFor();
  await page.getByText('The server is busy').waitFor({ state: 'detached' });
  // Five seconds at the default pace.
  assert.ok(asked.every(({ moves }) => moves <= 20));
});

test('a batch that was cut short for others lowers the depth', async (t) => {
  const page = await site.visitor(t);
  await page.route('**/autoplay', async (route) => {
    const steps = (await (await route.fetch()).json()).steps;
    await route.fulfill({ json: { steps, busy: true } });
  });
  await page.goto(`/solver?board=${CELLS}&solver=snake`);
  await page.getByText('Looked 4 deep').waitFor();
  await button(page, 'Step').click();
  await page.getByText('Looked 3 deep').waitFor();
  await page.getByText('the solver looks less deep').waitFor();
});

test('a request that hangs is called slow, and a move by hand does not wait for it', async (t) => {
  const page = await site.visitor(t);
  await page.route('**/autoplay', () => {}, { times: 1 });
  await page.goto(LINK);
  await page.getByText('The server is slow to answer').waitFor();
  await press(page, 'R');
  await page.locator('#values .best').waitFor();
  await page.getByText('The server is slow to answer').waitFor({ state: 'detached' });
});

test('a hint waits for a busy server, and one that hangs does not block the next', async (t) => {
  const page = await resume(site, t, simpleGame('a', 5, 30));
  const answers = [() => {}, (route) => refuseAsBusy(route, 503, 1), (route) => route.continue()];
  await page.route('**/solve', (route) => answers.shift()(route));
  await page.keyboard.press('i');
  await Promise.all([page.waitForRequest('**/solve'), button(page, 'Get hint').click()]);
  await page.locator('dialog').waitFor({ state: 'detached' });
  await page.keyboard.press('i');
  await page.getByText('The server is busy').waitFor();
  await page.locator('#board[data-arrow]').waitFor();
  assert.equal((await stored(page, 'run:5')).tools.hint, 1);
});
