import { JoyPose, JoyVec3, type Pointer } from '../abi.generated.js';
import type { Heap } from '../core/heap.js';
import { type Quat, readQuat, readVec3, type Vec3 } from '../core/vectors.js';

/** Where something is. `rotation` (Euler radians) and `quaternion` are the same turn. */
export interface Transform {
  position: Vec3;
  rotation: Vec3;
  quaternion: Quat;
}

/** @internal */
export const POSE_FLOATS = JoyPose.SIZE / 4;

/** @internal Reads the JoyPose there. */
export function readTransform(heap: Heap, at: Pointer): Transform {
  const position = readVec3(heap, at + JoyPose.position);
  const quaternion = readQuat(heap, at + JoyPose.quaternion);
  const { top } = heap;
  const angles = heap.reserve(JoyVec3.SIZE);
  heap.c.joy_quat_to_euler(angles, at + JoyPose.quaternion);
  const rotation = readVec3(heap, angles);
  heap.release(top);
  return { position, rotation, quaternion };
}
