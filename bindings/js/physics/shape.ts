import { JoySdfFacts, type Pointer } from '../abi.generated.js';
import { readerAt } from '../core/fields.js';
import type { Heap } from '../core/heap.js';
import { reserveVec3, type Vec3, type Vec3Like } from '../core/vectors.js';
import { Reference, wrapperAt } from '../core/wrappers.js';

function release(heap: Heap, pointer: Pointer): void {
  heap.c.joy_shape_release(pointer);
}

/**
 * A hull, mesh, compound, heightfield or SDF. It never changes, and any number of bodies in any world of
 * its Joysim can share it, each at its own `scale`.
 */
export class Shape {
  readonly #owner: Reference;

  /** @internal Takes over one reference. */
  constructor(heap: Heap, pointer: Pointer) {
    this.#owner = new Reference(this, heap, 'shape', pointer, release);
  }

  /** @internal */
  protected get owner(): Reference {
    return this.#owner;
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

/** A signed distance field, which may be hollow or have holes and still be dynamic. Lengths are at scale 1. */
export class SdfShape extends Shape {
  /** From a point of the shape's own space to its surface; negative inside. */
  distance(point: Vec3Like): number {
    const heap = this.owner.liveHeap;
    const { top, result } = heap;
    try {
      const at = reserveVec3(heap, point, 'point');
      heap.check(heap.c.joy_shape_sdf_distance(this.owner.pointer, at, result, heap.error));
      return heap.f32[result >>> 2];
    } finally {
      heap.release(top);
    }
  }

  /** At scale 1. */
  get localBounds(): { min: Vec3; max: Vec3 } {
    const { vector } = this.#facts();
    return { min: vector(JoySdfFacts.min), max: vector(JoySdfFacts.max) };
  }

  /** In the shape's own space, at scale 1. */
  get centerOfMass(): Vec3 {
    return this.#facts().vector(JoySdfFacts.center_of_mass);
  }

  /** False for a torus and for any baked shape. A convex one collides as its plain primitive does. */
  get isConvex(): boolean {
    return this.#facts().boolean(JoySdfFacts.is_convex);
  }

  /** How many points of its surface look for contacts. A convex shape needs none. */
  get seedCount(): number {
    return this.#facts().unsigned(JoySdfFacts.seed_count);
  }

  /** The size of a baked shape's grid; 0 for a primitive. */
  get fieldBytes(): number {
    return this.#facts().unsigned(JoySdfFacts.field_bytes);
  }

  /** Portable and versioned. Read it back with sim.loadSdfShape. */
  save(): Uint8Array<ArrayBuffer> {
    const { heap, pointer } = this.owner;
    heap.check(heap.c.joy_shape_save_sdf(pointer, heap.result, heap.error));
    return heap.takeBytes(heap.result);
  }

  #facts(): ReturnType<typeof readerAt> {
    const { heap, pointer } = this.owner;
    heap.c.joy_shape_sdf_facts(pointer, heap.result);
    return readerAt(heap, heap.result);
  }
}

/** @internal The Shape of a JoyShape that something else is keeping alive. */
export function shapeAt(heap: Heap, pointer: Pointer): Shape {
  const shape = wrapperAt(heap, pointer) as Shape | undefined;
  if (shape) {
    return shape;
  }
  heap.c.joy_shape_retain(pointer);
  return new (heap.c.joy_shape_sdf_facts(pointer, 0) ? SdfShape : Shape)(heap, pointer);
}

/** @internal Keeps a JoyShape, or NULL, alive until the heap's `release`. */
export function keepShape(heap: Heap, pointer: Pointer): void {
  if (pointer !== 0) {
    heap.c.joy_shape_retain(pointer);
    heap.keep(pointer, release);
  }
}
