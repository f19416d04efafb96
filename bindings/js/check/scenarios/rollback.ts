import type { Joysim, PhysicsWorld } from '../../index.js';
import { Random } from '../random.js';
import { addCar, addPen, anyBody, bodyOf, finish } from './props.js';

const BODY_COUNT = 24;
const CAR_KEY = BODY_COUNT;
const STRETCH_STEPS = 20;
const WRONG_STEPS = 8;
const STEPS_BETWEEN_LOADS = 200;

function play(sim: Joysim, world: PhysicsWorld, random: Random, steps: number): void {
  for (let i = 0; i < steps; i++) {
    const key = random.below(BODY_COUNT);
    if (random.below(8) === 0) {
      world.removeBody(bodyOf(world, key));
      world.createBody({ ...anyBody(sim, random, [random.between(-3, 3), 5, 0]), key });
    } else {
      world.applyImpulse(bodyOf(world, key), random.vector(40));
    }
    const [throttle, steer] = random.vector(1);
    world.setVehicleInput(bodyOf(world, CAR_KEY), { throttle, steer });
    world.tick();
  }
}

/** Runs ahead on wrong inputs and rewinds, again and again, and moves to a loaded copy at times. */
export function rollback(sim: Joysim, steps: number): string {
  const random = new Random(4);
  let world = sim.createPhysicsWorld();
  addPen(world, 4);
  addCar(world, { position: [0, 0.8, 0], key: CAR_KEY });
  for (let key = 0; key < BODY_COUNT; key++) {
    const [x, , z] = random.vector(3);
    world.createBody({ ...anyBody(sim, random, [x, 2 + key / 3, z]), key });
  }

  let checkpoint = world.checkpoint();
  for (let tick = 0; tick < steps; tick += STRETCH_STEPS) {
    world.checkpoint(checkpoint);
    play(sim, world, random, WRONG_STEPS);
    random.stir(world.hash());
    if (tick % STEPS_BETWEEN_LOADS === STEPS_BETWEEN_LOADS / 2) {
      const saved = world.save(checkpoint);
      checkpoint.dispose();
      world.dispose();
      world = sim.loadPhysicsWorld(saved);
      checkpoint = world.checkpoint();
    } else {
      world.restore(checkpoint);
    }
    play(sim, world, random, Math.min(STRETCH_STEPS, steps - tick));
  }
  checkpoint.dispose();
  return finish(world);
}
