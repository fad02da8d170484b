import assert from 'node:assert/strict';
import { test } from 'node:test';

import { PHONE, assertAccessible, useSite } from './harness.js';
import { assertFitsWidth, newPlayer, openAs, rankedNames, runAdmin } from './players.js';

const site = useSite();
const SMALL = { ...PHONE, viewport: { width: 320, height: 568 } };

/** Opens a room's socket in a signed-in page, and keeps the latest message of each type. */
function connect(page, code) {
  return page.evaluate((code) => {
    globalThis.room?.close();
    const heard = (globalThis.heard = {});
    globalThis.room = new WebSocket(`ws://${location.host}/api/v1/races/${code}/socket`);
    globalThis.room.onmessage = ({ data }) => (heard[JSON.parse(data).type] = JSON.parse(data));
  }, code);
}

const heard = async (page, type) => (await page.waitForFunction((type) => globalThis.heard[type], type)).jsonValue();

/** A match that the loser resigns. Each has a `page`. Returns the id of the winner's game. */
async function beat(winner, loser) {
  const { code } = await site.api('POST', '/matches', {}, winner.token);
  await site.api('POST', '/matches', {}, loser.token);
  await Promise.all([connect(winner.page, code), connect(loser.page, code)]);
  await winner.page.waitForFunction(() => globalThis.heard.room?.starts_at);
  await site.setTime(site.now() + 3000);
  const [won, lost] = [await heard(winner.page, 'start'), await heard(loser.page, 'start')];
  await site.api('POST', `/games/${lost.game}/resign`, {}, loser.token);
  await heard(winner.page, 'finished');
  return won.game;
}

test('a rating shows, settles and is ranked live; a refund is told, and a moderator sees the board', async (t) => {
  const [ada, bo] = [await newPlayer(site, 'Ada'), await newPlayer(site, 'Bo with a very long name')];
  const page = (ada.page = await openAs(site, t, ada, '/ratings', SMALL));
  bo.page = await openAs(site, t, bo, '/about');
  await page.getByText('Everyone starts at 1500').waitFor();
  assert.match(await page.locator('#ladder li', { hasText: 'Your level' }).innerText(), /Pebble.*1500/s);
  await assertAccessible(page);

  await beat(ada, bo);
  await page.getByText('It is provisional').waitFor();
  assert.match(await page.locator('#ladder li', { hasText: 'Your level' }).innerText(), /Fern/);
  let lastWin = await beat(bo, ada);
  while ((await site.api('GET', `/players/${ada.id}`)).rating.provisional) {
    await beat(ada, bo);
    lastWin = await beat(bo, ada);
  }
  await page.getByText('You are #2').waitFor();
  assert.deepEqual(await rankedNames(page), [bo.name, 'Ada']);
  await assertFitsWidth(page);
  await assertAccessible(page);

  runAdmin(site, 'hide-game', lastWin);
  await page.getByText('You are #1').waitFor();
  await page.goto('/account');
  await page.getByText('you have back the rating points that you lost').waitFor();
  await assertAccessible(page);

  runAdmin(site, 'grant', 'Ada');
  await page.goto(`/moderation/${lastWin}`);
  await page.locator('#studio .board .tile[data-value="1024"]').waitFor();
});
