// Many worlds, and long lives.
import assert from 'node:assert/strict';
import { statSync } from 'node:fs';
import { collectGarbage } from '../support.mjs';
import { SQLITE, testOn } from './databases.mjs';
import { begin, buildYard, timeOf } from './store-suite.mjs';
import { drifter, openWorlds } from './support.mjs';

const MiB = 2 ** 20;

/** Bytes that the C heap has handed out, of the instance's whole memory, and of JavaScript objects. */
async function memoryOf(worlds, key) {
  await collectGarbage();
  return worlds.read(key, (world, { sim }) => ({
    heap: sim.heapBytes,
    wasm: world.poses.buffer.byteLength,
    script: process.memoryUsage().heapUsed,
  }));
}

function buildRoom(world) {
  world.createBody({ shape: 'plane' });
  for (let i = 0; i < 10; i++) {
    world.sleepBody(world.createBody({ mass: 1, position: [2 * i, 0.5, 0] }));
  }
}

testOn([SQLITE], '2,000 parked worlds take under 8 MiB while 12 tick', async (t, { address }) => {
  const worlds = await openWorlds(t, address);
  const busy = Array.from({ length: 12 }, (_, i) => `busy ${i}`);
  const handleOf = (world) => world.findBody(1);
  const handles = [];
  for (const key of busy) {
    await begin(worlds, key, buildYard, { physics: { sleep: false } });
    handles.push(await worlds.read(key, handleOf));
  }
  const before = await memoryOf(worlds, busy[0]);
  for (let step = 1; step <= 200; step++) {
    for (let i = 0; i < 10; i++) {
      await begin(worlds, `${step}.${i}`, buildRoom, { tick: { quietSteps: 1 } });
      assert.equal((await worlds.tick(`${step}.${i}`, timeOf(1))).directive, 'park');
    }
    for (const key of busy) {
      assert.equal((await worlds.tick(key, timeOf(step))).stepsRun, 1);
    }
  }
  const { wasm, script } = await memoryOf(worlds, busy[0]);
  t.diagnostic(`${wasm} bytes of wasm memory, and ${script - before.script} more of JavaScript`);
  assert.ok(wasm + script - before.script < 8 * MiB);

  // A world that is loaded again has new handles.
  assert.deepEqual(await Promise.all(busy.map((key) => worlds.read(key, handleOf))), handles);
  assert.equal((await worlds.list()).length, 2012);
  assert.equal(await worlds.read('1.0', (world) => world.bodyCount), 11);
});

testOn(
  [SQLITE],
  'stored size and memory stay flat over 100,000 ticks',
  async (t, { address, sql }) => {
    const worlds = await openWorlds(t, address);
    await begin(worlds, 'w', drifter(0.5));
    const respawn = {
      before(world) {
        world.removeBody(world.findBody(1));
        drifter(0.5)(world);
      },
    };
    const fifths = [];
    for (let step = 1, stored = 0; step <= 100_000; step++) {
      await worlds.tick('w', timeOf(step), step % 100 ? undefined : respawn);
      if (step % 50 === 0) {
        const [{ bytes }] = await sql('SELECT sum(length(entry)) AS bytes FROM joysim_log');
        stored = Math.max(stored, bytes);
      }
      if (step % 20_000 === 0) {
        const files = statSync(address).size + statSync(`${address}-wal`).size;
        fifths.push({ stored, files, ...(await memoryOf(worlds, 'w')) });
      }
    }
    const [first, last] = [fifths[0], fifths.at(-1)];
    t.diagnostic(JSON.stringify([first, last]));
    for (const name of ['stored', 'files', 'heap', 'wasm']) {
      assert.ok(
        last[name] <= 1.05 * first[name],
        `${name} grew from ${first[name]} to ${last[name]}`,
      );
    }
    assert.ok(last.script - first.script < MiB);
  },
);
