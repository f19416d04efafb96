// Chunk definitions and their options, on their way into and out of memory.
import {
  JOY_MAX_CHUNK_TEXT_BYTES,
  JOY_MAX_CHUNKS,
  JoyBuildingOptions,
  JoyChunkDefinition,
  JoyChunkList,
  JoyChunkSupportOptions,
  type Pointer,
} from '../abi.generated.js';
import { checkLimit, checkObject, mustBe } from '../core/check.js';
import { JoysimError } from '../core/error.js';
import {
  checkCString,
  type Fields,
  REQUIRED,
  writeCount,
  writeDouble,
  writeFields,
  writeText,
} from '../core/fields.js';
import type { Heap } from '../core/heap.js';
import { readDoubleVec3, type Vec3, type Vec3Like, writeDoubleVec3 } from '../core/vectors.js';

/** An axis-aligned box with hit points. Other properties are ignored. */
export interface ChunkDefinition {
  /** Not empty, and unique in its structure. */
  id: string;
  center: Vec3Like;
  /** Full dimensions. */
  size: Vec3Like;
  /** Not empty. The mesh tints 'frame' and 'interior' apart from the rest. */
  material: string;
  hitPoints: number;
}

/** A definition as joysim gives it back. */
export interface Chunk extends ChunkDefinition {
  center: Vec3;
  size: Vec3;
}

export interface ChunkSupportOptions {
  /** A chunk that reaches from here upward is an anchor. */
  groundHeight: number;
  /** The most sideways travel on a chunk's way to an anchor. */
  maximumCantileverDistance: number;
  /** Faces this near each other touch. Default 0.0001. */
  contactTolerance?: number;
}

export interface WallOptions {
  /** Default [8, 3, 0.5] for a wall, which is one chunk thick, and [8, 6, 8] for a building. */
  size?: Vec3Like;
  /** The most that a chunk measures along each axis. Default 1 each. */
  chunkSize?: Vec3Like;
  /** Default 100. */
  hitPoints?: number;
  /** Of the middle of its base. */
  position?: Vec3Like;
  /** Each id begins with it. Default 'wall' or 'building'. */
  name?: string;
  /** Of walls. Default 'masonry'. Floors are 'interior'. */
  material?: string;
}

export interface BuildingOptions extends WallOptions {
  /** Of walls and floors. Default 0.5. */
  thickness?: number;
  /** Evenly spaced, with the last as the roof. Default 0. */
  floors?: number;
}

const DEFAULT_CONTACT_TOLERANCE = 0.0001;

const SUPPORT_FIELDS: Fields<ChunkSupportOptions> = {
  groundHeight: [writeDouble, JoyChunkSupportOptions.ground_height, REQUIRED],
  maximumCantileverDistance: [
    writeDouble,
    JoyChunkSupportOptions.maximum_cantilever_distance,
    REQUIRED,
  ],
  contactTolerance: [writeDouble, JoyChunkSupportOptions.contact_tolerance],
};

const WALL_FIELDS: Fields<WallOptions> = {
  size: [writeDoubleVec3, JoyBuildingOptions.size],
  chunkSize: [writeDoubleVec3, JoyBuildingOptions.chunk_size],
  hitPoints: [writeDouble, JoyBuildingOptions.hit_points],
  position: [writeDoubleVec3, JoyBuildingOptions.position],
  name: [writeText, JoyBuildingOptions.name],
  material: [writeText, JoyBuildingOptions.material],
};

const BUILDING_FIELDS: Fields<BuildingOptions> = {
  ...WALL_FIELDS,
  thickness: [writeDouble, JoyBuildingOptions.thickness],
  floors: [writeCount, JoyBuildingOptions.floors],
};

/** @internal */
export function reserveSupport(heap: Heap, support: ChunkSupportOptions): Pointer {
  const at = heap.reserve(JoyChunkSupportOptions.SIZE);
  heap.f64[(at + JoyChunkSupportOptions.contact_tolerance) >>> 3] = DEFAULT_CONTACT_TOLERANCE;
  writeFields(heap, at, support, SUPPORT_FIELDS, 'support', 'support.');
  return at;
}

/** Refuses early what may be too long for one string. C counts the bytes, which are no fewer. */
function checkTextLength(length: number): void {
  if (length > JOY_MAX_CHUNK_TEXT_BYTES) {
    const message = 'chunks must have at most 256 MiB of ids and materials';
    throw new JoysimError('limit-exceeded', message, 'chunks');
  }
}

/** @internal Gives their address and their count. */
export function reserveDefinitions(
  heap: Heap,
  chunks: readonly ChunkDefinition[],
): [Pointer, number] {
  if (!Array.isArray(chunks)) {
    throw mustBe('chunks', 'an array', chunks);
  }
  const { length } = chunks;
  checkLimit(length, JOY_MAX_CHUNKS, 'chunks');
  const first = heap.reserve(length * JoyChunkDefinition.SIZE);
  const texts: string[] = [];
  let textLength = 0;
  for (let i = 0, at = first; i < length; i++, at += JoyChunkDefinition.SIZE) {
    const chunk: ChunkDefinition = chunks[i];
    const path = `chunks[${i}]`;
    checkObject(chunk, path);
    texts.push(checkCString(chunk.id, `${path}.id`));
    texts.push(checkCString(chunk.material, `${path}.material`));
    textLength += texts[2 * i].length + texts[2 * i + 1].length;
    checkTextLength(textLength);
    writeDoubleVec3(heap, at + JoyChunkDefinition.center, chunk.center, `${path}.center`);
    writeDoubleVec3(heap, at + JoyChunkDefinition.size, chunk.size, `${path}.size`);
    writeDouble(heap, at + JoyChunkDefinition.hit_points, chunk.hitPoints, `${path}.hitPoints`);
  }
  // Encoded in one piece, which is many times quicker.
  let text = heap.reserveText(texts.join('\0'));
  const { i32, u8 } = heap;
  for (let i = 0; i < texts.length; i++) {
    const field = i & 1 ? JoyChunkDefinition.material : JoyChunkDefinition.id;
    i32[(first + (i >> 1) * JoyChunkDefinition.SIZE + field) >>> 2] = text;
    text = u8.indexOf(0, text) + 1;
  }
  return [first, length];
}

/** @internal */
export function readDefinition(heap: Heap, at: Pointer): Chunk {
  return {
    id: heap.textAt(heap.pointerAt(at + JoyChunkDefinition.id)),
    center: readDoubleVec3(heap, at + JoyChunkDefinition.center),
    size: readDoubleVec3(heap, at + JoyChunkDefinition.size),
    material: heap.textAt(heap.pointerAt(at + JoyChunkDefinition.material)),
    hitPoints: heap.f64[(at + JoyChunkDefinition.hit_points) >>> 3],
  };
}

function freeList(heap: Heap, list: Pointer): void {
  heap.c.joy_chunk_list_free(list);
}

/** @internal */
export function generateChunks(heap: Heap, options: BuildingOptions, isWall: boolean): Chunk[] {
  const { c, top } = heap;
  try {
    const at = heap.reserve(JoyBuildingOptions.SIZE);
    const list = heap.reserve(JoyChunkList.SIZE);
    (isWall ? c.joy_wall_defaults : c.joy_building_defaults)(at);
    writeFields(heap, at, options, isWall ? WALL_FIELDS : BUILDING_FIELDS, 'options');
    heap.check(
      (isWall ? c.joy_create_wall_chunks : c.joy_create_building_chunks)(at, list, heap.error),
    );
    heap.keep(list, freeList);
    const first = heap.pointerAt(list + JoyChunkList.chunks);
    return Array.from({ length: heap.i32[(list + JoyChunkList.count) >>> 2] }, (_, i) =>
      readDefinition(heap, first + i * JoyChunkDefinition.SIZE),
    );
  } finally {
    heap.release(top);
  }
}
