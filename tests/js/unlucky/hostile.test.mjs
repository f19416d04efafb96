import assert from 'node:assert/strict';
import test from 'node:test';
import { JoysimError, loadJoysim } from 'joysim';
import { optionsLeftOut, pathsOf, replaced, valueAt } from './arguments.mjs';
import { CALLS, TABLE } from './calls.mjs';
import { substitutesFor } from './hostile.mjs';
import { Scene } from './scene.mjs';
import { assertNoNaN, assertSceneSound, assertSound, ownersIn, valuesIn } from './soundness.mjs';
import { withoutHanging } from './watchdog.mjs';

const sim = await loadJoysim();
const strangers = { alien: new Scene(await loadJoysim()), disposed: new Scene(sim) };
for (const call of CALLS) {
  assert.ok(strangers.disposed[call.part] && strangers.disposed.gameController);
}
assert.ok(strangers.disposed.entitiesController);
strangers.disposed.dispose();

/** What the declarations leave out, as @internal or protected. */
const INTERNAL =
  /^(constructor|heap|owner|pointer|check|handle|lend|place|definitionAt|withRoom|withHooks|registerAll)$/;

function membersOf(subject) {
  const members = [];
  for (let level = subject; level !== Object.prototype; level = Object.getPrototypeOf(level)) {
    for (const [name, { set }] of Object.entries(Object.getOwnPropertyDescriptors(level))) {
      const isInternal = INTERNAL.test(name) || (name === 'advance' && 'physics' in subject);
      members.push(...(isInternal ? [] : set ? [name, `${name}=`] : [name]));
    }
  }
  return [...new Set(members)].sort();
}

test('the table has every public member', () => {
  const scene = new Scene(sim);
  for (const [kind, rows] of Object.entries(TABLE)) {
    assert.deepEqual(Object.keys(rows).sort(), membersOf(scene[kind]), kind);
  }
  scene.dispose();
});

test('the table has every kind of object with members that its calls give', () => {
  const known = new Scene(sim);
  const kindOf = (value) => membersOf(value).join();
  const kinds = Object.keys(TABLE).map((kind) => kindOf(known[kind]));
  for (const call of CALLS) {
    const scene = new Scene(sim);
    const values = call.prepare(scene);
    const result = call.run(scene, values);
    for (const value of valuesIn(result)) {
      const isObject = Object.prototype.toString.call(value) === '[object Object]';
      const isGames = values.includes(value) || call.name === 'entity.behaviour';
      const hasCalls = () => membersOf(value).some((name) => typeof value[name] === 'function');
      assert.ok(!isObject || isGames || !hasCalls() || kinds.includes(kindOf(value)), call.label);
    }
    end(call, scene, result);
  }
  known.dispose();
});

function end(call, scene, result) {
  for (const owner of call.name.endsWith('.dispose') ? [] : ownersIn(result, scene)) {
    owner.dispose();
  }
  scene.dispose();
}

/** NaN passes through these: as with Math, or in the game's own object. */
const PASSES_NAN = /^(math|color|linearColor|Color|LinearColor)\.|addComponent$/;
/** Millions of steps, of chunks or of neighbours are a long wait but are what was asked for. */
const isLongWait = (call, path, value) =>
  (call.name.endsWith('.tick') && typeof value === 'number' && value >= 1e6 && value < 2 ** 32) ||
  (path.includes('destructible') && value === 1e6) ||
  (path.includes('neighbors') && value?.length >= 1e6);

/** Makes one call, and says whether the scene is still as it was. */
function survives(call, scene, values, isInert) {
  const before = scene.state();
  let result;
  try {
    result = call.run(scene, values);
  } catch (error) {
    assert.ok(error instanceof JoysimError, error);
    assert.notEqual(error.code, 'out-of-memory');
    assert.equal(scene.state(), before, `refused with "${error.message}", but changed something`);
    return true;
  }
  if (!PASSES_NAN.test(call.name)) {
    assertNoNaN(result);
  }
  for (const owner of ownersIn(result, scene)) {
    assertSound(owner, sim);
    owner.dispose();
  }
  if (scene.state() === before) {
    return true;
  }
  assert.ok(!isInert, 'changed something');
  assertSceneSound(scene);
  return false;
}

/** Gives each substitute in turn for each argument, for each part of one, and for each option. */
function faultsOf(call, progress) {
  let scene;
  let values;
  function renew() {
    scene?.dispose();
    scene = new Scene(sim);
    values = call.prepare(scene);
  }
  renew();
  const paths = [...pathsOf(values)];
  if (paths.length > 0) {
    let result;
    const run = (given) => {
      result = call.run(scene, given);
    };
    paths.push(...optionsLeftOut(values, run));
    end(call, scene, result);
    renew();
  }
  const faults = [];
  for (const path of paths) {
    const substitutes = substitutesFor(valueAt(values, path), scene, strangers);
    for (const [label, make, { isInert } = {}] of substitutes) {
      progress.now = `${call.label}, given ${label} at ${path.join('.')}`;
      const value = make(scene, valueAt(values, path));
      try {
        const isSkipped = isLongWait(call, path, value);
        if (isSkipped || survives(call, scene, replaced(values, path, value), isInert)) {
          continue;
        }
      } catch (error) {
        faults.push(`${progress.now}: ${error.message.split('\n')[0]}`);
      }
      renew();
    }
  }
  scene.dispose();
  return faults;
}

for (const kind of Object.keys(TABLE)) {
  const calls = CALLS.filter(({ name }) => name.startsWith(`${kind}.`));

  test(`${kind}: a bad argument is refused and changes nothing, or gives a valid result`, () => {
    const { heapBytes } = sim;
    const faults = calls.flatMap((call) => withoutHanging((progress) => faultsOf(call, progress)));
    assert.deepEqual(faults, []);
    assert.ok(sim.heapBytes <= heapBytes, 'leaked');
  });

  test(`${kind}: once all is disposed of, a call is refused or does no harm`, () => {
    for (const call of calls) {
      const scene = new Scene(sim);
      const values = call.prepare(scene);
      scene.dispose();
      try {
        end(call, new Scene(sim), call.run(scene, values));
      } catch (error) {
        assert.equal(error.code, 'disposed', `${call.label}: ${error.stack}`);
      }
    }
  });
}
