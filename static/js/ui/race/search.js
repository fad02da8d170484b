// A quick match's room until its countdown: the wait for a rival, and the ways out of it.

import { byId, setText } from '../common/dom.js';

/** @import { Room } from '../../core/race.js' */

/** So long a Cancel waits for the room to confirm it. Leaving the page gives the seat up too, only later. */
const CANCEL_TIMEOUT = 1000;

export class Search {
  isCancelled = false;

  /** @param {import('../../io/race-client.js').RaceClient} client */
  constructor(client) {
    byId('cancel').addEventListener('click', () => {
      this.isCancelled = true;
      client.request('leave');
      setTimeout(() => location.replace('/race'), CANCEL_TIMEOUT);
    });
  }

  /** @param {Room} room */
  show({ you, seats }) {
    if (this.isCancelled) return setText(byId('search-title'), 'Cancelling…');
    const title = seats.length > 1 ? 'Found a rival…' : 'Looking for a rival…';
    setText(byId('search-title'), you ? title : 'You have no seat in this match');
    byId('search').dataset.state = you ? 'looking' : 'seatless';
    byId('cancel').hidden = byId('search-note').hidden = !you;
    byId('search-again').hidden = you !== null;
  }
}
