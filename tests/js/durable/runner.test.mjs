// Timers and leases. These wait for what must come, and never measure how long it takes.
import assert from 'node:assert/strict';
import test from 'node:test';
import { openDurableWorlds, runDurableWorlds } from 'joysim/durable';
import { POSTGRES, SQLITE, testOn } from './databases.mjs';
import { BALL, begin, until } from './store-suite.mjs';
import { openStoreAt } from './stores.mjs';
import { assertRejects, drifter, openWorlds } from './support.mjs';

const BOTH = [SQLITE, POSTGRES];
const LONG_MS = 600_000;

/** A runner, with the `ticks` and `errors` that it has reported. */
async function run(worlds, options) {
  const [ticks, errors] = [[], []];
  const runner = await runDurableWorlds(worlds, {
    onTick: (key, result) => ticks.push({ key, ...result }),
    onError: (error, key) => errors.push({ key, error }),
    leaseMs: LONG_MS,
    ...options,
  });
  return Object.assign(runner, { ticks, errors });
}

test('a viewer starts the timer of a parked world and leaves its counters alone', async (t) => {
  const worlds = await openWorlds(t);
  await worlds.create('w', { tick: { quietSteps: 2 } });
  const runner = await run(worlds, { host: 'here' });
  await until(() => runner.running.length === 0);
  runner.ticks.length = 0;
  assert.equal(await runner.watch('w'), 'here');
  await until(() => runner.running.length === 0);
  assert.deepEqual(
    runner.ticks.map(({ directive, tickCount }) => [directive, tickCount]),
    [['park', 2]],
  );
  await runner.stop();
  assert.deepEqual((await run(worlds)).running, []);
});

test('callbacks are told the key, and edits report what they changed', async (t) => {
  const worlds = await openWorlds(t);
  await worlds.create('w');
  const [told, edits] = [new Set(), []];
  const runner = await run(worlds, {
    before: (_, { key }) => told.add(`before ${key}`),
    after: (_, { key }) => told.add(`after ${key}`),
    onEdit: (key, { moved, removed }) => edits.push([key, moved.length, removed.length]),
  });
  assert.equal(await runner.edit('w', (world) => world.bodyKey(world.createBody(BALL))), 1);
  await until(() => runner.ticks.some(({ moved }) => moved.length > 0));
  await runner.edit('w', (world) => world.removeBody(world.findBody(1)));
  assert.deepEqual([...told], ['before w', 'after w']);
  assert.deepEqual(edits, [
    ['w', 1, 0],
    ['w', 0, 1],
  ]);
});

test('an edit does not wait for the timer of a slow tier', async (t) => {
  const worlds = await openWorlds(t);
  const tiers = [0.001, 1].map((fixedStep) => ({ fixedStep, solverSubsteps: 1 }));
  await worlds.create('w', { tick: { tiers, slowSteps: 1 } });
  await worlds.edit('w', drifter(1));
  t.mock.timers.enable({ apis: ['setTimeout'] });
  const pass = async (ms) => {
    t.mock.timers.tick(ms);
    await new Promise(setImmediate);
  };
  t.mock.method(performance, 'now', () => 0);
  const runner = await run(worlds);
  while (runner.ticks.at(-1)?.tier !== 1) {
    await pass(1);
  }
  runner.ticks.length = 0;
  await runner.edit('w', () => {});
  await pass(1);
  assert.equal(runner.ticks.length, 1);
});

test('a world that fails is reported and kept, and one that is removed is dropped', async (t) => {
  const worlds = await openWorlds(t);
  for (const key of ['bad', 'gone', 'good']) {
    await begin(worlds, key, drifter(1));
  }
  const runner = await run(worlds, { before: (_, { key }) => assert.notEqual(key, 'bad') });
  await worlds.remove('gone');
  await until(() => runner.errors.length > 0 && runner.ticks.length > 3);
  assert.deepEqual(runner.running, ['bad', 'good']);
  assert.deepEqual(new Set(runner.errors.map(({ key }) => key)), new Set(['bad']));
});

test('a key that names no world gets no timer', async (t) => {
  const runner = await run(await openWorlds(t));
  await assertRejects(runner.watch('nowhere'), 'unknown-handle', 'key');
  await assertRejects(runner.edit('nowhere', drifter(1)), 'unknown-handle', 'key');
  assert.deepEqual(runner.running, []);
});

testOn(
  BOTH,
  'a runner’s edits keep their order, and stopping waits for them',
  async (t, { address, sql }) => {
    const worlds = await openWorlds(t, address);
    const runner = await run(worlds);
    const order = [];
    const calls = [
      worlds.create('w'),
      ...[0, 1, 2, 3, 4, 5].map((i) =>
        (i % 3 < 2 ? runner : worlds).edit('w', () => order.push(i)),
      ),
      runner.edit('w', () => order.push(6)),
    ];
    await runner.stop();
    assert.deepEqual(order, [0, 1, 2, 3, 4, 5, 6]);
    await Promise.all(calls);
    assert.deepEqual([runner.running, await sql('SELECT * FROM joysim_leases')], [[], []]);
    await assertRejects(runner.watch('w'), 'disposed');
  },
);

testOn(
  BOTH,
  'closing the worlds stops their runner, which resigns',
  async (t, { address, sql }) => {
    const worlds = await openWorlds(t, address);
    await begin(worlds, 'w', drifter(1));
    const runner = await run(worlds);
    await worlds.close();
    assert.deepEqual([runner.running, runner.errors], [[], []]);
    assert.deepEqual(await sql('SELECT * FROM joysim_hosts'), []);
    await assertRejects(runDurableWorlds(worlds), 'disposed');
  },
);

testOn(BOTH, 'a host that has a world is named to the others', async (t, { address }) => {
  const hosts = [await openWorlds(t, address), await openWorlds(t, address)];
  await begin(hosts[0], 'w', drifter(1));
  const [a, b] = [await run(hosts[0], { host: 'a' }), await run(hosts[1], { host: 'b' })];
  await b.edit('w', (world) => world.createBody({ key: 2 }));
  assert.deepEqual([await b.watch('w'), a.running, b.running], ['a', ['w'], []]);
  await a.stop();
  assert.deepEqual([await b.watch('w'), b.running], ['b', ['w']]);
});

testOn(
  BOTH,
  'hosts share out the worlds, and take over those of a dead one',
  async (t, { address }) => {
    const keys = ['0', '1', '2', '3', '4', '5'];
    const doomed = await openStoreAt(address);
    const hosts = [
      await openDurableWorlds(doomed),
      await openWorlds(t, address),
      await openWorlds(t, address),
    ];
    t.after(() => hosts[0].close());
    for (const key of keys) {
      await begin(hosts[0], key, drifter(1));
    }
    const runners = [];
    const areShared = (among) =>
      among.every(({ running }) => running.length === keys.length / among.length) &&
      new Set(among.flatMap(({ running }) => running)).size === keys.length;
    for (const worlds of hosts) {
      runners.push(await run(worlds, { leaseMs: 300 }));
      await until(() => areShared(runners));
    }

    // Without its database it can neither renew nor resign.
    const [dead, ...living] = runners;
    const orphans = dead.running;
    await doomed.close();
    await until(() => areShared(living));
    for (const key of orphans) {
      const tickCount = () => hosts[1].read(key, (world) => world.tickCount);
      const from = await tickCount();
      await until(async () => (await tickCount()) > from);
    }
    assert.deepEqual(
      living.flatMap(({ errors }) => errors),
      [],
    );
  },
);
