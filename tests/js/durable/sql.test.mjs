// What only a store with SQL has, or can suffer.
import assert from 'node:assert/strict';
import { setTimeout } from 'node:timers/promises';
import { openDurableWorlds } from 'joysim/durable';
import { postgresStore } from 'joysim/durable/postgres';
import { POSTGRES, SQLITE, testOn } from './databases.mjs';
import {
  BALL,
  begin,
  buildYard,
  HOPPERS,
  hashOf,
  hopperAt,
  LEVEL,
  statesOf,
  tickThrough,
  timeOf,
  until,
} from './store-suite.mjs';
import { openStoreAt, runOn } from './stores.mjs';
import { assertRejects, openWorlds } from './support.mjs';

const BOTH = [SQLITE, POSTGRES];

const storedIn = async (sql) => [
  await sql('SELECT * FROM joysim_worlds ORDER BY world'),
  await sql('SELECT * FROM joysim_log ORDER BY world, generation'),
  await sql('SELECT * FROM joysim_bodies ORDER BY world, slot'),
];

/** A tick with this `after` must fail as `check` says, store nothing, and leave the next to work. */
async function assertHarmless(t, { address, sql }, after, check) {
  const worlds = await openWorlds(t, address);
  for (const key of ['yard', 'twin']) {
    await begin(worlds, key, buildYard, { bodyRows: true });
  }
  const stored = await storedIn(sql);
  const before = (world) => world.removeBody(world.findBody(2));
  await assert.rejects(worlds.tick('yard', timeOf(3), { before, after }), check);
  assert.deepEqual(await storedIn(sql), stored);
  for (const key of ['yard', 'twin']) {
    assert.equal((await worlds.tick(key, timeOf(1))).tickCount, 1);
  }
  assert.equal(await hashOf(worlds, 'yard'), await hashOf(worlds, 'twin'));
}

testOn(BOTH, 'a commit that fails does no harm', async (t, database) => {
  await database.sql('CREATE TABLE players (id INTEGER PRIMARY KEY)');
  await database.sql(
    'CREATE TABLE scores (player INTEGER REFERENCES players DEFERRABLE INITIALLY DEFERRED)',
  );
  let reachedCommit = false;
  const after = async (_, { transaction }) => {
    await runOn(transaction, 'INSERT INTO scores VALUES (1)');
    reachedCommit = true;
  };
  await assertHarmless(t, database, after, /foreign key/i);
  assert.ok(reachedCommit);
});

testOn(BOTH, 'a callback that rolls back does no harm', (t, database) =>
  assertHarmless(t, database, (_, { transaction }) => runOn(transaction, 'ROLLBACK'), {
    code: 'conflict',
  }),
);

testOn([POSTGRES], 'a callback that hides a failed statement does no harm', (t, database) =>
  assertHarmless(
    t,
    database,
    (_, { transaction }) => runOn(transaction, 'SELECT 1 / 0').catch(() => {}),
    { code: 'conflict' },
  ),
);

const drop = (sql, client) => sql('SELECT pg_terminate_backend($1, 10000)', [client.processID]);

testOn([POSTGRES], 'a connection that drops in a tick does no harm', (t, database) =>
  assertHarmless(
    t,
    database,
    (_, { transaction }) => drop(database.sql, transaction),
    /connection/i,
  ),
);

testOn(
  [POSTGRES],
  'a connection that drops between ticks is not noticed',
  async (t, { address, sql }) => {
    const worlds = await openWorlds(t, address);
    await begin(worlds, 'yard');
    await drop(sql, await worlds.read('yard', (_, { transaction }) => transaction));
    assert.equal((await worlds.tick('yard', timeOf(1))).tickCount, 1);
  },
);

testOn(
  BOTH,
  'a game’s own table commits with the physics, or not at all',
  async (t, { address, sql }) => {
    const worlds = await openWorlds(t, address);
    await sql('CREATE TABLE balls (id INTEGER)');
    await worlds.create('yard');
    const spawn =
      (key) =>
      async (world, { transaction }) => {
        await runOn(transaction, 'INSERT INTO balls VALUES ($1)', [key]);
        assert.equal((await sql('SELECT * FROM balls WHERE id = $1', [key])).length, 0);
        world.createBody({ ...BALL, key, mass: key === 2 ? -1 : 1 });
      };
    await worlds.edit('yard', spawn(1));
    await assertRejects(worlds.edit('yard', spawn(2)), 'invalid-argument', 'mass');
    await worlds.read('yard', spawn(3));
    await worlds.tick('yard', timeOf(0), { after: spawn(4) });
    assert.deepEqual(await sql('SELECT id FROM balls ORDER BY id'), [{ id: 1 }, { id: 4 }]);
    assert.deepEqual(
      (await worlds.bodies('yard')).map(({ key }) => key),
      [1, 4],
    );
  },
);

testOn(BOTH, 'body rows follow the bodies', async (t, { address, sql }) => {
  const worlds = await openWorlds(t, address, { runtime: HOPPERS });
  const assertRows = async () => {
    const rows = (await sql('SELECT * FROM joysim_bodies ORDER BY slot')).map((row) => ({
      slot: row.slot,
      key: row.body_key === null ? null : Number(row.body_key),
      position: [row.x, row.y, row.z],
      quaternion: [row.qx, row.qy, row.qz, row.qw],
      velocity: [row.vx, row.vy, row.vz],
      angularVelocity: [row.wx, row.wy, row.wz],
      asleep: row.asleep === 1,
    }));
    // SQL has no -0.
    assert.equal(JSON.stringify(rows), JSON.stringify(await worlds.read('yard', statesOf)));
  };
  await begin(worlds, 'without rows');
  await worlds.create('yard', { bodyRows: true, level: LEVEL });
  await assertRows();
  const edits = [
    (world) => world.createBody({ ...BALL, key: 2 ** 53 - 1 }),
    (_, { runtime }) => runtime.spawn(hopperAt('second', [3, 1, 0])),
    (_, { runtime }) => runtime.remove('first') && runtime.spawn(hopperAt('third', [6, 1, 0])),
    (world) => world.sleepBody(world.findBody(2 ** 53 - 1)),
    (_, { runtime }) => runtime.remove('second'),
  ];
  for (const [i, edit] of edits.entries()) {
    await worlds.edit('yard', edit);
    await assertRows();
    await worlds.tick('yard', timeOf(3 * i));
    await assertRows();
  }
  await worlds.remove('yard');
  await worlds.remove('without rows');
  assert.deepEqual(await storedIn(sql), [[], [], []]);
});

testOn(
  BOTH,
  'a settled world writes no body data, and a parked one nothing',
  async (t, { address, sql }) => {
    const worlds = await openWorlds(t, address);
    const build = (world) => {
      world.createBody({ shape: 'plane' });
      for (let i = 0; i < 20; i++) {
        world.createBody({ mass: 1, position: [2 * i, 0.5, 0] });
      }
    };
    await begin(worlds, 'yard', build, { bodyRows: true });
    let step = 0;
    do {
      await worlds.tick('yard', timeOf(++step));
    } while (await worlds.read('yard', (world) => world.awakeBodyCount));

    await sql('DELETE FROM joysim_bodies');
    const results = await tickThrough(worlds, 'yard', step + 1, step + 29);
    assert.equal(results.at(-1).directive, 'park');
    assert.deepEqual(
      results.flatMap(({ moved }) => moved),
      [],
    );
    const stored = await storedIn(sql);
    const [, [, ...entries], rows] = stored;
    assert.deepEqual([entries.length, rows], [29, []]);
    assert.ok(entries.every(({ entry }) => !entry.includes('BODS')));

    await tickThrough(worlds, 'yard', step + 30, step + 33);
    await worlds.read('yard', () => {});
    assert.deepEqual(await storedIn(sql), stored);
  },
);

const flipped = (bytes, at) => Buffer.from(bytes).fill(bytes.at(at) ^ 1, at, at + 1);
const setHead = (head) => ["UPDATE joysim_worlds SET head = $1 WHERE world = 'bad'", [head]];
const inLog = (change, { generation }, ...values) => [
  `${change} WHERE world = 'bad' AND generation = ${generation}`,
  values,
];
const setEntry = (row, entry) => inLog('UPDATE joysim_log SET entry = $1', row, entry);

/** Each is given the world's head, its log and another world's head. */
const DAMAGES = {
  'a bit of the head': (head) => setHead(flipped(head, 40)),
  'half a head': (head) => setHead(head.subarray(0, 50)),
  'no head': () => setHead(Buffer.alloc(0)),
  'text for a head': () => setHead('text'),
  'the head of another world': (_, __, other) => setHead(other),
  'a bit of the base': (_, [base]) => setEntry(base, flipped(base.entry, 300)),
  'a bit of an entry': (_, log) => setEntry(log[2], flipped(log[2].entry, 30)),
  'half an entry': (_, log) => setEntry(log[2], log[2].entry.subarray(0, 30)),
  'a repeated entry': (_, log) => setEntry(log[3], log[2].entry),
  'no base': (_, [base]) => inLog('DELETE FROM joysim_log', base),
  'no last entry': (_, log) => inLog('DELETE FROM joysim_log', log.at(-1)),
  'entries out of order': (_, log) => inLog('UPDATE joysim_log SET generation = 0', log[2]),
  'no log': () => ["DELETE FROM joysim_log WHERE world = 'bad'"],
  'an early generation': () => ["UPDATE joysim_worlds SET generation = 1 WHERE world = 'bad'"],
  'a huge generation': () => ["UPDATE joysim_worlds SET generation = 9e18 WHERE world = 'bad'"],
};

testOn(
  BOTH,
  'a damaged row gives a clear error, for its world alone',
  async (t, { address, sql }) => {
    const worlds = await openWorlds(t, address, { maxIdleWorlds: 0 });
    const writer = await openWorlds(t, address);
    await begin(worlds, 'good', (world) => world.createBody(BALL));
    for (const [i, [name, damage]] of Object.entries(DAMAGES).entries()) {
      await begin(writer, 'bad');
      await tickThrough(writer, 'bad', 1, 3);
      const [[bad, good], log] = await storedIn(sql);
      await sql(
        ...damage(
          bad.head,
          log.filter(({ world }) => world === 'bad'),
          good.head,
        ),
      );
      const error = {
        code: 'invalid-save',
        message: /^the world "bad" cannot be opened: .*damaged/,
      };
      await assert.rejects(worlds.tick('bad', timeOf(4)), error, name);
      await assert.rejects(worlds.bodies('bad'), error, name);
      assert.equal((await worlds.tick('good', timeOf(i + 1))).stepsRun, 1);
      assert.deepEqual(await worlds.list(), ['bad', 'good']);
      await worlds.remove('bad');
    }
  },
);

testOn(
  BOTH,
  'a new world has nothing of one whose head row was lost',
  async (t, { address, sql }) => {
    const worlds = await openWorlds(t, address);
    await begin(worlds, 'yard', buildYard, { bodyRows: true });
    await sql('DELETE FROM joysim_worlds');
    assert.equal(await worlds.create('yard', { bodyRows: true }), true);
    assert.deepEqual([await worlds.bodies('yard'), (await storedIn(sql))[2]], [[], []]);
  },
);

testOn(
  [POSTGRES],
  'a removal leaves a world whole that is made meanwhile',
  async (t, { address, sql }) => {
    const worlds = await openWorlds(t, address);
    await begin(worlds, 'model');
    // The removal finds no head, and would then wait here to delete the log.
    await sql('BEGIN');
    await sql('LOCK joysim_log');
    let isDone = false;
    const removal = worlds.remove('yard').then(() => {
      isDone = true;
    });
    await until(
      async () => isDone || (await sql('SELECT 1 FROM pg_locks WHERE NOT granted')).length,
    );
    await sql(
      "INSERT INTO joysim_worlds SELECT 'yard', generation, token, parked, head FROM joysim_worlds",
    );
    await sql("INSERT INTO joysim_log SELECT 'yard', generation, entry FROM joysim_log");
    await sql('COMMIT');
    await removal;
    assert.equal(await hashOf(worlds, 'yard'), await hashOf(worlds, 'model'));
  },
);

testOn(
  BOTH,
  'closing a store waits for more calls than it has connections',
  async (t, { address }) => {
    const store = await openStoreAt(address);
    const worlds = await openDurableWorlds(store);
    const keys = Array.from({ length: 12 }, (_, i) => `${i}`);
    await Promise.all(keys.map((key) => worlds.create(key)));
    const edits = keys.map((key) => worlds.edit(key, () => setTimeout(5, key)));
    await setTimeout();
    await store.close();
    assert.deepEqual(await Promise.all(edits), keys);
    await assertRejects(worlds.list(), 'disposed');
    assert.equal((await (await openWorlds(t, address)).list()).length, 12);
  },
);

testOn(BOTH, 'a later schema is refused, and left alone', async (t, { address, sql }) => {
  await begin(await openWorlds(t, address), 'yard');
  await sql('UPDATE joysim_schema SET version = 2');
  const stored = await storedIn(sql);
  await assertRejects(openStoreAt(address), 'invalid-save', undefined, /schema version 2/);
  assert.deepEqual(await storedIn(sql), stored);
});

testOn([POSTGRES], 'a missing connection string does not stand for the defaults', async () => {
  for (const given of [undefined, '', ' ']) {
    await assertRejects(postgresStore(given), 'invalid-argument', 'connectionString');
  }
});
