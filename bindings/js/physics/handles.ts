import { JOY_NO_KEY, type Pointer } from '../abi.generated.js';
import { mustBe } from '../core/check.js';
import type { Heap } from '../core/heap.js';

/**
 * A plain integer below 2^53. It means nothing to another world, another peer or a loaded copy, and
 * one issued after a checkpoint may be issued again after restoring it. Use a `key` there.
 *
 * With a stale or foreign handle a change throws 'unknown-handle', a removal gives false, and a
 * query gives null, 0, false or [].
 */
export type Body = number & { readonly __brand: 'Body' };

/** As a Body, for a joint. One is never taken for the other. */
export type Joint = number & { readonly __brand: 'Joint' };

/** @internal Whether the number names a live body is for C to say. */
export function checkBody(value: unknown, path = 'body'): number {
  if (typeof value !== 'number') {
    throw mustBe(path, 'a body handle', value);
  }
  return value;
}

/** @internal */
export function checkJoint(value: unknown): number {
  if (typeof value !== 'number') {
    throw mustBe('joint', 'a joint handle', value);
  }
  return value;
}

/** @internal Checked here, because C takes one negative number to mean that there is no key. */
export function writeKey(heap: Heap, at: Pointer, value: unknown, path: string): void {
  if (typeof value !== 'number' || !Number.isSafeInteger(value) || value < 0) {
    throw mustBe(path, 'a whole number from 0 to 2^53 - 1', value);
  }
  heap.f64[at >>> 3] = value;
}

/** @internal */
export function readHandles<Handle extends Body | Joint>(
  { f64 }: Heap,
  at: Pointer,
  count: number,
): Handle[] {
  const handles: Handle[] = [];
  for (let i = 0; i < count; i++) {
    handles.push(f64[(at >>> 3) + i] as Handle);
  }
  return handles;
}

/** @internal */
export function bodyOrNull(id: number): Body | null {
  return id === 0 ? null : (id as Body);
}

/** @internal */
export function keyOrNull(key: number): number | null {
  return key === JOY_NO_KEY ? null : key;
}
