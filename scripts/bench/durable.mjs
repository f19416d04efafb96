// node durable.mjs: what a durable tick costs, over the bare step of a twin. All take turns in one
// process, and times are means, so new bases and the database's checkpoints count.
import assert from 'node:assert/strict';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { entry, fill, load } from './engines/joysim.mjs';
import { startPostgres } from './postgres-server.mjs';
import { pileScene } from './scenes.mjs';

const WARM_UP_TICKS = 200;
const TICKS = 1800; // three bases at least
const TURN = 20;
const SETTLED_TICKS = 600;
const KINDS = {
  mirrored: {},
  ephemeral: { persistence: 'ephemeral' },
  bodyRows: { bodyRows: true },
};

const durable = (name) => import(new URL(`durable/${name}.js`, entry));
const { openDurableWorlds } = await durable('index');
const scene = pileScene();

const folder = mkdtempSync(join(tmpdir(), 'joysim-bench-'));
process.on('exit', () => rmSync(folder, { recursive: true }));
for (const signal of ['SIGINT', 'SIGTERM']) {
  process.on(signal, () => process.exit(1));
}

/** A file each, so that each pays for its own checkpoints. */
const openSqlite = async (name) =>
  (await durable('sqlite')).sqliteStore(join(folder, `${name}.db`));

async function bareWorld() {
  const { world } = (await load()).create(scene);
  return { world, timed: () => world.tick() };
}

/** Each call of `timed` is a tick of exactly one step. */
async function durableWorld(store, key, definition) {
  const worlds = await openDurableWorlds(store);
  await worlds.create(key, { physics: { sleep: false }, ...definition });
  await worlds.edit(key, (world, { sim }) => fill(sim, world, scene));
  await worlds.tick(key, 0);
  let steps = 0;
  return {
    timed: () => worlds.tick(key, (++steps + 0.5) * scene.dt * 1000),
    read: (look) => worlds.read(key, look),
    close: () => worlds.close(),
  };
}

/** better-sqlite3 alone, with the table and the settings of `model`, and rows that are ready to bind. */
async function bareRows(model) {
  const database = new Database(join(folder, 'bare.db'));
  await model.read((_, { transaction }) => {
    for (const name of ['page_size', 'journal_mode', 'synchronous', 'wal_autocheckpoint']) {
      database.pragma(`${name} = ${transaction.pragma(name, { simple: true })}`);
    }
    database.exec(
      transaction.prepare("SELECT sql FROM sqlite_schema WHERE name = 'joysim_bodies'").get().sql,
    );
  });
  const columns = database.pragma('table_info(joysim_bodies)').map(({ name }) => name);
  const upsert = database.prepare(
    `INSERT INTO joysim_bodies VALUES (${columns.map(() => '?')}) ON CONFLICT (world, slot)
      DO UPDATE SET ${columns.slice(2).map((name) => `${name} = excluded.${name}`)}`,
  );
  const { sim } = await load();
  const world = sim.createPhysicsWorld();
  const bodies = fill(sim, world, scene);
  let rows;
  return {
    before() {
      world.tick();
      rows = bodies.map((body) => [
        ...['bodyRows', world.slotOf(body), null, 0],
        ...world.bodyPosition(body),
        ...world.bodyQuaternion(body),
        ...world.bodyVelocity(body),
        ...world.bodyAngularVelocity(body),
      ]);
    },
    timed: database.transaction(() => {
      for (const row of rows) {
        upsert.run(...row);
      }
    }).immediate,
    close: () => database.close(),
  };
}

/** Mean ms for a call of each one's `timed`. */
async function takeTurns(runs, ticks) {
  const ms = Object.fromEntries(Object.keys(runs).map((name) => [name, 0]));
  for (let done = 0; done < ticks; done += TURN) {
    for (const [name, { before, timed }] of Object.entries(runs)) {
      for (let i = 0; i < TURN; i++) {
        before?.();
        const start = performance.now();
        await timed();
        ms[name] += (performance.now() - start) / ticks;
      }
    }
  }
  return ms;
}

async function compareOn(title, openStore, moreRuns) {
  const runs = { step: await bareWorld() };
  for (const [kind, definition] of Object.entries(KINDS)) {
    runs[kind] = await durableWorld(await openStore(kind), kind, definition);
  }
  Object.assign(runs, await moreRuns?.(runs));
  await takeTurns(runs, WARM_UP_TICKS);
  const ms = await takeTurns(runs, TICKS);

  console.log(
    `\n${title.padEnd(18)}ms   over the step of ${runs.step.world.awakeBodyCount} awake bodies`,
  );
  for (const [name, run] of Object.entries(runs)) {
    await run.read?.(({ poses }) =>
      assert.deepEqual(poses, runs.step.world.poses, `${name} left its twin`),
    );
    await run.close?.();
    console.log(
      `  ${name.padEnd(10)}${ms[name].toFixed(3).padStart(8)}   ${(ms[name] / ms.step).toFixed(2)}`,
    );
  }
  return ms;
}

/** The pile falls asleep, and is kept from parking so that it goes on ticking. */
async function settledWrites() {
  const definition = { physics: {}, bodyRows: true, tick: { quietSteps: 2 * SETTLED_TICKS } };
  const { timed, read, close } = await durableWorld(
    await openSqlite('settled'),
    'settled',
    definition,
  );
  const ask = (sql) => read((_, { transaction }) => transaction.prepare(sql).pluck().get());
  for (let ticks = 0; await read((world) => world.awakeBodyCount > 0); ticks++) {
    assert(ticks < 10_000, 'the pile does not settle');
    await timed();
  }
  const generation = await ask('SELECT generation FROM joysim_worlds');
  const changes = await ask('SELECT total_changes()');
  let bodies = 0;
  for (let tick = 0; tick < SETTLED_TICKS; tick++) {
    bodies += (await timed()).moved.length;
  }
  const logged = await ask(
    `SELECT total(length(entry)) FROM joysim_log WHERE generation > ${generation}`,
  );
  const heads = (await ask('SELECT generation FROM joysim_worlds')) - generation;
  const others = (await ask('SELECT total_changes()')) - changes - heads;
  console.log(
    `  ${SETTLED_TICKS} ticks of a settled world write ${bodies} bodies, ${logged} bytes of log,`,
  );
  console.log(
    `  ${heads} heads of ${await ask('SELECT length(head) FROM joysim_worlds')} bytes and ${others} other rows`,
  );
  await close();
}

const ms = await compareOn('SQLite', openSqlite, async (runs) => ({
  bareRows: await bareRows(runs.bodyRows),
}));
const added = (ms.bodyRows - ms.mirrored) / ms.bareRows;
console.log(`  what bodyRows adds to a mirrored tick, over bareRows: ${added.toFixed(2)}`);
await settledWrites();

const url = await startPostgres();
if (url) {
  await compareOn('PostgreSQL', async () => (await durable('postgres')).postgresStore(url));
} else {
  console.log('\nPostgreSQL is not installed');
}
