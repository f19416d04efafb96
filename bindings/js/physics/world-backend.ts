import { JoyShapeHit } from '../abi.generated.js';
import { checkNumber, checkString } from '../core/check.js';
import { survivesAsCString } from '../core/heap.js';
import { readVec3, reserveVec3, type Vec3, type Vec3Like } from '../core/vectors.js';
import { type Body, bodyOrNull, checkBody } from './handles.js';
import { type MutationBatch, reserveBatch } from './mutations.js';
import { WorldStructures } from './world-structures.js';

export interface ShapeHit {
  shapeId: string;
  distance: number;
  point: Vec3;
}

/** What breakable or streamed scenery needs of a physics engine. A PhysicsWorld is one. */
export interface PhysicsBackend {
  readonly residency: 'cpu' | 'gpu';
  readonly activeBodyCount: number;
  readonly residentShapeIds: string[];
  applyMutations(batch: MutationBatch): void;
  query(origin: Vec3Like, direction: Vec3Like, maximumDistance: number): ShapeHit | null;
  step(elapsedSeconds: number): number;
}

/** The named boxes of a PhysicsWorld, which come and go in numbered batches. */
export class WorldBackend extends WorldStructures implements PhysicsBackend {
  get residency(): 'cpu' {
    this.owner.liveHeap;
    return 'cpu';
  }

  /** All bodies, as `bodyCount`. */
  get activeBodyCount(): number {
    return this.bodyCount;
  }

  /** In the order of their adding. A shape whose body has been removed is not among them. */
  get residentShapeIds(): string[] {
    const { heap } = this;
    const { c, result } = heap;
    this.check(c.joy_world_resident_shape_ids(this.pointer, result, result + 4));
    const first = heap.pointerAt(result) >>> 2;
    const length = heap.i32[(result >>> 2) + 1];
    return Array.from({ length }, (_, i) => heap.textAt(heap.i32[first + i]));
  }

  /** Removes, and then adds: all of it, or nothing. Unknown ids among the removed are passed over. */
  applyMutations(batch: MutationBatch): void {
    const { heap } = this;
    const { top } = heap;
    try {
      const at = reserveBatch(heap, batch);
      this.check(heap.c.joy_world_apply_mutations(this.pointer, at));
    } finally {
      heap.release(top);
    }
  }

  /** A raycast that meets resident shapes alone. The direction may have any length but 0. */
  query(origin: Vec3Like, direction: Vec3Like, maximumDistance: number): ShapeHit | null {
    const { heap } = this;
    const { c, top, result } = heap;
    try {
      const from = reserveVec3(heap, origin, 'origin');
      const along = reserveVec3(heap, direction, 'direction');
      checkNumber(maximumDistance, 'maximumDistance');
      return c.joy_world_query(this.pointer, from, along, maximumDistance, result)
        ? {
            shapeId: heap.textAt(heap.pointerAt(result + JoyShapeHit.shape_id)),
            distance: heap.f32[(result + JoyShapeHit.distance) >>> 2],
            point: readVec3(heap, result + JoyShapeHit.point),
          }
        : null;
    } finally {
      heap.release(top);
    }
  }

  /** Null unless the shape is resident. */
  bodyOfShape(id: string): Body | null {
    const { heap } = this;
    const { top } = heap;
    try {
      const text = survivesAsCString(checkString(id, 'id')) ? heap.reserveText(id) : 0;
      return bodyOrNull(heap.c.joy_world_body_of_shape(this.pointer, text));
    } finally {
      heap.release(top);
    }
  }

  /** Null unless the body is a resident shape. */
  shapeOfBody(body: Body): string | null {
    const id = this.heap.c.joy_world_shape_of_body(this.pointer, checkBody(body));
    return id === 0 ? null : this.heap.textAt(id);
  }
}
