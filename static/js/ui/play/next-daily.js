// The last line of a result: when the next daily comes, and a reminder of it for the player's calendar.

import { addDays, localDate, nextLocalMidnight } from '../../core/calendar.js';
import { formatDuration } from '../../core/format.js';
import { readBests } from '../../io/saves.js';
import { h, setText } from '../common/dom.js';

/** @param {number} now */
export const timeToNextDaily = (now) => formatDuration(Math.ceil((nextLocalMidnight(now) - now) / 1000) * 1000);

/** @param {number} now The reminder is for about this time of day, at which the player evidently can play. */
function reminderLink(now) {
  const time = new Date(now);
  const at = `${String(time.getHours()).padStart(2, '0')}:${time.getMinutes() < 30 ? '00' : '30'}`;
  return `/daily.ics?from=${addDays(localDate(now), 1)}&at=${at}`;
}

/**
 * It counts down until it leaves the page, and offers today's daily instead while that has not been played.
 * @param {string | null} [played] The date of the result that it stands under.
 */
export function nextDaily(played) {
  const countdown = h('span', { role: 'timer' });
  const play = h('a', {}, 'Play today’s daily');
  const title = 'A daily reminder for your calendar';
  const reminder = h('a', { download: true, title }, 'Remind me');
  const line = h('p', { class: 'next-daily fine' }, countdown, play, reminder);
  function tick() {
    const now = Date.now();
    const today = localDate(now);
    play.hidden = today === played || readBests(`daily:${today}`).plain.score > 0;
    countdown.hidden = !play.hidden;
    setText(countdown, `Next daily in ${timeToNextDaily(now)}`);
    [play.href, reminder.href] = [`/daily/${today}`, reminderLink(now)];
  }
  const timer = setInterval(() => (line.isConnected ? tick() : clearInterval(timer)), 500);
  tick();
  return line;
}
