// The examples in the documentation, run as they are printed.

import assert from 'node:assert/strict';
import { execFile, spawn } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { test } from 'node:test';
import { promisify } from 'node:util';

import { slide } from '../../static/js/core/board.js';
import { dailySeed } from '../../static/js/core/calendar.js';
import { simpleGame } from '../js/support.js';
import { pickName, visitAt } from './games.js';
import { pressQuickly, useSite } from './harness.js';
import { newPlayer, rankedNames, runAdmin, submitRun } from './players.js';
import { roomOf } from './results.js';
import { playByApi } from './sealed-games.js';

const site = useSite();
const BOT = 'docs/bots/first-bot.md';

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
  await page.getByText('In a browser (you)').waitFor();

  await runner(t, { TZ: 'UTC' })('sh', '-ec', [`site=${site.url}`, ...rest].join('\n'));
  await page.goto('/leaderboard');
  await page.locator('#ranks').waitFor();
  const names = await rankedNames(page);
  assert.equal(names.length, 2);
  assert.ok(names.includes('In a browser'));
});

test('the manual’s bot is ranked among bots under each name, on the leaderboard that it links to', async (t) => {
  const bot = ['A complete bot', 'The daily run'].map((heading) => example(BOT, heading, 'python')).join('');
  const run = runner(t);
  const printed = await run('python3', '-c', bot, site.url, 'Example bot', '0');
  const [, score, id] = /^(\d+) points, rank 1 in bots: \S+\/runs\/(\S+)$/m.exec(printed) ?? assert.fail(printed);
  const stored = await site.api('GET', `/runs/${id}`);
  assert.deepEqual([stored.over, stored.score], [true, Number(score)]);
  assert.equal(await run('python3', '-c', bot, site.url, 'Example bot', '0'), printed);

  const [, link] = /^Leaderboard: (\S+)$/m.exec(await run('python3', '-c', bot, site.url, 'Second bot', '0'));
  const page = await site.open(t, link, { timezoneId: 'Pacific/Kiritimati' });
  assert.deepEqual(await rankedNames(page), ['Example bot', 'Second bot']);
});

test('the manual’s bot plays sealed games to their end', async (t) => {
  const bot = example(BOT, 'A complete bot', 'python');
  const printed = await runner(t)('python3', '-c', bot, site.url, 'Sealed bot', '1');
  const [, score, id] = /^(\d+) points: \S+\/games\/(\S+)$/m.exec(printed) ?? assert.fail(printed);
  const game = await site.api('GET', `/games/${id}`);
  assert.deepEqual([game.ending, game.division, game.score], ['over', 'bots', Number(score)]);
  const [, link] = /^Records: (\S+)$/m.exec(printed);
  assert.equal((await fetch(link)).status, 200);
});

test('two of the manual’s bots meet in a rated match', async (t) => {
  const match = example('docs/bots/matches.md', 'A bot that plays a match', 'python');
  const bot = example(BOT, 'A complete bot', 'python') + match;
  const names = ['Left bot', 'Right bot'];
  const printed = await Promise.all(names.map((name) => runner(t)('python3', '-c', bot, site.url, name, '0')));
  const [id, other] = printed.map((text) => /^Result: \S+\/results\/(\S+)$/m.exec(text)?.[1] ?? assert.fail(text));
  assert.equal(id, other);
  const { rated, standings } = await site.api('GET', `/results/${id}`);
  assert.ok(rated);
  assert.deepEqual(standings.map(({ player }) => player.name).sort(), names);
  assert.ok(standings.every(({ over }) => over));
});

async function runOfToday(player) {
  return submitRun(site, player, 20, (await site.api('GET', '/daily/today')).date);
}

async function reportedRun(reporter) {
  const { id } = await runOfToday(await newPlayer(site, `Foe of ${reporter.name}`));
  await site.api('POST', `/runs/${id}/reports`, { reason: 'Too good' }, reporter.token);
  return id;
}

/** A run or game that has been moved to Freestyle, and has an appeal already if `line` only reads it. */
async function appealable(kind, me, line) {
  const { id } = await (kind === 'runs' ? runOfToday(me) : site.api('POST', '/games', {}, me.token));
  if (kind === 'games') {
    await playByApi(site, me, id, (at) => at.move_count > 0);
    await site.api('POST', `/games/${id}/resign`, undefined, me.token);
  }
  runAdmin(site, 'set-division', id, 'freestyle');
  if (!line.includes(' -d ')) await site.api('POST', `/${kind}/${id}/appeal`, {}, me.token);
  return id;
}

/** Makes what `$ID` or `$CODE` stands for after each segment of a path. `me` is who sends the example `line`. */
const SUBJECTS = {
  players: async (me) => ({ ID: me.id }),
  runs: async (me, run, line) => ({ ID: line.includes('/appeal') ? await appealable('runs', me, line) : run.id }),
  async notices(me) {
    runAdmin(site, 'grant', me.id);
    return { ID: (await site.api('GET', '/me/notices', undefined, me.token)).notices[0].id };
  },
  cases: async (me) => ({ ID: await reportedRun(me) }),
  async log(me) {
    const path = `/moderation/cases/${await reportedRun(me)}/actions`;
    await site.api('POST', path, { action: 'hide', reason: 'To be undone' }, me.token);
    return { ID: (await site.api('GET', '/moderation/log', undefined, me.token)).actions[0].id };
  },
  races: async (me) => ({ CODE: (await site.api('POST', '/races', { seconds: 120 }, me.token)).code }),
  async results(me, run, line, t) {
    const room = await roomOf(site, t, [me, await newPlayer(site, `Rival of ${me.name}`)], { rounds: 2 });
    await room.play([4]);
    for (const socket of room.sockets) await socket.send({ type: 'leave' });
    return { ID: (await room.result()).split('/').at(-1) };
  },
  async games(me, run, line) {
    if (line.includes('/appeal')) return { ID: await appealable('games', me, line) };
    const player = line.includes('/reports') ? await newPlayer(site, `Rival of ${me.name}`) : me;
    const [, move] = /"move": ?"(\w)"/.exec(line) ?? [];
    const start = () => site.api('POST', '/games', {}, player.token);
    const resign = ({ id }) => site.api('POST', `/games/${id}/resign`, undefined, player.token);
    let game = await start();
    // The example's move must change the opening board, which is dealt at random.
    while (move && !slide(game.board.flat(), move)) game = await resign(game).then(start);
    if (/transcript|review/.test(line)) await resign(await playByApi(site, player, game.id, (at) => at.move_count > 0));
    return { ID: game.id };
  },
  async leagues(me) {
    const { code } = await site.api('POST', '/leagues', { name: 'Office' }, me.token);
    const member = await newPlayer(site, `Member of ${me.name}`);
    await site.api('PUT', `/leagues/${code}/members/me`, undefined, member.token);
    return { CODE: code, ID: member.id };
  },
};

test('every example on the API’s page works as it is printed', async (t) => {
  const run = await submitRun(site, await newPlayer(site, 'Author'), 20);
  // The run's date closes, so that anyone may see its moves.
  await site.setTime(site.now() + 3 * 24 * 60 * 60 * 1000);
  const page = await site.open(t, '/api/docs');
  const examples = await page.locator('.route pre').evaluateAll((all) => all.map((pre) => pre.textContent));
  const { paths } = await site.api('GET', '/openapi.json');
  assert.equal(examples.length, Object.values(paths).flatMap(Object.keys).length);

  const failures = [];
  for (const [index, line] of examples.entries()) {
    const me = await newPlayer(site, `Reader ${index}`);
    if (line.includes('/moderation/')) runAdmin(site, 'grant', me.id);
    const [, subject] = /\/(\w+)\/\$/.exec(line) ?? [];
    assert.ok(!subject || subject in SUBJECTS, `SUBJECTS has nothing for ${line}`);
    const status = await statusOf(line, { TOKEN: me.token, ...(await SUBJECTS[subject]?.(me, run, line, t)) });
    if (!/^(101|2\d\d)$/.test(status)) failures.push(`${status} ${line}`);
  }
  assert.deepEqual(failures, []);
});

/** The status of the answer to a curl line, which is ended there, since some answers never end. */
async function statusOf(line, variables) {
  const env = { ...process.env, no_proxy: '127.0.0.1', ...variables };
  const curl = spawn('sh', ['-c', `exec ${line} -sv`], { env, stdio: ['ignore', 'ignore', 'pipe'] });
  for await (const said of createInterface(curl.stderr)) {
    const [, status] = /^< HTTP\/\S+ (\d+)/.exec(said) ?? [];
    if (!status) continue;
    curl.kill();
    return status;
  }
  return 'no answer';
}
