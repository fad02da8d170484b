// What the browser tests share: the real server on a free port, one Chromium, and checks that run after every test.

import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { copyFileSync, existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import { createInterface } from 'node:readline';
import { after, before } from 'node:test';
import { fileURLToPath } from 'node:url';

import axe from 'axe-core';
import { chromium } from 'playwright-core';

import { keepInStep, now, onTimeChange, setTime } from './clock.js';

/** Generous, because it is only ever reached by a failure, and the machine may be busy. */
export const TIMEOUT = 30_000;

const DEBUG_BUILD = fileURLToPath(new URL('../../target/debug/daily2048', import.meta.url));
export const BINARY = process.env.DAILY2048_BIN ?? DEBUG_BUILD;
const SERVER = join(dirname(BINARY), 'examples', 'clocked_server');
export const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };
export const KEYS = { U: 'ArrowUp', D: 'ArrowDown', L: 'ArrowLeft', R: 'ArrowRight' };

/**
 * Starts a server on the tests' clock, with `database` or else a new one, which may be a copy of the file `copyOf`.
 * Only with `house` do its bots play the daily, which is slow in a debug build.
 */
export async function startServer({ database, copyOf, port = 0, args = [], house = false } = {}) {
  assert.ok(existsSync(SERVER), `${SERVER} is missing: run cargo build --bins --examples, or set DAILY2048_BIN`);
  const folder = database ? null : mkdtempSync(join(tmpdir(), 'daily2048-'));
  database ??= join(folder, 'test.db');
  if (copyOf) copyFileSync(copyOf, database);
  // Background screening changes runs and games at moments of its own, so a test has to ask for it, by its flag.
  const env = { ...process.env, DAILY2048_SCREENING_THREADS: '0', DAILY2048_NO_HOUSE_SCORES: house ? '0' : '1' };
  const flags = ['--listen', `127.0.0.1:${port}`, '--database', database, '--no-rate-limit', ...args];
  const child = spawn(SERVER, flags, { env });
  let log = '';
  child.stderr.on('data', (chunk) => (log += chunk));
  // A server that has ended is reported below, with its own words.
  child.stdin.on('error', () => {});
  const exited = once(child, 'close');
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
  async function tellTime() {
    child.stdin.write(`${new Date(now()).toISOString()}\n`);
    const { value, done } = await lines.next();
    if (done) assert.fail(await exited.then(() => `the server has ended: ${log}`));
    return value;
  }
  const [, url] = /^listening on (\S+)/.exec(await tellTime());
  const stopFollowing = onTimeChange(tellTime);
  // The first line was read only once the program had loaded, which leaves its clock behind.
  await tellTime();
  async function stop() {
    stopFollowing();
    child.kill('SIGKILL');
    await exited;
    if (folder) rmSync(folder, { recursive: true, force: true });
  }
  return { url, database, stop };
}

/** The program that an environment variable names, or else the first of `names` that is on PATH. */
export function findProgram(variable, names) {
  const onPath = process.env.PATH.split(delimiter).flatMap((folder) => names.map((name) => join(folder, name)));
  const path = process.env[variable] ?? onPath.find(existsSync);
  assert.ok(path, `${names[0]} is not on PATH: install it, or set ${variable}`);
  return path;
}

/** `args` are further flags for Chromium. */
export function launchBrowser(args = []) {
  const executablePath = findProgram('CHROMIUM', ['chromium', 'chromium-browser', 'google-chrome']);
  return chromium.launch({ executablePath, args: ['--disable-gpu', '--disable-quic', ...args] });
}

/** The browser logs every refusal by the API and every lost connection. Pages are meant to cope with those. */
function isExpected(message) {
  const text = message.text();
  if (/net::ERR_|^WebSocket connection/.test(text)) return true;
  return /status of (4\d\d|503)/.test(text) && !message.location().url.includes('/static/');
}

/** Call once at the top of a test file. The server and the browser last for that file. */
export function useSite(serverOptions) {
  const site = {
    /** The time of the server and of every visitor, in milliseconds since 1970. */
    now,
    /** Moves that time, for the rest of the file. */
    setTime,

    /**
     * A visitor with a browser profile of their own, closed when the test `t` ends. The test fails if any of their
     * tabs throws, logs an error or breaks the Content-Security-Policy. `options` are those of a Playwright context.
     */
    async visitor(t, options = {}) {
      const defaults = { baseURL: site.url, locale: 'en-GB', timezoneId: 'UTC', serviceWorkers: 'block' };
      const context = await site.browser.newContext({ ...defaults, ...options });
      context.setDefaultTimeout(TIMEOUT);
      await keepInStep(context);
      const problems = [];
      context.on('weberror', (error) => problems.push(error.error().stack));
      context.on('console', (message) => {
        if (message.type() === 'error' && !isExpected(message)) problems.push(message.text());
      });
      t.after(async () => {
        await context.close();
        assert.deepEqual(problems, []);
      });
      return context.newPage();
    },

    /** A new visitor's tab, at `path`. */
    async open(t, path, options) {
      const page = await site.visitor(t, options);
      await page.goto(path);
      return page;
    },

    /** Calls the API from outside the browser, and expects success. */
    async api(method, path, body, token) {
      const headers = { 'Content-Type': 'application/json', ...(token && { Authorization: `Bearer ${token}` }) };
      const response = await fetch(`${site.url}/api/v1${path}`, { method, headers, body: JSON.stringify(body) });
      const text = await response.text();
      assert.ok(response.ok, `${method} ${path}: ${response.status} ${text}`);
      return text ? JSON.parse(text) : null;
    },

    /** Makes a tab's profile that of a player from `POST /players`. Call it before the tab's next `goto`. */
    async signIn(page, { id, name, token }) {
      await page.goto('/offline');
      await page.evaluate(
        async ({ id, name, token }) => {
          const headers = { 'Content-Type': 'application/json' };
          await fetch('/api/v1/session', { method: 'POST', headers, body: JSON.stringify({ token }) });
          localStorage.setItem('daily2048:player', JSON.stringify({ version: 1, id, name }));
        },
        { id, name, token },
      );
    },
  };
  before(async () => {
    site.server = await startServer(serverOptions);
    site.url = site.server.url;
    site.browser = await launchBrowser();
  });
  after(async () => {
    await site.browser?.close();
    await site.server?.stop();
  });
  return site;
}

/** Runs in the page. */
function finishAnimations() {
  for (const animation of document.getAnimations()) {
    if (animation.effect.getComputedTiming().endTime !== Infinity) animation.finish();
  }
}

/** Gives the window another size, and waits until everything lies where it will stay. */
export async function resize(page, width, height) {
  await page.setViewportSize({ width, height });
  // A script that fits something to the window does so in the next frame.
  await page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))));
  await page.evaluate(finishAnimations);
}

/** Runs in the page. */
async function findViolations() {
  // Preloading fetches the stylesheets by script, for rules that do not apply here.
  const { violations } = await window.axe.run({ preload: false });
  return violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`));
}

/** Fails on any violation that axe-core finds in the page as it stands, light or dark. */
export async function assertAccessible(page) {
  await page.evaluate(axe.source);
  for (const colorScheme of ['dark', 'light']) {
    await page.emulateMedia({ colorScheme });
    // Half-faded text would be judged on its contrast. One call leaves no time for a new fade to begin.
    const violations = await page.evaluate(`(${finishAnimations})(), (${findViolations})()`);
    assert.deepEqual(violations, [], `${page.url()}, ${colorScheme}`);
  }
}

/** The player's own board, once the page has drawn it. */
export async function readBoard(page) {
  const { cells, score } = await page.locator('#board[data-cells]').evaluate((board) => ({ ...board.dataset }));
  return { cells: cells.split(',').map(Number), score: Number(score) };
}

/** Presses the arrow key of each letter in `moves`. */
export async function press(page, moves) {
  await readBoard(page);
  for (const move of moves) await page.keyboard.press(KEYS[move]);
}

/** As `press`, but by events made in the page, which is far quicker for a whole game. */
export async function pressQuickly(page, moves) {
  await readBoard(page);
  await page.evaluate(
    (keys) => {
      const options = { bubbles: true, cancelable: true };
      for (const key of keys) document.body.dispatchEvent(new KeyboardEvent('keydown', { key, code: key, ...options }));
    },
    [...moves].map((move) => KEYS[move]),
  );
}
