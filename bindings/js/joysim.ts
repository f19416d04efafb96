import { JOY_SIMULATION_VERSION } from './abi.generated.js';
import type { Heap } from './core/heap.js';
import { instantiate, type LoadOptions } from './core/instance.js';
import { createMath, type JoysimMath } from './core/math.js';
import { bytesOfData, bytesOfText } from './gameplay/json.js';
import { formatLevel, type LevelData, type LevelInput } from './gameplay/level.js';
import { createRuntime, type LevelRuntime, type LevelRuntimeOptions } from './gameplay/runtime.js';
import { type Divergence, diverge, replay } from './physics/recordings.js';
import type { Shape } from './physics/shape.js';
import {
  createCompound,
  createHull,
  createMesh,
  type MeshData,
  type PartOptions,
} from './physics/shape-makers.js';
import { createWorld, loadWorld, type PhysicsWorld } from './physics/world.js';
import type { PhysicsWorldOptions } from './physics/world-options.js';

/** One instance of the simulation, with its own memory. Everything else is made from it. */
export class Joysim {
  readonly #heap: Heap;
  #math: JoysimMath | undefined;

  /** @internal */
  constructor(heap: Heap) {
    this.#heap = heap;
  }

  /** Rises whenever the same inputs give other bits. Peers must agree on it. */
  get simulationVersion(): number {
    return JOY_SIMULATION_VERSION;
  }

  /** Bytes that the C heap has handed out right now. */
  get heapBytes(): number {
    return this.#heap.c.joy_heap_bytes();
  }

  /** The same bits on every host, unlike Math.sin and its kin. */
  get math(): JoysimMath {
    this.#math ??= createMath(this.#heap);
    return this.#math;
  }

  createPhysicsWorld(options: PhysicsWorldOptions = {}): PhysicsWorld {
    return createWorld(this.#heap, options);
  }

  /** Opens what world.save() gave. Keeps slots, keys and every order; handles are new. */
  loadPhysicsWorld(saved: Uint8Array): PhysicsWorld {
    return loadWorld(this.#heap, saved);
  }

  /**
   * Runs a recording to its end and returns the world. Throws 'invalid-save' if a recorded hash
   * differs.
   *
   * A recording from another `simulationVersion` runs with its hashes unchecked, and nothing here
   * says so: the world may well end elsewhere than the recorded one did. If that matters, store the
   * version beside the recording, or use `joysim replay`, which reports it.
   */
  replay(recording: Uint8Array): PhysicsWorld {
    return replay(this.#heap, recording);
  }

  /** Where two recordings first part, or null if they never do. */
  diverge(a: Uint8Array, b: Uint8Array): Divergence | null {
    return diverge(this.#heap, a, b);
  }

  /** The convex hull of up to 2^20 points, given as x, y, z, x, y, z... Any body may have it. */
  createHullShape(points: ArrayLike<number>): Shape {
    return createHull(this.#heap, points);
  }

  /** Up to 2^22 triangles, solid from both sides, for fixed and kinematic bodies. */
  createMeshShape(mesh: MeshData): Shape {
    return createMesh(this.#heap, mesh);
  }

  /**
   * Up to 65,536 boxes, spheres, capsules, cylinders and hulls as one shape. Any body may have it.
   */
  createCompoundShape(parts: readonly PartOptions[]): Shape {
    return createCompound(this.#heap, parts);
  }

  /** Validates a .joylevel and fills in its defaults. */
  parseLevel(text: string | Uint8Array): LevelData {
    return JSON.parse(formatLevel(this.#heap, bytesOfText(text, 'text'))) as LevelData;
  }

  /** Validates a level and writes it as a .joylevel, with every default filled in. */
  serializeLevel(level: LevelInput): string {
    return formatLevel(this.#heap, bytesOfData(level, 'level'));
  }

  /** Starts a level, given as data or as a file's text. The runtime keeps no reference to it. */
  createLevelRuntime(
    level: LevelInput | string | Uint8Array,
    options: LevelRuntimeOptions = {},
  ): LevelRuntime {
    return createRuntime(this.#heap, level, options);
  }
}

/** Each call gives an isolated instance. A module compiled from a URL or a path is cached. */
export async function loadJoysim(options?: LoadOptions): Promise<Joysim> {
  return new Joysim(await instantiate(options));
}
