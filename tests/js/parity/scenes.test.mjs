// wasm and each native build hold the same state after every step.
import assert from 'node:assert/strict';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { loadJoysim } from 'joysim';
import { addGround, fromRoot } from '../support.mjs';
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
