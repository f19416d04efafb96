/** @import { Demo } from './parts.js' */
import { createBox } from './parts.js';

const BALLS = 11;
const RADIUS = 18;
const PITCH = 2 * RADIUS + 1;
const LENGTH = 140;
const TOP = 250;

/** @type {Demo} */
export const cradle = {
  name: 'cradle',
  title: "Newton's cradle",
  hint: 'One ball strikes the row, and one leaves it at the far end.',
  create(sim) {
    // Steps are short, so that each blow is over before the next begins.
    const world = createBox(sim, 15, { fixedStep: 0.0025 });
    for (let i = 0; i < BALLS; i++) {
      const x = 350 + (i - (BALLS - 1) / 2) * PITCH;
      const position = i === 0 ? [x - LENGTH, TOP] : [x, TOP + LENGTH];
      world.addLink({ a: world.addParticle({ position, radius: RADIUS }), anchor: [x, TOP] });
    }
    return { world, stepsPerFrame: 40, colors: ['#6cb4f0'] };
  },
};
