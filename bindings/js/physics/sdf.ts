// Making SDF shapes.
import {
  JOY_DEFAULT_SDF_RESOLUTION,
  JOY_MAX_BAKED_TRIANGLES,
  JoySdfMesh,
  JoySdfPrimitive,
  JoySdfType,
  type Pointer,
} from '../abi.generated.js';
import { checkCallback, checkChoice, checkCount, checkOptions } from '../core/check.js';
import { type Fields, REQUIRED, writeFields, writeFloat } from '../core/fields.js';
import type { Heap } from '../core/heap.js';
import { type Vec3Like, writeVec3 } from '../core/vectors.js';
import { SdfShape } from './shape.js';
import { type MeshData, reserveMesh } from './shape-makers.js';

/** It is centred, with its axis along Y. A size that the shape has no use for is ignored. */
export interface SdfPrimitive {
  shape: 'box' | 'sphere' | 'capsule' | 'cylinder' | 'torus';
  /** Of a box. Default 0.5 each. */
  halfExtents?: Vec3Like;
  /** Of a sphere, a capsule or a cylinder. Default 0.5. */
  radius?: number;
  /** Half of a cylinder, or of a capsule's straight part. Default 0.5. */
  halfHeight?: number;
  /** Of a torus: from its centre to the middle of its tube. Default 0.5. */
  majorRadius?: number;
  /** Of the tube. Default 0.15. */
  minorRadius?: number;
}

export interface BakeOptions {
  /** Cells along the mesh's longest side, from 8 to 128. Default 48. */
  resolution?: number;
  /** Told the share that is done, which rises to 1. Throwing cancels the bake. */
  onProgress?(share: number): void;
}

const TYPES: Record<SdfPrimitive['shape'], JoySdfType> = {
  box: JoySdfType.JOY_SDF_BOX,
  sphere: JoySdfType.JOY_SDF_SPHERE,
  capsule: JoySdfType.JOY_SDF_CAPSULE,
  cylinder: JoySdfType.JOY_SDF_CYLINDER,
  torus: JoySdfType.JOY_SDF_TORUS,
};
const BAKE_NAMES = { resolution: true, onProgress: true };

function writeType(heap: Heap, at: Pointer, value: unknown, path: string): void {
  heap.i32[at >>> 2] = checkChoice(value, TYPES, path);
}

const FIELDS: Fields<SdfPrimitive> = {
  shape: [writeType, JoySdfPrimitive.shape, REQUIRED],
  halfExtents: [writeVec3, JoySdfPrimitive.half_extents],
  radius: [writeFloat, JoySdfPrimitive.radius],
  halfHeight: [writeFloat, JoySdfPrimitive.half_height],
  majorRadius: [writeFloat, JoySdfPrimitive.major_radius],
  minorRadius: [writeFloat, JoySdfPrimitive.minor_radius],
};

/** @internal */
export function createSdf(heap: Heap, primitive: SdfPrimitive): SdfShape {
  const { c, top, result } = heap;
  try {
    const at = heap.reserve(JoySdfPrimitive.SIZE);
    c.joy_sdf_primitive_defaults(at);
    writeFields(heap, at, primitive, FIELDS, 'primitive');
    heap.check(c.joy_shape_create_sdf(at, result, heap.error));
    return new SdfShape(heap, heap.pointerAt(result));
  } finally {
    heap.release(top);
  }
}

function destroyBaker(heap: Heap, baker: Pointer): void {
  heap.c.joy_sdf_baker_destroy(baker);
}

/** @internal */
export function bakeSdf(heap: Heap, mesh: MeshData, options: BakeOptions): SdfShape {
  const { c, top, result } = heap;
  checkOptions(options, BAKE_NAMES, 'options');
  const { resolution = JOY_DEFAULT_SDF_RESOLUTION, onProgress } = options;
  checkCount(resolution, 'resolution');
  checkCallback(onProgress, 'onProgress');
  let shape: SdfShape | undefined;
  try {
    const words = reserveMesh(heap, mesh, JOY_MAX_BAKED_TRIANGLES);
    const at = heap.reserve(JoySdfMesh.SIZE);
    heap.i32.set(words, at >>> 2);
    heap.check(c.joy_sdf_baker_create(at, resolution, result, heap.error));
    const baker = heap.pointerAt(result);
    heap.keep(baker, destroyBaker);
    while (!shape) {
      heap.check(c.joy_sdf_baker_advance(baker, at, result, heap.error));
      shape = heap.pointerAt(result) === 0 ? undefined : new SdfShape(heap, heap.pointerAt(result));
      onProgress?.(heap.f32[at >>> 2]);
    }
    return shape;
  } catch (error) {
    shape?.dispose();
    throw error;
  } finally {
    heap.release(top);
  }
}
