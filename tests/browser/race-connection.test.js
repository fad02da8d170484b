import assert from 'node:assert/strict';
import { test } from 'node:test';

import { simpleGame } from '../js/support.js';
import { press, readBoard, useSite } from './harness.js';
import { againstABot, button, dealt, faultyLine, hostRoom, readyRacer, until } from './races.js';
import { slowLine } from './slow-line.js';

const site = useSite();

test('moves made without a connection show at once, outlast a reload, and are sent later', async (t) => {
  const line = faultyLine();
  const { page, seed, stored } = await againstABot(site, t, 'Cy', { size: 5, seconds: 600 }, line);
  const game = simpleGame(seed, 5, 40);
  await press(page, game.moves.slice(0, 10));
  await until(async () => (await stored()).length === 10);

  await line.cut();
  await page.getByText('Reconnecting… Keep playing.').waitFor();
  await press(page, game.moves.slice(10, 25));
  assert.deepEqual((await readBoard(page)).cells, game.positionAt(25).cells);
  line.state = 'up';
  await until(async () => (await stored()).length === 25);

  await line.cut();
  await press(page, game.moves.slice(25));
  await page.reload();
  assert.equal((await stored()).length, 25);
  line.state = 'up';
  await until(async () => (await stored()) === game.moves);
  assert.deepEqual((await readBoard(page)).cells, game.cells);
});

test('a silent line is warned of and replaced, and moves that miss the finish are owned up to', async (t) => {
  const line = faultyLine();
  const { page, seed, stored, room } = await againstABot(site, t, 'Dee', { size: 5, seconds: 600 }, line);
  const game = simpleGame(seed, 5, 40);
  line.state = 'silent';
  await press(page, game.moves.slice(0, 20));
  await page.locator('[data-unsent=" 20 moves to send."]', { hasText: 'Reconnecting' }).waitFor();
  line.state = 'up';
  await until(async () => (await stored()).length === 20);
  await page.getByText('Reconnecting').waitFor({ state: 'hidden' });

  line.state = 'silent';
  await press(page, game.moves.slice(20));
  await site.setTime(site.now() + 600_000);
  await until(async () => (await room()).status === 'finished');
  line.state = 'up';
  const notice = `Your last 20 moves did not reach the server in time. With them you had ${game.score}.`;
  await page.getByText(notice).waitFor();
  await page.reload();
  await page.getByText(notice).waitFor();
});

test('a tap on a silent line takes effect on the next connection', async (t) => {
  const line = faultyLine();
  const { page, code } = await hostRoom(site, t, 'Eli', { seconds: 600 }, line);
  await readyRacer(site, t, 'Flo', code);
  line.state = 'silent';
  await button(page, 'I’m ready').click();
  await page.getByText('Reconnecting…').waitFor();
  line.state = 'up';
  await dealt(page);
});

test('a Leave that the server could not store is reported, and the race goes on', async (t) => {
  const busy = { type: 'error', code: 'busy', detail: 'the database did not answer', move_count: 0 };
  const refuseLeave = (socket) => {
    const server = socket.connectToServer();
    socket.onMessage((text) => (text.includes('leave') ? socket.send(JSON.stringify(busy)) : server.send(text)));
  };
  const prepare = (page) => page.routeWebSocket(/socket/, refuseLeave);
  const { page, seed, stored } = await againstABot(site, t, 'Fen', { seconds: 600 }, { prepare });
  await button(page, 'Leave the race').click();
  await button(page, 'Leave').click();
  await page.getByText('The database did not answer.').waitFor();
  await press(page, simpleGame(seed, 4, 3).moves);
  await until(async () => (await stored()).length === 3);
  assert.ok(await page.getByText('You left').isHidden());
});

test('a reload while offline comes back to the race by itself', async (t) => {
  // A service worker's requests ignore a context's `setOffline`, so the network is a relay that can be cut.
  const line = await slowLine(t, site.url, 0);
  const options = { baseURL: line.url, serviceWorkers: 'allow' };
  const { page, seed, stored } = await againstABot(site, t, 'Gil', { size: 5, seconds: 600 }, { options });
  await page.waitForFunction(() => navigator.serviceWorker.controller);

  line.cut();
  const game = simpleGame(seed, 5, 10);
  await press(page, game.moves);
  await page.reload();
  await page.getByText('It opens by itself as soon as the connection is back.').waitFor();
  line.restore();
  await until(async () => (await stored()) === game.moves);
  assert.deepEqual((await readBoard(page)).cells, game.cells);
});
