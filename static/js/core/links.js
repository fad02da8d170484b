// Addresses that carry a game. Moves go after the `#`, which a browser does not send to the server.

/** @typedef {{seed: string, size: number, moves: string}} Played */

/** @param {Played} game */
const fragment = ({ seed, size, moves }) => new URLSearchParams({ size: String(size), seed, moves });

/** @param {Played} game */
export const reviewLink = (game) => `/review#${fragment(game)}`;

/**
 * Free play from the end of a move list.
 * @param {Played} game
 */
export const retryLink = (game) => `/#${fragment(game)}`;

/**
 * Free play from the start, on the same tiles.
 * @param {Omit<Played, 'moves'>} game
 */
export const seedLink = ({ seed, size }) => `/?${new URLSearchParams({ size: String(size), seed })}`;

/**
 * A sealed game of this size, if there are such.
 * @param {number} size
 */
export const sealedLink = (size) => (size === 5 ? '/sealed?size=5' : '/sealed');

/**
 * A board in an address: rows parted by slashes, tiles by commas.
 * @param {(readonly number[])[]} rows
 */
export const boardParameter = (rows) => rows.map((row) => row.join(',')).join('/');

/**
 * A link with a score to beat that the server does not hold. It names the player by id, and so can put no words of its
 * own on the page.
 * @param {string} path
 * @param {number} score
 * @param {string} [playerId]
 */
export function withScore(path, score, playerId) {
  const query = new URLSearchParams({ score: String(score), ...(playerId && { from: playerId }) });
  return `${path}${path.includes('?') ? '&' : '?'}${query}`;
}
