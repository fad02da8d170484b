// /race/{code}/projector: a room for the wall, from its code and countdown to its podium.

import { sentence } from '../core/format.js';
import { currentPlayer, onPlayerChange } from '../io/player.js';
import { RaceClient } from '../io/race-client.js';
import { byId } from '../ui/common/dom.js';
import { toast } from '../ui/common/notices.js';
import { showConnection } from '../ui/race/connection.js';
import { HostControls } from '../ui/race/host.js';
import { Wall } from '../ui/race/wall.js';

const ignore = () => {};
const client = new RaceClient(byId('projector').dataset.code ?? '', {
  onChange: () => (frame ||= requestAnimationFrame(draw)),
  onGame: ignore,
  onSealedGame: ignore,
  onRefused: (detail) => toast(sentence(detail)),
  onPlayerInDoubt: ignore,
  onGone: () => location.reload(),
}, { isWall: true });
const hostControls = new HostControls(client);
const wall = new Wall(client);

let frame = 0;

function draw() {
  frame = 0;
  if (client.room) {
    wall.show(client.room);
    hostControls.show(client.room);
  }
  tick();
}

function tick() {
  if (client.room) wall.tick(client.room, client.now());
  client.flush();
  showConnection(client);
}

const connect = () => client.connect(currentPlayer()?.id ?? null, true);
/** Where the browser does not allow it, the screen's own settings decide. */
const stayAwake = () => document.hidden || navigator.wakeLock?.request().catch(ignore);

byId('full-screen').hidden = !document.fullscreenEnabled;
byId('full-screen').addEventListener('click', () => document.documentElement.requestFullscreen().catch(ignore));
document.addEventListener('visibilitychange', stayAwake);
onPlayerChange(connect);
stayAwake();
connect();
setInterval(tick, 100);
