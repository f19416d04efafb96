import { cloth as clothDemo } from '../../../../examples/particles/cloth.js';
import { viscousFlow } from '../../../../examples/particles/viscous-flow.js';
import type { Joysim, ParticleWorld } from '../../index.js';
import { Random } from '../random.js';

export interface Demo {
  create(sim: Joysim, scale: number): { world: ParticleWorld };
}

/** By then a demo has played out. */
const STEPS_PER_ROUND = 600;

/** Each round starts the demo again, under a side wind that depends on how the last one ended. */
function inRounds(sim: Joysim, demo: Demo, scale: number, steps: number): string {
  const random = new Random(10);
  const { world } = demo.create(sim, scale);
  const start = world.checkpoint();
  for (let done = 0; done < steps; done += STEPS_PER_ROUND) {
    random.stir(world.hash());
    world.restore(start);
    world.setGravity([random.between(-1, 1), world.gravity[1]]);
    world.tick(Math.min(STEPS_PER_ROUND, steps - done));
  }
  const hash = world.hash();
  start.dispose();
  world.dispose();
  return hash;
}

export function cloth(sim: Joysim, steps: number): string {
  return inRounds(sim, clothDemo, 0.25, steps);
}

export function syrup(sim: Joysim, steps: number): string {
  return inRounds(sim, viscousFlow, 0.2, steps);
}
