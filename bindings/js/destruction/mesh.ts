import {
  JOY_CHUNK_INDICES,
  JOY_CHUNK_VERTICES,
  JoyChunkMesh,
  type Pointer,
} from '../abi.generated.js';
import type { Heap } from '../core/heap.js';

/** 24 vertices and 36 indices for each chunk, in order; counter-clockwise from outside. */
export interface ChunkMeshData {
  readonly positions: Float32Array;
  readonly normals: Float32Array;
  /** Linear RGBA. */
  readonly colors: Float32Array;
  readonly indices: Uint32Array;
  readonly metadata: { readonly chunkCount: number; readonly closedInteriorSurfaces: true };
}

/** Its arrays are read-only views of joysim's memory, which any call may move. */
export interface ChunkMesh extends ChunkMeshData {
  /** Rises by one at each read that finds other chunks active than the last did. */
  readonly version: number;
  /**
   * The vertices whose positions or colours differ from the version before. Normals and indices
   * never change but in length.
   */
  readonly changed: { readonly first: number; readonly count: number };
}

/** @internal The mesh that the JoyChunkMesh there describes: `old`, if that still holds. */
export function readMesh(heap: Heap, at: Pointer, old: ChunkMesh | undefined): ChunkMesh {
  const { buffer, i32 } = heap;
  const version = i32[(at + JoyChunkMesh.version) >>> 2] >>> 0;
  if (old?.version === version && old.positions.buffer === buffer) {
    return old;
  }
  return viewsOf(heap, at, version);
}

function viewsOf({ buffer, i32 }: Heap, at: Pointer, version: number): ChunkMesh {
  const word = (offset: number): number => i32[(at + offset) >>> 2];
  const chunkCount = word(JoyChunkMesh.chunk_count);
  const vertices = chunkCount * JOY_CHUNK_VERTICES;
  return Object.freeze({
    positions: new Float32Array(buffer, word(JoyChunkMesh.positions), 3 * vertices),
    normals: new Float32Array(buffer, word(JoyChunkMesh.normals), 3 * vertices),
    colors: new Float32Array(buffer, word(JoyChunkMesh.colors), 4 * vertices),
    indices: new Uint32Array(buffer, word(JoyChunkMesh.indices), chunkCount * JOY_CHUNK_INDICES),
    metadata: { chunkCount, closedInteriorSurfaces: true as const },
    version,
    changed: {
      first: word(JoyChunkMesh.first_changed) * JOY_CHUNK_VERTICES,
      count: word(JoyChunkMesh.changed_count) * JOY_CHUNK_VERTICES,
    },
  });
}

/** @internal */
export function copyMesh(mesh: ChunkMesh): ChunkMeshData {
  return {
    positions: mesh.positions.slice(),
    normals: mesh.normals.slice(),
    colors: mesh.colors.slice(),
    indices: mesh.indices.slice(),
    metadata: mesh.metadata,
  };
}
