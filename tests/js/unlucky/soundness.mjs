// What must hold of anything that a call has made or changed, however odd the call was.
import assert from 'node:assert/strict';
import { JoysimError } from 'joysim';
import { HIT } from './scene.mjs';

/** The value and all within it. Other objects than plain ones are not opened. */
export function* valuesIn(value) {
  yield value;
  if (Array.isArray(value) || value?.constructor === Object) {
    for (const item of Object.values(value)) {
      yield* valuesIn(item);
    }
  }
}

export function assertNoNaN(result) {
  for (const value of valuesIn(result)) {
    assert.ok(
      !Number.isNaN(value) &&
        !(ArrayBuffer.isView(value) && value.length > 0 && value.includes(Number.NaN)),
      'NaN',
    );
  }
}

const assertFinite = (values) => assert.ok(values.every(Number.isFinite), 'a pose is not finite');

/** A loader checks every stored value, so a state that loads is within all its ranges. */
function assertReloads(stateful, load) {
  const copy = load(stateful.save());
  assert.equal(copy.hash(), stateful.hash(), 'the loaded copy differs');
  copy.dispose();
}

/** What was valid when given may yet be refused when it is used, as a requested spawn is. */
function attempt(use) {
  try {
    use();
  } catch (error) {
    if (!(error instanceof JoysimError) || /out-of-memory|poisoned|invalid-save/.test(error.code)) {
      throw error;
    }
  }
}

function inWorld(sim, furnish) {
  const world = sim.createPhysicsWorld();
  world.createBody({ mass: 1, position: [0.5, 0.5, 0.5] });
  attempt(() => furnish(world));
  USES.PhysicsWorld(world, sim);
  world.dispose();
}

function useShape(shape, sim) {
  inWorld(sim, (world) => {
    world.createBody({ shape });
    world.createBody({ shape, mass: 1, position: [0, 0.2, 0] });
  });
}

function useRuntime(runtime, sim) {
  attempt(() => runtime.tick());
  USES.PhysicsWorld(runtime.physics, sim);
  assertNoNaN(runtime.presentedEntities());
}

const USES = {
  PhysicsWorld(world, sim) {
    world.tick(2);
    assertFinite(world.poses);
    assertFinite(world.presentedPoses);
    assertNoNaN([world.events, world.bodies().map((body) => world.wheelTransforms(body))]);
    assertReloads(world, (saved) => sim.loadPhysicsWorld(saved));
  },
  ParticleWorld(world, sim) {
    attempt(() => world.addParticle({ position: [1, 1] }));
    world.tick(2);
    assertFinite([...world.presentedPositions, ...world.velocities, ...world.linkForces]);
    assertReloads(world, (saved) => sim.loadParticleWorld(saved));
  },
  Shape: useShape,
  SdfShape: useShape,
  LevelRuntime: useRuntime,
  World: useRuntime,
  EntityWorld: (world) => attempt(() => world.update(0.01)),
  ChunkStructure(structure, sim) {
    inWorld(sim, (world) => {
      world.attachStructure(structure);
      structure.queueDamage(HIT);
      structure.commit();
    });
    assertNoNaN([structure.mesh, structure.supportState]);
  },
  TerrainSurface(surface, sim) {
    inWorld(sim, (world) =>
      sim.createTerrainColliders({ radius: 1 }).sync(world, surface, [[1, 0, 1]]),
    );
    assertNoNaN(surface.selectTiles([0, 0, 0]).map((tile) => surface.tileMesh(tile)));
  },
  Environment(environment, sim) {
    attempt(() => assertNoNaN(environment.step(1)));
    assertReloads(environment, (saved) => sim.loadEnvironment(saved));
  },
  LevelDocument: (document, sim) => sim.parseLevel(document.text()),
};

/** Uses the thing as a game would, if it is of a kind that can be used. */
export const assertSound = (thing, sim) => USES[thing?.constructor?.name]?.(thing, sim);

/** The parts of a scene that change, and that all the others belong to. */
const WHOLES = 'world particles runtime game entities document environment looseSurface'.split(' ');

export function assertSceneSound({ parts, sim }) {
  parts.structure?.commit();
  attempt(() => parts.colliders?.sync(parts.world, parts.surface, [[0, 0, 5]]));
  for (const name of WHOLES) {
    assertSound(parts[name], sim);
  }
}

/** What a call has made that needs disposing of. */
export const ownersIn = (result, scene) =>
  [...valuesIn(result)].filter(
    (value) => value?.dispose && !scene.has(value) && !isPart(value, scene),
  );

const isPart = (value, { parts }) =>
  [parts.runtime, parts.game].some(
    (whole) => whole && [whole.physics, whole.environment].includes(value),
  );
