import type { Body, BodyOptions, Hit, Joysim, PhysicsWorld, Vec3 } from '../../index.js';
import { Random } from '../random.js';
import { absorbEvents, addPen, bodyOf, playOut } from './props.js';

const PROP_COUNT = 12;
const GRID_LINES = 9;
const HALF_WIDTH = 6;
/** The props are stirred up at the start of each round, and have the rest of it to fall asleep. */
const ROUND_STEPS = 300;
const SHIFT = 64;

const TROUGH = {
  positions: [-2, 1, -1, 0, 0, -1, 2, 1, -1, -2, 1, 1, 0, 0, 1, 2, 1, 1],
  indices: [0, 3, 1, 1, 3, 4, 1, 4, 2, 2, 4, 5],
};

/** Gives the turntable, which is a mesh. */
function addLevel(sim: Joysim, world: PhysicsWorld, random: Random): Body {
  addPen(world, HALF_WIDTH);
  const cell = (2 * HALF_WIDTH) / (GRID_LINES - 1);
  world.createHeightfieldBody({
    origin: [-HALF_WIDTH, 0.1, -HALF_WIDTH],
    spacing: [cell, cell],
    columns: GRID_LINES,
    rows: GRID_LINES,
    heights: Array.from({ length: GRID_LINES * GRID_LINES }, () => random.between(0, 0.5)),
    friction: 1,
  });
  world.createBody({ halfExtents: [1, 0.35, 1], position: [3, 0.35, -3] });
  world.createBody({ shape: 'sphere', radius: 1.5, position: [0, 1, 0], sensor: true, key: 100 });
  const shape = sim.createMeshShape(TROUGH);
  world.createBody({ shape, scale: [1, 0.5, 1.5], position: [-3, 0.6, 3], friction: 1 });
  const turntable = world.createBody({ shape, kinematic: true, position: [3, 0.7, 3] });
  shape.dispose();
  return turntable;
}

function addProps(sim: Joysim, world: PhysicsWorld, random: Random): void {
  const rock = sim.createHullShape(Array.from({ length: 16 }, () => random.vector(0.45)).flat());
  const hammer = sim.createCompoundShape([
    { shape: 'capsule', radius: 0.08, halfHeight: 0.35 },
    { shape: rock, scale: [0.8, 0.4, 0.4], position: [0, 0.4, 0], friction: 1 },
    { shape: 'sphere', radius: 0.3, position: [0, -0.4, 0], sensor: true },
  ]);
  const kinds: BodyOptions[] = [
    { shape: rock },
    { shape: rock, scale: [1.4, 0.6, 1] },
    { shape: hammer },
    { shape: 'cylinder', radius: 0.35, halfHeight: 0.2 },
    { halfExtents: [0.3, 0.2, 0.4], centerOfMass: [0.1, -0.1, 0] },
    { shape: 'sphere', radius: 0.15, bullet: true },
  ];
  for (let key = 0; key < PROP_COUNT; key++) {
    world.createBody({
      ...kinds[key % kinds.length],
      key,
      mass: random.between(2, 20),
      position: [1.5 * (key % 4) - 2, 2.5, 1.5 * Math.floor(key / 4) - 1.5],
      rotation: random.vector(Math.PI),
      angularDamping: 0.95,
      contacts: key % 2 === 0,
    });
  }
  rock.dispose();
  hammer.dispose();
}

/** Asks one question, a different one in each step. */
function ask(world: PhysicsWorld, random: Random, tick: number): void {
  const [x, , z] = random.vector(HALF_WIDTH - 1);
  const [above, below]: Vec3[] = [
    [x, 4, z],
    [z, -1, x],
  ];
  const options = { includeSensors: tick % 8 < 4 };
  const probe = { shape: 'cylinder', rotation: random.vector(1) } as const;
  const questions: (() => (Hit | null)[])[] = [
    () => world.raycastAll(above, below, options),
    () => [world.shapeCast({ ...probe, position: above }, below, options)],
    () => [world.closestPoint([x, 1.5, z], options)],
    () => {
      const bodies = world.overlap({ ...probe, position: [x, 1, z] }, options);
      random.absorb(...bodies.map((body) => world.slotOf(body)));
      return [];
    },
  ];
  for (const hit of questions[tick % questions.length]()) {
    random.absorb(...(hit ? [...hit.point, ...hit.normal, hit.distance, hit.part] : []));
  }
}

/**
 * Shared shapes and characters on rough ground, with sleep, sensors, sweeps, events and queries.
 */
export function terrain(sim: Joysim, steps: number): string {
  const random = new Random(6);
  const world = sim.createPhysicsWorld({ sleep: true });
  const turntable = addLevel(sim, world, random);
  addProps(sim, world, random);
  const walkers = [-4, 4].map((x) =>
    world.createCharacter({ position: [x, 2, -4], contacts: true }),
  );

  return playOut(world, random, steps, (tick) => {
    const phase = tick % ROUND_STEPS;
    const prop = bodyOf(world, random.below(PROP_COUNT));
    absorbEvents(world, random);
    random.absorb(world.contactsOf(prop).touching.length, world.movedSlots.length);
    ask(world, random, tick);

    if (phase < 30 && phase % 3 === 0) {
      const [x, , z] = random.vector(phase % 2 === 0 ? 4 : 90);
      world.setBodyVelocity(prop, [x, 3, z]);
    } else if (phase === 40 || phase === 45) {
      world.updateBody(bodyOf(world, 0), { enabled: phase === 45 });
    } else if (phase === 50) {
      world.sleepBody(prop);
    } else if (phase === 55) {
      world.setGravity([0, -random.between(8, 12), 0]);
    } else if (phase === 270 || phase === 280) {
      world.shiftOrigin([phase === 270 ? SHIFT : -SHIFT, 0, 0]);
    } else if (phase === 290) {
      world.wakeBody(prop);
    }
    if (phase % 100 === 0) {
      world.setBodyAngularVelocity(turntable, [0, phase === 0 ? 1 : 0, 0]);
    }
    if (phase % 25 === 0) {
      for (const walker of walkers) {
        const jump = world.characterState(walker)?.grounded && random.below(3) === 0 ? 4 : 0;
        world.setCharacterInput(walker, { velocity: random.vector(4), jump });
      }
    }
  });
}
