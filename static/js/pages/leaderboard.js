// `/leaderboard`.

import { followLeaderboard } from '../ui/leaderboard/public.js';
import { showToBeat } from '../ui/leaderboard/to-beat.js';

followLeaderboard({ onUpdate: showToBeat });
showToBeat();
