// Players, runs and pages for the tests of leaderboards, leagues and accounts.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';

import { dailySeed } from '../../static/js/core/calendar.js';
import { simpleGame } from '../js/support.js';
import { DAY } from './games.js';
import { BINARY } from './harness.js';

/** Runs `daily2048 admin` on the site's database, and returns what it prints. */
export function runAdmin(site, ...words) {
  return execFileSync(BINARY, ['admin', '--database', site.server.database, ...words]).toString();
}

/** Submits the first `length` moves of one simple game, so that more moves never score less. */
export function submitRun(site, { token }, length, date = DAY) {
  return site.api('POST', `/daily/${date}/runs`, { moves: simpleGame(dailySeed(date), 4, length).moves }, token);
}

/** Registers a player, with a run if `length` is given. */
export async function newPlayer(site, name, length, date = DAY) {
  const player = await site.api('POST', '/players', { name });
  if (length) await submitRun(site, player, length, date);
  return player;
}

/** A new tab at `path`, signed in as `player`. */
export async function openAs(site, t, player, path, options) {
  const page = await site.visitor(t, options);
  await site.signIn(page, player);
  await page.goto(path);
  return page;
}

export const rankedNames = (page) => page.locator('#ranks .name bdi').allTextContents();

export const dialogButton = (page, name) => page.getByRole('dialog').getByRole('button', { name, exact: true });

export async function assertFitsWidth(page) {
  const spare = await page.evaluate(() => document.documentElement.clientWidth - document.documentElement.scrollWidth);
  assert.equal(spare, 0, `${page.url()} scrolls sideways`);
}

/** Asserts that a QR code on the page is that of `text`. */
export async function assertEncodes(site, picture, text) {
  const request = { method: 'POST', headers: { 'Content-Type': 'application/json' }, body: JSON.stringify({ text }) };
  const { path } = await (await fetch(`${site.url}/qr`, request)).json();
  assert.equal(await picture.locator('path').getAttribute('d'), path);
}

/** The scores of the runs that the server has of a player, oldest first. */
export async function scoresOf(site, { id }) {
  return (await site.api('GET', `/players/${id}/runs`)).runs.map(({ score }) => score).reverse();
}

export async function signInWithCode(page, { token }) {
  await page.goto('/account');
  await page.getByLabel('Recovery code').fill(token);
  await page.keyboard.press('Enter');
  await page.getByText('Signed in as').waitFor();
}

export async function signOut(page) {
  await page.goto('/account');
  await page.getByRole('button', { name: 'Sign out here' }).click();
  await dialogButton(page, 'Sign out').click();
  await page.locator('#recover').waitFor();
}

/** Picks `choice` in one of the menus above a leaderboard: Record, Period, Players or Ranked among. */
export async function choose(page, menu, choice) {
  await page.getByRole('button', { name: `${menu}:` }).click();
  const link = page.locator('.menu:popover-open').getByText(choice, { exact: true });
  await Promise.all([page.waitForNavigation(), link.click()]);
}
