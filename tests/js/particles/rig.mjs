// What the particle tests share.
import assert from 'node:assert/strict';
import { loadJoysim } from 'joysim';

export const sim = await loadJoysim();
export const DT = 0.025;
export const BOX = [0, 0, 700, 700];
export const WATER = {
  collide: false,
  pressure: { radius: 12, stiffness: 200, restDensity: 2.2, nearStiffness: 200 },
  viscosity: { radius: 12, linear: 0.7, quadratic: 0.05 },
};

export const makeWorld = (options) => sim.createParticleWorld({ fixedStep: DT, ...options });

/** Adds particles of one new material, and gives their handles. */
export function add(world, behaviours, ...particles) {
  const material = world.createMaterial(behaviours);
  return particles.map((particle) => world.addParticle({ material, ...particle }));
}

/** A particle's options. */
export const at = (x, y, options) => ({ position: [x, y], ...options });
export const moving = (x, y, vx, vy, options) => at(x, y, { velocity: [vx, vy], ...options });

export const pair = (view, slot) => [view[2 * slot], view[2 * slot + 1]];
export const distance = (view, i, j) =>
  Math.hypot(view[2 * j] - view[2 * i], view[2 * j + 1] - view[2 * i + 1]);
export const range = (length, make = (i) => i) => Array.from({ length }, (_, i) => make(i));

export function momentum({ masses, velocities }) {
  return [0, 1].map((axis) => masses.reduce((sum, m, i) => sum + m * velocities[2 * i + axis], 0));
}

/** Gives a function for seeded numbers between two limits. */
export function seeded(seed) {
  const random = sim.createSeededRandom(seed);
  return (low, high) => low + (high - low) * random.nextUnit();
}

export function assertWithin(value, low, high) {
  assert.ok(value >= low && value <= high, `expected ${low} to ${high}, got ${value}`);
}
