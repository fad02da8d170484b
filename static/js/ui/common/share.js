// Handing text and files to the player. The share and clipboard APIs are absent on plain HTTP and may be refused
// anywhere, so selectable text is always the last resort.

import { openDialog } from './dialog.js';
import { button, h } from './dom.js';

/** @param {string} text */
function showSelectable(text) {
  const rows = Math.min(text.split('\n').length + 1, 10);
  const field = h('textarea', { readonly: true, rows, 'aria-label': 'Text to copy' }, text);
  openDialog('Copy this', h('p', {}, 'The browser will not copy for us here, so the text is selected for you.'), field);
  field.focus();
  field.select();
}

/**
 * @param {string} text
 * @returns Whether it is now on the clipboard. If not, it is on show.
 */
export async function copyText(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    showSelectable(text);
    return false;
  }
}

/**
 * Opens a phone's share sheet, and copies elsewhere.
 * @param {string} text
 * @returns Whether it was copied, which the caller should then say.
 */
export async function shareText(text) {
  if (navigator.share && matchMedia('(pointer: coarse)').matches) {
    try {
      await navigator.share({ text });
      return false;
    } catch (error) {
      if (error instanceof DOMException && error.name === 'AbortError') return false;
    }
  }
  return copyText(text);
}

/**
 * A button that copies, or with `shareText` shares, and says when it has.
 * @param {string} label
 * @param {() => string} text
 * @param {(text: string) => Promise<boolean>} send
 * @param {string} kind As for `button`.
 */
export function copyButton(label, text, send = copyText, kind = '') {
  async function onclick() {
    if (!(await send(text()))) return;
    element.textContent = 'Copied';
    setTimeout(() => (element.textContent = label), 2000);
  }
  const element = button(label, onclick, kind);
  element.ariaLive = 'polite';
  return element;
}

/**
 * @param {string} name
 * @param {BlobPart} content
 * @param {string} type
 */
export function download(name, content, type = 'text/plain') {
  const href = URL.createObjectURL(new Blob([content], { type }));
  h('a', { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
