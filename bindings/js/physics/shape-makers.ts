import {
  JOY_MAX_HULL_POINTS,
  JOY_MAX_PARTS,
  JOY_MAX_TRIANGLES,
  JoyPartOptions,
  type JoyStatus,
  type Pointer,
} from '../abi.generated.js';
import { checkLimit, checkOptions, mustBe } from '../core/check.js';
import { type Fields, flagged, writeBoolean, writeFloat, writeMask } from '../core/fields.js';
import type { Heap } from '../core/heap.js';
import { type List, reserveFloats, reserveIndices, takeList } from '../core/lists.js';
import type { Surface } from './body-options.js';
import { type Placement, writePlacedFields } from './placement.js';
import { Shape } from './shape.js';
import { PLACED_SHAPE_FIELDS, type ShapeOptions } from './shape-options.js';

export interface MeshData {
  /** x, y, z, x, y, z... */
  positions: ArrayLike<number>;
  /** 3 for each triangle. Without them, every three positions are a triangle. */
  indices?: ArrayLike<number>;
}

/**
 * A part of a compound, placed in its body's space. It has the body's friction, restitution,
 * category and mask unless it is given its own. A part that is a sensor has no mass.
 */
export interface PartOptions extends ShapeOptions, Placement, Surface {}

const MESH_NAMES = { positions: true, indices: true };

const PART_FIELDS: Fields<PartOptions> = {
  ...PLACED_SHAPE_FIELDS,
  friction: flagged(JoyPartOptions.has_friction, writeFloat, JoyPartOptions.friction),
  restitution: flagged(JoyPartOptions.has_restitution, writeFloat, JoyPartOptions.restitution),
  category: flagged(JoyPartOptions.has_category, writeMask, JoyPartOptions.category),
  mask: flagged(JoyPartOptions.has_mask, writeMask, JoyPartOptions.mask),
  sensor: [writeBoolean, JoyPartOptions.sensor],
};

/** Takes charge of the shape that a call has left at heap.result. */
function adoptShape(heap: Heap, status: JoyStatus): Shape {
  heap.check(status);
  return new Shape(heap, heap.pointerAt(heap.result));
}

function takePoints(heap: Heap, value: unknown, most: number, path: string): List {
  const list = takeList(heap, value, 3 * most, path);
  if (list.length % 3 !== 0) {
    throw mustBe(path, 'a flat list with 3 numbers for each point', value);
  }
  return list;
}

/** @internal */
export function createHull(heap: Heap, points: ArrayLike<number>): Shape {
  const { c, top, result, error } = heap;
  const list = takePoints(heap, points, JOY_MAX_HULL_POINTS, 'points');
  try {
    const at = reserveFloats(heap, list);
    return adoptShape(heap, c.joy_shape_create_hull(at, list.length / 3, result, error));
  } finally {
    heap.release(top);
  }
}

/** @internal Gives the address and the count of the positions, and then of the indices. */
export function reserveMesh(
  heap: Heap,
  mesh: MeshData,
  mostTriangles: number,
): [Pointer, number, Pointer, number] {
  checkOptions(mesh, MESH_NAMES, 'mesh');
  const points = takePoints(heap, mesh.positions, 3 * mostTriangles, 'positions');
  const { indices } = mesh;
  const corners =
    indices === undefined ? null : takeList(heap, indices, 3 * mostTriangles, 'indices');
  return [
    reserveFloats(heap, points),
    points.length / 3,
    corners ? reserveIndices(heap, corners) : 0,
    corners ? corners.length : 0,
  ];
}

/** @internal */
export function createMesh(heap: Heap, mesh: MeshData): Shape {
  const { c, top, result, error } = heap;
  try {
    return adoptShape(
      heap,
      c.joy_shape_create_mesh(...reserveMesh(heap, mesh, JOY_MAX_TRIANGLES), result, error),
    );
  } finally {
    heap.release(top);
  }
}

/** @internal */
export function createCompound(heap: Heap, parts: readonly PartOptions[]): Shape {
  const { c, top, result, error } = heap;
  if (!Array.isArray(parts)) {
    throw mustBe('parts', 'an array', parts);
  }
  const count = parts.length;
  checkLimit(count, JOY_MAX_PARTS, 'parts');
  try {
    const list = heap.reserve(count * JoyPartOptions.SIZE);
    for (let i = 0; i < count; i++) {
      const at = list + i * JoyPartOptions.SIZE;
      c.joy_part_defaults(at);
      writePlacedFields(heap, at, parts[i], PART_FIELDS, `parts[${i}]`, `parts[${i}].`);
    }
    return adoptShape(heap, c.joy_shape_create_compound(list, count, result, error));
  } finally {
    heap.release(top);
  }
}
