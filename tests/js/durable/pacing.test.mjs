// Real time and the ladder of rates, with a simulated timer.
import assert from 'node:assert/strict';
import test from 'node:test';
import { loadJoysim } from 'joysim';
import { assertNear } from '../support.mjs';
import { SQLITE, testOn } from './databases.mjs';
import { begin, buildYard, hashOf, tickThrough, timeOf } from './store-suite.mjs';
import { drifter, LADDER, openWorlds } from './support.mjs';

/** Gives the steps that ticks at these times run, which are counted in sixtieths of a second. */
async function stepsAt(worlds, ...times) {
  const steps = [];
  for (const time of times) {
    steps.push((await worlds.tick('w', timeOf(time))).stepsRun);
  }
  return steps;
}

async function started(t, build, definition) {
  const worlds = await openWorlds(t);
  await begin(worlds, 'w', build, definition);
  return worlds;
}

const setSpeed = (speed) => (world) => world.setBodyVelocity(world.findBody(1), [speed, 0, 0]);

test('a timer that fires 8% too seldom drifts by less than a step in ten minutes', async (t) => {
  const worlds = await started(t, drifter(1));
  for (let fired = 1; fired <= 0.92 * 36000; fired++) {
    const now = Math.floor(timeOf(fired / 0.92));
    const { tickCount } = await worlds.tick('w', now);
    const behind = (now - timeOf(0)) * 0.06 - tickCount;
    assert.ok(behind > -0.01 && behind < 1, `${behind} steps behind at tick ${fired}`);
  }
  assert.equal(await worlds.read('w', (world) => world.tickCount), 36000);
});

test('overload drops the backlog, and real time returns by itself', async (t) => {
  const worlds = await started(t, drifter(1));
  assert.deepEqual(await stepsAt(worlds, 10, 20, 30.5, 31, 32, 32.5), [4, 4, 4, 1, 1, 0]);
  assert.deepEqual(await stepsAt(worlds, 6e8, 6e8 + 1, 6e8 + 2), [4, 1, 1]);
  await worlds.setTickPolicy('w', { maxCatchUp: 9 });
  assert.deepEqual(await stepsAt(worlds, 6e8 + 50, 6e8 + 51), [9, 1]);
});

test('a clock that goes back runs no step', async (t) => {
  const worlds = await started(t, drifter(1));
  // A little behind is another host's clock, and that time has been run already.
  assert.deepEqual(await stepsAt(worlds, 3, 1, 2, 3, 4), [3, 0, 0, 0, 1]);
  // An hour behind has been set back, and the world does not wait for the hour to pass.
  assert.deepEqual(await stepsAt(worlds, -216000, -215999, -215997), [0, 1, 2]);
});

testOn([SQLITE], 'the part of a step that is owed outlasts the process', async (t, { address }) => {
  const [first, second] = [await openWorlds(t, address), await openWorlds(t, address)];
  await begin(first, 'w', drifter(1));
  assert.deepEqual([await stepsAt(first, 1.6), await stepsAt(second, 2.1)], [[1], [1]]);
});

test('callbacks run once a tick, and `after` alone sees its events, of every step', async (t) => {
  const worlds = await started(t, (world) => {
    drifter(60)(world);
    for (const key of [2, 3]) {
      world.createBody({ key, sensor: true, halfExtents: [0.1, 1, 1], position: [key, 0, 0] });
    }
  });
  const seen = [];
  const look = (world) =>
    seen.push(world.events.filter(({ type }) => type === 'sensorEnter').length);
  const game = { before: look, after: look };
  const { events, moved } = await worlds.tick('w', timeOf(4), game);
  assert.deepEqual(
    events.filter(({ type }) => type === 'sensorEnter').map(({ keyA }) => keyA),
    [2, 3],
  );
  assert.equal(moved.length, 1);
  assertNear(moved[0].position, [4, 0, 0]);
  await worlds.edit('w', look);
  assert.deepEqual((await worlds.tick('w', timeOf(4), game)).events, []);
  assert.deepEqual(seen, [0, 2, 0, 0, 0]);
});

test('the ladder goes down a tier after exactly 60 slow steps', async (t) => {
  const worlds = await started(t, drifter(1.99), { tick: { tiers: LADDER } });
  const results = await tickThrough(worlds, 'w', 1, 300);
  const firstAt = (wanted) => results.find(({ tier }) => tier === wanted).tickCount;
  assert.deepEqual([firstAt(1), firstAt(2)], [60, 120]);
  const { tier, fixedStep, tickCount } = results.at(-1);
  assert.deepEqual([tier, fixedStep, tickCount], [2, 1 / 20, 120 + 180 / 3]);
  assertNear((await worlds.bodies('w'))[0].position, [1.99 * 5, 0, 0], 1e-3);
});

test('a fast body returns the world to the top at once, and the count starts again', async (t) => {
  const worlds = await started(t, drifter(1), { tick: { tiers: LADDER, slowSteps: 5 } });
  assert.equal((await tickThrough(worlds, 'w', 1, 10)).at(-1).tier, 2);
  const kicked = await worlds.tick('w', timeOf(11), { before: setSpeed(2) });
  assert.deepEqual([kicked.tier, kicked.stepsRun], [0, 1]);
  await worlds.tick('w', timeOf(12), { after: setSpeed(1) });
  await tickThrough(worlds, 'w', 13, 16);
  await worlds.tick('w', timeOf(17), { before: setSpeed(2), after: setSpeed(1) });
  const tiers = (await tickThrough(worlds, 'w', 18, 22)).map(({ tier }) => tier);
  assert.deepEqual(tiers, [0, 0, 0, 0, 1]);
});

test('an edit lands on the top tier, and a read changes no tier', async (t) => {
  const worlds = await started(t, drifter(1), { tick: { tiers: LADDER, slowSteps: 1 } });
  await tickThrough(worlds, 'w', 1, 2);
  const stepOf = (world) => world.fixedStep;
  const steps = [await worlds.read('w', stepOf), await worlds.edit('w', stepOf)];
  assertNear(steps, [1 / 20, 1 / 60]);
});

test('a world parks after exactly 30 steps asleep, and then owes no time', async (t) => {
  const worlds = await started(t, (world) => world.sleepBody(drifter(0)(world)));
  const directives = (await tickThrough(worlds, 'w', 1, 28)).map(({ directive }) => directive);
  assert.deepEqual(new Set(directives), new Set(['continue']));
  const last = await worlds.tick('w', timeOf(32));
  assert.deepEqual([last.directive, last.tickCount], ['park', 30]);
  assert.deepEqual(await stepsAt(worlds, 100, 200), [0, 0]);

  await worlds.edit('w', () => {});
  const woken = await tickThrough(worlds, 'w', 1000, 1030);
  assert.equal(woken[0].stepsRun, 0);
  assert.equal(
    woken.findIndex(({ directive }) => directive === 'park'),
    30,
  );
});

test('a callback that wakes a body ends the parking', async (t) => {
  for (const name of ['before', 'after']) {
    const sleeper = (world) => world.sleepBody(drifter(0)(world));
    const worlds = await started(t, sleeper, { tick: { quietSteps: 1 } });
    assert.equal((await worlds.tick('w', timeOf(1))).directive, 'park');
    const push = (world) => world.applyImpulse(world.findBody(1), [1, 0, 0]);
    assert.equal((await worlds.tick('w', timeOf(2), { [name]: push })).directive, 'continue');
    assert.equal((await stepsAt(worlds, 3, 4))[1], 1);
  }
});

test('a world that a new policy parks owes no time either', async (t) => {
  const worlds = await started(t, () => {});
  await stepsAt(worlds, 3);
  await worlds.setTickPolicy('w', { quietSteps: 2 });
  await worlds.edit('w', drifter(1));
  assert.deepEqual(await stepsAt(worlds, 500, 501), [0, 1]);
});

test('the policy is the only source of the rate', async (t) => {
  const physics = { fixedStep: 1 / 30, solverSubsteps: 2, sleep: true };
  const twin = (await loadJoysim()).createPhysicsWorld(physics);
  const worlds = await started(t, buildYard, { physics });
  buildYard(twin);
  twin.tick(20);
  await tickThrough(worlds, 'w', 1, 40);
  assert.equal(await hashOf(worlds, 'w'), twin.hash());
  await worlds.setTickPolicy('w', {});
  assert.deepEqual(await stepsAt(worlds, 43), [3]);
});

testOn([SQLITE], 'a journal with changes of tier replays exactly', async (t, { address }) => {
  const [steady, hosts] = [
    await openWorlds(t),
    [await openWorlds(t, address), await openWorlds(t, address)],
  ];
  const tick = { tiers: LADDER, slowSteps: 3, slowSpeed: 6 };
  await begin(steady, 'w', buildYard, { tick });
  await begin(hosts[0], 'w', buildYard, { tick });
  const tiers = new Set();
  for (let step = 1; step <= 90; step++) {
    const before = step % 40 ? undefined : setSpeed(9);
    const { tier } = await steady.tick('w', timeOf(step), { before });
    assert.equal((await hosts[step % 2].tick('w', timeOf(step), { before })).tier, tier);
    tiers.add(tier);
  }
  assert.equal(tiers.size, 3);
  assert.equal(await hashOf(hosts[1], 'w'), await hashOf(steady, 'w'));
});
