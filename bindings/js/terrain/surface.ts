import { JoySelectedTile, JoyTile, JoyTileMesh, type Pointer } from '../abi.generated.js';
import {
  checkBoolean,
  checkCount,
  checkInteger,
  checkNumber,
  checkObject,
  checkOptions,
  mustBe,
} from '../core/check.js';
import type { Heap } from '../core/heap.js';
import { StatefulObject } from '../core/stateful.js';
import { fillOut, readVec3, reserveDoubleVec3, type Vec3, type Vec3Like } from '../core/vectors.js';
import { View } from '../core/view.js';
import {
  type Crater,
  HEIGHT_COUNT,
  HEIGHTS,
  readDoubles,
  readSurfaceOptions,
  reserveCrater,
  reserveSurfaceOptions,
  type TerrainDetail,
  type TerrainLayout,
  type TerrainSurfaceOptions,
} from './surface-options.js';
import { fillTileKey, reserveTileKey, type TileKey } from './tile-key.js';

export interface TerrainTile {
  /** Of least X and Z. */
  corner: [x: number, z: number];
  size: [x: number, z: number];
  /** 0, or the surface's revision when the tile was last loaded or cratered. */
  revision: number;
  resident: boolean;
}

export interface TileSelectionOptions {
  /** A tile splits where the viewer is nearer than this many of its sides. 0 to 16; default 2. */
  range?: number;
  /** Selects as if every tile were loaded, which tells a host what to load. Default false. */
  asIfResident?: boolean;
}

export interface SelectedTile extends TileKey {
  /** The sides that meet a coarser tile, added up: 1 for -X, 2 for +X, 4 for -Z and 8 for +Z. */
  seams: number;
  revision: number;
  /** A hash of its craters. Unlike a revision, it is not used again after a restore. */
  stamp: number;
}

/** Views of joysim's memory, in the surface's space; counter-clockwise from above. */
export interface TileMesh {
  /** (tileCells + 1)² vertices, in rows along X. */
  readonly positions: Float32Array;
  readonly normals: Float32Array;
  readonly indices: Uint32Array;
}

const DEFAULT_RANGE = 2;
const SELECTION_NAMES = { range: true, asIfResident: true };
const NO_OPTIONS: TileSelectionOptions = {};

/** Ground made from a grid of heights and cut into square tiles at several levels of detail. */
export class TerrainSurface extends StatefulObject {
  readonly #options: ReturnType<typeof readSurfaceOptions>;
  readonly #positions = new View<Float32Array>(Float32Array);
  readonly #normals = new View<Float32Array>(Float32Array);
  readonly #indices = new View<Uint32Array>(Uint32Array);

  /** @internal */
  constructor(heap: Heap, pointer: Pointer) {
    super(heap, pointer, 'terrain surface');
    heap.c.joy_terrain_options(heap.result, pointer);
    this.#options = readSurfaceOptions(heap, heap.result);
  }

  get layout(): Readonly<TerrainLayout> {
    return this.#liveOptions.layout;
  }

  get detail(): Readonly<Required<TerrainDetail>> {
    return this.#liveOptions.detail;
  }

  get collisionLevel(): number {
    return this.#liveOptions.collisionLevel;
  }

  get streamed(): boolean {
    return this.#liveOptions.streamed;
  }

  /** A whole number that follows from the options and heights, and that no edit changes. */
  get lineage(): number {
    return this.owner.heap.c.joy_terrain_lineage(this.owner.pointer);
  }

  /** Rises with each crater and each tile that is loaded. */
  get revision(): number {
    return this.owner.heap.c.joy_terrain_revision(this.owner.pointer) >>> 0;
  }

  /** In order of level, x and z. The top level is not among them. */
  get loadedTiles(): TileKey[] {
    const { heap, pointer } = this.owner;
    return Array.from({ length: heap.c.joy_terrain_loaded_count(pointer) }, (_, index) => {
      heap.c.joy_terrain_loaded_tile(heap.result, pointer, index);
      return fillTileKey(heap, heap.result, {});
    });
  }

  /** On the collision level's triangles. Null outside, or where that level is not resident. */
  heightAt(x: number, z: number): number | null {
    const { heap, pointer } = this.owner;
    const { c, result } = heap;
    return c.joy_terrain_height_at(pointer, checkNumber(x, 'x'), checkNumber(z, 'z'), result)
      ? heap.f64[result >>> 3]
      : null;
  }

  /** The upward normal of the triangle that heightAt reads, or null as there. */
  normalAt(x: number, z: number): Vec3 | null;
  normalAt<Out extends Vec3Like>(x: number, z: number, out: Out): Out | null;
  normalAt(x: number, z: number, out?: Vec3Like): object | null {
    const { heap, pointer } = this.owner;
    const { c, result } = heap;
    if (!c.joy_terrain_normal_at(pointer, checkNumber(x, 'x'), checkNumber(z, 'z'), result)) {
      return null;
    }
    return out === undefined ? readVec3(heap, result) : fillOut(heap, result, 3, out);
  }

  /** Null if the surface has no such tile. */
  tile(key: TileKey): TerrainTile | null {
    const heap = this.owner.liveHeap;
    const { c, top, result } = heap;
    try {
      const at = reserveTileKey(heap, key, checkInteger);
      return c.joy_terrain_tile(this.owner.pointer, at, result)
        ? {
            corner: readDoubles(heap, result + JoyTile.corner),
            size: readDoubles(heap, result + JoyTile.size),
            revision: heap.i32[(result + JoyTile.revision) >>> 2] >>> 0,
            resident: heap.u8[result + JoyTile.is_resident] !== 0,
          }
        : null;
    } finally {
      heap.release(top);
    }
  }

  /** Does nothing if the tile is resident. */
  loadTile(key: TileKey): void {
    this.#edit(reserveTileKey, key, this.owner.heap.c.joy_terrain_load_tile);
  }

  /** Does nothing if the tile is not resident. Throws 'conflict' unless the surface is streamed. */
  unloadTile(key: TileKey): void {
    this.#edit(reserveTileKey, key, this.owner.heap.c.joy_terrain_unload_tile);
  }

  /** Heights change at once, in tiles loaded later too. Colliders follow in their next sync. */
  addCrater(crater: Crater): void {
    this.#edit(reserveCrater, crater, this.owner.heap.c.joy_terrain_add_crater);
  }

  /**
   * Resident tiles that cover the surface once, coarsest first; neighbours differ by at most a
   * level. Given `out`, which may start as [], this refills it and its records.
   */
  selectTiles(viewer: Vec3Like, options = NO_OPTIONS, out: SelectedTile[] = []): SelectedTile[] {
    const heap = this.owner.liveHeap;
    const { c, top } = heap;
    checkOptions(options, SELECTION_NAMES, 'options');
    const { range = DEFAULT_RANGE, asIfResident = false } = options;
    checkNumber(range, 'range');
    const isIdeal = checkBoolean(asIfResident, 'asIfResident') ? 1 : 0;
    if (!Array.isArray(out)) {
      throw mustBe('out', 'an array', out);
    }
    try {
      const from = reserveDoubleVec3(heap, viewer, 'viewer');
      const list = heap.reserve(Uint32Array.BYTES_PER_ELEMENT);
      this.check(
        c.joy_terrain_select_tiles(this.owner.pointer, from, range, isIdeal, list, heap.result),
      );
      return fillSelection(heap, heap.pointerAt(list), heap.i32[heap.result >>> 2], out);
    } finally {
      heap.release(top);
    }
  }

  /**
   * A resident tile's mesh, which meets coarser tiles on its `seams` with no crack. The arrays last
   * until this surface's next tileMesh, or until the memory grows.
   */
  tileMesh(tile: TileKey & { seams?: number }): TileMesh {
    const heap = this.owner.liveHeap;
    const { c, top, result } = heap;
    try {
      const at = reserveTileKey(heap, tile);
      const { seams = 0 } = tile;
      this.check(
        c.joy_terrain_tile_mesh(this.owner.pointer, at, checkCount(seams, 'seams'), result),
      );
      const word = (offset: number): number => heap.i32[(result + offset) >>> 2];
      const floats = 3 * word(JoyTileMesh.vertex_count);
      return {
        positions: this.#positions.over(heap, word(JoyTileMesh.positions), floats),
        normals: this.#normals.over(heap, word(JoyTileMesh.normals), floats),
        indices: this.#indices.over(heap, word(JoyTileMesh.indices), word(JoyTileMesh.index_count)),
      };
    } finally {
      heap.release(top);
    }
  }

  get #liveOptions(): ReturnType<typeof readSurfaceOptions> {
    this.owner.checkLive();
    return this.#options;
  }

  #edit<Given>(
    reserve: (heap: Heap, given: Given) => Pointer,
    given: Given,
    apply: Heap['c']['joy_terrain_add_crater'],
  ): void {
    const heap = this.owner.liveHeap;
    const { top } = heap;
    try {
      const at = reserve(heap, given);
      this.check(apply(this.owner.pointer, at));
    } finally {
      heap.release(top);
    }
  }
}

function fillSelection(
  heap: Heap,
  tiles: Pointer,
  count: number,
  out: SelectedTile[],
): SelectedTile[] {
  // A setter in `out` could select again, or dispose of the surface.
  const bytes = count * JoySelectedTile.SIZE;
  const first = heap.reserve(bytes);
  heap.u8.copyWithin(first, tiles, tiles + bytes);
  for (let i = 0, at = first; i < count; i++, at += JoySelectedTile.SIZE) {
    const tile = out[i] ?? {};
    checkObject(tile, 'out');
    fillTileKey(heap, at + JoySelectedTile.key, tile);
    tile.seams = heap.i32[(at + JoySelectedTile.seams) >>> 2];
    tile.revision = heap.i32[(at + JoySelectedTile.revision) >>> 2] >>> 0;
    tile.stamp = heap.i32[(at + JoySelectedTile.stamp) >>> 2];
    out[i] = tile;
  }
  out.length = count;
  return out;
}

/** @internal */
export function createSurface(heap: Heap, options: TerrainSurfaceOptions): TerrainSurface {
  const { c, top, result } = heap;
  try {
    const at = reserveSurfaceOptions(heap, options);
    const count = heap.i32[(at + HEIGHT_COUNT) >>> 2];
    heap.check(c.joy_terrain_create(at, heap.pointerAt(at + HEIGHTS), count, result, heap.error));
    return new TerrainSurface(heap, heap.pointerAt(result));
  } finally {
    heap.release(top);
  }
}
