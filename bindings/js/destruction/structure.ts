import {
  JoyChunkChangeSet,
  JoyChunkDefinition,
  JoyChunkHit,
  JoyChunkState,
  JoyRadialDamage,
  type JoyStatus,
  type Pointer,
} from '../abi.generated.js';
import { checkNumber, checkString } from '../core/check.js';
import { type Fields, REQUIRED, writeDouble, writeFields } from '../core/fields.js';
import { type Heap, survivesAsCString } from '../core/heap.js';
import { StatefulObject } from '../core/stateful.js';
import {
  readDoubleVec3,
  reserveDoubleVec3,
  type Vec3,
  type Vec3Like,
  writeDoubleVec3,
} from '../core/vectors.js';
import {
  type Chunk,
  type ChunkDefinition,
  type ChunkSupportOptions,
  readDefinition,
  reserveDefinitions,
  reserveSupport,
} from './definitions.js';
import { type ChunkMesh, readMesh } from './mesh.js';

/** Each chunk within the radius loses the whole damage. */
export interface RadialDamage {
  center: Vec3Like;
  radius: number;
  damage: number;
}

export interface ChunkChangeSet {
  revision: number;
  /** Those that ran out of hit points, and then the detached ones. */
  removed: Chunk[];
  /** Those that lost their support. */
  detached: Chunk[];
  activeChunkCount: number;
}

export interface ChunkDamageState {
  chunkId: string;
  remainingHitPoints: number;
  maximumHitPoints: number;
  active: boolean;
}

export interface ChunkSupportState {
  chunkId: string;
  anchored: boolean;
  supported: boolean;
  /** The least sideways travel to an anchor, or null if it is not supported. */
  lateralDistance: number | null;
}

export interface ChunkHit {
  chunk: Chunk;
  /** In lengths of the direction. */
  distance: number;
  point: Vec3;
}

const HIT_FIELDS: Fields<RadialDamage> = {
  center: [writeDoubleVec3, JoyRadialDamage.center, REQUIRED],
  radius: [writeDouble, JoyRadialDamage.radius, REQUIRED],
  damage: [writeDouble, JoyRadialDamage.damage, REQUIRED],
};

/** Boxes with hit points that hold each other up. Lists are copies, in the definitions' order. */
export class ChunkStructure extends StatefulObject {
  readonly #definitions = new Map<number, Readonly<Chunk>>();
  #mesh: ChunkMesh | undefined;

  /** @internal */
  constructor(heap: Heap, pointer: Pointer) {
    super(heap, pointer, 'structure');
  }

  /** Rises with each reset, and with each commit that removes a chunk. */
  get revision(): number {
    return this.owner.heap.c.joy_structure_revision(this.owner.pointer);
  }

  get chunkCount(): number {
    return this.owner.heap.c.joy_structure_chunk_count(this.owner.pointer);
  }

  get activeChunkCount(): number {
    return this.owner.heap.c.joy_structure_active_chunk_count(this.owner.pointer);
  }

  get activeChunks(): Chunk[] {
    const active: Chunk[] = [];
    for (let index = 0, count = this.chunkCount; index < count; index++) {
      if (this.#isActiveAt(index)) {
        active.push(this.#copyAt(index));
      }
    }
    return active;
  }

  /** For every chunk, active or not. */
  get damageState(): ChunkDamageState[] {
    return this.#mapStates(({ id, hitPoints }, { f64, u8, result }) => ({
      chunkId: id,
      remainingHitPoints: f64[(result + JoyChunkState.remaining_hit_points) >>> 3],
      maximumHitPoints: hitPoints,
      active: u8[result + JoyChunkState.active] !== 0,
    }));
  }

  /** For every chunk, active or not. Empty without support options. */
  get supportState(): ChunkSupportState[] {
    const { heap, pointer } = this.owner;
    if (!heap.c.joy_structure_support(pointer, heap.result)) {
      return [];
    }
    return this.#mapStates(({ id }, { f64, u8, result }) => {
      const supported = u8[result + JoyChunkState.supported] !== 0;
      return {
        chunkId: id,
        anchored: u8[result + JoyChunkState.anchored] !== 0,
        supported,
        lateralDistance: supported ? f64[(result + JoyChunkState.lateral_distance) >>> 3] : null,
      };
    });
  }

  /** The active chunks, ready for a GPU. Read it again each time; that copies nothing. */
  get mesh(): ChunkMesh {
    const { heap, pointer } = this.owner;
    this.check(heap.c.joy_structure_mesh(pointer, heap.result));
    this.#mesh = readMesh(heap, heap.result, this.#mesh);
    return this.#mesh;
  }

  /** False for an unknown id. */
  isActive(id: string): boolean {
    return this.#isActiveAt(this.indexOf(id));
  }

  /** The chunk's place among the definitions, or -1. */
  indexOf(id: string): number {
    const { heap, pointer } = this.owner;
    const { c, top, result } = heap;
    try {
      return survivesAsCString(checkString(id, 'id')) &&
        c.joy_structure_find_chunk(pointer, heap.reserveText(id), result)
        ? heap.i32[result >>> 2]
        : -1;
    } finally {
      heap.release(top);
    }
  }

  /** Nothing happens until the next commit. */
  queueDamage(hit: RadialDamage): void {
    const heap = this.owner.liveHeap;
    const { top } = heap;
    try {
      const at = heap.reserve(JoyRadialDamage.SIZE);
      writeFields(heap, at, hit, HIT_FIELDS, 'hit');
      this.check(heap.c.joy_structure_queue_damage(this.owner.pointer, at));
    } finally {
      heap.release(top);
    }
  }

  /** Deals the queued damage, and removes what it destroys and what is left with no support. */
  commit(): ChunkChangeSet {
    return this.#change(this.owner.heap.c.joy_structure_commit);
  }

  /** Empties the queue and mends every chunk. */
  reset(): ChunkChangeSet {
    return this.#change(this.owner.heap.c.joy_structure_reset);
  }

  /**
   * The nearest active chunk, and the earliest on a tie. The direction is not normalised. A ray
   * that starts inside a chunk hits it at 0.
   */
  raycast(origin: Vec3Like, direction: Vec3Like, maximumDistance: number): ChunkHit | null {
    const heap = this.owner.liveHeap;
    const { c, top, result } = heap;
    try {
      const from = reserveDoubleVec3(heap, origin, 'origin');
      const along = reserveDoubleVec3(heap, direction, 'direction');
      checkNumber(maximumDistance, 'maximumDistance');
      this.check(c.joy_structure_raycast(this.owner.pointer, from, along, maximumDistance, result));
      return heap.u8[result + JoyChunkHit.is_hit] === 0
        ? null
        : {
            chunk: this.#copyAt(heap.i32[(result + JoyChunkHit.chunk) >>> 2]),
            distance: heap.f64[(result + JoyChunkHit.distance) >>> 3],
            point: readDoubleVec3(heap, result + JoyChunkHit.point),
          };
    } finally {
      heap.release(top);
    }
  }

  /** Whether a box there would be clear of all active chunks. It may touch them. */
  canOccupy(center: Vec3Like, halfExtents: Vec3Like): boolean {
    const heap = this.owner.liveHeap;
    const { c, top, result } = heap;
    try {
      const at = reserveDoubleVec3(heap, center, 'center');
      const half = reserveDoubleVec3(heap, halfExtents, 'halfExtents');
      this.check(c.joy_structure_can_occupy(this.owner.pointer, at, half, result));
      return heap.u8[result] !== 0;
    } finally {
      heap.release(top);
    }
  }

  /** @internal Frozen, and always the same object. It leaves the heap's `result` alone. */
  definitionAt(index: number): Readonly<Chunk> {
    let chunk = this.#definitions.get(index);
    if (!chunk) {
      chunk = Object.freeze(this.#copyAt(index));
      Object.freeze(chunk.center);
      Object.freeze(chunk.size);
      this.#definitions.set(index, chunk);
    }
    return chunk;
  }

  #copyAt(index: number): Chunk {
    const { heap, pointer } = this.owner;
    const { top } = heap;
    try {
      const at = heap.reserve(JoyChunkDefinition.SIZE);
      heap.c.joy_structure_definition(pointer, index, at);
      return readDefinition(heap, at);
    } finally {
      heap.release(top);
    }
  }

  /** Leaves the chunk's JoyChunkState at the heap's `result`. */
  #isActiveAt(index: number): boolean {
    const { heap, pointer } = this.owner;
    return (
      heap.c.joy_structure_chunk_state(pointer, index, heap.result) !== 0 &&
      heap.u8[heap.result + JoyChunkState.active] !== 0
    );
  }

  #mapStates<State>(read: (chunk: Readonly<Chunk>, heap: Heap) => State): State[] {
    return Array.from({ length: this.chunkCount }, (_, index) => {
      this.#isActiveAt(index);
      return read(this.definitionAt(index), this.owner.heap);
    });
  }

  /** The room for reading the changes comes first, so that nothing fails once they are made. */
  #change(run: (structure: Pointer, changes: Pointer) => JoyStatus): ChunkChangeSet {
    const { heap, pointer } = this.owner;
    const { top } = heap;
    const word = (offset: number): number => heap.i32[(heap.result + offset) >>> 2];
    const removed: Chunk[] = [];
    try {
      const at = heap.reserve(JoyChunkDefinition.SIZE);
      this.check(run(pointer, heap.result));
      const first = word(JoyChunkChangeSet.removed) >>> 2;
      for (let i = 0, count = word(JoyChunkChangeSet.removed_count); i < count; i++) {
        heap.c.joy_structure_definition(pointer, heap.i32[first + i], at);
        removed.push(readDefinition(heap, at));
      }
    } finally {
      heap.release(top);
    }
    return {
      revision: heap.f64[(heap.result + JoyChunkChangeSet.revision) >>> 3],
      removed,
      detached: removed.slice(removed.length - word(JoyChunkChangeSet.detached_count)),
      activeChunkCount: word(JoyChunkChangeSet.active_count),
    };
  }
}

/** @internal */
export function createStructure(
  heap: Heap,
  chunks: readonly ChunkDefinition[],
  support?: ChunkSupportOptions | null,
): ChunkStructure {
  const { c, top } = heap;
  try {
    const [first, count] = reserveDefinitions(heap, chunks);
    const options = support === undefined || support === null ? 0 : reserveSupport(heap, support);
    heap.check(c.joy_structure_create(first, count, options, heap.result, heap.error));
    return new ChunkStructure(heap, heap.pointerAt(heap.result));
  } finally {
    heap.release(top);
  }
}
