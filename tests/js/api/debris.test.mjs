// A structure attached to a world, through the package. The rules themselves are tested in C.
import assert from 'node:assert/strict';
import test from 'node:test';
import { loadJoysim } from 'joysim';
import { allocatedBytes, assertFails, assertNear, assertRefused } from '../support.mjs';

const sim = await loadJoysim();

function tower(height) {
  const chunks = Array.from({ length: height }, (_, y) => {
    const center = [0, y + 0.5, 0];
    return { id: `floor ${y}`, center, size: [1, 1, 1], material: 'brick', hitPoints: 10 };
  });
  return sim.createChunkStructure(chunks, { groundHeight: 0, maximumCantileverDistance: 0 });
}

function topple(structure) {
  structure.queueDamage({ center: [0, 0, 0], radius: 0.5, damage: 10 });
  return structure.commit();
}

test('a ray leads to its chunk, whose damage takes the collider and drops what stood on it', () => {
  const world = sim.createPhysicsWorld();
  const structure = tower(3);
  world.attachStructure(structure, { offset: [5, 0, 0], rotation: [0, Math.PI / 2, 0] });
  const shoot = () => world.raycast([0, 1.5, 0], [9, 1.5, 0]);
  const { body, point } = shoot();
  const struck = world.chunkOfBody(body);
  assert.deepEqual([struck.chunk.id, struck.index, struck.debris], ['floor 1', 1, false]);
  assert.equal(struck.structure, structure);
  assert.equal(world.bodyOfChunk(structure, 'floor 1'), body);
  const center = world.pointInStructure(structure, point);
  assertNear(center, [0, 1.5, -0.5]);

  structure.queueDamage({ center, radius: 0.25, damage: 10 });
  const { removed, detached } = structure.commit();
  assert.deepEqual([removed.length, detached.length, shoot()], [2, 1, null]);
  const [piece, ...others] = world.debrisOf(structure);
  assert.deepEqual([piece.chunk, piece.debris, others], [detached[0], true, []]);
  assert.deepEqual(world.chunkOfBody(piece.body), piece);
  assert.deepEqual(
    [1, 2, 3, 'roof'].map((chunk) => world.bodyOfChunk(structure, chunk)),
    [null, piece.body, null, null],
  );
  assert.equal(world.chunkOfBody(body), null);
});

test('options read back, and a loaded world finds its structure by key', () => {
  const options = {
    offset: [1, 2, 3],
    quaternion: [0, 1, 0, 0],
    friction: 0.25,
    restitution: 0.125,
    category: 2,
    mask: 7,
    group: 4,
    contacts: true,
    density: 64,
    maxDebris: 5,
    debrisLifetime: Infinity,
    blastImpulse: 8,
    impactThreshold: 16,
    impactDamage: 32,
    key: 9,
  };
  const world = sim.createPhysicsWorld();
  const structure = tower(3);
  world.attachStructure(structure, options);
  topple(structure);
  structure.dispose();
  const copy = sim.loadPhysicsWorld(world.save());
  const loaded = copy.findStructure(9);
  assert.deepEqual(copy.structureOptions(loaded), options);
  assert.equal(copy.structures()[0], loaded);
  assert.deepEqual([copy.findStructure(8), copy.debrisOf(loaded).length], [null, 2]);
  const { friction, restitution, category, mask, group, contacts, mass } = copy.bodyOptions(
    copy.bodyOfChunk(loaded, 1),
  );
  assert.deepEqual(
    [friction, restitution, category, mask, group, contacts, mass],
    [0.25, 0.125, 2, 7, 4, true, 64],
  );
});

test('a hook hears of the breaks of its own step, and the call of them all', () => {
  const world = sim.createPhysicsWorld({ gravity: [0, 0, 0], maxSubSteps: 16 });
  const structure = tower(3);
  world.attachStructure(structure, { impactDamage: 1 });
  const shot = { shape: 'sphere', radius: 0.2, mass: 1, velocity: [30, 0, 0] };
  world.createBody({ ...shot, position: [-1.5, 2.5, 0] });
  world.createBody({ ...shot, position: [-4, 0.5, 0] });
  const heard = [];
  world.step(0.25, {
    afterTick(tick) {
      const breaks = world.breaksOf(structure);
      assert.ok(breaks.every((broken) => broken.tick === tick));
      heard.push(...breaks);
    },
  });
  assert.deepEqual(
    heard.map(({ chunk, detached }) => `${chunk.id} ${detached}`),
    ['floor 2 false', 'floor 0 false', 'floor 1 true'],
  );
  assert.deepEqual(world.breaksOf(structure), heard);
  assert.deepEqual([structure.revision, structure.activeChunkCount], [2, 0]);
});

test('misuse is refused, and a structure outlives its world', () => {
  const [world, other] = [sim.createPhysicsWorld(), sim.createPhysicsWorld()];
  const structure = tower(2);
  const loose = structure.checkpoint();
  assertRefused(() => world.attachStructure({}), 'structure');
  assertRefused(() => world.attachStructure(structure, { position: [0, 0, 0] }), 'position');
  assertRefused(() => world.attachStructure(structure, { maxDebris: 1e6 }), 'maxDebris');
  world.attachStructure(structure);
  assertFails(() => other.attachStructure(structure), 'conflict');
  assertFails(() => structure.restore(loose), 'conflict');
  assertRefused(() => structure.queueDamage({ center: [0, 0, 0], radius: 0, damage: 1 }), 'radius');
  assert.deepEqual(
    [
      other.detachStructure(structure),
      other.structureOptions(structure),
      other.debrisOf(structure),
    ],
    [false, null, []],
  );
  world.dispose();
  assert.equal(topple(structure).removed.length, 2);
});

test('drawing debris from a kept list makes no garbage', () => {
  const world = sim.createPhysicsWorld();
  const structure = tower(50);
  world.attachStructure(structure);
  topple(structure);
  const pieces = [];
  const frames = () => {
    for (let i = 0; i < 5000; i++) {
      world.debrisOf(structure, pieces);
      world.breaksOf(structure);
    }
  };
  frames();
  frames();
  assert.equal(pieces.length, 49);
  assert.ok(Math.min(allocatedBytes(frames), allocatedBytes(frames)) < 5000 * 49);
});
