// An endless game in which each move follows from the world alone, so that any process can go on
// with it.
import { buildYard } from './store-suite.mjs';

const LOAD = 100;

export function buildSaga(world) {
  buildYard(world);
  world.createBody({ key: LOAD - 1, mass: 1, position: [0, 9, -9], gravityScale: 0 });
}

/** Ticks run one step and two by turns. */
export const nextTickCount = (count) => count + 1 + (count % 3);

export const owesEdit = (world) =>
  world.tickCount % 30 === 0 && world.findBody(LOAD + world.tickCount) === null;

/** Hangs a new load. Most hold, since a joint that breaks ends the log, which must grow long too. */
export function edit(world) {
  const key = LOAD + world.tickCount;
  world.removeBody(world.findBody(key - 30) ?? world.findBody(LOAD - 1));
  const bodyB = world.createBody({ key, mass: 1, position: [1, 9, -9] });
  const breakForce = world.tickCount % 900 < 240 ? 5 : 500;
  world.createJoint({ type: 'ball', bodyB, anchor: [0, 9, -9], breakForce });
}

/** Throws the ball at the boxes again. */
export function before(world) {
  if (world.tickCount % 45 === 0) {
    const ball = world.findBody(1);
    world.setBodyTransform(ball, { position: [-3, 1.5, 0] });
    world.setBodyVelocity(ball, [6, 1, 0.1]);
  }
}

/** Rises with every move. */
export const progressOf = (world) => 2 * world.tickCount + (owesEdit(world) ? 0 : 1);
