// What every store must do. It runs in browsers too, so it imports nothing but the package.
import { JoysimError, loadJoysim } from 'joysim';
import { openDurableWorlds, runDurableWorlds } from 'joysim/durable';

/** The time at which a world of 60 Hz that started at timeOf(0) has run this many steps. */
export const timeOf = (steps) => 1.7e12 + (steps * 1000) / 60;

export const hashOf = (worlds, key) =>
  worlds.read(key, (world, { runtime }) => (runtime ?? world).hash());

/** For assert.rejects and assert.throws. */
export const failure = (code, path) => (error) =>
  error instanceof JoysimError && error.code === code && (!path || error.path === path);

/** For the `load` option: what a later release would be. */
export async function loadLaterVersion() {
  const sim = await loadJoysim();
  return Object.defineProperty(sim, 'simulationVersion', { value: sim.simulationVersion + 1 });
}

/** A read far beyond the instance's memory. */
export const trap = (sim) => sim.heap.c.joy_world_tick_count(0x7ffffff0);

export const BALL = { key: 1, shape: 'sphere', mass: 1, position: [0, 50, 0], velocity: [3, 0, 0] };

/** A floor, a stack that is knocked over, and a load on a joint that breaks when it is tugged. */
export function buildYard(world) {
  world.createBody({ key: 0, shape: 'plane' });
  world.createBody({ ...BALL, position: [-3, 1.5, 0], velocity: [8, 0, 0], contacts: true });
  for (let i = 0; i < 3; i++) {
    world.createBody({ key: 2 + i, mass: 1, position: [0, 0.5 + i, 0] });
  }
  const load = world.createBody({ key: 5, mass: 1, position: [0, 30, 9] });
  world.createJoint({ key: 7, type: 'ball', bodyB: load, anchor: [0, 31, 9], breakForce: 200 });
}

export const tugLoad = (world) => world.applyImpulse(world.findBody(5), [0, -20, 0]);

/** Ticks once for each of these steps, and gives the results. */
export async function tickThrough(worlds, key, first, last, game) {
  const results = [];
  for (let step = first; step <= last; step++) {
    results.push(await worlds.tick(key, timeOf(step), game));
  }
  return results;
}

/** Makes a world, fills it and starts its clock. */
export async function begin(worlds, key, build = buildYard, definition = {}) {
  await worlds.create(key, definition);
  await worlds.edit(key, build);
  await worlds.tick(key, timeOf(0));
}

/** What bodies() must give for this world. */
export const statesOf = (world) =>
  world
    .bodies()
    .map((body) => ({
      slot: world.slotOf(body),
      key: world.bodyKey(body),
      position: world.bodyPosition(body),
      quaternion: world.bodyQuaternion(body),
      velocity: world.bodyVelocity(body),
      angularVelocity: world.bodyAngularVelocity(body),
      asleep: world.isAsleep(body),
    }))
    .sort((a, b) => a.slot - b.slot);

/** A behaviour that counts its updates, and throws its entity up in every tenth. */
export const HOPPERS = {
  entityTypes: {
    hopper: () => ({
      updates: 0,
      update(entity, runtime) {
        if (++this.updates % 10 === 0) {
          runtime.physics.applyImpulse(entity.body, [runtime.random.nextUnit(), 2, 0]);
        }
      },
      save() {
        return this.updates;
      },
      restore(updates) {
        this.updates = updates;
      },
    }),
  },
};

export const hopperAt = (id, position) => ({
  id,
  type: 'hopper',
  transform: { position },
  components: { physics: { shape: 'sphere', mass: 1 } },
});

export const LEVEL = {
  version: 1,
  name: 'Yard',
  entities: [
    { id: 'floor', components: { physics: { shape: 'plane' } } },
    hopperAt('first', [0, 2, 0]),
  ],
};

export async function until(condition) {
  while (!(await condition())) {
    await new Promise((resolve) => setTimeout(resolve, 2));
  }
}

async function yardAfter(steps) {
  const world = (await loadJoysim()).createPhysicsWorld({ sleep: true });
  buildYard(world);
  for (let step = 0; step < steps; step++) {
    world.tick();
  }
  return world;
}

const BOOM = new Error('boom');
const isBoom = (error) => error === BOOM;

/**
 * Each is `{ name, run }`, and `run` takes `{ assert, openStore }`. The first is node:assert/strict
 * or its like. The second opens the same database each time, which is empty at first.
 */
export const STORE_CASES = [];

/** `open` gives one more host on the database. All are closed afterwards. */
function storeCase(name, body) {
  async function run({ assert, openStore }) {
    const opened = [];
    const open = async (options) => {
      opened.push(await openDurableWorlds(await openStore(), options));
      return opened.at(-1);
    };
    try {
      await body(assert, open);
    } finally {
      await Promise.all(opened.map((worlds) => worlds.close()));
    }
  }
  STORE_CASES.push({ name, run });
}

storeCase('worlds are created once, listed and removed', async (assert, open) => {
  const worlds = await open();
  assert.deepEqual(await worlds.list(), []);
  await begin(worlds, 'b');
  const hash = await hashOf(worlds, 'b');
  assert.equal(await worlds.create('b', { physics: { gravity: [0, 0, 0] } }), false);
  assert.equal(await hashOf(await open(), 'b'), hash);
  assert.equal(await worlds.create('a'), true);
  assert.deepEqual(await worlds.list(), ['a', 'b']);

  await (await open()).remove('b');
  await worlds.remove('never made');
  assert.deepEqual(await worlds.list(), ['a']);
  await assert.rejects(worlds.tick('b', timeOf(1)), failure('unknown-handle', 'key'));
  await assert.rejects(worlds.bodies('b'), failure('unknown-handle', 'key'));
  await worlds.create('b');
  assert.deepEqual(await worlds.bodies('b'), []);
});

storeCase('of two hosts that create one key, one succeeds', async (assert, open) => {
  const hosts = [await open(), await open()];
  const made = await Promise.all(hosts.map((worlds) => worlds.create('yard')));
  assert.deepEqual(made.sort(), [false, true]);
});

storeCase('a reopened world goes on as if it had never stopped', async (assert, open) => {
  let worlds = await open();
  await begin(worlds, 'yard');
  for (let step = 0; step < 40; step += 10) {
    await tickThrough(worlds, 'yard', step + 1, step + 10);
    await worlds.close();
    worlds = await open();
    assert.equal(await hashOf(worlds, 'yard'), (await yardAfter(step + 10)).hash());
  }
});

storeCase('hosts that take turns see each other’s commits', async (assert, open) => {
  const hosts = [await open(), await open()];
  await begin(hosts[0], 'yard');
  for (let step = 1; step <= 12; step++) {
    assert.equal((await hosts[step % 2].tick('yard', timeOf(step))).tickCount, step);
  }
  assert.equal(await hashOf(hosts[1], 'yard'), (await yardAfter(12)).hash());
});

storeCase('hosts that tick at once never lose or double a step', async (assert, open) => {
  const hosts = [await open(), await open()];
  await begin(hosts[0], 'yard');
  const results = await Promise.all(hosts.map((worlds) => tickThrough(worlds, 'yard', 1, 20)));
  const stepped = results.flat().filter(({ stepsRun }) => stepsRun > 0);
  assert.deepEqual(
    stepped.map(({ tickCount }) => tickCount).sort((a, b) => a - b),
    Array.from({ length: 20 }, (_, i) => i + 1),
  );
  assert.equal(await hashOf(hosts[0], 'yard'), (await yardAfter(20)).hash());
});

storeCase(
  'a cache of a world that was removed and made again is not used',
  async (assert, open) => {
    const [first, second] = [await open(), await open()];
    await begin(first, 'yard');
    await second.remove('yard');
    await begin(second, 'yard', (world) => world.createBody(BALL));
    assert.equal(await first.read('yard', (world) => world.bodyCount), 1);
  },
);

storeCase('a callback that throws midway leaves nothing behind', async (assert, open) => {
  const worlds = await open();
  await begin(worlds, 'yard');
  const vandal = async (world) => {
    world.removeBody(world.findBody(2));
    await Promise.resolve();
    throw BOOM;
  };
  const calls = [
    () => worlds.edit('yard', vandal),
    () => worlds.read('yard', vandal),
    () => worlds.tick('yard', timeOf(9), { before: vandal }),
    () => worlds.tick('yard', timeOf(9), { after: vandal }),
  ];
  for (const [step, call] of calls.entries()) {
    await assert.rejects(call(), isBoom);
    assert.equal(await hashOf(await open(), 'yard'), (await yardAfter(step)).hash());
    assert.equal((await worlds.tick('yard', timeOf(step + 1))).stepsRun, 1);
  }
  assert.equal(await hashOf(worlds, 'yard'), (await yardAfter(calls.length)).hash());
});

storeCase('what a read changes is dropped', async (assert, open) => {
  const worlds = await open();
  await begin(worlds, 'yard');
  assert.equal(await worlds.read('yard', (world) => world.removeBody(world.findBody(2))), true);
  await tickThrough(worlds, 'yard', 1, 3);
  assert.equal(await hashOf(worlds, 'yard'), (await yardAfter(3)).hash());
});

storeCase('an instance that traps is replaced, for all its worlds', async (assert, open) => {
  const worlds = await open();
  await begin(worlds, 'a');
  await begin(worlds, 'b');
  const trapped = await worlds.read('a', (_, { sim }) => sim);
  await assert.rejects(
    worlds.tick('a', timeOf(3), { after: (_, { sim }) => trap(sim) }),
    (error) => error instanceof WebAssembly.RuntimeError,
  );
  for (const key of ['b', 'a']) {
    assert.notEqual(await worlds.read(key, (_, { sim }) => sim), trapped);
    assert.equal((await worlds.tick(key, timeOf(1))).tickCount, 1);
    assert.equal(await hashOf(worlds, key), (await yardAfter(1)).hash());
  }
});

storeCase('overlapping calls run in the order in which they were made', async (assert, open) => {
  const worlds = await open();
  const log = [];
  const slow = (key) => async (world) => {
    log.push(`${key} sees ${world.bodyCount}`);
    await new Promise((resolve) => setTimeout(resolve, 5 - key));
    world.createBody({ key });
  };
  const results = await Promise.all([
    worlds.create('yard'),
    worlds.edit('yard', slow(1)),
    worlds.tick('yard', timeOf(0), { before: slow(2), after: slow(3) }),
    worlds.read('yard', (world) => world.bodyCount),
    worlds.list(),
    worlds.close(),
  ]);
  assert.deepEqual(log, ['1 sees 0', '2 sees 1', '3 sees 2']);
  assert.deepEqual(results.slice(3, 5), [3, ['yard']]);
  await assert.rejects(worlds.list(), failure('disposed'));
});

storeCase('a nested call is refused as busy', async (assert, open) => {
  const worlds = await open();
  await begin(worlds, 'a');
  await begin(worlds, 'b');
  for (const nested of [
    () => worlds.edit('a', () => {}),
    () => worlds.tick('b', timeOf(1)),
    () => worlds.bodies('b'),
    () => worlds.create('c'),
    () => worlds.remove('b'),
    () => worlds.list(),
    () => worlds.close(),
  ]) {
    await assert.rejects(worlds.edit('a', nested), failure('busy'));
  }
  assert.deepEqual(await worlds.list(), ['a', 'b']);
});

storeCase('a lent world cannot be stepped, and is revoked afterwards', async (assert, open) => {
  const worlds = await open();
  await begin(worlds, 'yard');
  const lent = await worlds.edit('yard', (world) => {
    assert.throws(() => world.step(1), failure('busy'));
    assert.throws(() => world.tick(), failure('busy'));
    assert.throws(() => world.restore(world.checkpoint()), failure('busy'));
    assert.throws(() => world.dispose(), failure('busy'));
    return world;
  });
  assert.throws(() => lent.createBody(), failure('disposed'));
  await worlds.edit('yard', () => assert.throws(() => lent.bodyCount, failure('disposed')));
  assert.equal(await hashOf(worlds, 'yard'), (await yardAfter(0)).hash());
});

storeCase(
  'bodies() gives the last commit’s bodies, and so do the ticks’ changes',
  async (assert, open) => {
    const [worlds, viewer] = [await open(), await open()];
    await begin(worlds, 'yard');
    const seen = new Map((await viewer.bodies('yard')).map((body) => [body.slot, body]));
    const before = (world) => {
      const tick = world.tickCount;
      if (tick === 3 || tick === 6) {
        world.removeBody(world.findBody(tick === 3 ? 3 : 4));
      }
      if (tick === 6 || tick === 9) {
        world.createBody({ mass: 1, position: [tick, 4, 4] });
        world.setBodyTransform(world.findBody(0), { position: [0, -0.01 * tick, 0] });
      }
    };
    for (let step = 1; step <= 12; step++) {
      const { moved, removed } = await worlds.tick('yard', timeOf(step), { before });
      assert.deepEqual(
        removed.map(({ key }) => key),
        { 4: [3], 7: [4] }[step] ?? [],
      );
      for (const { slot } of removed) {
        seen.delete(slot);
      }
      for (const body of moved) {
        seen.set(body.slot, body);
      }
      const expected = await worlds.read('yard', statesOf);
      assert.deepEqual(await viewer.bodies('yard'), expected);
      assert.deepEqual(
        [...seen.values()].sort((a, b) => a.slot - b.slot),
        expected,
      );
    }
  },
);

storeCase('an ephemeral world outlasts a read that throws', async (assert, open) => {
  const worlds = await open();
  await worlds.create('toy', { persistence: 'ephemeral' });
  await worlds.edit('toy', (world) => world.createBody(BALL));
  await assert.rejects(
    worlds.read('toy', () => Promise.reject(BOOM)),
    isBoom,
  );
  assert.equal(await worlds.read('toy', (world) => world.bodyCount), 1);
});

storeCase('an ephemeral world starts again when its cache is lost', async (assert, open) => {
  const [worlds, other] = [await open(), await open()];
  await worlds.create('toy', { persistence: 'ephemeral', physics: { gravity: [0, -1, 0] } });
  const starts = [];
  const before = (world, { restarted }) => {
    starts.push(restarted);
    if (restarted) {
      assert.deepEqual([world.bodyCount, world.tickCount], [0, 0]);
      world.createBody({ ...BALL, linearDamping: 0 });
    }
  };
  assert.equal((await tickThrough(worlds, 'toy', 0, 2, { before }))[2].tickCount, 2);
  assert.equal((await tickThrough(other, 'toy', 3, 4, { before }))[1].tickCount, 1);
  assert.equal((await tickThrough(worlds, 'toy', 5, 11, { before }))[6].tickCount, 6);
  assert.deepEqual(starts.slice(0, 7), [true, false, false, true, false, true, false]);
  const velocity = await worlds.read('toy', (world) => world.bodyVelocity(world.findBody(1)));
  assert.ok(Math.abs(velocity[1] + 0.1) < 1e-5);
});

storeCase('a level runtime keeps its entities and the state of its hooks', async (assert, open) => {
  const twin = (await loadJoysim()).createLevelRuntime(LEVEL, {
    ...HOPPERS,
    physics: { sleep: true },
  });
  let worlds = await open({ runtime: HOPPERS });
  await begin(worlds, 'level', () => {}, { level: LEVEL });
  for (let step = 0; step < 35; step += 7) {
    const spawn = (runtime) => runtime.spawn(hopperAt(`late ${step}`, [step + 3, 2, 0])).id;
    await worlds.edit('level', (_, { runtime }) => spawn(runtime));
    spawn(twin);
    await tickThrough(worlds, 'level', step + 1, step + 7);
    twin.tick(7);
    worlds = await open({ runtime: HOPPERS });
    assert.equal(await hashOf(worlds, 'level'), twin.hash());
  }
  const updates = await worlds.read(
    'level',
    (_, { runtime }) => runtime.entity('first').behaviour.updates,
  );
  assert.equal(updates, 35);
});

storeCase(
  'a journal with a broken joint opens whole under another version',
  async (assert, open) => {
    const worlds = await open();
    await begin(worlds, 'yard');
    await tickThrough(worlds, 'yard', 1, 5);
    await worlds.edit('yard', tugLoad);
    const events = (await tickThrough(worlds, 'yard', 6, 10)).flatMap(({ events }) => events);
    assert.equal(events.filter(({ type }) => type === 'jointBreak').length, 1);
    await worlds.edit('yard', (world) => {
      world.removeBody(world.findBody(4));
      const bodyB = world.createBody({ key: 6, mass: 1, position: [0, 9, -9] });
      world.createJoint({ key: 8, type: 'ball', bodyB, anchor: [1, 9, -9] });
    });
    await tickThrough(worlds, 'yard', 11, 20);
    const look = (world) => ({
      tickCount: world.tickCount,
      joints: [7, 8].map((key) => world.findJoint(key) !== null),
      bodies: statesOf(world),
    });
    const expected = await worlds.read('yard', look);
    assert.deepEqual(expected.joints, [false, true]);

    const later = await open({ load: loadLaterVersion });
    assert.deepEqual(await later.read('yard', look), expected);
    await tickThrough(later, 'yard', 21, 25);
    const again = await open({ load: loadLaterVersion });
    assert.equal(await hashOf(again, 'yard'), await hashOf(later, 'yard'));
  },
);

storeCase('keys are data', async (assert, open) => {
  const worlds = await open();
  const keys = [
    "'; DROP TABLE joysim_worlds; --",
    '" OR ""="',
    '$1',
    '?',
    '%',
    '\\',
    '1',
    '01',
    'a',
    'A',
    'a ',
    '__proto__',
    'é',
    'e\u0301',
    '🌍\n',
    Array.from({ length: 512 }, (_, i) => String.fromCharCode(0x4e00 + ((i * 7919) % 20000))).join(
      '',
    ),
  ];
  for (const [i, key] of keys.entries()) {
    await begin(worlds, key, (world) => world.createBody({ key: i }));
  }
  await worlds.remove(keys[4]);
  const other = await open();
  assert.deepEqual(await other.list(), keys.filter((key) => key !== '%').sort());
  for (const key of await other.list()) {
    assert.equal((await other.bodies(key))[0].key, keys.indexOf(key));
  }
});

storeCase('a runner ticks a world until it parks, and an edit wakes it', async (assert, open) => {
  const worlds = await open();
  await worlds.create('yard', { tick: { quietSteps: 3 } });
  const [errors, ticks] = [[], []];
  const runner = await runDurableWorlds(worlds, {
    onTick: (_, result) => ticks.push(result),
    onError: (error) => errors.push(error),
  });
  try {
    assert.deepEqual(runner.running, ['yard']);
    await until(() => runner.running.length === 0 || errors.length > 0);
    assert.deepEqual([ticks.at(-1).directive, ticks.at(-1).tickCount], ['park', 3]);
    await runner.edit('yard', (world) => world.createBody(BALL));
    assert.deepEqual(runner.running, ['yard']);
    await until(() => ticks.at(-1).tickCount > 6 || errors.length > 0);
  } finally {
    await runner.stop();
  }
  assert.deepEqual(errors, []);
  assert.ok((await worlds.bodies('yard'))[0].position[1] < BALL.position[1]);
});
