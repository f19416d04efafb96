// A database of every schema must open for ever. What it holds is in fixtures/formats/make-durable.mjs.
import assert from 'node:assert/strict';
import { copyFileSync, existsSync } from 'node:fs';
import { loadJoysim } from 'joysim';
import { assertNear, fromRoot } from '../support.mjs';
import { SQLITE, testOn } from './databases.mjs';
import { loadLaterVersion } from './store-suite.mjs';
import { openWorlds } from './support.mjs';

const fixture = (schema) => fromRoot(`fixtures/formats/durable-${schema}.sqlite`);

for (const [version, load] of Object.entries({ this: loadJoysim, 'a later': loadLaterVersion })) {
  testOn([SQLITE], `schema 1 opens whole under ${version} version`, async (t, { address, sql }) => {
    copyFileSync(fixture(1), address);
    const restored = [];
    const timer = () => ({ save: () => 0, restore: (updates) => restored.push(updates) });
    const worlds = await openWorlds(t, address, { load, runtime: { entityTypes: { timer } } });
    assert.deepEqual(await worlds.list(), ['hall', 'töy', 'yard']);
    assert.equal((await sql("SELECT * FROM joysim_log WHERE world = 'yard'")).length, 5);

    assert.deepEqual(
      (await worlds.bodies('yard')).map(({ key }) => key),
      [1, 2, 4],
    );
    await worlds.read('yard', (world) => {
      assert.deepEqual([world.tickCount, world.bodyCount], [16, 3]);
      assert.deepEqual(
        [7, 8].map((key) => world.findJoint(key) !== null),
        [false, true],
      );
      assertNear(world.bodyPosition(world.findBody(1)), [0.25, 0, 0]);
    });
    const { stepsRun, tier } = await worlds.tick('yard', 1000);
    assert.deepEqual([stepsRun, tier], [6, 1]);
    const [{ x }] = await sql('SELECT x FROM joysim_bodies WHERE body_key = 1');
    assertNear(x, 22 / 64);

    await worlds.read('hall', (world, { runtime }) => {
      assert.deepEqual([restored, world.tickCount], [[8], 8]);
      assertNear(world.bodyVelocity(runtime.body('crate')), [0, -9.81 / 8, 0], 0.01);
    });
    const toy = await worlds.read('töy', (world, { restarted }) => [world.bodyCount, restarted]);
    assert.deepEqual(toy, [0, true]);
  });
}

testOn([SQLITE], 'the schema of today has a fixture', async (t, { address, sql }) => {
  await openWorlds(t, address);
  const [{ version }] = await sql('SELECT version FROM joysim_schema');
  assert.ok(existsSync(fixture(version)), 'run node fixtures/formats/make-durable.mjs');
});
