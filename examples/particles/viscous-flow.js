/** @import { Demo } from './parts.js' */
import { addWalls, createBox, scatterIn } from './parts.js';

/** Two ramps, and a funnel below them. */
const CHUTE = [
  [0, 230, 400, 310],
  [700, 290, 330, 400],
  [0, 380, 325, 530],
  [700, 420, 375, 530],
];

/** @type {Demo} */
export const viscousFlow = {
  name: 'viscous-flow',
  title: 'Viscous flow',
  hint: 'Syrup runs down two ramps and through a funnel.',
  create(sim, scale = 1) {
    const world = createBox(sim, 8);
    addWalls(world, CHUTE);
    const [columns, rows] = [Math.round(80 * scale), Math.round(50 * scale)];
    world.addParticles({
      positions: scatterIn(sim, { corner: [10, 220 - 4 * rows], columns, rows, pitch: 4 }),
      radius: 2,
      material: world.createMaterial({
        collide: false,
        bounciness: 0,
        friction: 0.1,
        drag: 25,
        pressure: { radius: 10, stiffness: 60, restDensity: 3, nearStiffness: 120 },
        viscosity: { radius: 10, linear: 8, quadratic: 0.5 },
      }),
    });
    return { world, stepsPerFrame: 2, colors: ['#aab6c8', '#e8a030'] };
  },
};
