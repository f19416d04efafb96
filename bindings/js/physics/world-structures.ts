import {
  JoyAttachStructureOptions,
  JoyChunkBody,
  JoyChunkBreak,
  JoyStatus,
  type Pointer,
} from '../abi.generated.js';
import { checkCount, checkNumber, checkObject, mustBe } from '../core/check.js';
import type { Heap } from '../core/heap.js';
import { statefulAt } from '../core/stateful.js';
import { readDoubleVec3, reserveVec3, type Vec3, type Vec3Like } from '../core/vectors.js';
import type { Chunk } from '../destruction/definitions.js';
import { ChunkStructure } from '../destruction/structure.js';
import { type Body, bodyOrNull, checkBody } from './handles.js';
import {
  type AttachStructureOptions,
  readStructureOptions,
  reserveStructureOptions,
} from './structure-options.js';
import { WorldTerrain } from './world-terrain.js';

/** A body that stands for a chunk. */
export interface ChunkBody {
  body: Body;
  structure: ChunkStructure;
  chunk: Readonly<Chunk>;
  /** The chunk's place among the definitions. */
  index: number;
  /** False while the chunk stands. */
  debris: boolean;
}

/** A chunk that left in a fixed step, because of an impact. */
export interface ChunkBreak {
  /** Fixed steps done before that one. */
  tick: number;
  chunk: Readonly<Chunk>;
  index: number;
  /** It lost its support, and not its hit points. */
  detached: boolean;
}

const POINTER_BYTES = 4;
const NO_BREAKS: readonly ChunkBreak[] = Object.freeze([]);

/** @internal The object for a JoyStructure that a world is keeping alive. */
export function structureAt(heap: Heap, pointer: Pointer): ChunkStructure {
  return statefulAt(heap, pointer, ChunkStructure);
}

function fillChunkBody(
  heap: Heap,
  at: Pointer,
  structure: ChunkStructure,
  out: Partial<ChunkBody>,
): ChunkBody {
  out.body = heap.f64[(at + JoyChunkBody.body) >>> 3] as Body;
  out.structure = structure;
  out.index = heap.i32[(at + JoyChunkBody.chunk) >>> 2];
  out.debris = heap.u8[at + JoyChunkBody.is_debris] !== 0;
  out.chunk = structure.definitionAt(out.index);
  return out as ChunkBody;
}

/**
 * The chunk structures of a PhysicsWorld. For a structure that is not attached to this world, a
 * query gives null or [].
 */
export class WorldStructures extends WorldTerrain {
  /**
   * Gives each standing chunk a fixed box, which leaves in the commit that removes the chunk.
   * Chunks that lose their support fall as debris. Go on using the structure's own calls, in its own
   * space; the world's hash, checkpoints, saves and recordings now take it in, and keep it alive.
   * Throws 'conflict' if it is part of a world already.
   */
  attachStructure(structure: ChunkStructure, options: AttachStructureOptions = {}): void {
    const { heap } = this;
    const { top } = heap;
    try {
      const at = reserveStructureOptions(heap, options);
      this.check(heap.c.joy_world_attach_structure(this.pointer, this.#pointerOf(structure), at));
    } finally {
      heap.release(top);
    }
  }

  /** Removes its bodies, debris too, and leaves it as it is. False if it was not attached here. */
  detachStructure(structure: ChunkStructure): boolean {
    const status = this.heap.c.joy_world_detach_structure(this.pointer, this.#pointerOf(structure));
    if (status === JoyStatus.JOY_UNKNOWN_HANDLE) {
      return false;
    }
    this.check(status);
    return true;
  }

  /**
   * In the order of their attaching. Each comes as the object that you have. If that is disposed,
   * or the world was loaded, it comes as a new one.
   */
  structures(): ChunkStructure[] {
    const { heap } = this;
    const { c, top } = heap;
    try {
      const length = c.joy_world_structures(this.pointer, 0, 0);
      const at = heap.reserve(length * POINTER_BYTES);
      c.joy_world_structures(this.pointer, at, length);
      return Array.from({ length }, (_, i) =>
        structureAt(heap, heap.pointerAt(at + i * POINTER_BYTES)),
      );
    } finally {
      heap.release(top);
    }
  }

  /** The attached structure that was given this `key`. */
  findStructure(key: number): ChunkStructure | null {
    const { heap } = this;
    const found = heap.c.joy_world_find_structure(this.pointer, checkNumber(key, 'key'));
    return found === 0 ? null : structureAt(heap, found);
  }

  /** The options that would attach it where it is now. Draw its mesh at `offset` and `quaternion`. */
  structureOptions(structure: ChunkStructure): AttachStructureOptions | null {
    const { heap } = this;
    const { top } = heap;
    try {
      const at = heap.reserve(JoyAttachStructureOptions.SIZE);
      return heap.c.joy_world_structure_options(this.pointer, this.#pointerOf(structure), at)
        ? readStructureOptions(heap, at)
        : null;
    } finally {
      heap.release(top);
    }
  }

  /**
   * A point of the world in the structure's space, which is where its hits and rays are. Null
   * for a point that is not finite.
   */
  pointInStructure(structure: ChunkStructure, point: Vec3Like): Vec3 | null {
    const { heap } = this;
    const { c, top, result } = heap;
    try {
      const at = reserveVec3(heap, point, 'point');
      if (!c.joy_world_point_in_structure(this.pointer, this.#pointerOf(structure), at, result)) {
        return null;
      }
      return readDoubleVec3(heap, result);
    } finally {
      heap.release(top);
    }
  }

  /** Null for a body that is neither a standing chunk nor debris. */
  chunkOfBody(body: Body): ChunkBody | null {
    const { heap } = this;
    const { c, result } = heap;
    if (!c.joy_world_chunk_of_body(this.pointer, checkBody(body), result)) {
      return null;
    }
    const structure = structureAt(heap, heap.pointerAt(result + JoyChunkBody.structure));
    return fillChunkBody(heap, result, structure, {});
  }

  /** The fixed box or the debris of the chunk with this id, or at this place. */
  bodyOfChunk(structure: ChunkStructure, chunk: string | number): Body | null {
    const { c } = this.heap;
    const pointer = this.#pointerOf(structure);
    const index = typeof chunk === 'string' ? structure.indexOf(chunk) : checkCount(chunk, 'chunk');
    return bodyOrNull(c.joy_world_body_of_chunk(this.pointer, pointer, index));
  }

  /**
   * Its debris, oldest first. Given `out`, which may start as [], this refills it and its records,
   * and allocates nothing while the pieces stay the same.
   */
  debrisOf(structure: ChunkStructure, out: ChunkBody[] = []): ChunkBody[] {
    const { heap } = this;
    const { c, top } = heap;
    if (!Array.isArray(out)) {
      throw mustBe('out', 'an array', out);
    }
    try {
      const pointer = this.#pointerOf(structure);
      const count = c.joy_world_debris_of(this.pointer, pointer, 0, 0);
      const at = heap.reserve(count * JoyChunkBody.SIZE);
      c.joy_world_debris_of(this.pointer, pointer, at, count);
      for (let i = 0; i < count; i++) {
        const piece = out[i] ?? {};
        checkObject(piece, 'out');
        out[i] = fillChunkBody(heap, at + i * JoyChunkBody.SIZE, structure, piece);
      }
      out.length = count;
      return out;
    } finally {
      heap.release(top);
    }
  }

  /** The chunks that impacts took from it in the steps that `events` covers. */
  breaksOf(structure: ChunkStructure): readonly ChunkBreak[] {
    const { heap } = this;
    const { c, top } = heap;
    const pointer = this.#pointerOf(structure);
    const count = c.joy_world_breaks_of(this.pointer, pointer, 0, 0);
    if (count === 0) {
      return NO_BREAKS;
    }
    try {
      const first = heap.reserve(count * JoyChunkBreak.SIZE);
      c.joy_world_breaks_of(this.pointer, pointer, first, count);
      const breaks: ChunkBreak[] = [];
      for (let at = first; breaks.length < count; at += JoyChunkBreak.SIZE) {
        const index = heap.i32[(at + JoyChunkBreak.chunk) >>> 2];
        breaks.push({
          tick: heap.f64[(at + JoyChunkBreak.tick) >>> 3],
          chunk: structure.definitionAt(index),
          index,
          detached: heap.u8[at + JoyChunkBreak.is_detached] !== 0,
        });
      }
      return breaks;
    } finally {
      heap.release(top);
    }
  }

  #pointerOf(structure: ChunkStructure): Pointer {
    return ChunkStructure.pointerOf(
      structure,
      ChunkStructure,
      'a structure',
      this.heap,
      'structure',
    );
  }
}
