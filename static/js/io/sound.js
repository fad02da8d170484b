// Sound, made on the spot: a merge rings higher the larger its tile.

/** A major pentatonic scale, in semitones, so that any two merges sound well together. */
const SCALE = [0, 2, 4, 7, 9];
const LOWEST_NOTE = 220;

/** @type {AudioContext | undefined} */
let context;

/**
 * @param {number} degree Steps up the scale.
 * @param {number} loudness
 * @param {number} seconds
 * @param {number} delay
 */
function ring(degree, loudness, seconds, delay = 0) {
  context ??= new AudioContext();
  if (context.state === 'suspended') context.resume().catch(() => {});
  const start = context.currentTime + delay;
  const frequency = LOWEST_NOTE * 2 ** (Math.floor(degree / 5) + SCALE[degree % 5] / 12);
  const tone = new OscillatorNode(context, { type: 'triangle', frequency });
  const volume = new GainNode(context, { gain: 0 });
  volume.gain.setValueAtTime(0, start).linearRampToValueAtTime(loudness, start + 0.008);
  volume.gain.exponentialRampToValueAtTime(0.001, start + seconds);
  tone.connect(volume).connect(context.destination);
  tone.start(start);
  tone.stop(start + seconds);
}

/** @param {number} made The largest tile that the move merged, or 0. */
export function moveSound(made) {
  if (made) ring(Math.min(Math.log2(made), 18), 0.16, 0.28);
  else ring(0, 0.05, 0.07);
}

export function winSound() {
  [10, 12, 13, 15].forEach((degree, i) => ring(degree, 0.16, 0.6, 0.12 * (i + 1)));
}
