// node state.mjs: what exact state costs in the `snapshot` scene and on a large mesh, as ratios
// within one run.
import { load } from './engines/joysim.mjs';
import { levelScene, makeScene } from './scenes.mjs';

const ROUNDS = 300;
const REWIND_STEPS = 8;
const LEVEL_BODIES = 100_000;

const engine = await load();
const scene = makeScene('snapshot');
const median = (xs) => xs.toSorted((a, b) => a - b)[xs.length >> 1];

function settledWorld(fixedBodies) {
  const { world } = engine.create(scene);
  for (let i = 0; i < fixedBodies; i++) {
    world.createBody({ position: [100 + 2 * (i % 400), 0, 2 * Math.floor(i / 400)] });
  }
  world.tick(scene.settle);
  return world;
}

function time(samples, action) {
  const start = performance.now();
  action();
  samples.push(performance.now() - start);
}

/** Each operation follows a step, as in a game, so it has real changes to deal with. */
function stateCosts(worlds) {
  const runs = worlds.map((world) => {
    return { world, kept: world.checkpoint(), checkpoint: [], hash: [], restore: [] };
  });
  for (let round = 0; round < ROUNDS; round++) {
    for (const { world, kept, checkpoint, hash, restore } of runs) {
      world.tick();
      time(checkpoint, () => world.checkpoint(kept));
      world.tick();
      time(hash, () => world.hash());
      world.tick();
      time(restore, () => world.restore(kept));
    }
  }
  return runs.map(({ checkpoint, hash, restore }) => {
    return { checkpoint: median(checkpoint), hash: median(hash), restore: median(restore) };
  });
}

/** The same 64 steps with and without a recording, which takes one full hash in that many. */
function recordingCost(world) {
  const start = world.checkpoint();
  const ratios = Array.from({ length: ROUNDS / 5 }, (_, round) => {
    const times = { plain: [], recorded: [] };
    for (const kind of round % 2 ? ['plain', 'recorded'] : ['recorded', 'plain']) {
      world.restore(start);
      world.startRecording();
      if (kind === 'plain') {
        world.stopRecording();
      }
      time(times[kind], () => world.tick(64));
      if (kind === 'recorded') {
        world.stopRecording();
      }
    }
    return times.recorded[0] / times.plain[0];
  });
  return median(ratios);
}

/** A checkpoint before each of 8 steps, then back to the second, so every round gains a step. */
function rollbackCosts() {
  const tumbling = levelScene();
  const { world, addMesh } = engine.create(tumbling);
  addMesh(tumbling.mesh);
  world.tick(tumbling.settle);
  const ring = Array.from({ length: REWIND_STEPS }, () => world.checkpoint());
  const times = { step: [], checkpoint: [], restore: [] };
  for (let round = 0; round < ROUNDS / 5; round++) {
    for (const kept of ring) {
      time(times.checkpoint, () => world.checkpoint(kept));
      time(times.step, () => world.tick());
    }
    time(times.restore, () => world.restore(ring[1]));
  }
  return Object.fromEntries(Object.entries(times).map(([name, ms]) => [name, median(ms)]));
}

const [bare, level] = stateCosts([settledWorld(0), settledWorld(LEVEL_BODIES)]);
console.log(`\nstate               ms   with ${LEVEL_BODIES} more fixed bodies`);
for (const [name, ms] of Object.entries(bare)) {
  console.log(
    `  ${name.padEnd(12)}${ms.toFixed(3).padStart(8)}   x${(level[name] / ms).toFixed(2)}`,
  );
}
const share = bare.hash / (bare.checkpoint + bare.restore);
console.log(`  hash over checkpoint and restore: ${share.toFixed(2)}`);
console.log(`  recorded step over plain step: ${recordingCost(settledWorld(0)).toFixed(3)}`);

const costs = rollbackCosts();
console.log('\nrollback            ms   of 800 bodies on 100,000 triangles');
for (const [name, ms] of Object.entries(costs)) {
  console.log(`  ${name.padEnd(12)}${ms.toFixed(3).padStart(8)}`);
}
const overStep = (costs.checkpoint + costs.restore) / costs.step;
console.log(`  checkpoint and restore over a step: ${overStep.toFixed(3)}`);
