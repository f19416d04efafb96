// wasm and each native build hold the same state after every step.
import assert from 'node:assert/strict';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { loadJoysim } from 'joysim';
import { addGround, boxCorners, flatMesh, fromRoot } from '../support.mjs';
import {
  assertParity,
  inTemporaryFolder,
  NATIVE_BUILDS,
  outputOf,
  replayWith,
  runnerOf,
} from './harness.mjs';

const STEPS = 1000;
const WASM_RUNNER = [process.execPath, fromRoot('dist/cli.js')];
const YARD = fromRoot('../shared/reference/test-yard.joylevel');
const sim = await loadJoysim();

test('a heap of 500 mixed bodies', () => {
  const shapes = [
    { halfExtents: [0.4, 0.25, 0.3] },
    { shape: 'sphere', radius: 0.35, restitution: 0.4 },
    { shape: 'capsule', radius: 0.2, halfHeight: 0.3 },
  ];
  const { steps, result: heights } = assertParity(sim, (sim) => {
    const world = sim.createPhysicsWorld();
    addGround(world);
    for (const side of [-4.5, 4.5]) {
      world.createBody({ halfExtents: [0.5, 20, 5], position: [side, 20, 0], restitution: 1 });
      world.createBody({ halfExtents: [5, 20, 0.5], position: [0, 20, side], restitution: 1 });
    }
    const bodies = Array.from({ length: 500 }, (_, i) =>
      world.createBody({
        ...shapes[i % 3],
        mass: 1 + (i % 7),
        position: [1.4 * (i % 5) - 2.8, 1 + 1.2 * Math.floor(i / 25), 1.4 * ((i / 5) % 5) - 3.3],
        rotation: [i, 2 * i, 3 * i],
      }),
    );
    world.tick(STEPS);
    return bodies.map((body) => world.bodyPosition(body)[1]);
  });
  assert.equal(steps, STEPS);
  // 90 m³ of bodies on 64 m² of floor.
  assert.ok(Math.min(...heights) > 0 && Math.max(...heights) > 1.4 && Math.max(...heights) < 5);
});

test('shared shapes and characters on rough ground, through sleep, edits and a rewind', () => {
  const { steps, result: seen } = assertParity(sim, (sim) => {
    const world = sim.createPhysicsWorld({ sleep: true });
    const heights = Array.from({ length: 400 }, (_, i) => ((7 * i * i) % 11) / 40);
    world.createHeightfieldBody({
      origin: [-19, 0, -19],
      spacing: [2, 2],
      columns: 20,
      rows: 20,
      heights,
    });
    const mesh = sim.createMeshShape(flatMesh(4));
    const deck = world.createBody({
      shape: mesh,
      kinematic: true,
      scale: [1.5, 1, 0.5],
      position: [0, 0.6, 0],
    });
    world.createBody({ shape: 'cylinder', radius: 3, position: [3, 1, 0], sensor: true });
    const hull = sim.createHullShape([...boxCorners(0.3), 0.1, 0.6, 0, 0.5, 0, 0.1]);
    const compound = sim.createCompoundShape([
      { shape: hull },
      { shape: 'cylinder', radius: 0.1, position: [0, -0.5, 0] },
    ]);
    const kinds = [
      { shape: hull },
      { shape: hull, scale: [2, 0.5, 1], centerOfMass: [0.1, 0, 0] },
      { shape: compound },
      { shape: 'cylinder', radius: 0.4, halfHeight: 0.2, lockRotation: [false, true, false] },
      { shape: 'capsule', radius: 0.2, lockPosition: [true, false, true] },
      { shape: 'sphere', radius: 0.1, bullet: true, velocity: [0, -120, 0] },
    ];
    const bodies = Array.from({ length: 48 }, (_, i) =>
      world.createBody({
        ...kinds[i % kinds.length],
        mass: 1 + (i % 5),
        position: [(i % 7) - 3, 2 + i / 4, (i % 3) - 1],
        rotation: [i, 2 * i, 3 * i],
        angularDamping: 0.9,
        contacts: i % 4 === 0,
      }),
    );
    const walker = world.createCharacter({ position: [-8, 1.5, 0], contacts: true });
    world.setCharacterInput(walker, { velocity: [2, 0, 0.1] });

    const seen = new Set();
    const run = (count) => {
      world.tick(count);
      for (const { type } of world.events) {
        seen.add(type);
      }
      if (bodies.some((body) => world.isAsleep(body))) {
        seen.add('asleep');
      }
    };
    run(300);
    const checkpoint = world.checkpoint();
    world.removeBody(deck);
    run(50);
    world.restore(checkpoint);
    world.shiftOrigin([100, -3, 0.5]);
    world.setBodyAngularVelocity(deck, [0, 1, 0]);
    world.setCharacterInput(walker, { velocity: [-1, 0, 0], jump: 4 });
    world.updateBody(bodies[0], { enabled: false });
    world.updateBody(bodies[1], { shape: compound, scale: [1.5, 1.5, 1.5] });
    run(100);
    world.setGravity([0.5, -4, 0]);
    world.updateBody(bodies[0], { enabled: true });
    world.sleepBody(bodies[2]);
    run(50);
    world.wakeBody(bodies[2]);
    world.setCharacterInput(walker, { verticalVelocity: 2 });
    run(100);
    return seen;
  });
  assert.equal(steps, 600);
  assert.deepEqual([...seen].sort(), [
    'asleep',
    'contactEnd',
    'contactStart',
    'sensorEnter',
    'sensorExit',
  ]);
});

test('chains of every type of joint, which are driven, changed and broken', () => {
  const drives = [
    {},
    { limits: [0, 0.7] },
    { motor: { speed: 1, maxForce: 5 }, limits: [0, 1] },
    { spring: { hertz: 2, dampingRatio: 0.3, target: 0.4 } },
  ];
  const kinds = [
    { type: 'fixed' },
    { type: 'ball', swingLimit: 0.5, collide: true },
    ...['ball', 'hinge', 'slider'].flatMap((type) =>
      drives.map((drive) => ({ type, axis: [1, 0.2, 1], ...drive })),
    ),
    ...drives.map((drive) => ({ type: 'distance', ...drive })),
  ];
  const { steps, result: types } = assertParity(sim, (sim) => {
    const world = sim.createPhysicsWorld({ sleep: true });
    addGround(world);
    const joints = kinds.flatMap((kind, z) => {
      const links = [0, 1, 2, 3, 4].map((x) =>
        world.createBody({ mass: 1 + x, halfExtents: [0.4, 0.1, 0.2], position: [x + 0.5, 3, z] }),
      );
      return links.map((bodyB, x) =>
        world.createJoint({ ...kind, bodyA: links[x - 1], bodyB, anchor: [x, 3, z] }),
      );
    });
    world.tick(200);
    world.shiftOrigin([10, 0, 10]);
    world.removeJoint(joints[7]);
    world.updateJoint(joints[0], { breakForce: 10 });
    world.updateJoint(joints[5], {
      overloadForce: 1,
      swingLimit: null,
      motor: { speed: -2, maxForce: 50 },
    });
    world.tick(200);
    return new Set(world.events.map(({ type }) => type));
  });
  assert.deepEqual([steps, [...types].sort()], [400, ['jointBreak', 'jointOverload']]);
});

/** Each build runs the level itself, and replays what wasm recorded. */
function assertLevelParity(level, inputs, driven) {
  inTemporaryFolder((folder) => {
    const [inputsFile, file] = [join(folder, 'inputs.json'), join(folder, 'level.joyrec')];
    writeFileSync(inputsFile, inputs);
    const run = (runner, ...more) => outputOf([...runner, 'run', level, '--json', ...more]);
    const flags = [`--steps=${STEPS}`, '--inputs', inputsFile, '--detailed', '--record'];
    const report = run(WASM_RUNNER, ...flags, file);
    const bytes = readFileSync(file);

    const placeIn = (text) => JSON.parse(text).entities.find(({ id }) => id === driven).position;
    const [from, to] = [placeIn(run(WASM_RUNNER, '--steps=0')), placeIn(report)];
    assert.ok(Math.hypot(to[0] - from[0], to[2] - from[2]) > 1, `${driven} has not driven off`);

    for (const build of NATIVE_BUILDS) {
      const nativeFile = join(folder, `${build}.joyrec`);
      const nativeReport = run(runnerOf(build), ...flags, nativeFile);
      const native = readFileSync(nativeFile);
      if (!native.equals(bytes)) {
        assert.fail(`${build}: ${sim.diverge(bytes, native)?.message ?? 'the bytes differ'}`);
      }
      assert.equal(nativeReport, report);
      const { hash } = JSON.parse(report);
      assert.equal(replayWith(runnerOf(build), { bytes, hash }).steps, STEPS);
    }
  });
}

test('the example track', () => {
  const inputs = readFileSync(fromRoot('fixtures/track-inputs.json'));
  assertLevelParity(fromRoot('fixtures/track.joylevel'), inputs, 'car');
});

test("Joy Engine's test yard", { skip: !existsSync(YARD) && `${YARD} is absent` }, () => {
  const intents = [{ throttle: 1 }, { throttle: 0.3, steer: 1 }, { brake: 1 }, { throttle: -0.2 }];
  const inputs = intents.map((intent, i) => ({ tick: 200 * i, entity: 'kart', intent }));
  assertLevelParity(YARD, JSON.stringify(inputs), 'kart');
});

test('a level that JavaScript drives, rewinds and drives again', () => {
  const { steps } = assertParity(sim, (sim) => {
    const level = readFileSync(fromRoot('fixtures/track.joylevel'));
    const runtime = sim.createLevelRuntime(level, { unknownEntityTypes: 'plain' });
    const start = runtime.checkpoint();
    for (const steer of [0, 0.3]) {
      runtime.restore(start);
      runtime.physics.setVehicleInput(runtime.body('car'), { throttle: 1, steer });
      runtime.tick(100);
    }
    start.dispose();
  });
  assert.equal(steps, 200);
});
