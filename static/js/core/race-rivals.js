// Whose boards a visitor sees beside their own.

/** @import { Racer, Room, Seat, Standing } from './race.js' */

/**
 * @typedef {object} Rival
 * @property {Racer} player
 * @property {boolean} bot
 * @property {Seat} [seat] A large room tells of its seats later than of its scores.
 * @property {Standing} [standing] None before the start.
 */

/** Up to this many racers, every board is shown. */
export const SMALL_ROOM = 8;
const NEIGHBOURS = 3;

/**
 * In rank order. In a large room a racer gets the leader and the rivals just ahead and behind, and others the leaders.
 * @param {Room} room
 * @param {Standing[]} standings
 * @param {number} total How many are playing.
 * @returns {Rival[]}
 */
export function rivalsOf({ seats, you, format }, standings, total) {
  if (standings.length === 0) {
    const others = seats.filter(({ player, left }) => player.id !== you && !left);
    // Neither seat of a match has a name yet, and only a bot's is surely not the player's.
    const shown = format === 'match' && you ? [others.find(({ bot }) => bot) ?? others[0]].filter(Boolean) : others;
    return seats.length > SMALL_ROOM ? [] : shown.map((seat) => ({ player: seat.player, bot: seat.bot, seat }));
  }
  const own = standings.find(({ player }) => player.id === you);
  let shown = standings.filter((standing) => standing !== own);
  if (own && total > SMALL_ROOM) {
    const nearest = [...shown].sort((a, b) => Math.abs(a.rank - own.rank) - Math.abs(b.rank - own.rank));
    const chosen = [...new Set([shown[0], ...nearest])].slice(0, NEIGHBOURS);
    shown = shown.filter((standing) => chosen.includes(standing));
  }
  return shown.slice(0, SMALL_ROOM).map((standing) => {
    const { player, bot } = standing;
    return { player, bot, seat: seats.find((seat) => seat.player.id === player.id), standing };
  });
}
