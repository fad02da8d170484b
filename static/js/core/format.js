// Numbers, times and dates as the pages write them. The pages are in English, so these are too.

/**
 * 20,480. By hand because the first use of `Intl` costs a slow phone several frames.
 * @param {number} number A whole number.
 */
export const formatNumber = (number) => String(number).replace(/\B(?=(\d{3})+$)/g, ',');

/**
 * "1 move", "1,200 moves".
 * @param {number} count
 * @param {string} noun
 */
export const counted = (count, noun) => `${formatNumber(count)} ${noun}${count === 1 ? '' : 's'}`;

/**
 * 4:07, or 1:04:07.
 * @param {number} milliseconds
 */
export function formatDuration(milliseconds) {
  const seconds = Math.floor(milliseconds / 1000);
  const minutes = Math.floor(seconds / 60);
  const pad = (/** @type {number} */ part) => String(part % 60).padStart(2, '0');
  return minutes < 60 ? `${minutes}:${pad(seconds)}` : `${Math.floor(minutes / 60)}:${pad(minutes)}:${pad(seconds)}`;
}

/**
 * A puzzle date, the same in every time zone: "25 December 2026" unless `parts` says otherwise.
 * @param {string} date
 * @param {Intl.DateTimeFormatOptions} parts
 */
export function formatDate(date, parts = { dateStyle: 'long' }) {
  return new Date(`${date}T00:00:00Z`).toLocaleDateString('en-GB', { ...parts, timeZone: 'UTC' });
}

/**
 * A tile's face. From a million up the digits would be too small to read, so they are cut: 1M, 134M, 2B.
 * @param {number} value
 */
export function tileLabel(value) {
  if (value < 1e6) return String(value);
  return value < 1e9 ? `${Math.floor(value / 1e6)}M` : `${Math.floor(value / 1e9)}B`;
}

/** @param {string} text */
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/**
 * A cause, such as an error's detail, as a sentence.
 * @param {string} text
 */
export const sentence = (text) => capitalised(text) + (/[.!?]$/.test(text) ? '' : '.');
