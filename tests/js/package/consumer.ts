// Compiled against the installed declarations by tarball.test.mjs, and never run.
import {
  type Body,
  JoysimError,
  type LevelData,
  loadJoysim,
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

// @ts-expect-error A handle is not just any number.
world.removeBody(1);
// @ts-expect-error There is no such option.
world.createBody({ weight: 1 });
// @ts-expect-error Euler angles are an array.
world.createBody({ rotation: { x: 0, y: 0, z: 0 } });
// @ts-expect-error The insides are not declared.
world.heap;
