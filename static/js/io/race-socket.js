// A race's socket, which connects again for as long as the room exists, and keeps the server's time.

import { ApiError, api } from './api.js';

/** Milliseconds of silence before a ping, and without an answer before the connection counts as dead. */
const QUIET = 5000;
const RETRIES = [100, 500, 1000, 2000, 3000];

export class RaceSocket {
  /** @type {WebSocket | null} */
  #socket = null;
  #failures = 0;
  #timer = 0;
  /** The server's clock less the page's. */
  #offset = Date.now() - performance.now();
  #timed = false;
  #code;
  #listener;
  /** Whether to take no seat. It counts from the next connection. */
  watch = false;

  /**
   * @param {string} code
   * @param {{message: (message: any) => void, lost: () => void, gone: () => void}} listener
   */
  constructor(code, listener) {
    this.#code = code;
    this.#listener = listener;
    const resume = () => (this.#socket ? this.send({ type: 'ping' }) : this.connect());
    addEventListener('online', resume);
    document.addEventListener('visibilitychange', () => {
      // The page's clock may have stood still while the device slept.
      this.#timed = false;
      if (!document.hidden) resume();
    });
  }

  /** The server's time in milliseconds, whatever the device's clock says. */
  now() {
    return performance.now() + this.#offset;
  }

  /** Also replaces a connection, as after signing in. */
  connect() {
    this.#drop();
    const origin = location.origin.replace(/^http/, 'ws');
    const socket = new WebSocket(`${origin}/api/v1/races/${this.#code}/socket${this.watch ? '?watch' : ''}`);
    this.#socket = socket;
    this.#timed = false;
    socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
    socket.onclose = () => this.#lose();
    this.#after(2 * QUIET, () => this.#lose());
  }

  /**
   * @param {object} message
   * @returns Whether there was a connection to send it on.
   */
  send(message) {
    if (this.#socket?.readyState !== WebSocket.OPEN) return false;
    this.#socket.send(JSON.stringify(message));
    return true;
  }

  /** @param {any} message */
  #receive(message) {
    this.#failures = 0;
    if (message.server_time) {
      // Every message is late by some amount, so the one that shows the latest time is the nearest to the truth.
      const offset = Date.parse(message.server_time) - performance.now();
      this.#offset = this.#timed ? Math.max(this.#offset, offset) : offset;
      this.#timed = true;
    }
    // A browser shows a page neither the server's pings nor, for minutes, that a connection has died.
    this.#after(QUIET, () => {
      this.send({ type: 'ping' });
      this.#after(QUIET, () => this.#lose());
    });
    this.#listener.message(message);
  }

  #lose() {
    this.#drop();
    this.#listener.lost();
    const wait = RETRIES[Math.min(this.#failures++, RETRIES.length - 1)];
    // At random, so that a restarted server is not met by everyone at once.
    this.#after(wait * (0.5 + Math.random()), () => this.connect());
    // A socket cannot tell why it was refused.
    if (this.#failures === 1) return;
    api('GET', `/races/${this.#code}`).catch((error) => {
      if (!(error instanceof ApiError && error.code === 'not_found')) return;
      this.#drop();
      this.#listener.gone();
    });
  }

  #drop() {
    clearTimeout(this.#timer);
    if (!this.#socket) return;
    this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    this.#socket = null;
  }

  /**
   * @param {number} milliseconds
   * @param {() => void} action Replaces whatever was waiting.
   */
  #after(milliseconds, action) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(action, milliseconds);
  }
}
