// Ids, types and other names on their way to C.
import type { Pointer } from '../../abi.generated.js';
import { checkLimit, checkString, mustBe } from '../../core/check.js';
import { type Heap, survivesAsCString } from '../../core/heap.js';
import { reserveName } from '../json.js';

const POINTER_BYTES = 4;
const LAST_ASCII = 0x7f;
const MAX_LIST_LENGTH = 0x10000;

/** Reserves a C string, or gives 0 for text that nothing in C can equal. ASCII makes no garbage. */
export function reserveKey(heap: Heap, value: unknown, path: string): Pointer {
  const text = checkString(value, path);
  const at = heap.reserve(text.length + 1);
  const { u8 } = heap;
  for (let i = 0; i < text.length; i++) {
    const code = text.charCodeAt(i);
    if (code === 0 || code > LAST_ASCII) {
      return survivesAsCString(text) ? heap.reserveText(text) : 0;
    }
    u8[at + i] = code;
  }
  u8[at + text.length] = 0;
  return at;
}

export function reserveNames(heap: Heap, list: unknown, path: string): [Pointer, count: number] {
  if (!Array.isArray(list)) {
    throw mustBe(path, 'an array of strings', list);
  }
  const { length } = list;
  checkLimit(length, MAX_LIST_LENGTH, path);
  const at = heap.reserve(length * POINTER_BYTES);
  for (let i = 0; i < length; i++) {
    const name = reserveName(heap, list[i], `${path}[${i}]`);
    heap.i32[(at >>> 2) + i] = name;
  }
  return [at, length];
}

export function readNames(heap: Heap, at: Pointer, count: number): string[] {
  return Array.from({ length: count }, (_, i) =>
    heap.textAt(heap.pointerAt(at + i * POINTER_BYTES)),
  );
}

/** Asks C about a name. The answer for one that C cannot have is 0. */
export function lookUp(
  heap: Heap,
  ask: (owner: Pointer, name: Pointer) => number,
  owner: Pointer,
  name: unknown,
  path: string,
): number {
  const { top } = heap;
  try {
    const at = reserveKey(heap, name, path);
    return at && ask(owner, at);
  } finally {
    heap.release(top);
  }
}
