// Level runtimes, and ephemeral worlds, beyond what the store suite has of them.
import assert from 'node:assert/strict';
import test from 'node:test';
import { loadJoysim } from 'joysim';
import { assertFails } from '../support.mjs';
import { SQLITE, testOn } from './databases.mjs';
import {
  begin,
  HOPPERS,
  hashOf,
  LEVEL,
  loadLaterVersion,
  statesOf,
  tickThrough,
  timeOf,
} from './store-suite.mjs';
import { assertRejects, drifter, openWorlds } from './support.mjs';

/** Hooks whose state is `count`, to which each update adds what `amount` gives. */
const counter = (amount) => () => ({
  count: 0,
  update(...values) {
    this.count += amount(...values);
  },
  save() {
    return this.count;
  },
  restore(count) {
    this.count = count;
  },
});

const beginLevel = (worlds, level = LEVEL) => begin(worlds, 'w', () => {}, { level });

testOn(
  [SQLITE],
  'hooks hear of each contact, however the ticks fall and wherever',
  async (t, { address }) => {
    const bumps = counter(({ id }, runtime) => runtime.contactsOf(id).started.length);
    const runtime = { entityTypes: { hopper: bumps } };
    const level = structuredClone(LEVEL);
    level.entities[0].components.physics.restitution = 1;
    level.entities[1].components.collider = { contacts: true, restitution: 0.8 };
    const twin = (await loadJoysim()).createLevelRuntime(level, {
      ...runtime,
      physics: { sleep: true },
    });
    twin.tick(120);
    assert.ok(twin.entity('first').behaviour.count > 1);

    const hosts = [
      await openWorlds(t, address, { runtime }),
      await openWorlds(t, address, { runtime }),
    ];
    for (const hostCount of [1, 2]) {
      await hosts[0].remove('w');
      await beginLevel(hosts[0], level);
      for (let half = 1; half <= 240; half++) {
        await hosts[half % hostCount].tick('w', timeOf(half / 2));
      }
      assert.equal(await hashOf(hosts[0], 'w'), twin.hash());
    }
  },
);

testOn(
  [SQLITE],
  'a change of hook state alone is stored, unless a read made it',
  async (t, { address }) => {
    const worlds = await openWorlds(t, address, { runtime: HOPPERS });
    await beginLevel(worlds);
    const add =
      (amount) =>
      (_, { runtime }) => {
        runtime.entity('first').behaviour.updates += amount;
        return runtime.entity('first').behaviour.updates;
      };
    await worlds.edit('w', add(1));
    await worlds.read('w', add(10));
    assert.equal(await worlds.edit('w', add(100)), 101);
    assert.equal(await (await openWorlds(t, address, { runtime: HOPPERS })).read('w', add(0)), 101);
  },
);

testOn([SQLITE], 'systems come back with their state', async (t, { address }) => {
  const made = [];
  const make = () => made[made.push(counter((entities) => entities.length)()) - 1];
  const runtime = { ...HOPPERS, systems: [make] };
  const first = await openWorlds(t, address, { runtime });
  await beginLevel(first);
  await tickThrough(first, 'w', 1, 5);
  await tickThrough(await openWorlds(t, address, { runtime }), 'w', 6, 7);
  assert.equal(made.at(-1).count, 7 * LEVEL.entities.length);
});

testOn(
  [SQLITE],
  'a level opens whole under another version, and needs its types',
  async (t, { address }) => {
    const worlds = await openWorlds(t, address, { runtime: HOPPERS });
    await beginLevel(worlds);
    for (let step = 3; step <= 21; step += 3) {
      await worlds.tick('w', timeOf(step));
    }
    const look = (world, { runtime }) => [
      statesOf(world),
      runtime.entity('first').behaviour.updates,
    ];
    const later = await openWorlds(t, address, { runtime: HOPPERS, load: loadLaterVersion });
    assert.deepEqual(await later.read('w', look), await worlds.read('w', look));
    await assert.rejects(
      (await openWorlds(t, address)).read('w', look),
      /"w" cannot be opened.*hopper/,
    );
  },
);

test('nothing is committed that a load could not make again', async (t) => {
  const worlds = await openWorlds(t, ':memory:', { runtime: HOPPERS });
  await beginLevel(worlds);
  const hash = await hashOf(worlds, 'w');
  const edit = (change) => worlds.edit('w', (_, { runtime }) => change(runtime));
  await assertRejects(
    edit((runtime) => runtime.addComponent('first', 'fuel', {})),
    'conflict',
    'components',
    /"fuel"/,
  );
  for (const name of ['addSystem', 'removeSystem', 'registerEntityType', 'registerComponent']) {
    await assertRejects(
      edit((runtime) => runtime[name]()),
      'busy',
      undefined,
      /`runtime` option/,
    );
  }
  assert.equal(await hashOf(worlds, 'w'), hash);
});

test('a lent runtime cannot be stepped, and is revoked afterwards', async (t) => {
  const worlds = await openWorlds(t, ':memory:', { runtime: HOPPERS });
  await beginLevel(worlds);
  const lent = await worlds.edit('w', (world, { runtime }) => {
    assert.equal(runtime.physics, world);
    for (const name of ['step', 'tick', 'restore', 'dispose']) {
      assertFails(() => runtime[name](1), 'busy');
    }
    return runtime;
  });
  assertFails(() => lent.remove('first'), 'disposed');
});

test('a hook that throws undoes its whole tick, and one cannot make a durable call', async (t) => {
  let [fails, nested] = [true];
  const hopper = counter((_, { physics }) => {
    nested = assertRejects(worlds.list(), 'busy');
    assert.ok(!fails || physics.tickCount < 2, 'the third step');
    return 1;
  });
  const worlds = await openWorlds(t, ':memory:', { runtime: { entityTypes: { hopper } } });
  await beginLevel(worlds);
  await assert.rejects(worlds.tick('w', timeOf(4)), /the third step/);
  fails = false;
  assert.equal((await worlds.tick('w', timeOf(1))).tickCount, 1);
  assert.equal(
    await worlds.read('w', (_, { runtime }) => runtime.entity('first').behaviour.count),
    1,
  );
  await nested;
});

test('of each start of an ephemeral world, one callback that can fill it is told', async (t) => {
  const worlds = await openWorlds(t);
  await worlds.create('w', { persistence: 'ephemeral' });
  const told = [];
  const note = (_, { restarted }) => told.push(restarted);
  await worlds.setTickPolicy('w', { maxCatchUp: 2 });
  await worlds.tick('w', timeOf(0));
  await worlds.read('w', note);
  await worlds.tick('w', timeOf(1), { before: note, after: note });
  await assert.rejects(
    worlds.edit('w', () => assert.fail('oops')),
    /oops/,
  );
  await worlds.edit('w', note);
  await worlds.edit('w', note);
  assert.deepEqual(told, [true, true, false, true, false]);
});

testOn([SQLITE], 'an ephemeral world stores nothing of its bodies', async (t, { address, sql }) => {
  const worlds = await openWorlds(t, address);
  await worlds.create('w', { persistence: 'ephemeral' });
  const log = await sql('SELECT * FROM joysim_log');
  await worlds.edit('w', drifter(1));
  assert.equal((await tickThrough(worlds, 'w', 0, 5))[5].moved.length, 1);
  assert.deepEqual([await sql('SELECT * FROM joysim_log'), await worlds.bodies('w')], [log, []]);
});
