import { JoyTransform, type Pointer } from '../../abi.generated.js';
import { checkObject } from '../../core/check.js';
import { type Fields, writeFields } from '../../core/fields.js';
import type { Heap } from '../../core/heap.js';
import { refillVec3, type Vec3, type Vec3Like, writeEuler, writeVec3 } from '../../core/vectors.js';
import type { EntityTransform } from '../level.js';

/** The parts of a transform to change. */
export interface TransformChanges {
  position?: Vec3Like;
  /** Euler radians. An array only: a three.js Euler means another order. */
  rotation?: Readonly<Vec3>;
  scale?: Vec3Like;
}

const FIELDS: Fields<TransformChanges> = {
  position: [writeVec3, JoyTransform.position],
  rotation: [writeEuler, JoyTransform.rotation],
  scale: [writeVec3, JoyTransform.scale],
};

/** @internal */
export function writeTransform(heap: Heap, at: Pointer, changes: TransformChanges): void {
  writeFields(heap, at, changes, FIELDS, 'transform');
}

/** @internal Fills `out` with the JoyTransform there, which must not be heap.result. */
export function fillTransform(
  heap: Heap,
  at: Pointer,
  out: Partial<EntityTransform>,
): EntityTransform {
  checkObject(out, 'out');
  out.position = refillVec3(heap, at + JoyTransform.position, out.position);
  out.rotation = refillVec3(heap, at + JoyTransform.rotation, out.rotation);
  out.scale = refillVec3(heap, at + JoyTransform.scale, out.scale);
  return out as EntityTransform;
}
