import type { Pointer } from '../abi.generated.js';
import { invalid } from './check.js';
import { JoysimError } from './error.js';
import type { Destroy, Heap } from './heap.js';

/** The life of one C object: it ends with dispose(), or once nothing refers to the Owner. */
export class Owner {
  readonly heap: Heap;
  readonly #kind: string;
  /** A part holds its whole here, which keeps the whole from being collected. */
  readonly #end: Destroy | Owner;
  readonly #parts: Owner[] = [];
  #pointer: Pointer;

  /** `end` is how to free the object, or the Owner of the object that it is a part of. */
  constructor(heap: Heap, kind: string, pointer: Pointer, end: Destroy | Owner) {
    this.heap = heap;
    this.#kind = kind;
    this.#pointer = pointer;
    this.#end = end;
    if (typeof end === 'function') {
      heap.forgotten.register(this, end.bind(undefined, heap, pointer), this);
    } else {
      end.#parts.push(this);
    }
  }

  get disposed(): boolean {
    return this.#pointer === 0;
  }

  get pointer(): Pointer {
    this.checkLive();
    return this.#pointer;
  }

  get liveHeap(): Heap {
    this.checkLive();
    return this.heap;
  }

  checkLive(): void {
    if (this.#pointer === 0) {
      throw new JoysimError('disposed', `the ${this.#kind} has been disposed`);
    }
  }

  /** The pointer, for an argument at this path of a call on this heap. */
  pointerFor(heap: Heap, path: string): Pointer {
    if (this.heap !== heap) {
      throw invalid(path, 'belongs to another joysim instance; make it again with this one');
    }
    if (this.disposed) {
      throw new JoysimError('disposed', `${path} has been disposed`, path);
    }
    return this.pointer;
  }

  dispose(): void {
    if (this.disposed) {
      return;
    }
    const end = this.#end;
    if (typeof end !== 'function') {
      throw new JoysimError(
        'conflict',
        `this ${this.#kind} is part of a ${end.#kind}: dispose that`,
      );
    }
    end(this.heap, this.#pointer);
    this.forget();
  }

  /** For an object that C has freed. */
  forget(): void {
    this.heap.forgotten.unregister(this);
    this.#pointer = 0;
    for (const part of this.#parts) {
      part.#pointer = 0;
    }
  }
}
