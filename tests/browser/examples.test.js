// The examples in the documentation, run as they are printed.

import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test } from 'node:test';
import { promisify } from 'node:util';

import { dailySeed } from '../../static/js/core/calendar.js';
import { simpleGame } from '../js/support.js';
import { pickName, visitAt } from './games.js';
import { pressQuickly, useSite } from './harness.js';
import { newPlayer, rankedNames } from './players.js';

const site = useSite();

/** The first block of code after a heading. */
function example(file, heading, language) {
  const text = readFileSync(new URL(`../../${file}`, import.meta.url), 'utf8');
  const block = new RegExp(`# ${heading}\\n[^]*?\`\`\`${language}\\n([^]*?)\`\`\``).exec(text);
  assert.ok(block, `${file} has no ${language} under "${heading}"`);
  return block[1];
}

/** Runs programs in a folder that lasts as long as the test, and returns what they print. */
function runner(t, variables = {}) {
  const cwd = mkdtempSync(join(tmpdir(), 'daily2048-'));
  t.after(() => rmSync(cwd, { recursive: true }));
  const env = { ...process.env, no_proxy: '127.0.0.1', ...variables };
  return async (program, ...args) => (await promisify(execFile)(program, args, { cwd, env })).stdout;
}

test('one player in the browser and one with the README’s script are both on the leaderboard', async (t) => {
  const [first, ...rest] = example('README.md', 'Play from a script', 'sh').split('\n');
  assert.equal(first, 'site=http://127.0.0.1:8080');
  const { date } = await site.api('GET', '/daily/today');
  const page = await visitAt(site, t, `${date}T12:00Z`);
  await page.goto('/daily');
  await pressQuickly(page, simpleGame(dailySeed(date)).moves);
  await pickName(page, 'In a browser');
  await page.getByRole('heading', { name: 'You are #1 of 1' }).waitFor();

  await runner(t, { TZ: 'UTC' })('sh', '-ec', [`site=${site.url}`, ...rest].join('\n'));
  await page.goto('/leaderboard');
  await page.locator('#ranks').waitFor();
  const names = await rankedNames(page);
  assert.equal(names.length, 2);
  assert.ok(names.includes('In a browser'));
});

test('the bot in docs/bots.md registers, plays the daily to its end and is ranked among bots', async (t) => {
  const bot = example('docs/bots.md', 'A complete bot', 'python');
  const printed = await runner(t)('python3', '-c', bot, site.url, 'Example bot');
  const [, score, id] = /^(\d+) points, rank 1 in bots: \S+\/runs\/(\S+)$/m.exec(printed) ?? assert.fail(printed);
  const run = await site.api('GET', `/runs/${id}`);
  assert.deepEqual([run.over, run.score], [true, Number(score)]);
  const page = await site.open(t, `/leaderboard/${run.date}?division=bots`);
  assert.deepEqual(await rankedNames(page), ['Example bot']);
});

test('the curl lines on the API’s page work as they stand', async (t) => {
  const { token, id } = await newPlayer(site, 'Reader');
  const page = await site.open(t, '/api/docs');
  const run = runner(t, { TOKEN: token, ID: id });
  const answer = async (route) => JSON.parse(await run('sh', '-c', await page.locator(`#${route} pre`).textContent()));
  assert.equal((await answer('get_me')).name, 'Reader');
  assert.equal((await answer('get_player')).name, 'Reader');
  assert.equal((await answer('register')).name, 'Ada');
  assert.equal((await answer('replay')).move_count, 7);
  assert.match((await answer('add_token')).token, /^\w{40}$/);
});
