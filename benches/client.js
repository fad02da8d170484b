// The weight of the first load, and the time from a key press to the screen, in Chromium against the real server.
// Run with `npm run bench`; docs/playing.md has the method and the figures.

import { cpus } from 'node:os';

import { Game } from '../static/js/core/game.js';
import { saveOf, shows, store } from '../tests/browser/games.js';
import { KEYS, PHONE, launchBrowser, startServer } from '../tests/browser/harness.js';
import { firstLoad } from '../tests/browser/weight.js';
import { vectors } from '../tests/js/support.js';

const SLOWDOWN = 4;
const PRESSES = 100;
/** Milliseconds between presses: a fast player, whose moves arrive while the last is still being animated. */
const PACE = 120;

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

async function latency(from) {
  const { seed, moves } = vectors.games.at(-1);
  const game = Game.replay(seed, 4, moves.slice(0, from));
  const page = await newPage();
  await store(page, { 'run:4': saveOf(game, { celebrated: true }) });
  await (await page.context().newCDPSession(page)).send('Emulation.setCPUThrottlingRate', { rate: SLOWDOWN });
  await page.goto('/');
  await shows(page, game);
  const ready = await page.evaluate(() => performance.getEntriesByType('navigation')[0].domContentLoadedEventEnd);
  await page.evaluate(watchPresses);
  for (const move of moves.slice(from, from + PRESSES)) {
    await page.keyboard.press(KEYS[move]);
    await page.waitForTimeout(PACE);
  }
  await shows(page, Game.replay(seed, 4, moves.slice(0, from + PRESSES)));
  const presses = await page.evaluate(() => window.presses);
  await page.close();
  const totals = presses.map(({ script, frame }) => script + frame);
  return {
    'script, median': rounded(quantile(presses.map(({ script }) => script), 0.5)),
    'with frame, median': rounded(quantile(totals, 0.5)),
    'with frame, 95%': rounded(quantile(totals, 0.95)),
    'within 16.7 ms': `${totals.filter((total) => total <= 1000 / 60).length} of ${totals.length}`,
    'page ready': Math.round(ready),
  };
}

try {
  console.log(`${cpus().length} × ${cpus()[0].model}, Chromium ${browser.version()}`);
  console.table({ '/': await weight('/'), '/daily': await weight('/daily'), 'offline copy': await offlineWeight() });
  const [early, late] = [await latency(10), await latency(50_000)];
  console.log(`Milliseconds for a key press, with the CPU slowed ${SLOWDOWN} times:`);
  console.table({ 'from move 10': early, 'from move 50,000': late });
  console.log(`Late against early: ${(late['with frame, median'] / early['with frame, median']).toFixed(2)}`);
} finally {
  await browser.close();
  await server.stop();
}
