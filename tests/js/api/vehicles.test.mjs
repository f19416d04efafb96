import assert from 'node:assert/strict';
import test from 'node:test';
import { loadJoysim } from 'joysim';
import { addCar, addGround, assertFails, assertNear } from '../support.mjs';

const sim = await loadJoysim();

function parkedCar(options) {
  const world = sim.createPhysicsWorld();
  const ground = addGround(world);
  const car = addCar(world, options);
  world.tick(120);
  return { world, ground, car };
}

test('a vehicle is counted, and goes with its chassis', () => {
  const { world, ground, car } = parkedCar();
  assert.deepEqual([world.isVehicle(car), world.isVehicle(ground)], [true, false]);
  assert.deepEqual(
    [world.vehicleCount, world.wheelCount(car), world.groundedWheelCount(car)],
    [1, 4, 4],
  );
  world.removeBody(car);
  assert.equal(world.vehicleCount, 0);
});

test('throttle drives, steer turns toward +X, and brake stops', () => {
  const { world, car } = parkedCar();
  world.setVehicleInput(car, { throttle: 0.25, steer: 0.5 });
  world.tick(120);
  const [x, , z] = world.bodyPosition(car);
  const speed = world.vehicleSpeed(car);
  assert.ok(x > 0.25 && z > 2, `at ${x}, ${z}`);
  assertNear(speed, Math.hypot(...world.bodyVelocity(car)));
  world.setVehicleInput(car, { brake: 0.25 });
  world.tick(60);
  assert.ok(world.vehicleSpeed(car) < speed / 2);
});

test('a resting wheel reports its ground, and the compression that carries the car', () => {
  const { world, ground, car } = parkedCar();
  const state = world.wheelState(car, 0);
  assert.deepEqual([state.ground, state.slip], [ground, 0]);
  assertNear([...state.point, ...state.normal], [-0.8, 0, 1, 0, 1, 0], 0.01);
  assertNear(state.compression, 9.81 / (4 * 30), 0.015);
  assert.equal(world.wheelState(car, 4), null);
  assertFails(() => world.wheelState(car, 2 ** 32), 'invalid-argument', 'wheel');
  world.removeBody(ground);
  assert.equal(world.wheelState(car, 0).ground, null);
});

test("a wheel's own frictionSlip replaces the vehicle's", () => {
  const distance = (vehicle, wheel) => {
    const wheels = [1, -1].flatMap((z) =>
      [-1, 1].map((x) => ({ position: [x, 0, z], driven: true, frictionSlip: wheel })),
    );
    const { world, car } = parkedCar({ frictionSlip: vehicle, wheels });
    world.setVehicleInput(car, { throttle: 1 });
    world.tick(60);
    return world.bodyPosition(car)[2];
  };
  assertNear([distance(0, undefined), distance(5, 0)], [0, 0], 0.01);
  assert.ok(distance(0, 5) > 2);
});

test('wheel transforms come as objects or as floats, and the interpolated ones lag', () => {
  const { world, car } = parkedCar();
  world.setVehicleInput(car, { steer: 1 });
  world.tick();
  const [front, , rear] = world.wheelTransforms(car);
  assertNear(front.position, [-0.8, 0.35, 1], 0.01);
  assertNear([front.rotation[1], rear.rotation[1]], [0.4, 0], 0.01);

  world.setVehicleInput(car, {});
  world.setBodyVelocity(car, [0, 0, 6]);
  world.tick();
  world.present(0.5);
  const z = (method) => world[method](car)[2].position[2];
  assertNear(z('wheelTransforms') - z('interpolatedWheelTransforms'), 6 / 60 / 2, 0.005);
  for (const method of ['wheelTransforms', 'interpolatedWheelTransforms']) {
    const out = new Float32Array(29).fill(7);
    assert.equal(world[method](car, out), out);
    const floats = world[method](car).flatMap(({ position, quaternion }) => [
      ...position,
      ...quaternion,
    ]);
    assert.deepEqual([...out], [...floats, 7]);
    assertFails(() => world[method](car, new Float32Array(27)), 'invalid-argument', 'out');
    assertFails(() => world[method](car, []), 'invalid-argument', 'out');
  }
});

test('64 wheels all read back', () => {
  const world = sim.createPhysicsWorld();
  const wheels = Array.from({ length: 64 }, (_, x) => ({ position: [x, 0, 0] }));
  const transforms = world.wheelTransforms(world.createVehicle({ mass: 1 }, { wheels }));
  assertNear(
    transforms.flatMap(({ position }) => position),
    wheels.flatMap(({ position }) => position),
  );
});

test('setVehicleTuning keeps what is left out', () => {
  const { world, ground, car } = parkedCar({ engineForce: 100, maxSteer: 0.5, brakeForce: 3 });
  world.setVehicleTuning(car, { maxSteer: 0.25 });
  assert.deepEqual(world.vehicleTuning(car), { engineForce: 100, maxSteer: 0.25, brakeForce: 3 });
  assert.equal(world.vehicleTuning(ground), null);
});

test('a bad vehicle, input or tuning is named, and changes nothing', () => {
  const { world, ground, car } = parkedCar();
  const hash = world.hash();
  for (const [options, path] of [
    [{}, 'wheels'],
    [{ wheels: [] }, 'wheels'],
    [{ wheels: 4 }, 'wheels'],
    [{ wheels: [{}, null] }, 'wheels[1]'],
    [{ wheels: [{}, { steer: true }] }, 'wheels[1].steer'],
    [{ wheels: [{ driven: 1 }] }, 'wheels[0].driven'],
    [{ wheels: [{}], maxSteer: 2 }, 'maxSteer'],
    [undefined, 'options'],
  ]) {
    assertFails(() => world.createVehicle({ mass: 1 }, options), 'invalid-argument', path);
  }
  const tooMany = { wheels: Array(65).fill({}) };
  assertFails(() => world.createVehicle({ mass: 1 }, tooMany), 'limit-exceeded', 'wheels');
  // That C names the same field shows that each one reaches its own place in the struct.
  for (const field of [
    'radius',
    'suspensionRestLength',
    'suspensionStiffness',
    'dampingCompression',
    'dampingRelaxation',
    'maxSuspensionTravel',
    'maxSuspensionForce',
    'frictionSlip',
    'rollInfluence',
  ]) {
    const options = { wheels: [{}, { [field]: -1 }] };
    assertFails(
      () => world.createVehicle({ mass: 1 }, options),
      'invalid-argument',
      `wheels[1].${field}`,
    );
  }
  assertFails(
    () => world.createVehicle({}, { wheels: [{}] }),
    'invalid-argument',
    undefined,
    /mass/,
  );
  assertFails(() => world.setVehicleInput(car, { steer: Number.NaN }), 'invalid-argument', 'steer');
  assertFails(() => world.setVehicleInput(car, { brake: true }), 'invalid-argument', 'brake');
  assertFails(() => world.setVehicleInput(car, { break: 1 }), 'invalid-argument', 'break', /brake/);
  assertFails(() => world.setVehicleInput(ground, {}), 'invalid-argument');
  assertFails(
    () => world.setVehicleTuning(car, { brakeForce: -1 }),
    'invalid-argument',
    'brakeForce',
  );
  assertFails(() => world.setVehicleTuning(ground, {}), 'invalid-argument');
  assert.equal(world.hash(), hash);
});
