import type { Pointer } from '../abi.generated.js';
import type { Heap } from '../core/heap.js';
import { Reference, wrapperAt } from '../core/wrappers.js';

function release(heap: Heap, pointer: Pointer): void {
  heap.c.joy_shape_release(pointer);
}

/**
 * A hull, mesh, compound or heightfield. It never changes, and any number of bodies in any world of
 * its Joysim can share it, each at its own `scale`.
 */
export class Shape {
  readonly #owner: Reference;

  /** @internal Takes over one reference. */
  constructor(heap: Heap, pointer: Pointer) {
    this.#owner = new Reference(this, heap, 'shape', pointer, release);
  }

  /** m³ at scale 1; 0 for a mesh or a heightfield. */
  get volume(): number {
    return this.#owner.heap.c.joy_shape_enclosed_volume(this.#owner.pointer);
  }

  /**
   * Ends this object, and is safe to repeat. Bodies, compounds and checkpoints that have the shape
   * keep it alive. If you forget, the garbage collector does it in time.
   */
  dispose(): void {
    this.#owner.dispose();
  }

  /** @internal 0 if the value is no Shape. */
  static pointerOf(value: unknown, heap: Heap, path: string): Pointer {
    if (typeof value !== 'object' || value === null || !(#owner in value)) {
      return 0;
    }
    return value.#owner.pointerFor(heap, path);
  }
}

/** @internal The Shape of a JoyShape that something else is keeping alive. */
export function shapeAt(heap: Heap, pointer: Pointer): Shape {
  const shape = wrapperAt(heap, pointer) as Shape | undefined;
  if (shape) {
    return shape;
  }
  heap.c.joy_shape_retain(pointer);
  return new Shape(heap, pointer);
}

/** @internal Keeps a JoyShape, or NULL, alive until the heap's `release`. */
export function keepShape(heap: Heap, pointer: Pointer): void {
  if (pointer !== 0) {
    heap.c.joy_shape_retain(pointer);
    heap.keep(pointer, release);
  }
}
