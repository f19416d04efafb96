import {
  JoyBody,
  JoyHit,
  JoyQueryOptions,
  JoyRay,
  JoyRayResults,
  JoyVec3,
  type Pointer,
} from '../abi.generated.js';
import { checkOptions, checkTypedArray, invalid, mustBe } from '../core/check.js';
import { writeMask } from '../core/fields.js';
import type { Heap } from '../core/heap.js';
import { readVec3, reserveVec3, type Vec3, type Vec3Like } from '../core/vectors.js';
import { type Body, checkBody, keyOrNull } from './handles.js';
import { WorldMotion } from './world-motion.js';

export interface QueryOptions {
  /** Only bodies whose category has a bit in it. By default all bits. */
  mask?: number;
  /** Bodies to pass through. Stale handles do no harm. */
  ignore?: Body | readonly Body[];
}

export interface Hit {
  body: Body;
  key: number | null;
  point: Vec3;
  normal: Vec3;
  /** Metres. */
  distance: number;
  /** Of the way along the segment. */
  fraction: number;
  /** 0 for a shape with one part. */
  part: number;
}

/** One entry for each ray. A miss writes fraction -1, a zero normal and body 0. */
export interface RayResults {
  fractions: Float32Array;
  /** 3 floats a ray. */
  normals?: Float32Array;
  bodies?: Float64Array;
}

const QUERY_NAMES = { mask: true, ignore: true };
const RESULT_NAMES = { fractions: true, normals: true, bodies: true };
const RAY_FLOATS = JoyRay.SIZE / 4;

/** Reserves a JoyQueryOptions, or gives NULL for the defaults. */
function reserveQueryOptions(heap: Heap, options: QueryOptions | undefined): Pointer {
  if (options === undefined) {
    return 0;
  }
  checkOptions(options, QUERY_NAMES, 'options');
  const { mask, ignore } = options;
  const at = heap.reserve(JoyQueryOptions.SIZE);
  heap.c.joy_query_defaults(at);
  if (mask !== undefined) {
    writeMask(heap, at + JoyQueryOptions.mask, mask, 'mask');
  }
  if (ignore !== undefined) {
    const isList = Array.isArray(ignore);
    const count = isList ? ignore.length : 1;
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

function checkOutput(
  heap: Heap,
  values: unknown,
  kind: 'Float32Array' | 'Float64Array',
  length: number,
  path: string,
): void {
  if (checkTypedArray(values, kind, length, path).buffer === heap.buffer) {
    throw invalid(path, "must not be a view of joysim's memory, which is read-only");
  }
}

/** Queries of a PhysicsWorld. They see every change at once, and never alter what it does next. */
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
}
