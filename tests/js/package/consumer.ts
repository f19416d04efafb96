// Compiled against the installed declarations by tarball.test.mjs, and never run.
import {
  type Behaviour,
  type Body,
  type Entity,
  intentDriver,
  JoysimError,
  type LevelData,
  type LevelRuntime,
  loadJoysim,
  type Shape,
  type Stateful,
  type Vec3,
} from 'joysim';
import { type BodyState, openDurableWorlds, runDurableWorlds } from 'joysim/durable';
import { indexedDbStore } from 'joysim/durable/indexeddb';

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

class Kart implements Behaviour {
  #laps = 0;
  update(entity: Entity, world: LevelRuntime, seconds: number): void {
    entity.transform = { position: { x: world.random.nextUnit(), y: seconds, z: this.#laps } };
    entity.transform.position[1]++;
    entity.controlIntent = { throttle: entity.controlIntent.number('steer') };
  }
  restore(laps: number): void {
    this.#laps = laps;
  }
}
const race = sim.createLevelRuntime(level, {
  entityTypes: {
    kart: () => new Kart(),
    bus: intentDriver,
    coin: () => ({ worth: 3, update: ({ id }, world) => world.contactsOf(id) }),
  },
  components: { health: (record) => ({ points: record.points }) },
});
export const points: number = race.addComponent('kart', 'health', { points: 3 }).points;
race.addSystem({
  requiredComponents: ['health'],
  update: ([first], world) => world.body(first.id),
});
// @ts-expect-error An EntityWorld has no bodies.
sim.createEntityWorld({ entityTypes: { coin: () => ({ update: (_, world) => world.physics }) } });

// These need no peer's declarations.
const worlds = await openDurableWorlds(await indexedDbStore('game', { durability: 'strict' }));
export const made: Body = await worlds.edit('yard', async (world, { transaction }) => {
  transaction.put('score', await transaction.get('score'));
  return world.createBody({ mass: 1 });
});
export const moved: BodyState[] = (await worlds.tick('yard', Date.now())).moved;
export const runner = await runDurableWorlds(worlds, {
  after: (world, { key, transaction }) => transaction.put(key, world.tickCount),
});
// @ts-expect-error There is no such persistence.
worlds.create('yard', { persistence: 'forever' });
// @ts-expect-error IndexedDB has no SQL.
worlds.edit('yard', (_, { transaction }) => transaction.query(''));
// @ts-expect-error The store is not declared.
worlds.store;
