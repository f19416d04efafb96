import { JoyFixedStepLoop, type Pointer } from '../abi.generated.js';
import { checkNumber } from './check.js';
import type { Heap } from './heap.js';

/**
 * Turns real time into whole fixed steps, for game logic that has no world to pace it. There is
 * nothing to dispose.
 */
export class FixedStepLoop {
  readonly #heap: Heap;
  /** The JoyFixedStepLoop, which is in C's memory only during a call. */
  readonly #loop = new Float64Array(JoyFixedStepLoop.SIZE >>> 3);

  /** @internal */
  constructor(heap: Heap, updatesPerSecond: number) {
    checkNumber(updatesPerSecond, 'updatesPerSecond');
    heap.check(heap.c.joy_loop_start(heap.result, updatesPerSecond, heap.error));
    heap.copyDoubles(heap.result, this.#loop, this.#loop.length);
    this.#heap = heap;
  }

  get stepSeconds(): number {
    return this.#loop[JoyFixedStepLoop.step_seconds >>> 3];
  }

  /** The share of a step that is owed, from 0 to below 1. */
  get interpolation(): number {
    return this.#heap.c.joy_loop_interpolation(this.#open());
  }

  /** Adds up to 0.25 s and returns how many steps are due. A negative or non-finite time is 0. */
  advance(elapsedSeconds: number): number {
    const heap = this.#heap;
    checkNumber(elapsedSeconds, 'elapsedSeconds');
    const steps = heap.c.joy_loop_advance(this.#open(), elapsedSeconds);
    heap.copyDoubles(heap.result, this.#loop, this.#loop.length);
    return steps;
  }

  /** Forgets the time that is owed. */
  reset(): void {
    this.#loop[JoyFixedStepLoop.accumulator >>> 3] = 0;
  }

  #open(): Pointer {
    const { f64, result } = this.#heap;
    f64.set(this.#loop, result >>> 3);
    return result;
  }
}
