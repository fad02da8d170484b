// Stylesheets that are fetched with the code that needs them.

import { h } from './dom.js';

/**
 * Adds `static/css/{name}.css` to the page, unless its template has. If it does not come, the page goes on without.
 * @param {string} name
 */
export async function loadStyles(name) {
  const href = new URL(`../../../css/${name}.css`, import.meta.url).pathname;
  if (document.querySelector(`link[href="${href}"]`)) return;
  await new Promise((onload) => document.head.append(h('link', { rel: 'stylesheet', href, onload, onerror: onload })));
}
