/** @import { Demo } from './parts.js' */
import { createBox, scatterIn } from './parts.js';

/** @type {Demo} */
export const fluidSorting = {
  name: 'fluid-sorting',
  title: 'Fluid sorting',
  hint: 'Two fluids start mixed. The denser sinks, and layers form.',
  create(sim) {
    const world = createBox(sim, 10);
    /** @param {number} restDensity */
    const fluid = (restDensity) =>
      world.createMaterial({
        collide: false,
        bounciness: 0,
        pressure: { radius: 20, stiffness: 60, restDensity, nearStiffness: 100 },
        viscosity: { radius: 20, linear: 0.05 },
      });
    const [dense, light] = [fluid(3), fluid(2)];
    const positions = scatterIn(sim, { corner: [30, 250], columns: 75, rows: 44, pitch: 8.6 });
    const isDense = Array.from({ length: positions.length / 2 }, (_, i) => (i * 7) % 11 < 6);
    world.addParticles({
      positions,
      radius: 3,
      mass: isDense.map((is) => (is ? 3 : 1)),
      material: isDense.map((is) => (is ? dense : light)),
    });
    return { world, stepsPerFrame: 2, colors: ['#aab6c8', '#3f8fe8', '#f0c050'] };
  },
};
