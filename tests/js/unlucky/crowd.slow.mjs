import assert from 'node:assert/strict';
import test from 'node:test';
import { loadJoysim } from 'joysim';
import { addCar, addGround } from '../support.mjs';
import { withoutHanging } from './watchdog.mjs';

const sim = await loadJoysim();
const COUNT = 10_000;
const UPWARD = { mass: 1, velocity: [0, 100, 0] };

const MEMBERS = {
  boxes: (world) => world.createBody({ mass: 1, contacts: true }),
  sensors: (world) => world.createBody({ mass: 1, sensor: true }),
  bullets: (world) => world.createBody({ ...UPWARD, bullet: true }),
  'fast and fixed bodies': (world, i) => world.createBody(i % 2 ? UPWARD : {}),
  characters: (world) => world.createCharacter({}),
  cars: (world) => addCar(world),
};

for (const [name, add] of Object.entries(MEMBERS)) {
  test(`10,000 ${name} at one point take a step, in bounded memory`, () => {
    const world = sim.createPhysicsWorld();
    for (let i = 0; i < COUNT; i++) {
      add(world, i);
    }
    withoutHanging(() => world.tick());
    const { nearPairs, manifolds } = world.statistics;
    assert.ok(nearPairs + manifolds < 50 * COUNT, 'pairs are capped');
    assert.ok(sim.heapBytes < 2 ** 29);
    assert.ok(world.poses.every(Number.isFinite));
    world.dispose();
  });
}

test('a bullet that starts in a crowd still stops at the ground', () => {
  const world = sim.createPhysicsWorld();
  addGround(world);
  const falling = { mass: 1, bullet: true, group: 1, position: [0, 2, 0], velocity: [0, -300, 0] };
  const bullets = Array.from({ length: 300 }, () => world.createBody(falling));
  world.tick(3);
  assert.ok(bullets.every((bullet) => world.bodyPosition(bullet)[1] > 0.4));
  world.dispose();
});
