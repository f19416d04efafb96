// Bad arguments, nested calls and traps.
import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import test from 'node:test';
import { setTimeout } from 'node:timers/promises';
import { loadJoysim } from 'joysim';
import { openDurableWorlds, runDurableWorlds } from 'joysim/durable';
import { sqliteStore } from 'joysim/durable/sqlite';
import { POSTGRES, SQLITE, testOn } from './databases.mjs';
import { begin, hashOf, LEVEL, timeOf, trap } from './store-suite.mjs';
import { assertRejects, LADDER, openWorlds } from './support.mjs';

const refused = (promise, path) =>
  assertRejects(
    promise,
    'invalid-argument',
    path,
    new RegExp(`^${path.replace(/[[\].]/g, '\\$&')} `),
  );

const BAD_POLICIES = [
  ['tiers', { tiers: [] }],
  ['tiers', { tiers: 3 }],
  ['tiers[0]', { tiers: [null] }],
  ['tiers[0].solverSubsteps', { tiers: [{ fixedStep: 0.1 }] }],
  ['tiers[1].fixedStep', { tiers: [LADDER[0], { fixedStep: 1e300, solverSubsteps: 1 }] }],
  ['tiers[0].fixedStep', { tiers: [{ fixedStep: Number.NaN, solverSubsteps: 1 }] }],
  ['tiers[0].solverSubsteps', { tiers: [{ fixedStep: 0.1, solverSubsteps: 65 }] }],
  ['maxCatchUp', { maxCatchUp: 0 }],
  ['maxCatchUp', { maxCatchUp: 1.5 }],
  ['slowSpeed', { slowSpeed: -1 }],
  ['slowSteps', { slowSteps: 0 }],
  ['quietSteps', { quietSteps: Infinity }],
  ['quietStep', { quietStep: 1 }],
];

test('a bad definition names its path, and makes no world', async (t) => {
  const worlds = await openWorlds(t);
  const level = { ...LEVEL, entities: [] };
  for (const [path, definition] of [
    ['definition', null],
    ['persistance', { persistance: 'ephemeral' }],
    ['persistence', { persistence: 'eternal' }],
    ['physics', { physics: 1 }],
    ['physics.gravity', { physics: { gravity: 'down' } }],
    ['physics.gravity', { physics: { gravity: 'down' }, level }],
    ['physics.fixedStep', { physics: { fixedStep: 2 } }],
    ['physics.fixedStep', { physics: { fixedStep: 2 }, level }],
    ['physics.fixedStep', { physics: { fixedStep: 0.1 }, tick: { tiers: LADDER } }],
    ['bodyRows', { bodyRows: 1 }],
    ['bodyRows', { bodyRows: true, persistence: 'ephemeral' }],
    ['level', { level: 5 }],
    ...BAD_POLICIES.map(([path, tick]) => [`tick.${path}`, { tick }]),
  ]) {
    await refused(worlds.create('w', definition), path);
  }
  await assertRejects(worlds.create('w', { level: '{' }), 'invalid-document');
  const tiers = Array(9).fill(LADDER[0]);
  await assertRejects(worlds.create('w', { tick: { tiers } }), 'limit-exceeded', 'tick.tiers');
  assert.deepEqual(await worlds.list(), []);
});

test('a bad argument names its path, and changes nothing, even in an ephemeral world', async (t) => {
  const worlds = await openWorlds(t);
  await begin(worlds, 'w', undefined, { persistence: 'ephemeral' });
  const hash = await hashOf(worlds, 'w');
  for (const [name, ...rest] of [
    ['create'],
    ['read', () => {}],
    ['edit', () => {}],
    ['tick', 0],
    ['setTickPolicy', {}],
    ['bodies'],
    ['remove'],
  ]) {
    for (const key of [undefined, 7, '', 'a\0b', '\ud800']) {
      await refused(worlds[name](key, ...rest), 'key');
    }
    await assertRejects(worlds[name]('k'.repeat(513), ...rest), 'limit-exceeded', 'key');
  }
  for (const now of [undefined, Number.NaN, -1, Infinity, new Date(), 1n]) {
    await refused(worlds.tick('w', now), 'nowMs');
  }
  await refused(
    worlds.tick('w', timeOf(1), () => {}),
    'game',
  );
  await refused(worlds.tick('w', timeOf(1), { after: 1 }), 'after');
  await refused(worlds.tick('w', timeOf(1), { befor() {} }), 'befor');
  await refused(worlds.edit('w'), 'change');
  await refused(worlds.read('w', {}), 'look');
  for (const [path, policy] of [['policy', undefined], ...BAD_POLICIES]) {
    await refused(worlds.setTickPolicy('w', policy), path);
  }
  assert.equal(await hashOf(worlds, 'w'), hash);
});

testOn([SQLITE], 'bad options are refused when they are given', async (t, { address }) => {
  const store = await sqliteStore(':memory:');
  t.after(() => store.close());
  await refused(openDurableWorlds(Promise.resolve(store)), 'store');
  for (const [path, options] of [
    ['load', { load: 1 }],
    ['load', { load: async () => {} }],
    ['maxIdleWorlds', { maxIdleWorlds: -1 }],
    ['runtime', { runtime: 1 }],
    ['runtime.physics', { runtime: { physics: {} } }],
    ['runtime.entityTypes.kart', { runtime: { entityTypes: { kart: 1 } } }],
    ['runtime.systems', { runtime: { systems: [{}] } }],
  ]) {
    await refused(openDurableWorlds(store, options), path);
  }
  await refused(runDurableWorlds(store), 'worlds');
  for (const [path, value] of Object.entries({ leaseMs: 99, host: 1, onTick: 1, tick: 1 })) {
    await refused(runDurableWorlds(await openWorlds(t), { [path]: value }), path);
  }
  await refused(sqliteStore(address, { synchronous: 'off' }), 'synchronous');
  writeFileSync(address, 'not a database '.repeat(99));
  for (const path of [undefined, '', `${address}/below`, address]) {
    await refused(sqliteStore(path), 'path');
  }
});

test('a nested call is busy after an await too, but one made once the callback is over is not', async (t) => {
  const worlds = await openWorlds(t);
  await begin(worlds, 'w');
  const runner = await runDurableWorlds(worlds);
  for (const nested of [
    () => worlds.bodies('w'),
    () => runner.watch('w'),
    () => runner.edit('w', () => {}),
    () => runner.stop(),
    () => runDurableWorlds(worlds),
  ]) {
    await assertRejects(
      worlds.edit('w', () => setTimeout().then(nested)),
      'busy',
    );
  }
  const [afterwards] = await worlds.edit('w', () => [setTimeout().then(() => worlds.list())]);
  assert.deepEqual(await afterwards, ['w']);
});

function trapAndWrap(_, { sim }) {
  try {
    trap(sim);
  } catch (cause) {
    throw new Error('the game has failed', { cause });
  }
}

test('a trap is known as the cause of an error, and its instance is never taken again', async (t) => {
  const sims = [await loadJoysim(), await loadJoysim()];
  const order = [0, 0, 1];
  const worlds = await openWorlds(t, ':memory:', { load: async () => sims[order.shift()] });
  await begin(worlds, 'w');
  await assert.rejects(worlds.edit('w', trapAndWrap), /the game has failed/);
  await assertRejects(worlds.tick('w', timeOf(1)), 'invalid-argument', 'load', /has trapped/);
  assert.equal(await worlds.read('w', (_, { sim }) => sim), sims[1]);
});

testOn(
  [POSTGRES],
  'a call commits nothing if another has trapped meanwhile',
  async (t, { address }) => {
    const worlds = await openWorlds(t, address);
    await begin(worlds, 'a');
    await begin(worlds, 'b');
    let resume;
    const waiting = await new Promise((begun) => {
      const edit = worlds.edit('a', (world) => {
        world.removeBody(world.findBody(2));
        begun({ edit });
        return new Promise((resolve) => {
          resume = resolve;
        });
      });
    });
    await assert.rejects(worlds.edit('b', trapAndWrap), /the game has failed/);
    resume();
    await assertRejects(waiting.edit, 'poisoned');
    assert.equal(await hashOf(worlds, 'a'), await hashOf(worlds, 'b'));
  },
);
