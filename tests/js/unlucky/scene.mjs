// One of everything that the package makes, each built when it is first asked for.
import { intentDriver } from 'joysim';
import { ballAt, FLOOR, levelOf } from '../entities/support.mjs';
import { addCar, boxCorners, flatMesh } from '../support.mjs';
import { heightsOf, hill } from '../terrain/support.mjs';

export const LAYOUT = { tileCells: 2, levels: 2, rootTiles: [2, 1] };
export const HEIGHTS = heightsOf(LAYOUT, hill);
export const SUPPORT = { groundHeight: 0, maximumCantileverDistance: 2 };
export const CHUNKS = [0, 1, 2].map((row) => ({
  id: `row${row}`,
  center: [0, row + 0.5, 0],
  size: [1, 1, 1],
  material: 'stone',
  hitPoints: 10,
}));
export const HIT = { center: [0, 0.5, 0], radius: 0.1, damage: 20 };
export const CRATER = { center: [1, 1], radius: 1, depth: 0.5 };

const physical = (id, x, components) => ({ id, transform: { position: [x, 1, 0] }, components });
export const LEVEL = levelOf(
  FLOOR,
  ballAt('ball', [0, 0.5, 0], { type: 'counter', tags: ['round'] }),
  physical('door', 0.9, { collider: { mass: 1, contacts: true }, joint: { type: 'hinge' } }),
  physical('wall', 6, { destructible: { size: [1, 2, 1] }, health: { points: 3 } }),
  { ...physical('walker', 3, { character: {} }), type: 'driven' },
);

/** A behaviour, a component or a system with state of its own. */
export function counter() {
  let count = 0;
  return {
    update: () => void count++,
    save: () => count,
    restore(saved) {
      count = saved;
    },
  };
}
export const REGISTRY = {
  entityTypes: { counter, driven: intentDriver },
  components: { health: counter },
};

function physics({ sim }) {
  const world = sim.createPhysicsWorld({ sleep: true });
  const at = (x, y, options) => world.createBody({ position: [x, y, 0], ...options });
  const [shape, sdf] = [
    sim.createHullShape(boxCorners(0.5)),
    sim.createSdfShape({ shape: 'torus' }),
  ];
  const structure = sim.createChunkStructure(CHUNKS, SUPPORT);
  const surface = sim.createTerrainSurface({ ...LAYOUT, heights: HEIGHTS, streamed: true });
  const colliders = sim.createTerrainColliders({ offset: [-4, 0, 5], key: 1 });
  const [staleBody, body] = [at(0, 9), at(2, 0.5, { mass: 1, key: 1, contacts: true })];
  const staleJoint = world.createJoint({ type: 'ball', bodyA: staleBody, bodyB: body });
  world.removeBody(staleBody);
  at(0, 0, { shape: 'plane' });
  at(2, 0.5, { sensor: true });
  const other = at(2, 1.5, { shape, mass: 2 });
  const parts = {
    ...{ world, shape, sdf, structure, surface, colliders, body, other, staleBody, staleJoint },
    ring: at(3.2, 0.15, { shape: sdf, mass: 1 }),
    platform: at(2, 2.5, { kinematic: true }),
    car: addCar(world),
    character: world.createCharacter({ position: [2, 0.9, 0.8] }),
    joint: world.createJoint({ type: 'hinge', bodyA: body, bodyB: other, key: 1 }),
  };
  world.attachStructure(structure, { offset: [-3, 0, 0], key: 1 });
  structure.queueDamage({ ...HIT, center: [0, 1.5, 0] });
  structure.commit();
  structure.queueDamage(HIT);
  surface.loadTile({ level: 0, x: 0, z: 0 });
  colliders.sync(world, surface, [[0, 0, 5]]);
  const addedShapes = [{ id: 'step', center: [9, 0, 0], halfExtents: [1, 1, 1] }];
  world.applyMutations({ sequence: 1, addedShapes });
  const checkpoint = world.checkpoint();
  world.tick();
  return { ...parts, checkpoint };
}

function particlesOf({ sim }) {
  const particles = sim.createParticleWorld({ gravity: [0, -99], bounds: [-99, -99, 99, 99] });
  const material = particles.createMaterial({
    pressure: { radius: 40, stiffness: 9, restDensity: 1 },
  });
  const [staleParticle, particle, second, ...rest] = particles.addParticles({
    positions: [50, 50, 0, 0, 19, 0, 0, 19, 19, 19],
    material,
  });
  particles.removeParticle(staleParticle);
  return {
    ...{ particles, material, staleParticle, particle, second },
    link: particles.addLink({ a: particle, b: second }),
    pivot: particles.addLink({ a: particle, anchor: [0, 30], stiffness: 9 }),
    rigidGroup: particles.addRigidGroup(rest),
    wall: particles.addWall({ from: [-50, -10], to: [50, -10] }),
  };
}

/** Gives the world a system and a controller of 'ball'. */
function direct(world) {
  const controller = world.createIntentController(() => ({ jump: 1 }));
  world.possess(controller, 'ball');
  world.receiveControl('ball', { jump: 2 });
  world.addSystem(counter());
  world.requestSpawn({ id: 'late', type: 'counter' });
  world.requestRemove('wall');
  return controller;
}

function populate(world) {
  for (const entity of LEVEL.entities) {
    world.spawn(entity);
  }
  return world;
}

function runtimeOf({ sim }) {
  const runtime = sim.createLevelRuntime(LEVEL, REGISTRY);
  const entity = runtime.entity('ball');
  runtime.tick();
  return { runtime, entity, intent: entity.controlIntent, controller: direct(runtime) };
}

function documentOf({ sim }) {
  const document = sim.createLevelDocument(LEVEL);
  document.set('ball', ['name'], 'first');
  document.set('ball', ['name'], 'second');
  document.undo();
  document.select('ball');
  return { document };
}

function groupOf({ document }) {
  const group = document.beginGroup();
  document.remove('door');
  return { group };
}

const single = (name, make) => [name, (scene) => ({ [name]: make(scene.sim, scene) })];
const MAKERS = [
  ['world shape sdf structure surface colliders checkpoint', physics],
  ['body other ring platform car character joint staleBody staleJoint', physics],
  ['particles material particle second link pivot rigidGroup wall staleParticle', particlesOf],
  ['runtime entity intent controller', runtimeOf],
  ['document', documentOf],
  ['group', groupOf],
  single('game', (sim) => populate(sim.createWorld(REGISTRY))),
  single('gameController', (_, { game }) => direct(game)),
  single('entities', (sim) => populate(sim.createEntityWorld(REGISTRY))),
  single('entitiesController', (_, { entities }) => direct(entities)),
  single('looseStructure', (sim) => sim.createChunkStructure(CHUNKS, SUPPORT)),
  single('looseSurface', (sim) => sim.createTerrainSurface({ ...LAYOUT, heights: HEIGHTS })),
  single('mesh', (sim) => sim.createMeshShape(flatMesh(2))),
  single('catalog', (sim) => sim.createComponentCatalog()),
  single('environment', (sim) => sim.createEnvironment()),
  single('random', (sim) => sim.createSeededRandom(1)),
  single('loop', (sim) => sim.createFixedStepLoop()),
  single('color', (sim) => sim.Color.fromRgbHex(0x336699)),
  single('linearColor', (sim) => sim.LinearColor.create(0.1, 0.2, 0.3)),
  ...['math', 'Color', 'LinearColor'].map((name) => single(name, (sim) => sim[name])),
  /** The same things again, in the same instance: their handles are foreign here. */
  single('twin', (sim) => new Scene(sim)),
];

const stateOfEntity = (entity) => [
  ...['id', 'name', 'type', 'tags', 'components', 'transform'].map((name) => entity[name]),
  ...[entity.controlIntent, entity.componentTypes, entity.possessedBy],
];

/** All that a refused call must leave alone. */
function stateOf(part) {
  if (part?.hash) {
    return part.hash();
  }
  switch (part?.constructor.name) {
    case 'LevelDocument':
      return [part.text(), part.revision, part.canUndo, part.canRedo, part.selectedId];
    case 'ComponentCatalog':
      return part.list().length;
    case 'EntityWorld':
      return part.query().map(stateOfEntity);
    case 'SeededRandom':
      return part.state;
    case 'FixedStepLoop':
      return part.interpolation;
    default:
      return null;
  }
}

export class Scene {
  /** What has been made so far, by name. */
  parts = {};
  #kept = [];

  constructor(sim) {
    this.sim = sim;
  }

  static {
    for (const [names, make] of MAKERS) {
      for (const name of names.split(' ')) {
        Object.defineProperty(Scene.prototype, name, {
          get() {
            if (!(name in this.parts)) {
              Object.assign(this.parts, make(this));
            }
            return this.parts[name];
          },
        });
      }
    }
  }

  /** Disposes of it with the scene. */
  keep(owner) {
    this.#kept.push(owner);
    return owner;
  }

  has(value) {
    const { twin } = this.parts;
    return [...Object.values(this.parts), ...this.#kept].includes(value) || !!twin?.has(value);
  }

  /** Of everything but the twin, as one text. */
  state() {
    return JSON.stringify(Object.values(this.parts).map(stateOf));
  }

  dispose() {
    for (const part of [...this.#kept, ...Object.values(this.parts)]) {
      part.dispose?.();
    }
  }
}
