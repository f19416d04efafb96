import type { Pointer } from '../abi.generated.js';
import { invalid, mustBe } from './check.js';
import { JoysimError } from './error.js';
import type { Heap } from './heap.js';
import { Owner } from './owner.js';

/** What can be hashed, rewound and saved. */
export interface Stateful {
  /**
   * 16 hex digits over all that decides the future, now or at a checkpoint. Equal on every platform
   * and at every frame rate.
   */
  hash(at?: Checkpoint): string;
  /** An in-process copy for rollback. Pass an old one to reuse its memory. */
  checkpoint(reuse?: Checkpoint): Checkpoint;
  /**
   * Goes back to a checkpoint. Handles are as they were, and the same calls then give the same
   * handles. The accumulator is left alone.
   */
  restore(checkpoint: Checkpoint): void;
  /** Portable, versioned and self-contained bytes of the state now, or at a checkpoint. */
  save(at?: Checkpoint): Uint8Array<ArrayBuffer>;
  /** Frees everything. Safe to repeat. */
  dispose(): void;
}

function destroy(heap: Heap, pointer: Pointer): void {
  heap.c.joy_checkpoint_destroy(pointer);
}

/** A copy of one owner's state. It has its own life, and needs its own dispose(). */
export class Checkpoint {
  readonly #owner: Owner;
  #isLent = false;

  /** @internal */
  constructor(heap: Heap, pointer: Pointer) {
    this.#owner = new Owner(heap, 'checkpoint', pointer, destroy);
  }

  /** The bytes of state that it holds, counting those that it shares with other checkpoints. */
  get byteLength(): number {
    return this.#owner.heap.c.joy_checkpoint_byte_length(this.#owner.pointer);
  }

  /** Safe to repeat. */
  dispose(): void {
    this.#checkFree();
    this.#owner.dispose();
  }

  #checkFree(): void {
    if (this.#isLent) {
      throw new JoysimError('busy', 'the checkpoint is in use by the call that runs this hook');
    }
  }

  /** @internal While C reads or fills it and runs hooks, those may not touch it. */
  lend(isLent: boolean): void {
    this.#isLent = isLent;
  }

  /** @internal */
  static pointerOf(value: unknown, heap: Heap, path: string): Pointer {
    if (typeof value !== 'object' || value === null || !(#owner in value)) {
      throw mustBe(path, 'a checkpoint', value);
    }
    if (value.#owner.heap !== heap) {
      throw invalid(path, 'belongs to another joysim instance; use save() to move state');
    }
    value.#checkFree();
    return value.#owner.pointer;
  }
}

/** @internal */
export function pointerOrNull(
  checkpoint: Checkpoint | undefined,
  heap: Heap,
  path: string,
): Pointer {
  return checkpoint === undefined ? 0 : Checkpoint.pointerOf(checkpoint, heap, path);
}

/** @internal The uint64_t there, as 16 hex digits. */
export function readHash({ i32 }: Heap, at: Pointer): string {
  const half = (index: number) => (i32[index] >>> 0).toString(16).padStart(8, '0');
  return half((at >>> 2) + 1) + half(at >>> 2);
}
