import type { Body, JointOptions, Joysim, PhysicsWorld, Vec3 } from '../../index.js';
import { Random } from '../random.js';
import { absorbEvents, addPen, playOut } from './props.js';

const LINKS = 3;
const ROUND_STEPS = 150;

/** Each is a chain of its own. */
const KINDS: Omit<JointOptions, 'bodyB'>[] = [
  { type: 'ball' },
  { type: 'ball', axis: [1, 0, 0], swingLimit: 0.6, limits: [-0.4, 0.4] },
  { type: 'ball', spring: { hertz: 2, dampingRatio: 0.3 }, motor: { speed: 1, maxForce: 2 } },
  { type: 'hinge', axis: [0, 0, 1], limits: [-1, 0.5], collide: true },
  { type: 'hinge', axis: [0, 1, 0], spring: { hertz: 1, dampingRatio: 0.2, target: 0.5 } },
  { type: 'slider', axis: [1, 1, 0], limits: [-0.3, 0.3], motor: { speed: 1, maxForce: 60 } },
  { type: 'fixed', overloadForce: 300, breakForce: 1500 },
  { type: 'distance' },
  { type: 'distance', limits: [0, 0.6], spring: { hertz: 1, dampingRatio: 0.1 } },
];

function addChain(world: PhysicsWorld, kind: number): Body[] {
  const links: Body[] = [];
  const z = 0.9 * kind - 3.6;
  for (let i = 0; i < LINKS; i++) {
    const anchor: Vec3 = [0.8 * i - 1, 2, z];
    const body = world.createBody({
      ...(i % 2 === 0 ? { halfExtents: [0.3, 0.1, 0.15] } : { shape: 'sphere', radius: 0.2 }),
      mass: 1 + i,
      position: [anchor[0] + 0.4, 2, z],
    });
    const key = LINKS * kind + i;
    world.createJoint({ ...KINDS[kind], bodyA: links.at(-1), bodyB: body, anchor, key });
    links.push(body);
  }
  return links;
}

/** Chains of every type of joint, which are knocked about, driven, broken and built again. */
export function machines(sim: Joysim, steps: number): string {
  const random = new Random(7);
  const world = sim.createPhysicsWorld();
  addPen(world, 5);
  const chains = KINDS.map((_, kind) => addChain(world, kind));
  const puck = world.createBody({
    shape: 'cylinder',
    mass: 30,
    position: [0, 1, 0],
    lockPosition: [false, true, false],
    lockRotation: [true, false, true],
  });
  const rotor = world.createBody({ mass: 20, halfExtents: [0.1, 0.2, 2], position: [2, 0.5, 0] });
  const axle = world.createJoint({ type: 'hinge', bodyB: rotor });

  return playOut(world, random, steps, (tick) => {
    absorbEvents(world, random);
    const key = random.below(LINKS * KINDS.length);
    const joint = world.findJoint(key);
    const state = world.jointState(joint ?? axle);
    random.absorb(...(state ? [state.position, state.speed, ...state.force, ...state.torque] : []));

    const kind = Math.floor(key / LINKS);
    if (tick % 5 === 0) {
      world.applyImpulse(chains[kind][key % LINKS], random.vector(20));
    }
    if (tick % 30 === 0) {
      world.setBodyVelocity(puck, random.vector(6));
      world.updateJoint(axle, { motor: { speed: random.between(-4, 4), maxForce: 200 } });
    }
    if (tick % ROUND_STEPS === ROUND_STEPS / 2 && joint) {
      world.removeJoint(joint);
    }
    if (tick % ROUND_STEPS === ROUND_STEPS - 1) {
      for (const [index, links] of chains.entries()) {
        if (links.some((_, i) => world.findJoint(LINKS * index + i) === null)) {
          for (const body of links) {
            world.removeBody(body);
          }
          chains[index] = addChain(world, index);
        }
      }
    }
  });
}
