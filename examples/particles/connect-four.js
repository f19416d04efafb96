/** @import { Demo } from './parts.js' */
import { addWalls, createBox, SIZE } from './parts.js';

const COLUMNS = 7;
const ROWS = 6;
const RADIUS = 36;
const PITCH = 80;
const LEFT = (SIZE - COLUMNS * PITCH) / 2;
const DROP_Y = 120;

/** @type {Demo} */
export const connectFour = {
  name: 'connect-four',
  title: 'Connect four',
  hint: 'Click above a column to drop a disc.',
  create(sim) {
    const world = createBox(sim, 60, { fixedStep: 0.02, solverSubsteps: 8 });
    const dividers = Array.from({ length: COLUMNS + 1 }, (_, i) => LEFT + i * PITCH);
    addWalls(
      world,
      dividers.map((x) => [x, SIZE - ROWS * 2 * RADIUS - 20, x, SIZE]),
    );
    const players = [0, 1].map(() => world.createMaterial({ bounciness: 0.4 }));

    /** @param {number} column */
    function drop(column) {
      const position = [LEFT + (column + 0.5) * PITCH, DROP_Y];
      const held = world.positions.filter(
        (x, i) => i % 2 === 0 && Math.abs(x - position[0]) < RADIUS,
      );
      if (held.length < ROWS && world.pick(position, RADIUS) === null) {
        world.addParticle({ position, radius: RADIUS, material: players[world.particleCount % 2] });
      }
    }

    [3, 2, 4].forEach(drop);
    return {
      world,
      stepsPerFrame: 4,
      colors: ['#aab6c8', '#e0605a', '#f0c850'],
      control({ click }) {
        const column = click ? Math.floor((click[0] - LEFT) / PITCH) : -1;
        if (column >= 0 && column < COLUMNS) {
          drop(column);
        }
      },
    };
  },
};
