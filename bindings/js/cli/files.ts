import { readFileSync, writeFileSync } from 'node:fs';
import { getSystemErrorMap } from 'node:util';
import { JoyFile, type Pointer } from '../abi.generated.js';
import { JoysimError } from '../core/error.js';
import type { Heap } from '../core/heap.js';

function cannotBe(done: string, name: string, cause: unknown): JoysimError {
  const { errno = 0, message } = cause as NodeJS.ErrnoException;
  const reason = getSystemErrorMap().get(errno)?.[1] ?? message;
  return new JoysimError('invalid-argument', `${name}: cannot be ${done}: ${reason}`);
}

export function readFile(name: string): Uint8Array {
  try {
    return readFileSync(name);
  } catch (cause) {
    throw cannotBe('read', name, cause);
  }
}

export function writeFile(name: string, bytes: Uint8Array): void {
  try {
    writeFileSync(name, bytes);
  } catch (cause) {
    throw cannotBe('written', name, cause);
  }
}

/** Reads a file into the JoyFile at `at`. */
export function loadFile(heap: Heap, at: Pointer, name: string): void {
  const bytes = readFile(name);
  const text = heap.reserveText(name);
  const data = heap.reserveBytes(bytes);
  heap.i32[(at + JoyFile.name) >>> 2] = text;
  heap.i32[(at + JoyFile.data) >>> 2] = data;
  heap.i32[(at + JoyFile.size) >>> 2] = bytes.length;
}
