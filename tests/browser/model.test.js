// Two simulated people share two devices and take random steps. Whatever they do, no run is stored under the wrong
// player, no name is replaced unasked, and each one's best finished run ends up ranked or plainly offered.
//
// Other seeds, and more steps: MODEL_SEEDS=a,b,c MODEL_STEPS=200 node --test tests/browser/model.test.js

import assert from 'node:assert/strict';
import { test } from 'node:test';

import { addDays } from '../../static/js/core/calendar.js';
import { dice } from '../js/support.js';
import { button, pickName } from './games.js';
import { useSite } from './harness.js';
import { loseNextAnswer } from './line.js';
import { Device } from './model/device.js';
import { dialogButton } from './players.js';

const SEEDS = (process.env.MODEL_SEEDS ?? '1,2').split(',');
const STEP_COUNT = Number(process.env.MODEL_STEPS ?? 50);

const site = useSite();
const today = () => new Date(site.now()).toISOString().slice(0, 10);

/** Each has its `weight` among those that are `possible`, and is given the world and one of its devices. */
const STEPS = {
  play: {
    weight: 3,
    async take({ roll }, device) {
      await device.toDaily();
      await device.play(roll, 12 + roll(20));
    },
  },
  finish: {
    weight: 6,
    async take({ roll }, device) {
      await device.toDaily();
      await device.play(roll, Infinity);
    },
  },
  submit: {
    weight: 4,
    possible: (_, device) => device.person && (device.knows || device.line.up),
    async take({ roll }, device) {
      await device.toDaily();
      const onBoard = await device.runOnBoard();
      const run = onBoard.game.moves ? onBoard : await device.play(roll, 12);
      await device.openCard();
      await device.submit(run, roll(2) === 0);
    },
  },
  name: {
    weight: 5,
    possible: ({ people }, device) => !device.person && device.line.up && people.some(({ token }) => !token),
    async take({ roll, people }, device) {
      await device.toDaily();
      const run = await device.play(roll, 12);
      await device.openCard();
      await device.takeName(people.find(({ token }) => !token));
      device.claim(run);
    },
  },
  'name over a forgotten one': {
    weight: 1,
    possible: (_, device) => device.person && device.line.up,
    async take({ roll }, device) {
      const { page, line } = device;
      await device.clearStorage();
      line.up = false;
      await device.toDaily();
      const run = await device.play(roll, 12);
      await device.openCard();
      await page.getByText('pick a name once you are back online').waitFor();
      line.up = true;
      await pickName(page, 'Somebody else');
      await dialogButton(page, 'Continue').click();
      device.knows = true;
      device.claim(run);
      await page.getByText(/^Submitted$|^Not sent yet: /).waitFor();
    },
  },
  'sign in': {
    weight: 5,
    possible: ({ people }, device) => !device.person && device.line.up && people.some(({ token }) => token),
    take: ({ people, roll }, device) => device.signIn(pick(roll, people.filter(({ token }) => token))),
  },
  'sign out': {
    weight: 4,
    possible: (_, device) => device.person && device.line.up,
    take: (_, device) => device.signOut(),
  },
  back: {
    weight: 3,
    async take(_, device) {
      await device.back();
      if (!device.line.up || !device.page.url().includes('/account')) return;
      const shown = await device.page.locator('#name').allTextContents();
      assert.deepEqual(shown, device.person ? [device.person.name] : []);
    },
  },
  reload: { weight: 2, take: (_, device) => device.page.reload() },
  'clear storage': { weight: 1, take: (_, device) => device.clearStorage() },
  'go offline': { weight: 2, possible: (_, device) => device.line.up, take: (_, device) => device.setOnline(false) },
  'go online': {
    weight: 6,
    possible: (_, device) => !device.line.up,
    async take(_, device) {
      await device.setOnline(true);
      await device.toDaily();
    },
  },
  'lose an answer': { weight: 3, take: (_, { line }) => loseNextAnswer(line, ({ method }) => method !== 'GET') },
  // Once only, so that every run's date is still open at the end.
  'pass midnight': {
    weight: 1,
    possible: ({ firstDay }) => today() === firstDay,
    async take({ devices }) {
      await site.setTime(`${addDays(today(), 1)}T00:01Z`);
      for (const { page } of devices.filter(({ page }) => page.url().includes('/daily'))) {
        await page.locator('#countdown', { hasText: 'Next in 23:' }).waitFor();
      }
    },
  },
};

const pick = (roll, choices) => choices[roll(choices.length)];

/** The server's runs of a person, with their moves. */
async function storedRuns({ id, token }) {
  const { runs } = await site.api('GET', `/players/${id}/runs?limit=100`);
  return Promise.all(runs.map((run) => site.api('GET', `/runs/${run.id}`, undefined, token)));
}

async function checkOwnersAndNames({ people, devices, played }) {
  for (const device of devices) {
    device.runs.forEach((run) => played.add(run));
    const token = await device.cookie();
    const name = token && (await site.api('GET', '/me', undefined, token)).name;
    assert.equal(name, device.person?.name, `who is signed in on the ${device.label}`);
  }
  for (const person of people.filter(({ token }) => token)) {
    for (const { date, moves, reasons } of await storedRuns(person)) {
      const source = [...played].find((run) => run.date === date && run.game.moves.startsWith(moves));
      assert.equal(source?.owner?.name, person.name, `whose run ${moves} is`);
      assert.deepEqual(reasons, []);
    }
  }
}

/** Sends the best finished run of each date by the control that the daily offers, unless it is ranked already. */
async function checkBestIsRankedOrOffered(device, person) {
  const { page } = device;
  const candidates = device.runs.filter(({ game, owner }) => game.over && (owner ?? person) === person);
  for (const date of new Set(candidates.map((run) => run.date))) {
    const [best] = candidates.filter((run) => run.date === date).sort((a, b) => b.game.score - a.game.score);
    const isAsGood = (run) => run.date === date && run.score >= best.game.score;
    const isRanked = async () => (await storedRuns(person)).some(isAsGood);
    await page.goto('/daily');
    await device.toDaily();
    await page.waitForFunction(
      (id) => !Object.keys(localStorage).some((key) => key.includes(':outbox:') && localStorage[key].includes(id)),
      person.id,
    );
    if (await isRanked()) continue;
    if ((await device.runOnBoard()) === best) {
      await page.locator('#standing', { hasText: 'Not submitted' }).waitFor();
      await button(page, 'Submit').click();
    } else {
      await page.locator('.unranked', { hasText: best.game.score.toLocaleString('en') }).getByRole('button').click();
    }
    await device.submit(best, false);
    assert.ok(await isRanked(), `${best.game.score} points of ${person.name} on ${date}`);
  }
}

for (const seed of SEEDS) {
  test(`no run or name is lost or misplaced in ${STEP_COUNT} random steps, from seed ${seed}`, async (t) => {
    await site.setTime(`${addDays(today(), 2)}T12:00Z`);
    const roll = dice(`model ${seed}`);
    const people = ['Ann', 'Ben'].map((name) => ({ name: `${name} ${seed}` }));
    const devices = await Promise.all(['phone', 'laptop'].map((label) => Device.open(site, t, label)));
    const world = { roll, people, devices, played: new Set(), firstDay: today() };
    const log = [];
    try {
      while (log.length < STEP_COUNT) {
        const device = pick(roll, devices);
        const possible = Object.entries(STEPS).filter(([, step]) => step.possible?.(world, device) ?? !step.possible);
        const [name, step] = pick(roll, possible.flatMap((entry) => Array(entry[1].weight).fill(entry)));
        log.push(`${device.label}: ${name}`);
        await step.take(world, device);
        await checkOwnersAndNames(world);
      }
      for (const device of devices) {
        device.line.loses = () => false;
        await device.setOnline(true);
        for (const person of people.filter(({ token }) => token)) {
          log.push(`${device.label}: the best runs of ${person.name}`);
          if (device.person && device.person !== person) await device.signOut();
          if (!device.person) await device.signIn(person);
          await checkBestIsRankedOrOffered(device, person);
          await checkOwnersAndNames(world);
        }
      }
    } catch (error) {
      t.diagnostic(`after ${log.join('; ')}`);
      throw error;
    }
  });
}
