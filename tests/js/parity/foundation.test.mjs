// No recording holds these calls, so scripts/matrix/call_foundation.c repeats them natively.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { loadJoysim } from 'joysim';
import { randomGrid, settledOf, withCallbacks } from '../foundation/support.mjs';
import { fromBuild, NATIVE_BUILDS, outputOf } from './harness.mjs';

const sim = await loadJoysim();

/** `makeCase` gives a case's input and wasm's answers, as nested lists of numbers. */
function testAgreement(job, count, makeCase) {
  test(`native builds agree with wasm bit for bit: ${job}`, () => {
    const random = sim.createSeededRandom(11);
    const cases = Array.from({ length: count }, (_, index) => makeCase(random, index));
    const input = Float64Array.from([count, cases.map(([given]) => given)].flat(Infinity));
    const expected = cases.map(([, answers]) => answers).flat(Infinity);
    for (const build of NATIVE_BUILDS) {
      const output = outputOf([fromBuild(build, 'call-foundation'), job], { input });
      assert.equal(output.length, 8 * expected.length, build);
      const first = expected.findIndex((x, i) => !Object.is(x, output.readDoubleLE(8 * i)));
      assert.equal(first, -1, `${build} differs at answer ${first}`);
    }
  });
}

function numbersOf({ elapsedSeconds, timeOfDay, primaryLight, sun, moon, skylight, wind }) {
  return [
    [elapsedSeconds, timeOfDay, Number(primaryLight === sun)],
    [sun, moon].map((light) => [
      light.direction,
      light.color,
      light.intensity,
      light.angularRadius,
    ]),
    [skylight.color, skylight.intensity, skylight.groundColor],
    [wind.direction, wind.speed, wind.velocity],
  ];
}

testAgreement('environment', 100, (random) => {
  const between = (min, max) => random.randomRange(min, max);
  const sky = {
    timeOfDay: between(0, 1),
    dayLengthSeconds: between(1, 500),
    latitudeDegrees: between(-90, 90),
    axialTiltDegrees: between(-45, 45),
    dayOfYear: between(1, 366),
    northRadians: between(-10, 10),
    timeScale: between(0, 4),
  };
  const wind = {
    speed: between(0, 30),
    directionRadians: between(-10, 10),
    gustStrength: between(0, 1),
    gustPeriodSeconds: between(0.1, 20),
  };
  const steps = Array.from({ length: 20 }, () => 10 ** between(-3, 6));
  const environment = sim.createEnvironment({ ...sky, wind });
  const frames = steps.map((seconds) => numbersOf(environment.step(seconds)));
  const halves = environment.hash().match(/.{8}/g);
  return [
    [Object.values(sky), Object.values(wind), steps.length, steps],
    [frames, halves.map((half) => Number.parseInt(half, 16)), [...environment.save()]],
  ];
});

testAgreement('color', 3000, (random) => {
  const given = [0.05, 1, 50, 1].map((size) => random.randomRange(-size / 4, size));
  const color = sim.Color.create(...given);
  const linear = color.toLinear();
  const bytes = color.toRgba8();
  const converted = [linear, color.reinterpretAsLinear().toSrgb(), linear.scaled(color.alpha)];
  return [
    given,
    [converted.map(Object.values), bytes, Object.values(sim.Color.fromRgba8(...bytes))],
  ];
});

testAgreement('routes', 66, (random, index) => {
  const grid = randomGrid(random, index);
  return [
    [grid.costs.length, grid.columns, grid.start, grid.budget, [...grid.costs]],
    [sim.searchCostGrid(grid), sim.searchGrid(withCallbacks(grid))].map(settledOf),
  ];
});
