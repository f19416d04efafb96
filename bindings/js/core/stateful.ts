import { JoyStateful, JoyStatus, type Pointer } from '../abi.generated.js';
import { checkTypedArray, mustBe } from './check.js';
import { Checkpoint, pointerOrNull, readHash, type Stateful } from './checkpoint.js';
import type { Destroy, Heap } from './heap.js';
import { Reference, wrapperAt } from './wrappers.js';

type Wrapper<Made> = new (heap: Heap, pointer: Pointer) => Made;

function release(heap: Heap, pointer: Pointer): void {
  heap.c.joy_stateful_release(pointer);
}

/** What structures and the like share: state of their own, which can also be part of a world's. */
export class StatefulObject implements Stateful {
  /** @internal */
  protected readonly owner: Reference;

  /** @internal Takes over one reference to a JoyStateful. */
  constructor(heap: Heap, pointer: Pointer, kind: string, end: Destroy = release) {
    this.owner = new Reference(this, heap, kind, pointer, end);
  }

  hash(at?: Checkpoint): string {
    const { heap, pointer } = this.owner;
    this.check(heap.c.joy_stateful_hash(pointer, pointerOrNull(at, heap, 'at'), heap.result));
    return readHash(heap, heap.result);
  }

  checkpoint(reuse?: Checkpoint): Checkpoint {
    const { heap, pointer } = this.owner;
    heap.i32[heap.result >>> 2] = pointerOrNull(reuse, heap, 'reuse');
    this.check(heap.c.joy_stateful_checkpoint(pointer, heap.result));
    return reuse ?? new Checkpoint(heap, heap.pointerAt(heap.result));
  }

  /** Throws 'conflict' while this is part of a world: restore that instead. */
  restore(checkpoint: Checkpoint): void {
    const { heap, pointer } = this.owner;
    const from = Checkpoint.pointerOf(checkpoint, heap, 'checkpoint');
    this.check(heap.c.joy_stateful_restore(pointer, from));
  }

  save(at?: Checkpoint): Uint8Array<ArrayBuffer> {
    const { heap, pointer } = this.owner;
    this.check(heap.c.joy_stateful_save(pointer, pointerOrNull(at, heap, 'at'), heap.result));
    return heap.takeBytes(heap.result);
  }

  /** Safe to repeat. A world that this is part of keeps what it needs. */
  dispose(): void {
    this.owner.dispose();
  }

  /** @internal */
  protected check(status: JoyStatus): void {
    if (status !== JoyStatus.JOY_OK) {
      throw this.owner.heap.errorAt(this.owner.pointer + JoyStateful.error);
    }
  }

  /** @internal The pointer of an argument that must be a `Type`, which `rule` says in words. */
  static pointerOf(
    value: unknown,
    Type: Wrapper<StatefulObject>,
    rule: string,
    heap: Heap,
    path: string,
  ): Pointer {
    if (!(value instanceof Type)) {
      throw mustBe(path, rule, value);
    }
    return value.owner.pointerFor(heap, path);
  }
}

/** @internal The object for a JoyStateful that something else is keeping alive. */
export function statefulAt<Made>(heap: Heap, pointer: Pointer, Type: Wrapper<Made>): Made {
  const known = wrapperAt(heap, pointer);
  if (known) {
    return known as Made;
  }
  heap.c.joy_stateful_retain(pointer);
  return new Type(heap, pointer);
}

/** @internal `load` is the C function that takes bytes, their count, a result and an error. */
export function loadStateful<Made>(
  heap: Heap,
  saved: Uint8Array,
  load: (saved: Pointer, size: number, result: Pointer, error: Pointer) => JoyStatus,
  Type: Wrapper<Made>,
  path = 'saved',
): Made {
  const { top } = heap;
  const bytes = heap.outside(checkTypedArray(saved, 'Uint8Array', 0, path));
  try {
    heap.check(load(heap.reserveBytes(bytes), bytes.length, heap.result, heap.error));
    return new Type(heap, heap.pointerAt(heap.result));
  } finally {
    heap.release(top);
  }
}
