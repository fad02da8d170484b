// /race/tournament: setting up a tournament.

import { counted } from '../core/format.js';
import { formatStart, minutesFor, suggestedStart } from '../core/tournament.js';
import { byId, setText } from '../ui/common/dom.js';
import { offerToMake } from '../ui/race/maker.js';

const PASSED = 'That time has passed. Choose a later one: you can always start early.';

const settings = byId('settings', HTMLFormElement);
const start = byId('starts', HTMLInputElement);

/**
 * As a `datetime-local` field writes a time.
 * @param {number} time
 */
const fieldValue = (time) => new Date(time - 60_000 * new Date(time).getTimezoneOffset()).toISOString().slice(0, 16);

function read() {
  const chosen = new FormData(settings);
  const [seconds, rounds, seats] = ['seconds', 'rounds', 'seats'].map((name) => Number(chosen.get(name)));
  const time = new Date(start.value).getTime();
  start.setCustomValidity(time <= Date.now() ? PASSED : '');
  return { time, seconds, rounds, seats, begin: chosen.get('begin'), plays: chosen.has('plays') };
}

function showPlan() {
  const { time, seconds, rounds } = read();
  const length = counted(minutesFor(rounds, seconds), 'minute');
  const isValid = settings.checkValidity();
  setText(byId('plan'), isValid ? `It starts on ${formatStart(time)}, and takes about ${length}.` : '');
}

start.value ||= fieldValue(suggestedStart(Date.now()));
setText(byId('zone'), `(${Intl.DateTimeFormat().resolvedOptions().timeZone.replaceAll('_', ' ')} time)`);
settings.addEventListener('input', showPlan);
addEventListener('pageshow', showPlan);
showPlan();
offerToMake('Make the tournament', () => {
  const { time, plays, ...rest } = read();
  if (!settings.reportValidity()) return null;
  return { terms: { ...rest, tiles: 'sealed', starts_at: new Date(time).toISOString() }, query: plays ? '?play' : '' };
});
