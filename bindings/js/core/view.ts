import type { Pointer } from '../abi.generated.js';
import { type Heap, outOfMemory } from './heap.js';

type ViewConstructor<Values> = new (buffer: ArrayBuffer, offset: number, length: number) => Values;

/** A typed array over C's memory, which is replaced only when it no longer fits. */
export class View<Values> {
  readonly #Values: ViewConstructor<Values>;
  #values: Values | undefined;
  #buffer: ArrayBuffer | undefined;
  #at: Pointer = 0;
  #length = 0;

  constructor(Values: ViewConstructor<Values>) {
    this.#Values = Values;
  }

  over({ buffer }: Heap, at: Pointer, length: number): Values {
    if (!this.#values || buffer !== this.#buffer || at !== this.#at || length !== this.#length) {
      if (at === 0 && length > 0) {
        throw outOfMemory();
      }
      this.#values = new this.#Values(buffer, at, length);
      this.#buffer = buffer;
      this.#at = at;
      this.#length = length;
    }
    return this.#values;
  }
}
