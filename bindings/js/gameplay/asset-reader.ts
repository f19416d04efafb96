// C reads linked objects through one imported function that catches, so no exception unwinds it.
import {
  type Bool,
  JOY_JSON_MAX_BYTES,
  JoyAssetText,
  JoyStatus,
  type Pointer,
} from '../abi.generated.js';
import { describe } from '../core/check.js';
import { JoysimError } from '../core/error.js';
import type { Heap } from '../core/heap.js';
import { bytesOfText } from './json.js';

/** Gives the text of the file at an asset path, or throws. */
export type AssetReader = (path: string) => string | Uint8Array;

interface Reading {
  heap: Heap;
  read: AssetReader;
  /** What is reserved above this is the last text that C was lent. */
  top: Pointer;
  failure?: { cause: unknown };
}

/** A reader may resolve another level, and so on. Each level takes some of C's stack. */
const MAX_DEPTH = 8;

const readings: Reading[] = [];

/** @internal Makes a call that reads assets and reports to `heap.error`. */
export function withAssets(heap: Heap, read: AssetReader, call: () => JoyStatus): void {
  if (readings.length === MAX_DEPTH) {
    throw new JoysimError('limit-exceeded', `readers are nested more than ${MAX_DEPTH} deep`);
  }
  const reading: Reading = { heap, read, top: heap.top };
  readings.push(reading);
  try {
    if (call() !== JoyStatus.JOY_OK) {
      const cause = reading.failure?.cause;
      const isOutOfMemory = cause instanceof JoysimError && cause.code === 'out-of-memory';
      throw isOutOfMemory ? cause : Object.assign(heap.errorAt(heap.error), reading.failure);
    }
  } finally {
    readings.pop();
    heap.release(reading.top);
  }
}

function lend({ heap, top }: Reading, asset: Pointer, text: Uint8Array): void {
  const bytes = heap.outside(text.subarray(0, JOY_JSON_MAX_BYTES + 1));
  heap.release(top);
  const at = heap.reserveBytes(bytes);
  heap.i32[(asset + JoyAssetText.text) >>> 2] = at;
  heap.i32[(asset + JoyAssetText.size) >>> 2] = bytes.length;
}

/** @internal */
export function readAsset(path: Pointer, asset: Pointer): Bool {
  const reading = readings[readings.length - 1];
  const { heap, read } = reading;
  try {
    lend(reading, asset, bytesOfText(read(heap.textAt(path)), "the reader's result"));
    return 1;
  } catch (cause) {
    reading.failure = { cause };
    try {
      const reason = (cause as Error | null)?.message ?? describe(cause);
      lend(reading, asset, new TextEncoder().encode(reason.replace(/\s+/g, ' ')));
    } catch {
      // The failure is then reported without its reason.
    }
    return 0;
  }
}
