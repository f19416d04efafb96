import type { Joysim, PhysicsWorld } from '../../index.js';
import { Random } from '../random.js';
import { finish } from './props.js';

const COLUMNS = 6;
const ROWS = 4;
const STEPS_PER_SIEGE = 200;
/** Nine tiles of 8 m, flat but for their detail. */
const GROUND = { tileCells: 4, rootTiles: [3, 3], origin: [-12, -12], spacing: [2, 2] } as const;
const ANCHORS = [[0, 0, 0]];

function addGround(sim: Joysim, world: PhysicsWorld): void {
  const surface = sim.createTerrainSurface({
    ...GROUND,
    heights: new Float32Array(13 * 13),
    detail: { levels: 1, seed: 9, amplitude: 0.03125 },
    collisionLevel: -1,
  });
  sim.createTerrainColliders({ radius: 7 }).sync(world, surface, ANCHORS);
  surface.dispose();
  world.createBody({ shape: 'plane', position: [0, -4, 0] });
}

function addWall(sim: Joysim, world: PhysicsWorld): void {
  const chunks = Array.from({ length: COLUMNS * ROWS }, (_, i) => ({
    id: `${i}`,
    center: [i % COLUMNS, Math.floor(i / COLUMNS) + 0.5, 0],
    size: [1, 1, 0.5],
    material: 'brick',
    hitPoints: 100,
  }));
  const wall = sim.createChunkStructure(chunks, { groundHeight: 0, maximumCantileverDistance: 1 });
  world.attachStructure(wall, {
    offset: [-2, 0, 0],
    rotation: [0, 0.25, 0],
    maxDebris: 8,
    debrisLifetime: 1.25,
    impactThreshold: 200,
    impactDamage: 0.25,
  });
  wall.dispose();
}

/** Brings down part of the mended wall, and leaves a crater at its foot. */
function blast(world: PhysicsWorld, x: number): void {
  const [wall] = world.structures();
  const [{ surface, colliders }] = world.terrains();
  wall.reset();
  wall.queueDamage({ center: [x, 0, -0.5], radius: 1.25, damage: 100 });
  wall.commit();
  surface.addCrater({ center: [x - 2, -x / 4], radius: 1.5, depth: 0.25, rimHeight: 0.125 });
  colliders.sync(world, surface, ANCHORS);
  wall.dispose();
  surface.dispose();
}

/** A blast and a cannonball. */
function besiege(world: PhysicsWorld, x: number, steps: number): void {
  blast(world, x);
  const ball = world.createBody({
    shape: 'sphere',
    radius: 0.25,
    mass: 40,
    position: [x < COLUMNS / 2 ? 3 : -2, 1, -6],
    velocity: [0, 1, 25],
  });
  world.tick(steps);
  world.removeBody(ball);
}

/** Sieges of a wall on a terrain. Each is rewound to before its blast, and must then end as it did. */
export function ruin(sim: Joysim, steps: number): string {
  const random = new Random(9);
  const world = sim.createPhysicsWorld({ sleep: true });
  addGround(sim, world);
  addWall(sim, world);
  const checkpoint = world.checkpoint();
  for (let done = 0; done < steps; done += STEPS_PER_SIEGE) {
    const length = Math.ceil(Math.min(STEPS_PER_SIEGE, steps - done) / 2);
    const x = random.between(1, COLUMNS - 2);
    world.checkpoint(checkpoint);
    besiege(world, x, length);
    const hash = world.hash();
    world.restore(checkpoint);
    besiege(world, x, length);
    if (world.hash() !== hash) {
      throw new Error(`the siege before tick ${world.tickCount} ended otherwise after a rewind`);
    }
    random.stir(hash);
  }
  checkpoint.dispose();
  return finish(world);
}
