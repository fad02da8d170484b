// The player's board in a race. Shared tiles are dealt here, and sealed ones on the game's own socket.

import { toRows } from '../../core/board.js';
import { toast } from '../common/notices.js';
import { MoveController } from '../play/move-controller.js';
import { LiveGame } from '../sealed/live-game.js';

/** @import { Game } from '../../core/game.js' */
/** @import { SealedGame } from '../../core/sealed.js' */

export class OwnGame {
  /** @type {LiveGame | null} */
  live = null;
  #board;
  #shared;
  #onChange;

  /**
   * @param {import('../board/board.js').BoardView} board
   * @param {{onSharedMove: () => void, onChange: () => void}} listener
   */
  constructor(board, { onSharedMove, onChange }) {
    this.#board = board;
    this.#onChange = onChange;
    this.#shared = new MoveController(board, { onMove: onSharedMove, afterMove: onChange });
  }

  /** Null while the board takes no moves. */
  get controller() {
    if (!this.live) return this.#shared;
    return this.live.state === 'playing' ? this.live.controller : null;
  }

  get game() {
    return this.live?.game ?? this.#shared.game;
  }

  /**
   * @param {Game | null} game
   * @param {boolean} isNew
   */
  load(game, isNew) {
    this.live?.close();
    this.live = null;
    this.#shared.load(game, isNew);
  }

  /**
   * Takes up a sealed game. Its board is empty until its socket has told it, which saves a request at the start.
   * @param {string} id
   * @param {number} size
   */
  open(id, size) {
    this.load(null, false);
    const blank = { id, board: toRows(Array(size * size).fill(0)), score: 0, move_count: 0, won: false };
    this.live = new LiveGame(this.#board, /** @type {SealedGame} */ (blank), 'play', {
      onChange: this.#onChange,
      afterMove: this.#onChange,
      onFinish: this.#onChange,
      onMovesDropped: () => toast('Your last moves did not reach the server, and were not sent again.'),
    });
  }
}
