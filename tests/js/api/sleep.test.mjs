// Sleep, and the other things that decide which bodies move.
import assert from 'node:assert/strict';
import test from 'node:test';
import { loadJoysim } from 'joysim';
import { addGround, assertNear, assertRefused, UNDAMPED } from '../support.mjs';

const sim = await loadJoysim();
const weightless = () => sim.createPhysicsWorld({ gravity: [0, 0, 0] });

function restingCrate(options) {
  const world = sim.createPhysicsWorld(options);
  const ground = addGround(world);
  const crate = world.createBody({ mass: 1, position: [0, 0.5, 0], contacts: true });
  world.tick(120);
  return { world, ground, crate };
}

test('a body at rest sleeps only in a world that allows it', () => {
  for (const sleep of [undefined, false, true]) {
    const { world, ground, crate } = restingCrate({ sleep });
    assert.deepEqual(
      [world.isAsleep(crate), world.isAsleep(ground), world.awakeBodyCount],
      [!!sleep, false, sleep ? 0 : 1],
    );
  }
});

test('sleepBody stops a body in mid-air, and wakeBody lets it fall', () => {
  const world = sim.createPhysicsWorld({ sleep: true });
  const body = world.createBody({ mass: 1, velocity: [1, 0, 0], ...UNDAMPED });
  world.sleepBody(body);
  world.tick(30);
  assert.deepEqual([world.isAsleep(body), world.bodyPosition(body)], [true, [0, 0, 0]]);
  world.wakeBody(body);
  world.tick(60);
  assertNear(world.bodyVelocity(body), [0, -9.81, 0], 1e-3);
});

test('setGravity reads back, wakes sleepers and refuses what is no vector', () => {
  const { world, crate } = restingCrate({ sleep: true });
  assertNear(world.gravity, [0, -9.81, 0]);
  const hash = world.hash();
  for (const gravity of [-9.81, [0, 1], [0, Number.NaN, 0], undefined]) {
    assertRefused(() => world.setGravity(gravity), 'gravity');
    assertRefused(() => world.shiftOrigin(gravity), 'origin');
  }
  assert.equal(world.hash(), hash);
  world.setGravity({ x: 0, y: 2, z: 0 });
  world.tick(60);
  assert.deepEqual(world.gravity, [0, 2, 0]);
  assertNear(world.bodyPosition(crate), [0, 1.5, 0], 0.03);
});

test('shiftOrigin moves every body and view, and keeps contacts and sleep', () => {
  const { world, ground, crate } = restingCrate({ sleep: true });
  world.shiftOrigin([100, 0, -50]);
  const at = 7 * world.slotOf(crate);
  assertNear(world.presentedPoses.subarray(at, at + 3), [-100, 0.5, 50], 0.01);
  assert.deepEqual(world.bodyPosition(ground), [-100, -0.5, 50]);
  world.tick();
  assert.deepEqual(
    [world.isAsleep(crate), world.events, world.contactsOf(crate).touching],
    [true, [], [ground]],
  );
});

test('movedSlots lists what was awake in the last call, though it sleeps now', () => {
  const world = sim.createPhysicsWorld({ sleep: true });
  assert.deepEqual(world.movedSlots, new Uint32Array(0));
  addGround(world);
  world.createBody({ mass: 1, position: [0, 0.5, 0] });
  world.createBody({ kinematic: true, position: [5, 5, 0], velocity: [1, 0, 0] });
  world.createBody({ mass: 1, position: [9, 9, 0], enabled: false });
  world.tick(120);
  assert.deepEqual([...world.movedSlots].sort(), [1, 2]);
  world.tick();
  const moved = world.movedSlots;
  assert.equal(moved.buffer, world.presentedPoses.buffer);
  assert.deepEqual([...moved], [2]);
});

test('a disabled body stands still and is not found, until it is enabled', () => {
  const world = sim.createPhysicsWorld();
  const body = world.createBody({ mass: 1, enabled: false });
  world.tick(10);
  assert.deepEqual([world.bodyPosition(body), world.overlap({})], [[0, 0, 0], []]);
  world.updateBody(body, { enabled: true });
  assert.deepEqual(world.overlap({}), [body]);
  world.tick(10);
  assert.ok(world.bodyPosition(body)[1] < -0.1);
});

test('each lock holds its own axis', () => {
  for (let axis = 0; axis < 3; axis++) {
    const locks = (locked) => [0, 1, 2].map((each) => each === locked % 3);
    const free = (locked) => locks(locked).map((isLocked) => (isLocked ? 0 : 1));
    const world = weightless();
    const body = world.createBody({
      mass: 6,
      lockPosition: locks(axis),
      lockRotation: locks(axis + 1),
      ...UNDAMPED,
    });
    world.applyImpulse(body, [6, 6, 6]);
    world.applyAngularImpulse(body, [1, 1, 1]);
    world.tick();
    assertNear(
      [...world.bodyVelocity(body), ...world.bodyAngularVelocity(body)],
      [...free(axis), ...free(axis + 1)],
      1e-4,
    );
  }
});

test("a centre of mass turns with its body, and null gives back the shape's", () => {
  const world = weightless();
  const body = world.createBody({
    mass: 1,
    position: [1, 2, 3],
    rotation: [0, 0, Math.PI / 2],
    centerOfMass: [0.25, 0, 0],
  });
  assertNear(world.bodyCenterOfMass(body), [1, 2.25, 3]);
  world.applyImpulse(body, [1, 0, 0], world.bodyCenterOfMass(body, {}));
  assertNear(world.bodyAngularVelocity(body), [0, 0, 0]);
  world.updateBody(body, { centerOfMass: null });
  assertNear(world.bodyCenterOfMass(body, new Float32Array(3)), [1, 2, 3]);
});

test('bullets that meet head on at 100 m/s do not pass', () => {
  const world = weightless();
  const [left, right] = [-1, 1].map((side) =>
    world.createBody({
      shape: 'sphere',
      radius: 0.05,
      mass: 1,
      bullet: true,
      position: [7.4 * side, 0, 0],
      velocity: [-100 * side, 0, 0],
    }),
  );
  world.tick(10);
  assertNear([world.bodyPosition(left)[0], world.bodyPosition(right)[0]], [-0.05, 0.05], 0.02);
});
