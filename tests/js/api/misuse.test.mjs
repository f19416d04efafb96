import assert from 'node:assert/strict';
import test from 'node:test';
import { loadJoysim } from 'joysim';
import { addCar, addGround, assertFails } from '../support.mjs';

const sim = await loadJoysim();
const UP = [0, 1, 0];

/** Each call that changes a body, with valid arguments to follow the handle. */
const CHANGES = {
  updateBody: [{ friction: 1 }],
  setBodyTransform: [{ position: UP }],
  moveKinematic: [{ position: UP }],
  setBodyVelocity: [UP],
  setBodyAngularVelocity: [UP],
  applyForce: [UP],
  applyImpulse: [UP],
  applyTorque: [UP],
  applyAngularImpulse: [UP],
  wakeBody: [],
  sleepBody: [],
  setCharacterInput: [{ jump: 1 }],
  setVehicleInput: [{ throttle: 1 }],
  setVehicleTuning: [{ engineForce: 1 }],
};

/** What each question about a body answers when there is no such body. */
const ANSWERS = {
  removeBody: false,
  containsBody: false,
  isVehicle: false,
  isAsleep: false,
  contactsOf: { touching: [], started: [], ended: [] },
  characterState: null,
  bodyCenterOfMass: null,
  slotOf: -1,
  bodyMass: 0,
  vehicleSpeed: 0,
  wheelCount: 0,
  groundedWheelCount: 0,
  wheelTransforms: [],
  interpolatedWheelTransforms: [],
  bodyOptions: null,
  bodyKey: null,
  bodyPosition: null,
  bodyQuaternion: null,
  bodyRotation: null,
  bodyVelocity: null,
  bodyAngularVelocity: null,
  bodyTransform: null,
  interpolatedBodyTransform: null,
  vehicleTuning: null,
};

/** The names and descriptors of an object's methods and getters. */
function members(object) {
  const parent = Object.getPrototypeOf(object);
  if (parent === Object.prototype) {
    return [];
  }
  const own = Object.entries(Object.getOwnPropertyDescriptors(parent));
  return [...own.filter(([name]) => name !== 'constructor'), ...members(parent)];
}

test("a stale, foreign, made-up or joint's handle changes nothing and is answered as absent", () => {
  const world = sim.createPhysicsWorld();
  const stale = addCar(world);
  assert.equal(world.removeBody(stale), true);
  const live = Array.from({ length: 1000 }, (_, i) =>
    world.createBody({ mass: 1, position: [2 * i, 0, 0] }),
  );
  assert.ok([stale, ...live].every(Number.isSafeInteger));
  const foreign = sim.createPhysicsWorld().createBody();
  const joint = world.createJoint({ type: 'ball', bodyB: live[0] });
  const hash = world.hash();
  for (const handle of [
    stale,
    joint,
    foreign,
    0,
    3,
    -1,
    live[0] + 0.5,
    -live[0],
    1e300,
    Number.NaN,
    Infinity,
  ]) {
    for (const [method, args] of Object.entries(CHANGES)) {
      assertFails(
        () => world[method](handle, ...args),
        'unknown-handle',
        undefined,
        /body|vehicle|character/,
      );
    }
    for (const [method, answer] of Object.entries(ANSWERS)) {
      assert.deepEqual(world[method](handle), answer, method);
    }
    const out = [7, 7, 7];
    assert.deepEqual([world.bodyPosition(handle, out), out], [null, [7, 7, 7]]);
    assert.equal(world.wheelState(handle, 0), null);
    assert.equal(world.wheelTransforms(handle, new Float32Array(28)), null);
  }
  assert.deepEqual([world.hash(), world.bodyCount], [hash, 1000]);
});

test('a handle that is no number is refused, not converted', () => {
  const world = sim.createPhysicsWorld();
  const body = addCar(world);
  const methods = Object.keys({ ...CHANGES, ...ANSWERS }).filter((name) => name !== 'containsBody');
  for (const handle of [String(body), BigInt(body), [body], null, undefined]) {
    for (const method of methods) {
      const call = () => world[method](handle, ...(CHANGES[method] ?? []));
      assertFails(call, 'invalid-argument', undefined, /must be a body handle/);
    }
    assert.equal(world.containsBody(handle), false);
  }
});

test('all of a disposed world throws disposed, but for dispose, remove and contains', () => {
  const world = sim.createPhysicsWorld();
  const body = world.createBody({ mass: 1 });
  world.dispose();
  sim.createPhysicsWorld().createBody({ mass: 1 }); // takes over the memory
  const harmless = {
    dispose: undefined,
    removeBody: false,
    containsBody: false,
    removeJoint: false,
    containsJoint: false,
  };
  const internal = ['owner', 'check'];
  const all = members(world).filter(([name]) => !internal.includes(name));
  assert.ok(all.length > Object.keys({ ...CHANGES, ...ANSWERS }).length);
  for (const [name, { get }] of all) {
    if (name in harmless) {
      assert.equal(world[name](body), harmless[name]);
    } else {
      assertFails(() => (get ? world[name] : world[name](body)), 'disposed');
    }
  }
});

test('bad input throws at the call and names the argument, and the world goes on unchanged', () => {
  const [world, twin] = [sim.createPhysicsWorld(), sim.createPhysicsWorld()];
  const [body] = [world, twin].map((each) => {
    addGround(each);
    return each.createBody({ mass: 1, position: [0, 2, 0] });
  });
  const refused = (call, path) => assertFails(call, 'invalid-argument', path, new RegExp(path));
  for (const [options, path] of [
    [{ mass: 1, velocity: [0, Number.NaN, 0] }, 'velocity'],
    [{ shape: 'sphere', radius: -1 }, 'radius'],
    [{ mass: '1' }, 'mass'],
    [{ mass: null }, 'mass'],
    [{ mass: 1e300 }, 'mass'],
    [{ mass: 0, density: 1 }, 'density'],
    [{ rotation: [0, 0, 0], quaternion: [0, 0, 0, 1] }, 'quaternion'],
    [{ rotation: { x: 0, y: 0, z: 0 } }, 'rotation'],
    [{ quaternion: [0, 0, 0, 0] }, 'quaternion'],
    [{ quaternion: [0, 0, 1] }, 'quaternion'],
    [{ quaternion: { x: 0, y: 0, z: 0, w: '1' } }, 'quaternion'],
    [{ position: [0, 0] }, 'position'],
    [{ position: [0, 0, 0, 1] }, 'position'],
    [{ position: { x: 0, y: 0 } }, 'position'],
    [{ position: 'abc' }, 'position'],
    [{ position: [0, 1n, 0] }, 'position'],
    [{ shape: 'cube' }, 'shape'],
    [{ shape: 'toString' }, 'shape'],
    [{ kinematic: 1 }, 'kinematic'],
    [{ shape: 'cylinder', halfHeight: 0 }, 'halfHeight'],
    [{ centerOfMass: [0, Number.NaN, 0] }, 'centerOfMass'],
    [{ centerOfMass: 0 }, 'centerOfMass'],
    [{ lockPosition: true }, 'lockPosition'],
    [{ lockPosition: [true, true] }, 'lockPosition'],
    [{ lockRotation: [1, 0, 1] }, 'lockRotation'],
    [{ bullet: 'yes' }, 'bullet'],
    [{ sensor: 1 }, 'sensor'],
    [{ contacts: null }, 'contacts'],
    [{ enabled: 0 }, 'enabled'],
    [{ category: 2 ** 32 }, 'category'],
    [{ mask: 1.5 }, 'mask'],
    [{ mask: -(2 ** 31) - 1 }, 'mask'],
    [{ group: -1 }, 'group'],
    [{ key: -2 }, 'key'],
    [{ key: 2 ** 53 }, 'key'],
    [{ key: 0.5 }, 'key'],
  ]) {
    refused(() => world.createBody(options), path);
    refused(() => world.updateBody(body, options), path);
  }
  for (const wrong of [null, 5, [1, 2, 3]]) {
    refused(() => world.createBody(wrong), 'options');
    refused(() => world.updateBody(body, wrong), 'changes');
    refused(() => world.setBodyTransform(body, wrong), 'placement');
  }
  refused(() => world.setBodyVelocity(body, [Number.NaN, 0, 0]), 'velocity');
  refused(() => world.applyForce(body, [Infinity, 0, 0]), 'force');
  refused(() => world.applyImpulse(body, UP, [0, Number.NaN, 0]), 'point');
  refused(() => world.applyTorque(body), 'torque');
  refused(
    () => world.setBodyTransform(body, { rotation: UP, quaternion: [0, 0, 0, 1] }),
    'quaternion',
  );
  assertFails(() => world.applyImpulse(7, UP), 'unknown-handle', 'body');
  assert.equal(world.hash(), twin.hash());
  world.tick(60);
  twin.tick(60);
  assert.equal(world.hash(), twin.hash());
});

test('an unknown option suggests the nearest known one', () => {
  const world = sim.createPhysicsWorld();
  for (const [given, meant] of [
    ['mas', 'mass'],
    ['halfextents', 'halfExtents'],
    ['angular_velocity', 'angularVelocity'],
    ['pos', 'position'],
    ['linearVelocity', 'angularVelocity|velocity'],
    ['constructor', '\\w+'],
  ]) {
    const suggestion = new RegExp(`did you mean (${meant})\\?`);
    assertFails(() => world.createBody({ [given]: 1 }), 'invalid-argument', given, suggestion);
  }
  assertFails(
    () => world.createBody({ ['x'.repeat(1e7)]: 1 }),
    'invalid-argument',
    undefined,
    /^.{1,200}$/,
  );
});

test('a getter that calls joysim and grows its memory does not disturb the call that read it', async () => {
  const fresh = await loadJoysim();
  const [world, other] = [fresh.createPhysicsWorld(), fresh.createPhysicsWorld()];
  let megabytes = 1;
  function meddle(value) {
    const { buffer } = world.poses;
    addCar(other);
    other.raycast([9, 9, 9], [8, 8, 8], { mask: 0 });
    megabytes *= 2;
    assertFails(() => fresh.parseLevel(new Uint8Array(megabytes << 20)), 'invalid-document');
    assert.notEqual(world.poses.buffer, buffer);
    return value;
  }
  const body = world.createBody({
    mass: 2,
    position: {
      x: 1,
      get y() {
        return meddle(2);
      },
      z: 3,
    },
    get radius() {
      return meddle(0.25);
    },
    shape: 'sphere',
  });
  world.applyImpulse(body, [2, 0, 0], {
    x: 1,
    y: 2,
    get z() {
      return meddle(3);
    },
  });
  const { mass, position, radius, velocity } = world.bodyOptions(body);
  assert.deepEqual([mass, position, radius, velocity], [2, [1, 2, 3], 0.25, [1, 0, 0]]);

  const out = {
    set x(_) {
      meddle();
    },
  };
  world.bodyPosition(body, out);
  assert.deepEqual([out.y, out.z], [2, 3]);
});

test('a getter that disposes the world makes the call throw disposed', () => {
  for (const call of [
    (world, _, vector) => world.createBody({ position: vector }),
    (world, body, vector) => world.updateBody(body, { position: vector }),
    (world, body, vector) => world.applyForce(body, UP, vector),
    (world, _, vector) => world.raycast(UP, vector),
    (world, _, vector) => world.raycastAll(UP, vector),
    (world, _, vector) => world.shapeCast({}, vector),
    (world, _, vector) => world.overlap({ position: vector }),
    (world, _, vector) => world.closestPoint(vector),
    (world, _, vector) => world.setGravity(vector),
    (world, _, vector) => world.shiftOrigin(vector),
    (world, _, vector) => world.createCharacter({ position: vector }),
    (world, body, vector) => world.setCharacterInput(body, { velocity: vector }),
    (world, bodyB, vector) => world.createJoint({ type: 'ball', bodyB, anchor: vector }),
    (world, _, origin) =>
      world.createHeightfieldBody({
        origin,
        spacing: [1, 1],
        columns: 2,
        rows: 2,
        heights: [0, 0, 0, 0],
      }),
    (world, body, vector) =>
      world.setVehicleInput(body, {
        get steer() {
          return vector.x;
        },
      }),
  ]) {
    const world = sim.createPhysicsWorld();
    const vector = {
      get x() {
        world.dispose();
        return 0;
      },
      y: 0,
      z: 0,
    };
    assertFails(() => call(world, addCar(world), vector), 'disposed');
  }
});

test("an out that views joysim's own memory is refused", () => {
  const world = sim.createPhysicsWorld();
  const car = addCar(world);
  const joint = world.createJoint({ type: 'ball', bodyB: car });
  for (let i = 0; i < 3; i++) {
    world.createBody();
  }
  const { poses } = world;
  const before = poses.slice();
  for (const call of [
    () => world.bodyPosition(car, poses),
    () => world.bodyRotation(car, poses),
    () => world.wheelTransforms(car, poses),
    () => world.jointState(joint, { force: poses }),
  ]) {
    assertFails(call, 'invalid-argument', 'out', /read-only/);
  }
  assert.deepEqual(poses, before);
});

test('calls that throw leave nothing reserved', () => {
  const world = sim.createPhysicsWorld();
  const ignore = [...Array(10000).fill(0), 'no handle'];
  const before = sim.heapBytes;
  for (let i = 0; i < 500; i++) {
    assertFails(() => world.createBody({ mass: 'heavy' }), 'invalid-argument');
    assertFails(() => world.raycast(UP, UP, { ignore }), 'invalid-argument', 'ignore');
  }
  assert.equal(sim.heapBytes, before);
});
