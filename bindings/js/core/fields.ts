// Options objects, described as tables and written over a C struct that holds the defaults.
import type { Pointer } from '../abi.generated.js';
import {
  checkBoolean,
  checkCount,
  checkMask,
  checkNumber,
  checkOptions,
  checkString,
  mustBe,
} from './check.js';
import { type Heap, survivesAsCString } from './heap.js';
import { readVec3 } from './vectors.js';

export type Writer = (heap: Heap, at: Pointer, value: unknown, path: string) => void;

/** Each option's writer and offset, in the order of checking. */
export type Fields<Options> = {
  readonly [Name in keyof Options]-?: readonly [write: Writer, offset: number, isRequired?: true];
};

export const REQUIRED = true;

/**
 * Writes the options that are given or required. `prefix` goes before a name in an error's path.
 */
export function writeFields<Options>(
  heap: Heap,
  at: Pointer,
  options: Options,
  fields: Fields<Options>,
  path: string,
  prefix = '',
): void {
  checkOptions(options, fields, path, prefix);
  for (const name in fields) {
    const value = options[name];
    const field = fields[name];
    if (value !== undefined || field[2]) {
      field[0](heap, at + field[1], value, prefix + name);
    }
  }
}

export function writeFloat(heap: Heap, at: Pointer, value: unknown, path: string): void {
  heap.f32[at >>> 2] = checkNumber(value, path);
}

export function writeDouble(heap: Heap, at: Pointer, value: unknown, path: string): void {
  heap.f64[at >>> 3] = checkNumber(value, path);
}

export function writeCount(heap: Heap, at: Pointer, value: unknown, path: string): void {
  heap.i32[at >>> 2] = checkCount(value, path);
}

export function writeMask(heap: Heap, at: Pointer, value: unknown, path: string): void {
  heap.i32[at >>> 2] = checkMask(value, path);
}

export function writeBoolean(heap: Heap, at: Pointer, value: unknown, path: string): void {
  heap.u8[at] = checkBoolean(value, path) ? 1 : 0;
}

export function checkCString(value: unknown, path: string): string {
  const text = checkString(value, path);
  if (!survivesAsCString(text)) {
    throw mustBe(path, 'text without a NUL or a lone surrogate', text);
  }
  return text;
}

/** A pointer to a C string, which is reserved. */
export function writeText(heap: Heap, at: Pointer, value: unknown, path: string): void {
  const text = heap.reserveText(checkCString(value, path));
  heap.i32[at >>> 2] = text;
}

/** Two floats, or what `write` writes. `rule` says what they are. */
export function writePair(
  heap: Heap,
  at: Pointer,
  value: unknown,
  path: string,
  rule: string,
  write: Writer = writeFloat,
  bytesEach: number = Float32Array.BYTES_PER_ELEMENT,
): void {
  const pair = value as ArrayLike<unknown> | null | undefined;
  if (typeof pair !== 'object' || pair?.length !== 2) {
    throw mustBe(path, rule, value);
  }
  write(heap, at, pair[0], path);
  write(heap, at + bytesEach, pair[1], path);
}

/** For a value that counts only if the bool at `flag` is set. Both offsets are in one struct. */
export function flagged(flag: number, write: Writer, offset: number): [Writer, number] {
  const writeBoth: Writer = (heap, at, value, path) => {
    write(heap, at + offset, value, path);
    heap.u8[at + flag] = 1;
  };
  return [writeBoth, 0];
}

/** As flagged, and null clears the flag. */
export function removable(flag: number, write: Writer, offset: number): [Writer, number] {
  const writeBoth: Writer = (heap, at, value, path) => {
    if (value !== null) {
      write(heap, at + offset, value, path);
    }
    heap.u8[at + flag] = value === null ? 0 : 1;
  };
  return [writeBoth, 0];
}

/** Reads the fields of the struct there. It is for calls that may make garbage. */
export function readerAt(heap: Heap, at: Pointer) {
  return {
    boolean: (offset: number) => heap.u8[at + offset] !== 0,
    unsigned: (offset: number) => heap.i32[(at + offset) >>> 2] >>> 0,
    float: (offset: number) => heap.f32[(at + offset) >>> 2],
    double: (offset: number) => heap.f64[(at + offset) >>> 3],
    vector: (offset: number) => readVec3(heap, at + offset),
  };
}
