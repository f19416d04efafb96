import assert from 'node:assert/strict';
import test from 'node:test';
import { runInNewContext } from 'node:vm';
import { loadJoysim } from 'joysim';
import { assertFails, assertNear } from '../support.mjs';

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
