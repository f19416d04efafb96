// A stored world, loaded.
import {
  JoyBytes,
  JoyCommit,
  JoyDurableStatus,
  JoyError,
  JoyStatus,
  type Pointer,
} from '../abi.generated.js';
import { type Heap, outOfMemory } from '../core/heap.js';
import type { Owner } from '../core/owner.js';
import type { Joysim, LevelRuntime, PhysicsWorld } from '../index.js';
import type { WorldTime } from '../physics/world-time.js';
import { changesIn } from './bodies.js';
import {
  type DurableDefinition,
  reserveDefinition,
  reservePolicy,
  type TickPolicy,
  within,
} from './definition.js';
import { type DurableRuntimeOptions, startRuntime } from './level.js';
import { Loan } from './loan.js';
import type { Write } from './store.js';

/** @internal */
export interface Status {
  stepsRun: number;
  tier: number;
  fixedStep: number;
  parked: boolean;
  ephemeral: boolean;
  bodyRows: boolean;
}

/** @internal `write` is null if nothing has changed. `changes` tells of the bodies that have. */
export interface Commit {
  write: Write | null;
  changes: Uint8Array[];
  status: Status;
}

/** A JoyBytes that holds the pieces one after the other. */
function reserveJoined(heap: Heap, pieces: readonly Uint8Array[]): Pointer {
  const size = pieces.reduce((sum, piece) => sum + piece.length, 0);
  const at = heap.reserve(JoyBytes.SIZE);
  let next = heap.reserve(size);
  heap.i32[(at + JoyBytes.data) >>> 2] = next;
  heap.i32[(at + JoyBytes.size) >>> 2] = size;
  for (const piece of pieces) {
    heap.u8.set(piece, next);
    next += piece.length;
  }
  return at;
}

function copyOf(heap: Heap, bytes: Pointer): Uint8Array | null {
  const data = heap.pointerAt(bytes + JoyBytes.data);
  const size = heap.i32[(bytes + JoyBytes.size) >>> 2];
  return size > 0 ? heap.u8.slice(data, data + size) : null;
}

function scoped<Result>(heap: Heap, work: () => Result): Result {
  const { top } = heap;
  try {
    return work();
  } finally {
    heap.release(top);
  }
}

/** @internal Throws 'invalid-save' unless the entries are whole, and are the head's. */
export function checkStored({ heap }: Joysim, head: Uint8Array, entries: Uint8Array[]): void {
  scoped(heap, () => {
    const [at, log] = [reserveJoined(heap, [head]), reserveJoined(heap, entries)];
    heap.check(heap.c.joy_durable_check(at, log, heap.error));
  });
}

/** @internal */
export class Cache {
  readonly sim: Joysim;
  readonly world: PhysicsWorld;
  /** That of the commit that it holds, or null while it may hold anything else. */
  token: string | null = null;
  /** No callback has had it yet, but those of reads. */
  isNew = true;
  readonly #runtime: LevelRuntime | null;
  readonly #owner: Owner;
  #durable: Pointer = 0;

  /** `start` makes the JoyDurable. If it fails, the world is disposed of. */
  private constructor(
    sim: Joysim,
    made: PhysicsWorld | LevelRuntime,
    start: (world: Pointer, runtime: Pointer, result: Pointer, error: Pointer) => JoyStatus,
  ) {
    const { heap } = sim;
    this.sim = sim;
    this.#runtime = 'physics' in made ? made : null;
    this.world = 'physics' in made ? made.physics : made;
    const World = this.world.constructor as unknown as typeof WorldTime;
    this.#owner = World.ownerOf(this.world, heap, 'world');
    try {
      this.#call((error, runtime) => start(this.#owner.pointer, runtime, heap.result, error));
      this.#durable = heap.pointerAt(heap.result);
    } catch (error) {
      made.dispose();
      throw error;
    }
  }

  static create(sim: Joysim, definition: DurableDefinition, hooks: DurableRuntimeOptions): Cache {
    const { heap, simulationVersion } = sim;
    return scoped(heap, () => {
      const [options, physics] = reserveDefinition(heap, definition);
      const { level } = definition;
      const made =
        level === undefined
          ? within('physics', () => sim.createPhysicsWorld(physics))
          : startRuntime(hooks, (given) => sim.createLevelRuntime(level, { ...given, physics }));
      return new Cache(sim, made, (world, runtime, result, error) =>
        heap.c.joy_durable_create(world, runtime, options, simulationVersion, result, error),
      );
    });
  }

  static recover(
    sim: Joysim,
    head: Uint8Array,
    entries: Uint8Array[],
    hooks: DurableRuntimeOptions,
  ): Cache {
    const { heap, simulationVersion: version } = sim;
    return scoped(heap, () => {
      const at = reserveJoined(heap, [head]);
      const isRuntime = heap.reserve(1);
      const saved = scoped(heap, () => {
        const log = reserveJoined(heap, entries);
        heap.check(
          heap.c.joy_durable_recover(at, log, version, heap.result, isRuntime, heap.error),
        );
        return heap.takeBytes(heap.result);
      });
      const made = heap.u8[isRuntime]
        ? startRuntime(hooks, (given) => sim.loadLevelRuntime(saved, given))
        : sim.loadPhysicsWorld(saved);
      return new Cache(sim, made, (world, runtime, result, error) =>
        heap.c.joy_durable_resume(world, runtime, at, version, result, error),
      );
    });
  }

  get status(): Status {
    const { c, result, i32, f64, u8 } = this.sim.heap;
    c.joy_durable_status(result, this.#durable);
    return {
      stepsRun: i32[(result + JoyDurableStatus.steps_run) >>> 2],
      tier: i32[(result + JoyDurableStatus.tier) >>> 2],
      fixedStep: f64[(result + JoyDurableStatus.fixed_step) >>> 3],
      parked: u8[result + JoyDurableStatus.is_parked] !== 0,
      ephemeral: u8[result + JoyDurableStatus.ephemeral] !== 0,
      bodyRows: u8[result + JoyDurableStatus.body_rows] !== 0,
    };
  }

  open(): void {
    this.sim.heap.c.joy_durable_open(this.#durable);
  }

  lend(): Loan {
    return new Loan(this.world, this.#owner, this.#runtime);
  }

  /** Whether it has changed since it was opened. */
  shut(): boolean {
    return this.#within(() => this.sim.heap.c.joy_durable_shut(this.#durable)) !== 0;
  }

  rouse(): void {
    this.#call((error) => this.sim.heap.c.joy_durable_rouse(this.#durable, error));
  }

  setPolicy(policy: TickPolicy): void {
    const { heap } = this.sim;
    this.#call((error) =>
      heap.c.joy_durable_set_policy(this.#durable, reservePolicy(heap, policy), error),
    );
  }

  tick(nowMs: number): void {
    this.#call((error) => this.sim.heap.c.joy_durable_tick(this.#durable, nowMs, error));
  }

  /** It also shuts the world. */
  commit(token: string, isFirst: boolean): Commit {
    const { heap } = this.sim;
    return scoped(heap, () => {
      const at = heap.reserve(JoyCommit.SIZE);
      this.#call((error) => heap.c.joy_durable_commit(this.#durable, at, error));
      const bytes = copyOf(heap, at + JoyCommit.head);
      const base = copyOf(heap, at + JoyCommit.base);
      const changed = copyOf(heap, at + JoyCommit.changes);
      const entry = base ?? (heap.u8[at + JoyCommit.appends] ? changed : null);
      const changes = changed ? [changed] : [];
      this.shut();
      const { status } = this;
      const { parked, bodyRows } = status;
      const rows = bodyRows ? rowsOf(isFirst && base ? [base] : changes) : null;
      return {
        write: bytes && { token, bytes, parked, entry, replacesLog: base !== null, rows },
        changes,
        status,
      };
    });
  }

  dispose(): void {
    this.sim.heap.c.joy_durable_destroy(this.#durable);
    this.#durable = 0;
    (this.#runtime ?? this.world).dispose();
  }

  /** C may run a runtime's hooks meanwhile. */
  #within<Result>(work: (runtime: Pointer) => Result): Result {
    return this.#runtime ? this.#runtime.withHooks(work) : work(0);
  }

  /** The error is not the heap's own, which hooks may use. */
  #call(work: (error: Pointer, runtime: Pointer) => JoyStatus): void {
    const { heap } = this.sim;
    scoped(heap, () => {
      const error = heap.reserve(JoyError.SIZE);
      const status = this.#within((runtime) => work(error, runtime));
      if (status !== JoyStatus.JOY_OK) {
        throw status === JoyStatus.JOY_OUT_OF_MEMORY ? outOfMemory() : heap.errorAt(error);
      }
    });
  }
}

function rowsOf(entries: Uint8Array[]): Write['rows'] {
  const { moved, removed } = changesIn(entries);
  return { changed: moved, freed: removed.map(({ slot }) => slot) };
}
