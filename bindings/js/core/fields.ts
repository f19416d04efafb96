// Options objects, described as tables and written over a C struct that holds the defaults.
import type { Pointer } from '../abi.generated.js';
import { checkBoolean, checkCount, checkMask, checkNumber, checkOptions } from './check.js';
import type { Heap } from './heap.js';

export type Writer = (heap: Heap, at: Pointer, value: unknown, path: string) => void;

/** Each option's writer and offset, in the order of checking. */
export type Fields<Options> = {
  readonly [Name in keyof Options]-?: readonly [write: Writer, offset: number];
};

/** Writes the options that are not undefined. `prefix` goes before each name in an error's path. */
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
    if (value !== undefined) {
      const field = fields[name];
      field[0](heap, at + field[1], value, prefix + name);
    }
  }
}

export function writeFloat(heap: Heap, at: Pointer, value: unknown, path: string): void {
  heap.f32[at >>> 2] = checkNumber(value, path);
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
