// The settings dialog. A change applies at once.

import { capitalised } from '../../core/format.js';
import { currentPlayer } from '../../io/player.js';
import { changeSettings, settings } from '../../io/settings.js';
import { openDialog } from '../common/dialog.js';
import { h, withName } from '../common/dom.js';
import { sound } from './feedback.js';
import './dialog-styles.js';

/** @param {Partial<import('../../io/settings.js').Settings>} changes */
function change(changes) {
  changeSettings(changes);
  const { theme, tiles, buttons } = settings;
  Object.assign(document.documentElement.dataset, { theme, tiles, buttons });
  if (changes.sound) sound(({ moveSound }) => moveSound(64));
  if (changes.vibration) navigator.vibrate(25);
}

/**
 * @param {'theme' | 'tiles' | 'speed'} name
 * @param {string} legend
 * @param {string[]} values
 */
function choice(name, legend, values) {
  const option = (/** @type {string} */ value) => {
    const onchange = () => change({ [name]: value });
    const radio = h('input', { type: 'radio', name, value, checked: settings[name] === value, onchange });
    return h('label', {}, radio, capitalised(value));
  };
  return h('fieldset', {}, h('legend', {}, legend), h('div', { class: 'tabs radios' }, ...values.map(option)));
}

/**
 * @param {'sound' | 'vibration' | 'buttons' | 'autoSubmit'} name
 * @param {string | Node} label
 */
function toggle(name, label) {
  const box = h('input', { type: 'checkbox', checked: settings[name] });
  box.addEventListener('change', () => change({ [name]: box.checked }));
  return h('label', { class: 'check' }, box, label);
}

/** A sample of the chosen colours, since the dialog may cover the board. */
function ladder() {
  const tile = (/** @type {number} */ value) => h('span', { class: 'tile chip', 'data-value': value }, String(value));
  return h('p', { class: 'actions fine', 'aria-hidden': 'true' }, ...[2, 8, 32, 128, 512, 2048].map(tile));
}

export function showSettings() {
  const player = currentPlayer();
  const reduced = matchMedia('(prefers-reduced-motion: reduce)').matches;
  openDialog(
    'Settings',
    choice('theme', 'Theme', ['auto', 'light', 'dark']),
    choice('tiles', 'Tile colours', ['vivid', 'warm']),
    ladder(),
    choice('speed', 'Animation', ['off', 'fast', 'normal', 'slow']),
    reduced && h('p', { class: 'fine' }, 'Your device asks for reduced motion, so nothing is animated.'),
    h(
      'div',
      { class: 'stack tight' },
      toggle('sound', 'Sound'),
      'vibrate' in navigator && toggle('vibration', 'Vibration'),
      toggle('buttons', 'Show buttons for the four moves'),
      player && toggle('autoSubmit', withName('Submit my daily runs as {name} without asking', player.name)),
    ),
  );
}
