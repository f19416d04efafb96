// Random streams, loops and colours.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { loadJoysim } from 'joysim';
import { assertFails, assertNear, assertRefused } from '../support.mjs';

const sim = await loadJoysim();
const { Color, LinearColor } = sim;
const channelsOf = ({ red, green, blue, alpha }) => [red, green, blue, alpha];

test("a seed counts modulo 2^32, and gives Joy's stream", () => {
  const streams = [1, 4294967297].map((seed) => sim.createSeededRandom(seed));
  const units = [0.23645552527159452, 0.3692706737201661, 0.5042420323006809, 0.7048832636792213];
  for (const unit of units) {
    for (const stream of streams) {
      assert.equal(stream.nextUnit(), unit);
    }
  }
  const negative = sim.createSeededRandom(-7);
  assert.equal(negative.state, 2 ** 32 - 7);
  assert.equal(negative.nextUnit(), 0.23335510585457087);
});

test('each call takes one draw, a refused one none, and the state resumes a stream', () => {
  const random = sim.createSeededRandom(1);
  assert.equal(random.randomRange(2, 6), 2 + 0.23645552527159452 * 4);
  assertRefused(() => random.randomRange(NaN, 1), 'min');
  assertRefused(() => random.randomRange(-1e308, 1e308), 'max');
  assertRefused(() => random.randomInteger(0), 'maxExclusive');
  assert.equal(random.randomInteger(-10, 0), -7);
  const { state } = random;
  assert.equal(random.nextUnit(), 0.5042420323006809);
  random.state = state;
  assert.equal(random.nextUnit(), sim.createSeededRandom(state).nextUnit());
  for (const seed of [0.5, NaN, '1', undefined]) {
    assertRefused(() => sim.createSeededRandom(seed), 'seed');
  }
});

test('a loop owes whole steps, and at most a quarter of a second at once', () => {
  const loop = sim.createFixedStepLoop();
  const other = sim.createFixedStepLoop(8);
  assert.deepEqual([loop.advance(0.01), other.advance(0.1875), loop.advance(0.01)], [0, 1, 1]);
  assertNear([loop.interpolation, other.interpolation], [0.2, 0.5], 1e-12);
  loop.reset();
  const steps = [NaN, Infinity, -1, 1 / 30, 5].map((seconds) => loop.advance(seconds));
  assert.deepEqual(steps, [0, 0, 0, 2, 15]);
  assertRefused(() => loop.advance('1'), 'elapsedSeconds');
});

test('an unusable rate is 60, and one that would never finish a frame is refused', () => {
  for (const rate of [0, -1, NaN, Infinity]) {
    assert.equal(sim.createFixedStepLoop(rate).stepSeconds, 1 / 60);
  }
  assertFails(() => sim.createFixedStepLoop(1e300), 'limit-exceeded', 'updatesPerSecond');
});

test('hex has three forms, and anything else is no colour', () => {
  assert.deepEqual(Color.fromHex('#f8A').toRgba8(), [255, 136, 170, 255]);
  assert.deepEqual(Color.fromHex('#0a1B2c'), Color.fromRgbHex(0x0a1b2c));
  assert.deepEqual(Color.fromHex('#0a1B2c80'), Color.fromRgba8(10, 27, 44, 128));
  assert.equal(Color.fromHex('#336699').red, Math.fround(0.2));
  for (const text of ['', '#', 'fff', '#ffff', ' #fff', '#fff ', '#ggg', '#+ff', '#fff\0', '#éé']) {
    assert.equal(Color.fromHex(text), null, text);
  }
  assertRefused(() => Color.fromHex(0xfff), 'text');
  assertRefused(() => Color.fromRgbHex(0x1000000), 'rgb');
  assertRefused(() => Color.fromRgba8(0, 256, 0), 'green');
});

test('bytes are clamped and rounded half up, and survive linear light', () => {
  assert.deepEqual(Color.create(-1, 2, 0.5, NaN).toRgba8(), [0, 255, 128, 0]);
  for (let byte = 0; byte < 256; byte++) {
    const bytes = [byte, 255 - byte, 0, byte];
    const color = Color.fromRgba8(...bytes);
    assert.deepEqual(color.toLinear().toSrgb().toRgba8(), bytes);
  }
});

test('conversions keep the sign, continue above 1 and leave alpha alone', () => {
  const linear = [0.21404114048223255, -0.03125 / 12.92, (2.055 / 1.055) ** 2.4, 0.5];
  const color = Color.create(0.5, -0.03125, 2, 0.5);
  assert.deepEqual(channelsOf(color.toLinear()), linear.map(Math.fround));
  assertNear(channelsOf(LinearColor.create(...linear).toSrgb()), channelsOf(color), 2e-7);
});

test('colours never change, and what is made from one keeps its kind', () => {
  assert.deepEqual(LinearColor.WHITE.withAlpha(0.5).scaled(3), LinearColor.create(3, 3, 3, 0.5));
  assert.deepEqual(Color.BLACK.withAlpha(0), Color.TRANSPARENT);
  assert.deepEqual(Color.create(0.5, 2, 0).reinterpretAsLinear(), LinearColor.create(0.5, 2, 0));
  assert.throws(() => Object.assign(Color.WHITE, { red: 0 }), TypeError);
  assertRefused(() => Color.create(1, 1), 'blue');
});

test('JSON has the shortest decimals, and is read from three or four numbers', () => {
  assert.equal(JSON.stringify(Color.fromJSON([0.66, 1e-7, 2])), '[0.66,1e-7,2,1]');
  assert.equal(JSON.stringify(LinearColor.fromJSON([0.1, 0.2, 0.3, 0.4])), '[0.1,0.2,0.3,0.4]');
  for (const json of [[1, 1], [1, 1, 1, 1, 1], [1, 1, '1'], [1, 1, 1e39], '#fff', null]) {
    assertRefused(() => Color.fromJSON(json), 'color');
  }
});
