// /race: a quick match, or choosing the goal and the board of a room.

import { byId } from '../ui/common/dom.js';
import { offerToMake } from '../ui/race/maker.js';
import { showOwnRooms } from '../ui/race/own-rooms.js';
import { offerQuickMatch } from '../ui/race/quick-match.js';

/** @type {Record<string, object>} */
const TILES = { shared: {}, sealed: { tiles: 'sealed' }, midgame: { tiles: 'sealed', begin: 'midgame' } };

const settings = byId('settings', HTMLFormElement);
/** @param {string} name */
const radios = (name) => /** @type {RadioNodeList} */ (settings.elements.namedItem(name));

/**
 * A crowded board is always 4×4, and already holds most of the tiles that a race could be to.
 * @param {Event} event
 */
function keepPossible({ target }) {
  const [tiles, size, goal] = ['tiles', 'size', 'goal'].map(radios);
  if (tiles.value !== 'midgame' || (size.value === '4' && goal.value.startsWith('seconds'))) return;
  if (/** @type {HTMLInputElement} */ (target).name !== 'tiles') tiles.value = 'sealed';
  else [size.value, goal.value] = ['4', goal.value.startsWith('seconds') ? goal.value : 'seconds:120'];
}

settings.addEventListener('change', keepPossible);
offerToMake('Make a room', () => {
  const chosen = new FormData(settings);
  const [kind, amount] = String(chosen.get('goal')).split(':');
  return { terms: { size: Number(chosen.get('size')), [kind]: Number(amount), ...TILES[String(chosen.get('tiles'))] } };
});
showOwnRooms();
offerQuickMatch();
