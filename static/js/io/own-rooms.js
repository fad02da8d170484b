// The device's list of a player's rooms.
//
//   rooms:PLAYER   {rooms}, while there are any

import { withRoom } from '../core/own-rooms.js';
import { read, remove, write } from './storage.js';

/** @param {string} playerId */
const keyOf = (playerId) => `rooms:${playerId}`;

/**
 * @param {string} playerId
 * @returns {import('../core/own-rooms.js').OwnRoom[]}
 */
export function ownRooms(playerId) {
  const rooms = read(keyOf(playerId))?.rooms;
  return Array.isArray(rooms) ? rooms.filter((room) => typeof room?.code === 'string') : [];
}

/**
 * @param {string} playerId
 * @param {string} code
 * @param {import('../core/race.js').Room} room
 */
export function noteRoom(playerId, code, room) {
  const rooms = withRoom(ownRooms(playerId), code, room, playerId, Date.now());
  if (rooms.length === 0) forgetRoomsOf(playerId);
  else write(keyOf(playerId), { rooms });
}

/** @param {string} playerId */
export const forgetRoomsOf = (playerId) => remove(keyOf(playerId));
