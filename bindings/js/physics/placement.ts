import { JoyPlacement, JoyQuat, JoyVec3, type Pointer } from '../abi.generated.js';
import { checkOptions, invalid } from '../core/check.js';
import { type Fields, writeFields } from '../core/fields.js';
import type { Heap } from '../core/heap.js';
import {
  type QuatLike,
  type Vec3,
  type Vec3Like,
  writeEuler,
  writeQuat,
  writeVec3,
} from '../core/vectors.js';
import { Shape } from './shape.js';

/** Give `rotation` or `quaternion`, not both. */
export interface Placement {
  position?: Vec3Like;
  /** Euler radians as in level files (Rz·Ry·Rx). An array only: a three.js Euler has another order. */
  rotation?: Readonly<Vec3>;
  /** Of any length but zero. */
  quaternion?: QuatLike;
}

const PLACEMENT_NAMES = { position: true, rotation: true, quaternion: true };

/** @internal */
export function notBoth(first: string, second: string, prefix = ''): Error {
  return invalid(prefix + second, `cannot be given together with ${first}`);
}

/** @internal As writeFields, for options with a placement. */
export function writePlacedFields<Options extends Placement>(
  heap: Heap,
  at: Pointer,
  options: Options,
  fields: Fields<Options>,
  path: string,
  prefix = '',
): void {
  // It has no names to refuse, and so would pass for the default box.
  if (options instanceof Shape) {
    throw invalid(path, 'must be options such as { shape, position }, got the Shape itself');
  }
  writeFields(heap, at, options, fields, path, prefix);
  if (options.rotation !== undefined && options.quaternion !== undefined) {
    throw notBoth('rotation', 'quaternion', prefix);
  }
}

/** @internal Reserves a JoyPlacement and the parts that it points to. */
export function reservePlacement(heap: Heap, placement: Placement, path: string): Pointer {
  checkOptions(placement, PLACEMENT_NAMES, path);
  const { position, rotation, quaternion } = placement;
  if (rotation !== undefined && quaternion !== undefined) {
    throw notBoth('rotation', 'quaternion');
  }
  const at = heap.reserve(JoyPlacement.SIZE + JoyVec3.SIZE + JoyQuat.SIZE);
  const place = at + JoyPlacement.SIZE;
  const turn = place + JoyVec3.SIZE;
  if (position !== undefined) {
    writeVec3(heap, place, position, 'position');
  }
  if (rotation !== undefined) {
    writeEuler(heap, turn, rotation, 'rotation');
  }
  if (quaternion !== undefined) {
    writeQuat(heap, turn, quaternion, 'quaternion');
  }
  const { i32 } = heap;
  i32[(at + JoyPlacement.position) >>> 2] = position === undefined ? 0 : place;
  i32[(at + JoyPlacement.rotation) >>> 2] = rotation === undefined ? 0 : turn;
  i32[(at + JoyPlacement.quaternion) >>> 2] = quaternion === undefined ? 0 : turn;
  return at;
}
