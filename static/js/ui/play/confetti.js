// A burst of little tiles, for 2048. It takes no pointer events, so play goes on under it.

import { h } from '../common/dom.js';

const COLOURS = [8, 16, 32, 64, 128, 256, 512];
const PIECES = 48;

/** @param {HTMLElement} board */
export function confetti(board) {
  const { left, top, width } = board.getBoundingClientRect();
  const layer = h('div', { class: 'confetti', 'aria-hidden': 'true' });
  document.body.append(layer);
  const flights = Array.from({ length: PIECES }, (_, i) => {
    const piece = layer.appendChild(h('i', { class: 'tile', 'data-value': COLOURS[i % COLOURS.length] }));
    const angle = (2 * Math.PI * i) / PIECES;
    const reach = width * (0.25 + 0.45 * Math.random());
    /** @type {(out: number, fall: number) => string} */
    const at = (out, fall) => {
      const x = left + width / 2 + out * reach * Math.cos(angle);
      const y = top + width / 2 + out * reach * Math.sin(angle) + fall * width;
      return `translate(${x}px, ${y}px) rotate(${(out + 2 * fall) * reach}deg)`;
    };
    const frames = [
      { transform: at(0, 0), opacity: 1, easing: 'cubic-bezier(.1,.8,.3,1)' },
      { transform: at(1, 0), opacity: 1, easing: 'ease-in', offset: 0.45 },
      { transform: at(1.1, 0.35), opacity: 0 },
    ];
    return piece.animate(frames, { duration: 1200 + 600 * Math.random(), fill: 'forwards' }).finished;
  });
  Promise.allSettled(flights).then(() => layer.remove());
}
