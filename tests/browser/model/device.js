// One browser of the model test: what a person can do with it, and what the model knows to be true of it.

import assert from 'node:assert/strict';

import { dailySeed } from '../../../static/js/core/calendar.js';
import { Game } from '../../../static/js/core/game.js';
import { button, pickName, stored } from '../games.js';
import { pressQuickly } from '../harness.js';
import { installed, openLine } from '../line.js';
import { dialogButton } from '../players.js';

/** Waits for the first of several locators to be visible, and gives its key. */
async function firstOf(locators) {
  const entries = Object.entries(locators);
  for (;;) {
    await entries.map(([, locator]) => locator.filter({ visible: true })).reduce((a, b) => a.or(b)).first().waitFor();
    for (const [key, locator] of entries) if (await locator.first().isVisible()) return key;
  }
}

export class Device {
  /** The person whose cookie it holds. */
  person = null;
  /** Whether its pages can know that: not after its storage was cleared, until it reaches the server. */
  knows = true;
  /** The runs in its storage, oldest first: `{id, date, game, owner}`. */
  runs = [];

  static async open(site, t, label) {
    const line = await openLine(site, t);
    const page = await site.open(t, '/daily', { baseURL: line.url, serviceWorkers: 'allow', reducedMotion: 'reduce' });
    await installed(page);
    return Object.assign(new Device(), { line, page, label });
  }

  get player() {
    return this.knows ? this.person : null;
  }

  /** Closes any dialog and goes to the daily, which must come to know who is signed in. */
  async toDaily() {
    const { page } = this;
    if (!page.url().includes('/daily')) await page.goto('/daily');
    await page.locator('#board[data-cells]').waitFor();
    this.knows ||= this.line.up;
    const isKnown = (id) => JSON.parse(localStorage.getItem('daily2048:player'))?.id === id;
    await page.waitForFunction(isKnown, this.player?.id);
    while ((await page.locator('dialog').count()) > 0) await page.keyboard.press('Escape');
  }

  /** The model's run for what is on the board, which must not be another player's. */
  async runOnBoard() {
    const date = await this.page.locator('#date').getAttribute('datetime');
    const { id, moves } = await stored(this.page, `run:daily:${date}`);
    const run = this.runs.find((run) => run.id === id) ?? { id, date, game: new Game(dailySeed(date), 4), owner: null };
    assert.equal(moves, run.game.moves, 'the board has the moves that were played');
    assert.ok(!run.owner || run.owner === this.person, `the board shows a run of ${run.owner?.name}`);
    return run;
  }

  /** Makes up to `count` random moves, in a new attempt if the last is over. */
  async play(roll, count) {
    if ((await this.runOnBoard()).game.over) await button(this.page, 'New attempt').click();
    const run = await this.runOnBoard();
    const from = run.game.moves.length;
    while (!run.game.over && run.game.moves.length < from + count) run.game.play('LDRU'[roll(4)]);
    if (!this.runs.includes(run)) this.runs.push(run);
    run.owner ??= this.player;
    await pressQuickly(this.page, run.game.moves.slice(from));
    if (run.game.over) await this.page.locator('#result').waitFor();
    return run;
  }

  async openCard() {
    if (!(await this.page.locator('#result').isVisible())) await this.page.locator('#submit').click();
    await this.page.locator('#result').waitFor();
  }

  /** A submitted run is its sender's, and so are the attempts without a name that the card sends with it. */
  claim(run) {
    for (const other of this.runs.slice(0, this.runs.indexOf(run) + 1)) {
      if (other.date === run.date) other.owner ??= this.person;
    }
  }

  /** Submits the run of the open card, if it offers to. `always` is the answer about later runs. */
  async submit(run, always) {
    const card = this.page.locator('#result');
    const offer = card.getByRole('button', { name: /^Submit as/ });
    const settled = card.getByText(/^Submitted$|^Not sent yet/);
    if ((await firstOf({ offer, settled })) === 'settled') return;
    assert.equal(await offer.textContent(), `Submit as ${this.person.name}`);
    await card.getByLabel('From now on').setChecked(always);
    this.claim(run);
    await offer.click();
    await settled.first().waitFor();
  }

  /** Types a name into the form on show, again if an answer is lost, and keeps the recovery code. */
  async takeName(person) {
    const { page } = this;
    const [code, error] = [page.locator('details.keep-code'), page.locator('.name-form .error:not(:empty)')];
    for (;;) {
      await pickName(page, person.name);
      if ((await firstOf({ code, error })) === 'code') break;
      assert.match(await error.textContent(), /cannot be reached/);
    }
    person.token = await code.locator('code').textContent();
    person.id = (await stored(page, 'player')).id;
    this.person = person;
  }

  async signIn(person) {
    const { page } = this;
    await page.goto('/account');
    const [done, error] = [page.locator('#name'), page.locator('#recover-error:not(:empty)')];
    do {
      await page.getByLabel('Recovery code').fill(person.token);
      await page.keyboard.press('Enter');
    } while ((await firstOf({ done, error })) === 'error');
    await page.waitForLoadState();
    [this.person, this.knows] = [person, true];
  }

  async signOut() {
    const { page } = this;
    const [done, error] = [page.locator('#recover'), page.getByText('The server cannot be reached')];
    do {
      await page.goto('/account');
      await button(page, 'Sign out here').click();
      await dialogButton(page, 'Sign out').click();
    } while ((await firstOf({ done, error })) === 'error');
    await page.waitForLoadState();
    [this.person, this.knows] = [null, true];
  }

  /** Goes back, and waits for a page that draws itself again. */
  async back() {
    const { page } = this;
    await page.evaluate(() => {
      window.left = navigation.canGoBack;
      if (window.left) setTimeout(() => history.back());
    });
    await page.waitForFunction(() => {
      const returned = performance.getEntriesByType('navigation')[0].type === 'back_forward';
      const isPersonal = document.querySelector('link[href$="/viewer.js"]');
      return !window.left && document.readyState === 'complete' && !(returned && isPersonal);
    });
  }

  /** As Safari does after a week away: the cookie stays. */
  async clearStorage() {
    // From an address that runs no script: a page would write its run, or the server's answer, down again.
    await this.page.goto('/sw.js');
    await this.page.evaluate(() => localStorage.clear());
    [this.runs, this.knows] = [[], false];
  }

  async setOnline(up) {
    // The offline page would reload by itself, in the middle of a later step.
    if (up && !this.line.up) await this.toDaily();
    this.line.up = up;
    await this.page.evaluate((type) => dispatchEvent(new Event(type)), up ? 'online' : 'offline');
  }

  async cookie() {
    return (await this.page.context().cookies()).find(({ name }) => name.startsWith('daily2048'))?.value;
  }
}
