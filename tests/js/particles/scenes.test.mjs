// Whole scenes: the benchmark's two, and crowds at one point.
import assert from 'node:assert/strict';
import test from 'node:test';
import {
  makeParticleScene,
  PARTICLE_SCENES,
  particleQuality,
} from '../../../scripts/bench/particle-scenes.mjs';
import { allocatedBytes } from '../support.mjs';
import { assertWithin, makeWorld, sim, WATER } from './rig.mjs';

const QUALITIES = {
  grains({ height, overlap }) {
    assertWithin(height, 105, 135);
    assertWithin(overlap, 0, 0.15);
  },
  // The water has spread from a column of mean height 250, and is no faster than that fall makes it.
  dam({ height, front, speed }) {
    assertWithin(front, 690, 700);
    assertWithin(height, 50, 200);
    assertWithin(speed, 0, Math.sqrt(2 * 10 * 250));
  },
};

for (const name of PARTICLE_SCENES) {
  test(`the ${name} scene comes out right, in under 200 bytes a particle`, () => {
    const before = sim.heapBytes;
    const world = makeParticleScene(sim, name);
    world.tick(600);
    assertWithin((sim.heapBytes - before) / world.particleCount, 0, 199);
    const quality = particleQuality(world);
    assert.equal(quality.escaped, 0);
    QUALITIES[name](quality);
    world.dispose();
  });
}

// With cohesion, drops of two would close up again.
const CROWDS = { grains: {}, fluid: { ...WATER, cohesion: false } };

for (const [name, behaviours] of Object.entries(CROWDS)) {
  test(`5,000 particles of ${name} at one point part`, () => {
    const world = makeWorld();
    const material = world.createMaterial(behaviours);
    world.addParticles({ positions: new Float32Array(10000).fill(350), radius: 3, material });
    world.tick(200);
    assert.ok(world.positions.every((x) => Math.abs(x) < 1e5));
    assertWithin(world.neighbours(1).slots.length, 0, 50);
  });
}

test('stepping and reading the views leave no garbage', () => {
  const world = makeWorld({ gravity: [0, 10], bounds: [0, 0, 100, 100] });
  world.addLink({ a: world.addParticle({ position: [50, 50] }), anchor: [50, 0] });
  const frames = () => {
    for (let i = 0; i < 20000; i++) {
      world.tick();
      world.presentedPositions;
      world.links;
    }
  };
  frames();
  const held = sim.heapBytes;
  assertWithin(allocatedBytes(frames), 0, 20000);
  assert.ok(sim.heapBytes <= held);
});
