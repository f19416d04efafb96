// Documents on their way to C, as UTF-8 JSON.
import { JOY_JSON_MAX_BYTES, JOY_JSON_MAX_DEPTH, type Pointer } from '../abi.generated.js';
import { checkString, describe, isTypedArray, kindOf, mustBe } from '../core/check.js';
import { JoysimError, type JoysimErrorCode } from '../core/error.js';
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

/** JSON.stringify, but what it would silently drop or turn into null is refused by its path. */
function stringify(document: unknown, root = ''): string {
  const holders: unknown[] = [];
  const keys: string[] = [];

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
function encode(text: string): Uint8Array {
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
  return new TextEncoder().encode(text);
}

export function bytesOfText(text: unknown, path: string): Uint8Array {
  if (typeof text === 'string') {
    return encode(text);
  }
  if (isTypedArray(text, 'Uint8Array')) {
    return text;
  }
  throw mustBe(path, 'a string or a Uint8Array', text);
}

/** Any JSON value. A fault's path starts with `path`. */
export function bytesOfValue(value: unknown, path: string): Uint8Array {
  return new TextEncoder().encode(stringify(value, path));
}

/** Lends `use` a copy of the JSON in C's memory. */
export function withJson<Result>(
  heap: Heap,
  json: Uint8Array,
  use: (text: Pointer, size: number) => Result,
): Result {
  const { top } = heap;
  // One byte past the limit is enough for C to refuse the rest.
  const bytes = heap.outside(json.subarray(0, JOY_JSON_MAX_BYTES + 1));
  try {
    return use(heap.reserveBytes(bytes), bytes.length);
  } finally {
    heap.release(top);
  }
}

/** Reserves an id, a key or a path as a C string. */
export function reserveName(heap: Heap, name: unknown, path: string): Pointer {
  const text = checkString(name, path);
  if (!survivesAsCString(text)) {
    throw mustBe(path, 'text without a NUL or a lone surrogate', text);
  }
  return heap.reserveText(text);
}

/** Decodes and frees the JoyBytes at `heap.result`. */
export function takeText(heap: Heap): string {
  return decode(heap.takeBytes(heap.result));
}

export function bytesOfData(document: unknown, path: string): Uint8Array {
  if (kindOf(document) !== 'Object') {
    throw mustBe(path, 'an object', document);
  }
  return new TextEncoder().encode(stringify(document as object));
}
