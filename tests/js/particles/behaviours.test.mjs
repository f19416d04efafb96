// Each behaviour, link and group against its equation.
import assert from 'node:assert/strict';
import test from 'node:test';
import { assertNear } from '../support.mjs';
import {
  add,
  assertWithin,
  at,
  BOX,
  DT,
  distance,
  makeWorld,
  momentum,
  moving,
  pair,
  range,
  seeded,
  WATER,
} from './rig.mjs';

const gravity = [0, 10];

test('gravities and forces add up, and a lock resists them all', () => {
  const world = makeWorld({ gravity });
  add(world, { gravity: [1, 2], force: [8, 0] }, at(0, 0, { mass: 4 }));
  add(world, { weightless: true, gravity: [0, -1] }, at(100, 0));
  add(world, { locked: true, force: [8, 0] }, moving(200, 0, 5, 5));
  world.tick(40);
  assertNear(world.velocities, [3, 12, 0, -1, 0, 0], 1e-3);
  assertNear(world.positions, [1.5, 6, 100, -0.5, 200, 0], 0.05);
});

test('drag gives a terminal speed, and never turns a particle round', () => {
  const world = makeWorld({ gravity });
  add(world, { drag: 10 }, at(0, 0, { mass: 2 }));
  add(world, { drag: 1e9, weightless: true }, moving(100, 0, 1000, 0));
  world.tick(1000, { afterTick: () => assertWithin(world.velocities[2], -1e-3, 1) });
  const terminal = Math.sqrt(20 / (1e-4 * Math.PI * 10 * 10));
  assertNear(world.velocities[1], terminal, 0.01 * terminal);
});

test('a soft disc sinks into another by weight over penalty', () => {
  const world = makeWorld({ gravity });
  add(world, { penalty: 20, drag: 3000 }, at(0, 0, { locked: true }), at(0, -19.5));
  world.tick(400);
  assertNear(distance(world.positions, 0, 1), 19.5, 0.01);
});

test('a soft collision gives back the bounciness', () => {
  for (const bounciness of [0.5, 1]) {
    const world = makeWorld();
    add(world, { penalty: 5, bounciness }, moving(0, 0, 5, 0), moving(25, 0, -5, 0));
    world.tick(200);
    assertNear(world.velocities, [-5 * bounciness, 0, 5 * bounciness, 0], 0.1);
  }
});

test('an elastic collision of unequal masses follows the textbook', () => {
  const world = makeWorld();
  add(world, {}, moving(0, 0, 12, 0, { mass: 3 }), at(40, 0));
  world.tick(100);
  assertNear(world.velocities, [6, 0, 18, 0], 1e-3);
});

test('a fast, glancing blow sends its target along the line of centres at the touch', () => {
  const world = makeWorld();
  add(world, {}, moving(0, 0, 2000, 0), at(45, 12));
  world.tick(2);
  assertNear(world.velocities, [720, -960, 1280, 960], 20);
});

test('a particle that does not collide passes through others', () => {
  const world = makeWorld();
  add(world, { collide: false }, moving(0, 0, 50, 0));
  add(world, {}, at(40, 0));
  world.tick(100);
  assertNear(world.velocities, [50, 0, 0, 0]);
});

test("one material's gravity does not take the bounce out of another", () => {
  const world = makeWorld({ bounds: BOX });
  add(world, { gravity: [0, 1e4] }, at(600, 690));
  add(world, {}, moving(100, 100, 10, 0), at(130, 100), moving(20, 300, -10, 0));
  world.tick(100);
  assertNear(world.velocities, [0, 0, 0, 0, 10, 0, 10, 0], 1e-2);
});

test('without cohesion a thin fluid does not draw together', () => {
  for (const cohesion of [true, false]) {
    const world = makeWorld();
    const pressure = { radius: 12, stiffness: 10, restDensity: 2 };
    add(world, { collide: false, cohesion, pressure }, at(0, 0), at(6, 0));
    world.tick();
    assertNear(world.velocities[0], cohesion ? 10 * (2 - 0.25) * 0.5 * DT : 0);
  }
});

test('a locked particle acts from where it is, whatever velocity it was given', () => {
  const world = makeWorld();
  add(world, { charge: 10 }, at(0, 0), moving(100, 0, 4000, 0, { locked: true }));
  world.tick();
  assertNear(world.velocities[0], -0.02 * DT, 1e-8);
});

test('friction stops a slide after v² / (2 μ g), and holds on a slope below its angle', () => {
  const world = makeWorld({ gravity, bounds: BOX });
  add(world, { friction: 0.5 }, moving(100, 690, 30, 0));
  world.tick(400);
  assertNear(world.positions, [190, 690], 1);
  for (const [friction, acceleration] of [
    [0.8, 0],
    [0.5, 10 * (0.6 - 0.5 * 0.8)],
  ]) {
    const slope = makeWorld({ gravity });
    slope.addWall({ from: [-400, -300], to: [400, 300] });
    add(slope, { friction }, at(6, -8));
    slope.tick(80);
    assertNear(Math.hypot(...slope.velocities), 2 * acceleration, 0.05);
  }
});

test('friction between two particles is the mean of theirs', () => {
  const world = makeWorld();
  add(world, { friction: 0.4, bounciness: 0 }, moving(0, 0, 10, 10, { radius: 1000 }));
  add(world, { friction: 0, bounciness: 0 }, at(2000, 0, { radius: 1000 }));
  world.tick();
  assertNear(world.velocities, [5, 9, 5, 1], 0.01);
});

test('momentum is kept among all behaviours, links and groups at once', () => {
  const between = seeded(3);
  const world = makeWorld();
  const kinds = [
    { friction: 0.5 },
    WATER,
    { penalty: 50 },
    { charge: 5 },
    { powder: { radius: 9, stiffness: 40 } },
  ];
  const particles = kinds.flatMap((kind) =>
    add(
      world,
      kind,
      ...range(40, () =>
        moving(between(0, 90), between(0, 90), between(-9, 9), between(-9, 9), {
          radius: between(1, 3),
          mass: between(0.5, 5),
        }),
      ),
    ),
  );
  for (let i = 0; i < 20; i++) {
    world.addLink({ a: particles[i], b: particles[199 - i], stiffness: i % 2 ? 5 : Infinity });
  }
  world.addRigidGroup(particles.slice(30, 45));
  world.addRigidGroup(particles.slice(90, 95), { stiffness: 20 });
  const before = momentum(world);
  world.tick(200);
  assertNear(momentum(world), before, 0.05);
});

test('a spring has the period 2π sqrt(m / k)', () => {
  const world = makeWorld();
  world.addLink({
    a: world.addParticle(at(110, 0, { mass: 4 })),
    anchor: [0, 0],
    length: 100,
    stiffness: Math.PI ** 2,
  });
  world.tick(80);
  assertNear(world.positions[0], 90, 0.2);
  world.tick(80);
  assertNear(world.positions[0], 110, 0.4);
});

test('a break is reported once, with its ends, its force and its tick', () => {
  const world = makeWorld();
  const [a, b] = add(world, {}, at(0, 0, { locked: true }), at(50, 0));
  const link = world.addLink({ a, b, breakForce: 20 });
  world.tick(5, { beforeTick: (tick) => world.applyForce(b, [tick === 3 ? -30 : 10, 0]) });
  const [{ force, ...rest }, ...others] = world.breaks;
  assert.deepEqual([rest, others, world.linkCount], [{ link, a, b, tick: 3 }, [], 0]);
  assertNear(force, -30, 0.6);
  world.tick();
  assert.deepEqual(world.breaks, []);
});

test('a springy pivot drags its particle to a new anchor', () => {
  const world = makeWorld();
  const link = world.addLink({
    a: world.addParticle(at(0, 0)),
    anchor: [0, 0],
    stiffness: 50,
    damping: 10,
  });
  world.setLink(link, { anchor: [30, 40] });
  world.tick(200);
  assertNear(world.positions, [30, 40], 0.01);
});

test('a group swings about a locked member, and lets go when it is removed', () => {
  const world = makeWorld({ gravity });
  const group = world.addRigidGroup(
    add(world, {}, at(0, 0, { locked: true }), at(40, 0), at(40, 30)),
  );
  const sides = () => range(3, (i) => distance(world.positions, i, (i + 1) % 3));
  world.tick(120, { afterTick: () => assertNear(sides(), [40, 30, 50], 0.01) });
  assert.deepEqual(pair(world.positions, 0), [0, 0]);
  assert.ok(world.positions[3] > 20);
  assert.equal(world.removeRigidGroup(group), true);
  world.tick(200);
  assert.ok(sides()[0] > 100);
});

test('a soft group yields by acceleration over stiffness', () => {
  const world = makeWorld();
  const [a, b] = add(world, {}, at(0, 0), at(40, 0));
  world.addRigidGroup([a, b], { stiffness: 400 });
  world.tick(400, { beforeTick: () => world.applyForces([-200, 0, 200, 0]) });
  assertNear(distance(world.positions, 0, 1), 41, 0.02);
});

test('a hook makes a behaviour from the views and the neighbour lists', () => {
  const world = makeWorld();
  add(world, {}, at(0, 0), at(30, 0, { mass: 2 }), at(500, 0));
  world.tick(4, {
    beforeTick() {
      const { starts } = world.neighbours(50);
      world.applyForces(range(6, (i) => (i % 2) * 10 * (starts[(i >> 1) + 1] - starts[i >> 1])));
    },
  });
  world.tick(4);
  assertNear(world.velocities, [0, 1, 0, 0.5, 0, 0]);
});
