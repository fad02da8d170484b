// Rounds played to their end by simulated racers, for the tests of results.

import { Game } from '../../static/js/core/game.js';
import { until } from './races.js';
import { legalMove, playByApi } from './sealed-games.js';

/** A player's socket, which the page `holder` keeps open. */
async function seat(holder, { token }, code) {
  await holder.context().clearCookies();
  const connect = async ({ token, code }) => {
    const headers = { 'Content-Type': 'application/json' };
    await fetch('/api/v1/session', { method: 'POST', headers, body: JSON.stringify({ token }) });
    const [socket, latest] = [new WebSocket(`ws://${location.host}/api/v1/races/${code}/socket`), {}];
    socket.addEventListener('message', ({ data }) => (latest[JSON.parse(data).type] = JSON.parse(data)));
    await new Promise((resolve, reject) => Object.assign(socket, { onmessage: resolve, onerror: reject }));
    return { socket, latest };
  };
  const line = await holder.evaluateHandle(connect, { token, code });
  return {
    send: (message) => line.evaluate(({ socket }, text) => socket.send(text), JSON.stringify(message)),
    /** The latest message of a type, once there is one that has not been taken. */
    async take(type) {
      await until(() => line.evaluate(({ latest }, type) => type in latest, type));
      return line.evaluate(({ latest }, type) => [latest[type], delete latest[type]][0], type);
    },
  };
}

/** Plays until the score is reached or the game is over. */
async function playTo(site, player, socket, { game: id, seed, size }, score) {
  if (id) return playByApi(site, player, id, (game) => game.score >= score);
  const game = Game.replay(seed, size, '');
  while (game.score < score && !game.over) game.play(legalMove(game.cells));
  await socket.send({ type: 'moves', from: 0, moves: game.moves });
  return socket.take('ack');
}

/** A room of ten-minute rounds in which `players` sit. The first makes it on these terms; with none, it is a match. */
export async function roomOf(site, t, players, terms) {
  const holder = await site.open(t, '/offline');
  const sockets = [];
  let code = terms && (await site.api('POST', '/races', { seconds: 600, ...terms }, players[0].token)).code;
  for (const player of players) {
    if (!terms) ({ code } = await site.api('POST', '/matches', undefined, player.token));
    sockets.push(await seat(holder, player, code));
  }
  const state = () => site.api('GET', `/races/${code}`);
  const skip = (seconds) => site.setTime(site.now() + 1000 * seconds);
  const room = {
    code,
    sockets,
    state,
    /** Starts the next round, in which each player passes their score after ten seconds. */
    async play(scores) {
      const { format, seats } = await state();
      if (format === 'tournament') await sockets[0].send({ type: 'start_now' });
      if (format === 'casual') await Promise.all(sockets.map((socket) => socket.send({ type: 'ready' })));
      if (format === 'match' && seats.length === 1) await skip(8);
      await until(async () => ['countdown', 'running'].includes((await state()).status));
      await skip(3);
      const starts = await Promise.all(sockets.map((socket) => socket.take('start')));
      await skip(10);
      for (const [i, score] of scores.entries()) await playTo(site, players[i], sockets[i], starts[i], score);
    },
    /** The path of the round's result, once it has ended. */
    result: async () => `/results/${(await sockets[0].take('finished')).result}`,
    async round(scores) {
      await room.play(scores);
      await skip(600);
      return room.result();
    },
  };
  return room;
}
