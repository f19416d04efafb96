// node blast.mjs: what a blast costs in a building of 10,000 chunks, against Rapier's step on the
// `pyramid` scene, and what that building costs while it stands. All are ratios within one run.
import { load as loadRapier } from './engines/rapier.mjs';
import { makeScene } from './scenes.mjs';

const { loadJoysim } = await import(process.env.JOYSIM ?? '../../dist/index.js');
const sim = await loadJoysim();

const SIDE = 51; // so a storey has 200 chunks
const STOREYS = 50;
const WARM_UP_ROUNDS = 100;
const ROUNDS = 200;
const BLASTS_BETWEEN_RESETS = 4;

const mean = (xs) => xs.reduce((a, b) => a + b) / xs.length;
const median = (xs) => xs.toSorted((a, b) => a - b)[xs.length >> 1];

function timed(action) {
  const start = performance.now();
  action();
  return performance.now() - start;
}

function building() {
  const chunks = [];
  for (let y = 0; y < STOREYS; y++) {
    for (let cell = 0; cell < SIDE * SIDE; cell++) {
      const [x, z] = [cell % SIDE, Math.floor(cell / SIDE)];
      if (x % (SIDE - 1) === 0 || z % (SIDE - 1) === 0) {
        const center = [x, y + 0.5, z];
        chunks.push({ id: `${center}`, center, size: [1, 1, 1], material: 'brick', hitPoints: 1 });
      }
    }
  }
  return sim.createChunkStructure(chunks, { groundHeight: 0, maximumCantileverDistance: 2 });
}

function yard(structure) {
  const world = sim.createPhysicsWorld();
  world.createBody({ shape: 'plane' });
  for (let i = 0; i < 100; i++) {
    world.createBody({ mass: 1, position: [10 + 2 * (i % 10), 0.5, 10 + 2 * Math.floor(i / 10)] });
  }
  if (structure) {
    world.attachStructure(structure);
  }
  return world;
}

/** Each blast is followed by a ray, so that the broad phase's share of the update is counted. */
async function blastCosts() {
  const pyramid = (await loadRapier()).create(makeScene('pyramid'));
  const structure = building();
  const world = yard(structure);
  const samples = { blast: [], rapier: [], removed: [], detached: [] };
  for (let round = -WARM_UP_ROUNDS; round < ROUNDS; round++) {
    const turn = (round + WARM_UP_ROUNDS) % BLASTS_BETWEEN_RESETS;
    if (turn === 0) {
      structure.reset();
      structure.mesh;
      world.tick();
    }
    const center = [8 + 11 * turn, 3.5 + ((round + WARM_UP_ROUNDS) % 7), 0];
    let change;
    const blast = timed(() => {
      structure.queueDamage({ center, radius: 3, damage: 10 });
      change = structure.commit();
      structure.mesh;
      world.raycast([center[0], center[1], -5], [center[0], center[1], 5]);
    });
    world.tick();
    const rapier = timed(() => pyramid.step());
    if (round >= 0) {
      samples.blast.push(blast);
      samples.rapier.push(rapier);
      samples.removed.push(change.removed.length);
      samples.detached.push(change.detached.length);
    }
  }
  return Object.fromEntries(Object.entries(samples).map(([name, xs]) => [name, mean(xs)]));
}

function idleCosts(worlds) {
  const runs = worlds.map((world) => ({ world, kept: world.checkpoint(), step: [], keep: [] }));
  for (let round = 0; round < 10 * ROUNDS; round++) {
    for (const { world, kept, step, keep } of runs) {
      step.push(timed(() => world.tick()));
      keep.push(timed(() => world.checkpoint(kept)));
    }
  }
  return runs.map(({ step, keep }) => ({ step: median(step), checkpoint: median(keep) }));
}

const { blast, rapier, removed, detached } = await blastCosts();
console.log(`\nblast               ms   in ${4 * (SIDE - 1) * STOREYS} chunks`);
console.log(
  `  ${'joysim'.padEnd(12)}${blast.toFixed(3).padStart(8)}   ${removed.toFixed(0)} removed, ${detached.toFixed(0)} of them as debris`,
);
console.log(`  ${'rapier step'.padEnd(12)}${rapier.toFixed(3).padStart(8)}   pyramid`);
console.log(`  blast over Rapier's step: ${(blast / rapier).toFixed(3)}`);

const [bare, built] = idleCosts([yard(), yard(building())]);
console.log('\n100 bodies          ms   beside the idle building');
for (const [name, ms] of Object.entries(bare)) {
  console.log(`  ${name.padEnd(12)}${ms.toFixed(4).padStart(8)}   ${built[name].toFixed(4)}`);
}
