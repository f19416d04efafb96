// Run as a process: takes saves on its standard input, and prints a digest of each one's future.
import { readFileSync } from 'node:fs';
import { deserialize } from 'node:v8';
import { loadJoysim } from 'joysim';
import { digestOf, storyUntil } from './story.mjs';

const sim = await loadJoysim();
const { saves, end } = deserialize(readFileSync(0));
const futures = saves.map((saved) => {
  const world = sim.loadPhysicsWorld(saved);
  const story = storyUntil(world, end);
  world.dispose();
  return digestOf(story);
});
console.log(JSON.stringify(futures));
