import {
  JOY_MAX_TERRAIN_HEIGHTS,
  JoyCrater,
  JoyTerrainOptions,
  type Pointer,
} from '../abi.generated.js';
import { checkInteger } from '../core/check.js';
import {
  type Fields,
  REQUIRED,
  readerAt,
  type Writer,
  writeBoolean,
  writeCount,
  writeDouble,
  writeFields,
  writeFloat,
  writeMask,
  writePair,
} from '../core/fields.js';
import type { Heap } from '../core/heap.js';
import { reserveFloats, takeList } from '../core/lists.js';

export interface TerrainLayout {
  /** Cells along a tile's side: a power of two from 2 to 128. Default 32. */
  tileCells: number;
  /** From 1 to 16; level L takes every 2^L-th sample. Default 1. */
  levels: number;
  /** Tiles of the top level. Default [1, 1]. */
  rootTiles: readonly [x: number, z: number];
  /** The corner of least X and Z. Default [0, 0]. */
  origin: readonly [x: number, z: number];
  /** Metres between samples, from 0.001 to 10,000. Default [1, 1]. */
  spacing: readonly [x: number, z: number];
}

/** Levels below 0, which are made up. The source's samples keep their heights in them. */
export interface TerrainDetail {
  /** From 0 to 8. */
  levels: number;
  /** 32 bits. Default 0. */
  seed?: number;
  /** The most that level -1 moves a sample, up to 1,000 m. Default 0.1. */
  amplitude?: number;
  /** Each further level's share of the amplitude before it, from 0 to 1. Default 0.5. */
  roughness?: number;
}

export interface TerrainSurfaceOptions extends Partial<TerrainLayout> {
  /** In rows along X. Each axis has rootTiles × tileCells × 2^(levels - 1) + 1 of them. */
  heights: ArrayLike<number>;
  detail?: TerrainDetail;
  /** The level of heightAt and of colliders, from -detail.levels to 0. Default 0. */
  collisionLevel?: number;
  /** Below the top level, a tile is resident only while it is loaded. Default false. */
  streamed?: boolean;
}

/** Sizes are in metres, up to 100,000. */
export interface Crater {
  center: readonly [x: number, z: number];
  /** The rim is highest here, and ends at 1.6 times this. */
  radius: number;
  depth: number;
  /** Default 0. */
  rimHeight?: number;
}

/** @internal Offsets in what reserveSurfaceOptions gives, which begins with a JoyTerrainOptions. */
export const HEIGHTS: number = JoyTerrainOptions.SIZE;
/** @internal */
export const HEIGHT_COUNT = HEIGHTS + Uint32Array.BYTES_PER_ELEMENT;

const PAIR_RULE = '[x, z]';

const writeDoubles: Writer = (heap, at, value, path) =>
  writePair(heap, at, value, path, PAIR_RULE, writeDouble, Float64Array.BYTES_PER_ELEMENT);

const writeCounts: Writer = (heap, at, value, path) =>
  writePair(heap, at, value, path, PAIR_RULE, writeCount);

const writeLevel: Writer = (heap, at, value, path) => {
  heap.i32[at >>> 2] = checkInteger(value, path);
};

const writeHeights: Writer = (heap, at, value, path) => {
  const list = takeList(heap, value, JOY_MAX_TERRAIN_HEIGHTS, path);
  const heights = reserveFloats(heap, list);
  heap.i32[(at + HEIGHTS) >>> 2] = heights;
  heap.i32[(at + HEIGHT_COUNT) >>> 2] = list.length;
};

const DETAIL_FIELDS: Fields<TerrainDetail> = {
  levels: [writeCount, JoyTerrainOptions.detail_levels, REQUIRED],
  seed: [writeMask, JoyTerrainOptions.detail_seed],
  amplitude: [writeFloat, JoyTerrainOptions.detail_amplitude],
  roughness: [writeFloat, JoyTerrainOptions.detail_roughness],
};

const writeDetail: Writer = (heap, at, value, path) =>
  writeFields(heap, at, value as TerrainDetail, DETAIL_FIELDS, path, `${path}.`);

const SURFACE_FIELDS: Fields<TerrainSurfaceOptions> = {
  tileCells: [writeCount, JoyTerrainOptions.tile_cells],
  levels: [writeCount, JoyTerrainOptions.levels],
  rootTiles: [writeCounts, JoyTerrainOptions.root_tiles],
  origin: [writeDoubles, JoyTerrainOptions.origin],
  spacing: [writeDoubles, JoyTerrainOptions.spacing],
  detail: [writeDetail, 0],
  collisionLevel: [writeLevel, JoyTerrainOptions.collision_level],
  streamed: [writeBoolean, JoyTerrainOptions.streamed],
  heights: [writeHeights, 0, REQUIRED],
};

const CRATER_FIELDS: Fields<Crater> = {
  center: [writeDoubles, JoyCrater.center, REQUIRED],
  radius: [writeDouble, JoyCrater.radius, REQUIRED],
  depth: [writeDouble, JoyCrater.depth, REQUIRED],
  rimHeight: [writeDouble, JoyCrater.rim_height],
};

/** @internal */
export function reserveSurfaceOptions(heap: Heap, options: TerrainSurfaceOptions): Pointer {
  const at = heap.reserve(HEIGHT_COUNT + Uint32Array.BYTES_PER_ELEMENT);
  heap.c.joy_terrain_defaults(at);
  writeFields(heap, at, options, SURFACE_FIELDS, 'options');
  return at;
}

/** @internal */
export function reserveCrater(heap: Heap, crater: Crater): Pointer {
  const at = heap.reserve(JoyCrater.SIZE);
  heap.f64[(at + JoyCrater.rim_height) >>> 3] = 0;
  writeFields(heap, at, crater, CRATER_FIELDS, 'crater');
  return at;
}

/** @internal */
export function readDoubles({ f64 }: Heap, at: Pointer): [x: number, z: number] {
  return [f64[at >>> 3], f64[(at >>> 3) + 1]];
}

/** @internal The JoyTerrainOptions there, frozen. */
export function readSurfaceOptions(heap: Heap, at: Pointer) {
  const { freeze } = Object;
  const read = readerAt(heap, at);
  const roots = (at + JoyTerrainOptions.root_tiles) >>> 2;
  return {
    layout: freeze<TerrainLayout>({
      tileCells: read.unsigned(JoyTerrainOptions.tile_cells),
      levels: read.unsigned(JoyTerrainOptions.levels),
      rootTiles: freeze([heap.i32[roots], heap.i32[roots + 1]] as const),
      origin: freeze(readDoubles(heap, at + JoyTerrainOptions.origin)),
      spacing: freeze(readDoubles(heap, at + JoyTerrainOptions.spacing)),
    }),
    detail: freeze<Required<TerrainDetail>>({
      levels: read.unsigned(JoyTerrainOptions.detail_levels),
      seed: read.unsigned(JoyTerrainOptions.detail_seed),
      amplitude: read.float(JoyTerrainOptions.detail_amplitude),
      roughness: read.float(JoyTerrainOptions.detail_roughness),
    }),
    collisionLevel: heap.i32[(at + JoyTerrainOptions.collision_level) >>> 2],
    streamed: read.boolean(JoyTerrainOptions.streamed),
  };
}
