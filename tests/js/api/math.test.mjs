import assert from 'node:assert/strict';
import test from 'node:test';
import { loadJoysim } from 'joysim';
import { assertFails, assertNear } from '../support.mjs';

const { math } = await loadJoysim();

const SAME_NAME = 'sin cos tan asin acos atan sinh cosh tanh asinh atanh exp log2 log10 cbrt';
const CASES = [
  ...SAME_NAME.split(' ').map((name) => [name, [0.3], Math[name](0.3)]),
  ['sinCos', [0.3], [Math.sin(0.3), Math.cos(0.3)]],
  ['atan2', [1, -2], Math.atan2(1, -2)],
  ['acosh', [1.5], Math.acosh(1.5)],
  ['exp2', [0.5], Math.SQRT2],
  ['expM1', [0.3], Math.expm1(0.3)],
  ['ln', [2], Math.LN2],
  ['ln1p', [0.3], Math.log1p(0.3)],
  ['powf', [4, 1.5], 8],
  ['hypot', [3, 4], 5],
  ['log', [8, 2], 3],
  ['powi', [2, -3], 0.125],
  ['clamp', [5, 1, 2], 2],
  ['smoothstep', [0, 4, 1], 0.15625],
  ['lerp', [2, 6, 0.25], 3],
  ['wrapAngle', [4], 4 - 2 * Math.PI],
  ['angleDifference', [3, -3], 2 * Math.PI - 6],
  ['approachAngle', [1, 2, 0.25], 1.25],
  ['dampFactor', [2, 0.5], 1 - 1 / Math.E],
];

test('each function gives the value of its definition', () => {
  assert.deepEqual(Object.keys(math).sort(), CASES.map(([name]) => name).sort());
  for (const [name, args, expected] of CASES) {
    const unbound = math[name];
    assertNear(unbound(...args), expected, 1e-14);
  }
});

test('an argument out of the domain gives NaN, and one that is no number throws', () => {
  assert.equal(math.ln(-1), Number.NaN);
  for (const [name, args] of CASES) {
    for (const index of args.keys()) {
      assertFails(() => math[name](...args.with(index, '1')), 'invalid-argument');
    }
  }
});

test('powi never truncates or wraps its exponent', () => {
  for (const exponent of [0.5, 2 ** 31, Number.NaN]) {
    assertFails(() => math.powi(2, exponent), 'invalid-argument', 'exponent');
  }
});
