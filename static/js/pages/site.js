// What every page does: prepare for being offline, and for a returning player renew the cookie and send waiting runs.

import { installOffline } from '../io/offline.js';
import { keysStarting } from '../io/storage.js';

installOffline();
// Back would otherwise show the page under the menu by which it was left.
addEventListener('pagehide', () => /** @type {HTMLElement} */ (document.querySelector(':popover-open'))?.hidePopover());
if (['player', 'signed-out', 'outbox:', 'reminder'].some((start) => keysStarting(start).length > 0)) {
  // If the code cannot be fetched, all stays as it is for the next page.
  import('../ui/account/news.js').then(
    ({ tellNews }) => tellNews(),
    () => {},
  );
}
