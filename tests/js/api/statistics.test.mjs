import assert from 'node:assert/strict';
import test from 'node:test';
import { loadJoysim } from 'joysim';
import { addGround, assertFails } from '../support.mjs';

const sim = await loadJoysim();
const STAGES = 'control contacts newPairs solve events bounds sleep structures'.split(' ');

function countsOf({ statistics: { timings, ...counts } }) {
  return counts;
}

/** A box and a ball on the ground, and two weightless balls whose boxes overlap at a corner. */
function yard() {
  const world = sim.createPhysicsWorld({ sleep: true });
  const floating = { shape: 'sphere', mass: 1, gravityScale: 0 };
  addGround(world);
  world.createBody({ mass: 1, position: [0, 0.5, 0] });
  world.createBody({ shape: 'sphere', mass: 1, position: [5, 0.5, 0] });
  world.createBody({ ...floating, position: [10, 5, 0] });
  world.createBody({ ...floating, position: [10.9, 5.9, 0.9] });
  return world;
}

test('statistics count the pairs and contacts of bodies that are awake', () => {
  const world = yard();
  const none = { bodies: 5, nearPairs: 0, manifolds: 0, contactPoints: 0 };
  assert.deepEqual(countsOf(world), { ...none, awakeBodies: 4 });
  world.tick();
  const touching = { nearPairs: 1, manifolds: 2, contactPoints: 4 + 1 };
  assert.deepEqual(countsOf(world), { bodies: 5, awakeBodies: 4, ...touching });
  world.tick(120);
  assert.deepEqual(countsOf(world), { ...none, awakeBodies: 0 });
  world.dispose();
  assertFails(() => world.statistics, 'disposed');
});

test('the last step is timed once statistics have been read, and no result changes', (t) => {
  const [world, twin] = [yard(), yard()];
  let now = 0;
  const clock = t.mock.method(performance, 'now', () => ++now);
  const timingsOf = (ms) => ({
    ...Object.fromEntries(STAGES.map((stage) => [stage, ms])),
    total: ms * STAGES.length,
  });
  world.tick();
  twin.tick(4);
  assert.equal(clock.mock.callCount(), 0);
  assert.deepEqual(world.statistics.timings, timingsOf(0));
  world.tick(3);
  assert.deepEqual(world.statistics.timings, timingsOf(1));
  assert.equal(world.hash(), twin.hash());
  assert.deepEqual(world.save(), twin.save());
});
