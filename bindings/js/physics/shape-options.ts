// The options of bodies and of compound parts begin as a JoyQueryShape does, so one table serves
// all three. src/host/wasm/layouts.c holds them to that.
import { JoyQueryShape, JoyShapeType, type Pointer } from '../abi.generated.js';
import { checkChoice, mustBe, nameOf } from '../core/check.js';
import { type Fields, readerAt, writeFloat } from '../core/fields.js';
import type { Heap } from '../core/heap.js';
import {
  readQuat,
  readVec3,
  type Vec3Like,
  writeEuler,
  writeQuat,
  writeVec3,
} from '../core/vectors.js';
import type { Placement } from './placement.js';
import { keepShape, Shape, shapeAt } from './shape.js';

/** A size that the shape has no use for is ignored, but a primitive's `scale` is refused. */
export interface ShapeOptions {
  /**
   * Default 'box'. A capsule or a cylinder lies along Y. A plane is solid below y = 0, and only a
   * fixed body can be one.
   */
  shape?: 'box' | 'sphere' | 'plane' | 'capsule' | 'cylinder' | Shape;
  /** Of a box. Default 0.5 each. */
  halfExtents?: Vec3Like;
  /** Of a sphere, a capsule or a cylinder. Default 0.5. */
  radius?: number;
  /** Half of a cylinder, or of a capsule's straight part. Default 0.5. */
  halfHeight?: number;
  /** Of a Shape: above 0, and for a compound or an SDF the same along every axis. Default 1 each. */
  scale?: Vec3Like;
}

const PRIMITIVES: Record<Extract<ShapeOptions['shape'], string>, JoyShapeType> = {
  box: JoyShapeType.JOY_SHAPE_BOX,
  sphere: JoyShapeType.JOY_SHAPE_SPHERE,
  capsule: JoyShapeType.JOY_SHAPE_CAPSULE,
  cylinder: JoyShapeType.JOY_SHAPE_CYLINDER,
  plane: JoyShapeType.JOY_SHAPE_PLANE,
};
const NO_TURN = [0, 0, 0, 1];

function writeShape(heap: Heap, options: Pointer, value: unknown, path: string): void {
  const shared = Shape.pointerOf(value, heap, path);
  keepShape(heap, shared);
  heap.i32[(options + JoyQueryShape.shared) >>> 2] = shared;
  heap.i32[(options + JoyQueryShape.shape) >>> 2] = shared
    ? JoyShapeType.JOY_SHAPE_SHARED
    : checkChoice(value, PRIMITIVES, path, ' or a Shape');
}

/** It comes after `shape`. C would pass over a primitive's scale in silence. */
function writeScale(heap: Heap, options: Pointer, value: unknown, path: string): void {
  writeVec3(heap, options + JoyQueryShape.scale, value, path);
  const isShared = heap.i32[(options + JoyQueryShape.shared) >>> 2] !== 0;
  if (!isShared && readVec3(heap, options + JoyQueryShape.scale).some((factor) => factor !== 1)) {
    throw mustBe(
      path,
      '1 unless the shape is a Shape: give halfExtents, radius or halfHeight',
      value,
    );
  }
}

/** Replaces the quaternion that the struct may hold already. */
function writeRotation(heap: Heap, options: Pointer, value: unknown, path: string): void {
  writeEuler(heap, options + JoyQueryShape.rotation, value, path);
  writeQuat(heap, options + JoyQueryShape.quaternion, NO_TURN, path);
}

/** @internal */
export const PLACED_SHAPE_FIELDS: Fields<ShapeOptions & Placement> = {
  position: [writeVec3, JoyQueryShape.position],
  rotation: [writeRotation, 0],
  quaternion: [writeQuat, JoyQueryShape.quaternion],
  halfExtents: [writeVec3, JoyQueryShape.half_extents],
  radius: [writeFloat, JoyQueryShape.radius],
  halfHeight: [writeFloat, JoyQueryShape.half_height],
  shape: [writeShape, 0],
  scale: [writeScale, 0],
};

function readShape(heap: Heap, at: Pointer): ShapeOptions {
  const { float, unsigned, vector } = readerAt(heap, at);
  const type: JoyShapeType = unsigned(JoyQueryShape.shape);
  const shape = nameOf(type, PRIMITIVES);
  const radius = float(JoyQueryShape.radius);
  switch (type) {
    case JoyShapeType.JOY_SHAPE_BOX:
      return { shape, halfExtents: vector(JoyQueryShape.half_extents) };
    case JoyShapeType.JOY_SHAPE_SPHERE:
      return { shape, radius };
    case JoyShapeType.JOY_SHAPE_CAPSULE:
    case JoyShapeType.JOY_SHAPE_CYLINDER:
      return { shape, radius, halfHeight: float(JoyQueryShape.half_height) };
    case JoyShapeType.JOY_SHAPE_PLANE:
      return { shape };
    case JoyShapeType.JOY_SHAPE_SHARED:
      return {
        shape: shapeAt(heap, unsigned(JoyQueryShape.shared)),
        scale: vector(JoyQueryShape.scale),
      };
  }
}

/** @internal */
export function readPlacedShape(heap: Heap, at: Pointer): ShapeOptions & Placement {
  return {
    ...readShape(heap, at),
    position: readVec3(heap, at + JoyQueryShape.position),
    quaternion: readQuat(heap, at + JoyQueryShape.quaternion),
  };
}
