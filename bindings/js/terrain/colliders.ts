import {
  JOY_FIRST_PICKED_TERRAIN_KEY,
  JoyStatus,
  JoyTerrainColliderOptions,
  JoyTerrainSyncReport,
  type Pointer,
} from '../abi.generated.js';
import { checkInteger, checkObject } from '../core/check.js';
import type { Heap } from '../core/heap.js';
import type { Owner } from '../core/owner.js';
import { readDoubleVec3, type Vec3, type Vec3Like } from '../core/vectors.js';
import { type Body, bodyOrNull } from '../physics/handles.js';
import type { PhysicsWorld } from '../physics/world.js';
import { WorldTime } from '../physics/world-time.js';
import {
  countAnchors,
  reserveAnchors,
  reserveColliderOptions,
  type TerrainColliderOptions,
} from './collider-options.js';
import { TerrainSurface } from './surface.js';
import { reserveTileKey, type TileKey } from './tile-key.js';

export interface TerrainSyncReport {
  /** In all. */
  colliders: number;
  /** New and rebuilt. */
  built: number;
  /** Without the rebuilt. */
  removed: number;
}

let lastHolder = 0;

/**
 * Fixed bodies for the tiles of a surface that lie near some anchors. All their state is in the
 * world, so this follows a restore, and needs no dispose. Its getters are about the world of its
 * last sync.
 */
export class TerrainColliders {
  /** Null if it was made without one. */
  readonly key: number | null;
  readonly #heap: Heap;
  /** The bytes of a JoyTerrainColliderOptions. */
  readonly #options: Uint8Array;
  /** Without a key, its mark in each world: see src/host/wasm/terrain.h. */
  readonly #holders = new WeakMap<Owner, number>();
  #world: Owner | undefined;

  /** @internal Copies the options there. Given a world, it stands for colliders that that has. */
  constructor(heap: Heap, options: Pointer, world?: Owner) {
    const key = heap.i32[(options + JoyTerrainColliderOptions.key) >>> 2] >>> 0;
    this.key = key < JOY_FIRST_PICKED_TERRAIN_KEY ? key : null;
    this.#heap = heap;
    this.#options = heap.u8.slice(options, options + JoyTerrainColliderOptions.SIZE);
    if (world) {
      this.#hold(world, key);
    }
  }

  get colliderCount(): number {
    const world = this.#liveWorld;
    return world
      ? this.#heap.c.joy_world_terrain_collider_count(world.pointer, this.#keyIn(world))
      : 0;
  }

  /** Where the surface's space lies now, after any shifts of the origin. Null while it has none. */
  get offset(): Vec3 | null {
    const world = this.#liveWorld;
    const { c, result } = this.#heap;
    return world && c.joy_world_terrain_offset(world.pointer, this.#keyIn(world), result)
      ? readDoubleVec3(this.#heap, result)
      : null;
  }

  /** The body of a tile of the collision level, or null. */
  body(key: TileKey): Body | null {
    const heap = this.#heap;
    const { c, top } = heap;
    try {
      const at = reserveTileKey(heap, key, checkInteger);
      const world = this.#liveWorld;
      return world
        ? bodyOrNull(c.joy_world_terrain_body(world.pointer, this.#keyIn(world), at))
        : null;
    } finally {
      heap.release(top);
    }
  }

  /**
   * Removes the bodies that no anchor needs, then builds those that are missing or out of date.
   * Given another surface than before, it starts afresh. Until `clear`, the world's hash,
   * checkpoints, saves and recordings take the surface in, and keep it alive. Given `out`, which
   * may start as {}, a sync that changes nothing allocates nothing.
   */
  sync(
    world: PhysicsWorld,
    surface: TerrainSurface,
    anchors: readonly Vec3Like[],
    out: Partial<TerrainSyncReport> = {},
  ): TerrainSyncReport {
    const heap = this.#heap;
    const { c, top, result } = heap;
    const owner = WorldTime.ownerOf(world, heap, 'world');
    checkObject(out, 'out');
    try {
      const count = countAnchors(anchors);
      const points = reserveAnchors(heap, anchors, count);
      const options = heap.reserveBytes(this.#options);
      const rule = 'a terrain surface';
      const terrain = TerrainSurface.pointerOf(surface, TerrainSurface, rule, heap, 'surface');
      const key = this.#keyIn(owner, terrain);
      heap.i32[(options + JoyTerrainColliderOptions.key) >>> 2] = key;
      const status = c.joy_world_sync_terrain(
        owner.pointer,
        terrain,
        options,
        points,
        count,
        result,
      );
      // A sync that fails part of the way has colliders too.
      if (status !== JoyStatus.JOY_CONFLICT && c.joy_world_find_terrain(owner.pointer, key)) {
        this.#hold(owner, key);
      }
      this.#check(owner, status);
    } finally {
      heap.release(top);
    }
    const { i32 } = heap;
    const colliders = i32[(result + JoyTerrainSyncReport.colliders) >>> 2];
    const built = i32[(result + JoyTerrainSyncReport.built) >>> 2];
    const removed = i32[(result + JoyTerrainSyncReport.removed) >>> 2];
    out.colliders = colliders;
    out.built = built;
    out.removed = removed;
    return out as TerrainSyncReport;
  }

  /** Removes its bodies and gives their number. The world lets go of the surface. */
  clear(world: PhysicsWorld): number {
    const heap = this.#heap;
    const owner = WorldTime.ownerOf(world, heap, 'world');
    this.#check(
      owner,
      heap.c.joy_world_clear_terrain(owner.pointer, this.#keyIn(owner), heap.result),
    );
    return heap.i32[heap.result >>> 2];
  }

  get #liveWorld(): Owner | undefined {
    return this.#world?.disposed ? undefined : this.#world;
  }

  #keyIn(world: Owner, terrain: Pointer = 0): number {
    return (
      this.key ??
      this.#heap.c.joy_wasm_terrain_key(world.pointer, this.#holders.get(world) ?? 0, terrain)
    );
  }

  #hold(world: Owner, key: number): void {
    this.#world = world;
    if (this.key === null) {
      const offered = this.#holders.get(world) ?? ++lastHolder;
      this.#holders.set(world, this.#heap.c.joy_wasm_hold_terrain(world.pointer, key, offered));
    }
  }

  #check(world: Owner, status: JoyStatus): void {
    if (status !== JoyStatus.JOY_OK) {
      throw this.#heap.errorAt(this.#heap.c.joy_world_error(world.pointer));
    }
  }
}

/** @internal */
export function createColliders(heap: Heap, options: TerrainColliderOptions): TerrainColliders {
  const { top } = heap;
  try {
    return new TerrainColliders(heap, reserveColliderOptions(heap, options));
  } finally {
    heap.release(top);
  }
}
