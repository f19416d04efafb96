import type { Pointer } from '../abi.generated.js';
import { invalid } from '../core/check.js';
import { JoysimError } from '../core/error.js';
import type { Heap } from '../core/heap.js';
import { Owner } from '../core/owner.js';

/** The Shape, if there is one, of each JoyShape of an instance. */
const known = new WeakMap<Heap, Map<Pointer, WeakRef<Shape>>>();

function shapesOf(heap: Heap): Map<Pointer, WeakRef<Shape>> {
  const shapes = known.get(heap) ?? new Map();
  known.set(heap, shapes);
  return shapes;
}

function release(heap: Heap, pointer: Pointer): void {
  heap.c.joy_shape_release(pointer);
}

function destroy(heap: Heap, pointer: Pointer): void {
  // Between the collection of a Shape and this call, bodyOptions may have made its successor.
  if (!shapesOf(heap).get(pointer)?.deref()) {
    shapesOf(heap).delete(pointer);
  }
  release(heap, pointer);
}

/**
 * A hull, mesh, compound or heightfield. It never changes, and any number of bodies in any world of
 * its Joysim can share it, each at its own `scale`.
 */
export class Shape {
  readonly #owner: Owner;

  /** @internal Takes over one reference. */
  constructor(heap: Heap, pointer: Pointer) {
    this.#owner = new Owner(heap, 'shape', pointer, destroy);
    shapesOf(heap).set(pointer, new WeakRef(this));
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
    const owner = this.#owner;
    if (!owner.disposed) {
      shapesOf(owner.heap).delete(owner.pointer);
      owner.dispose();
    }
  }

  /** @internal 0 if the value is no Shape. */
  static pointerOf(value: unknown, heap: Heap, path: string): Pointer {
    if (typeof value !== 'object' || value === null || !(#owner in value)) {
      return 0;
    }
    if (value.#owner.heap !== heap) {
      throw invalid(path, 'belongs to another joysim instance; make it again with this one');
    }
    if (value.#owner.disposed) {
      throw new JoysimError('disposed', `${path} has been disposed`, path);
    }
    return value.#owner.pointer;
  }
}

/** @internal The Shape of a JoyShape that something else is keeping alive. */
export function shapeAt(heap: Heap, pointer: Pointer): Shape {
  const shape = shapesOf(heap).get(pointer)?.deref();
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
