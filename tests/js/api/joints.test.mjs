import assert from 'node:assert/strict';
import test from 'node:test';
import { loadJoysim } from 'joysim';
import { assertFails, assertNear, assertRefused, UNDAMPED } from '../support.mjs';

const sim = await loadJoysim();

/** A 2 kg body at the origin, joined to the world. */
function hung(options, gravity = [0, -10, 0]) {
  const world = sim.createPhysicsWorld({ gravity });
  const body = world.createBody({ mass: 2, ...UNDAMPED });
  return { world, body, joint: world.createJoint({ bodyB: body, ...options }) };
}

/** Every option differs from its default, and 32 bits hold each number exactly. */
const BALL = {
  type: 'ball',
  anchorA: [1, 2, 3],
  anchorB: [-1, -2, -3],
  axis: [0, 0, 1],
  limits: [-0.25, 0.5],
  swingLimit: 0.75,
  motor: { speed: 1.5, maxForce: 40 },
  spring: { hertz: 3, dampingRatio: 0.625, target: 0.125 },
  overloadForce: 100,
  breakForce: 200,
  collide: true,
  key: 2 ** 40,
};

/** The axis comes back through a rotation, and so is rounded. */
function assertOptions({ axis, ...actual }, { axis: expectedAxis, ...expected }) {
  assertNear(axis ?? [], expectedAxis ?? [], 1e-6);
  assert.deepEqual(actual, expected);
}

test('every option reads back, and jointOptions makes the same joint again', () => {
  const { world, body: bodyB } = hung({ type: 'fixed' });
  const options = { ...BALL, bodyA: world.createBody({ position: [5, 0, 0] }), bodyB };
  assertOptions(world.jointOptions(world.createJoint(options)), options);
  for (const type of ['ball', 'hinge', 'slider', 'fixed', 'distance']) {
    const read = world.jointOptions(world.createJoint({ type, bodyB, anchor: [0, 1, 0] }));
    assert.deepEqual(
      [read.type, 'bodyA' in read, read.anchorA, read.breakForce],
      [type, false, [0, 1, 0], Infinity],
    );
    const again = world.createJoint(read);
    world.updateJoint(again, read);
    assertOptions(world.jointOptions(again), read);
  }
});

test('updateJoint keeps the rest, null takes an option away, and anchor replaces the other two', () => {
  const { world, body: bodyB, joint } = hung(BALL);
  const changes = { breakForce: 300, key: 1, spring: { hertz: 1, dampingRatio: 1 } };
  world.updateJoint(joint, changes);
  const spring = { ...changes.spring, target: 0 };
  assertOptions(world.jointOptions(joint), { ...BALL, ...changes, spring, bodyB });
  const none = { limits: null, swingLimit: null, motor: null, spring: null };
  world.updateJoint(joint, { ...none, anchor: [4, 5, 6] });
  assertOptions(world.jointOptions(joint), {
    ...BALL,
    ...changes,
    ...none,
    bodyB,
    anchorA: [4, 5, 6],
    anchorB: [4, 5, 6],
  });
});

test('a fixed joint carries the weight and its moment', () => {
  const { world, body, joint } = hung({ type: 'fixed', anchor: [-0.5, 0, 0] });
  world.tick(60);
  assertNear(world.bodyPosition(body), [0, 0, 0], 0.005);
  const out = { force: [] };
  const { force } = out;
  assert.equal(world.jointState(joint, out), out);
  assert.equal(out.force, force);
  assert.deepEqual(out, world.jointState(joint));
  assertNear([...force, ...out.torque], [0, 20, 0, 0, 0, 10], 0.1);
});

test("a hinge's motor turns it at its speed, as far as its limit", () => {
  const { world, joint } = hung({
    type: 'hinge',
    axis: [1, 0, 0],
    limits: [-1, 2],
    motor: { speed: 1.5, maxForce: Infinity },
  });
  world.tick(60);
  const { position, speed, swing } = world.jointState(joint);
  assertNear([position, speed, swing], [1.5, 1.5, 0], 0.02);
  world.updateJoint(joint, { motor: { speed: -5, maxForce: 20 } });
  world.tick(90);
  assertNear(world.jointState(joint).position, -1, 0.02);
});

test('a sprung slider sags by g over its angular frequency squared', () => {
  const { world, joint } = hung({
    type: 'slider',
    spring: { hertz: 1, dampingRatio: 1, target: 0.5 },
  });
  world.tick(240);
  assertNear(world.jointState(joint).position, 0.5 - 10 / (2 * Math.PI) ** 2, 0.005);
});

test('a rod holds its length, and a rope only its greatest', () => {
  for (const [limits, height] of [
    [undefined, 0],
    [[0, 3], -2],
  ]) {
    const { world, body } = hung({ type: 'distance', anchor: [0, 1, 0], limits });
    world.tick(120);
    assertNear(world.bodyPosition(body), [0, height, 0], 0.01);
  }
});

test("a ball's swing stops at its limit", () => {
  const { world, joint } = hung({
    type: 'ball',
    anchor: [-1, 0, 0],
    axis: [1, 0, 0],
    swingLimit: 0.5,
  });
  world.tick(120);
  assertNear(world.jointState(joint).swing, 0.5, 0.02);
});

test('a joint that breaks is gone, and its event still names it', () => {
  const { world, joint } = hung({ type: 'ball', overloadForce: 10, key: 5 });
  world.tick(30);
  world.updateJoint(joint, { overloadForce: Infinity, breakForce: 15 });
  const overload = world.events.at(-1);
  world.tick(5);
  const [broken, ...others] = world.events;
  assertNear([overload.force, broken.force], [20, 20], 0.1);
  assert.deepEqual(
    [overload.type, { ...broken, force: 0 }, others],
    ['jointOverload', { type: 'jointBreak', tick: 30, joint, key: 5, force: 0 }, []],
  );
  assert.deepEqual(
    [world.containsJoint(joint), world.findJoint(5), world.jointCount],
    [false, null, 0],
  );
});

test('joints are counted, listed and found by key, and go with their bodies', () => {
  const { world, body, joint } = hung({ type: 'ball', key: 0 });
  const other = world.createJoint({ type: 'ball', bodyB: world.createBody({ mass: 1, key: 0 }) });
  assert.deepEqual([world.jointCount, world.joints().sort()], [2, [joint, other].sort()]);
  assert.deepEqual(
    [world.findJoint(0), world.jointKey(joint), world.jointKey(other)],
    [joint, 0, null],
  );
  assertFails(() => world.updateJoint(other, { key: 0 }), 'conflict', 'key');
  for (const key of [1, -2, 0.5, Number.NaN]) {
    assert.equal(world.findJoint(key), null);
  }
  assertRefused(() => world.findJoint('0'), 'key');
  world.removeBody(body);
  assert.deepEqual(
    [world.joints(), world.removeJoint(joint), world.removeJoint(other), world.joints()],
    [[other], false, true, []],
  );
});

test("a stale or foreign joint, or a body's handle, changes nothing and is answered as absent", () => {
  const { world, body, joint: stale } = hung({ type: 'ball' });
  world.removeJoint(stale);
  const live = world.createJoint({ type: 'ball', bodyB: body });
  const hash = world.hash();
  const answers = { removeJoint: false, jointKey: null, jointOptions: null, jointState: null };
  for (const handle of [stale, hung({ type: 'ball' }).joint, body, 0, -1, -live, 0.5, Number.NaN]) {
    assertFails(() => world.updateJoint(handle, {}), 'unknown-handle', 'joint');
    for (const [method, answer] of Object.entries({ ...answers, containsJoint: false })) {
      assert.equal(world[method](handle), answer, method);
    }
  }
  for (const handle of [String(live), null, undefined]) {
    for (const method of ['updateJoint', ...Object.keys(answers)]) {
      assertRefused(() => world[method](handle, {}), 'joint');
    }
    assert.equal(world.containsJoint(handle), false);
  }
  for (const handle of [live, 0, Number.NaN]) {
    assertFails(
      () => world.createJoint({ type: 'ball', bodyA: handle, bodyB: body }),
      'unknown-handle',
      'bodyA',
    );
    assertFails(
      () => world.createJoint({ type: 'ball', bodyB: handle }),
      'unknown-handle',
      'bodyB',
    );
  }
  assert.equal(world.hash(), hash);
});

test('bad options are refused by name, and change nothing', () => {
  const { world, body: bodyB, joint } = hung({ type: 'hinge' });
  const other = world.createBody();
  const hash = world.hash();
  for (const [options, path] of [
    [{ type: 'revolute' }, 'type'],
    [{ bodyA: null }, 'bodyA'],
    [{ anchor: [0, Number.NaN, 0] }, 'anchor'],
    [{ anchorB: [0, 0] }, 'anchorB'],
    [{ axis: [0, 0, 0] }, 'axis'],
    [{ limits: [1] }, 'limits'],
    [{ limits: 'ab' }, 'limits'],
    [{ limits: [0, '1'] }, 'limits'],
    [{ limits: [1, -1] }, 'limits'],
    [{ limits: [Number.NaN, 1] }, 'limits'],
    [{ swingLimit: 1 }, 'swingLimit'],
    [{ motor: 5 }, 'motor'],
    [{ motor: { speed: 1 } }, 'motor.maxForce'],
    [{ motor: { speed: Number.NaN, maxForce: 1 } }, 'motor.speed'],
    [{ motor: { speed: 1, maxForce: -1 } }, 'motor.maxForce'],
    [{ spring: { hertz: -1, dampingRatio: 1 } }, 'spring.hertz'],
    [{ spring: { hertz: 1 } }, 'spring.dampingRatio'],
    [{ spring: { hertz: 1, dampingRatio: 1, target: null } }, 'spring.target'],
    [{ overloadForce: Number.NaN }, 'overloadForce'],
    [{ breakForce: -1 }, 'breakForce'],
    [{ collide: 1 }, 'collide'],
    [{ key: -2 }, 'key'],
  ]) {
    assertRefused(() => world.createJoint({ type: 'hinge', bodyB, ...options }), path);
    assertRefused(() => world.updateJoint(joint, options), path);
  }
  assertRefused(() => world.createJoint(), 'options');
  assertRefused(() => world.createJoint({ bodyB }), 'type');
  assertRefused(() => world.createJoint({ type: 'ball' }), 'bodyB');
  assertRefused(() => world.updateJoint(joint, { type: 'ball' }), 'type');
  assertRefused(() => world.updateJoint(joint, { bodyA: other }), 'bodyA');
  assertRefused(() => world.jointState(joint, null), 'out');
  assertFails(() => world.createJoint({ type: 'ball', bodyA: bodyB, bodyB }), 'invalid-argument');
  assertFails(
    () => world.updateJoint(joint, { anchor: [0, 0, 0], anchorA: [0, 0, 0] }),
    'invalid-argument',
  );
  assertFails(
    () => world.updateJoint(joint, { limit: [0, 1] }),
    'invalid-argument',
    'limit',
    /limits\?/,
  );
  assertFails(
    () => world.updateJoint(joint, { spring: { damping: 1 } }),
    'invalid-argument',
    'spring.damping',
    /dampingRatio\?/,
  );
  assert.equal(world.hash(), hash);
});
