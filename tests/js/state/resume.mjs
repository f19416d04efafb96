// Run as a process: takes saves on its standard input, and prints the hashes that each goes on to.
import { readFileSync } from 'node:fs';
import { deserialize } from 'node:v8';
import { loadJoysim } from 'joysim';

const sim = await loadJoysim();
const { saves, ticks } = deserialize(readFileSync(0));
const futures = saves.map((saved) => {
  const world = sim.loadPhysicsWorld(saved);
  const hashes = ticks.map((tick) => {
    world.tick(tick - world.tickCount);
    return world.hash();
  });
  world.dispose();
  return hashes;
});
console.log(JSON.stringify(futures));
