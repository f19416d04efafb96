// Documents on their way to C, as UTF-8 JSON.
import {
  JOY_JSON_MAX_BYTES,
  JOY_JSON_MAX_DEPTH,
  JoyBytes,
  type Pointer,
} from '../abi.generated.js';
import { checkAttached, describe, isTypedArray, kindOf, mustBe } from '../core/check.js';
import { JoysimError, type JoysimErrorCode } from '../core/error.js';
import { checkCString } from '../core/fields.js';
import { decode, type Heap, survivesAsCString } from '../core/heap.js';

function isLostInJson(value: unknown, inArray: boolean): boolean {
  switch (typeof value) {
    case 'string':
    case 'boolean':
      return false;
    case 'number':
      return !Number.isFinite(value);
    case 'undefined':
      return inArray;
    case 'object':
      return value !== null && !Array.isArray(value) && kindOf(value) !== 'Object';
    default:
      return true;
  }
}

/** A lower bound on what the value adds to the text, apart from the values within it. */
function leastBytesOf(value: unknown): number {
  return typeof value === 'string' || Array.isArray(value) ? value.length + 1 : 0;
}

/** JSON.stringify, but what it would silently drop or turn into null is refused by its path. */
function stringify(document: unknown, root = ''): string {
  const holders: unknown[] = [];
  const keys: string[] = [];
  let leastBytes = 0;

  function refuse(code: JoysimErrorCode, complaint: string, depth = keys.length): JoysimError {
    let path = root;
    for (let i = 1; i < depth; i++) {
      path += Array.isArray(holders[i - 1]) ? `[${keys[i]}]` : `${path ? '.' : ''}${keys[i]}`;
    }
    return new JoysimError(code, `${path || 'the document'} ${complaint}`, path);
  }

  return JSON.stringify(document, function (this: unknown, key: string, value: unknown) {
    while (holders.length > 0 && holders.at(-1) !== this) {
      holders.pop();
    }
    keys.length = holders.length;
    keys.push(key);
    if (isLostInJson(value, Array.isArray(this))) {
      const rule = typeof value === 'number' ? 'a finite number' : 'a JSON value';
      throw refuse('invalid-document', `must be ${rule}, got ${describe(value)}`);
    }
    // C would refuse it too, if JSON.stringify did not run out of room first.
    if (value !== undefined) {
      leastBytes += leastBytesOf(value) + (Array.isArray(this) ? 0 : key.length);
    }
    if (leastBytes > JOY_JSON_MAX_BYTES) {
      throw refuse(
        'limit-exceeded',
        `is larger than the limit of ${JOY_JSON_MAX_BYTES >> 20} MiB`,
        0,
      );
    }
    // C would refuse it too, but by its place in a text that the caller has never seen.
    if (!survivesAsCString(key) || (typeof value === 'string' && !survivesAsCString(value))) {
      throw refuse('invalid-document', 'must not hold a NUL or a lone surrogate');
    }
    if (typeof value === 'object' && value !== null) {
      if (holders.includes(value)) {
        throw refuse('invalid-document', 'contains itself');
      }
      // C would refuse it too, if JSON.stringify did not overflow the stack first.
      if (holders.push(value) > JOY_JSON_MAX_DEPTH) {
        throw refuse('limit-exceeded', `is nested more than ${JOY_JSON_MAX_DEPTH} levels deep`, 0);
      }
    }
    return value;
  });
}

/** TextEncoder would replace a lone surrogate without a word. */
function checkSurrogates(text: string): string {
  const isWellFormed = (text as { isWellFormed?(): boolean }).isWellFormed?.();
  const index = isWellFormed ? -1 : text.search(/\p{Surrogate}/u);
  if (index >= 0) {
    const lines = text.slice(0, index).split('\n');
    const column = [...lines[lines.length - 1]].length + 1;
    throw new JoysimError(
      'invalid-document',
      `line ${lines.length}, column ${column}: a lone surrogate is not valid text`,
    );
  }
  return text;
}

export function checkText(text: unknown, path: string): string | Uint8Array {
  if (typeof text === 'string') {
    return checkSurrogates(text);
  }
  if (isTypedArray(text, 'Uint8Array')) {
    return checkAttached(text, path);
  }
  throw mustBe(path, 'a string or a Uint8Array', text);
}

export function bytesOfText(text: unknown, path: string): Uint8Array {
  const checked = checkText(text, path);
  return typeof checked === 'string' ? new TextEncoder().encode(checked) : checked;
}

/** Any JSON value. A fault's path starts with `path`. */
export function bytesOfValue(value: unknown, path: string): Uint8Array {
  return new TextEncoder().encode(stringify(value, path));
}

/** Gives the address and size. One byte past the limit is enough for C to refuse the rest. */
function reserveJson(heap: Heap, json: string | Uint8Array): [Pointer, number] {
  if (typeof json !== 'string') {
    const bytes = heap.outside(json.subarray(0, JOY_JSON_MAX_BYTES + 1));
    return [heap.reserveBytes(bytes), bytes.length];
  }
  // Straight into place if it is ASCII, as most is. A large copy would hasten a garbage collection.
  const { top } = heap;
  const size = Math.min(json.length, JOY_JSON_MAX_BYTES + 1);
  const at = heap.reserve(size);
  const { read } = new TextEncoder().encodeInto(json, heap.u8.subarray(at, at + size));
  if (read === size) {
    return [at, size];
  }
  heap.release(top);
  return reserveJson(heap, new TextEncoder().encode(json.slice(0, size)));
}

/** Lends `use` a copy of the JSON in C's memory. */
export function withJson<Result>(
  heap: Heap,
  json: string | Uint8Array,
  use: (text: Pointer, size: number) => Result,
): Result {
  const { top } = heap;
  try {
    return use(...reserveJson(heap, json));
  } finally {
    heap.release(top);
  }
}

/** Reserves an id, a key or a path as a C string. */
export function reserveName(heap: Heap, name: unknown, path: string): Pointer {
  return heap.reserveText(checkCString(name, path));
}

/** Decodes and frees the JoyBytes at `heap.result`. */
export function takeText(heap: Heap): string {
  const data = heap.pointerAt(heap.result + JoyBytes.data);
  try {
    return decode(heap.u8.subarray(data, data + heap.i32[(heap.result + JoyBytes.size) >>> 2]));
  } finally {
    heap.c.joy_bytes_free(heap.result);
  }
}

export function bytesOfData(document: unknown, path: string): Uint8Array {
  if (kindOf(document) !== 'Object') {
    throw mustBe(path, 'an object', document);
  }
  return new TextEncoder().encode(stringify(document as object));
}
