// Modal dialogs: a sheet on a phone, a card on a desk.

import { button, h, plainText } from './dom.js';

let opened = 0;
/** @type {HTMLDialogElement | null} The one in which the latest single or double tap began. */
let tapped = null;

/**
 * If the first half of a double tap opens or closes a dialog, the second lands on something else, and must do nothing.
 * @param {MouseEvent} event
 */
function ignoreStrayTap(event) {
  const dialog = event.target instanceof Element ? event.target.closest('dialog') : null;
  if (event.detail < 2) tapped = dialog;
  if (dialog === tapped) return;
  event.preventDefault();
  event.stopImmediatePropagation();
}

addEventListener('click', ignoreStrayTap, { capture: true });

/**
 * Opens a dialog, which leaves the page when it closes. It replaces one of the same title, as after a double tap.
 * @param {string | Node} title
 * @param {import('./dom.js').Child[]} content
 */
export function openDialog(title, ...content) {
  const id = `dialog-title-${++opened}`;
  // The focus starts on the title, where a stray Enter or Space does nothing.
  const heading = h('h2', { id, tabindex: -1, autofocus: true }, title);
  const dialog = h('dialog', { 'aria-labelledby': id, 'data-title': plainText(title) });
  const close = h('button', { type: 'button', class: 'close', 'aria-label': 'Close', onclick: () => dialog.close() });
  dialog.append(h('div', {}, h('div', { class: 'title' }, heading, close), ...content));
  dialog.addEventListener('close', () => dialog.remove());
  dialog.addEventListener('keydown', (event) => {
    // A key that is still held from before the dialog opened must not answer it.
    if (event.repeat && event.target instanceof HTMLButtonElement && event.key !== 'Tab') event.preventDefault();
  });
  // The content fills the dialog, so only the backdrop is the dialog itself. A drag from or across it is no tap.
  /** @type {PointerEvent | null} */
  let press = null;
  dialog.addEventListener('pointerdown', (event) => (press = event.target === dialog ? event : null));
  dialog.addEventListener('click', ({ target, x, y }) => {
    if (target === dialog && press && Math.hypot(x - press.x, y - press.y) < 10) dialog.close();
  });
  for (const other of document.querySelectorAll('dialog')) {
    if (other.dataset.title !== dialog.dataset.title) continue;
    other.close();
    other.remove();
  }
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/**
 * Asks before something that is hard to take back.
 * @param {{title: string | Node, text: string | Node, yes: string, no?: string | Node, danger?: boolean}} question
 * @returns {Promise<boolean>}
 */
export function confirm({ title, text, yes, no = 'Cancel', danger = false }) {
  const refuse = button(no, () => dialog.close());
  const accept = button(yes, () => dialog.close('yes'), danger ? 'danger' : 'primary');
  const dialog = openDialog(title, h('p', {}, text), h('div', { class: 'actions' }, refuse, accept));
  (danger ? refuse : accept).focus();
  return new Promise((resolve) => dialog.addEventListener('close', () => resolve(dialog.returnValue === 'yes')));
}
