import assert from 'node:assert/strict';
import test from 'node:test';
import { loadJoysim } from 'joysim';
import {
  addCar,
  addGround,
  assertNear,
  collectGarbage,
  collectUntil,
  steadyBytesPerCall,
  UNDAMPED,
} from '../support.mjs';

const VIEWS = ['poses', 'presentedPoses', 'slotKeys'];
const onGrid = (i) => [2 * (i % 250), 1, 2 * Math.floor(i / 250)];

test('memory is flat while 100 bodies come and go in each of 10,000 steps', async () => {
  const sim = await loadJoysim();
  const world = sim.createPhysicsWorld();
  addGround(world);
  const options = Array.from({ length: 100 }, (_, i) => ({
    mass: 1,
    position: [i, 0.4, 0],
    shape: 'sphere',
    radius: 0.4,
  }));
  const usage = () => [sim.heapBytes, world.poses.buffer.byteLength];
  let early;
  for (let step = 1; step <= 10000; step++) {
    const bodies = options.map((each) => world.createBody(each));
    world.tick();
    for (const body of bodies) {
      world.removeBody(body);
    }
    early = step === 1000 ? usage() : early;
  }
  assert.deepEqual(usage(), early);
});

test('one dispose frees all of a world, 1,000 times over', async () => {
  const sim = await loadJoysim();
  const memorySizes = [];
  for (let i = 0; i < 1000; i++) {
    const world = sim.createPhysicsWorld();
    addGround(world);
    world.wheelTransforms(addCar(world));
    world.createBody({ mass: 1, position: [5, 0.5, 0], key: i });
    world.tick(2);
    world.raycast([5, 5, 0], [5, -5, 0]);
    world.save();
    memorySizes.push(world.presentedPoses.buffer.byteLength);
    world.dispose();
    assert.equal(sim.heapBytes, 0);
  }
  assert.equal(memorySizes.at(-1), memorySizes[100]);
});

test('poses are current after 50,000 more bodies have moved the memory', async () => {
  const world = (await loadJoysim()).createPhysicsWorld({ gravity: [0, 0, 0] });
  const add = (i) =>
    world.createBody({ mass: 1, position: onGrid(i), velocity: [0, 60, 0], key: i, ...UNDAMPED });
  const bodies = Array.from({ length: 10 }, (_, i) => add(i));
  const old = VIEWS.map((name) => world[name]);
  for (let i = 10; i < 50010; i++) {
    bodies.push(add(i));
  }
  world.tick();
  assert.deepEqual(
    old.map((view) => view.length),
    [0, 0, 0],
    'the memory grew',
  );
  assert.deepEqual(
    VIEWS.map((name) => world[name].length),
    [7 * 50010, 7 * 50010, 50010],
  );
  for (const i of [0, 9, 50009]) {
    const slot = world.slotOf(bodies[i]);
    const [x, y, z] = onGrid(i);
    assertNear(world.poses.subarray(7 * slot, 7 * slot + 7), [x, y + 1, z, 0, 0, 0, 1]);
    assertNear(world.presentedPoses.subarray(7 * slot, 7 * slot + 3), [x, y + 1, z]);
    assert.equal(world.slotKeys[slot], i);
  }
});

test('a view stays the same object while it fits, and follows growth that another world causes', async () => {
  const sim = await loadJoysim();
  const world = sim.createPhysicsWorld();
  assert.deepEqual(
    VIEWS.map((name) => world[name].length),
    [0, 0, 0],
  );
  world.createBody({ position: [1, 2, 3] });
  for (const name of VIEWS) {
    const view = world[name];
    world.step(0.02);
    assert.equal(world[name], view);
  }
  const { poses } = world;
  const other = sim.createPhysicsWorld();
  for (let i = 0; poses.length > 0; i++) {
    other.createBody({ position: onGrid(i) });
  }
  assert.deepEqual([...world.poses], [1, 2, 3, 0, 0, 0, 1]);
});

test('reading 5,000 poses and casting 100 rays for 600 frames allocates nothing for each', async () => {
  const sim = await loadJoysim();
  const world = sim.createPhysicsWorld({ gravity: [0, 0, 0] });
  for (let i = 0; i < 5000; i++) {
    world.createBody({ mass: 1, position: onGrid(i) });
  }
  const drawn = new Float32Array(7 * 5000);
  const rays = Float32Array.from(
    Array.from({ length: 100 }, (_, i) => [2 * i, 3, 0, 2 * i, 0, 0]).flat(),
  );
  const out = {
    fractions: new Float32Array(100),
    normals: new Float32Array(300),
    bodies: new Float64Array(100),
  };
  function frame() {
    drawn.set(world.presentedPoses);
    world.raycastBatch(rays, out);
  }
  world.tick();
  frame();
  const { heapBytes } = sim;
  const bytes = steadyBytesPerCall(frame, 600, 100);
  assert.ok(bytes < 100, `${bytes} bytes a frame, for 100 rays`);
  assert.equal(sim.heapBytes, heapBytes);
  assertNear(drawn.subarray(-7), [...onGrid(4999), 0, 0, 0, 1]);
  assertNear(out.fractions, Array(100).fill(0.5));
});

test('the calls of every frame make no garbage', async () => {
  const world = (await loadJoysim()).createPhysicsWorld();
  addGround(world);
  const car = addCar(world);
  const platform = world.createBody({ kinematic: true, position: [50, 5, 0] });
  const walker = world.createCharacter({ position: [20, 0.9, 0] });
  const hinge = world.createJoint({
    type: 'hinge',
    bodyB: world.createBody({ mass: 1, position: [30, 5, 0] }),
    overloadForce: 1,
    key: 1,
  });
  world.createBody({ mass: 1, position: [40, 0.5, 0], contacts: true, key: 2 });
  world.tick(5);
  assert.deepEqual([...new Set(world.events.map(({ type }) => type))].sort(), [
    'contactStart',
    'jointOverload',
  ]);
  const [event, footing, strain] = [{}, {}, {}];
  const [stride, drive] = [
    { velocity: [0.001, 0, 0], jump: 0.25 },
    { motor: { speed: 0.5, maxForce: 1.5 } },
  ];
  const checkpoint = world.checkpoint();
  const [vector, out, wheels] = [[0.1, 0.2, 0.3], new Float32Array(4), new Float32Array(28)];
  const [placement, input] = [{ position: [0.5, 1.5, 0.5] }, { throttle: 0.5, steer: 0.25 }];
  const hooks = { beforeTick() {}, afterTick() {} };
  // The smallest object, a boxed number, takes 12 bytes.
  const LESS_THAN_AN_OBJECT = 8;
  for (const call of [
    () => {
      for (let i = 0; i < world.eventCount; i++) {
        world.readEvent(i, event);
      }
    },
    () => world.events,
    () => world.characterState(walker, footing),
    () => world.setCharacterInput(walker, stride),
    () => world.jointState(hinge, strain),
    () => world.updateJoint(hinge, drive),
    () => world.bodyCenterOfMass(car, out),
    () => world.isAsleep(car),
    () => world.wakeBody(car),
    () => world.movedSlots,
    () => world.debugLines(),
    () => world.tick(),
    () => world.step(0.004),
    () => world.step(0.004, hooks),
    () => world.bodyPosition(car, out),
    () => world.bodyQuaternion(car, out),
    () => world.bodyVelocity(car, out),
    () => world.setBodyVelocity(car, vector),
    () => world.setBodyTransform(car, placement),
    () => world.moveKinematic(platform, placement),
    () => world.applyForce(car, vector, vector),
    () => world.setVehicleInput(car, input),
    () => world.interpolatedWheelTransforms(car, wheels),
    () => world.poses,
    () => world.slotKeys,
    () => world.restore(checkpoint),
    () => world.checkpoint(checkpoint),
  ]) {
    const bytes = steadyBytesPerCall(call, 5000, LESS_THAN_AN_OBJECT);
    assert.ok(bytes < LESS_THAN_AN_OBJECT, `${call} allocates ${bytes} bytes`);
  }
  assert.ok(steadyBytesPerCall(() => world.bodyPosition(car), 500, 0) > 12, 'garbage is noticed');
});

const LEVEL = {
  version: 1,
  name: 'one',
  entities: [{ id: 'a', components: { physics: { shape: 'plane' } } }],
};

test('forgotten worlds, checkpoints and runtimes are freed, and disposed ones not again', async () => {
  const sim = await loadJoysim();
  (() => {
    sim.createPhysicsWorld().dispose();
    sim.createPhysicsWorld().checkpoint();
    sim.createLevelRuntime(LEVEL).physics.tick();
  })();
  assert.ok(sim.heapBytes > 0);
  await collectUntil(() => sim.heapBytes === 0);
  await collectGarbage();
  assert.equal(sim.heapBytes, 0);
});

test('a world that is still in use keeps its forgotten runtime alive', async () => {
  const sim = await loadJoysim();
  const { physics } = sim.createLevelRuntime(LEVEL);
  const { heapBytes } = sim;
  (() => sim.createPhysicsWorld())();
  await collectUntil(() => sim.heapBytes <= heapBytes);
  await collectGarbage();
  assert.deepEqual([sim.heapBytes, physics.bodyCount], [heapBytes, 1]);
});
