import assert from 'node:assert/strict';
import test from 'node:test';
import { runInNewContext } from 'node:vm';
import { loadJoysim } from 'joysim';
import {
  addGround,
  assertFails,
  assertNear,
  assertRefused,
  boxCorners,
  collectUntil,
  flatMesh,
} from '../support.mjs';

const sim = await loadJoysim();
const CUBE = boxCorners(0.5);
const TRIANGLE = [0, 0, 0, 0, 0, 1, 1, 0, 0];
const FIELD = { origin: [10, 1, 20], spacing: [2, 4], columns: 2, rows: 2, heights: [0, 4, 1, 2] };

const hitAt = (world, x, z, options) => world.raycast([x, 50, z], [x, -50, z], options);
const heightAt = (world, x, z) => hitAt(world, x, z)?.point[1];

/** One shape of each kind that has a maker, each with its top at y = 0.5 above the origin. */
function eachKind(instance) {
  const hull = instance.createHullShape(CUBE);
  const mesh = instance.createMeshShape({ positions: [-1, 0.5, -1, 0, 0.5, 2, 1, 0.5, -1] });
  return [hull, mesh, instance.createCompoundShape([{ shape: hull }, { position: [3, 0, 0] }])];
}

test('volumes are those of geometry, and scale into the mass', () => {
  const hull = sim.createHullShape([...boxCorners(1, 2, 3), 0, 0, 0]);
  const compound = sim.createCompoundShape([
    { shape: hull, scale: [1, 0.5, 1] },
    { shape: 'cylinder', radius: 1, halfHeight: 2, position: [5, 0, 0] },
    { shape: 'sphere', position: [-5, 0, 0], sensor: true },
  ]);
  const mesh = sim.createMeshShape({ positions: TRIANGLE });
  assertNear([hull.volume, compound.volume, mesh.volume], [48, 24 + 4 * Math.PI, 0], 1e-4);
  const world = sim.createPhysicsWorld();
  assertNear(
    world.bodyMass(world.createBody({ shape: hull, scale: [2, 3, 0.5], density: 2 })),
    288,
    1e-3,
  );
});

test('a list may be any array, typed array or array-like, from any realm', () => {
  const square = [0, 2, 0, 0, 2, 1, 1, 2, 0, 1, 2, 1];
  const corners = [0, 1, 2, 2, 1, 3];
  const hashes = [
    [square, corners],
    [Float32Array.from(square), Uint32Array.from(corners)],
    [Float64Array.from(square), Uint16Array.from(corners)],
    [Int8Array.from(square), Float32Array.from(corners)],
    [
      { ...square, length: 12 },
      { ...corners, length: 6 },
    ],
    runInNewContext(`[Float32Array.of(${square}), Uint32Array.of(${corners})]`),
  ].map(([positions, indices]) => {
    const world = sim.createPhysicsWorld();
    world.createBody({ shape: sim.createMeshShape({ positions, indices }) });
    assert.deepEqual([hitAt(world, 0.2, 0.2).part, hitAt(world, 0.8, 0.8).part], [0, 1]);
    assertNear(heightAt(world, 0.8, 0.8), 2);
    return world.hash();
  });
  assert.equal(new Set(hashes).size, 1);
});

test('a hull, a cylinder and a compound come to rest on a mesh', () => {
  const world = sim.createPhysicsWorld();
  world.createBody({ shape: sim.createMeshShape(flatMesh(12)) });
  const bodies = [
    { shape: sim.createHullShape(CUBE), scale: [1, 0.5, 1] },
    { shape: 'cylinder', halfHeight: 0.75 },
    { shape: sim.createCompoundShape([{ position: [0, -0.5, 0] }]) },
  ].map((shape, i) => world.createBody({ ...shape, mass: 1, position: [3 * i - 3, 1.5, 0] }));
  world.tick(120);
  assertNear(
    bodies.map((body) => world.bodyPosition(body)[1]),
    [0.25, 0.75, 1],
    0.01,
  );
});

test("a part has its own placement and surface, or else the body's", () => {
  const shape = sim.createCompoundShape([
    {},
    { halfExtents: [2, 0.1, 0.1], position: [3, 0, 0], rotation: [0, 0, Math.PI / 2], category: 4 },
    { shape: 'sphere', position: [6, 0, 0], sensor: true },
    { position: [9, 0, 0], restitution: 1 },
    { position: [12, 0, 0], mask: 0 },
    { position: [15, 0, 0], friction: 0 },
  ]);
  const world = sim.createPhysicsWorld();
  world.createBody({ shape, category: 2, friction: 1 });
  const seen = (options) => [0, 3, 6].map((x) => hitAt(world, x, 0, options)?.part);
  assert.deepEqual(seen(), [0, 1, undefined]);
  assert.deepEqual(seen({ mask: 2, includeSensors: true }), [0, undefined, 2]);
  assert.deepEqual(seen({ mask: 4 }), [undefined, 1, undefined]);
  assertNear(heightAt(world, 3, 0), 2);

  const drop = (x, velocity) =>
    world.createBody({
      mass: 1,
      halfExtents: [0.1, 0.1, 0.1],
      restitution: 1,
      position: [x, 0.6, 0],
      velocity,
    });
  const [held, bounced, passed, slid] = [
    drop(0, [0.5, 0, 0]),
    drop(9, [0, -5, 0]),
    drop(12),
    drop(15, [0.5, 0, 0]),
  ];
  world.tick(20);
  assertNear(
    [held, slid].map((body) => world.bodyVelocity(body)[0]),
    [0, 0.5],
    0.01,
  );
  assert.ok(world.bodyPosition(bounced)[1] > 1.4 && world.bodyPosition(passed)[1] < 0.1);
});

test("a heightfield's rays follow the two triangles of a cell", () => {
  const world = sim.createPhysicsWorld();
  const body = world.createHeightfieldBody({ ...FIELD, key: 3, friction: 0.25, category: 8 });
  const [a, b, c, d] = FIELD.heights;
  for (const [fx, fz] of [
    [0.75, 0.25],
    [0.25, 0.75],
    [0.5, 0.5],
  ]) {
    const height = fx >= fz ? a + (b - a) * fx + (d - b) * fz : a + (d - c) * fx + (c - a) * fz;
    assertNear(heightAt(world, 10 + 2 * fx, 20 + 4 * fz), 1 + height, 1e-4);
  }
  assert.equal(hitAt(world, 12.1, 21), null);
  const { position, key, friction, category, mass } = world.bodyOptions(body);
  assert.deepEqual([position, key, friction, category, mass], [[11, 1, 22], 3, 0.25, 8, 0]);
});

test('a bad heightfield is refused by name, and the world goes on unchanged', () => {
  const [world, twin] = [sim.createPhysicsWorld(), sim.createPhysicsWorld()];
  for (const each of [world, twin]) {
    addGround(each);
    each.createBody({ mass: 1, position: [0, 2, 0] });
  }
  for (const [changes, path] of [
    [{ columns: 3, rows: 3 }, 'heights'],
    [{ heights: [0, 0, 0, 0, 0] }, 'heights'],
    [{ heights: [0, 0, '0', 0] }, 'heights'],
    [{ heights: [0, 0, Number.NaN, 0] }, 'heights'],
    [{ origin: [0, Infinity, 0] }, 'origin'],
    [{ spacing: 1 }, 'spacing'],
    [{ spacing: [1, 1, 1] }, 'spacing'],
    [{ spacing: [1, 0] }, 'spacing'],
    [{ columns: 1, rows: 4 }, 'columns'],
    [{ columns: 2.5 }, 'columns'],
    [{ rows: -2 }, 'rows'],
    [{ friction: -1 }, 'friction'],
    [{ restitution: 2 }, 'restitution'],
    [{ mass: 1 }, 'mass'],
    ...Object.keys(FIELD).map((name) => [{ [name]: undefined }, name]),
  ]) {
    assertRefused(() => world.createHeightfieldBody({ ...FIELD, ...changes }), path);
  }
  assertRefused(() => world.createHeightfieldBody(), 'options');
  assertFails(
    () => world.createHeightfieldBody({ ...FIELD, cols: 2 }),
    'invalid-argument',
    'cols',
    /columns\?/,
  );
  assert.equal(world.hash(), twin.hash());
  world.tick(60);
  twin.tick(60);
  assert.equal(world.hash(), twin.hash());
});

test('bad geometry is refused by name, and leaves nothing behind', async () => {
  const fresh = await loadJoysim();
  const [hull, mesh] = eachKind(fresh);
  const { heapBytes } = fresh;
  for (const points of [
    undefined,
    null,
    12,
    'abcdefghijkl',
    {},
    [],
    CUBE.slice(1),
    [
      [0, 0, 0],
      [1, 0, 0],
      [0, 1, 0],
    ],
    [...CUBE, 1, 2, '3'],
    Array(12),
    new BigInt64Array(12),
    new DataView(new ArrayBuffer(48)),
    new ArrayBuffer(48),
    { length: -3 },
    { length: 1.5 },
  ]) {
    assertRefused(() => fresh.createHullShape(points), 'points');
    assertRefused(() => fresh.createMeshShape({ positions: points }), 'positions');
  }
  assertRefused(() => fresh.createHullShape([...CUBE, 0, Number.NaN, 0]), 'points');
  assertRefused(
    () => fresh.createMeshShape({ positions: [0, 0, 1e39, ...TRIANGLE.slice(3)] }),
    'positions',
  );
  for (const indices of [
    null,
    [],
    [0, 1],
    [0, 1, 3],
    [0, 1, -1],
    [0, 1, 1.5],
    [0, 1, Number.NaN],
    [0, 1, 2 ** 32 + 2],
    [0, 1, '2'],
    Int32Array.of(0, 1, -1),
    Float32Array.of(0, 1, 2.5),
    Uint32Array.of(0, 1, 2 ** 31),
  ]) {
    assertRefused(() => fresh.createMeshShape({ positions: TRIANGLE, indices }), 'indices');
  }
  assertRefused(() => fresh.createMeshShape(TRIANGLE), 'mesh');
  assertFails(
    () => fresh.createMeshShape({ positions: TRIANGLE, index: [] }),
    'invalid-argument',
    'index',
    /indices\?/,
  );
  for (const [parts, path] of [
    [{}, 'parts'],
    [[], 'parts'],
    [[hull], 'parts[0]'],
    [[{ shape: hull }, null], 'parts[1]'],
    [[{ shape: hull }, { shape: mesh }], 'parts[1].shape'],
    [[{ shape: 'plane' }], 'parts[0].shape'],
    [[{ shape: 'sphere', radius: -1 }], 'parts[0].radius'],
    [[{ mass: 1 }], 'parts[0].mass'],
    [[{ mask: 0.5 }], 'parts[0].mask'],
    [[{ rotation: [0, 0, 0], quaternion: [0, 0, 0, 1] }], 'parts[0].quaternion'],
  ]) {
    assertRefused(() => fresh.createCompoundShape(parts), path);
  }
  assert.equal(fresh.heapBytes, heapBytes);
});

test('a shape that does not suit its body is refused', () => {
  const world = sim.createPhysicsWorld();
  const [hull, mesh, compound] = eachKind(sim);
  assertFails(() => world.createBody({ shape: mesh, mass: 1 }), 'invalid-argument', 'mass', /hull/);
  for (const [shape, scale] of [
    ['box', [2, 2, 2]],
    [hull, [1, 0, 1]],
    [hull, [1, -1, 1]],
    [hull, 2],
    [mesh, [Number.NaN, 1, 1]],
    [compound, [1, 2, 1]],
  ]) {
    assertRefused(() => world.createBody({ shape, scale }), 'scale');
  }
  for (const shape of [{ volume: 1 }, Object.create(hull), world.checkpoint(), CUBE, null]) {
    assertFails(() => world.createBody({ shape }), 'invalid-argument', 'shape', /or a Shape/);
  }
  assertRefused(() => world.createBody(hull), 'options');
  assert.equal(world.bodyCount, 0);
});

test('a list past the limit is refused before it is copied, and one past the memory is too', async () => {
  const small = await loadJoysim({ maxMemoryBytes: 2 ** 22 });
  const world = small.createPhysicsWorld();
  for (const length of [3 * 2 ** 24, 2 ** 32 + 2, 3 * 2 ** 50]) {
    const heights = { length };
    assertFails(() => small.createHullShape(heights), 'limit-exceeded', 'points');
    assertFails(() => small.createMeshShape({ positions: heights }), 'limit-exceeded', 'positions');
    assertFails(
      () => small.createMeshShape({ positions: TRIANGLE, indices: heights }),
      'limit-exceeded',
      'indices',
    );
    assertFails(
      () => world.createHeightfieldBody({ ...FIELD, heights }),
      'limit-exceeded',
      'heights',
    );
  }
  assertFails(() => small.createCompoundShape(Array(2 ** 32 - 1)), 'limit-exceeded', 'parts');
  assertFails(
    () => world.createHeightfieldBody({ ...FIELD, rows: 2 ** 31 }),
    'limit-exceeded',
    'rows',
  );
  const { heapBytes } = small;
  for (const side of [200, 500]) {
    assertFails(() => small.createMeshShape(flatMesh(side)), 'out-of-memory');
  }
  assert.equal(small.heapBytes, heapBytes);
  assertNear(small.createHullShape(CUBE).volume, 1);
});

test("lists that view joysim's own memory survive its growth", async () => {
  const fresh = await loadJoysim();
  const world = fresh.createPhysicsWorld();
  for (let i = 0; i < 3; i++) {
    world.createBody({ kinematic: true });
  }
  world.tick();
  const positions = new Float32Array(3e6);
  positions.set(TRIANGLE);
  const indices = world.movedSlots;
  assert.deepEqual([...indices].sort(), [0, 1, 2]);
  const other = fresh.createPhysicsWorld();
  other.createBody({ shape: fresh.createMeshShape({ positions, indices }) });
  assert.equal(indices.length, 0, 'the memory grew');
  assertNear(heightAt(other, 0.2, 0.2), 0);
  assertRefused(() => fresh.createMeshShape({ positions, indices }), 'indices');

  // A pose at the origin is six zeros and a one.
  const heights = world.poses.subarray(3, 7);
  other.createHeightfieldBody({ ...FIELD, heights });
  assertNear(heightAt(other, 11, 22), 1.5);
});

test('a disposed or foreign shape gives a clear error wherever a shape goes', async () => {
  const world = sim.createPhysicsWorld();
  const body = world.createBody();
  const disposed = sim.createHullShape(CUBE);
  disposed.dispose();
  disposed.dispose();
  assertFails(() => disposed.volume, 'disposed');
  const foreign = (await loadJoysim()).createHullShape(CUBE);
  const hash = world.hash();
  for (const [use, path = 'shape'] of [
    [(shape) => world.createBody({ shape })],
    [(shape) => world.updateBody(body, { shape })],
    [(shape) => world.createVehicle({ shape, mass: 1 }, { wheels: [{}] })],
    [(shape) => world.overlap({ shape })],
    [(shape) => world.shapeCast({ shape }, [0, 1, 0])],
    [(shape) => sim.createCompoundShape([{ shape }]), 'parts[0].shape'],
  ]) {
    assertFails(() => use(disposed), 'disposed', path, /has been disposed/);
    assertFails(() => use(foreign), 'invalid-argument', path, /another joysim instance/);
  }
  assert.equal(world.hash(), hash);
});

test('bodies and checkpoints keep a shape alive, and the last of them frees it', async () => {
  const fresh = await loadJoysim();
  const world = fresh.createPhysicsWorld();
  const shapes = eachKind(fresh);
  const bodies = shapes.map((shape, i) => world.createBody({ shape, position: [0, 0, 10 * i] }));
  const checkpoint = world.checkpoint();
  for (const [i, shape] of shapes.entries()) {
    shape.dispose();
    world.removeBody(bodies[i]);
  }
  const litter = Array.from({ length: 20 }, (_, i) => fresh.createHullShape(boxCorners(i + 1)));
  world.restore(checkpoint);
  checkpoint.dispose();
  assertNear(
    [0, 10, 20].map((z) => heightAt(world, 0, z)),
    [0.5, 0.5, 0.5],
  );
  for (const owner of [world, ...litter]) {
    owner.dispose();
  }
  assert.equal(fresh.heapBytes, 0);
});

test('bodyOptions gives the Shape that you have, or a new one after dispose and after a load', async () => {
  const [fresh, elsewhere] = [await loadJoysim(), await loadJoysim()];
  const world = fresh.createPhysicsWorld();
  const shapes = eachKind(fresh);
  for (const [i, shape] of shapes.entries()) {
    const body = world.createBody({ shape, scale: [2, 2, 2], position: [0, 0, 10 * i], key: i });
    assert.equal(world.bodyOptions(body).shape, shape);
    shape.dispose();
  }
  world.createHeightfieldBody(FIELD);
  const hash = world.hash();

  for (const [instance, source] of [
    [fresh, world],
    [elsewhere, elsewhere.loadPhysicsWorld(world.save())],
  ]) {
    const options = source.bodies().map((body) => source.bodyOptions(body));
    assert.equal(source.bodyOptions(source.findBody(0)).shape, options[0].shape);
    source.dispose();
    const [made, changed] = [instance.createPhysicsWorld(), instance.createPhysicsWorld()];
    for (const each of options) {
      made.createBody(each);
      changed.updateBody(changed.createBody({ shape: 'sphere', mass: 1 }), each);
      each.shape.dispose();
    }
    assert.equal(made.hash(), hash);
    assertNear(
      [
        [0, 0],
        [0, 10],
        [0, 20],
        [11, 22],
      ].map((place) => heightAt(changed, ...place)),
      [1, 1, 1, 2],
      1e-4,
    );
    made.dispose();
    changed.dispose();
    assert.equal(instance.heapBytes, 0);
  }
});

test('forgotten shapes are freed, but not from under a body', async () => {
  const fresh = await loadJoysim();
  const world = fresh.createPhysicsWorld();
  const body = (() => world.createBody({ shape: eachKind(fresh)[2] }))();
  const { heapBytes } = fresh;
  await collectUntil(() => fresh.heapBytes < heapBytes);
  assertNear([heightAt(world, 0, 0), (() => world.bodyOptions(body).shape.volume)()], [0.5, 2]);
  world.dispose();
  await collectUntil(() => fresh.heapBytes === 0);
  assert.equal(fresh.heapBytes, 0);
});

test('a getter that ends a shape in the middle of a call frees it only afterwards', async () => {
  const fresh = await loadJoysim();
  const world = fresh.createPhysicsWorld();
  const litter = [];
  const ending = (end, options) => ({
    ...options,
    get scale() {
      end();
      litter.push(fresh.createHullShape(boxCorners(9))); // would take over its memory
      return [1, 1, 1];
    },
  });
  const [first, second] = [0.5, 1].map((half) => fresh.createHullShape(boxCorners(half)));
  const body = world.createBody(ending(() => first.dispose(), { shape: first }));
  assertNear(heightAt(world, 0, 0), 0.5);
  const compound = fresh.createCompoundShape([
    { shape: second },
    ending(() => second.dispose(), { position: [5, 0, 0] }),
  ]);
  assertNear(compound.volume, 9);
  assertFails(
    () =>
      world.updateBody(
        body,
        ending(() => world.removeBody(body)),
      ),
    'unknown-handle',
  );
  for (const owner of [world, compound, ...litter]) {
    owner.dispose();
  }
  assert.equal(fresh.heapBytes, 0);
});

test('a compound of thousands of hulls holds each just once', async () => {
  const fresh = await loadJoysim();
  const shape = fresh.createHullShape(CUBE);
  const compound = fresh.createCompoundShape(
    Array.from({ length: 5000 }, (_, i) => ({ shape, position: [2 * i, 0, 0] })),
  );
  shape.dispose();
  assertNear(compound.volume, 5000, 0.01);
  compound.dispose();
  assert.equal(fresh.heapBytes, 0);
});
