/** @import { Demo } from './parts.js' */
import { addLattice, createBox } from './parts.js';

/** @type {Demo} */
export const strands = {
  name: 'strands',
  title: 'Strands',
  hint: 'A heavy ball swings through 75 hanging chains.',
  create(sim, scale = 1) {
    const world = createBox(sim, 15, { solverSubsteps: 10 });
    const hair = world.createMaterial({ bounciness: 0, drag: 2 });
    for (let i = 0; i < 75 * scale; i++) {
      const [root] = addLattice(
        world,
        { corner: [165 + 5 * i, 40], columns: 1, rows: 51, pitch: 10 },
        { radius: 2, material: hair },
        [[0, 1]],
        {},
      );
      world.setParticle(root, { locked: true });
    }
    const material = world.createMaterial({ bounciness: 0 });
    const ball = world.addParticle({
      position: [60, 400],
      velocity: [25, 20],
      radius: 45,
      mass: 1500,
      material,
    });
    world.addLink({ a: ball, anchor: [350, 20] });
    return { world, stepsPerFrame: 1, colors: ['#aab6c8', '#e0b060', '#e0605a'] };
  },
};
