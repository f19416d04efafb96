// Vectors and quaternions, on their way into and out of memory.
import { JoyVec3, type Pointer } from '../abi.generated.js';
import { mustBe } from './check.js';
import type { Heap } from './heap.js';

export type Vec3 = [x: number, y: number, z: number];
export type Quat = [x: number, y: number, z: number, w: number];
export type Vec3Like = ArrayLike<number> | { x: number; y: number; z: number };
export type QuatLike = ArrayLike<number> | { x: number; y: number; z: number; w: number };

/** Anything that a caller may have passed. A three.js vector's `length` is a method. */
interface Components {
  [index: number]: unknown;
  length?: unknown;
  x?: unknown;
  y?: unknown;
  z?: unknown;
  w?: unknown;
}

const VEC3_RULE = '[x, y, z] or {x, y, z}';
const QUAT_RULE = '[x, y, z, w] or {x, y, z, w}';
const EULER_RULE = 'an array of three angles';

function components(value: unknown, rule: string, path: string): Components {
  if (typeof value !== 'object' || value === null) {
    throw mustBe(path, rule, value);
  }
  return value as Components;
}

function notNumbers(path: string, ...given: unknown[]): Error {
  const wrong = given.find((component) => typeof component !== 'number');
  return mustBe(path, 'made of numbers', wrong);
}

function store(heap: Heap, at: Pointer, x: unknown, y: unknown, z: unknown, path: string): void {
  if (typeof x !== 'number' || typeof y !== 'number' || typeof z !== 'number') {
    throw notNumbers(path, x, y, z);
  }
  const { f32 } = heap;
  const index = at >>> 2;
  f32[index] = x;
  f32[index + 1] = y;
  f32[index + 2] = z;
}

/** @internal */
export function writeVec3(heap: Heap, at: Pointer, value: unknown, path: string): void {
  const given = components(value, VEC3_RULE, path);
  const { length } = given;
  if (length === 3) {
    store(heap, at, given[0], given[1], given[2], path);
  } else if (typeof length !== 'number' && 'x' in given) {
    store(heap, at, given.x, given.y, given.z, path);
  } else {
    throw mustBe(path, VEC3_RULE, value);
  }
}

/** @internal */
export function reserveVec3(heap: Heap, value: unknown, path: string): Pointer {
  const at = heap.reserve(JoyVec3.SIZE);
  writeVec3(heap, at, value, path);
  return at;
}

function storeDoubles(
  heap: Heap,
  at: Pointer,
  x: unknown,
  y: unknown,
  z: unknown,
  path: string,
): void {
  if (typeof x !== 'number' || typeof y !== 'number' || typeof z !== 'number') {
    throw notNumbers(path, x, y, z);
  }
  const { f64 } = heap;
  const index = at >>> 3;
  f64[index] = x;
  f64[index + 1] = y;
  f64[index + 2] = z;
}

/** @internal Three doubles. */
export function writeDoubleVec3(heap: Heap, at: Pointer, value: unknown, path: string): void {
  const given = components(value, VEC3_RULE, path);
  const { length } = given;
  if (length === 3) {
    storeDoubles(heap, at, given[0], given[1], given[2], path);
  } else if (typeof length !== 'number' && 'x' in given) {
    storeDoubles(heap, at, given.x, given.y, given.z, path);
  } else {
    throw mustBe(path, VEC3_RULE, value);
  }
}

/** @internal */
export function reserveDoubleVec3(heap: Heap, value: unknown, path: string): Pointer {
  const at = heap.reserve(3 * Float64Array.BYTES_PER_ELEMENT);
  writeDoubleVec3(heap, at, value, path);
  return at;
}

/** @internal */
export function readDoubleVec3({ f64 }: Heap, at: Pointer): Vec3 {
  const index = at >>> 3;
  return [f64[index], f64[index + 1], f64[index + 2]];
}

/** @internal An object is refused, since a three.js Euler turns in another order. */
export function writeEuler(heap: Heap, at: Pointer, value: unknown, path: string): void {
  const given = components(value, EULER_RULE, path);
  if (given.length !== 3) {
    throw mustBe(path, EULER_RULE, value);
  }
  store(heap, at, given[0], given[1], given[2], path);
}

/** @internal */
export function writeQuat(heap: Heap, at: Pointer, value: unknown, path: string): void {
  const given = components(value, QUAT_RULE, path);
  const { length } = given;
  let w: unknown;
  if (length === 4) {
    store(heap, at, given[0], given[1], given[2], path);
    w = given[3];
  } else if (typeof length !== 'number' && 'w' in given) {
    store(heap, at, given.x, given.y, given.z, path);
    w = given.w;
  } else {
    throw mustBe(path, QUAT_RULE, value);
  }
  if (typeof w !== 'number') {
    throw mustBe(path, 'made of numbers', w);
  }
  heap.f32[(at >>> 2) + 3] = w;
}

/** @internal */
export function readVec3({ f32 }: Heap, at: Pointer): Vec3 {
  const index = at >>> 2;
  return [f32[index], f32[index + 1], f32[index + 2]];
}

/** @internal */
export function readQuat({ f32 }: Heap, at: Pointer): Quat {
  const index = at >>> 2;
  return [f32[index], f32[index + 1], f32[index + 2], f32[index + 3]];
}

/** @internal Fills a getter's `out` with the three or four floats at `at`. */
export function fillOut(heap: Heap, at: Pointer, size: 3 | 4, out: unknown): object {
  const { f32 } = heap;
  const index = at >>> 2;
  const x = f32[index];
  const y = f32[index + 1];
  const z = f32[index + 2];
  const w = f32[index + 3];
  const target = components(out, 'an array or an object', 'out');
  const { length } = target;
  if (typeof length !== 'number') {
    target.x = x;
    target.y = y;
    target.z = z;
    if (size === 4) {
      target.w = w;
    }
    return target;
  }
  if (length < size && !Array.isArray(target)) {
    throw mustBe('out', `long enough for ${size} numbers`, out);
  }
  if (typeof target[0] === 'bigint' && ArrayBuffer.isView(target)) {
    throw mustBe('out', 'able to hold numbers', out);
  }
  heap.checkWritable(target, 'out');
  target[0] = x;
  target[1] = y;
  target[2] = z;
  if (size === 4) {
    target[3] = w;
  }
  return target;
}

/** @internal As fillOut, for Euler angles. */
export function fillEulerOut(heap: Heap, at: Pointer, out: unknown): object {
  if (!Array.isArray(out) && !ArrayBuffer.isView(out)) {
    throw mustBe('out', 'an array', out);
  }
  return fillOut(heap, at, 3, out);
}

/** @internal For a vector inside an `out`: fills the one that is there, or makes the first. */
export function refillVec3(heap: Heap, at: Pointer, old: Vec3 | undefined): Vec3 {
  return old === undefined ? readVec3(heap, at) : (fillOut(heap, at, 3, old) as Vec3);
}
