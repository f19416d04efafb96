// A game in which every kind of thing keeps coming and going. It repeats itself every ROUND steps,
// but under ids and keys that are never used twice, so that nothing may be kept for each.
import assert from 'node:assert/strict';
import { ballAt } from '../entities/support.mjs';
import { addCar, boxCorners, flatMesh } from '../support.mjs';
import {
  CHUNKS,
  CRATER,
  counter,
  HEIGHTS,
  HIT,
  LAYOUT,
  LEVEL,
  REGISTRY,
  SUPPORT,
} from './scene.mjs';
import { TETRAHEDRON } from './table.mjs';

export const ROUND = 100;

const SHAPES = [
  (sim) => sim.createHullShape(boxCorners(0.4)),
  (sim) => sim.createCompoundShape([{ shape: 'capsule' }, { position: [0.6, 0, 0] }]),
  (sim) => sim.createSdfShape({ shape: 'torus' }),
  (sim) => sim.bakeSdfShape(TETRAHEDRON, { resolution: 8 }),
];

function* wait(steps, meanwhile) {
  for (let step = 0; step < steps; step++) {
    meanwhile?.(step);
    yield;
  }
}

// Each story is one round of one module. It yields for each step, and takes away all that it adds.

function* bodies({ sim, world, serial }) {
  const shapes = SHAPES.map((make) => make(sim));
  const mesh = sim.createMeshShape(flatMesh(12));
  const falling = (shape, i) => ({
    shape,
    mass: 1,
    position: [16 + 1.5 * i, 1, 0],
    contacts: true,
  });
  const all = [
    { shape: mesh, position: [20, 0.1, 0] },
    { sensor: true, position: [16, 0.5, 0] },
    { shape: 'sphere', mass: 1, bullet: true, position: [16, 9, 0], velocity: [0, -200, 0] },
    ...[...shapes, 'box', 'cylinder'].map(falling),
  ].map((options) => world.createBody({ ...options, key: serial() }));
  for (const shape of [mesh, ...shapes]) {
    shape.dispose();
  }
  yield* wait(80, () => {
    world.raycastAll([16, 9, 0], [16, -1, 0]);
    world.overlap({ position: [17, 0.5, 0] });
    world.shapeCast({ position: [19, 9, 0] }, [19, -1, 0]);
  });
  assert.ok(world.awakeBodyCount > 0 && all.some((body) => world.isAsleep(body)));
  world.debugLines();
  world.updateBody(all.at(-1), { shape: 'sphere', mass: 2 });
  yield;
  assert.ok(all.every((body) => world.removeBody(body)));
}

function* machines({ world, serial }) {
  const car = addCar(world);
  world.setBodyTransform(car, { position: [40, 1, 0] });
  const platform = world.createBody({ kinematic: true, position: [50, 0.5, 0] });
  const walker = world.createCharacter({ position: [50, 1.9, 0] });
  const links = [];
  for (const type of ['ball', 'hinge', 'slider', 'distance', 'fixed']) {
    const bodyB = world.createBody({ mass: 1, position: [60 + 1.1 * links.length, 3, 0] });
    world.createJoint({ type, bodyA: links.at(-1), bodyB, key: serial() });
    links.push(bodyB);
  }
  const weak = world.createJoint({ type: 'ball', bodyB: links[4], breakForce: 1 });
  yield* wait(70, (step) => {
    world.setVehicleInput(car, { throttle: 1, steer: 0.5 });
    world.moveKinematic(platform, { position: [50, 0.5, step / 100] });
    world.setCharacterInput(walker, { velocity: [1, 0, 0] });
  });
  assert.ok(!world.containsJoint(weak) && world.vehicleSpeed(car) > 1);
  assert.ok([car, platform, walker, ...links].every((body) => world.removeBody(body)));
}

function* scenery({ sim, world, serial }) {
  const structure = sim.createChunkStructure(CHUNKS, SUPPORT);
  const surface = sim.createTerrainSurface({ ...LAYOUT, heights: HEIGHTS });
  const colliders = sim.createTerrainColliders({ offset: [-40, 2, 0], radius: 1, key: serial() });
  const id = `shape${serial()}`;
  const addedShapes = [{ id, center: [-9, 0, 0], halfExtents: [1, 1, 1] }];
  const rock = world.createBody({ mass: 1, position: [-39, 4.5, 1] });
  world.applyMutations({ sequence: serial(), addedShapes });
  world.attachStructure(structure, { offset: [-20, 0, 0], debrisLifetime: 0.5, key: serial() });
  yield* wait(10);
  structure.queueDamage(HIT);
  assert.equal(structure.commit().removed.length, CHUNKS.length);
  yield* wait(60, (step) => {
    if (step % 10 === 0) {
      surface.addCrater(CRATER);
      surface.tileMesh(surface.selectTiles([0, 0, 0])[0]);
    }
    colliders.sync(world, surface, [[-39 + step / 10, 0, 1]]);
  });
  world.applyMutations({ sequence: serial(), removedShapeIds: [id] });
  world.detachStructure(structure);
  world.removeBody(rock);
  assert.ok(colliders.clear(world) > 0);
  structure.dispose();
  surface.dispose();
}

function* entities({ runtime, controller, serial }) {
  const cast = LEVEL.entities.slice(1).map((entity) => ({ ...entity, id: `entity${serial()}` }));
  const ids = cast.map(({ id }) => id);
  for (const entity of cast) {
    runtime.requestSpawn(entity);
  }
  const system = runtime.addSystem(counter());
  yield;
  runtime.possess(controller, ids.at(-1));
  runtime.addComponent(ids[0], `type${serial()}`, counter());
  yield* wait(60, () => {
    runtime.entity(ids[0]).tags = [`tag${serial()}`];
    controller.update(0.01);
    runtime.presentedEntities();
  });
  runtime.removeSystem(system);
  assert.ok(ids.every((id) => runtime.remove(id)));
}

function* fluid({ particles, material }) {
  const positions = Array.from({ length: 80 }, (_, i) => (i % 2 ? i : (7 * i) % 50));
  const all = [...particles.addParticles({ positions, material })];
  const wall = particles.addWall({ from: [-50, -10], to: [50, -20] });
  const group = particles.addRigidGroup(all.slice(0, 4));
  particles.addLink({ a: all[4], b: all[5] });
  yield* wait(80, () => particles.neighbours(20));
  particles.removeWall(wall);
  particles.removeRigidGroup(group);
  assert.ok(all.every((particle) => particles.removeParticle(particle)));
}

function* editing({ sim, document, serial }) {
  const id = `entity${serial()}`;
  document.add(ballAt(id, [0, 1, 0]));
  yield* wait(10, () => document.set(id, ['name'], `name${serial()}`));
  document.undo();
  const group = document.beginGroup();
  document.duplicate(id, `entity${serial()}`);
  group.cancel();
  document.transact((draft) => void draft.entities.reverse());
  document.remove(id);
  sim.parseLevel(document.text());
  sim.searchCostGrid({ costs: Array(64).fill(1), columns: 8, start: 0 });
}

function assertSame(original, copy) {
  assert.equal(copy.hash(), original.hash());
  copy.dispose();
}

function* rewinding({ sim, runtime, world, particles }) {
  yield* wait(20);
  const marks = [runtime, particles].map((whole) => [whole, whole.checkpoint()]);
  for (const [whole, mark] of marks) {
    whole.tick(2);
    whole.restore(mark);
    mark.dispose();
  }
  world.startRecording();
  particles.startRecording();
  yield* wait(3);
  assertSame(particles, sim.replayParticles(particles.stopRecording()));
  sim.replay(world.stopRecording()).dispose();
  assertSame(particles, sim.loadParticleWorld(particles.save()));
  assertSame(world, sim.loadPhysicsWorld(world.save()));
  world.shiftOrigin([64, 0, 0]);
  world.shiftOrigin([-64, 0, 0]);
}

function* levels({ sim }) {
  const runtime = sim.createLevelRuntime(LEVEL, REGISTRY);
  yield* wait(3, () => runtime.tick());
  assertSame(runtime, sim.loadLevelRuntime(runtime.save(), REGISTRY));
  runtime.dispose();
}

const STORIES = [bodies, machines, scenery, entities, fluid, editing, rewinding, levels];

export function startGame(sim) {
  const floorOnly = { ...LEVEL, entities: LEVEL.entities.slice(0, 1) };
  const runtime = sim.createLevelRuntime(floorOnly, { ...REGISTRY, physics: { sleep: true } });
  const particles = sim.createParticleWorld({ gravity: [0, -99], bounds: [-99, -99, 99, 99] });
  const pressure = { radius: 20, stiffness: 9, restDensity: 1 };
  const material = particles.createMaterial({ pressure });
  const document = sim.createLevelDocument(LEVEL);
  // Of one length throughout, as text.
  let last = 1e8;
  const serial = () => ++last;
  // One throughout: a world keeps 4 bytes for each that it has ever made.
  const controller = runtime.createIntentController(() => ({ [`name${serial()}`]: 1 }));
  const game = {
    sim,
    runtime,
    world: runtime.physics,
    controller,
    particles,
    material,
    document,
    serial,
  };
  return {
    playRound() {
      const stories = STORIES.map((story) => story(game));
      for (let step = 0; step < ROUND; step++) {
        for (const story of stories) {
          story.next();
        }
        runtime.tick();
        particles.tick();
      }
      assert.ok(stories.every((story) => story.next().done));
      assert.deepEqual([runtime.physics.bodyCount, particles.particleCount], [1, 0]);
    },
    dispose() {
      for (const owner of [runtime, particles, document]) {
        owner.dispose();
      }
    },
  };
}
