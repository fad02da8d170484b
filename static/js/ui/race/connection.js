// The warning that a race's connection is lost.

import { counted } from '../../core/format.js';
import { connectionWarning } from '../../core/race-status.js';
import { byId, setText } from '../common/dom.js';

/** A connection that is back within this time goes unmentioned, unless moves are waiting for it. */
const WARNING_DELAY = 800;

/**
 * @param {import('../../io/race-client.js').RaceClient} client
 * @param {boolean} [isGameLost] Whether a sealed game's own socket is down.
 */
export function showConnection({ lostAt, timeLeft, own }, isGameLost = false) {
  const unsent = lostAt !== null && timeLeft !== null && own ? own.unsent : 0;
  const isLost = lostAt !== null && (unsent > 0 || performance.now() > lostAt + WARNING_DELAY);
  const isStuck = isGameLost && (timeLeft ?? 0) > 0;
  // Only on shared tiles can one play on without the server.
  const warning = isLost ? connectionWarning(own || (timeLeft ?? 0) <= 0 ? timeLeft : null) : '';
  setText(byId('connection'), isStuck ? 'Reconnecting… The board takes no moves until then.' : warning);
  byId('connection').dataset.unsent = unsent ? ` ${counted(unsent, 'move')} to send.` : '';
}
