/** @import { ParticleWorld } from 'joysim' */
/** @import { Demo } from './parts.js' */
import { addLattice, addWalls, BRACED, createBox, SIZE, scatterIn } from './parts.js';

const RADIUS = 14;
const MASS = 12;
const RUN_SPEED = 70;
const JUMP_SPEED = 115;
/** The share of the missing speed that is made up in a second. */
const AGILITY = 2.5;
const BAYS = 18;

const PLATFORMS = [
  [0, 260, 200, 260],
  [500, 260, 700, 260],
  [590, 370, 700, 370],
  [400, 470, 540, 470],
  [150, 470, 300, 490],
  [0, 380, 90, 400],
  [560, 590, 700, 570],
  [60, 590, 190, 590],
  [290, 640, 290, 700],
  [470, 640, 470, 700],
  [290, 150, 410, 150],
];

/** @param {ParticleWorld} world @param {number} material */
function addBridge(world, material) {
  const nodes = addLattice(
    world,
    { corner: [206, 265], columns: BAYS + 1, rows: 2, pitch: 16 },
    { radius: 7, mass: 2, material },
    BRACED,
    { stiffness: 6000, damping: 20 },
  );
  world.setParticle(nodes[0], { locked: true });
  world.setParticle(nodes[BAYS], { locked: true });
}

/** Whether anything is just below the player. @param {ParticleWorld} world @param {number} player @param {number[]} position */
function isStanding(world, player, [x, y]) {
  const foot = y + RADIUS;
  return (
    foot > SIZE - 2 ||
    world.queryRadius([x, foot - 6], 10).some((other) => other !== player) ||
    PLATFORMS.some(([x0, y0, x1, y1]) => {
      const share = Math.min(Math.max((x - x0) / (x1 - x0 || 1), 0), 1);
      const [beside, below] = [x0 + share * (x1 - x0) - x, y0 + share * (y1 - y0) - foot];
      return Math.abs(beside) < RADIUS && Math.abs(below) < 6;
    })
  );
}

/** @type {Demo} */
export const platformer = {
  name: 'platformer',
  title: 'Platformer',
  hint: 'Run left and right, and jump. The bridge bends and the block squashes.',
  create(sim) {
    const world = createBox(sim, 50, { solverSubsteps: 12 });
    addWalls(world, PLATFORMS);
    const [skin, wood, jelly, rubber] = [0, 0, 0, 0.6].map((bounciness) =>
      world.createMaterial({ bounciness, friction: 0.1 }),
    );
    const start = [60, 220];
    const player = world.addParticle({
      position: start,
      radius: RADIUS,
      mass: MASS,
      material: skin,
    });
    addBridge(world, wood);
    addLattice(
      world,
      { corner: [570, 170], columns: 6, rows: 6, pitch: 13 },
      { radius: 6, mass: 0.4, material: jelly },
      BRACED,
      { stiffness: 100, damping: 1 },
    );
    world.addParticles({
      positions: scatterIn(sim, { corner: [320, 520], columns: 6, rows: 5, pitch: 24 }),
      radius: 9,
      material: rubber,
    });
    return {
      world,
      stepsPerFrame: 1,
      colors: ['#aab6c8', '#e0605a', '#c08a50', '#7ed492', '#6fb7e8'],
      control({ left, right, jump }) {
        const state = world.particleState(player);
        if (!state) {
          return;
        }
        const [across, down] = state.velocity;
        const wanted = (Number(right) - Number(left)) * RUN_SPEED;
        world.applyForce(player, [MASS * AGILITY * (wanted - across), 0]);
        if (jump && isStanding(world, player, state.position)) {
          world.setParticle(player, { velocity: [across, Math.min(down, -JUMP_SPEED)] });
        }
      },
    };
  },
};
