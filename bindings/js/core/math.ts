import { checkNumber, mustBe } from './check.js';
import type { Heap } from './heap.js';

/**
 * Functions of doubles that give the same bits on every host. Angles are in radians. Out of its
 * domain a function gives NaN.
 */
export interface JoysimMath {
  sin(angle: number): number;
  cos(angle: number): number;
  tan(angle: number): number;
  /** The same bits as sin and cos, for less work. */
  sinCos(angle: number): [sin: number, cos: number];
  asin(value: number): number;
  acos(value: number): number;
  atan(value: number): number;
  atan2(y: number, x: number): number;
  sinh(value: number): number;
  cosh(value: number): number;
  tanh(value: number): number;
  asinh(value: number): number;
  acosh(value: number): number;
  atanh(value: number): number;
  exp(value: number): number;
  exp2(value: number): number;
  /** e^value - 1, accurate near 0. */
  expM1(value: number): number;
  ln(value: number): number;
  /** ln(1 + value), accurate near 0. */
  ln1p(value: number): number;
  log2(value: number): number;
  log10(value: number): number;
  powf(base: number, exponent: number): number;
  hypot(x: number, y: number): number;
  cbrt(value: number): number;
  /** ln(value) / ln(base). */
  log(value: number, base: number): number;
  /** By repeated squaring. The exponent is a 32-bit signed integer. */
  powi(base: number, exponent: number): number;
  /** `low` wins if the bounds are inverted. */
  clamp(value: number, low: number, high: number): number;
  /** t²(3 - 2t), where t is (value - low) / (high - low) clamped to 0..1. */
  smoothstep(low: number, high: number, value: number): number;
  /** Unclamped. */
  lerp(from: number, to: number, fraction: number): number;
  /** The same direction, in (-π, π]. */
  wrapAngle(angle: number): number;
  /** The shortest signed turn between two angles. */
  angleDifference(from: number, to: number): number;
  /** Turns the short way by at most `maxStep`, and gives `target` itself once in reach. */
  approachAngle(angle: number, target: number, maxStep: number): number;
  /** 1 - e^(-rate·seconds): the fraction for lerp that smooths alike at any frame rate. */
  dampFactor(rate: number, seconds: number): number;
}

function checkInt32(value: number, path: string): number {
  if (typeof value !== 'number' || (value | 0) !== value) {
    throw mustBe(path, 'a whole number from -2^31 to 2^31 - 1', value);
  }
  return value;
}

/** @internal */
export function createMath(heap: Heap): JoysimMath {
  const { c, result } = heap;
  return {
    sin: (angle) => c.joy_sin(checkNumber(angle, 'angle')),
    cos: (angle) => c.joy_cos(checkNumber(angle, 'angle')),
    tan: (angle) => c.joy_tan(checkNumber(angle, 'angle')),
    sinCos(angle) {
      c.joy_sin_cos(checkNumber(angle, 'angle'), result, result + Float64Array.BYTES_PER_ELEMENT);
      return [heap.f64[result >>> 3], heap.f64[(result >>> 3) + 1]];
    },
    asin: (value) => c.joy_asin(checkNumber(value, 'value')),
    acos: (value) => c.joy_acos(checkNumber(value, 'value')),
    atan: (value) => c.joy_atan(checkNumber(value, 'value')),
    atan2: (y, x) => c.joy_atan2(checkNumber(y, 'y'), checkNumber(x, 'x')),
    sinh: (value) => c.joy_sinh(checkNumber(value, 'value')),
    cosh: (value) => c.joy_cosh(checkNumber(value, 'value')),
    tanh: (value) => c.joy_tanh(checkNumber(value, 'value')),
    asinh: (value) => c.joy_asinh(checkNumber(value, 'value')),
    acosh: (value) => c.joy_acosh(checkNumber(value, 'value')),
    atanh: (value) => c.joy_atanh(checkNumber(value, 'value')),
    exp: (value) => c.joy_exp(checkNumber(value, 'value')),
    exp2: (value) => c.joy_exp2(checkNumber(value, 'value')),
    expM1: (value) => c.joy_exp_m1(checkNumber(value, 'value')),
    ln: (value) => c.joy_ln(checkNumber(value, 'value')),
    ln1p: (value) => c.joy_ln1p(checkNumber(value, 'value')),
    log2: (value) => c.joy_log2(checkNumber(value, 'value')),
    log10: (value) => c.joy_log10(checkNumber(value, 'value')),
    powf: (base, exponent) =>
      c.joy_powf(checkNumber(base, 'base'), checkNumber(exponent, 'exponent')),
    hypot: (x, y) => c.joy_hypot(checkNumber(x, 'x'), checkNumber(y, 'y')),
    cbrt: (value) => c.joy_cbrt(checkNumber(value, 'value')),
    log: (value, base) => c.joy_log(checkNumber(value, 'value'), checkNumber(base, 'base')),
    powi: (base, exponent) =>
      c.joy_powi(checkNumber(base, 'base'), checkInt32(exponent, 'exponent')),
    clamp: (value, low, high) =>
      c.joy_clamp(checkNumber(value, 'value'), checkNumber(low, 'low'), checkNumber(high, 'high')),
    smoothstep: (low, high, value) =>
      c.joy_smoothstep(
        checkNumber(low, 'low'),
        checkNumber(high, 'high'),
        checkNumber(value, 'value'),
      ),
    lerp: (from, to, fraction) =>
      c.joy_lerp(
        checkNumber(from, 'from'),
        checkNumber(to, 'to'),
        checkNumber(fraction, 'fraction'),
      ),
    wrapAngle: (angle) => c.joy_wrap_angle(checkNumber(angle, 'angle')),
    angleDifference: (from, to) =>
      c.joy_angle_difference(checkNumber(from, 'from'), checkNumber(to, 'to')),
    approachAngle: (angle, target, maxStep) =>
      c.joy_approach_angle(
        checkNumber(angle, 'angle'),
        checkNumber(target, 'target'),
        checkNumber(maxStep, 'maxStep'),
      ),
    dampFactor: (rate, seconds) =>
      c.joy_damp_factor(checkNumber(rate, 'rate'), checkNumber(seconds, 'seconds')),
  };
}
