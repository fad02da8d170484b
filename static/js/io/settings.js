// The player's preferences on this device.

import { onOtherTabWrite, read, write } from './storage.js';

const DEFAULTS = {
  /** `auto`, `light` or `dark`. theme.js reads it too, before the first paint. */
  theme: 'auto',
  /** The tiles' colours: `vivid` or `warm`. theme.js reads it too. */
  tiles: 'vivid',
  /** `off`, `fast`, `normal` or `slow`. */
  speed: 'normal',
  sound: false,
  vibration: false,
  /** Whether the four move buttons are on show, and not only there for assistive technology. */
  buttons: false,
  /** The size of free play last chosen. */
  size: 4,
  /** Whether daily runs are submitted without asking. */
  autoSubmit: false,
  /** Whether the player has agreed that a hint sends the board to the server. */
  hints: false,
};

/** @typedef {typeof DEFAULTS} Settings */

/** @returns {Settings} */
function load() {
  const stored = read('settings') ?? {};
  const kept = Object.entries(DEFAULTS).filter(([name, value]) => typeof stored[name] === typeof value);
  return { ...DEFAULTS, ...Object.fromEntries(kept.map(([name]) => [name, stored[name]])) };
}

/** @type {Readonly<Settings>} */
export const settings = load();

onOtherTabWrite((key) => key === 'settings' && Object.assign(settings, load()));
// A page that Back brings out of memory has missed those writes.
addEventListener('pageshow', ({ persisted }) => persisted && Object.assign(settings, load()));

/** @param {Partial<Settings>} changes */
export function changeSettings(changes) {
  Object.assign(settings, changes);
  // What a later release has stored beside these is kept.
  write('settings', { ...read('settings'), ...changes });
}
