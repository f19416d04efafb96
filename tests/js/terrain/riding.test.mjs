// Bodies on terrain: at rest, over the borders of tiles, and when the ground changes under them.
import assert from 'node:assert/strict';
import test from 'node:test';
import { loadJoysim } from 'joysim';
import { addCar, assertNear, UNDAMPED } from '../support.mjs';
import { heightsOf, makeSurface } from './support.mjs';

const sim = await loadJoysim();
const ROAD = { tileCells: 8, levels: 1, rootTiles: [2, 24], origin: [-8, -8] };

function setUp(surface, anchor) {
  const world = sim.createPhysicsWorld({ sleep: true });
  const colliders = sim.createTerrainColliders();
  const sync = () => colliders.sync(world, surface, [anchor]);
  const clearance = (body) => {
    const [x, y, z] = world.bodyPosition(body);
    return y - surface.heightAt(x, z);
  };
  sync();
  return { world, sync, clearance };
}

/** Each step's state of a body that goes along the road at 30 m/s, on tiles or on one piece. */
function ride(sample, add, isTiled) {
  const world = sim.createPhysicsWorld();
  const surface = makeSurface(sim, ROAD, sample);
  const colliders = sim.createTerrainColliders({ radius: 4 });
  if (!isTiled) {
    const grid = { origin: [-8, 0, -8], spacing: [1, 1], columns: 17, rows: 193 };
    world.createHeightfieldBody({ ...grid, heights: heightsOf(ROAD, sample), friction: 0.8 });
  }
  const body = add(world);
  const states = [];
  let removed = 0;
  for (let tick = 0; tick < 420; tick++) {
    removed += isTiled ? colliders.sync(world, surface, [world.bodyPosition(body)]).removed : 0;
    if (tick === 120) {
      world.updateBody(body, { ...UNDAMPED, velocity: [0, 0, 30] });
    }
    world.tick();
    const [position, velocity] = [world.bodyPosition(body), world.bodyVelocity(body)];
    states.push({ position, velocity, wheels: world.groundedWheelCount(body) });
  }
  assert.ok(!isTiled || removed > 30, `only ${removed} tiles were left behind`);
  return states.slice(120);
}

function addCarAt(x, z = 0) {
  return (world) => {
    const car = addCar(world);
    world.setBodyTransform(car, { position: [x, 1, z] });
    return car;
  };
}

test('at 30 m/s a car, a box and a ball feel nothing of the borders in flat ground', () => {
  const slider = (options) => (world) =>
    world.createBody({ ...options, mass: 1, friction: 0, position: [0, 0.5, 0] });
  for (const add of [addCarAt(0), addCarAt(0.8), slider({}), slider({ shape: 'sphere' })]) {
    const states = ride(() => 0, add, true);
    for (const { position, velocity } of states) {
      assertNear(position[1], states[0].position[1], 1e-3);
      assertNear(velocity, [0, 0, 30], 0.01);
    }
  }
});

test('at 30 m/s over rolling ground a car rides on tiles as it does on one heightfield', () => {
  const rolling = (_, j) => 0.5 * (1 - Math.cos(0.06 * (j - 8)));
  // A wheel that is just on a cell's edge may take either slope, so they start between the edges.
  const [tiled, whole] = [true, false].map((isTiled) =>
    ride(rolling, addCarAt(0.8, 0.25), isTiled),
  );
  assert.ok(tiled.at(-1).position[2] > 140);
  for (const [tick, { position, velocity, wheels }] of tiled.entries()) {
    assert.equal(wheels, 4);
    assertNear(position, whole[tick].position, 1e-3);
    assertNear(velocity, whole[tick].velocity, 0.01);
  }
});

test('a ball comes down on the hills and stays on them', () => {
  const { world, clearance } = setUp(makeSurface(sim), [1, 0, -2]);
  const shape = { shape: 'sphere', radius: 0.4, mass: 1, friction: 1, angularDamping: 0.9 };
  const ball = world.createBody({ ...shape, position: [1, 6, -2] });
  world.tick(300);
  assertNear(clearance(ball), 0.44, 0.06);
});

test('a box that is asleep on a new crater drops into it', () => {
  const surface = makeSurface(sim);
  const { world, sync, clearance } = setUp(surface, [-10, 0, 10]);
  const shape = { halfExtents: [0.3, 0.3, 0.3], mass: 1, friction: 1, angularDamping: 0.9 };
  const box = world.createBody({ ...shape, position: [-10, 4, 10] });
  world.tick(180);
  assert.ok(world.isAsleep(box));
  const [x, y, z] = world.bodyPosition(box);
  surface.addCrater({ center: [x, z], radius: 3, depth: 1.2, rimHeight: 0.2 });
  assert.equal(sync().built, 1);
  world.tick(180);
  const now = world.bodyPosition(box);
  assert.ok(y - now[1] > 0.6 && Math.hypot(now[0] - x, now[2] - z) < 1.5, `at ${now}`);
  assertNear(clearance(box), 0.3, 0.15);
});

/** A parked car, a small box and a character, a third of a circle apart on flat ground. */
function park(radius) {
  const surface = makeSurface(sim, {}, () => 0);
  const scene = setUp(surface, [0, 0, 0]);
  const { world } = scene;
  const at = (third, y) => [radius * Math.cos(2.1 * third), y, radius * Math.sin(2.1 * third)];
  const car = addCarAt(radius)(world);
  world.setVehicleInput(car, { brake: 1 });
  const box = world.createBody({ halfExtents: [0.1, 0.1, 0.1], mass: 1, position: at(1, 0.1) });
  const bodies = [car, box, world.createCharacter({ position: at(2, 1) })];
  world.tick(240);
  assert.ok(world.isAsleep(car) && world.isAsleep(box));
  return { ...scene, surface, bodies };
}

test('whatever stands where the ground sinks or rises ends on the new ground', () => {
  for (const crater of [
    { radius: 100, depth: 1 },
    ...[0.09, 0.3, 0.55, 0.85, 3].map((rimHeight) => ({ radius: 30, depth: 0, rimHeight })),
  ]) {
    const { world, surface, sync, clearance, bodies } = park(30);
    const before = bodies.map(clearance);
    surface.addCrater({ center: [0, 0], ...crater });
    sync();
    world.tick(120);
    assertNear(bodies.map(clearance), before, 0.05);
  }
});

test('rising ground leaves alone what was under it, cannot rise or does not collide with it', () => {
  const surface = makeSurface(sim, {}, () => 0);
  const { world, sync } = setUp(surface, [0, 0, 0]);
  const others = [
    { position: [8, -5, 1] },
    { mask: 0 },
    { sensor: true },
    { kinematic: true },
    { mass: 0 },
    { lockPosition: [false, true, false] },
  ];
  const bodies = others.map((options) =>
    world.createBody({ mass: 1, position: [8, 1, 1], ...options }),
  );
  surface.addCrater({ center: [0, 0], radius: 8, depth: 0, rimHeight: 3 });
  sync();
  assert.deepEqual(
    bodies.map((body) => world.bodyPosition(body)[1]),
    [-5, 1, 1, 1, 1, 1],
  );
});
