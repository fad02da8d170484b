// Making and finding elements. Text is only ever added as text, so no name or message can become markup.

/** @typedef {Node | string | null | undefined | false} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => unknown)>} Attributes */

/** Names and codes go in these, which page translation must leave alone. */
const VERBATIM = ['bdi', 'code', 'kbd', 'pre'];

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
function build(element, attributes, children) {
  if (VERBATIM.includes(element.localName)) element.setAttribute('translate', 'no');
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === 'function') element.addEventListener(name.slice('on'.length), value);
    else if (value === true) element.setAttribute(name, '');
    else if (value !== false && value !== null && value !== undefined) element.setAttribute(name, String(value));
  }
  fill(element, ...children);
  return element;
}

/**
 * `h('button', {class: 'button', onclick: save}, 'Save')`. Attributes and children that are false or null are left out.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export const h = (tag, attributes = {}, ...children) => build(document.createElement(tag), attributes, children);

/**
 * As `h`, for SVG.
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return build(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes, children);
}

/**
 * Replaces an element's children.
 * @param {Element} element
 * @param {Child[]} children
 */
export function fill(element, ...children) {
  element.replaceChildren(.../** @type {(Node | string)[]} */ (children.filter(Boolean)));
}

/**
 * An element that the page's template is known to have.
 * @template {HTMLElement} [E=HTMLElement]
 * @param {string} id
 * @param {new () => E} [type]
 */
export function byId(id, type) {
  const element = document.getElementById(id);
  if (!(element instanceof (type ?? HTMLElement))) throw new Error(`the page has no #${id} of the right kind`);
  return /** @type {E} */ (element);
}

/**
 * Changes an element's text in place, and only if it differs, which is far less work for the browser.
 * @param {Element} element
 * @param {string} text
 */
export function setText(element, text) {
  const node = element.firstChild;
  if (!(node instanceof Text) || node.nextSibling) element.textContent = text;
  else if (node.data !== text) node.data = text;
}

/**
 * A sentence with a name in it: `withName('Submit as {name}', player.name)`.
 * @param {string} sentence
 * @param {string} name
 */
export function withName(sentence, name) {
  const [before, after] = sentence.split('{name}');
  return h('span', {}, before, after !== undefined && h('bdi', {}, name), after);
}

/** @param {string | Node} words Just made, before page translation can have changed them. */
export const plainText = (words) => (typeof words === 'string' ? words : (words.textContent ?? ''));

/**
 * @param {string | Node} label
 * @param {() => unknown} onclick
 * @param {string} kind Further classes, such as `primary`.
 */
export function button(label, onclick, kind = '') {
  return h('button', { type: 'button', class: `button ${kind}`, onclick }, label);
}

/**
 * One item of a `dl.stats`.
 * @param {string} name
 * @param {Child[]} value
 */
export const figure = (name, ...value) => h('div', {}, h('dt', {}, name), h('dd', {}, ...value));
