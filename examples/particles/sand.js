/** @import { Demo } from './parts.js' */
import { addWalls, createBox, scatterIn } from './parts.js';

const SLOPES = [
  [0, 215, 300, 365],
  [700, 215, 400, 365],
  [200, 400, 322, 480],
  [500, 400, 378, 480],
];

/** @type {Demo} */
export const sand = {
  name: 'sand',
  title: 'Sand',
  hint: 'Grains pour through a funnel, and friction holds them in a heap.',
  create(sim) {
    const world = createBox(sim, 6, { solverSubsteps: 6 });
    addWalls(world, SLOPES);
    const grain = { bounciness: 0, friction: 0.4, drag: 2 };
    const shades = [world.createMaterial(grain), world.createMaterial(grain)];
    const positions = scatterIn(sim, { corner: [28, 20], columns: 130, rows: 30, pitch: 5 });
    const grains = Array.from({ length: positions.length / 2 }, (_, i) => i);
    world.addParticles({
      positions,
      radius: grains.map((i) => 1.6 + ((i * 3) % 7) / 10),
      material: grains.map((i) => shades[Math.floor(i / 650) % 2]),
    });
    return { world, stepsPerFrame: 2, colors: ['#aab6c8', '#e6c88a', '#c08a50'] };
  },
};
