import { JoyStatus, JoyWorldOptions, type Pointer } from '../abi.generated.js';
import { checkBoolean, checkOptions, checkTypedArray } from '../core/check.js';
import { Checkpoint, pointerOrNull, readHash, type Stateful } from '../core/checkpoint.js';
import type { Heap } from '../core/heap.js';
import { Owner } from '../core/owner.js';
import { WorldDebug } from './world-debug.js';
import { type PhysicsWorldOptions, writeWorldOptions } from './world-options.js';

export interface RecordingOptions {
  /** Keeps enough for `diverge` to name the body and the field. */
  detailed?: boolean;
}

const RECORDING_NAMES = { detailed: true };

/** A world of rigid bodies, in metres, kilograms, seconds and radians. Y is up. */
export class PhysicsWorld extends WorldDebug implements Stateful {
  hash(at?: Checkpoint): string {
    const { heap } = this;
    this.check(heap.c.joy_world_hash(this.pointer, pointerOrNull(at, heap, 'at'), heap.result));
    return readHash(heap, heap.result);
  }

  checkpoint(reuse?: Checkpoint): Checkpoint {
    const { heap } = this;
    heap.i32[heap.result >>> 2] = pointerOrNull(reuse, heap, 'reuse');
    this.check(heap.c.joy_world_checkpoint(this.pointer, heap.result));
    return reuse ?? new Checkpoint(heap, heap.pointerAt(heap.result));
  }

  /** A runtime's world throws 'conflict' if an entity has gained or lost a body since. */
  restore(checkpoint: Checkpoint): void {
    const { heap } = this;
    const from = Checkpoint.pointerOf(checkpoint, heap, 'checkpoint');
    this.check(heap.c.joy_world_restore(this.pointer, from));
  }

  /** Portable, versioned and self-contained. Read it back with sim.loadPhysicsWorld. */
  save(at?: Checkpoint): Uint8Array<ArrayBuffer> {
    const { heap } = this;
    this.check(heap.c.joy_world_save(this.pointer, pointerOrNull(at, heap, 'at'), heap.result));
    return heap.takeBytes(heap.result);
  }

  /**
   * A recording is a save plus every later change and step, with hashes along the way. Throws
   * 'conflict' if the world is recording already.
   */
  startRecording(options: RecordingOptions = {}): void {
    const { c } = this.heap;
    checkOptions(options, RECORDING_NAMES, 'options');
    const { detailed = false } = options;
    checkBoolean(detailed, 'detailed');
    this.check(c.joy_world_start_recording(this.pointer, detailed ? 1 : 0));
  }

  /** The bytes for sim.replay and sim.diverge. Throws 'conflict' if the world is not recording. */
  stopRecording(): Uint8Array<ArrayBuffer> {
    const { heap } = this;
    this.check(heap.c.joy_world_stop_recording(this.pointer, heap.result));
    return heap.takeBytes(heap.result);
  }

  /**
   * Frees the world and all in it. Safe to repeat. Afterwards removeBody, containsBody, removeJoint
   * and containsJoint give false, and every other call throws 'disposed'. A LevelRuntime's world
   * ends with the runtime, and throws 'conflict' here.
   */
  dispose(): void {
    this.owner.dispose();
  }
}

function destroy(heap: Heap, world: Pointer): void {
  if (heap.c.joy_world_destroy(world) !== JoyStatus.JOY_OK) {
    throw heap.errorAt(heap.c.joy_world_error(world));
  }
}

/** @internal Takes charge of the world that a call has left at heap.result. */
export function adoptWorld(heap: Heap, status: JoyStatus): PhysicsWorld {
  heap.check(status);
  return new PhysicsWorld(new Owner(heap, 'world', heap.pointerAt(heap.result), destroy));
}

/** @internal */
export function createWorld(heap: Heap, options: PhysicsWorldOptions): PhysicsWorld {
  const { c, top } = heap;
  try {
    const at = heap.reserve(JoyWorldOptions.SIZE);
    c.joy_world_defaults(at);
    writeWorldOptions(heap, at, options, 'options', '');
    return adoptWorld(heap, c.joy_world_create(at, heap.result, heap.error));
  } finally {
    heap.release(top);
  }
}

/** @internal */
export function loadWorld(heap: Heap, saved: Uint8Array): PhysicsWorld {
  const { c, top } = heap;
  const bytes = heap.outside(checkTypedArray(saved, 'Uint8Array', 0, 'saved'));
  try {
    const at = heap.reserveBytes(bytes);
    return adoptWorld(heap, c.joy_world_load(at, bytes.length, heap.result, heap.error));
  } finally {
    heap.release(top);
  }
}
