// A name to play under, for a visitor who would rather start than choose one.

const QUALITIES = 'Amber Bold Brave Bright Calm Clever Coral Eager Gentle Jolly Keen Lucky Merry Nimble Steady Swift';
const ANIMALS = 'Badger Crane Falcon Finch Gecko Heron Koala Lemur Lynx Marten Newt Otter Panda Puffin Robin Wren';

/** @param {() => number} random From 0 up to 1. */
export function guestName(random = Math.random) {
  const [quality, animal] = [QUALITIES, ANIMALS].map((words) => words.split(' ')[Math.floor(16 * random())]);
  return `${quality} ${animal} ${100 + Math.floor(900 * random())}`;
}
