// Nothing passes through a wall.
import assert from 'node:assert/strict';
import test from 'node:test';
import { assertNear } from '../support.mjs';
import {
  add,
  assertWithin,
  at,
  BOX,
  DT,
  makeWorld,
  moving,
  pair,
  range,
  seeded,
  WATER,
} from './rig.mjs';

const sidesOf = (corners) =>
  corners.map((from, i) => ({ from, to: corners[(i + 1) % corners.length] }));

const polygon = (count, { x = 0, turn = 0, size = 60 } = {}) =>
  range(count, (i) => turn + (2 * Math.PI * i) / count).map((angle) => [
    x + size * Math.cos(angle),
    size * Math.sin(angle),
  ]);

function assertInside(world, corners) {
  const { positions, slotCount } = world;
  for (const { from, to } of sidesOf(corners)) {
    for (let slot = 0; slot < slotCount; slot++) {
      const [x, y] = pair(positions, slot);
      if (!((to[0] - from[0]) * (y - from[1]) >= (to[1] - from[1]) * (x - from[0]))) {
        assert.fail(`slot ${slot} is out at ${x}, ${y} by tick ${world.tickCount}`);
      }
    }
  }
}

function fill(world, behaviours, speed, seed) {
  const between = seeded(seed);
  add(
    world,
    behaviours,
    ...range(150, () =>
      moving(between(-9, 9), between(-9, 9), between(-speed, speed), between(-speed, speed), {
        radius: between(0.3, 2),
        mass: 10 ** between(-1, 2),
      }),
    ),
  );
}

const STILL = {
  triangle: polygon(3),
  'ring of 40 segments': polygon(40),
  'sharp wedge': [
    [-15, -30],
    [15, -30],
    [0, 600],
  ],
};
const MOVING = {
  shaken: (tick) => polygon(4, { x: 150 * Math.sin(tick / 4), turn: 0.3 }),
  spun: (tick) => polygon(5, { turn: tick * 0.2 }),
  'shaken and spun': (tick) => polygon(3, { x: 100 * Math.sin(tick / 5), turn: tick * 0.1 }),
  squeezed: (tick) => polygon(6, { size: 40 + 28 * Math.cos(tick / 6) }),
};

for (const [kind, behaviours] of Object.entries({ grains: { friction: 0.2 }, fluid: WATER })) {
  for (const [name, corners] of Object.entries(STILL)) {
    test(`a ${name} holds ${kind}, however fast or heavy`, () => {
      for (const [gravity, speed] of [
        [0, 5000],
        [3000, 10],
        [1e5, 1e5],
      ]) {
        const world = makeWorld({ gravity: [0, gravity] });
        sidesOf(corners).map((side) => world.addWall(side));
        fill(world, behaviours, speed, 1);
        world.tick(200, { afterTick: () => assertInside(world, corners) });
      }
    });
  }

  for (const [name, cornersAt] of Object.entries(MOVING)) {
    test(`a vessel that is ${name} holds ${kind}`, () => {
      for (const seed of [1, 2, 3]) {
        const world = makeWorld({ gravity: [0, 100] });
        const walls = sidesOf(cornersAt(0)).map((side) => world.addWall(side));
        fill(world, behaviours, 100, seed);
        for (let tick = 1; tick <= 200; tick++) {
          sidesOf(cornersAt(tick)).map((side, i) => world.moveWall(walls[i], side));
          world.tick();
          assertInside(world, cornersAt(tick));
        }
      }
    });
  }
}

test('a still wall wins against a moving one that crushes a particle', () => {
  const world = makeWorld();
  const ends = (x) => ({ from: [x, -500], to: [x, 500] });
  world.addWall(ends(50));
  const press = world.addWall(ends(0));
  add(world, {}, ...range(9, (i) => at(30, 21 * i)));
  world.tick(30, {
    beforeTick: (tick) => world.moveWall(press, ends(3 * tick)),
    afterTick: () => range(9, (i) => assertWithin(world.positions[2 * i], -Infinity, 50)),
  });
});

test('a moving wall or side strikes like a bat, and one that jumps does not', () => {
  const world = makeWorld({ bounds: BOX });
  add(world, {}, at(105, 100), at(105, 300), at(15, 500));
  const ends = (x, y) => ({ from: [x, y - 50], to: [x, y + 50] });
  world.moveWall(world.addWall(ends(90, 100)), ends(100, 100));
  world.setWall(world.addWall(ends(90, 300)), ends(130, 300));
  world.moveBounds([10, 0, 700, 700]);
  world.tick();
  assertNear(world.velocities, [20 / DT, 0, 0, 0, 20 / DT, 0], 1);
  assert.deepEqual(world.bounds, [10, 0, 700, 700]);
});

test('bounds that jump put a particle back in, and give it no speed', () => {
  const world = makeWorld({ bounds: BOX });
  world.addParticle(at(600, 100));
  world.setBounds([0, 0, 300, 300]);
  world.tick();
  assertNear([...world.positions, ...world.velocities], [290, 100, 0, 0], 1e-3);
});

test('each end of a wall may be moved by a call of its own', () => {
  const world = makeWorld();
  const wall = world.addWall({ from: [0, 0], to: [10, 0], radius: 2 });
  world.moveWall(wall, { from: [0, 5] });
  world.moveWall(wall, { to: [10, 7] });
  assert.deepEqual([...world.walls], [0, 0, 10, 0, 2]);
  world.tick();
  assert.deepEqual([...world.walls], [0, 5, 10, 7, 2]);
});

test("a particle passes just beyond a wall's round end, and where a wall was", () => {
  const world = makeWorld();
  world.addWall({ from: [50, 0], to: [50, 100], radius: 4 });
  const gone = world.addWall({ from: [50, 200], to: [50, 300] });
  add(world, {}, moving(0, -15, 100, 0), moving(0, 250, 100, 0));
  world.tick();
  world.removeWall(gone);
  world.tick(40);
  assertNear(world.velocities, [100, 0, 100, 0], 1e-3);
});

test('a particle rests on a thick wall, and slides over a joint without a jolt', () => {
  const world = makeWorld({ gravity: [0, 10] });
  range(10, (i) => world.addWall({ from: [30 * i, 0], to: [30 * i + 30, 0], radius: 5 }));
  add(world, {}, moving(5, -15, 50, 0));
  world.tick(200, { afterTick: () => assertWithin(world.positions[1], -15.1, -14.9) });
  assertNear(world.velocities[0], 50, 0.5);
});
