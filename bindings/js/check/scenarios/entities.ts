import type { Behaviour, Entity, EntityInput, Joysim, LevelRuntime } from '../../index.js';

const STRETCH_STEPS = 20;
const WRONG_STEPS = 5;
const STEPS_BETWEEN_DROPS = 12;
const LIFE_STEPS = 150;

const ENTITIES: EntityInput[] = [
  { id: 'floor', components: { physics: { shape: 'plane' }, environment: {} } },
  { id: 'chute', type: 'chute' },
  {
    id: 'drain',
    type: 'drain',
    transform: { position: [2, 0, 0] },
    components: { collider: { shape: 'sphere', radius: 1, sensor: true } },
  },
  {
    id: 'walker',
    type: 'walker',
    transform: { position: [-2, 1, 0] },
    components: { character: {} },
  },
];

/** Does something once in so many updates. */
class Timer implements Behaviour {
  #steps = 0;
  readonly #period: number;
  readonly #act: (entity: Entity, world: LevelRuntime) => void;

  constructor(period: number, act: (entity: Entity, world: LevelRuntime) => void) {
    this.#period = period;
    this.#act = act;
  }

  update(entity: Entity, world: LevelRuntime): void {
    if (++this.#steps % this.#period === 0) {
      this.#act(entity, world);
    }
  }

  save(): number {
    return this.#steps;
  }

  restore(steps: number): void {
    this.#steps = steps;
  }
}

function drop(_: Entity, world: LevelRuntime): void {
  const { random, physics } = world;
  world.requestSpawn({
    id: `crate ${physics.tickCount}`,
    type: 'crate',
    transform: { position: [random.randomRange(-3, 3), 3, 0], rotation: [random.nextUnit(), 0, 1] },
    components: { physics: { shape: 'box', halfExtents: [0.3, 0.2, 0.3], mass: 2 } },
  });
}

function drain({ id }: Entity, world: LevelRuntime): void {
  for (const other of world.contactsOf(id).started.filter((name) => name.startsWith('crate'))) {
    world.requestRemove(other);
  }
}

/** Behaviours spawn and remove crates while a possessed character walks among them, with rewinds. */
export function entities(sim: Joysim, steps: number): string {
  const runtime = sim.createLevelRuntime(
    { version: 1, name: 'Chute', entities: ENTITIES },
    {
      seed: 5,
      entityTypes: {
        chute: () => new Timer(STEPS_BETWEEN_DROPS, drop),
        crate: () => new Timer(LIFE_STEPS, ({ id }, world) => world.requestRemove(id)),
        drain: () => ({ update: drain }),
        walker: () => ({ update: (entity) => entity.drive() }),
      },
    },
  );
  const { random, physics } = runtime;
  const player = runtime.createIntentController((_, { transform }) => ({
    moveX: random.randomRange(-2, 2) - transform.position[0],
    moveZ: -transform.position[2],
  }));
  runtime.possess(player, 'walker');

  const checkpoint = runtime.checkpoint();
  for (let tick = 0; tick < steps; tick += STRETCH_STEPS) {
    runtime.checkpoint(checkpoint);
    runtime.tick(WRONG_STEPS);
    runtime.restore(checkpoint);
    // The result is the physics hash, so the whole runtime's is made to decide what happens next.
    random.state = Number.parseInt(runtime.hash().slice(8), 16);
    player.update(0);
    runtime.tick(Math.min(STRETCH_STEPS, steps - tick));
  }
  const hash = physics.hash();
  checkpoint.dispose();
  runtime.dispose();
  return hash;
}
