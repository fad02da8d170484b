import assert from 'node:assert/strict';
import { test } from 'node:test';

import * as calendar from '../../static/js/core/calendar.js';

const HOUR = 3_600_000;

test('the local date and the time to the next, also on days of 23 and 25 hours', () => {
  const cases = [
    ['America/New_York', '2027-03-15T00:30-04:00', 23.5],
    ['America/New_York', '2027-03-14T00:30-05:00', 22.5],
    ['America/New_York', '2027-11-07T00:30-04:00', 24.5],
    ['Asia/Kolkata', '2027-03-15T00:15+05:30', 23.75],
    ['America/Los_Angeles', '2027-03-15T17:30-07:00', 6.5],
    // Here the next day has no midnight: it begins at 01:00.
    ['America/Havana', '2027-03-13T23:00-05:00', 1],
  ];
  for (const [zone, time, hoursLeft] of cases) {
    process.env.TZ = zone;
    const now = Date.parse(time);
    assert.equal(calendar.localDate(now), time.slice(0, 10), zone);
    assert.equal((calendar.nextLocalMidnight(now) - now) / HOUR, hoursLeft, `${zone} ${time}`);
  }
});

test('a date is open from 10:00 UTC the day before until two days after', () => {
  const times = ['2028-02-28T09:59:59Z', '2028-02-28T10:00:00Z', '2028-03-01T23:59:59Z', '2028-03-02T00:00:00Z'];
  const statuses = times.map((time) => calendar.dateStatus('2028-02-29', Date.parse(time)));
  assert.deepEqual(statuses, ['upcoming', 'open', 'open', 'closed']);
});

test('only a real date, written in full, is a date or names a daily seed', () => {
  assert.equal(calendar.dateOfSeed('daily:2028-02-29'), '2028-02-29');
  for (const text of ['2027-02-29', '2026-1-5', '2026-13-01', '']) assert.equal(calendar.isDate(text), false);
  assert.equal(calendar.dateOfSeed('Daily:2028-02-29'), null);
  assert.equal(calendar.addDays('2026-12-31', 1), '2027-01-01');
});
