// The demos of examples/particles: each stays sound for 5,000 steps, and shows what it promises.
import assert from 'node:assert/strict';
import test from 'node:test';
import { DEMOS } from '../../../examples/particles/index.js';
import { assertWithin, range, sim } from './rig.mjs';

const STEPS = 5000;

const inputAt = (frame) => ({
  left: frame % 400 >= 200,
  right: frame % 400 < 200,
  jump: frame % 70 === 0,
  click: frame % 10 === 0 ? [(frame * 13) % 700, 0] : null,
});

function play({ world, stepsPerFrame, control }, frames) {
  for (let i = 0; i < frames; i++) {
    control?.(inputAt(world.tickCount / stepsPerFrame));
    world.tick(stepsPerFrame);
  }
}

/** The mean height of the particles of a material. */
function heightOf({ materials, positions }, material) {
  const slots = range(materials.length).filter((slot) => materials[slot] === material);
  return slots.reduce((sum, slot) => sum + 700 - positions[2 * slot + 1], 0) / slots.length;
}

/** Of the world at the end, and the number of links that have broken. */
const OUTCOMES = {
  cradle({ velocities }) {
    const speeds = range(11, (i) => Math.hypot(velocities[2 * i], velocities[2 * i + 1]));
    assertWithin(Math.max(...speeds.slice(1, 10)), 0, 0.1 * Math.max(speeds[0], speeds[10]));
  },
  strands: (world) => assertWithin(heightOf(world, 1), 390, 430),
  cloth: (_, broken) => assertWithin(broken, 50, 2000),
  'soft-body': (_, broken) => assertWithin(broken, 20, 900),
  'fluid-sorting': (world) => assert.ok(heightOf(world, 2) > 2 * heightOf(world, 1)),
  'viscous-flow': (world) => assertWithin(heightOf(world, 1), 0, 100),
  sand: (world) => assertWithin(heightOf(world, 1), 0, 100),
  'connect-four': (world) => assert.equal(world.particleCount, 42),
  platformer: (world) => assertWithin(heightOf(world, 2), 380, 440),
};

test('there are nine demos', () => {
  assert.deepEqual(
    DEMOS.map(({ name }) => name),
    Object.keys(OUTCOMES),
  );
});

for (const demo of DEMOS) {
  test(`${demo.name} stays finite and in bounds`, () => {
    const scene = demo.create(sim);
    const { world } = scene;
    const links = world.linkCount;
    while (world.tickCount < STEPS) {
      play(scene, 25);
      assert.ok(world.positions.every((x) => x > 0 && x < 700));
      assert.ok(world.velocities.every((speed) => Math.abs(speed) < 1000));
    }
    assert.ok(world.materials.every((material) => scene.colors[material]));
    OUTCOMES[demo.name](world, links - world.linkCount);
    world.dispose();
  });

  test(`${demo.name} can be rewound`, () => {
    const scene = demo.create(sim);
    play(scene, 25);
    const checkpoint = scene.world.checkpoint();
    play(scene, 50);
    const hash = scene.world.hash();
    scene.world.restore(checkpoint);
    play(scene, 50);
    assert.equal(scene.world.hash(), hash);
  });
}
