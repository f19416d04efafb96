import assert from 'node:assert/strict';
import test from 'node:test';
import { loadJoysim } from 'joysim';
import { assertFails, assertNear } from '../support.mjs';
import { HILLS, hill, key, keysOf, makeSurface, randomFrom } from './support.mjs';

const sim = await loadJoysim();
const CRATER = { center: [-10, 10], radius: 3, depth: 1.2, rimHeight: 0.2 };

function craterOffset({ center, radius, depth, rimHeight = 0 }, x, z) {
  const q = Math.hypot(x - center[0], z - center[1]) / radius;
  const w = (q - 1) / 0.6;
  return (
    (q < 1 ? -depth * (1 - q * q) ** 2 : 0) + (Math.abs(w) < 1 ? rimHeight * (1 - w * w) ** 2 : 0)
  );
}

test('a surface tells its options and the footprints of its tiles', () => {
  const options = { rootTiles: [3, 1], origin: [-5, 7], spacing: [0.5, 2] };
  const detail = { levels: 1, seed: 0xffffffff, amplitude: 0.25, roughness: 0.75 };
  const surface = makeSurface(sim, { ...options, detail, collisionLevel: -1 });
  assert.deepEqual(surface.layout, { ...HILLS, ...options });
  assert.deepEqual([surface.detail, surface.collisionLevel, surface.streamed], [detail, -1, false]);
  const tile = (corner, size) => ({ corner, size, revision: 0, resident: true });
  assert.deepEqual(surface.tile(key(1, 2, 0)), tile([27, 7], [16, 64]));
  assert.deepEqual(surface.tile(key(0, 5, 1)), tile([35, 39], [8, 32]));
  assert.deepEqual(surface.tile(key(-1, 11, 3)), tile([39, 55], [4, 16]));
  for (const absent of [key(2, 0, 0), key(-2, 0, 0), key(1, 3, 0), key(0, 0, 2), key(0, -1, 0)]) {
    assert.equal(surface.tile(absent), null);
  }
});

test("heights and normals are those of a cell's two triangles", () => {
  const surface = makeSurface(sim, { spacing: [0.5, 2] });
  const between = randomFrom(1);
  for (let n = 0; n < 500; n++) {
    const [u, v] = [between(0, 64), between(0, 64)];
    const [i, j, fx, fz] = [Math.floor(u), Math.floor(v), u % 1, v % 1];
    const [a, b, c, d] = [hill(i, j), hill(i + 1, j), hill(i, j + 1), hill(i + 1, j + 1)];
    const [alongX, alongZ] = fx >= fz ? [b - a, d - b] : [d - c, c - a];
    const place = [-32 + u / 2, -32 + 2 * v];
    assertNear(surface.heightAt(...place), a + alongX * fx + alongZ * fz);
    const up = [-2 * alongX, 1, -alongZ / 2];
    const normal = up.map((part) => part / Math.hypot(...up));
    assertNear(surface.normalAt(...place), normal);
  }
  const out = { x: 0, y: 0, z: 0 };
  assert.equal(surface.normalAt(-3, 4, out), out);
  assert.deepEqual(Object.values(out), surface.normalAt(-3, 4));
});

test('both edges belong to the surface, and beyond them there is no height', () => {
  const surface = makeSurface(sim);
  assertNear([surface.heightAt(-32, -32), surface.heightAt(32, 32)], [hill(0, 0), hill(64, 64)]);
  for (const outside of [32.001, -32.001, Number.NaN, Infinity]) {
    assert.deepEqual([surface.heightAt(outside, 0), surface.normalAt(0, outside)], [null, null]);
  }
});

test('craters add up on the samples', () => {
  const surface = makeSurface(sim);
  const craters = [CRATER, { center: [-8.5, 12.25], radius: 6, depth: 2 }];
  for (const crater of craters) {
    surface.addCrater(crater);
  }
  for (const { x: i, z: j } of keysOf(0, 65)) {
    const [x, z] = [i - 32, j - 32];
    const offsets = craterOffset(craters[0], x, z) + craterOffset(craters[1], x, z);
    assertNear(surface.heightAt(x, z), hill(i, j) + offsets);
  }
});

test('a crater revises the tiles that are nearer than 1.6 radii, at every level', () => {
  const surface = makeSurface(sim);
  const revised = (revision) =>
    [...keysOf(0, 4), ...keysOf(1, 2)].filter((at) => surface.tile(at).revision === revision);
  surface.addCrater({ center: [-8, 8], radius: 5, depth: 1 });
  assert.deepEqual(revised(1), [key(0, 1, 2), key(1, 0, 1)]);
  surface.addCrater({ center: [-7.9, 8], radius: 5, depth: 1 });
  assert.deepEqual(revised(2), [key(0, 1, 2), key(0, 2, 2), key(1, 0, 1), key(1, 1, 1)]);
  assert.equal(surface.revision, 2);
});

test('a streamed surface has heights only where it is loaded, and counts its loads', () => {
  const [surface, whole] = [makeSurface(sim, { streamed: true }), makeSurface(sim)];
  const [near, far] = [key(0, 1, 2), key(0, 0, 3)];
  assert.deepEqual([surface.heightAt(-10, 10), surface.normalAt(-10, 10)], [null, null]);
  assert.deepEqual(
    [surface.tile(near).resident, surface.tile(key(1, 0, 0)).resident],
    [false, true],
  );
  for (const at of [near, far, near, key(1, 0, 0)]) {
    surface.loadTile(at);
  }
  assert.deepEqual(surface.loadedTiles, [far, near]);
  assert.deepEqual([surface.tile(near).revision, surface.tile(far).revision], [1, 2]);
  assert.equal(surface.heightAt(-10, 10), whole.heightAt(-10, 10));

  surface.unloadTile(near);
  surface.unloadTile(near);
  assert.deepEqual([surface.heightAt(-10, 10), surface.loadedTiles], [null, [far]]);
  surface.addCrater(CRATER);
  surface.loadTile(near);
  assertNear(surface.heightAt(-10, 10), whole.heightAt(-10, 10) - 1.2);
  assert.deepEqual([surface.tile(near).revision, surface.tile(far).revision], [4, 2]);
});

test('detail follows its seed, keeps the samples, and stays within its amplitudes', () => {
  const plain = makeSurface(sim);
  const rough = (seed, collisionLevel = -2) =>
    makeSurface(sim, {
      detail: { levels: 2, seed, amplitude: 0.5, roughness: 0.25 },
      collisionLevel,
    });
  const offsets = (surface, step, start = 0) =>
    keysOf(0, 30).map(({ x, z }) => {
      const place = [start + x * step, z * step];
      return surface.heightAt(...place) - plain.heightAt(...place);
    });
  const assertReaches = (list, most) => {
    for (const reach of [Math.max(...list), -Math.min(...list)]) {
      assert.ok(reach > 0.8 * most && reach <= most + 1e-6, `${reach} of ${most}`);
    }
  };
  assert.deepEqual(offsets(rough(7), 0.25), offsets(rough(7), 0.25));
  assert.notDeepEqual(offsets(rough(7), 0.25), offsets(rough(8), 0.25));
  assert.ok([...offsets(rough(7), 1), ...offsets(rough(7, 0), 0.25)].every((each) => each === 0));
  assertReaches(offsets(rough(7), 0.5), 0.5);
  const [fine, coarse] = [offsets(rough(7), 0.5, 0.25), offsets(rough(7, -1), 0.5, 0.25)];
  assertReaches(
    fine.map((offset, n) => offset - coarse[n]),
    0.5 * 0.25,
  );
});

test('the lineage follows the definition, and outlasts edits and saves', async () => {
  const surface = makeSurface(sim);
  const { lineage } = surface;
  surface.addCrater(CRATER);
  const same = [surface, sim.loadTerrainSurface(surface.save()), makeSurface(await loadJoysim())];
  assert.ok(Number.isSafeInteger(lineage) && same.every((each) => each.lineage === lineage));
  const others = [
    makeSurface(sim, { origin: [0, 0] }),
    makeSurface(sim, { detail: { levels: 1 } }),
    makeSurface(sim, { detail: { levels: 1, seed: 1 } }),
    makeSurface(sim, {}, (i, j) => hill(i, j) + (i === 64 && j === 64)),
  ];
  assert.equal(new Set([surface, ...others].map((each) => each.lineage)).size, 5);
});

test("a surface's own checkpoints and saves hold its craters and its loaded tiles", () => {
  const surface = makeSurface(sim, { streamed: true, detail: { levels: 1, seed: 3 } });
  surface.loadTile(key(0, 1, 2));
  surface.addCrater(CRATER);
  const look = (at) => [at.hash(), at.revision, at.loadedTiles, at.heightAt(-9.3, 10.4), at.detail];
  const [before, checkpoint] = [look(surface), surface.checkpoint()];
  surface.addCrater(CRATER);
  surface.unloadTile(key(0, 1, 2));
  assert.notEqual(surface.hash(), before[0]);
  assert.deepEqual(look(sim.loadTerrainSurface(surface.save(checkpoint))), before);
  surface.restore(checkpoint);
  assert.deepEqual(look(surface), before);
  assertFails(() => sim.loadTerrainSurface(surface.save().slice(1)), 'invalid-save');
  assertFails(() => sim.loadTerrainSurface(sim.createPhysicsWorld().save()), 'invalid-save');
});
