import {
  JoyDebugLines,
  JoyDebugOptions,
  JoySdfStatistics,
  JoyStage,
  JoyVec3,
  JoyWorldStatistics,
} from '../abi.generated.js';
import { type Fields, readerAt, writeBoolean, writeFields } from '../core/fields.js';
import { View } from '../core/view.js';
import { WorldBackend } from './world-backend.js';

/** What to draw. Each is true by default. */
export interface DebugOptions {
  /** Of enabled bodies. */
  shapes?: boolean;
  /** A line along the normal at each point that touches. */
  contacts?: boolean;
  joints?: boolean;
}

/** 3 floats a vertex, and 2 vertices a line. */
export interface DebugLines {
  readonly positions: Float32Array;
  /** Red, green and blue, from 0 to 1. */
  readonly colors: Float32Array;
}

/** What the last fixed step did for the pairs of awake bodies of which one has an SDF shape. */
export interface SdfCollisionStatistics {
  /** Those that were near enough to be searched, or that kept their contacts. */
  pairs: number;
  /** Points. */
  contacts: number;
  /** Groups of seeds that the searches opened. Kept contacts and convex shapes need no search. */
  iterations: number;
  /** Points at which the searches read a field. */
  distanceQueries: number;
}

/** Milliseconds, for the stages of a fixed step in their order. */
export interface StageTimings {
  /** Kinematic bodies, characters and vehicles choose their moves. */
  control: number;
  /** The pairs that are known to be near get their contacts. */
  contacts: number;
  /** Others are found, and get theirs. */
  newPairs: number;
  /** With the sweeps of fast bodies. */
  solve: number;
  /** Sensors and touches. */
  events: number;
  /** Boxes and views follow the bodies. */
  bounds: number;
  sleep: number;
  /** Damage and debris. */
  structures: number;
  total: number;
}

/** Pairs and contacts count only those with a body awake. */
export interface WorldStatistics {
  bodies: number;
  awakeBodies: number;
  /** Those that are watched, and have no contacts. */
  nearPairs: number;
  /** Groups of up to four points with one normal. */
  manifolds: number;
  contactPoints: number;
  /** Of the last fixed step. A world times its steps once this has first been read; till then, 0. */
  timings: StageTimings;
}

const LINE_FLOATS = (2 * JoyVec3.SIZE) / 4;

const FIELDS: Fields<DebugOptions> = {
  shapes: [writeBoolean, JoyDebugOptions.shapes],
  contacts: [writeBoolean, JoyDebugOptions.contacts],
  joints: [writeBoolean, JoyDebugOptions.joints],
};

/** A wire picture of a PhysicsWorld, and counts of its work. */
export class WorldDebug extends WorldBackend {
  readonly #positions = new View<Float32Array>(Float32Array);
  readonly #colors = new View<Float32Array>(Float32Array);
  #lines: DebugLines | undefined;

  /** Counts and times of the last fixed step. The first read turns the timing on. */
  get statistics(): WorldStatistics {
    const { heap, pointer, bodyCount, awakeBodyCount } = this;
    heap.c.joy_wasm_time_steps(pointer);
    heap.c.joy_world_statistics(heap.result, pointer);
    const { unsigned, double } = readerAt(heap, heap.result);
    const time = (stage: JoyStage): number =>
      double(JoyWorldStatistics.stage_times + stage * Float64Array.BYTES_PER_ELEMENT);
    const stages = {
      control: time(JoyStage.JOY_STAGE_CONTROL),
      contacts: time(JoyStage.JOY_STAGE_CONTACTS),
      newPairs: time(JoyStage.JOY_STAGE_NEW_PAIRS),
      solve: time(JoyStage.JOY_STAGE_SOLVE),
      events: time(JoyStage.JOY_STAGE_EVENTS),
      bounds: time(JoyStage.JOY_STAGE_BOUNDS),
      sleep: time(JoyStage.JOY_STAGE_SLEEP),
      structures: time(JoyStage.JOY_STAGE_STRUCTURES),
    };
    return {
      bodies: bodyCount,
      awakeBodies: awakeBodyCount,
      nearPairs: unsigned(JoyWorldStatistics.near_pairs),
      manifolds: unsigned(JoyWorldStatistics.manifolds),
      contactPoints: unsigned(JoyWorldStatistics.contact_points),
      timings: { ...stages, total: Object.values(stages).reduce((sum, ms) => sum + ms) },
    };
  }

  get sdfCollisionStatistics(): SdfCollisionStatistics {
    const { heap } = this;
    heap.c.joy_world_sdf_collision_statistics(heap.result, this.pointer);
    const { unsigned } = readerAt(heap, heap.result);
    return {
      pairs: unsigned(JoySdfStatistics.pairs),
      contacts: unsigned(JoySdfStatistics.contacts),
      iterations: unsigned(JoySdfStatistics.iterations),
      distanceQueries: unsigned(JoySdfStatistics.distance_queries),
    };
  }

  /**
   * Draws the world as the last step or change left it, and changes nothing. The arrays are views
   * of wasm memory, which the next call on the same Joysim may move or overwrite.
   */
  debugLines(options?: DebugOptions): DebugLines {
    const { heap } = this;
    const { c, top, result } = heap;
    try {
      const at = heap.reserve(JoyDebugOptions.SIZE);
      c.joy_debug_defaults(at);
      if (options !== undefined) {
        writeFields(heap, at, options, FIELDS, 'options');
      }
      this.check(c.joy_world_debug_lines(this.pointer, at, result));
    } finally {
      heap.release(top);
    }
    const length = LINE_FLOATS * heap.i32[(result + JoyDebugLines.line_count) >>> 2];
    const positions = this.#positions.over(
      heap,
      heap.pointerAt(result + JoyDebugLines.positions),
      length,
    );
    const colors = this.#colors.over(heap, heap.pointerAt(result + JoyDebugLines.colors), length);
    if (this.#lines?.positions !== positions || this.#lines.colors !== colors) {
      this.#lines = { positions, colors };
    }
    return this.#lines;
  }
}
