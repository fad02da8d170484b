// The list of keys.

import { openDialog } from '../common/dialog.js';
import { h } from '../common/dom.js';
import './dialog-styles.js';

const RESTART = { free: 'New run', daily: 'New attempt', sealed: 'Resign, or start a new game' };

/** @param {keyof typeof RESTART} mode */
export function showKeys(mode) {
  const tools = [
    ['Z', 'Undo'],
    ['X', 'Swap two tiles'],
    ['C', 'Clear every tile of one value'],
    ['Enter', 'Pick the marked tile'],
    ['I', 'Hint'],
  ];
  const rows = [
    ['← ↑ ↓ →', 'Move'],
    ['A W S D', 'Move'],
    ['H K J L', 'Move'],
    ...(mode === 'free' ? tools : []),
    ['R', RESTART[mode]],
    ['1–6', 'Say a row and the score, with a screen reader'],
    ['Esc', 'Cancel or close'],
    ['?', 'This list'],
  ];
  const row = (/** @type {string[]} */ [keys, effect]) =>
    h('div', {}, h('dt', {}, ...keys.split(' ').map((key) => h('kbd', {}, key))), h('dd', {}, effect));
  const more = h('p', { class: 'fine' }, 'Or drag anywhere. ', h('a', { href: '/how-to-play' }, 'How to play'));
  openDialog('Keys', h('dl', { class: 'keys' }, ...rows.map(row)), more);
}
