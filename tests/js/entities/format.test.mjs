// A runtime's save of every format must open for ever. What it holds is in fixtures/formats/make.mjs.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import test from 'node:test';
import { loadJoysim } from 'joysim';
import { assertNear, fromRoot } from '../support.mjs';
import { idsOf } from './support.mjs';

const sim = await loadJoysim();

test("the runtime's save of format 1 loads whole", () => {
  const restored = [];
  const keeper = (record) => ({ save: () => 0, restore: (state) => restored.push(record, state) });
  const runtime = sim.loadLevelRuntime(
    readFileSync(fromRoot('fixtures/formats/runtime-1.joysave')),
    {
      entityTypes: { drone: keeper },
      components: { fuel: keeper },
    },
  );
  runtime.addSystem(keeper('system'));
  const drone = { mode: 'scan', path: [-0, Infinity] };
  assert.deepEqual(restored, [undefined, drone, { litres: 5 }, 4.5, 'system', 'score']);

  const probe = runtime.entity('pröbe');
  assert.deepEqual(idsOf(runtime.query()), ['sky', 'zone', 'pröbe']);
  assert.deepEqual([probe.name, probe.type, probe.tags], ['Probe', 'drone', ['air']]);
  assertNear(Object.values(probe.transform).flat(), [1, 16, 0, 0, 0.5, 0, 2, 2, 2]);
  assert.deepEqual(probe.controlIntent.toJSON(), { steer: 0.1, fire: true });
  assert.deepEqual([runtime.findController(1), probe.possessedBy], [null, 2]);
  assert.deepEqual([runtime.random.state, runtime.environment.timeOfDay], [77, 0.375]);

  runtime.tick(64);
  assert.deepEqual(idsOf(runtime.query()), ['zone', 'pröbe', 'late']);
  assert.deepEqual(runtime.contactsOf('zone').ended, ['ghost']);
  assertNear(runtime.physics.bodyPosition(probe.body), [2, 16, 0]);
});
