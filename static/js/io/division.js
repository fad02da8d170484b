// Screening goes on after the server has answered, and a moderator can act at any time.

import { api } from './api.js';

const [FIRST_WAIT, MAX_WAIT] = [1500, 30_000];

/**
 * Calls back each time that a run or game turns out to have been moved, hidden or restored.
 * @param {string} path Of the run or game in the API.
 * @param {{division: string, hidden?: boolean}} known
 * @param {() => boolean} isShown It asks at once, and then ever less often for as long as this holds.
 * @param {(result: any) => unknown} onChange
 */
export async function followDivision(path, known, isShown, onChange) {
  let wait = FIRST_WAIT;
  do {
    // What is shown was true, so a failure only means another try.
    const result = document.hidden ? null : await api('GET', path).catch(() => null);
    const hasChanged = result && (result.division !== known.division || result.hidden !== Boolean(known.hidden));
    if (hasChanged && isShown()) onChange((known = result));
    await new Promise((resolve) => setTimeout(resolve, wait));
    wait = Math.min(1.5 * wait, MAX_WAIT);
  } while (isShown());
}
