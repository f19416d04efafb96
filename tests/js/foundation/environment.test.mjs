import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { loadJoysim } from 'joysim';
import { AT_SIMULATION, patched, sectionsNamed } from '../state/stored.mjs';
import { allocatedBytes, assertFails, assertNear, assertRefused, fromRoot } from '../support.mjs';
import { joyReference } from './support.mjs';

const sim = await loadJoysim();
const [reference, ifRecorded] = joyReference('environment-reference.json');

function assertMatches(actual, recorded) {
  if (typeof recorded === 'number') {
    assertNear(actual, recorded, 1e-5 * Math.max(1, Math.abs(recorded)));
  } else if (typeof recorded === 'object') {
    assert.deepEqual(Object.keys(actual).sort(), Object.keys(recorded).sort());
    for (const key in recorded) {
      assertMatches(actual[key], recorded[key]);
    }
  } else {
    assert.equal(actual, recorded);
  }
}

const numbersOf = (value) =>
  typeof value === 'object' ? Object.values(value).flatMap(numbersOf) : [value].filter(isNumber);
const isNumber = (value) => typeof value === 'number';

test("Joy's recorded frames replay", ifRecorded, () => {
  assert.ok(reference.cases.length > 0);
  for (const { options, steps, frame } of reference.cases) {
    const environment = sim.createEnvironment(options);
    for (const seconds of steps) {
      assert.deepEqual(environment.step(seconds), environment.sample());
    }
    const { primaryLight, ...rest } = environment.sample();
    assertMatches({ ...rest, primary: primaryLight.kind }, frame);
    assert.equal(primaryLight, rest[frame.primary]);
    assert.equal(environment.timeOfDay, frame.timeOfDay);
    environment.dispose();
  }
});

test('omitted options take their defaults, nested ones too', () => {
  assert.deepEqual(sim.createEnvironment({ wind: { speed: 9 } }).options, {
    timeOfDay: 0.35,
    dayLengthSeconds: 1200,
    latitudeDegrees: 42,
    axialTiltDegrees: 23.44,
    dayOfYear: 172,
    northRadians: 0,
    timeScale: 1,
    wind: { speed: 9, directionRadians: 0, gustStrength: 0.25, gustPeriodSeconds: 8 },
  });
});

test('a bad option is refused by its dotted name, with its bounds', () => {
  for (const [path, values] of Object.entries({
    timeOfDay: [-0.1, 1],
    dayLengthSeconds: [-1],
    latitudeDegrees: [-91, 91],
    axialTiltDegrees: [-46, 46],
    dayOfYear: [0.9, 366.1],
    northRadians: [],
    timeScale: [-1],
    'wind.speed': [-1],
    'wind.directionRadians': [],
    'wind.gustStrength': [-0.1, 1.1],
    'wind.gustPeriodSeconds': [0],
    'wind.sped': [1],
  })) {
    for (const value of [...values, NaN, Infinity, '1', null]) {
      const options = path.split('.').reduceRight((inner, key) => ({ [key]: inner }), value);
      assertRefused(() => sim.createEnvironment(options), path);
    }
  }
  const twice = () => sim.createEnvironment({ timeScale: -1, latitudeDegrees: 100 });
  assertFails(twice, 'invalid-argument', 'latitudeDegrees', /-90 to 90, got 100/);
});

test('the sun and the wind keep separate times, and a refused call changes neither', () => {
  const environment = sim.createEnvironment({ timeOfDay: 0.75, dayLengthSeconds: 8, timeScale: 2 });
  const clock = () => [environment.timeOfDay, environment.elapsedSeconds];
  environment.step(2);
  assert.deepEqual(clock(), [0.25, 2]);
  environment.setTimeOfDay(0.1);
  assert.equal(environment.setElapsedSeconds(7), true);
  for (const bad of [-1, NaN, Infinity]) {
    assertRefused(() => environment.step(bad), 'seconds');
    assertRefused(() => environment.setTimeOfDay(bad), 'timeOfDay');
    assert.equal(environment.setElapsedSeconds(bad), false);
  }
  assertRefused(() => environment.step(Number.MAX_VALUE), 'seconds');
  assertRefused(() => environment.step(1, {}), 'out');
  assert.deepEqual(clock(), [0.1, 7]);
  assert.equal(
    sim.createEnvironment({ timeOfDay: 0.5, dayLengthSeconds: 0 }).step(9).timeOfDay,
    0.5,
  );
});

test('frames stay finite with the sun overhead and with extreme winds', () => {
  const overhead = { latitudeDegrees: 8, axialTiltDegrees: 8, dayOfYear: 172.25, timeOfDay: 0.5 };
  assertNear(sim.createEnvironment(overhead).sample().sun.direction, [0, 1, 0]);
  const wind = { speed: Number.MAX_VALUE, gustPeriodSeconds: Number.MIN_VALUE, gustStrength: 1 };
  const frame = sim.createEnvironment({ wind, northRadians: 1e308 }).step(1e300);
  assert.ok(numbersOf(frame).every(Number.isFinite));
});

test('frames are independent, unless one is given back to be filled', () => {
  const environment = sim.createEnvironment();
  const frame = environment.sample();
  const copy = structuredClone(frame);
  environment.step(700);
  assert.deepEqual(frame, copy);
  assert.equal(environment.step(1, frame), frame);
  assert.deepEqual(frame, environment.sample());
  assert.equal(frame.primaryLight, frame.moon);
  const steps = () => {
    for (let i = 0; i < 20_000; i++) {
      environment.step(1, frame);
    }
  };
  steps();
  steps();
  assert.ok(allocatedBytes(steps) < 20_000 * 8);
});

test('checkpoints and saves give the same future, and all is freed', async () => {
  const own = await loadJoysim();
  const environment = own.createEnvironment({ latitudeDegrees: -20 });
  environment.step(3);
  const [hash, checkpoint] = [environment.hash(), environment.checkpoint()];
  const future = environment.step(100);
  assert.notEqual(environment.hash(), hash);
  assert.equal(environment.hash(checkpoint), hash);
  const loaded = own.loadEnvironment(environment.save(checkpoint));
  environment.restore(checkpoint);
  for (const twin of [environment, loaded]) {
    assert.equal(twin.hash(), hash);
    assert.deepEqual(twin.step(100), future);
  }
  for (const name of ['restore', 'hash', 'save']) {
    assertRefused(() => loaded[name](checkpoint), 'checkpoint');
  }
  assert.equal(loaded.checkpoint(checkpoint), checkpoint);
  for (const owner of [environment, environment, loaded, checkpoint]) {
    owner.dispose();
  }
  assertFails(() => environment.sample(), 'disposed');
  assert.equal(own.heapBytes, 0);
});

test('the stored save opens under any simulation version, and lies as documented', () => {
  const stored = readFileSync(fromRoot('fixtures/formats/environment-1.joysave'));
  const numbers = [0.25, 64, -33, 20, 30.5, 0.5, 2, 7, 1.5, 0.75, 3, 0.5, 8];
  const [record] = sectionsNamed(stored, 'CLOK');
  assert.deepEqual([...new Float64Array(Uint8Array.from(record).buffer)], numbers);
  const later = patched(stored, (bytes) => bytes.writeUInt32LE(99, AT_SIMULATION));
  for (const bytes of [stored, later]) {
    const { options, timeOfDay, elapsedSeconds } = sim.loadEnvironment(bytes);
    assert.deepEqual(numbersOf([options, timeOfDay, elapsedSeconds]), numbers);
  }
});

test('a forged save, or one of another kind, is refused', () => {
  const saved = sim.createEnvironment().save();
  for (const [index, value] of [1, -1, 91, 46, 0, NaN, -1, -1, NaN, 2, 0, 1, -1].entries()) {
    const forge = (bytes) => sectionsNamed(bytes, 'CLOK')[0].writeDoubleLE(value, 8 * index);
    assertFails(() => sim.loadEnvironment(patched(saved, forge)), 'invalid-save');
  }
  assertFails(() => sim.loadEnvironment(sim.createPhysicsWorld().save()), 'invalid-save');
  assertFails(() => sim.loadPhysicsWorld(saved), 'invalid-save');
});
