// The daily in a second engine. Playwright drives only its own build of Firefox, so this uses Puppeteer, which speaks
// WebDriver BiDi to an ordinary one.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setTimeout as delay } from 'node:timers/promises';

import puppeteer from 'puppeteer-core';

import { dailySeed } from '../../static/js/core/calendar.js';
import { simpleGame } from '../js/support.js';
import { DAY, clockScript } from './clock.js';
import { KEYS, TIMEOUT, findProgram, startServer } from './harness.js';

/** A new tab of a new Firefox. The test fails if the page throws. */
async function openFirefox(t) {
  const executablePath = findProgram('FIREFOX', ['firefox-esr', 'firefox']);
  const env = { ...process.env, TZ: 'UTC' };
  const browser = await puppeteer.launch({ browser: 'firefox', executablePath, env, timeout: 4 * TIMEOUT });
  const problems = [];
  t.after(async () => {
    await browser.close();
    assert.deepEqual(problems, []);
  });
  const page = await browser.newPage();
  page.setDefaultTimeout(TIMEOUT);
  page.on('pageerror', (error) => problems.push(error.message));
  await page.evaluateOnNewDocument(clockScript());
  return page;
}

/** Puppeteer's own waiting builds functions from text, which the site's Content-Security-Policy forbids. */
async function showsText(page, selector, text) {
  const deadline = performance.now() + TIMEOUT;
  for (;;) {
    const shown = await page.evaluate((selector) => document.querySelector(selector)?.innerText, selector);
    if (shown?.includes(text)) return;
    assert.ok(performance.now() < deadline, `${selector} shows "${shown}", not "${text}"`);
    await delay(100);
  }
}

test('in Firefox, a visitor goes from the daily’s first key to the leaderboard, and stays known', async (t) => {
  const server = await startServer();
  t.after(server.stop);
  const page = await openFirefox(t);
  const game = simpleGame(dailySeed(DAY));
  const score = game.score.toLocaleString('en');

  await page.goto(`${server.url}/daily`);
  await showsText(page, '#attempt', 'Attempt 1');
  for (const move of game.moves) await page.keyboard.press(KEYS[move]);
  await showsText(page, '#result .total', score);
  assert.equal(await page.$eval('#board', (board) => board.dataset.cells), game.cells.join(','));

  await page.type('#result input[name=name]', 'Fox');
  await page.keyboard.press('Enter');
  await showsText(page, '#result', 'Nobody else has played this day yet.');
  assert.match(await page.$eval('.recovery code', (code) => code.textContent), /^\w{40}$/);

  await Promise.all([page.waitForNavigation(), page.click('#result a[href^="/leaderboard"]')]);
  await showsText(page, '#ranks tr.you', 'Fox');
  await showsText(page, '#ranks tr.you .score', score);
  await showsText(page, '#pulse', 'Live');

  await page.evaluate(() => localStorage.clear());
  await page.goto(`${server.url}/daily`);
  await showsText(page, '#standing', `Your best of ${score} is ranked.`);
  await showsText(page, '#attempt', 'Attempt 2');
});
