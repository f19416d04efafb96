// Compiled against the installed declarations by tarball.test.mjs, and never run.
import {
  type Body,
  JoysimError,
  type LevelData,
  loadJoysim,
  type Shape,
  type Stateful,
  type Vec3,
} from 'joysim';

const sim = await loadJoysim({ maxMemoryBytes: 2 ** 26 });
const world = sim.createPhysicsWorld({ gravity: { x: 0, y: -1, z: 0 } });
const body: Body = world.createBody({ shape: 'sphere', mass: 1, rotation: [0, 1, 0] });

export const position: Vec3 | null = world.bodyPosition(body);
export const filled: Float32Array | null = world.bodyPosition(body, new Float32Array(3));
export const stateful: Stateful = world;
export const upload = new Blob([world.save()]);
export const level: LevelData = sim.parseLevel('');
export const runtime = sim.createLevelRuntime(level, { entityTypes: { prop: null } });
export const isBusy = (error: unknown) => error instanceof JoysimError && error.code === 'busy';

const hull: Shape = sim.createHullShape(new Float32Array(12));
const shape = sim.createCompoundShape([{ shape: hull, scale: [1, 2, 1] }, { sensor: true }]);
world.updateBody(body, { shape, lockRotation: [true, false, true] });
const joint = world.createJoint({ type: 'hinge', bodyB: body, limits: [-1, 1] });
world.updateJoint(joint, { motor: null });
export const strengths = [...world.events, world.readEvent(0, {})].map((event) =>
  event?.type === 'contactStart' ? event.impulse : event?.type === 'jointBreak' ? event.force : 0,
);

// @ts-expect-error A joint is no body.
world.removeBody(joint);
// @ts-expect-error Only some events have a point.
world.events[0].point;
// @ts-expect-error A handle is not just any number.
world.removeBody(1);
// @ts-expect-error There is no such option.
world.createBody({ weight: 1 });
// @ts-expect-error Euler angles are an array.
world.createBody({ rotation: { x: 0, y: 0, z: 0 } });
// @ts-expect-error The insides are not declared.
world.heap;
