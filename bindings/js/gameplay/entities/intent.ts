import {
  JOY_MAX_INTENT_VALUES,
  JoyIntent,
  JoyIntentValue,
  type Pointer,
} from '../../abi.generated.js';
import { checkLimit, checkObject, mustBe } from '../../core/check.js';
import type { Heap } from '../../core/heap.js';
import { reserveName } from '../json.js';
import type { Host } from './host.js';
import { reserveKey } from './text.js';

/** Up to 256 finite numbers and booleans by name: an object, a Map or an entity's controlIntent. */
export type Intent =
  | Readonly<Record<string, number | boolean>>
  | ReadonlyMap<string, number | boolean>
  | ControlIntent;

/** What an entity is told to do. It is a view, so it always gives the present values. */
export class ControlIntent {
  readonly #host: Host;
  readonly #handle: number;

  /** @internal */
  constructor(host: Host, handle: number) {
    this.#host = host;
    this.#handle = handle;
  }

  /** A boolean reads as 1 or 0, and a missing name as 0. */
  number(name: string): number {
    const { heap, pointer } = this.#host;
    const { top } = heap;
    try {
      const at = reserveKey(heap, name, 'name');
      return at && heap.c.joy_entity_intent_number(pointer, this.#handle, at);
    } finally {
      heap.release(top);
    }
  }

  /** Any number but 0 reads as true, and a missing name as false. */
  flag(name: string): boolean {
    return this.number(name) !== 0;
  }

  /** The names and values, in order. */
  [Symbol.iterator](): Iterator<[name: string, value: number | boolean]> {
    const { heap, pointer } = this.#host;
    const { c, result } = heap;
    const entries: [string, number | boolean][] = [];
    while (c.joy_entity_intent_value(pointer, this.#handle, entries.length, result)) {
      const value = heap.f64[(result + JoyIntentValue.value) >>> 3];
      entries.push([
        heap.textAt(heap.pointerAt(result + JoyIntentValue.name)),
        heap.u8[result + JoyIntentValue.is_flag] ? value !== 0 : value,
      ]);
    }
    return entries.values();
  }

  toJSON(): Record<string, number | boolean> {
    return Object.fromEntries(this);
  }
}

function append(heap: Heap, intent: Pointer, name: unknown, value: unknown): void {
  if (typeof value !== 'number' && typeof value !== 'boolean') {
    throw mustBe(`intent.${String(name)}`, 'a number or a boolean', value);
  }
  const text = reserveKey(heap, name, 'intent') || reserveName(heap, name, 'intent');
  const count = ++heap.i32[(intent + JoyIntent.count) >>> 2];
  checkLimit(count, JOY_MAX_INTENT_VALUES, 'intent');
  const at = heap.pointerAt(intent + JoyIntent.values) + (count - 1) * JoyIntentValue.SIZE;
  heap.i32[(at + JoyIntentValue.name) >>> 2] = text;
  heap.f64[(at + JoyIntentValue.value) >>> 3] = +value;
  heap.u8[at + JoyIntentValue.is_flag] = typeof value === 'boolean' ? 1 : 0;
}

/** @internal Fills the JoyIntent there, with values that last until the next release. */
export function writeIntent(heap: Heap, at: Pointer, intent: unknown): Pointer {
  checkObject(intent, 'intent');
  const values = heap.reserve(JOY_MAX_INTENT_VALUES * JoyIntentValue.SIZE);
  heap.i32[(at + JoyIntent.values) >>> 2] = values;
  heap.i32[(at + JoyIntent.count) >>> 2] = 0;
  if (Symbol.iterator in intent) {
    for (const entry of intent as Iterable<unknown[] | undefined>) {
      append(heap, at, entry?.[0], entry?.[1]);
    }
  } else {
    for (const name in intent) {
      append(heap, at, name, (intent as Record<string, unknown>)[name]);
    }
  }
  return at;
}
