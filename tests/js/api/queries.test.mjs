import assert from 'node:assert/strict';
import test from 'node:test';
import { runInNewContext } from 'node:vm';
import { loadJoysim } from 'joysim';
import { assertFails, assertNear, assertRefused, boxCorners } from '../support.mjs';

const sim = await loadJoysim();
const ABOVE = [0, 10, 0];
const BELOW = [0, -10, 0];

/** Two cubes on the Y axis, with their tops at 5.5 and 0.5. */
function twoCubes(instance = sim) {
  const world = instance.createPhysicsWorld();
  const upper = world.createBody({ position: [0, 5, 0], key: 12, category: 1 << 31 });
  return { world, upper, lower: world.createBody() };
}

test('a hit names the body and its key, and says where', () => {
  const { world, upper } = twoCubes();
  const { body, key, part, point, normal, distance, fraction } = world.raycast(ABOVE, BELOW);
  assert.deepEqual([body, key, part], [upper, 12, 0]);
  assertNear([...point, ...normal, distance, fraction], [0, 5.5, 0, 0, 1, 0, 4.5, 0.225]);
  assert.equal(world.raycast(BELOW, ABOVE).key, null);
});

test('a ray that misses, is empty or is not finite gives null', () => {
  const { world } = twoCubes();
  for (const to of [[9, 10, 0], ABOVE, [0, Number.NaN, 0], [0, -Infinity, 0]]) {
    assert.equal(world.raycast(ABOVE, to), null);
  }
});

test('mask and ignore choose what a ray sees', () => {
  const { world, upper, lower } = twoCubes();
  for (const [options, expected] of [
    [{}, upper],
    [{ mask: 1 << 31 }, upper],
    [{ mask: 1 }, lower],
    [{ ignore: upper }, lower],
    [{ ignore: [] }, upper],
    [{ ignore: [lower, upper] }, undefined],
    [{ ignore: [...Array(10000).fill(5), upper] }, lower],
  ]) {
    assert.equal(world.raycast(ABOVE, BELOW, options)?.body, expected);
  }
  assertFails(() => world.raycast(ABOVE, BELOW, { ignored: upper }), 'invalid-argument', 'ignored');
  assertFails(() => world.raycast(ABOVE, BELOW, { ignore: null }), 'invalid-argument', 'ignore');
  assertFails(() => world.raycast(ABOVE), 'invalid-argument', 'to');
});

test('a batch of any size fills one entry a ray, and nothing beyond', () => {
  const { world, upper, lower } = twoCubes();
  const before = sim.heapBytes;
  for (const pairs of [0, 1, 20000]) {
    const rays = Float32Array.from(
      Array(pairs)
        .fill([...ABOVE, ...BELOW, 9, 10, 0, 9, -10, 0])
        .flat(),
    );
    const out = {
      fractions: new Float32Array(2 * pairs + 1).fill(7),
      normals: new Float32Array(6 * pairs + 1).fill(7),
      bodies: new Float64Array(2 * pairs + 1).fill(7),
    };
    const each = (entries) => [...Array(pairs).fill(entries).flat(), 7];
    world.raycastBatch(rays, out, { ignore: upper });
    assertNear(out.fractions, each([0.475, -1]));
    assertNear(out.normals, each([0, 1, 0, 0, 0, 0]));
    assert.deepEqual([...out.bodies], each([lower, 0]));
    world.raycastBatch(rays, { fractions: out.fractions });
    assertNear(out.fractions, each([0.225, -1]));
  }
  assert.ok(sim.heapBytes - before < 40000, 'the copies of the rays are freed');
});

test('a batch refuses arrays of the wrong kind or length, and accepts those of another realm', () => {
  const { world } = twoCubes();
  const rays = Float32Array.of(...ABOVE, ...BELOW);
  const fractions = runInNewContext('new Float32Array(1)');
  for (const [args, path] of [
    [[[...rays], { fractions }], 'rays'],
    [[rays.subarray(1), { fractions }], 'rays'],
    [[rays, fractions], 'out'],
    [[rays, {}], 'out.fractions'],
    [[rays, { fractions: new Float32Array(0) }], 'out.fractions'],
    [[rays, { fractions: world.poses }], 'out.fractions'],
    [[rays, { fractions, normals: new Float32Array(2) }], 'out.normals'],
    [[rays, { fractions, bodies: new Float32Array(1) }], 'out.bodies'],
    [[rays, { fractions, normal: new Float32Array(3) }], 'out.normal'],
  ]) {
    assertFails(() => world.raycastBatch(...args), 'invalid-argument', path);
  }
  world.raycastBatch(rays, { fractions });
  assertNear(fractions, [0.225]);
});

test("rays that view joysim's own memory survive its growth", async () => {
  const { world } = twoCubes(await loadJoysim());
  // The first six floats of this pose are a ray from (0, 10, 0) to the origin.
  const slot = world.slotOf(world.createBody({ position: ABOVE }));
  const rays = world.poses.subarray(7 * slot, 7 * slot + 6);
  const fractions = new Float32Array(1);
  world.raycastBatch(rays, { fractions }, { ignore: Array(300000).fill(0) });
  assert.equal(rays.length, 0, 'the memory grew');
  assertNear(fractions, [0.45]);
});

test('raycastAll gives each body once, nearest first', () => {
  const { world, upper, lower } = twoCubes();
  const hits = world.raycastAll(BELOW, ABOVE);
  assert.deepEqual(hits, [
    world.raycast(BELOW, ABOVE),
    world.raycast(BELOW, ABOVE, { ignore: lower }),
  ]);
  assert.deepEqual(
    [hits[0].body, hits[1].body, world.raycastAll(ABOVE, ABOVE)],
    [lower, upper, []],
  );
});

test('each kind of shape is cast from its placement', () => {
  const { world, upper } = twoCubes();
  const hull = sim.createHullShape(boxCorners(0.25));
  for (const [shape, reach] of [
    [{ shape: 'sphere', radius: 1 }, 1],
    [{ halfExtents: [2, 0.1, 0.1], rotation: [0, 0, Math.PI / 2] }, 2],
    [{ shape: 'capsule', radius: 0.25, halfHeight: 1 }, 1.25],
    [{ shape: 'cylinder', radius: 0.25, halfHeight: 1, quaternion: [1, 0, 0, 1] }, 0.25],
    [{ shape: hull, scale: [1, 3, 1] }, 0.75],
    [{ shape: sim.createCompoundShape([{ position: [0, -1, 0] }]) }, 1.5],
  ]) {
    const { body, key, point, normal, distance, fraction } = world.shapeCast(
      { ...shape, position: ABOVE },
      BELOW,
    );
    assert.deepEqual([body, key], [upper, 12]);
    assertNear(
      [point[1], ...normal, distance, 20 * fraction],
      [5.5, 0, 1, 0, 4.5 - reach, 4.5 - reach],
      0.005,
    );
    assert.equal(world.shapeCast({ ...shape, position: ABOVE }, [9, 10, 0]), null);
  }
});

test('closestPoint looks as far as maxDistance', () => {
  const { world, lower } = twoCubes();
  const { body, point, normal, distance } = world.closestPoint([3.5, 0, 4.5]);
  assert.equal(body, lower);
  assertNear([...point, ...normal, distance], [0.5, 0, 0.5, 0.6, 0, 0.8, 5], 1e-4);
  const within = (maxDistance) => world.closestPoint([3.5, 0, 4.5], { maxDistance })?.body;
  assert.deepEqual([4.9, 5.1, Infinity, undefined].map(within), [undefined, lower, lower, lower]);
});

test('every query obeys mask, ignore and includeSensors, and none changes the hash', () => {
  const { world, upper, lower } = twoCubes();
  const sensor = world.createBody({ position: [0, 8, 0], sensor: true });
  const hash = world.hash();
  for (const first of [
    (options) => world.raycast(ABOVE, BELOW, options).body,
    (options) => world.raycastAll(ABOVE, BELOW, options)[0].body,
    (options) => world.shapeCast({ position: ABOVE }, BELOW, options).body,
    (options) => world.closestPoint(ABOVE, options).body,
    (options) => {
      const bodies = world.overlap({ halfExtents: [1, 20, 1] }, options);
      return bodies.includes(sensor) ? sensor : bodies[0];
    },
    (options) => {
      const out = { fractions: new Float32Array(1), bodies: new Float64Array(1) };
      world.raycastBatch(Float32Array.of(...ABOVE, ...BELOW), out, options);
      return out.bodies[0];
    },
  ]) {
    assert.deepEqual(
      [undefined, { mask: 1 }, { ignore: [upper] }, { includeSensors: true }].map(first),
      [upper, lower, lower, sensor],
    );
    assertRefused(() => first({ includeSensors: 1 }), 'includeSensors');
    assertFails(() => first({ sensors: true }), 'invalid-argument', 'sensors', /includeSensors\?/);
  }
  assert.equal(world.hash(), hash);
});

test('a query refuses a bad shape, point or distance by name', () => {
  const { world } = twoCubes();
  const mesh = sim.createMeshShape({ positions: [0, 0, 0, 0, 0, 1, 1, 0, 0] });
  for (const [shape, path] of [
    [undefined, 'shape'],
    ['sphere', 'shape'],
    [{ shape: 'plane' }, 'shape'],
    [{ shape: mesh }, 'shape'],
    [{ shape: 'sphere', radius: Number.NaN }, 'radius'],
    [{ position: [0, Infinity, 0] }, 'position'],
    [{ rotation: [0, 0, 0], quaternion: [0, 0, 0, 1] }, 'quaternion'],
    [{ mass: 1 }, 'mass'],
  ]) {
    assertRefused(() => world.overlap(shape), path);
    assertRefused(() => world.shapeCast(shape, BELOW), path);
  }
  // A Shape has no options of its own, and must not pass for the default box.
  assertRefused(() => world.overlap(mesh), 'shape');
  for (const point of [undefined, [0, 0], [0, Number.NaN, 0]]) {
    assertRefused(() => world.shapeCast({}, point), 'to');
    assertRefused(() => world.closestPoint(point), 'point');
  }
  for (const maxDistance of [-1, Number.NaN, '1', null]) {
    assertRefused(() => world.closestPoint(ABOVE, { maxDistance }), 'maxDistance');
  }
  assertRefused(() => world.raycastAll(ABOVE, BELOW, { maxDistance: 1 }), 'maxDistance');
});

test('debug lines are views of the twelve edges of a box, and of what else is asked for', () => {
  const world = sim.createPhysicsWorld();
  assert.deepEqual(world.debugLines(), {
    positions: new Float32Array(0),
    colors: new Float32Array(0),
  });
  world.createBody({ halfExtents: [1, 2, 3] });
  const { positions, colors } = world.debugLines();
  assert.equal(positions.buffer, world.poses.buffer);
  assert.deepEqual(Array.from(positions, Math.abs), Array(24).fill([1, 2, 3]).flat());
  assert.ok(colors.length === 72 && colors.every((level) => level > 0 && level <= 1));

  world.createBody({ mass: 1, position: [0, 2.5, 0] });
  world.createJoint({
    type: 'ball',
    bodyB: world.createBody({ mass: 1, position: [9, 0, 0] }),
    anchor: [9, 2, 0],
  });
  world.tick(10);
  const hash = world.hash();
  const count = (options) => world.debugLines(options).positions.length / 6;
  const none = { shapes: false, contacts: false, joints: false };
  const [shapes, contacts, joints] = Object.keys(none).map((name) =>
    count({ ...none, [name]: true }),
  );
  assert.deepEqual(
    [count(none), shapes, contacts, joints > 0, count()],
    [0, 36, 4, true, 40 + joints],
  );
  assertRefused(() => world.debugLines({ shapes: 1 }), 'shapes');
  assertFails(() => world.debugLines({ joint: true }), 'invalid-argument', 'joint', /joints\?/);
  assert.equal(world.hash(), hash);
});
