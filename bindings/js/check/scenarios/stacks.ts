import type { Body, Joysim, PhysicsWorld, Vec3 } from '../../index.js';
import { Random } from '../random.js';
import { addPen, playOut } from './props.js';

/** Long enough for the stacks to stand, be shot at and fall. */
const ROUND_STEPS = 400;

/** A pyramid on the floor, a tower on each platform, and balls that bounce. */
function addRound(world: PhysicsWorld, random: Random, platforms: Body[]): Body[] {
  const bodies: Body[] = [];
  for (let level = 0; level < 6; level++) {
    for (let i = level; i < 6; i++) {
      const position = [1.05 * (i - level / 2) - 3, level + 0.5, -5] as const;
      bodies.push(world.createBody({ mass: 10, friction: 0.8, position }));
    }
  }
  for (const platform of platforms) {
    const [x, y, z] = world.bodyPosition(platform) as Vec3;
    for (let level = 0; level < 4; level++) {
      bodies.push(
        world.createBody({
          mass: 16 - 4 * level,
          position: [x, y + 0.7 + level, z],
          rotation: [0, random.between(-1, 1), 0],
        }),
      );
    }
  }
  for (let i = 1; i <= 5; i++) {
    const position = [2 * i - 6, random.between(3, 8), 7] as const;
    bodies.push(world.createBody({ shape: 'sphere', mass: 1, restitution: i / 5, position }));
  }
  return bodies;
}

/** Resting contact, friction on kinematic platforms, bounce, and fast bodies. */
export function stacks(sim: Joysim, steps: number): string {
  const random = new Random(2);
  const world = sim.createPhysicsWorld({ fixedStep: 1 / 50, solverSubsteps: 6 });
  addPen(world, 9);
  const platforms = [-5, 0, 5].map((x) =>
    world.createBody({ kinematic: true, halfExtents: [1.5, 0.2, 1.5], position: [x, 1.5, 1] }),
  );
  const [lift, turntable, shuttle] = platforms;
  world.setBodyAngularVelocity(turntable, [0, 1, 0]);
  let bodies: Body[] = [];

  return playOut(world, random, steps, (tick) => {
    if (tick % ROUND_STEPS === 0) {
      for (const body of bodies) {
        world.removeBody(body);
      }
      bodies = addRound(world, random, platforms);
    }
    if (tick % ROUND_STEPS > ROUND_STEPS / 2 && tick % 50 === 0) {
      const position = [random.between(-3, 3), random.between(0.5, 4), -8.5] as const;
      bodies.push(
        world.createBody({ shape: 'sphere', radius: 0.2, mass: 5, position, velocity: [0, 0, 80] }),
      );
    }
    const wave = sim.math.sin(tick / 40);
    world.moveKinematic(lift, { position: [-5, 1.5 + wave, 1] });
    world.moveKinematic(shuttle, { position: [5, 1.5, 1 + wave], rotation: [0, 0, wave / 10] });
  });
}
