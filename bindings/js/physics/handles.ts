import { JOY_NO_KEY } from '../abi.generated.js';
import { mustBe } from '../core/check.js';

/**
 * A plain integer below 2^53. It means nothing to another world, another peer or a loaded copy, and
 * one issued after a checkpoint may be issued again after restoring it. Use a `key` there.
 *
 * With a stale or foreign handle a change throws 'unknown-handle', a removal gives false, and a
 * query gives null, 0, false or [].
 */
export type Body = number & { readonly __brand: 'Body' };

/** @internal Whether the number names a live body is for C to say. */
export function checkBody(value: unknown, path = 'body'): number {
  if (typeof value !== 'number') {
    throw mustBe(path, 'a body handle', value);
  }
  return value;
}

/** @internal */
export function bodyOrNull(id: number): Body | null {
  return id === 0 ? null : (id as Body);
}

/** @internal */
export function keyOrNull(key: number): number | null {
  return key === JOY_NO_KEY ? null : key;
}
