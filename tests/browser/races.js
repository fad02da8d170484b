// Rooms, simulated racers and a faulty connection, for the tests of races.

import assert from 'node:assert/strict';

import { slideStep } from '../../static/js/core/step.js';
import { KEYS, readBoard } from './harness.js';
import { newPlayer, openAs } from './players.js';

export const button = (page, name) => page.getByRole('button', { name, exact: true });

export const dealt = (page) => page.locator('#board .tile:not([data-value="0"])').first().waitFor();

export async function until(holds, pause = 50) {
  for (let tries = 0; !(await holds()); tries++) {
    assert.ok(tries * pause < 30_000, `never happened: ${holds}`);
    await new Promise((resolve) => setTimeout(resolve, pause));
  }
}

export const codeOf = (page) => new URL(page.url()).pathname.split('/').at(-1);

/** Moves the time on. */
export const skip = (site, seconds) => site.setTime(site.now() + 1000 * seconds);

/** Keeps the time from running on until `work` is done, so that a slow machine misses no short wait. */
export async function withTimeHeld(site, work) {
  const time = site.now();
  let isDone = false;
  const held = until(async () => isDone || void (await site.setTime(time)), 500);
  await Promise.all([work().finally(() => (isDone = true)), held]);
}

const stepsFrom = (cells) => [...'LDRU'].map((move) => slideStep(cells, move)).filter(Boolean);
const mostPoints = (cells) => Math.max(0, ...stepsFrom(cells).map(({ gained }) => gained));

/**
 * Plays a sealed game until it has scored `least`, and gives the board then. Each move is for the most points, now or
 * else with the next, as a crowded board can fill before its first merge.
 */
export async function playSealed(page, least = 4) {
  await dealt(page);
  for (;;) {
    const board = await readBoard(page);
    if (board.score >= least) return board;
    const steps = stepsFrom(board.cells);
    const [step] = steps.sort((a, b) => b.gained - a.gained || mostPoints(b.after) - mostPoints(a.after));
    assert.ok(step, `the game is over at ${board.score}`);
    await page.keyboard.press(KEYS[step.action]);
    // The slide shows at once, and the new tile when the server has dealt it.
    const sum = (cells) => cells.reduce((total, value) => total + value);
    await until(async () => sum((await readBoard(page)).cells) > sum(board.cells), 5);
  }
}

/** A room, and the page of its maker, who has a seat. `prepare` gets the page before it opens the room. */
export async function hostRoom(site, t, name, terms, { options, prepare } = {}) {
  const player = await newPlayer(site, name);
  const { code } = await site.api('POST', '/races', terms, player.token);
  const page = await openAs(site, t, player, '/offline', options);
  await prepare?.(page);
  await page.goto(`/race/${code}`);
  await button(page, 'I’m ready').waitFor();
  const exported = async () => (await site.api('GET', '/me/export', undefined, player.token)).races[0];
  const room = () => site.api('GET', `/races/${code}`);
  return { player, code, page, room, exported, stored: async () => (await exported()).seat.moves };
}

/** A player alone in a race with a bot, which has just started. */
export async function againstABot(site, t, name, terms, settings) {
  const race = await hostRoom(site, t, name, terms, settings);
  await button(race.page, 'Easy').click();
  await race.page.getByRole('listitem').filter({ hasText: 'easy bot' }).waitFor();
  await button(race.page, 'I’m ready').click();
  await dealt(race.page);
  return { ...race, seed: (await race.exported()).seed };
}

/** For each test, the one page that holds its simulated racers' sockets. */
const socketPages = new WeakMap();

/** A new player on a socket that the test controls, once the room has answered. */
export async function simulatedRacer(site, t, name, code) {
  if (!socketPages.has(t)) socketPages.set(t, await site.open(t, '/offline'));
  const page = socketPages.get(t);
  const { token } = await newPlayer(site, name);
  await page.context().clearCookies();
  const connect = async ({ token, code }) => {
    const headers = { 'Content-Type': 'application/json' };
    await fetch('/api/v1/session', { method: 'POST', headers, body: JSON.stringify({ token }) });
    const socket = new WebSocket(`ws://${location.host}/api/v1/races/${code}/socket`);
    await new Promise((resolve, reject) => Object.assign(socket, { onmessage: resolve, onerror: reject }));
    return socket;
  };
  const socket = await page.evaluateHandle(connect, { token, code });
  return {
    send: (message) => socket.evaluate((open, text) => open.send(text), JSON.stringify(message)),
    close: () => socket.evaluate((open) => open.close()),
  };
}

export async function readyRacer(site, t, name, code) {
  const racer = await simulatedRacer(site, t, name, code);
  await racer.send({ type: 'ready' });
  return racer;
}

/**
 * Stands between a page and its sockets. While `line.state` is `silent`, connections stay open and carry nothing, and
 * never do again; while it is `cut`, new ones are refused.
 */
export function faultyLine() {
  const open = [];
  const line = {
    state: 'up',
    prepare: (page) => page.routeWebSocket(/socket/, relay),
    async cut() {
      line.state = 'cut';
      await Promise.all(open.splice(0).map((socket) => socket.close()));
    },
  };
  function relay(socket) {
    if (line.state === 'cut') return socket.close();
    if (line.state === 'silent') return socket.onMessage(() => {});
    open.push(socket);
    const server = socket.connectToServer();
    let isSilent = false;
    const carries = () => !(isSilent ||= line.state === 'silent');
    socket.onMessage((message) => carries() && server.send(message));
    server.onMessage((message) => carries() && socket.send(message));
    return undefined;
  }
  return line;
}
