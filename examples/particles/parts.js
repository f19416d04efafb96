// What the demos share. Each is in a box of 700 by 700, with y downward.
/** @import { Joysim, LinkTuning, ParticleBatch, ParticleWorld, ParticleWorldOptions } from 'joysim' */

/**
 * @typedef {object} Input
 * @property {boolean} left
 * @property {boolean} right
 * @property {boolean} jump
 * @property {[number, number] | null} click
 *
 * @typedef {object} Scene
 * @property {ParticleWorld} world
 * @property {number} stepsPerFrame At 60 frames a second.
 * @property {string[]} colors A CSS colour for each material.
 * @property {(input: Input) => void} [control] Call it before each frame. All that it remembers is
 *   in the world, which can therefore be rewound.
 *
 * @typedef {object} Demo
 * @property {string} name
 * @property {string} title
 * @property {string} hint
 * @property {(sim: Joysim, scale?: number) => Scene} create A demo of thousands of particles has
 *   fewer rows and columns of them at a `scale` below 1.
 *
 * @typedef {{ corner: [number, number], columns: number, rows: number, pitch: number }} Block
 */

export const SIZE = 700;

/** @param {Joysim} sim @param {number} gravity @param {ParticleWorldOptions} [options] */
export function createBox(sim, gravity, options) {
  return sim.createParticleWorld({
    gravity: [0, gravity],
    bounds: [0, 0, SIZE, SIZE],
    fixedStep: 0.05,
    ...options,
  });
}

/** Row by row. @param {Block} block @param {() => number} [jitter] */
export function positionsIn({ corner, columns, rows, pitch }, jitter = () => 0) {
  return Array.from({ length: columns * rows }, (_, i) => [
    corner[0] + (i % columns) * pitch + jitter(),
    corner[1] + Math.floor(i / columns) * pitch + jitter(),
  ]).flat();
}

/** As positionsIn, but not so regular that it stands in columns. @param {Joysim} sim @param {Block} block */
export function scatterIn(sim, block) {
  const random = sim.createSeededRandom(1);
  return positionsIn(block, () => (random.nextUnit() - 0.5) * 0.2 * block.pitch);
}

/** The ways from a particle to those that it is linked with, in columns and rows. */
export const WOVEN = [
  [1, 0],
  [0, 1],
];
export const BRACED = [...WOVEN, [1, 1], [-1, 1]];

/**
 * @param {ParticleWorld} world @param {Block} block @param {Omit<ParticleBatch, 'positions'>} options
 * @param {number[][]} ways @param {LinkTuning} tuning
 */
export function addLattice(world, block, options, ways, tuning) {
  const nodes = world.addParticles({ positions: positionsIn(block), ...options });
  nodes.forEach((a, i) => {
    for (const [across, down] of ways) {
      const column = (i % block.columns) + across;
      const other = i + across + down * block.columns;
      if (column >= 0 && column < block.columns && other < nodes.length) {
        world.addLink({ a, b: nodes[other], ...tuning });
      }
    }
  });
  return nodes;
}

/** @param {ParticleWorld} world @param {number[][]} segments Each is x, y, x, y. */
export function addWalls(world, segments) {
  for (const ends of segments) {
    world.addWall({ from: ends.slice(0, 2), to: ends.slice(2), radius: 3 });
  }
}
