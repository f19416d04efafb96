import assert from 'node:assert/strict';
import { test } from 'node:test';
import { meshOfBoxes, PARTS } from '../../../scripts/bench/props.mjs';
import { assertFails, assertNear, assertRefused } from '../support.mjs';
import { ballMesh, bowlMesh, boxMesh, chair, sim, torus } from './support.mjs';

const CUBE = boxMesh([0.5, 0.5, 0.5]);
const flipped = ({ positions, indices }, isFlipped) => ({
  positions,
  indices: indices.map((_, i) => indices[isFlipped(Math.floor(i / 3)) ? i - 2 * (i % 3) + 2 : i]),
});

function randomPoints(count, reach) {
  const random = sim.createSeededRandom(5);
  return Array.from({ length: count }, () =>
    [0, 1, 2].map(() => random.randomRange(-reach, reach)),
  );
}

test('the five primitives are exact fields', () => {
  const { PI } = Math;
  for (const [primitive, volume, point, distance] of [
    [{ shape: 'box', halfExtents: [1, 2, 3] }, 48, [4, 6, 0], 5],
    [{ shape: 'sphere', radius: 2 }, (32 / 3) * PI, [0, 0.5, 0], -1.5],
    [{ shape: 'capsule', radius: 1, halfHeight: 2 }, (16 / 3) * PI, [3, 6, 0], 4],
    [{ shape: 'cylinder', radius: 1, halfHeight: 2 }, 4 * PI, [0, -6, 4], 5],
    [{ shape: 'torus', majorRadius: 3, minorRadius: 1 }, 6 * PI * PI, [0, 4, 0], 4],
  ]) {
    const shape = sim.createSdfShape(primitive);
    assertNear([shape.volume, shape.distance(point), shape.fieldBytes], [volume, distance, 0]);
    assert.equal(shape.isConvex, primitive.shape !== 'torus');
    assert.equal(shape.seedCount > 0, !shape.isConvex);
    assert.equal(sim.loadSdfShape(shape.save()).distance(point), shape.distance(point));
  }
  assert.deepEqual(torus(3, 1).localBounds, { min: [-4, -1, -4], max: [4, 1, 4] });
});

test('a baked ball is within a tenth of a cell of a sphere, near it and far away', () => {
  const ball = sim.bakeSdfShape(ballMesh(1));
  const cell = 2 / 48;
  for (const point of [...randomPoints(2000, 1.1), ...randomPoints(200, 20)]) {
    const length = Math.hypot(...point);
    if (length > 0.5) {
      assertNear(ball.distance(point), length - 1, length < 1.2 ? 0.1 * cell : 0.03 * length);
    }
  }
  assertNear(ball.volume / ((4 / 3) * Math.PI), 1, 0.01);
  assert.equal(ball.fieldBytes, 2 * 55 ** 3);
});

test('holes and flipped triangles leave a cube a cube', () => {
  const topless = { ...CUBE, indices: CUBE.indices.toSpliced(18, 6) };
  for (const mesh of [
    CUBE,
    { positions: CUBE.indices.flatMap((i) => CUBE.positions.slice(3 * i, 3 * i + 3)) },
    flipped(topless, () => true),
    flipped(CUBE, (triangle) => triangle % 3 === 0),
    { positions: CUBE.positions, indices: [...CUBE.indices, ...CUBE.indices] },
  ]) {
    const cube = sim.bakeSdfShape(mesh, { resolution: 16 });
    const distances = [
      [0, 0, 0],
      [1, 0, 0],
      [0, 1, 0],
      [0, 0.4, 0],
    ].map((p) => cube.distance(p));
    assertNear(distances, [-0.5, 0.5, 0.5, -0.1], 0.02);
    assertNear(cube.volume, 1, 0.05);
  }
});

test('faces that lie inside other parts leave no mark, and overlaps count once', () => {
  const halves = [-0.25, 0.25].map((x) => ({ half: [0.5, 0.5, 0.5], center: [x, 0, 0] }));
  const joined = sim.bakeSdfShape(meshOfBoxes(halves));
  assertNear([joined.distance([0.25, 0, 0]), joined.volume], [-0.5, 1.5], 0.02);
});

test('a baked shape has the centre and the inertia of its solid', () => {
  const slab = sim.bakeSdfShape(boxMesh([1, 0.25, 0.5], [3, 0, 0]));
  assertNear(slab.centerOfMass, [3, 0, 0], 1e-3);
  const world = sim.createPhysicsWorld();
  for (const [shape, inertia] of [
    [slab, [(0.25 ** 2 + 0.5 ** 2) / 3, (1 + 0.5 ** 2) / 3, (1 + 0.25 ** 2) / 3]],
    [torus(2, 1), [2 + 5 / 8, 4 + 3 / 4, 2 + 5 / 8]],
  ]) {
    const body = world.createBody({ shape, mass: 1, scale: [2, 2, 2] });
    world.applyAngularImpulse(
      body,
      inertia.map((moment) => 4 * moment),
    );
    assertNear(world.bodyAngularVelocity(body), [1, 1, 1], 0.02);
  }
});

test('a wall that is thinner than a cell still has an inside', () => {
  const bowl = sim.bakeSdfShape(bowlMesh(1, 0.99), { resolution: 24 });
  const world = sim.createPhysicsWorld();
  world.createBody({ shape: bowl });
  for (const [x, y, z] of randomPoints(200, 1)) {
    const hit = world.raycast([0, -0.1, 0], [4 * x, -4 - y, 4 * z]);
    assertNear(Math.hypot(...hit.point), 0.99, 2 / 24);
  }
});

test('progress rises to 1, and throwing from it cancels the bake without a leak', () => {
  const shares = [];
  const shape = sim.bakeSdfShape(CUBE, {
    resolution: 8,
    onProgress: (share) => shares.push(share),
  });
  assert.ok(shares.length > 10 && shares.every((share, i) => share > (shares[i - 1] ?? 0)));
  assert.equal(shares.at(-1), 1);
  assert.deepEqual(shape.save(), sim.bakeSdfShape(CUBE, { resolution: 8 }).save());
  const before = sim.heapBytes;
  for (const last of [0.5, 1]) {
    const onProgress = (share) => assert.ok(share < last, 'enough');
    assert.throws(() => sim.bakeSdfShape(CUBE, { resolution: 8, onProgress }), /enough/);
  }
  assert.equal(sim.heapBytes, before);
});

test('a saved shape loads as the same, and damage is refused', () => {
  const saved = chair.save();
  assert.deepEqual(sim.loadSdfShape(saved).save(), saved);
  assert.deepEqual(sim.bakeSdfShape(meshOfBoxes(PARTS[0]), { resolution: 40 }).save(), saved);
  for (const bytes of [
    saved.slice(0, -1),
    saved.with(99, ~saved[99]),
    sim.createPhysicsWorld().save(),
  ]) {
    assertFails(() => sim.loadSdfShape(bytes), 'invalid-save');
  }
});

test('a mesh that encloses nothing is refused with the reason', () => {
  const bake = (mesh, options) => () => sim.bakeSdfShape(mesh, options);
  const refused = (mesh, path, reason) => assertFails(bake(mesh), 'invalid-argument', path, reason);
  refused({ positions: [] }, 'positions', /1 or more triangles/);
  refused({ positions: [1, 0, 0, 0, 1, 0, 0, 0, 1] }, 'positions', /flat/);
  refused(boxMesh([1, 0, 1]), 'positions', /flat/);
  refused(boxMesh([0, 0, 0]), 'positions', /some area/);
  refused({ ...CUBE, positions: CUBE.positions.with(7, Number.NaN) }, 'positions', /\[2\].*NaN/);
  refused({ ...CUBE, indices: [0, 1, 8] }, 'indices', /got 8/);
  refused({ ...CUBE, indices: [0, 1] }, 'indices', /3 corners/);
  refused(boxMesh([0.5, 0.5, 0.5], [9e5, 0, 0]), 'positions', /far from the origin/);
  for (const resolution of [4, 129, 8.5]) {
    assertRefused(bake(CUBE, { resolution }), 'resolution');
  }
  assertFails(bake({ positions: { length: 9 * 2 ** 20 + 9 } }), 'limit-exceeded', 'positions');
});

test('primitives and scales that cannot be are refused by name', () => {
  assertRefused(() => torus(1, 1), 'majorRadius');
  assertRefused(() => torus(1, 0), 'minorRadius');
  assertRefused(() => sim.createSdfShape({ shape: 'sphere', radius: Infinity }), 'radius');
  assertRefused(() => sim.createSdfShape({ shape: 'cone' }), 'shape');
  assertRefused(
    () => sim.createPhysicsWorld().createBody({ shape: chair, scale: [1, 2, 1] }),
    'scale',
  );
  assertRefused(() => sim.createCompoundShape([{ shape: chair }]), 'parts[0].shape');
  assertRefused(() => chair.distance([0, Number.NaN, 0]), 'point');
});
