/** @import { Demo } from './parts.js' */
import { addLattice, createBox, WOVEN } from './parts.js';

const PITCH = 8;

/** @type {Demo} */
export const cloth = {
  name: 'cloth',
  title: 'Cloth',
  hint: 'A ball is thrown at the cloth. Threads break where the force is too great.',
  create(sim, scale = 1) {
    const world = createBox(sim, 15, { solverSubsteps: 16 });
    const side = 5 * Math.round(8 * scale) + 1;
    const width = (side - 1) * PITCH;
    const nodes = addLattice(
      world,
      { corner: [350 - width / 2, 80], columns: side, rows: side, pitch: PITCH },
      { radius: 2, material: world.createMaterial({ bounciness: 0, drag: 3 }) },
      WOVEN,
      { breakForce: 3000 },
    );
    for (let column = 0; column < side; column += 5) {
      world.setParticle(nodes[column], { locked: true });
    }
    // A hem that does not tear, so that the cloth stays up.
    for (let slot = 0; slot < 8 * side; slot++) {
      world.setLink(world.linkAt(slot) ?? 0, { breakForce: Infinity });
    }
    world.addParticle({
      position: [40, 40 + 0.6 * width],
      velocity: [130, 0],
      radius: 18,
      mass: 250,
      material: world.createMaterial({ bounciness: 0.3 }),
    });
    return { world, stepsPerFrame: 1, colors: ['#aab6c8', '#6fb7e8', '#e0605a'] };
  },
};
