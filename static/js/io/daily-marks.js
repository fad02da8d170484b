// A date's scores to beat.

import { ownMarks } from '../core/marks.js';
import { loadRanked } from './daily-runs.js';
import { friendOn, onFriendChange } from './friends.js';
import { houseMarks, loadHouse } from './house.js';
import { confirmedPlayer } from './player.js';
import { readBests } from './saves.js';
import { keysStarting } from './storage.js';

/** The player whose other days the server has told of. */
let toldOf = '';
/** @type {(() => void)[]} */
const listeners = [];
const tell = () => listeners.forEach((listener) => listener());
onFriendChange(tell);

/** @param {() => void} listener */
export function onMarksChange(listener) {
  listeners.push(listener);
}

/**
 * Those that are known so far, lowest first. It reads every day's record, which is too slow to do with each move.
 * @param {string} date
 */
export function marksOf(date) {
  const dates = new Set(keysStarting('best:daily:').map((key) => key.split(':')[2]));
  const others = [...dates].filter((other) => other !== date).sort();
  const own = ownMarks(others.map((other) => readBests(`daily:${other}`).plain));
  const friend = friendOn(`daily:${date}`);
  return [...houseMarks(date), ...own, ...(friend ? [friend] : [])].sort((a, b) => a.score - b.score);
}

/**
 * Asks for what is still missing. The game is whole without any of it, so a failure only waits for the next call.
 * @param {string} date
 */
export async function loadMarks(date) {
  await Promise.all([loadHouse(date).then((isNew) => isNew && tell()), loadOtherDays()]);
}

async function loadOtherDays() {
  const player = await confirmedPlayer();
  if (!player || player.id === toldOf) return;
  const answered = await Promise.all([loadRanked(player), loadRanked(player, undefined, 'best')]);
  if (answered.every(Boolean)) toldOf = player.id;
  tell();
}
