import type { Joysim } from '../../index.js';
import { Random } from '../random.js';
import { addPen, anyBody, bodyOf, playOut } from './props.js';

const BODY_COUNT = 200;

/** Turned boxes, spheres and capsules in a pen, never left to settle. */
export function heap(sim: Joysim, steps: number): string {
  const random = new Random(1);
  const world = sim.createPhysicsWorld();
  addPen(world, 4);
  for (let key = 0; key < BODY_COUNT; key++) {
    const [column, row, layer] = [key % 5, Math.floor(key / 5) % 5, Math.floor(key / 25)];
    const options = anyBody(sim, random, [1.5 * (column - 2), 1 + 1.5 * layer, 1.5 * (row - 2)]);
    world.createBody({ ...options, key });
  }

  return playOut(world, random, steps, (tick) => {
    const [x, , z] = random.vector(3.5);
    const hit = world.raycast([x, 20, z], [z, -1, x]);
    if (hit && tick % 2 === 0) {
      const mass = world.bodyMass(hit.body);
      world.applyImpulse(hit.body, [-x * mass, 4 * mass, -z * mass], hit.point);
    }
    const key = random.below(BODY_COUNT);
    const body = bodyOf(world, key);
    if (tick % 10 === 0) {
      world.removeBody(body);
      const velocity = [0, -random.between(0, 40), 0] as const;
      world.createBody({ ...anyBody(sim, random, [x, 12, z]), key, velocity });
    } else if (tick % 10 === 3) {
      world.applyAngularImpulse(body, random.vector(5));
    } else if (tick % 50 === 7) {
      world.updateBody(body, { shape: 'sphere', radius: random.between(0.2, 0.4) });
    } else {
      world.applyForce(body, random.vector(2000), [x, 0, z]);
      world.applyTorque(body, random.vector(100));
    }
  });
}
