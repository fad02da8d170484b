// Importing this waits for the styles of a game's dialogs, which are no part of the first load.

import { loadStyles } from '../common/styles.js';

await loadStyles('dialogs');
