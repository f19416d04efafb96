import assert from 'node:assert/strict';
import test from 'node:test';
import { loadJoysim } from 'joysim';
import { assertFails, assertNear, UNDAMPED } from '../support.mjs';

const sim = await loadJoysim();
const STEP = 1 / 60;

test('a world takes its gravity and its step from the options', () => {
  const world = sim.createPhysicsWorld({
    gravity: { x: 2, y: 0, z: -4 },
    fixedStep: 0.25,
    solverSubsteps: 2,
    maxContacts: 100,
    sleep: false,
  });
  const body = world.createBody({ mass: 1, ...UNDAMPED });
  world.tick(4);
  assert.deepEqual([world.fixedStep, world.tickCount], [0.25, 4]);
  assertNear(world.bodyVelocity(body), [2, 0, -4]);
});

test('a bad world option is named, and no integer wraps or is truncated', () => {
  const before = sim.heapBytes;
  for (const options of [
    { fixedStep: 0 },
    { fixedStep: '0.1' },
    { maxSubSteps: 121 },
    { maxSubSteps: 2.5 },
    { maxSubSteps: 2 ** 32 + 5 },
    { solverSubsteps: 0 },
    { maxContacts: -1 },
    { gravity: [0, Number.NaN, 0] },
    { gravity: -9.81 },
    { sleep: 0 },
    { gravitty: [0, 0, 0] },
  ]) {
    assertFails(() => sim.createPhysicsWorld(options), 'invalid-argument', Object.keys(options)[0]);
  }
  assert.equal(sim.heapBytes, before);
});

test('step runs what the accumulator owes, up to maxSubSteps', () => {
  const world = sim.createPhysicsWorld({ maxSubSteps: 3 });
  const frames = [1 / 120, 1 / 120, 1 / 240, 100000, 0].map((seconds) => ({
    steps: world.step(seconds),
    blend: world.interpolation,
  }));
  assert.deepEqual(
    frames.map(({ steps }) => steps),
    [0, 1, 0, 3, 0],
  );
  assertNear([frames[0].blend, frames[2].blend], [0.5, 0.25], 1e-4);
});

test('bad times and counts are refused, and no time passes', () => {
  const world = sim.createPhysicsWorld();
  for (const wrong of [-1, Number.NaN, Number.POSITIVE_INFINITY, '1', null]) {
    assertFails(() => world.step(wrong), 'invalid-argument');
    assertFails(() => world.tick(wrong), 'invalid-argument', 'count');
    assertFails(() => world.present(wrong), 'invalid-argument', 'interpolation');
  }
  assertFails(() => world.tick(1.5), 'invalid-argument', 'count');
  assertFails(() => world.tick(2 ** 32 + 1), 'invalid-argument', 'count');
  assert.equal(world.tickCount, 0);
});

test('present blends what is drawn, and leaves the poses alone', () => {
  const world = sim.createPhysicsWorld({ gravity: [0, 0, 0], fixedStep: 0.5 });
  const body = world.createBody({ mass: 1, velocity: [2, 0, 0], ...UNDAMPED });
  world.tick();
  world.present(0.25);
  assert.equal(world.interpolation, 0.25);
  assertNear(world.poses, [1, 0, 0, 0, 0, 0, 1]);
  assertNear(world.presentedPoses, [0.25, 0, 0, 0, 0, 0, 1]);
  assertNear(world.interpolatedBodyTransform(body).position, [0.25, 0, 0]);
  assertNear(world.bodyTransform(body).position, [1, 0, 0]);
});

test('hooks run around each fixed step, as methods of their object', () => {
  class Game {
    log = [];
    beforeTick(tick) {
      this.log.push(`before ${tick}`);
    }
    afterTick(tick) {
      this.log.push(`after ${tick}`);
    }
  }
  const game = new Game();
  const world = sim.createPhysicsWorld();
  assert.equal(world.step(2.5 * STEP, game), 2);
  assert.deepEqual(game.log, ['before 0', 'after 0', 'before 1', 'after 1']);
  assert.equal(world.step(STEP, {}), 1);
});

test('a misspelt or malformed hook is refused', () => {
  const world = sim.createPhysicsWorld();
  assertFails(
    () => world.step(1, { beforetick() {} }),
    'invalid-argument',
    'beforetick',
    /beforeTick/,
  );
  assertFails(() => world.step(1, { afterTick: 1 }), 'invalid-argument', 'afterTick');
  assertFails(() => world.step(1, () => {}), 'invalid-argument', 'hooks');
  assert.equal(world.tickCount, 0);
});

for (const [hook, ticksRun] of [
  ['beforeTick', 1],
  ['afterTick', 2],
]) {
  test(`what ${hook} throws reaches the caller, and the time left is not lost`, () => {
    for (const thrown of [new RangeError('from the game'), undefined]) {
      const world = sim.createPhysicsWorld();
      const fail = (tick) => {
        if (tick === 1) {
          throw thrown;
        }
      };
      assert.throws(
        () => world.step(4.5 * STEP, { [hook]: fail }),
        (error) => error === thrown,
      );
      assert.equal(world.tickCount, ticksRun);
      assert.equal(world.step(0, { [hook]() {} }), 4 - ticksRun);
    }
  });
}

test('a hook may change its world, even so that memory grows', async () => {
  const world = (await loadJoysim()).createPhysicsWorld({ gravity: [0, 0, 0] });
  const body = world.createBody({ mass: 1, ...UNDAMPED });
  const { buffer } = world.poses;
  const steps = world.step(3.5 * STEP, {
    beforeTick: () => world.applyForce(body, [60, 0, 0]),
    afterTick(tick) {
      for (let i = 0; i < 3000; i++) {
        world.createBody({ position: [2 * i, 10, 2 * tick] });
      }
    },
  });
  assert.notEqual(world.poses.buffer, buffer);
  assert.deepEqual([steps, world.bodyCount], [3, 9001]);
  assertNear(world.bodyVelocity(body), [3, 0, 0]);
});

test('a hook cannot step or dispose its own world', () => {
  const world = sim.createPhysicsWorld();
  for (const call of [
    () => world.step(1),
    () => world.step(1, {}),
    () => world.tick(),
    () => world.dispose(),
  ]) {
    assertFails(() => world.step(STEP, { afterTick: call }), 'busy');
  }
  assert.equal(world.tickCount, 4);
  world.dispose();
});

test('a hook may step another world with hooks of its own, and catch what they throw', () => {
  const [outer, inner] = [sim.createPhysicsWorld(), sim.createPhysicsWorld()];
  const log = [];
  const failing = {
    afterTick() {
      throw new Error('inner');
    },
  };
  const steps = outer.step(2.5 * STEP, {
    beforeTick: () => assert.throws(() => inner.step(STEP, failing), /inner/),
    afterTick: (tick) => log.push(tick),
  });
  assert.deepEqual([steps, inner.tickCount, log], [2, 2, [0, 1]]);
});

test('hooks that nest without end are stopped before a stack overflows', () => {
  const worlds = [];
  function descend() {
    worlds.push(sim.createPhysicsWorld());
    worlds.at(-1).step(STEP, { beforeTick: descend });
  }
  assertFails(descend, 'limit-exceeded', 'hooks');
  for (const world of worlds) {
    world.tick();
    assert.equal(world.tickCount, 1);
  }
});
