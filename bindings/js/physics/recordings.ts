import { JoyDivergence, JoyDivergenceKind } from '../abi.generated.js';
import { checkTypedArray } from '../core/check.js';
import type { Heap } from '../core/heap.js';
import { keyOrNull } from './handles.js';
import { adoptWorld, type PhysicsWorld } from './world.js';

/** Where two recordings first part. */
export interface Divergence {
  /**
   * 'start': they begin in different states. 'input': the games made different calls. 'result': the
   * same calls gave different results. 'length': they agree until one of them ends.
   */
  kind: 'start' | 'input' | 'result' | 'length';
  /** Fixed steps completed before the call or step that differs. */
  tick: number;
  /** Of the body at fault, if it is known. For a result, that takes detailed recordings. */
  slot: number | null;
  key: number | null;
  field: string | null;
  /** All of the above, and both values, in one line. */
  message: string;
}

const KINDS: Record<JoyDivergenceKind, Divergence['kind'] | null> = {
  [JoyDivergenceKind.JOY_DIVERGENCE_NONE]: null,
  [JoyDivergenceKind.JOY_DIVERGENCE_START]: 'start',
  [JoyDivergenceKind.JOY_DIVERGENCE_INPUT]: 'input',
  [JoyDivergenceKind.JOY_DIVERGENCE_RESULT]: 'result',
  [JoyDivergenceKind.JOY_DIVERGENCE_LENGTH]: 'length',
};

/** @internal */
export function replay(heap: Heap, recording: Uint8Array): PhysicsWorld {
  const { c, top } = heap;
  const bytes = heap.outside(checkTypedArray(recording, 'Uint8Array', 0, 'recording'));
  try {
    const at = heap.reserveBytes(bytes);
    return adoptWorld(heap, c.joy_replay(at, bytes.length, heap.result, 0, heap.error));
  } finally {
    heap.release(top);
  }
}

/** @internal */
export function diverge(heap: Heap, a: Uint8Array, b: Uint8Array): Divergence | null {
  const { c, top, result } = heap;
  const first = heap.outside(checkTypedArray(a, 'Uint8Array', 0, 'a'));
  const second = heap.outside(checkTypedArray(b, 'Uint8Array', 0, 'b'));
  try {
    const firstAt = heap.reserveBytes(first);
    const secondAt = heap.reserveBytes(second);
    heap.check(c.joy_diverge(firstAt, first.length, secondAt, second.length, result, heap.error));
  } finally {
    heap.release(top);
  }
  const kind = KINDS[heap.i32[(result + JoyDivergence.kind) >>> 2] as JoyDivergenceKind];
  const slot = heap.i32[(result + JoyDivergence.slot) >>> 2];
  return (
    kind && {
      kind,
      tick: heap.f64[(result + JoyDivergence.tick) >>> 3],
      slot: slot < 0 ? null : slot,
      key: keyOrNull(heap.f64[(result + JoyDivergence.key) >>> 3]),
      field: heap.textAt(result + JoyDivergence.field) || null,
      message: heap.textAt(result + JoyDivergence.message),
    }
  );
}
