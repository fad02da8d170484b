// The weight of the first load, and the time from a key press to the screen, in Chromium against the real server.
// Run with `npm run bench`; docs/contributors/client.md has the method and the figures.

import { cpus, loadavg } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';

import { Game } from '../static/js/core/game.js';
import { saveOf, shows, store } from '../tests/browser/games.js';
import { setTime } from '../tests/browser/clock.js';
import { KEYS, PHONE, launchBrowser, startServer } from '../tests/browser/harness.js';
import { firstLoad } from '../tests/browser/weight.js';
import { vectors } from '../tests/js/support.js';

const SLOWDOWN = 4;
const FRAME = 1000 / 60;
const PRESSES = 100;
/** Milliseconds for which a key is down. */
const HELD = 50;
/** Milliseconds between presses: a fast player, whose moves meet the last one's animations at every point. */
const pause = (press) => 100 + ((press * 37) % 150);

// The pages are measured on the browser's own clock, so the server follows that.
await setTime(Date.now());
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

/** Opens the long game of the vectors after `from` moves, with the moves to come and a check that they were made. */
async function longGameAt(from) {
  const { seed, moves } = vectors.games.at(-1);
  const gameAfter = (count) => Game.replay(seed, 4, moves.slice(0, count));
  const page = await newPage();
  await store(page, { 'run:4': saveOf(gameAfter(from), { celebrated: true }) });
  await page.goto('/');
  await shows(page, gameAfter(from));
  return { page, moves: moves.slice(from, from + PRESSES), check: () => shows(page, gameAfter(from + PRESSES)) };
}

/** The least that a page can do, to tell the browser's own cost on this machine from the game's. */
async function oneSlidingBox() {
  const page = await newPage();
  await page.setContent(`<meta name="viewport" content="width=device-width">
    <div id="box" style="width: 80px; height: 80px; background: red; will-change: opacity; transition: 100ms"></div>
    <script>onkeydown = ({ key }) => (box.style.transform = key === 'ArrowRight' ? 'translate(88px)' : '')</script>`);
  return { page, moves: 'RL'.repeat(PRESSES / 2) };
}

/**
 * For each press, by the clock: the main thread's tasks from the key's until a frame has been handed to the compositor,
 * and its tasks from then until the next press. It needs a machine with nothing else to do.
 */
async function pressTimes({ page, moves, check }, slowdown) {
  await (await page.context().newCDPSession(page)).send('Emulation.setCPUThrottlingRate', { rate: slowdown });
  await browser.startTracing(page, { categories: ['devtools.timeline', 'disabled-by-default-devtools.timeline'] });
  for (const [press, move] of [...moves].entries()) {
    await page.keyboard.press(KEYS[move], { delay: HELD });
    await sleep(pause(press) - HELD);
  }
  await check?.();
  const events = JSON.parse(await browser.stopTracing()).traceEvents.sort((a, b) => a.ts - b.ts);
  await page.close();
  const keys = events.filter(({ name, args }) => name === 'EventDispatch' && args.data.type === 'keydown');
  const named = (wanted) => events.filter(({ name, tid, dur }) => name === wanted && tid === keys[0].tid && dur);
  const [tasks, commits] = [named('RunTask'), named('Commit')];
  const busy = (start, end) =>
    tasks.reduce((sum, { ts, dur }) => sum + Math.max(0, Math.min(ts + dur, end) - Math.max(ts, start)), 0) / 1000;
  return keys.map((key, i) => {
    const commit = commits.find(({ ts }) => ts > key.ts);
    const shown = commit.ts + commit.dur;
    return { first: busy(key.ts, shown), rest: busy(shown, keys[i + 1]?.ts ?? Infinity) };
  });
}

async function compare(title, slowdown) {
  const measure = async (opened) => {
    const presses = await pressTimes(opened, slowdown);
    const [first, rest] = ['first', 'rest'].map((part) => presses.map((press) => press[part]));
    return {
      median: rounded(quantile(first, 0.5)),
      '95%': rounded(quantile(first, 0.95)),
      'within a frame': `${first.filter((time) => time <= FRAME).length} of ${first.length}`,
      'later frames': rounded(quantile(rest, 0.5)),
    };
  };
  const early = await measure(await longGameAt(10));
  const late = await measure(await longGameAt(50_000));
  const box = await measure(await oneSlidingBox());
  const ratio = (a, b) => (a.median / b.median).toFixed(2);
  console.log(`${title}; late against early ${ratio(late, early)}, early against the box ${ratio(early, box)}`);
  console.table({ 'from move 10': early, 'from move 50,000': late, 'one sliding box': box });
}

try {
  console.log(`${cpus().length} × ${cpus()[0].model}, load ${rounded(loadavg()[0])}, Chromium ${browser.version()}`);
  console.table({ '/': await weight('/'), '/daily': await weight('/daily'), 'offline copy': await offlineWeight() });
  await compare(`Milliseconds for a key press with the CPU slowed ${SLOWDOWN} times`, SLOWDOWN);
  await compare('The same at full speed', 1);
} finally {
  await browser.close();
  await server.stop();
}
