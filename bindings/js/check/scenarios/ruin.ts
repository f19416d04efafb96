import type { Joysim, PhysicsWorld } from '../../index.js';
import { Random } from '../random.js';
import { finish } from './props.js';

const COLUMNS = 6;
const ROWS = 4;
const STEPS_PER_SIEGE = 200;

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

/** A blast at the foot of the mended wall, and a cannonball. */
function besiege(world: PhysicsWorld, x: number, steps: number): void {
  const [wall] = world.structures();
  wall.reset();
  wall.queueDamage({ center: [x, 0, -0.5], radius: 1.25, damage: 100 });
  wall.commit();
  const ball = world.createBody({
    shape: 'sphere',
    radius: 0.25,
    mass: 40,
    position: [x < COLUMNS / 2 ? 3 : -2, 1, -6],
    velocity: [0, 1, 25],
  });
  world.tick(steps);
  world.removeBody(ball);
  wall.dispose();
}

/** Sieges of a wall. Each is rewound to before its blast, and must then end as it did. */
export function ruin(sim: Joysim, steps: number): string {
  const random = new Random(9);
  const world = sim.createPhysicsWorld({ sleep: true });
  world.createBody({ shape: 'plane' });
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
