import {
  JoyBody,
  JoyBodyList,
  JoyHit,
  JoyHitList,
  JoyQueryOptions,
  JoyQueryShape,
  JoyRay,
  JoyRayResults,
  JoyVec3,
  type Pointer,
} from '../abi.generated.js';
import { checkLimit, checkNumber, checkOptions, checkTypedArray, mustBe } from '../core/check.js';
import { writeBoolean, writeMask } from '../core/fields.js';
import type { Heap } from '../core/heap.js';
import { readVec3, reserveVec3, type Vec3, type Vec3Like } from '../core/vectors.js';
import { type Body, checkBody, keyOrNull, readHandles } from './handles.js';
import { type Placement, writePlacedFields } from './placement.js';
import { PLACED_SHAPE_FIELDS, type ShapeOptions } from './shape-options.js';
import { WorldMotion } from './world-motion.js';

export interface QueryOptions {
  /** Only bodies and compound parts whose category has a bit in it. By default all bits. */
  mask?: number;
  /** Queries pass through sensors unless this is true. */
  includeSensors?: boolean;
  /** Bodies to pass through. Stale handles do no harm. */
  ignore?: Body | readonly Body[];
}

export interface ClosestPointOptions extends QueryOptions {
  /** Metres. Default Infinity. */
  maxDistance?: number;
}

export interface Hit {
  body: Body;
  key: number | null;
  /** On the body. */
  point: Vec3;
  /** The body's. */
  normal: Vec3;
  /** Metres. */
  distance: number;
  /** Of the way along the segment; 0 for a closest point. */
  fraction: number;
  /** Which part of a compound, or which triangle; otherwise 0. */
  part: number;
}

/** One entry for each ray. A miss writes fraction -1, a zero normal and body 0. */
export interface RayResults {
  fractions: Float32Array;
  /** 3 floats a ray. */
  normals?: Float32Array;
  bodies?: Float64Array;
}

const QUERY_NAMES = { mask: true, includeSensors: true, ignore: true };
const CLOSEST_POINT_NAMES = { ...QUERY_NAMES, maxDistance: true };
const RESULT_NAMES = { fractions: true, normals: true, bodies: true };
const RAY_FLOATS = JoyRay.SIZE / 4;
/** As many as a world can hold. */
const MAX_IGNORED = 2 ** 22;

/** Reserves a JoyQueryOptions, or gives NULL for the defaults. */
function reserveQueryOptions(
  heap: Heap,
  options: QueryOptions | undefined,
  names = QUERY_NAMES,
): Pointer {
  if (options === undefined) {
    return 0;
  }
  checkOptions(options, names, 'options');
  const { mask, includeSensors, ignore } = options;
  const at = heap.reserve(JoyQueryOptions.SIZE);
  heap.c.joy_query_defaults(at);
  if (mask !== undefined) {
    writeMask(heap, at + JoyQueryOptions.mask, mask, 'mask');
  }
  if (includeSensors !== undefined) {
    writeBoolean(heap, at + JoyQueryOptions.include_sensors, includeSensors, 'includeSensors');
  }
  if (ignore !== undefined) {
    const isList = Array.isArray(ignore);
    const count = isList ? ignore.length : 1;
    checkLimit(count, MAX_IGNORED, 'ignore');
    const list = heap.reserve(count * JoyBody.SIZE);
    for (let i = 0; i < count; i++) {
      const body = checkBody(isList ? ignore[i] : ignore, 'ignore');
      heap.f64[(list >>> 3) + i] = body;
    }
    heap.i32[(at + JoyQueryOptions.ignore) >>> 2] = list;
    heap.i32[(at + JoyQueryOptions.ignore_count) >>> 2] = count;
  }
  return at;
}

function reserveQueryShape(heap: Heap, shape: ShapeOptions & Placement): Pointer {
  const at = heap.reserve(JoyQueryShape.SIZE);
  heap.c.joy_query_shape_defaults(at);
  writePlacedFields(heap, at, shape, PLACED_SHAPE_FIELDS, 'shape');
  return at;
}

function readHit(heap: Heap, at: Pointer): Hit {
  return {
    body: heap.f64[(at + JoyHit.body) >>> 3] as Body,
    key: keyOrNull(heap.f64[(at + JoyHit.key) >>> 3]),
    point: readVec3(heap, at + JoyHit.point),
    normal: readVec3(heap, at + JoyHit.normal),
    distance: heap.f32[(at + JoyHit.distance) >>> 2],
    fraction: heap.f32[(at + JoyHit.fraction) >>> 2],
    part: heap.i32[(at + JoyHit.part) >>> 2],
  };
}

function readHitOrNull(heap: Heap, at: Pointer): Hit | null {
  return heap.f64[(at + JoyHit.body) >>> 3] === 0 ? null : readHit(heap, at);
}

function checkOutput(
  heap: Heap,
  values: unknown,
  kind: 'Float32Array' | 'Float64Array',
  length: number,
  path: string,
): void {
  heap.checkWritable(checkTypedArray(values, kind, length, path), path);
}

/**
 * Queries of a PhysicsWorld. They see every change at once, wake nothing, and never alter what it
 * does next. Lists are copies, so the world may be changed while they are walked.
 */
export class WorldQueries extends WorldMotion {
  /**
   * The nearest hit on the segment; the body made first wins a tie. A body that `from` lies in is
   * skipped. A segment that is empty or not finite hits nothing.
   */
  raycast(from: Vec3Like, to: Vec3Like, options?: QueryOptions): Hit | null {
    const { heap } = this;
    const { top } = heap;
    try {
      const start = reserveVec3(heap, from, 'from');
      const end = reserveVec3(heap, to, 'to');
      const filter = reserveQueryOptions(heap, options);
      return heap.c.joy_world_raycast(this.pointer, start, end, filter, heap.result)
        ? readHit(heap, heap.result)
        : null;
    } finally {
      heap.release(top);
    }
  }

  /** As raycast, but the nearest hit of every body on the segment, nearest first. */
  raycastAll(from: Vec3Like, to: Vec3Like, options?: QueryOptions): Hit[] {
    const { heap } = this;
    const { top, result } = heap;
    try {
      const start = reserveVec3(heap, from, 'from');
      const end = reserveVec3(heap, to, 'to');
      const filter = reserveQueryOptions(heap, options);
      this.check(heap.c.joy_world_raycast_all(this.pointer, start, end, filter, result));
      const hits = heap.pointerAt(result + JoyHitList.hits);
      const length = heap.i32[(result + JoyHitList.count) >>> 2];
      return Array.from({ length }, (_, i) => readHit(heap, hits + i * JoyHit.SIZE));
    } finally {
      heap.release(top);
    }
  }

  /** Casts many rays, of 6 floats each (from, to), and makes no garbage. */
  raycastBatch(rays: Float32Array, out: RayResults, options?: QueryOptions): void {
    const { heap } = this;
    const { top } = heap;
    const segments = heap.outside(checkTypedArray(rays, 'Float32Array', 0, 'rays'));
    const count = segments.length / RAY_FLOATS;
    if (!Number.isInteger(count)) {
      throw mustBe('rays', `${RAY_FLOATS} floats for each ray`, rays);
    }
    checkOptions(out, RESULT_NAMES, 'out', 'out.');
    const { fractions, normals, bodies } = out;
    checkOutput(heap, fractions, 'Float32Array', count, 'out.fractions');
    if (normals !== undefined) {
      checkOutput(heap, normals, 'Float32Array', 3 * count, 'out.normals');
    }
    if (bodies !== undefined) {
      checkOutput(heap, bodies, 'Float64Array', count, 'out.bodies');
    }
    try {
      const filter = reserveQueryOptions(heap, options);
      const results = heap.reserve(JoyRayResults.SIZE);
      const raysAt = heap.reserve(count * JoyRay.SIZE);
      const fractionsAt = heap.reserve(count * Float32Array.BYTES_PER_ELEMENT);
      const normalsAt = normals ? heap.reserve(count * JoyVec3.SIZE) : 0;
      const bodiesAt = bodies ? heap.reserve(count * JoyBody.SIZE) : 0;
      if (count > 0) {
        heap.f32.set(segments, raysAt >>> 2);
      }
      heap.i32[(results + JoyRayResults.fractions) >>> 2] = fractionsAt;
      heap.i32[(results + JoyRayResults.normals) >>> 2] = normalsAt;
      heap.i32[(results + JoyRayResults.bodies) >>> 2] = bodiesAt;

      heap.c.joy_world_raycast_batch(this.pointer, raysAt, count, filter, results);

      heap.copyFloats(fractionsAt, fractions, count);
      if (normals) {
        heap.copyFloats(normalsAt, normals, 3 * count);
      }
      if (bodies) {
        heap.copyDoubles(bodiesAt, bodies, count);
      }
    } finally {
      heap.release(top);
    }
  }

  /**
   * What a box, sphere, capsule, cylinder, hull or compound meets first as its position moves to
   * `to`. A body that it overlaps at the start is hit at distance 0. One that it only touches there
   * is hit if the move closes on it.
   */
  shapeCast(shape: ShapeOptions & Placement, to: Vec3Like, options?: QueryOptions): Hit | null {
    const { heap } = this;
    const { top, result } = heap;
    try {
      const cast = reserveQueryShape(heap, shape);
      const end = reserveVec3(heap, to, 'to');
      const filter = reserveQueryOptions(heap, options);
      this.check(heap.c.joy_world_shape_cast(this.pointer, cast, end, filter, result));
      return readHitOrNull(heap, result);
    } finally {
      heap.release(top);
    }
  }

  /** The bodies that a shape, as for shapeCast, touches or overlaps, in order of creation. */
  overlap(shape: ShapeOptions & Placement, options?: QueryOptions): Body[] {
    const { heap } = this;
    const { top, result } = heap;
    try {
      const region = reserveQueryShape(heap, shape);
      const filter = reserveQueryOptions(heap, options);
      this.check(heap.c.joy_world_overlap(this.pointer, region, filter, result));
      const bodies = heap.pointerAt(result + JoyBodyList.bodies);
      return readHandles<Body>(heap, bodies, heap.i32[(result + JoyBodyList.count) >>> 2]);
    } finally {
      heap.release(top);
    }
  }

  /** The nearest point of any body. A point inside a solid is its own nearest, at distance 0. */
  closestPoint(point: Vec3Like, options?: ClosestPointOptions): Hit | null {
    const { heap } = this;
    const { top, result } = heap;
    try {
      const at = reserveVec3(heap, point, 'point');
      const filter = reserveQueryOptions(heap, options, CLOSEST_POINT_NAMES);
      const given = options?.maxDistance;
      const reach = given === undefined ? Infinity : checkNumber(given, 'maxDistance');
      this.check(heap.c.joy_world_closest_point(this.pointer, at, reach, filter, result));
      return readHitOrNull(heap, result);
    } finally {
      heap.release(top);
    }
  }
}
