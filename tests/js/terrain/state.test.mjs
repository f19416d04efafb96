// Terrain in a world's checkpoints, saves and recordings, and colliders that have no key.
import assert from 'node:assert/strict';
import test from 'node:test';
import { loadJoysim } from 'joysim';
import { assertParity } from '../parity/harness.mjs';
import { assertFails } from '../support.mjs';
import { key, keysOf, makeSurface } from './support.mjs';

const sim = await loadJoysim();
const HERE = [[0, 0, 0]];

function begin(sim, options) {
  const world = sim.createPhysicsWorld({ sleep: true });
  const detail = { levels: 1, seed: 5 };
  const surface = makeSurface(sim, { streamed: true, detail, collisionLevel: -1 });
  const colliders = sim.createTerrainColliders({ radius: 3, ...options });
  colliders.sync(world, surface, []);
  for (const at of keysOf(-1, 8)) {
    surface.loadTile(at);
  }
  world.createBody({ shape: 'sphere', mass: 1, position: [0, 2, 0], velocity: [8, 0, 3], key: 1 });
  play(world, { surface, colliders });
  return { world, surface, colliders };
}

/** A second in which the ball makes craters, and a tile comes and goes. */
function play(world, { surface, colliders }) {
  for (let tick = 0; tick < 60; tick++) {
    const position = world.bodyPosition(world.findBody(1));
    if (tick % 20 === 10) {
      const center = [position[0], position[2]];
      surface.addCrater({ center, radius: 2, depth: 0.5, rimHeight: 0.2 });
      surface[tick === 30 ? 'loadTile' : 'unloadTile'](key(-1, 3, 3));
    }
    colliders.sync(world, surface, [position]);
    world.tick();
  }
  return world.hash();
}

test('a restore takes back craters, loads and bodies, and the future is the same', () => {
  const { world, ...terrain } = begin(sim);
  const { surface, colliders } = terrain;
  const look = () => [world.hash(), surface.hash(), keysOf(-1, 8).map((at) => colliders.body(at))];
  const [before, checkpoint] = [look(), world.checkpoint()];
  const end = play(world, terrain);
  colliders.clear(world);
  world.restore(checkpoint);
  assert.deepEqual(look(), before);
  assert.equal(play(world, terrain), end);
});

test('a loaded world gives its terrain back, and goes on as the first does', async () => {
  for (const options of [{}, { key: 7 }]) {
    const { world, ...terrain } = begin(sim, options);
    const other = await loadJoysim();
    const [loaded, twin] = [0, 1].map(() => other.loadPhysicsWorld(world.save()));
    const [found, ...rest] = loaded.terrains();
    assert.deepEqual(
      [rest, found.colliders.key, found.colliders.colliderCount, found.surface.hash()],
      [[], options.key ?? null, terrain.colliders.colliderCount, terrain.surface.hash()],
    );
    assert.equal(loaded.findTerrain(7)?.surface, options.key && found.surface);
    const end = play(world, terrain);
    assert.equal(play(loaded, found), end);
    const colliders = other.createTerrainColliders({ radius: 3, ...options });
    assert.equal(play(twin, { surface: twin.terrains()[0].surface, colliders }), end);
  }
});

test('a recording replays in wasm and in the native builds, rewinds and all', () => {
  const { result, recordings } = assertParity(sim, (sim) => {
    const { world, ...terrain } = begin(sim);
    const checkpoint = world.checkpoint();
    terrain.colliders.sync(world, makeSurface(sim), HERE);
    world.restore(checkpoint);
    play(world, terrain);
    return terrain.surface.hash();
  });
  const replayed = sim.replay(recordings[0].bytes);
  assert.equal(replayed.hash(), recordings[0].hash);
  assert.equal(replayed.terrains()[0].surface.hash(), result);
});

test('diverge names the crater that differs', () => {
  const [a, b] = [1, 2].map((depth) => {
    const { world, surface } = begin(sim);
    world.startRecording();
    world.tick(2);
    surface.addCrater({ center: [0, 0], radius: 1, depth });
    world.tick(2);
    return world.stopRecording();
  });
  const { tick, field } = sim.diverge(a, b);
  assert.equal(tick, 62);
  assert.match(field, /crater/);
});

test('a world keeps its surface alive, and nothing is left when both are gone', async () => {
  const fresh = await loadJoysim();
  const { heapBytes } = fresh;
  const { world, surface, colliders } = begin(fresh);
  assert.equal(world.terrains()[0].surface, surface);
  const hash = surface.hash();
  surface.dispose();
  assertFails(() => colliders.sync(world, surface, HERE), 'disposed', 'surface');
  const [again] = world.terrains();
  assert.equal(again.surface.hash(), hash);
  world.dispose();
  assert.deepEqual([colliders.colliderCount, colliders.offset], [0, null]);
  again.surface.addCrater({ center: [0, 0], radius: 1, depth: 1 });
  again.surface.dispose();
  assert.equal(fresh.heapBytes, heapBytes);
});

/** A world, and three terrains whose colliders have the same options and no key. */
function peer() {
  const world = sim.createPhysicsWorld();
  const terrains = [0, 1, 2].map((height) => {
    const surface = makeSurface(sim, {}, () => height);
    const colliders = sim.createTerrainColliders({ radius: 0 });
    return { surface, colliders, sync: (of = surface) => colliders.sync(world, of, HERE) };
  });
  return [world, ...terrains];
}

test('colliders without keys share a world with each other, and with any key', () => {
  const [world, a, b, c] = peer();
  const keyed = sim.createTerrainColliders({ radius: 0, key: 0 });
  const built = [a.sync(), b.sync(), keyed.sync(world, c.surface, HERE), a.sync(), b.sync()];
  assert.deepEqual([built.map((each) => each.built), world.bodyCount], [[4, 4, 4, 0, 0], 12]);
  assertFails(() => a.sync(b.surface), 'conflict', 'surface');
  assert.deepEqual([c.colliders.clear(world), a.colliders.clear(world)], [0, 4]);
  assert.deepEqual([a.colliders.colliderCount, b.colliders.colliderCount], [0, 4]);
  const [{ colliders }] = world.terrains();
  assert.equal(colliders.sync(world, a.surface, HERE).removed, 4);
  assert.deepEqual([b.colliders.clear(world), world.bodyCount], [4, 4]);
});

test('a peer that guessed wrongly which colliders come and go ends like one that did not', () => {
  const finish = (world, a, b, c) => {
    const reports = [b.sync(), c.sync(), a.sync(makeSurface(sim)), b.colliders.clear(world)];
    return [reports, world.hash()];
  };
  const straight = peer();
  straight[1].sync();
  const expected = finish(...straight);
  for (const guess of [
    (_, __, b, c) => [c.sync(), b.sync()],
    (world, a, b, c) => [a.colliders.clear(world), b.sync(), a.sync(c.surface)],
    (world, a, b) => [a.colliders.clear(world), b.sync(a.surface)],
  ]) {
    const mistaken = peer();
    const [world, a] = mistaken;
    a.sync();
    const checkpoint = world.checkpoint();
    guess(...mistaken);
    world.restore(checkpoint);
    assert.deepEqual(finish(...mistaken), expected);
  }
});
