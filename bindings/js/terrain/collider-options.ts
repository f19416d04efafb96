import {
  JOY_FIRST_PICKED_TERRAIN_KEY,
  JOY_MAX_TERRAIN_ANCHORS,
  JoyTerrainColliderOptions,
  type Pointer,
} from '../abi.generated.js';
import { checkCount, checkLimit, mustBe } from '../core/check.js';
import {
  type Fields,
  writeCount,
  writeDouble,
  writeFields,
  writeFloat,
  writeMask,
} from '../core/fields.js';
import type { Heap } from '../core/heap.js';
import { type Vec3Like, writeDoubleVec3 } from '../core/vectors.js';
import type { Surface } from '../physics/body-options.js';

export interface TerrainColliderOptions extends Pick<Surface, 'category' | 'mask'> {
  /** Where the surface's space lies in the world at the first sync. */
  offset?: Vec3Like;
  /** Tiles this near to an anchor, in XZ, get bodies. Default 32. */
  radius?: number;
  /** Default 0.8. */
  friction?: number;
  /** Default 0. */
  restitution?: number;
  /** For findTerrain: a whole number below 2^30. In one world, one key is one set of colliders. */
  key?: number;
}

const ANCHOR_BYTES = 3 * Float64Array.BYTES_PER_ELEMENT;
/** Kept, so that a sync makes no strings. */
const anchorPaths: string[] = [];

function writeKey(heap: Heap, at: Pointer, value: unknown, path: string): void {
  if (checkCount(value, path) >= JOY_FIRST_PICKED_TERRAIN_KEY) {
    throw mustBe(path, 'below 2^30', value);
  }
  writeCount(heap, at, value, path);
}

const FIELDS: Fields<TerrainColliderOptions> = {
  offset: [writeDoubleVec3, JoyTerrainColliderOptions.offset],
  radius: [writeDouble, JoyTerrainColliderOptions.radius],
  friction: [writeFloat, JoyTerrainColliderOptions.friction],
  restitution: [writeFloat, JoyTerrainColliderOptions.restitution],
  category: [writeMask, JoyTerrainColliderOptions.category],
  mask: [writeMask, JoyTerrainColliderOptions.mask],
  key: [writeKey, JoyTerrainColliderOptions.key],
};

/** @internal A JoyTerrainColliderOptions that has passed C's checks. */
export function reserveColliderOptions(heap: Heap, options: TerrainColliderOptions): Pointer {
  const at = heap.reserve(JoyTerrainColliderOptions.SIZE);
  heap.c.joy_terrain_collider_defaults(at);
  heap.i32[(at + JoyTerrainColliderOptions.key) >>> 2] = JOY_FIRST_PICKED_TERRAIN_KEY;
  writeFields(heap, at, options, FIELDS, 'options');
  heap.check(heap.c.joy_terrain_collider_check(at, heap.error));
  return at;
}

/** @internal */
export function countAnchors(anchors: unknown): number {
  if (!Array.isArray(anchors)) {
    throw mustBe('anchors', 'an array of points', anchors);
  }
  const { length } = anchors;
  checkLimit(length, JOY_MAX_TERRAIN_ANCHORS, 'anchors');
  return length;
}

/** @internal */
export function reserveAnchors(heap: Heap, anchors: readonly Vec3Like[], count: number): Pointer {
  const at = heap.reserve(count * ANCHOR_BYTES);
  for (let i = 0; i < count; i++) {
    anchorPaths[i] ??= `anchors[${i}]`;
    writeDoubleVec3(heap, at + i * ANCHOR_BYTES, anchors[i], anchorPaths[i]);
  }
  return at;
}
