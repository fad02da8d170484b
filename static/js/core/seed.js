// Seeds, and the ChaCha20 keystream (RFC 8439, zero nonce) that each one deals.

const KEY_BYTES = 32;
const BLOCK_WORDS = 16;
const CONSTANTS = [0x61707865, 0x3320646e, 0x79622d32, 0x6b206574];

/**
 * Why a text is not a seed, or null if it is one.
 * @param {string} text
 */
export function seedProblem(text) {
  const bytes = new TextEncoder().encode(text).length;
  if (bytes < 1 || bytes > KEY_BYTES) return `a seed is 1 to 32 bytes of UTF-8, and this one is ${bytes}`;
  return /[\p{Cc}\p{Cs}]/u.test(text) ? 'a seed cannot hold a control character' : null;
}

/** Twelve characters, 60 bits, from an alphabet without look-alikes. */
export function randomSeed() {
  const alphabet = '0123456789abcdefghjkmnpqrstvwxyz';
  return Array.from(crypto.getRandomValues(new Uint8Array(12)), (byte) => alphabet[byte % 32]).join('');
}

/**
 * @param {Uint32Array} x
 * @param {number} a
 * @param {number} b
 * @param {number} c
 * @param {number} d
 */
function quarterRound(x, a, b, c, d) {
  x[d] = rotate(x[d] ^ (x[a] += x[b]), 16);
  x[b] = rotate(x[b] ^ (x[c] += x[d]), 12);
  x[d] = rotate(x[d] ^ (x[a] += x[b]), 8);
  x[b] = rotate(x[b] ^ (x[c] += x[d]), 7);
}

/** @type {(word: number, bits: number) => number} */
const rotate = (word, bits) => (word << bits) | (word >>> (32 - bits));

/** The keystream of a seed, readable at any place, which is what lets Undo bring the same tile again. */
export class Deal {
  #input = new Uint32Array(BLOCK_WORDS);
  #block = new Uint32Array(BLOCK_WORDS);
  #blockNumber = -1;

  /** @param {string} seed */
  constructor(seed) {
    const problem = seedProblem(seed);
    if (problem) throw new RangeError(problem);
    const key = new Uint8Array(KEY_BYTES);
    key.set(new TextEncoder().encode(seed));
    const view = new DataView(key.buffer);
    this.#input.set(CONSTANTS);
    for (let i = 0; i < 8; i++) this.#input[4 + i] = view.getUint32(4 * i, true);
  }

  /** @param {number} index */
  word(index) {
    const blockNumber = Math.floor(index / BLOCK_WORDS);
    if (blockNumber !== this.#blockNumber) this.#fill(blockNumber);
    return this.#block[index % BLOCK_WORDS];
  }

  /** @param {number} blockNumber */
  #fill(blockNumber) {
    const x = this.#block;
    this.#input[12] = this.#blockNumber = blockNumber;
    x.set(this.#input);
    for (let round = 0; round < 10; round++) {
      for (let i = 0; i < 4; i++) quarterRound(x, i, 4 + i, 8 + i, 12 + i);
      for (let i = 0; i < 4; i++) quarterRound(x, i, 4 + ((i + 1) & 3), 8 + ((i + 2) & 3), 12 + ((i + 3) & 3));
    }
    for (let i = 0; i < BLOCK_WORDS; i++) x[i] += this.#input[i];
  }
}
