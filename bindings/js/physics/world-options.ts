import { JoyWorldOptions, type Pointer } from '../abi.generated.js';
import { type Fields, writeBoolean, writeCount, writeFields, writeFloat } from '../core/fields.js';
import type { Heap } from '../core/heap.js';
import { type Vec3Like, writeVec3 } from '../core/vectors.js';

export interface PhysicsWorldOptions {
  /** m/s². Default [0, -9.81, 0]. */
  gravity?: Vec3Like;
  /** Seconds, from 0.001 to 1. Default 1/60. */
  fixedStep?: number;
  /** The most fixed steps that one step() call runs, from 1 to 120. Default 5. */
  maxSubSteps?: number;
  /** From 1 to 64. Default 4. */
  solverSubsteps?: number;
  /**
   * The most pairs of nearby moving bodies that are tracked; further ones pass through each other.
   * The default, 0, allows 16 for each moving body and at least 65,536.
   */
  maxContacts?: number;
  /** Bodies that have come to rest stop costing time, until something wakes them. Default false. */
  sleep?: boolean;
}

const FIELDS: Fields<PhysicsWorldOptions> = {
  fixedStep: [writeFloat, JoyWorldOptions.fixed_step],
  maxSubSteps: [writeCount, JoyWorldOptions.max_sub_steps],
  gravity: [writeVec3, JoyWorldOptions.gravity],
  solverSubsteps: [writeCount, JoyWorldOptions.solver_substeps],
  maxContacts: [writeCount, JoyWorldOptions.max_contacts],
  sleep: [writeBoolean, JoyWorldOptions.sleep],
};

/** @internal */
export function writeWorldOptions(
  heap: Heap,
  at: Pointer,
  options: unknown,
  path: string,
  prefix = `${path}.`,
): void {
  writeFields(heap, at, options as PhysicsWorldOptions, FIELDS, path, prefix);
}
