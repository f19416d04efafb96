import { createReadStream, readFileSync, writeFileSync } from 'node:fs';
import { JOY_JSON_MAX_BYTES, JoyFile, type Pointer } from '../abi.generated.js';
import { JoysimError } from '../core/error.js';
import type { Heap } from '../core/heap.js';

function cannotBe(done: string, name: string, cause: unknown): JoysimError {
  // "ENOENT: no such file or directory, open 'x'". Bun has no util.getSystemErrorMap.
  const reason = (cause as Error).message.replace(/^E[A-Z\d]+: ([^,]+),.*/s, '$1');
  return new JoysimError('invalid-argument', `${name}: cannot be ${done}: ${reason}`);
}

export function readFile(name: string): Uint8Array {
  try {
    return readFileSync(name);
  } catch (cause) {
    throw cannotBe('read', name, cause);
  }
}

/** Stops one byte past the limit of a document, which is enough for C to refuse it. */
export async function readDocument(name: string): Promise<Uint8Array> {
  try {
    return Buffer.concat(await createReadStream(name, { end: JOY_JSON_MAX_BYTES }).toArray());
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

/** Fills in the JoyFile at `at`. */
export function writeJoyFile(heap: Heap, at: Pointer, name: string, bytes: Uint8Array): void {
  const text = heap.reserveText(name);
  const data = heap.reserveBytes(bytes);
  heap.i32[(at + JoyFile.name) >>> 2] = text;
  heap.i32[(at + JoyFile.data) >>> 2] = data;
  heap.i32[(at + JoyFile.size) >>> 2] = bytes.length;
}
