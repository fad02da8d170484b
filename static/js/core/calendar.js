// Puzzle dates, written YYYY-MM-DD. Times are milliseconds since 1970, and always an argument.

const HOUR = 3_600_000;
const DAY = 24 * HOUR;

/** @param {string} date */
const utcMidnight = (date) => Date.parse(`${date}T00:00:00Z`);

/** @param {number} time */
const utcDate = (time) => new Date(time).toISOString().slice(0, 10);

/** @param {string} text */
export function isDate(text) {
  return /^\d{4}-\d\d-\d\d$/.test(text) && !Number.isNaN(utcMidnight(text)) && utcDate(utcMidnight(text)) === text;
}

/**
 * The date on the device's own calendar.
 * @param {number} now
 */
export function localDate(now) {
  const local = new Date(now);
  return utcDate(Date.UTC(local.getFullYear(), local.getMonth(), local.getDate()));
}

/**
 * When the device's calendar next turns over, which on the day of a clock change is not 24 hours after it last did.
 * @param {number} now
 */
export function nextLocalMidnight(now) {
  const local = new Date(now);
  return new Date(local.getFullYear(), local.getMonth(), local.getDate() + 1).getTime();
}

/** @type {(date: string, days: number) => string} */
export const addDays = (date, days) => utcDate(utcMidnight(date) + days * DAY);

/** @param {string} date */
const opensAt = (date) => utcMidnight(date) - 14 * HOUR;

/** @param {string} date */
export const closesAt = (date) => utcMidnight(date) + 2 * DAY;

/** @type {(date: string, now: number) => 'upcoming' | 'open' | 'closed'} */
export const dateStatus = (date, now) => (now < opensAt(date) ? 'upcoming' : now < closesAt(date) ? 'open' : 'closed');

/** @param {string} date */
export const dailySeed = (date) => `daily:${date}`;

/**
 * The date whose tiles a seed deals, or null for any other seed.
 * @param {string} seed
 */
export function dateOfSeed(seed) {
  const date = seed.slice('daily:'.length);
  return seed === dailySeed(date) && isDate(date) ? date : null;
}
