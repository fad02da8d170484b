import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { test } from 'node:test';

import { dailySeed } from '../../static/js/core/calendar.js';
import { Game } from '../../static/js/core/game.js';
import { HABITS } from '../../static/js/core/habits.js';
import { reviewLink } from '../../static/js/core/links.js';
import { MOVE_NAMES, explain } from '../../static/js/core/reasons.js';
import { costliest, turningPoint } from '../../static/js/core/review.js';
import { simpleGame } from '../js/support.js';
import { refuseAsBusy, skipCountdowns } from './busy.js';
import { DAY, button, pickName, resume, shows, stored } from './games.js';
import { BINARY, assertAccessible, pressQuickly, startServer, useSite } from './harness.js';
import { newPlayer, openAs, submitRun } from './players.js';

const site = useSite();
const admin = (...words) => execFileSync(BINARY, ['admin', '--database', site.server.database, ...words]).toString();
const replays = (page, { cells }) => page.locator(`.screen .board[data-cells="${cells}"]`).waitFor();

test('the result card leads to a replay, its turning point and costliest habit, and another try', async (t) => {
  // The tool at the start makes move numbers differ from places in the list.
  const game = new Game('a', 4);
  game.play('clear(2)');
  while ([...'LDRU'].some((direction) => game.play(direction)));
  const { steps, accuracy, habits } = await site.api('POST', '/review', { seed: 'a', moves: game.moves });
  const worst = costliest(steps, 3, [turningPoint(steps)]);

  const page = await resume(site, t, game);
  await page.getByRole('button', { name: 'See result' }).click();
  await page.getByRole('link', { name: 'Review' }).click();
  await page.locator('.verdict').getByText(accuracy.toFixed(1)).waitFor();
  const headings = await page.locator('#verdict h2').allTextContents();
  assert.deepEqual(headings, ['Where it began to go wrong', 'The habit that cost most']);
  assert.equal(await page.locator('#habit strong').textContent(), HABITS[habits[0].reason].name);
  const cards = await page.locator('.mistake').evaluateAll((all) =>
    all.map((card) => {
      const { arrow, worse, cells } = card.firstChild.dataset;
      const marks = [...card.firstChild.querySelectorAll('[role=cell]')].flatMap((slot, cell) =>
        slot.matches('.marked') ? cell : [],
      );
      return [arrow, worse, cells, card.querySelector('.why').textContent, marks];
    }),
  );
  const expected = worst.map((move) => {
    const { cells } = game.positionAt(move + 1);
    const { text, marks } = explain({ ...steps[move], cells });
    return [steps[move].best, steps[move].played, String(cells), text, [...new Set(marks)].sort((a, b) => a - b)];
  });
  assert.deepEqual(cards, expected);
  await page.getByRole('img', { name: 'The danger is highest' }).waitFor();
  const blunders = steps.filter(({ grade }) => grade === 'blunder').length;
  await page.getByRole('img', { name: `Blunders: ${blunders}.` }).waitFor();
  await assertAccessible(page);

  assert.equal(await button(page, 'Play on from this board').isVisible(), false);
  await page.keyboard.press('ArrowLeft');
  await replays(page, game.positionAt(game.actions.length - 1));
  await button(page, 'Play on from this board').waitFor();
  await page.getByLabel('Position in the game').fill('20');
  await button(page, 'One move on').click();
  await replays(page, game.positionAt(21));
  await page.getByLabel('Moves a second').selectOption('1000');
  await button(page.getByRole('main'), 'Play').click();
  await replays(page, game);
  await button(page.getByRole('main'), 'Play').waitFor();

  await button(page, 'Try again from here').first().click();
  await button(page, MOVE_NAMES[steps[worst[0]].best]).click();
  await page.locator('#answer').getByText(/is better than \w+, and is the best move/).waitFor();
  await page.getByRole('link', { name: 'Play on from here' }).click();
  await shows(page, game.positionAt(worst[0] + 1));
  assert.equal((await stored(page, 'run:4')).practice, true);
});

test('a long review comes in pages with progress, survives a failure, and adds up to the whole', async (t) => {
  const game = simpleGame('d', 5, 520);
  const whole = await site.api('POST', '/review', { seed: 'd', size: 5, moves: game.moves });
  const page = await site.visitor(t);
  let release;
  const held = new Promise((resolve) => (release = resolve));
  await page.route('**/v1/review', (route) =>
    route.request().postDataJSON().from === 0 ? route.continue() : held.then(() => route.abort()),
  );
  await page.goto(reviewLink(game));
  await page.getByText('Reviewing: 500 of 520 moves').waitFor();
  release();
  await page.getByText('The review stopped').waitFor();
  await page.unrouteAll({ behavior: 'wait' });
  await button(page, 'Try again').click();
  await page.locator('#verdict [role=status]').waitFor({ state: 'detached' });
  const figures = await page.locator('.verdict dd').evaluateAll((all) => all.map((dd) => dd.firstChild.data));
  const [accuracy, luck] = figures.map((text) => Number(text.replace('−', '-')));
  assert.ok(Math.abs(accuracy - whole.accuracy) < 0.06 && Math.abs(luck - whole.luck) < 0.06, String(figures));
});

test('a pasted JSON list is reviewed, however long a busy server makes it wait', async (t) => {
  const page = await site.visitor(t);
  await page.clock.install({ time: site.now() });
  let refusals = 6;
  await page.route('**/v1/review', (route) =>
    refusals-- > 0 ? refuseAsBusy(route, 429, refusals ? 1 : 20) : route.continue(),
  );
  await page.goto('/review');
  await page.getByLabel('Seed').fill('a');
  const moves = JSON.stringify(simpleGame('a', 4, 9).actions);
  await page.getByLabel('Moves', { exact: true }).fill(['```json', moves, '```'].join('\n'));
  await button(page, 'Review it').click();
  await page.getByText(/The server is busy. Asking again in \d+ s/).waitFor();
  await page.getByText('Reviewing: 0 of 9 moves').waitFor();
  await skipCountdowns(page, () => refusals < 0);
  await page.locator('.verdict').waitFor();
});

test('a typed game is checked before it is sent, and an open day is refused', async (t) => {
  const page = await site.open(t, '/review');
  await page.getByLabel('Seed').fill(dailySeed(DAY));
  await page.getByLabel('Moves', { exact: true }).fill('left, down, wasd');
  await button(page, 'Review it').click();
  await page.getByText('“w” at position 13').waitFor();
  await assertAccessible(page);
  await page.getByLabel('Moves', { exact: true }).fill(simpleGame(dailySeed(DAY), 4, 9).moves);
  await button(page, 'Review it').click();
  await page.getByText('The review stopped').waitFor();
  assert.equal(await button(page, 'Play on from this board').isVisible(), false);
});

test('an open day’s run shows its owner habits, accuracy, luck and why it moved, and others no moves', async (t) => {
  const game = simpleGame(dailySeed(DAY));
  const player = await site.api('POST', '/players', { name: 'Owner' });
  const { id } = await site.api('POST', `/daily/${DAY}/runs`, { moves: game.moves }, player.token);
  admin('set-division', id, 'freestyle');

  const owner = await site.visitor(t);
  await site.signIn(owner, player);
  await owner.goto(`/runs/${id}`);
  await owner.getByText('ranked in Freestyle. A moderator moved it there.').waitFor();
  await owner.getByText('opens when the day has closed').waitFor();
  assert.deepEqual(await owner.locator('.verdict dt').allTextContents(), ['Accuracy', 'Luck']);
  const { habits } = await site.api('GET', `/runs/${id}/review`, undefined, player.token);
  assert.equal(await owner.locator('#habit strong').textContent(), HABITS[habits[0].reason].name);
  assert.equal(await owner.locator('.mistake, .plot, #grades path, #verdict button').count(), 0);
  await assertAccessible(owner);

  const other = await site.open(t, `/runs/${id}`);
  await replays(other, game);
  await other.getByText('The moves are private').waitFor();
  await button(other, 'Report').click();
  await pickName(other, 'Reporter');
  await other.getByLabel('What seems wrong').fill('Too good to be true');
  await assertAccessible(other);
  await button(other, 'Send report').click();
  await other.getByText('The report has been sent').waitFor();
  assert.match(admin('reports'), /Too good to be true/);
  assert.equal(await other.locator('#transport').isVisible(), false);
  assert.equal(await other.getByText('ranked in Freestyle').count(), 0);
});

test('a closed day’s run shows anyone its replay and costliest moves', async (t) => {
  const server = await startServer({ copyOf: new URL('../data/schema-3.db', import.meta.url) });
  t.after(server.stop);
  const get = async (path) => (await fetch(`${server.url}/api/v1${path}`)).json();
  const [{ run_id: id }] = (await get('/daily/2026-12-13/leaderboard')).entries;
  const [run, { accuracy }] = [await get(`/runs/${id}`), await get(`/runs/${id}/review`)];
  const game = Game.replay(dailySeed(run.date), 4, run.moves);

  const page = await site.open(t, `/runs/${id}`, { baseURL: server.url });
  await page.locator('.verdict').getByText(accuracy.toFixed(1)).waitFor();
  await page.locator('#verdict .mistake').waitFor();
  await page.getByLabel('Position in the game').fill('20');
  await replays(page, game.positionAt(20));
  await assertAccessible(page);
});

test('the list of recent games has an open daily, from this device and from another', async (t) => {
  const player = await newPlayer(site, 'Two devices');
  const { date } = await site.api('GET', '/daily/today');
  const { id } = await submitRun(site, player, 1000, date);
  const page = await openAs(site, t, player, '/daily');
  await pressQuickly(page, simpleGame(dailySeed(date), 4, Infinity, 'RDLU').moves);
  await page.locator('#result').waitFor();
  await page.goto('/review');
  const submitted = page.locator(`#recent a[href="/runs/${id}"]`);
  await submitted.waitFor();
  await page.locator('#recent a[href^="/daily/"]').click();
  await button(page, 'Submit as Two devices').waitFor();

  await site.setTime(site.now() + 3 * 24 * 3_600_000);
  await page.goto('/review');
  await page.locator('#recent a[href^="/review#"]').waitFor();
  await submitted.waitFor();
  assert.equal(await page.locator('#recent a').count(), 2);
});
