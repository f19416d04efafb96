/** @import { Demo } from './parts.js' */
import { addLattice, addWalls, BRACED, createBox } from './parts.js';

/** @type {Demo} */
export const softBody = {
  name: 'soft-body',
  title: 'Soft body',
  hint: 'A block of springs falls on a post, squashes and cracks.',
  create(sim) {
    const world = createBox(sim, 15, { solverSubsteps: 12 });
    addWalls(world, [[340, 540, 340, 700]]);
    addLattice(
      world,
      { corner: [190, 30], columns: 22, rows: 22, pitch: 15 },
      { radius: 4, material: world.createMaterial({ bounciness: 0, friction: 0.3 }) },
      BRACED,
      { stiffness: 500, damping: 4, breakForce: 2000 },
    );
    return { world, stepsPerFrame: 1, colors: ['#aab6c8', '#7ed492'] };
  },
};
