// The golden hashes, and the check that users run against them.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { JoysimError, loadJoysim } from 'joysim';
import { check } from 'joysim/check';
import { fromRoot } from '../support.mjs';
import { inTemporaryFolder } from './harness.mjs';

const golden = JSON.parse(readFileSync(fromRoot('fixtures/golden.json'), 'utf8'));
const short = golden.hashes[600];
const PASSED = {
  ok: true,
  simulationVersion: golden.simulationVersion,
  steps: 600,
  scenarios: Object.entries(short).map(([name, hash]) => ({ name, expected: hash, actual: hash })),
};
const ADVICE =
  'if the simulation was meant to change, raise JOY_SIMULATION_VERSION and `make golden`';

/** The members of Math that are the same in every engine. */
const EXACT = 'abs ceil clz32 floor fround imul max min round sign sqrt trunc'.split(' ');

const node = (...args) => spawnSync(process.execPath, args, { encoding: 'utf8' });

test('the scenarios give their golden hashes, disturb no world and leak nothing', async () => {
  const sim = await loadJoysim();
  const world = sim.createPhysicsWorld();
  world.createBody({ mass: 1 });
  const before = [world.hash(), sim.heapBytes];
  assert.deepEqual(await check(sim), PASSED, ADVICE);
  assert.deepEqual([world.hash(), sim.heapBytes], before);
  assert.deepEqual(Object.keys(golden.hashes[10_000]), Object.keys(short));
});

test('the hashes are the same when every inexact function of Math throws', async (t) => {
  for (const name of Object.getOwnPropertyNames(Math)) {
    if (typeof Math[name] === 'function' && !EXACT.includes(name)) {
      t.mock.method(Math, name, () => assert.fail(`Math.${name} was called`));
    }
  }
  assert.throws(() => Math.sin(1), /Math.sin was called/);
  assert.throws(() => Math.cos(1), /Math.cos was called/);
  assert.deepEqual(await check(await loadJoysim()), PASSED);
});

test('joysim check exits with 0, and prints the result with --json', () => {
  const { status, stdout } = node(fromRoot('dist/cli.js'), 'check', '--json');
  assert.deepEqual([status, JSON.parse(stdout)], [0, PASSED]);
});

test('a wrong golden hash makes joysim check name the scenario and exit with 1', () => {
  const wrong = '0123456789abcdef';
  inTemporaryFolder((folder) => {
    cpSync(fromRoot('dist/joysim.wasm'), join(folder, 'joysim.wasm'));
    const script = readFileSync(fromRoot('dist/cli.js'), 'utf8').replaceAll('\\\n', '');
    writeFileSync(join(folder, 'cli.mjs'), script.replace(short.stacks, wrong));
    const { status, stdout } = node(join(folder, 'cli.mjs'), 'check');
    assert.equal(status, 1);
    assert.match(stdout, new RegExp(`^stacks +${short.stacks} +MISMATCH, expected ${wrong}$`, 'm'));
    assert.equal(stdout.match(/ ok$/gm).length, PASSED.scenarios.length - 1);
    assert.match(stdout, /does NOT give/);
  });
});

test('a host whose sine is off by a rounding fails the check', async () => {
  const sim = await loadJoysim();
  const { sin } = sim.math;
  sim.math.sin = (angle) => sin(angle) * (1 + Number.EPSILON);
  const { ok, scenarios } = await check(sim);
  const { expected, actual } = scenarios.find(({ name }) => name === 'maths');
  assert.equal(ok, false);
  assert.notEqual(actual, expected);
});

test('check names a wrong argument', async () => {
  const sim = await loadJoysim();
  const cases = [
    ['sim', undefined],
    ['sim', Promise.resolve(sim)],
    ['options', sim, true],
    ['ful', sim, { ful: true }],
    ['full', sim, { full: 'yes' }],
    ['onScenario', sim, { onScenario: true }],
  ];
  for (const [path, ...args] of cases) {
    await assert.rejects(check(...args), (error) => {
      assert.ok(error instanceof JoysimError);
      assert.deepEqual([error.code, error.path], ['invalid-argument', path]);
      return true;
    });
  }
});
