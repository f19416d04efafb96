// The rules that both frame loops share.
import assert from 'node:assert/strict';
import test from 'node:test';
import { createHeadlessFrameLoop, startFrameLoop } from 'joysim/frame';
import { assertFails, assertRefused } from '../support.mjs';

const PHASES = ['input', 'simulation', 'presentation'];
const phases = (run) => Object.fromEntries(PHASES.map((name) => [name, (f) => run(name, f)]));

/** A loop, and a function that runs one frame and gives what `read` saw in it. */
function watch(read) {
  let seen;
  const loop = createHeadlessFrameLoop({ presentation: (frame) => (seen = read(frame)) });
  const next = (seconds = 0.01) => {
    loop.frame(seconds);
    return seen;
  };
  return [loop, next];
}

const readKey = ({ keys }) => ({ down: keys.isDown('KeyW'), pressed: keys.wasPressed('KeyW') });
const UP = { down: false, pressed: false };
const HELD = { down: true, pressed: false };
const PRESSED = { down: true, pressed: true };

test('each frame runs input, simulation and presentation in that order', () => {
  const calls = [];
  const loop = createHeadlessFrameLoop(phases((name, { index }) => calls.push(name + index)));
  loop.frame(0.01);
  loop.frame(0.01);
  assert.deepEqual(
    calls,
    [0, 1].flatMap((index) => PHASES.map((name) => name + index)),
  );
});

test('elapsed time is 0 at first, and then lies between 0 and 0.1 s', () => {
  const [, next] = watch((frame) => frame.elapsedSeconds);
  const given = [0.05, 0.02, 0.1, 120, Infinity, -1, NaN];
  assert.deepEqual(given.map(next), [0, 0.02, 0.1, 0.1, 0.1, 0, 0]);
});

test('hiding the page resets the clock for one frame, and losing focus does not', () => {
  const [loop, next] = watch((frame) => frame.elapsedSeconds);
  next();
  loop.hide();
  assert.deepEqual([next(120), next(0.02)], [0, 0.02]);
  loop.blur();
  assert.equal(next(0.03), 0.03);
});

test('a key is pressed for one frame, and down until it is released', () => {
  const [loop, next] = watch(readKey);
  assert.deepEqual(next(), UP);
  loop.press('KeyW');
  assert.deepEqual([next(), next()], [PRESSED, HELD]);
  loop.press('KeyW');
  assert.deepEqual(next(), HELD);
  loop.release('KeyW');
  assert.deepEqual(next(), UP);
});

test('a tap between two frames is not lost', () => {
  const [loop, next] = watch(readKey);
  loop.press('KeyW');
  loop.release('KeyW');
  assert.deepEqual([next(), next()], [PRESSED, UP]);
});

test('losing focus or hiding the page releases every key', () => {
  for (const leave of ['blur', 'hide']) {
    const [loop, next] = watch(({ keys }) => [keys.isDown('KeyA'), keys.isDown('KeyB')]);
    loop.press('KeyA');
    assert.deepEqual(next(), [true, false]);
    loop.press('KeyB');
    loop[leave]();
    assert.deepEqual(next(), [false, false]);
  }
});

test('opposite keys of an axis cancel', () => {
  const [loop, next] = watch(({ keys }) => keys.axis('KeyA', 'KeyD'));
  loop.press('KeyA');
  assert.equal(next(), -1);
  loop.press('KeyD');
  assert.equal(next(), 0);
  loop.release('KeyA');
  assert.equal(next(), 1);
});

test('a phase that throws stops the loop, and onError learns which', () => {
  for (const [index, failing] of PHASES.entries()) {
    const [calls, error] = [[], new Error('broken')];
    const loop = createHeadlessFrameLoop({
      ...phases((name) => {
        calls.push(name);
        if (name === failing) {
          throw error;
        }
      }),
      onError: (...args) => calls.push(args),
    });
    loop.frame(0.01);
    loop.frame(0.01);
    assert.deepEqual(calls, [...PHASES.slice(0, index + 1), [error, failing]]);
    assert.equal(loop.isRunning, false);
  }
});

test('without onError, the caller gets the error', () => {
  const loop = createHeadlessFrameLoop({ simulation: () => JSON.parse('{') });
  assert.throws(() => loop.frame(0.01), SyntaxError);
  assert.equal(loop.isRunning, false);
});

test('stop() in a phase skips the later ones, for good', () => {
  const calls = [];
  const loop = createHeadlessFrameLoop(phases((name) => calls.push(name) === 2 && loop.stop()));
  assert.equal(loop.isRunning, true);
  loop.frame(0.01);
  loop.stop();
  loop.frame(0.01);
  assert.deepEqual([calls, loop.isRunning], [['input', 'simulation'], false]);
});

test('bad arguments are refused by name', () => {
  for (const create of [createHeadlessFrameLoop, startFrameLoop]) {
    assertRefused(() => create(), 'options');
    assertRefused(() => create({ render() {} }), 'render');
    assertRefused(() => create({ simulation: 3 }), 'simulation');
    assertRefused(() => create({ onError: null }), 'onError');
    assertRefused(() => create({ captureKeys: 'Space' }), 'captureKeys');
    assertRefused(() => create({ captureKeys: [32] }), 'captureKeys');
  }
  const loop = createHeadlessFrameLoop({});
  assertRefused(() => loop.frame('0.1'), 'secondsSinceLast');
  assertRefused(() => loop.press(32), 'code');
  assertRefused(() => loop.release(), 'code');
});

test('without a page, startFrameLoop points to its headless twin', () => {
  assertFails(() => startFrameLoop({}), 'conflict', undefined, /createHeadlessFrameLoop/);
});
