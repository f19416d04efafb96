// Long lists of numbers, on their way into memory.
import type { Pointer } from '../abi.generated.js';
import { checkAttached, checkLimit, describe, invalid, isTypedArray, mustBe } from './check.js';
import type { Heap } from './heap.js';

const WORD_BYTES = 4;

/** Numbers that growth cannot empty, and their count as it was read once. */
export interface List {
  values: ArrayLike<unknown>;
  length: number;
  path: string;
}

/** Take all of a call's lists before reserving any, since one may be a view of the memory. */
export function takeList(heap: Heap, value: unknown, most: number, path: string): List {
  const values = value as ArrayLike<unknown>;
  const length = typeof value === 'object' && value !== null ? values.length : -1;
  if (!Number.isInteger(length) || length < 0) {
    throw mustBe(path, 'an array or a typed array', value);
  }
  checkLimit(length, most, path);
  return { values: heap.outside(checkAttached(values, path)), length, path };
}

function badItem(path: string, rule: string, item: unknown, index: number): Error {
  return invalid(path, `must be made of ${rule}, got ${describe(item)} at index ${index}`);
}

export function reserveFloats(heap: Heap, { values, length, path }: List): Pointer {
  const at = heap.reserve(length * WORD_BYTES);
  if (length > 0 && isTypedArray(values, 'Float32Array') && values.length === length) {
    heap.f32.set(values, at >>> 2);
    return at;
  }
  for (let i = 0; i < length; i++) {
    const item = values[i];
    if (typeof item !== 'number') {
      throw badItem(path, 'numbers', item, i);
    }
    heap.f32[(at >>> 2) + i] = item;
  }
  return at;
}

export function reserveDoubles(heap: Heap, { values, length, path }: List): Pointer {
  const at = heap.reserve(length * Float64Array.BYTES_PER_ELEMENT);
  if (ArrayBuffer.isView(values) && values.length === length && typeof values[0] === 'number') {
    heap.f64.set(values as ArrayLike<number>, at >>> 3);
    return at;
  }
  for (let i = 0; i < length; i++) {
    const item = values[i];
    if (typeof item !== 'number') {
      throw badItem(path, 'numbers', item, i);
    }
    heap.f64[(at >>> 3) + i] = item;
  }
  return at;
}

export function reserveIndices(heap: Heap, { values, length, path }: List): Pointer {
  const at = heap.reserve(length * WORD_BYTES);
  if (length > 0 && isTypedArray(values, 'Uint32Array') && values.length === length) {
    heap.i32.set(values, at >>> 2);
    return at;
  }
  for (let i = 0; i < length; i++) {
    const item = values[i];
    if (typeof item !== 'number' || item >>> 0 !== item) {
      throw badItem(path, 'whole numbers from 0 to 2^32 - 1', item, i);
    }
    heap.i32[(at >>> 2) + i] = item;
  }
  return at;
}
