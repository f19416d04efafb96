import {
  JOY_MAX_HEIGHTS,
  JoyBodyOptions,
  JoyHeightGrid,
  JoyVec3,
  type Pointer,
} from '../abi.generated.js';
import { type Fields, REQUIRED, writeCount, writeFields, writePair } from '../core/fields.js';
import type { Heap } from '../core/heap.js';
import { reserveFloats, takeList } from '../core/lists.js';
import { type Vec3Like, writeVec3 } from '../core/vectors.js';
import { type Presence, SURFACE_AND_PRESENCE_FIELDS, type Surface } from './body-options.js';

/**
 * Each cell is two triangles, which meet on the diagonal from its least X and Z to its greatest.
 */
export interface HeightfieldOptions extends Surface, Presence {
  /** The corner of least X and Z. Heights are added to its y. */
  origin: Vec3Like;
  /** Metres between columns, and between rows. */
  spacing: readonly [x: number, z: number];
  /** Along X; at least 2. */
  columns: number;
  /** Along Z; at least 2. */
  rows: number;
  /** Up to 2^25 of them, at index `row * columns + column`. */
  heights: ArrayLike<number>;
}

/** @internal Offsets in what reserveHeightfield gives, which begins with a JoyBodyOptions. */
export const GRID: number = JoyBodyOptions.SIZE;
/** @internal */
export const ORIGIN = GRID + JoyHeightGrid.SIZE;

function writeSpacing(heap: Heap, at: Pointer, value: unknown, path: string): void {
  writePair(heap, at, value, path, '[x, z]');
}

function writeHeights(heap: Heap, grid: Pointer, value: unknown, path: string): void {
  const list = takeList(heap, value, JOY_MAX_HEIGHTS, path);
  const heights = reserveFloats(heap, list);
  heap.i32[(grid + JoyHeightGrid.heights) >>> 2] = heights;
  heap.i32[(grid + JoyHeightGrid.height_count) >>> 2] = list.length;
}

const FIELDS: Fields<HeightfieldOptions> = {
  origin: [writeVec3, ORIGIN, REQUIRED],
  spacing: [writeSpacing, GRID + JoyHeightGrid.spacing_x, REQUIRED],
  columns: [writeCount, GRID + JoyHeightGrid.columns, REQUIRED],
  rows: [writeCount, GRID + JoyHeightGrid.rows, REQUIRED],
  heights: [writeHeights, GRID, REQUIRED],
  ...SURFACE_AND_PRESENCE_FIELDS,
};

/** @internal */
export function reserveHeightfield(heap: Heap, options: HeightfieldOptions): Pointer {
  const at = heap.reserve(ORIGIN + JoyVec3.SIZE);
  heap.c.joy_body_defaults(at);
  writeFields(heap, at, options, FIELDS, 'options');
  return at;
}
