import assert from 'node:assert/strict';
import { test } from 'node:test';
import { loadJoysim } from 'joysim';
import { joyReference } from '../foundation/support.mjs';
import { assertFails, assertNear, assertRefused } from '../support.mjs';

const sim = await loadJoysim();
const box = (id, x = 0) => ({ id, center: [x, 0, 0], halfExtents: [0.5, 0.5, 0.5] });

function walled() {
  const world = sim.createPhysicsWorld({ sleep: true });
  const chunks = sim.createWallChunks({ size: [5, 3, 0.5] });
  const addedShapes = chunks.map(({ id, center, size }) => ({
    id,
    center,
    halfExtents: size.map((length) => length / 2),
  }));
  world.applyMutations({ sequence: 0, addedShapes });
  return { world, chunks };
}

test('a wall of shapes is resident in order, and stops a query and a box', () => {
  const { world, chunks } = walled();
  assert.equal(world.residency, 'cpu');
  assert.deepEqual(
    world.residentShapeIds,
    chunks.map(({ id }) => id),
  );
  const hit = world.query([0, 1.5, 4], [0, 0, -7], 10);
  assert.equal(hit.shapeId, 'wall:2:1');
  assertNear([hit.distance, ...hit.point], [3.75, 0, 1.5, 0.25]);
  const crate = world.createBody({ mass: 1, halfExtents: [0.2, 0.2, 0.2], position: [0, 4, 0] });
  world.tick(180);
  assertNear(world.bodyPosition(crate)[1], 3.2, 0.05);
  assert.equal(world.activeBodyCount, 16);
});

test("a structure's change set removes its shapes, and wakes what rested on them", () => {
  const { world, chunks } = walled();
  const crate = world.createBody({ mass: 1, halfExtents: [0.2, 0.2, 0.2], position: [0, 3.2, 0] });
  world.tick(120);
  assert.ok(world.isAsleep(crate));
  const structure = sim.createChunkStructure(chunks);
  structure.queueDamage({ center: [0, 2.5, 0], radius: 0.1, damage: 100 });
  const { revision, removed } = structure.commit();
  const ids = removed.map(({ id }) => id);
  world.applyMutations(sim.createRemovalMutationBatch(revision, ids));
  assert.equal(world.query([0, 2.5, 4], [0, 0, -1], Infinity), null);
  world.tick(120);
  assertNear(world.bodyPosition(crate)[1], 2.2, 0.05);
});

test('a query passes through other bodies, and misses without a direction or a reach', () => {
  const { world } = walled();
  world.createBody({ position: [0, 1.5, 2] });
  assert.equal(world.query([0, 1.5, 4], [0, 0, -1], Infinity).distance, 3.75);
  for (const reach of [3.7, 0, -1, Number.NaN]) {
    assert.equal(world.query([0, 1.5, 4], [0, 0, -1], reach), null);
  }
  assert.equal(world.query([0, 1.5, 4], [0, 0, 0], 10), null);
});

test('a rejected batch changes nothing and names the first item at fault', () => {
  const world = sim.createPhysicsWorld();
  world.applyMutations({ sequence: 5, addedShapes: [box('a'), box('b')] });
  const before = world.hash();
  const flat = { ...box('c'), halfExtents: [1, 1e-60, 1] };
  const far = { ...flat, center: [1e39, 0, 0] };
  for (const [path, batch] of [
    ['sequence', { sequence: 4, removedShapeIds: [''] }],
    ['sequence', { sequence: 5.5 }],
    ['removedShapeIds[1]', { removedShapeIds: ['a', ''], addedShapes: [box('')] }],
    ['addedShapes[1].id', { removedShapeIds: ['a'], addedShapes: [box('c'), { ...far, id: '' }] }],
    ['addedShapes[1].id', { addedShapes: [box('c'), far] }],
    ['addedShapes[1].id', { removedShapeIds: ['a'], addedShapes: [box('a'), box('a')] }],
    ['addedShapes[1].id', { removedShapeIds: ['a'], addedShapes: [box('a'), box('b')] }],
    ['addedShapes[0].center', { addedShapes: [far] }],
    ['addedShapes[0].halfExtents', { addedShapes: [flat] }],
    ['addedShapes[0].centre', { addedShapes: [{ ...box('c'), centre: [0, 0, 0] }] }],
    ['removedShapeIds[0]', { removedShapeIds: [7] }],
  ]) {
    assertRefused(() => world.applyMutations({ sequence: 9, ...batch }), path);
  }
  const long = { sequence: 9, addedShapes: [box('é'.repeat(61))] };
  assertFails(() => world.applyMutations(long), 'limit-exceeded', 'addedShapes[0].id');
  assert.equal(world.hash(), before);
  world.applyMutations({ sequence: 5, removedShapeIds: ['a', 'unknown', 'x'.repeat(500)] });
  assert.deepEqual(world.residentShapeIds, ['b']);
});

test('an id is free again once its shape or its body has been removed', () => {
  const world = sim.createPhysicsWorld();
  const longest = 'é'.repeat(60);
  world.applyMutations({ sequence: 0, addedShapes: [box('a'), box('b', 2), box(longest, 4)] });
  world.applyMutations({ sequence: 0, removedShapeIds: ['a'], addedShapes: [box('a', 6)] });
  assert.deepEqual(world.residentShapeIds, ['b', longest, 'a']);
  assert.equal(world.shapeOfBody(world.bodyOfShape('b')), 'b');
  world.removeBody(world.bodyOfShape('b'));
  const stranger = world.createBody();
  assert.equal(world.shapeOfBody(stranger), null);
  world.applyMutations({ sequence: 1, removedShapeIds: ['b'], addedShapes: [box('b', 8)] });
  assert.ok(world.containsBody(stranger));
  assert.deepEqual(world.residentShapeIds, [longest, 'a', 'b']);
});

test('shapes and the sequence are in checkpoints, saves and recordings', () => {
  const { world } = walled();
  const ids = world.residentShapeIds;
  const checkpoint = world.checkpoint();
  world.startRecording();
  world.applyMutations({ sequence: 3, removedShapeIds: ids.slice(2), addedShapes: [box('new')] });
  world.tick();
  for (const copy of [sim.loadPhysicsWorld(world.save()), sim.replay(world.stopRecording())]) {
    assert.equal(copy.hash(), world.hash());
    assert.deepEqual(copy.residentShapeIds, [ids[0], ids[1], 'new']);
    assertRefused(() => copy.applyMutations({ sequence: 2 }), 'sequence');
  }
  world.restore(checkpoint);
  assert.deepEqual(world.residentShapeIds, ids);
  assert.equal(world.bodyOfShape('new'), null);
  world.applyMutations({ sequence: 1 });
  assert.notEqual(world.hash(), world.hash(checkpoint));
});

const [reference, needsReference] = joyReference('destruction-reference.json');

test("removal batches are Joy's", needsReference, () => {
  assert.deepEqual(sim.createRemovalMutationBatch(4, ['wall:1:0', 'wall:2:0']), reference.batch);
  assert.deepEqual(sim.createRemovalMutationBatch(0, []), reference.emptyBatch);
});

test('a removal batch refuses an empty id and a negative sequence', () => {
  assertRefused(() => sim.createRemovalMutationBatch(1, ['ok', '']), 'removedShapeIds[1]');
  assertRefused(() => sim.createRemovalMutationBatch(-1, []), 'sequence');
});

test('a small batch does not work in the scratch table of a large one', () => {
  const world = sim.createPhysicsWorld();
  const removedShapeIds = Array.from({ length: 10000 }, (_, i) => `gone${i}`);
  world.applyMutations({ sequence: 0, removedShapeIds, addedShapes: [box('a')] });
  const { heapBytes } = sim;
  world.applyMutations({ sequence: 1, removedShapeIds: ['a'], addedShapes: [box('a')] });
  // The table had at least a key of 8 bytes for each id.
  assert.ok(heapBytes - sim.heapBytes > 8 * removedShapeIds.length);
  assertRefused(
    () => world.applyMutations({ sequence: 2, addedShapes: [box('b'), box('b')] }),
    'addedShapes[1].id',
  );
});
