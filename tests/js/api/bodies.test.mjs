import assert from 'node:assert/strict';
import test from 'node:test';
import { loadJoysim } from 'joysim';
import { assertFails, assertNear, UNDAMPED } from '../support.mjs';

const sim = await loadJoysim();
const weightless = () => sim.createPhysicsWorld({ gravity: [0, 0, 0] });
const turnAboutY = (angle) => [0, Math.sin(angle / 2), 0, Math.cos(angle / 2)];

/** Every option that leaves it free to move differs from its default. 32 bits hold each number. */
const CAPSULE = {
  shape: 'capsule',
  radius: 0.25,
  halfHeight: 0.75,
  position: [1, 2, 3],
  quaternion: [0.5, 0.5, 0.5, 0.5],
  mass: 8,
  kinematic: false,
  velocity: [4, 5, 6],
  angularVelocity: [-1, -2, -3],
  linearDamping: 0.125,
  angularDamping: 0.375,
  gravityScale: 2,
  friction: 0.875,
  restitution: 0.625,
  category: 2 ** 31,
  mask: 0xfffffffe,
  group: 7,
  centerOfMass: [0.125, 0.25, 0.375],
  lockPosition: [false, false, false],
  lockRotation: [false, false, false],
  bullet: true,
  sensor: true,
  contacts: true,
  enabled: true,
  key: Number.MAX_SAFE_INTEGER,
};

test('the default body is a fixed 1 m cube', () => {
  const world = weightless();
  assert.deepEqual(world.bodyOptions(world.createBody()), {
    shape: 'box',
    halfExtents: [0.5, 0.5, 0.5],
    position: [0, 0, 0],
    quaternion: [0, 0, 0, 1],
    mass: 0,
    kinematic: false,
    velocity: [0, 0, 0],
    angularVelocity: [0, 0, 0],
    linearDamping: Math.fround(0.01),
    angularDamping: Math.fround(0.1),
    gravityScale: 1,
    friction: 0.5,
    restitution: 0,
    category: 1,
    mask: 0xffffffff,
    group: 0,
    centerOfMass: null,
    lockPosition: [false, false, false],
    lockRotation: [false, false, false],
    bullet: false,
    sensor: false,
    contacts: false,
    enabled: true,
  });
});

test('every option reads back, and bodyOptions makes the same body again', () => {
  const world = weightless();
  assert.deepEqual(world.bodyOptions(world.createBody(CAPSULE)), CAPSULE);
  for (const options of [
    { shape: 'sphere', radius: 2, density: 3 },
    { shape: 'plane', key: 0 },
    { shape: 'cylinder', radius: 2, halfHeight: 3, enabled: false, bullet: true },
    {
      mass: 1,
      lockPosition: [true, false, false],
      lockRotation: [false, true, true],
      sensor: true,
    },
    { shape: 'box', halfExtents: [1, 2, 3], kinematic: true },
  ]) {
    const read = world.bodyOptions(world.createBody(options));
    assert.deepEqual({ ...read, ...options }, read);
    const other = weightless();
    assert.deepEqual(other.bodyOptions(other.createBody(read)), read);
  }
});

test('an option that is undefined is left out, and masks may be signed', () => {
  const world = weightless();
  const body = world.createBody({ mass: undefined, density: 2, category: 1 << 31, mask: ~1 });
  const { category, mask } = world.bodyOptions(body);
  assert.deepEqual([world.bodyMass(body), category, mask], [2, 2 ** 31, 0xfffffffe]);
});

test('updateBody changes what it is given and keeps the rest', () => {
  const world = weightless();
  const body = world.createBody(CAPSULE);
  world.updateBody(body, { friction: 0.25, key: 4 });
  assert.deepEqual(world.bodyOptions(body), { ...CAPSULE, friction: 0.25, key: 4 });
  assert.deepEqual([world.findBody(4), world.findBody(CAPSULE.key)], [body, null]);
});

test('in updateBody a mass replaces a density, and a rotation a quaternion, and the reverse', () => {
  const world = weightless();
  const body = world.createBody({ density: 5, quaternion: turnAboutY(1) });
  world.updateBody(body, { halfExtents: [1, 1, 1] });
  assertNear(world.bodyMass(body), 40);
  world.updateBody(body, { mass: 3, rotation: [0, 0.5, 0] });
  assertNear([world.bodyMass(body), ...world.bodyQuaternion(body)], [3, ...turnAboutY(0.5)]);
  world.updateBody(body, { density: 2, quaternion: turnAboutY(0.25) });
  assertNear([world.bodyMass(body), ...world.bodyRotation(body)], [16, 0, 0.25, 0]);
});

test('bodies are counted, listed, and found by key and by slot', () => {
  const world = weightless();
  const [a, b, c] = [{ key: 0 }, { key: 9 }, { mass: 1 }].map((options) =>
    world.createBody(options),
  );
  assert.deepEqual([world.bodyCount, world.awakeBodyCount], [3, 1]);
  assert.deepEqual(
    [a, b, c].map((body) => world.bodyKey(body)),
    [0, 9, null],
  );
  assert.deepEqual(
    [a, b, c].map((body) => world.slotOf(body)),
    [0, 1, 2],
  );
  assert.deepEqual(
    [0, -0, 9].map((key) => world.findBody(key)),
    [a, a, b],
  );
  assert.equal(world.removeBody(b), true);
  assert.deepEqual(world.bodies(), [a, c]);
  assert.deepEqual([...world.slotKeys], [0, -1, -2]);
  for (const key of [9, -1, -2, 0.5, Number.NaN, 1e300]) {
    assert.equal(world.findBody(key), null);
  }
  assertFails(() => world.findBody('0'), 'invalid-argument', 'key');
  assert.deepEqual(weightless().bodies(), []);
});

test('vectors may be arrays, typed arrays or objects like those of three.js', () => {
  const world = weightless();
  const length = () => 1;
  for (const [position, quaternion] of [
    [Float64Array.of(1, 2, 3), Float32Array.of(0, 1, 0, 0)],
    [
      { x: 1, y: 2, z: 3, length },
      { x: 0, y: 1, z: 0, w: 0, length },
    ],
  ]) {
    const transform = world.bodyTransform(world.createBody({ position, quaternion }));
    assert.deepEqual(
      [transform.position, transform.quaternion],
      [
        [1, 2, 3],
        [0, 1, 0, 0],
      ],
    );
  }
});

test('a getter returns a new array, or fills and returns out', () => {
  const world = weightless();
  const body = world.createBody(CAPSULE);
  for (const [getter, expected] of [
    ['bodyPosition', CAPSULE.position],
    ['bodyQuaternion', CAPSULE.quaternion],
    ['bodyVelocity', CAPSULE.velocity],
    ['bodyAngularVelocity', CAPSULE.angularVelocity],
  ]) {
    assert.deepEqual(world[getter](body), expected);
    for (const out of [[], new Float32Array(expected.length), {}]) {
      assert.equal(world[getter](body, out), out);
      assert.deepEqual(Object.values(out), expected);
    }
    assert.equal(Object.keys(world[getter](body, {})).join(''), 'xyzw'.slice(0, expected.length));
    assertFails(() => world[getter](body, new Float32Array(2)), 'invalid-argument', 'out');
    assertFails(() => world[getter](body, null), 'invalid-argument', 'out');
  }
});

test('a rotation reads back, and never as an object, which three.js would misread', () => {
  const world = weightless();
  const body = world.createBody({ rotation: [0.3, 0.2, 0.1] });
  assertNear(world.bodyRotation(body), [0.3, 0.2, 0.1]);
  assertNear(world.bodyRotation(body, new Float64Array(3)), [0.3, 0.2, 0.1]);
  assertNear(world.bodyTransform(body).rotation, [0.3, 0.2, 0.1]);
  assertFails(() => world.bodyRotation(body, { x: 0, y: 0, z: 0 }), 'invalid-argument', 'out');
});

test('setBodyTransform keeps the velocity and the parts left out', () => {
  const world = weightless();
  const body = world.createBody({ mass: 1, position: [1, 2, 3], velocity: [4, 5, 6] });
  const pose = () => [...world.bodyPosition(body), ...world.bodyQuaternion(body)];
  world.setBodyTransform(body, { rotation: [0, 1, 0] });
  assertNear(pose(), [1, 2, 3, ...turnAboutY(1)]);
  world.setBodyTransform(body, { position: [7, 8, 9] });
  assertNear(pose(), [7, 8, 9, ...turnAboutY(1)]);
  world.setBodyTransform(body, { quaternion: [0, 0, 0, 2] });
  assertNear(pose(), [7, 8, 9, 0, 0, 0, 1]);
  assert.deepEqual(world.bodyVelocity(body), [4, 5, 6]);
});

test('moveKinematic arrives in one step and stops there', () => {
  const world = weightless();
  const body = world.createBody({ kinematic: true });
  world.moveKinematic(body, { position: [0.1, 0, 0], rotation: [0, 0.1, 0] });
  assert.deepEqual(world.bodyPosition(body), [0, 0, 0]);
  world.tick(3);
  assertNear([...world.bodyPosition(body), ...world.bodyRotation(body)], [0.1, 0, 0, 0, 0.1, 0]);
});

test("velocities, forces and impulses follow Newton's laws", () => {
  // A 6 kg cube of 1 m has an inertia of 1 kg m², and a step lasts 1/60 s.
  for (const [method, args, velocity, spin] of [
    ['setBodyVelocity', [[1, 2, 3]], [1, 2, 3], [0, 0, 0]],
    ['setBodyAngularVelocity', [[1, 2, 3]], [0, 0, 0], [1, 2, 3]],
    ['applyImpulse', [[6, 0, 0]], [1, 0, 0], [0, 0, 0]],
    [
      'applyImpulse',
      [
        [6, 0, 0],
        [0, 0.5, 0],
      ],
      [1, 0, 0],
      [0, 0, -3],
    ],
    ['applyAngularImpulse', [[0, 2, 0]], [0, 0, 0], [0, 2, 0]],
    ['applyForce', [[360, 0, 0]], [1, 0, 0], [0, 0, 0]],
    [
      'applyForce',
      [
        [360, 0, 0],
        [0, 0.5, 0],
      ],
      [1, 0, 0],
      [0, 0, -3],
    ],
    ['applyTorque', [[0, 120, 0]], [0, 0, 0], [0, 2, 0]],
  ]) {
    const world = weightless();
    const body = world.createBody({ mass: 6, ...UNDAMPED });
    world[method](body, ...args);
    world.tick(2);
    assertNear(
      [...world.bodyVelocity(body), ...world.bodyAngularVelocity(body)],
      [...velocity, ...spin],
      1e-4,
    );
  }
});
