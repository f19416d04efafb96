import type { Pointer } from '../abi.generated.js';
import { checkNumber, invalid, mustBe } from './check.js';
import type { Heap } from './heap.js';
import type { Owner } from './owner.js';

function checkSeed(seed: number, path: string): number {
  if (!Number.isInteger(seed)) {
    throw mustBe(path, 'a whole number', seed);
  }
  return seed;
}

function checkSpan(min: number, max: number, maxPath: string): void {
  if (!Number.isFinite(checkNumber(min, 'min'))) {
    throw mustBe('min', 'a finite number', min);
  }
  if (!Number.isFinite(checkNumber(max, maxPath) - min)) {
    throw invalid(maxPath, `must be a finite distance from min, got ${max}`);
  }
}

/**
 * A stream of numbers that is the same on every host. It is for games, not for secrets. Each call
 * takes one draw, and there is nothing to dispose.
 */
export class SeededRandom {
  readonly #heap: Heap;
  readonly #owner: Owner | undefined;
  /** The state of a stream that has no place in C's memory. */
  readonly #own = new Int32Array(1);

  /** @internal `owner` has the JoyRandom of a stream that is part of something else. */
  constructor(heap: Heap, owner?: Owner) {
    this.#heap = heap;
    this.#owner = owner;
  }

  /** From 0 to 2^32 - 1. As a seed, or assigned here, it continues the stream from this point. */
  get state(): number {
    return this.#heap.i32[this.#open() >>> 2] >>> 0;
  }

  set state(state: number) {
    this.#heap.i32[this.#open() >>> 2] = this.#own[0] = checkSeed(state, 'state');
  }

  /** From 0 to below 1. */
  nextUnit(): number {
    return this.#close(this.#heap.c.joy_random_next_unit(this.#open()));
  }

  /** min + nextUnit() × (max - min). */
  randomRange(min: number, max: number): number {
    checkSpan(min, max, 'max');
    return this.#close(this.#heap.c.joy_random_range(this.#open(), min, max));
  }

  /** The floor of randomRange. */
  randomInteger(min: number, maxExclusive: number): number {
    checkSpan(min, maxExclusive, 'maxExclusive');
    return this.#close(this.#heap.c.joy_random_integer(this.#open(), min, maxExclusive));
  }

  #open(): Pointer {
    if (this.#owner) {
      return this.#owner.pointer;
    }
    const { i32, result } = this.#heap;
    i32[result >>> 2] = this.#own[0];
    return result;
  }

  #close(drawn: number): number {
    this.#own[0] = this.#heap.i32[this.#heap.result >>> 2];
    return drawn;
  }
}

/** @internal */
export function createRandom(heap: Heap, seed: number): SeededRandom {
  const random = new SeededRandom(heap);
  random.state = checkSeed(seed, 'seed');
  return random;
}
