// Many worlds, and long lives.
import assert from 'node:assert/strict';
import test from 'node:test';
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

test('stored size and memory stay flat over 100,000 ticks', async (t) => {
  const worlds = await openWorlds(t);
  await begin(worlds, 'w', drifter(0.5));
  const respawn = (world) => {
    world.removeBody(world.findBody(1));
    drifter(0.5)(world);
  };
  // A database keeps the pages that it has once needed, so this is the most that it has held.
  const pagesOf = (_, { transaction }) => transaction.pragma('page_count', { simple: true });
  const sizes = [];
  for (let step = 1; step <= 100_000; step++) {
    await worlds.tick('w', timeOf(step), { before: step % 100 ? undefined : respawn });
    if (step === 10_000 || step === 100_000) {
      sizes.push({ pages: await worlds.read('w', pagesOf), ...(await memoryOf(worlds, 'w')) });
    }
  }
  const [first, last] = sizes;
  for (const name of ['pages', 'heap', 'wasm']) {
    assert.ok(last[name] <= first[name], `${name} grew from ${first[name]} to ${last[name]}`);
  }
  assert.ok(last.script - first.script < MiB);
});
