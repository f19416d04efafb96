// Whatever a world can hold must come back: to the bit, and whole under another simulation version.
// JOYSIM_SEED and JOYSIM_RUNS search further.
import assert from 'node:assert/strict';
import fc from 'fast-check';
import { loadJoysim } from 'joysim';
import { anyCall, CHANGES } from '../property/calls.mjs';
import { Game } from '../property/game.mjs';
import * as any from '../property/values.mjs';
import { assertFails } from '../support.mjs';
import { makeSurface } from '../terrain/support.mjs';
import { SQLITE, testOn } from './databases.mjs';
import {
  BALL,
  begin,
  hashOf,
  loadLaterVersion,
  statesOf,
  tickThrough,
  timeOf,
} from './store-suite.mjs';
import { LADDER, openWorlds } from './support.mjs';

const { JOYSIM_SEED = 1, JOYSIM_RUNS = 20 } = process.env;

/** All that must last under any version. Whether a body sleeps is up to the new one. */
const outlineOf = (world) => ({
  tickCount: world.tickCount,
  joints: world.joints().length,
  chunks: world.structures().map(({ activeChunkCount }) => activeChunkCount),
  terrains: world.terrains().length,
  bodies: statesOf(world).map(({ asleep, ...body }) => body),
});

/** `assertStored` compares what `worlds` has loaded with what other hosts make of the database. */
async function hostsOn(t, address) {
  const worlds = await openWorlds(t, address);
  const same = await openWorlds(t, address);
  const later = await openWorlds(t, address, { load: loadLaterVersion });
  const assertStored = async (key) => {
    assert.equal(await hashOf(same, key), await hashOf(worlds, key));
    assert.deepEqual(await same.bodies(key), await worlds.read(key, statesOf));
    assert.deepEqual(await later.read(key, outlineOf), await worlds.read(key, outlineOf));
  };
  return { worlds, assertStored };
}

function buildRuin(world, { sim }) {
  const surface = makeSurface(sim, {}, () => 0);
  sim.createTerrainColliders({ key: 3, radius: 16 }).sync(world, surface, [[0, 0, 0]]);
  const support = { groundHeight: 0, maximumCantileverDistance: 0 };
  const wall = sim.createChunkStructure(sim.createWallChunks({ size: [2, 3, 1] }), support);
  world.attachStructure(wall, { key: 7, debrisLifetime: 0.25 });
  const shape = sim.createSdfShape({ shape: 'torus', majorRadius: 0.5, minorRadius: 0.2 });
  world.createBody({ key: 1, shape, mass: 1, position: [5, 0.5, 0] });
}

function shellRuin(world) {
  const wall = world.findStructure(7);
  wall.queueDamage({ center: [-0.5, 0.5, 0], radius: 0.25, damage: 1000 });
  wall.commit();
  const { surface, colliders } = world.findTerrain(3);
  surface.addCrater({ center: [5, 0], radius: 2, depth: 1 });
  colliders.sync(world, surface, [[0, 0, 0]]);
}

testOn([SQLITE], 'terrain, debris and SDF shapes come back', async (t, { address }) => {
  const { worlds, assertStored } = await hostsOn(t, address);
  const sim = await loadJoysim();
  const twin = sim.createPhysicsWorld({ sleep: true });
  await begin(worlds, 'ruin', buildRuin);
  buildRuin(twin, { sim });
  const debris = [];
  for (let step = 0; step < 40; step += 10) {
    if (step === 10) {
      await worlds.edit('ruin', shellRuin);
      shellRuin(twin);
    }
    await tickThrough(worlds, 'ruin', step + 1, step + 10);
    twin.tick(10);
    assert.equal(await hashOf(worlds, 'ruin'), twin.hash());
    await assertStored('ruin');
    debris.push(twin.debrisOf(twin.findStructure(7)).length);
  }
  assert.deepEqual(debris, [0, 2, 0, 0]);
});

testOn([SQLITE], 'a structure or terrain takes no change between calls', async (t, { address }) => {
  const { worlds, assertStored } = await hostsOn(t, address);
  await begin(worlds, 'ruin', buildRuin);
  const [wall, { surface }] = await worlds.edit('ruin', (world) => [
    world.findStructure(7),
    world.findTerrain(3),
  ]);
  assertFails(() => wall.queueDamage({ center: [0, 0, 0], radius: 9, damage: 9 }), 'busy');
  assertFails(() => surface.addCrater({ center: [5, 0], radius: 2, depth: 1 }), 'busy');
  await worlds.edit('ruin', (world) => world.createBody({ ...BALL, key: 2 }));
  await assertStored('ruin');
});

testOn([SQLITE], 'a disabled body’s new velocity is mirrored', async (t, { address }) => {
  const { worlds, assertStored } = await hostsOn(t, address);
  await begin(worlds, 'w', (world) => world.createBody({ ...BALL, enabled: false }));
  await worlds.edit('w', (world) => world.setBodyVelocity(world.findBody(1), [0, 0, 7]));
  assert.deepEqual((await worlds.bodies('w'))[0].velocity, [0, 0, 7]);
  await assertStored('w');
});

const few = (arbitrary, maxLength) => fc.array(arbitrary, { maxLength, size: 'max' });
const anyCalls = (most) => few(anyCall(CHANGES), most);
const anyStory = fc.record({
  options: any.worldOptions,
  opening: anyCalls(60),
  turns: few(fc.tuple(anyCalls(2), anyCalls(2), fc.nat(12), anyCalls(1)), 20),
});

testOn([SQLITE], 'whatever random calls make comes back', async (t, { address }) => {
  const { worlds, assertStored } = await hostsOn(t, address);
  const sim = await worlds.create('w').then(() => worlds.read('w', (_, { sim }) => sim));
  const play = async ({ options: { fixedStep, solverSubsteps, ...physics }, opening, turns }) => {
    const game = new Game(sim, {}, () => {});
    game.world.dispose();
    const making = (calls) => (world) => {
      game.world = world;
      for (const call of calls) {
        game.call(call);
      }
    };
    const tick = { tiers: LADDER, slowSteps: 4, slowSpeed: 20, maxCatchUp: 12 };
    await worlds.remove('w');
    await begin(worlds, 'w', making([['createBody', { shape: 'plane' }], ...opening]), {
      physics,
      tick,
    });
    let time = 0;
    for (const [edit, before, steps, after] of turns) {
      if (edit.length > 0) {
        await worlds.edit('w', making(edit));
      }
      time += steps;
      await worlds.tick('w', timeOf(time), { before: making(before), after: making(after) });
      await assertStored('w');
    }
  };
  const settings = { seed: Number(JOYSIM_SEED), numRuns: Number(JOYSIM_RUNS), unbiased: true };
  await fc.assert(fc.asyncProperty(anyStory, play), settings);
});
