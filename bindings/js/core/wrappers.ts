// C objects that count their references, and the one live JavaScript object that stands for each.
import type { Pointer } from '../abi.generated.js';
import type { Destroy, Heap } from './heap.js';
import { Owner } from './owner.js';

const known = new WeakMap<Heap, Map<Pointer, WeakRef<object>>>();

function wrappersOf(heap: Heap): Map<Pointer, WeakRef<object>> {
  const wrappers = known.get(heap) ?? new Map();
  known.set(heap, wrappers);
  return wrappers;
}

/** The object that stands for this C object, if there is one that is not disposed. */
export function wrapperAt(heap: Heap, pointer: Pointer): object | undefined {
  return wrappersOf(heap).get(pointer)?.deref();
}

function releasing(release: Destroy): Destroy {
  return (heap, pointer) => {
    // Between the collection of a wrapper and this call, its successor may have been made.
    if (!wrapperAt(heap, pointer)) {
      wrappersOf(heap).delete(pointer);
    }
    release(heap, pointer);
  };
}

/** A wrapper's hold on one reference. */
export class Reference extends Owner {
  constructor(wrapper: object, heap: Heap, kind: string, pointer: Pointer, release: Destroy) {
    super(heap, kind, pointer, releasing(release));
    wrappersOf(heap).set(pointer, new WeakRef(wrapper));
  }

  override dispose(): void {
    if (!this.disposed) {
      const { pointer } = this;
      super.dispose();
      wrappersOf(this.heap).delete(pointer);
    }
  }
}
