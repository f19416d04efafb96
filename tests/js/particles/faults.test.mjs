// What PPhys2D gets wrong, each with the result that physics gives.
import assert from 'node:assert/strict';
import test from 'node:test';
import { assertNear } from '../support.mjs';
import {
  add,
  assertWithin,
  at,
  BOX,
  distance,
  makeWorld,
  momentum,
  moving,
  pair,
  range,
  WATER,
} from './rig.mjs';

const gravity = [0, 10];

for (const bounciness of [0, 0.5, 0.8, 1]) {
  test(`a column of 20 discs of bounciness ${bounciness} stands still`, () => {
    const world = makeWorld({ gravity, bounds: BOX });
    add(world, { bounciness }, ...range(20, (i) => at(350, 690 - 20 * i)));
    world.tick(2400);
    assertNear(700 - world.positions[39], 390, 3.9);
    assert.ok(world.velocities.every((speed) => Math.abs(speed) < 0.1));
  });

  test(`a disc, a wall and the bounds give back ${bounciness} of a speed`, () => {
    const world = makeWorld({ bounds: [-500, -500, 500, 500] });
    world.addWall({ from: [30, 50], to: [30, 150] });
    add(
      world,
      { bounciness },
      moving(0, 0, 10, 0),
      moving(50.3, 0, -10, 0),
      moving(0, 100, 10, 0),
      moving(470, 200, 10, 0),
    );
    world.tick(200);
    const speed = 10 * bounciness;
    assertNear(world.velocities, [-speed, 0, speed, 0, -speed, 0, -speed, 0], 0.02 * speed + 1e-3);
  });
}

test('a rigid link moves the lighter end more, and not the centre of mass', () => {
  const world = makeWorld();
  const [a, b] = add(world, {}, at(0, 0), at(120, 0, { mass: 9 }));
  world.addLink({ a, b, length: 100 });
  world.tick();
  assertNear(world.positions, [18, 0, 118, 0], 1e-3);
  world.tick(100);
  assertNear(world.positions, [18, 0, 118, 0], 1e-2);
});

test('a spring sags by weight over stiffness, whatever the step and the substeps', () => {
  for (const options of [{ solverSubsteps: 2 }, { solverSubsteps: 20 }, { fixedStep: 0.1 }]) {
    const world = makeWorld({ gravity, ...options });
    world.addLink({ a: world.addParticle(at(0, 100)), anchor: [0, 0], stiffness: 10, damping: 2 });
    world.tick(2000);
    assertNear(world.positions[1], 101, 0.02);
  }
});

test('a rigid link reports the weight that it carries, and breaks only below it', () => {
  for (const fixedStep of [0.025, 0.0125]) {
    const world = makeWorld({ gravity, fixedStep });
    const [weak, strong] = [9, 11].map((breakForce, i) =>
      world.addLink({ a: world.addParticle(at(350 * i, 400)), anchor: [350 * i, 300], breakForce }),
    );
    world.tick(200);
    assert.equal(world.linkState(weak), null);
    assertNear(world.linkState(strong).force, 10, 0.2);
  }
});

test('a pendulum loses under a tenth of its energy in 4,000 steps, and never gains', () => {
  const world = makeWorld({ gravity });
  world.addLink({ a: world.addParticle(at(450, 300)), anchor: [350, 300] });
  const energy = () => 10 * (400 - world.positions[1]) + Math.hypot(...world.velocities) ** 2 / 2;
  world.tick(4000, { afterTick: () => assertWithin(energy(), 900, 1000) });
});

test("unlike charges attract as strongly as like ones repel, by Coulomb's law", () => {
  for (const charge of [10, -10]) {
    const world = makeWorld();
    add(world, { charge: 10 }, at(0, 0));
    add(world, { charge }, at(100, 0));
    world.tick(40);
    const speed = (2 * 10 * charge) / 100 ** 2;
    assertNear(world.velocities, [-speed, 0, speed, 0], 1e-5);
  }
});

test('two particles at one point part, the same way each time', () => {
  for (const [behaviours, least] of [
    [{}, 19.9],
    [{ ...WATER, cohesion: false }, 1],
    [{ penalty: 10 }, 1],
  ]) {
    const [first, second] = range(2, () => {
      const world = makeWorld();
      add(world, behaviours, at(5, 5), at(5, 5));
      world.tick(40);
      return world.positions.slice();
    });
    assertWithin(distance(first, 0, 1), least, 100);
    assert.deepEqual(first, second);
  }
});

test('a small, fast particle bounces off a segment', () => {
  const world = makeWorld();
  world.addParticle(moving(0, 0, 400, 0, { radius: 1 }));
  world.addWall({ from: [45, -50], to: [45, 50] });
  world.tick(10);
  assertNear(world.velocities, [-400, 0], 8);
});

function viscousPair(linear, speed) {
  const world = makeWorld();
  const small = { radius: 1 };
  add(
    world,
    { collide: false, viscosity: { radius: 12, linear } },
    moving(0, 0, speed, 0, small),
    moving(6, 0, -speed, 0, small),
  );
  return world;
}

test('viscosity slows two that close, and keeps their momentum', () => {
  const world = viscousPair(0.7, 1);
  world.tick(40);
  assertWithin(world.velocities[0], 0.1, 0.9);
  assertNear(momentum(world), [0, 0]);
});

test('the greatest viscosity never turns two round or speeds them up', () => {
  const world = viscousPair(500, -1);
  for (let step = 0, speed = 1; step < 40; step++) {
    world.tick();
    assertWithin(world.velocities[2], -1e-6, speed + 1e-6);
    speed = world.velocities[2];
  }
  assertNear(world.velocities, [0, 0, 0, 0], 1e-3);
});

test('a locked particle does not yield, and its striker rebounds', () => {
  const world = makeWorld();
  add(world, {}, moving(0, 0, 20, 0, { mass: 10 }), at(50, 0, { locked: true }));
  world.tick(100);
  assert.deepEqual(pair(world.positions, 1), [50, 0]);
  assertNear(world.velocities, [-20, 0, 0, 0], 0.4);
});

test('a spinning rigid pair keeps its size and its spin', () => {
  const world = makeWorld();
  world.addRigidGroup(add(world, {}, moving(-20, 0, 0, -20), moving(20, 0, 0, 20)));
  world.tick(800);
  assertNear([distance(world.positions, 0, 1), distance(world.velocities, 0, 1)], [40, 40], 0.4);
});

test('a rigid group may have a member on its centroid', () => {
  const world = makeWorld();
  world.addRigidGroup(add(world, {}, moving(-30, 0, 0, -30), at(0, 0), moving(30, 0, 0, 30)));
  world.tick(800);
  assertNear(pair(world.positions, 1), [0, 0], 0.01);
  assertNear(distance(world.positions, 0, 2), 60, 0.6);
});

test('bounds may limit x alone', () => {
  const world = makeWorld({ bounds: [0, -Infinity, 100, Infinity] });
  world.addParticle(moving(50, 0, 100, 1000));
  world.tick(100, { afterTick: () => assertWithin(world.positions[0], 10, 90) });
  assertNear(world.positions[1], 2500, 0.1);
});
