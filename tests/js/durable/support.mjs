// What the tests of durable worlds share in Node, beside the scenes of store-suite.mjs.
import assert from 'node:assert/strict';
import { openDurableWorlds } from 'joysim/durable';
import { assertFails } from '../support.mjs';
import { openStoreAt } from './stores.mjs';

/** One more host on a database, by default one of its own in memory. It ends with the test. */
export async function openWorlds(t, address = ':memory:', options = {}) {
  const worlds = await openDurableWorlds(await openStoreAt(address), options);
  t.after(() => worlds.close());
  return worlds;
}

/** As assertFails, for a promise. */
export function assertRejects(promise, ...expected) {
  const check = (error) =>
    assertFails(
      () => {
        throw error;
      },
      ...expected,
    );
  return promise.then(() => assert.fail(`expected ${expected.join(' ')}`), check);
}

/** A body that keeps this speed for ever, if it is too fast to sleep. */
export const drifter = (speed) => (world) =>
  world.createBody({ key: 1, mass: 1, gravityScale: 0, linearDamping: 0, velocity: [speed, 0, 0] });

export const LADDER = [
  { fixedStep: 1 / 60, solverSubsteps: 4 },
  { fixedStep: 1 / 60, solverSubsteps: 2 },
  { fixedStep: 1 / 20, solverSubsteps: 2 },
];
