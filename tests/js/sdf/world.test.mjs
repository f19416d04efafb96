// SDF bodies with the rest of a world: queries, sensors, sleep, wheels, characters and state.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { addCar, addGround, assertNear, flatMesh } from '../support.mjs';
import { boxMesh, chair, coarseLevel, sim, torus } from './support.mjs';

const ring = torus(0.5, 0.15);

function worldWith(options, worldOptions) {
  const world = sim.createPhysicsWorld(worldOptions);
  return [world, world.createBody(options)];
}

test('a ray hits the tube and passes through the hole', () => {
  const [world, body] = worldWith({ shape: ring, position: [100, 0.3, 0], scale: [2, 2, 2] });
  const hit = world.raycast([101, 900, 0], [101, -5, 0]);
  assert.equal(hit.body, body);
  assertNear([...hit.point, ...hit.normal], [101, 0.6, 0, 0, 1, 0], 1e-3);
  assert.equal(world.raycast([100, 5, 0], [100, -5, 0]), null);
  assert.equal(world.raycast([101, 0.3, 0], [101, -5, 0]), null);
  assert.equal(world.raycast([101, 5, 0], [101, -5, 0], { mask: 2 }), null);
});

test('rays, points and overlaps know the space between the legs of a chair', () => {
  const [world, body] = worldWith({ shape: chair });
  assert.equal(world.raycast([-2, -0.3, 0], [2, -0.3, 0]), null);
  assertNear(world.raycast([0, -2, 0], [0, 2, 0]).point, [0, -0.04, 0], 1e-3);
  assertNear(world.closestPoint([0.1, -0.1, 0]).point, [0.1, -0.04, 0], 2e-3);
  assertNear(world.closestPoint([0, 0.3, -5]).distance, 4.65, 2e-3);
  const tiny = { radius: 0.01, halfExtents: [0.01, 0.01, 0.01], halfHeight: 0.01 };
  for (const shape of ['box', 'sphere', 'capsule', 'cylinder', torus(0.02, 0.005)]) {
    assert.deepEqual(world.overlap({ ...tiny, shape, position: [0, -0.3, 0] }), []);
    assert.deepEqual(world.overlap({ ...tiny, shape, position: [0, 0, 0] }), [body]);
  }
  assert.deepEqual(world.overlap({ halfExtents: [5, 5, 5] }), [body]);
  assert.ok(world.debugLines().positions.length > 600);
});

test('an SDF shape overlaps a mesh only where that passes through it', () => {
  const [world, floor] = worldWith({ shape: sim.createMeshShape(flatMesh(4)) });
  const heights = [0.6, 0.3, 0, -0.7];
  const found = heights.map((y) => world.overlap({ shape: chair, position: [0, y, 0] }));
  assert.deepEqual(found, [[], [floor], [floor], []]);
});

test('casts stop at an SDF body, and pass through its holes', () => {
  const [world] = worldWith({ shape: chair });
  const small = { radius: 0.05, halfExtents: [0.05, 0.05, 0.05], halfHeight: 0.05 };
  for (const [shape, half] of [
    ['box', 0.05],
    ['sphere', 0.05],
    ['capsule', 0.1],
    [torus(0.1, 0.03), 0.03],
  ]) {
    const hit = world.shapeCast({ ...small, shape, position: [0, 2, 0] }, [0, -2, 0]);
    assertNear([hit.distance, hit.point[1], ...hit.normal], [1.96 - half, 0.04, 0, 1, 0], 0.01);
    assert.equal(world.shapeCast({ ...small, shape, position: [-2, -0.3, 0] }, [2, -0.3, 0]), null);
    assert.equal(world.shapeCast({ ...small, shape }, [0, 2, 0]).distance, 0);
  }
  const lid = world.shapeCast({ halfExtents: [3, 0.5, 3], position: [0, 3, 0] }, [0, 0, 0]);
  assertNear([lid.distance, lid.point[1], lid.normal[1]], [1.86, 0.64, 1], 0.01);
});

test('an SDF shape is cast at any other', () => {
  for (const floor of [
    { shape: 'plane' },
    { shape: sim.createMeshShape(flatMesh(4)) },
    { halfExtents: [2, 1, 2], position: [0, -1, 0] },
  ]) {
    const hit = worldWith(floor)[0].shapeCast({ shape: chair, position: [0, 2, 0] }, [0, 0, 0]);
    assertNear([hit.distance, hit.point[1], hit.normal[1]], [1.46, 0, 1], 1e-3);
  }
  const [world] = worldWith({ shape: 'cylinder', radius: 0.3, halfHeight: 1 });
  assert.equal(world.shapeCast({ shape: ring, position: [0, 3, 0] }, [0, -3, 0]), null);
  assert.ok(world.shapeCast({ shape: ring, position: [0.1, 3, 0] }, [0.1, -3, 0]));
});

test('a ring senses what falls on its tube, however fast, and not what falls through its hole', () => {
  for (const speed of [3, 200]) {
    const [world] = worldWith({ shape: ring, sensor: true });
    const drop = (x) =>
      world.createBody({
        shape: 'sphere',
        radius: 0.1,
        mass: 1,
        position: [x, 1, 0],
        velocity: [0, -speed, 0],
      });
    const [onTube] = [0.5, 0].map(drop);
    world.tick(30);
    assert.deepEqual(
      world.events.map(({ type, b }) => [type, b]),
      [
        ['sensorEnter', onTube],
        ['sensorExit', onTube],
      ],
    );
  }
});

test('SDF bodies are filtered, report contacts, sleep and wake', () => {
  const world = sim.createPhysicsWorld({ sleep: true });
  const ground = addGround(world);
  const ghost = world.createBody({ shape: ring, mass: 1, position: [3, 1, 0], mask: 2 });
  const seat = world.createBody({ shape: chair, mass: 5, position: [0, 0.6, 0], contacts: true });
  world.tick(120);
  assert.ok(world.bodyPosition(ghost)[1] < -5 && world.isAsleep(seat));
  assert.deepEqual(world.contactsOf(seat).touching, [ground]);
  world.createBody({ shape: torus(0.15, 0.05), mass: 1, position: [0, 1, 0] });
  while (world.isAsleep(seat) && world.tickCount < 150) {
    world.tick();
  }
  assert.ok(!world.isAsleep(seat));
  const { pairs, contacts, iterations, distanceQueries } = world.sdfCollisionStatistics;
  assert.ok(pairs >= 2 && contacts >= 5 && distanceQueries > iterations && iterations > 0);
});

const STEPPED = sim.bakeSdfShape(
  {
    positions: [boxMesh([6, 0.5, 6], [0, -0.5, 0]), boxMesh([1, 2, 6], [5, 1, 0])].flatMap(
      ({ positions, indices }) => indices.flatMap((i) => positions.slice(3 * i, 3 * i + 3)),
    ),
  },
  { resolution: 64 },
);

test('a car drives on a baked floor', () => {
  const [world, floor] = worldWith({ shape: STEPPED });
  const car = addCar(world);
  world.tick(60);
  assert.deepEqual([world.groundedWheelCount(car), world.wheelState(car, 0).ground], [4, floor]);
  world.setVehicleInput(car, { throttle: 1 });
  world.tick(45);
  assert.ok(world.bodyPosition(car)[2] > 1);
});

test('a character walks on a baked floor up to its wall, and pushes a chair along', () => {
  const [world, floor] = worldWith({ shape: STEPPED });
  const walkers = [0, 3].map((z) => world.createCharacter({ position: [0, 0.92, z] }));
  const seat = world.createBody({ shape: chair, mass: 3, position: [1, 0.54, 3], friction: 0.1 });
  for (const walker of walkers) {
    world.setCharacterInput(walker, { velocity: [2, 0, 0] });
  }
  world.tick(45);
  assert.ok(world.bodyPosition(seat)[0] > 1.7);
  world.tick(105);
  assertNear(world.bodyPosition(walkers[0]), [3.7, 0.9, 0], 0.04);
  assert.equal(world.characterState(walkers[0]).ground, floor);
});

test('SDF bodies are in checkpoints, saves and recordings, and keep their shapes', () => {
  const world = sim.createPhysicsWorld();
  addGround(world);
  world.startRecording();
  const capsule = sim.createSdfShape({ shape: 'capsule', radius: 0.1 });
  for (const [key, shape] of [chair, ring, capsule].entries()) {
    world.createBody({ shape, key, mass: 1, position: [0, 1 + key, 0], scale: [0.5, 0.5, 0.5] });
  }
  world.tick(40);
  const [checkpoint, copy] = [world.checkpoint(), sim.loadPhysicsWorld(world.save())];
  world.tick(40);
  const hash = world.hash();
  world.restore(checkpoint);
  for (const other of [world, copy]) {
    other.tick(40);
    assert.equal(other.hash(), hash);
  }
  assert.equal(sim.replay(world.stopRecording()).hash(), hash);
  const { shape, scale } = copy.bodyOptions(copy.findBody(2));
  assert.deepEqual([shape.save(), scale], [capsule.save(), [0.5, 0.5, 0.5]]);
});

test('a collider component can be an SDF primitive', () => {
  const collider = { shape: 'sdf', sdf: { shape: 'torus', majorRadius: 1, minorRadius: 0.25 } };
  const entities = [{ id: 'hoop', transform: { scale: [2, 2, 2] }, components: { collider } }];
  const { physics } = sim.createLevelRuntime(JSON.stringify({ version: 1, name: 'A', entities }));
  assertNear(physics.raycast([0, 0, 0], [9, 0, 0]).distance, 1.5, 1e-3);
});

test('rays meet a coarse level within a thousandth of a cell, from any height', () => {
  const world = sim.createPhysicsWorld();
  world.createBody({ shape: coarseLevel() });
  for (let height = 0.01; height < 3; height += 0.007) {
    assertNear(world.raycast([1, height, 1], [1, -1, 1]).distance, height, 0.002);
  }
});

test('an SDF shape overlaps a triangle that is millions of cells wide', () => {
  const world = sim.createPhysicsWorld();
  world.createBody({
    shape: sim.createMeshShape({ positions: [-1e5, 0, -1e5, 1e5, 0, -1e5, 0, 0, 1e5] }),
  });
  for (let x = 0; x < 2; x += 0.1) {
    assert.equal(world.overlap({ shape: chair, position: [x, 0.3, 0] }).length, 1);
  }
});
