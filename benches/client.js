// The weight of the first load, and the time from a key press to the screen, in Chromium against the real server.
// Run with `npm run bench`; docs/playing.md has the method and the figures.

import { cpus, loadavg } from 'node:os';

import { Game } from '../static/js/core/game.js';
import { saveOf, shows, store } from '../tests/browser/games.js';
import { KEYS, PHONE, launchBrowser, startServer } from '../tests/browser/harness.js';
import { firstLoad } from '../tests/browser/weight.js';
import { vectors } from '../tests/js/support.js';

const SLOWDOWN = 4;
const PRESSES = 100;
/** Milliseconds between presses: a fast player, whose moves arrive while the last is still being animated. */
const PACE = 120;
/** What the main thread does for a frame, by the names in Chromium's trace, in order. */
const FRAME_STAGES = ['UpdateLayoutTree', 'Layout', 'PrePaint', 'Paint', 'Layerize'];

const server = await startServer();
const browser = await launchBrowser();
const newPage = (options) => browser.newPage({ ...PHONE, baseURL: server.url, serviceWorkers: 'block', ...options });
const quantile = (values, share) => values.toSorted((a, b) => a - b)[Math.floor(share * (values.length - 1))];
const rounded = (milliseconds) => Number(milliseconds.toFixed(1));

async function weight(path) {
  const page = await newPage();
  const figures = await firstLoad(page, path);
  await page.close();
  return figures;
}

/** All that the service worker keeps, which includes the first load and is fetched after it. */
async function offlineWeight() {
  const page = await newPage({ serviceWorkers: 'allow' });
  await page.goto('/');
  const urls = await page.evaluate(async () => {
    await navigator.serviceWorker.ready;
    const cache = await caches.open((await caches.keys())[0]);
    return (await cache.keys()).map(({ url }) => url);
  });
  await page.close();
  const plain = await newPage();
  await plain.goto('/offline');
  const bytes = await plain.evaluate(async (urls) => {
    performance.clearResourceTimings();
    for (const url of urls) await (await fetch(url)).arrayBuffer();
    return performance.getEntriesByType('resource').reduce((sum, entry) => sum + entry.encodedBodySize, 0);
  }, urls);
  await plain.close();
  return { requests: urls.length, bytes };
}

/** Runs in the page. For each press: the time in its handlers, and in the style, layout and paint of the next frame. */
function watchPresses() {
  window.presses = [];
  let started;
  addEventListener('keydown', () => (started = performance.now()), { capture: true });
  addEventListener('keydown', () => {
    const script = performance.now() - started;
    requestAnimationFrame(() => {
      const frameStart = performance.now();
      // A task posted from a frame's callback runs when that frame has been handed to the compositor.
      const record = () => window.presses.push({ script, frame: performance.now() - frameStart });
      scheduler.postTask(record, { priority: 'user-blocking' });
    });
  });
}

/** Opens the long game of the vectors after `from` moves. `play` then presses its next keys. */
async function longGameAt(from, slowdown) {
  const { seed, moves } = vectors.games.at(-1);
  const gameAfter = (count) => Game.replay(seed, 4, moves.slice(0, count));
  const page = await newPage();
  await store(page, { 'run:4': saveOf(gameAfter(from), { celebrated: true }) });
  await page.goto('/');
  await shows(page, gameAfter(from));
  await (await page.context().newCDPSession(page)).send('Emulation.setCPUThrottlingRate', { rate: slowdown });
  async function play() {
    for (const move of moves.slice(from, from + PRESSES)) {
      await page.keyboard.press(KEYS[move]);
      await page.waitForTimeout(PACE);
    }
    await shows(page, gameAfter(from + PRESSES));
  }
  return { page, play };
}

/** By the clock, with Chromium slowing the page down. It needs a machine with nothing else to do. */
async function slowedTimes(from) {
  const { page, play } = await longGameAt(from, SLOWDOWN);
  await page.evaluate(watchPresses);
  await play();
  const presses = await page.evaluate(() => window.presses);
  await page.close();
  return presses.map(({ script, frame }) => script + frame);
}

/** The same work at full speed, in the main thread's CPU time, which other programs disturb far less. */
async function cpuTimes(from) {
  const { page, play } = await longGameAt(from, 1);
  await browser.startTracing(page, { categories: ['devtools.timeline'] });
  await play();
  const events = JSON.parse(await browser.stopTracing()).traceEvents.sort((a, b) => a.ts - b.ts);
  await page.close();
  const keys = events.filter(({ name, args }) => name === 'EventDispatch' && args.data.type === 'keydown');
  const stages = events.filter(({ name, tid, tdur }) => FRAME_STAGES.includes(name) && tid === keys[0].tid && tdur);
  return keys.map((key) => {
    const later = stages.filter(({ ts }) => ts >= key.ts + key.dur);
    const frame = later.slice(0, later.findIndex(({ name }) => name === FRAME_STAGES.at(-1)) + 1);
    // A stage can hold others, which are in its time already.
    const outer = frame.filter((stage) => !frame.some(({ ts, dur }) => ts < stage.ts && stage.ts < ts + dur));
    return [key, ...outer].reduce((sum, { tdur }) => sum + tdur, 0) / 1000;
  });
}

async function compare(title, measure) {
  const summary = (times) => ({ median: rounded(quantile(times, 0.5)), '95%': rounded(quantile(times, 0.95)) });
  const [early, late] = [summary(await measure(10)), summary(await measure(50_000))];
  console.log(`${title}; late against early ${(late.median / early.median).toFixed(2)}`);
  console.table({ 'from move 10': early, 'from move 50,000': late });
}

try {
  console.log(`${cpus().length} × ${cpus()[0].model}, load ${rounded(loadavg()[0])}, Chromium ${browser.version()}`);
  console.table({ '/': await weight('/'), '/daily': await weight('/daily'), 'offline copy': await offlineWeight() });
  await compare(`Milliseconds for a key press with the CPU slowed ${SLOWDOWN} times (a frame is 16.7)`, slowedTimes);
  await compare('Milliseconds of CPU time for a key press at full speed', cpuTimes);
} finally {
  await browser.close();
  await server.stop();
}
