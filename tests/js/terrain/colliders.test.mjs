import assert from 'node:assert/strict';
import test from 'node:test';
import { loadJoysim } from 'joysim';
import { allocatedBytes, assertFails, assertNear } from '../support.mjs';
import { groundAt, key, keysOf, makeSurface, randomFrom } from './support.mjs';

const sim = await loadJoysim();
const report = (colliders, built, removed) => ({ colliders, built, removed });
const ANCHORS = [[-6, 0, 5]];

function setUp(options, surfaceOptions) {
  const [world, surface] = [sim.createPhysicsWorld(), makeSurface(sim, surfaceOptions)];
  const colliders = sim.createTerrainColliders(options);
  const sync = (anchors = ANCHORS) => colliders.sync(world, surface, anchors);
  return { world, surface, colliders, sync };
}

test('the tiles within the radius are built once, and go when the anchor leaves', () => {
  const { world, colliders, sync } = setUp({ radius: 20 });
  assert.deepEqual([colliders.colliderCount, colliders.body(key(0, 1, 2))], [0, null]);
  assert.deepEqual([sync(), sync()], [report(9, 9, 0), report(9, 0, 0)]);
  assert.deepEqual([colliders.colliderCount, world.bodyCount], [9, 9]);
  const body = colliders.body(key(0, 1, 2));
  assert.equal(world.raycast([-6, 9, 5], [-6, -9, 5]).body, body);
  assert.deepEqual([colliders.body(key(0, 3, 2)), colliders.body(key(1, 1, 1))], [null, null]);
  assert.deepEqual(sync([{ x: 32, y: 1000, z: 32 }]), report(3, 2, 8));
  assert.equal(world.containsBody(body), false);
  assert.deepEqual([colliders.clear(world), colliders.clear(world), world.bodyCount], [3, 0, 0]);
});

test('the radius is inclusive, and anchors that are not finite are skipped', () => {
  const { sync } = setUp({ radius: 8 });
  assert.equal(sync([[8, 0, 8]]).colliders, 5);
  assert.equal(
    sync([
      [40, 0, 8],
      [Number.NaN, 0, 0],
      [0, Infinity, 0],
      [1e308, 0, 0],
    ]).colliders,
    1,
  );
  assert.deepEqual(sync([]), report(0, 0, 1));
  assert.equal(setUp({ radius: 0 }).sync([[0, 0, 0]]).colliders, 4);
});

test('rays meet the heights of the collision level at the offset, also after a shift', () => {
  const { world, surface, colliders, sync } = setUp(
    { offset: [100, 5, -50], radius: 100, friction: 0.25, restitution: 0.5, category: 2, mask: 3 },
    { spacing: [1, 0.5], detail: { levels: 1, amplitude: 0.3 }, collisionLevel: -1 },
  );
  const between = randomFrom(3);
  const assertAt = (offset) => {
    surface.addCrater({ center: [between(-9, 9), -16], radius: 5, depth: 1, rimHeight: 0.5 });
    assert.equal(sync([offset]).colliders, 64);
    assert.deepEqual(colliders.offset, offset);
    for (let n = 0; n < 200; n++) {
      const [x, z] = [between(-32, 32), between(-32, 0)];
      const ground = groundAt(world, x + offset[0], z + offset[2]);
      assertNear(ground, surface.heightAt(x, z) + offset[1], 1e-4);
    }
  };
  assert.equal(colliders.offset, null);
  assertAt([100, 5, -50]);
  world.shiftOrigin([90, 1, -40]);
  assertAt([10, 4, -10]);
  const body = colliders.body(key(-1, 7, 7));
  const { friction, restitution, category, mask, mass, shape } = world.bodyOptions(body);
  assert.deepEqual([friction, restitution, category, mask, mass], [0.25, 0.5, 2, 3, 0]);
  shape.dispose();
});

test('colliders follow residency and revisions', () => {
  const { world, surface, colliders, sync } = setUp({}, { streamed: true });
  const [here, there] = [key(0, 1, 2), key(0, 2, 2)];
  assert.deepEqual(sync(), report(0, 0, 0));
  surface.loadTile(here);
  surface.loadTile(there);
  assert.deepEqual(sync(), report(2, 2, 0));
  const [revised, kept] = [colliders.body(here), colliders.body(there)];
  surface.addCrater({ center: [-8, 8], radius: 2, depth: 1 });
  assert.deepEqual(sync(), report(2, 1, 0));
  assert.deepEqual([world.containsBody(revised), colliders.body(there)], [false, kept]);
  surface.unloadTile(here);
  assert.deepEqual([sync(), groundAt(world, -8, 8)], [report(1, 0, 1), null]);
});

test('a body that the game removes is built again', () => {
  const { world, colliders, sync } = setUp({ radius: 20 });
  sync();
  world.removeBody(colliders.body(key(0, 1, 2)));
  const stranger = world.createBody();
  assert.deepEqual([colliders.colliderCount, colliders.body(key(0, 1, 2))], [8, null]);
  assert.deepEqual([sync(), colliders.clear(world)], [report(9, 1, 0), 9]);
  assert.deepEqual(world.bodies(), [stranger]);
});

test('a new lineage replaces everything, and frees the old surface for other colliders', () => {
  const { world, surface, colliders, sync } = setUp({ radius: 20 });
  sync();
  const plain = makeSurface(sim, {}, () => 7);
  assert.deepEqual(colliders.sync(world, plain, ANCHORS), report(9, 9, 9));
  assertNear(groundAt(world, -6, 5), 7);
  assert.equal(sim.createTerrainColliders({ radius: 0 }).sync(world, surface, ANCHORS).built, 1);
});

test('a surface has one set of colliders at a time, and a key one set of options', () => {
  const { world, surface, sync } = setUp({ key: 4 });
  sync();
  const hash = world.hash();
  const other = (options, into, of) => () => sim.createTerrainColliders(options).sync(into, of, []);
  assertFails(other({}, world, surface), 'conflict', 'surface', /another key/);
  assertFails(other({ key: 4 }, sim.createPhysicsWorld(), surface), 'conflict', 'surface');
  assertFails(other({ key: 4, radius: 1 }, world, makeSurface(sim)), 'conflict', 'key');
  assertFails(() => surface.restore(surface.checkpoint()), 'conflict');
  assert.equal(world.hash(), hash);
});

test('a sync that changes nothing allocates nothing, and leaves no trace', () => {
  const { world, surface, colliders, sync } = setUp({}, { streamed: true });
  for (const at of keysOf(0, 4)) {
    surface.loadTile(at);
  }
  sync();
  const record = (play) => {
    world.startRecording();
    play();
    return world.stopRecording();
  };
  const [out, quiet, { heapBytes }] = [{}, record(() => {}), sim];
  const frames = () => {
    for (let i = 0; i < 5000; i++) {
      colliders.sync(world, surface, ANCHORS, out);
    }
  };
  frames();
  assert.equal(sim.heapBytes, heapBytes);
  assert.deepEqual(record(frames), quiet);
  assert.ok(Math.min(allocatedBytes(frames), allocatedBytes(frames)) < 5000);
  assert.deepEqual(out, report(16, 0, 0));
});

test('a crowd of anchors, whose circles overlap, has just the tiles that one of them reaches', () => {
  const layout = { tileCells: 2, levels: 1, rootTiles: [12, 12], origin: [0, 0] };
  const { world, colliders, sync } = setUp({ radius: 3 }, layout);
  const random = randomFrom(6);
  const gap = (along, index) => Math.max(2 * index - along, along - 2 * index - 2, 0);
  let before = [];
  for (let round = 0; round < 30; round++) {
    const anchors = Array.from({ length: round }, () => [random(-4, 28), 0, random(-4, 28)]);
    const tiles = keysOf(0, 12);
    const wanted = tiles.map((at) =>
      anchors.some(([x, , z]) => Math.hypot(gap(x, at.x), gap(z, at.z)) <= 3),
    );
    const total = wanted.filter(Boolean).length;
    const built = wanted.filter((is, i) => is && !before[i]).length;
    const removed = before.filter((was, i) => was && !wanted[i]).length;
    assert.deepEqual(sync(anchors), report(total, built, removed));
    assert.deepEqual(
      tiles.map((at) => colliders.body(at) !== null),
      wanted,
    );
    assert.equal(world.bodyCount, total);
    before = wanted;
  }
});
