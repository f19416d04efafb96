import {
  JoyEnvironmentFrame,
  JoyEnvironmentOptions,
  JoyStatus,
  type Pointer,
} from '../abi.generated.js';
import { checkNumber, checkTypedArray } from '../core/check.js';
import { Checkpoint, pointerOrNull, readHash, type Stateful } from '../core/checkpoint.js';
import type { Heap } from '../core/heap.js';
import { Owner } from '../core/owner.js';
import { type EnvironmentFrame, fillFrame, frameFor } from './frame.js';
import {
  type EnvironmentOptions,
  type FullEnvironmentOptions,
  readEnvironmentOptions,
  writeEnvironmentOptions,
} from './options.js';

/** A clock for the outdoors: the time of day, and the sun, moon, sky and wind that follow from it. */
export class Environment implements Stateful {
  readonly #owner: Owner;

  /** @internal The owner has a JoyEnvironment, which may be part of something else. */
  constructor(owner: Owner) {
    this.#owner = owner;
  }

  /** From 0 to below 1, with noon at 0.5. */
  get timeOfDay(): number {
    return this.#owner.heap.c.joy_environment_time_of_day(this.#owner.pointer);
  }

  /** The sum of the steps, which is the wind's time. */
  get elapsedSeconds(): number {
    return this.#owner.heap.c.joy_environment_elapsed_seconds(this.#owner.pointer);
  }

  /** A copy of the options that it began with. */
  get options(): FullEnvironmentOptions {
    const { heap, pointer } = this.#owner;
    heap.c.joy_environment_options(heap.result, pointer);
    return readEnvironmentOptions(heap, heap.result);
  }

  /** Moves the clock on by at least 0 seconds, and gives sample(out). */
  step(seconds: number, out?: EnvironmentFrame): EnvironmentFrame {
    const { heap, pointer } = this.#owner;
    const frame = frameFor(out);
    this.#check(heap.c.joy_environment_step(pointer, checkNumber(seconds, 'seconds')));
    return this.sample(frame);
  }

  /** The present, as a new frame. Given an earlier frame, it fills that one and allocates nothing. */
  sample(out?: EnvironmentFrame): EnvironmentFrame {
    const { heap, pointer } = this.#owner;
    const { top } = heap;
    const frame = frameFor(out);
    try {
      const at = heap.reserve(JoyEnvironmentFrame.SIZE);
      heap.c.joy_environment_sample(at, pointer);
      fillFrame(heap, at, frame);
      return frame;
    } finally {
      heap.release(top);
    }
  }

  /** From 0 to below 1. The wind keeps its own time. */
  setTimeOfDay(timeOfDay: number): void {
    const { heap, pointer } = this.#owner;
    checkNumber(timeOfDay, 'timeOfDay');
    this.#check(heap.c.joy_environment_set_time_of_day(pointer, timeOfDay));
  }

  /** Sets the wind's time. A negative or non-finite number is ignored, and gives false. */
  setElapsedSeconds(seconds: number): boolean {
    const { heap, pointer } = this.#owner;
    checkNumber(seconds, 'seconds');
    return heap.c.joy_environment_set_elapsed_seconds(pointer, seconds) === JoyStatus.JOY_OK;
  }

  hash(at?: Checkpoint): string {
    const { heap, pointer } = this.#owner;
    this.#check(heap.c.joy_environment_hash(pointer, pointerOrNull(at, heap, 'at'), heap.result));
    return readHash(heap, heap.result);
  }

  checkpoint(reuse?: Checkpoint): Checkpoint {
    const { heap, pointer } = this.#owner;
    heap.i32[heap.result >>> 2] = pointerOrNull(reuse, heap, 'reuse');
    this.#check(heap.c.joy_environment_checkpoint(pointer, heap.result));
    return reuse ?? new Checkpoint(heap, heap.pointerAt(heap.result));
  }

  restore(checkpoint: Checkpoint): void {
    const { heap, pointer } = this.#owner;
    const from = Checkpoint.pointerOf(checkpoint, heap, 'checkpoint');
    this.#check(heap.c.joy_environment_restore(pointer, from));
  }

  /** Portable, versioned and self-contained. Read it back with sim.loadEnvironment. */
  save(at?: Checkpoint): Uint8Array<ArrayBuffer> {
    const { heap, pointer } = this.#owner;
    this.#check(heap.c.joy_environment_save(pointer, pointerOrNull(at, heap, 'at'), heap.result));
    return heap.takeBytes(heap.result);
  }

  /**
   * Safe to repeat. A LevelRuntime's environment ends with the runtime, and throws 'conflict' here.
   */
  dispose(): void {
    this.#owner.dispose();
  }

  #check(status: JoyStatus): void {
    if (status !== JoyStatus.JOY_OK) {
      const { heap, pointer } = this.#owner;
      throw heap.errorAt(heap.c.joy_environment_error(pointer));
    }
  }
}

function destroy(heap: Heap, environment: Pointer): void {
  heap.c.joy_environment_destroy(environment);
}

function adopt(heap: Heap, status: JoyStatus): Environment {
  heap.check(status);
  return new Environment(new Owner(heap, 'environment', heap.pointerAt(heap.result), destroy));
}

/** @internal */
export function createEnvironment(heap: Heap, options: EnvironmentOptions): Environment {
  const { c, top } = heap;
  try {
    const at = heap.reserve(JoyEnvironmentOptions.SIZE);
    c.joy_environment_defaults(at);
    writeEnvironmentOptions(heap, at, options, 'options', '');
    return adopt(heap, c.joy_environment_create(at, heap.result, heap.error));
  } finally {
    heap.release(top);
  }
}

/** @internal */
export function loadEnvironment(heap: Heap, saved: Uint8Array): Environment {
  const { c, top } = heap;
  const bytes = heap.outside(checkTypedArray(saved, 'Uint8Array', 0, 'saved'));
  try {
    const at = heap.reserveBytes(bytes);
    return adopt(heap, c.joy_environment_load(at, bytes.length, heap.result, heap.error));
  } finally {
    heap.release(top);
  }
}
