// Every call of the table, on the allocator of failing_heap.c.
import assert from 'node:assert/strict';
import test from 'node:test';
import { JoysimError, loadJoysim } from 'joysim';
import { fromBuild } from '../parity/harness.mjs';
import { pathsOf, replaced, valueAt } from './arguments.mjs';
import { CALLS } from './calls.mjs';
import { Scene } from './scene.mjs';
import { ownersIn } from './soundness.mjs';

const MEMORY_BYTES = 2 ** 24;
const loadFailing = () =>
  loadJoysim({ wasm: fromBuild('wasm', 'failing.wasm'), maxMemoryBytes: MEMORY_BYTES });

/** Without what differs from one scene to the next: handles, addresses and times. */
function outcomeOf(result, scene) {
  const made = JSON.stringify(result, (key, value) => {
    if (key === 'timings' || (typeof value === 'number' && value > 2 ** 40)) {
      return undefined;
    }
    return ArrayBuffer.isView(value) || value instanceof Map
      ? [...value]
      : (value?.hash?.() ?? value);
  });
  return [made, scene.state()];
}

/** Gives `use` a scene and the call's arguments, and then finds that nothing is left. */
function inScene(sim, call, use) {
  const scene = new Scene(sim);
  const { heapBytes } = sim;
  const values = call.prepare(scene);
  const run = (given = values) => {
    const result = call.run(scene, given);
    for (const owner of ownersIn(result, scene)) {
      scene.keep(owner);
    }
    return result;
  };
  let outcome;
  try {
    outcome = use(run, scene, values);
  } finally {
    scene.dispose();
  }
  assert.equal(sim.heapBytes, heapBytes, 'leaked');
  return outcome;
}

const shipped = await loadJoysim();
const calls = CALLS.filter(({ name }) => !/\.(dispose|heapBytes)$/.test(name));
const expected = new Map(
  calls.map((call) => [call, inScene(shipped, call, (run, scene) => outcomeOf(run(), scene))]),
);

/** As deep in nested calls: with the stack of arguments full, each is allocated. */
function onFullStack({ heap }, work) {
  heap.top += MEMORY_BYTES;
  try {
    return work();
  } finally {
    heap.top -= MEMORY_BYTES;
  }
}

function faultsOf(check) {
  const faults = new Set();
  for (const call of calls) {
    check(call, (where, work) => {
      try {
        return work();
      } catch (error) {
        faults.add(`${call.label}${where}: ${error.message}`);
      }
    });
  }
  return [...faults];
}

/** These do their work in stages, and those that are done stay done. The docs of each say so. */
const STAGED = /\.(step|tick|update|sync)$/;

/** Whether the call asked for more than `successes` blocks. */
function failsCleanly(sim, call, successes, failures, around) {
  const { c } = sim.heap;
  return inScene(sim, call, (run, scene) => {
    const whole = scene.parts.world ?? scene.parts[call.part];
    const isStaged = STAGED.test(call.name);
    const checkpoint = isStaged && whole.checkpoint && scene.keep(whole.checkpoint());
    const before = scene.state();
    const first = c.allocation_requests();
    let result;
    let refusal;
    c.fail_allocations(successes, failures);
    try {
      result = around(run);
    } catch (error) {
      refusal = error;
    }
    c.fail_allocations(0, 0);
    const hasFailed = c.allocation_requests() - first > successes;
    if (refusal) {
      assert.ok(refusal instanceof JoysimError && hasFailed, refusal);
      assert.equal(refusal.code, 'out-of-memory', refusal.message);
      if (checkpoint) {
        whole.restore(checkpoint);
      } else if (isStaged) {
        return true;
      }
      assert.equal(scene.state(), before, 'changed something');
      if (isStaged) {
        run();
        return true;
      }
      result = run();
    }
    assert.deepEqual(
      outcomeOf(result, scene),
      expected.get(call),
      refusal ? 'the second try differs' : 'the result differs',
    );
    return hasFailed;
  });
}

for (const [name, failures, isStackFull] of [
  ['and all after it', 2 ** 30, false],
  ['alone, those of arguments too,', 1, true],
]) {
  test(`failing each allocation in turn ${name} gives out-of-memory, and loses nothing`, async () => {
    const sim = await loadFailing();
    const [bystander, twin] = [new Scene(sim), new Scene(shipped)].map(({ runtime }) => runtime);
    const around = (run) => (isStackFull ? onFullStack(sim, run) : run());
    let count = 0;
    const faults = faultsOf((call, noting) => {
      const fails = (n) =>
        noting(`, allocation ${n}`, () => failsCleanly(sim, call, n, failures, around));
      for (let n = 0; fails(n); n++) {
        count++;
      }
      bystander.tick();
      twin.tick();
    });
    assert.deepEqual(faults, []);
    assert.equal(bystander.hash(), twin.hash());
    assert.ok(count > calls.length, `only ${count} allocations were failed`);
  });
}

/** Makes each call into C that allocates replace the memory's buffer, as growth does. */
function moveAtEachAllocation({ heap }) {
  const { c } = heap;
  heap.grow(MEMORY_BYTES);
  const moving =
    (run) =>
    (...values) => {
      const first = c.allocation_requests();
      const result = run(...values);
      assert.ok(c.allocation_requests() === first || heap.grow(MEMORY_BYTES));
      return result;
    };
  const wrapped = Object.entries(c).map(([name, run]) => [name, run.call ? moving(run) : run]);
  heap.c = Object.fromEntries(wrapped);
}

test("a list that views joysim's memory is read rightly while that memory moves", async () => {
  const sim = await loadFailing();
  moveAtEachAllocation(sim);
  const { heap } = sim;
  const room = heap.c.joy_allocate(2 ** 20);
  function asViews(values) {
    let at = room;
    let given = values;
    for (const path of pathsOf(values)) {
      const list = valueAt(values, path);
      // Not an `out`, which is all zeros, nor what a callback returns, which would be stale by then.
      if (ArrayBuffer.isView(list) && list.some((item) => item !== 0) && !path.includes('result')) {
        const view = new list.constructor(heap.buffer, at, list.length);
        view.set(list);
        at += 8 * list.length;
        given = replaced(given, path, view);
      }
    }
    return given;
  }
  const faults = faultsOf((call, noting) =>
    noting('', () =>
      inScene(sim, call, (run, scene, values) => {
        const work = () => run(asViews(values));
        // This one reserves its options first. If that moves the memory, it refuses the view.
        const result = call.name === 'sim.createTerrainSurface' ? work() : onFullStack(sim, work);
        assert.deepEqual(outcomeOf(result, scene), expected.get(call));
      }),
    ),
  );
  assert.deepEqual(faults, []);
});
