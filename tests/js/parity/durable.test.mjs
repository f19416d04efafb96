// A recording holds no clock and no stored bytes, so scripts/matrix/call_durable.c repeats this story.
import assert from 'node:assert/strict';
import test from 'node:test';
import { LADDER, openWorlds } from '../durable/support.mjs';
import { fromBuild, NATIVE_BUILDS, outputOf } from './harness.mjs';

const LAST_COMMIT =
  'SELECT head, entry FROM joysim_worlds LEFT JOIN joysim_log USING (world, generation)';

test('native builds store the same bytes as wasm, from a fall down the ladder to parking', async (t) => {
  const worlds = await openWorlds(t);
  const pieces = [];
  const noteCommit = () =>
    worlds.read('w', (_, { transaction }) => {
      pieces.push(...transaction.prepare(LAST_COMMIT).raw().get().filter(Boolean));
    });
  await worlds.create('w', { tick: { tiers: [LADDER[0], LADDER[2]], slowSteps: 10 } });
  await noteCommit();
  await worlds.edit('w', (world) => {
    world.createBody({ shape: 'plane' });
    world.createBody({ mass: 1, position: [0, 1, 0], angularVelocity: [1, 2, 3] });
  });
  await noteCommit();
  let result;
  for (let i = 0; result?.directive !== 'park'; i++) {
    result = await worlds.tick('w', 1.7e12 + 37 * i);
    await noteCommit();
  }
  assert.equal(result.tier, 1);
  for (const build of NATIVE_BUILDS) {
    const stored = outputOf([fromBuild(build, 'call-durable')], {});
    assert.ok(stored.equals(Buffer.concat(pieces)), `${build} stores other bytes`);
  }
});
