// A TCP proxy between a browser and the tests' server, which adds delay and can lose all that it carries.

import { once } from 'node:events';
import { connect, createServer } from 'node:net';

/** Starts a proxy to `target` that lasts for the test `t`. Half of `roundTrip` is added each way. */
export async function slowLine(t, target, roundTrip) {
  const { hostname, port } = new URL(target);
  const connections = new Set();
  let isDown = false;
  let isCut = false;

  const server = createServer({ noDelay: true }, (near) => {
    if (isCut) return void near.destroy();
    const far = connect({ host: hostname, port, noDelay: true });
    const connection = { ends: [near, far], up: !isDown, down: !isDown };
    connections.add(connection);
    for (const [from, to, way] of [[near, far, 'up'], [far, near, 'down']]) {
      from.on('data', (data) => connection[way] && setTimeout(() => to.write(data), roundTrip / 2));
      from.on('close', () => connection[way] && setTimeout(() => to.end(), roundTrip / 2));
      from.on('error', () => {});
    }
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const resetAll = () => {
    for (const { ends } of connections) for (const end of ends) end.destroy();
    connections.clear();
  };
  t.after(() => {
    server.close();
    resetAll();
  });

  return {
    url: `http://127.0.0.1:${server.address().port}`,
    /** From now on nothing arrives, and neither end is told. With `ways`, open connections lose only those. */
    goSilent(ways = ['up', 'down']) {
      isDown = true;
      for (const connection of connections) for (const way of ways) connection[way] = false;
    },
    /** From now on every connection, open or new, is reset. */
    cut() {
      isCut = true;
      resetAll();
    },
    /** New connections work again. The old ones are reset, as by a change of network. */
    restore() {
      isDown = isCut = false;
      resetAll();
    },
  };
}
