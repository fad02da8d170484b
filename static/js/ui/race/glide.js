// Putting a list in a new order, so that an item that overtakes another is seen to.

import { slideTime } from '../board/motion.js';

/**
 * @param {HTMLElement} list
 * @param {HTMLElement[]} order
 * @param {() => unknown} [layOut] Called once the list holds them.
 */
export function glide(list, order, layOut) {
  const { children } = list;
  if (order.length === children.length && order.every((element, i) => element === children[i])) return;
  const before = order.map((element) => (element.isConnected ? element.getBoundingClientRect() : null));
  list.replaceChildren(...order);
  layOut?.();
  if (!slideTime()) return;
  order.forEach((element, i) => {
    for (const earlier of element.getAnimations()) earlier.cancel();
    const [from, to] = [before[i], element.getBoundingClientRect()];
    const transform = from && [`translate(${from.x - to.x}px, ${from.y - to.y}px)`, 'none'];
    if (transform) element.animate({ transform }, { duration: 300, easing: 'ease-in-out' });
  });
}
