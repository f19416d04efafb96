import { JoyError, JoyRuntimeOptions, JoyStatus, type Pointer } from '../abi.generated.js';
import { checkChoice, checkTypedArray, mustBe } from '../core/check.js';
import { JoysimError } from '../core/error.js';
import { type Fields, writeFields } from '../core/fields.js';
import type { Heap } from '../core/heap.js';
import { Owner } from '../core/owner.js';
import { type Body, checkBody } from '../physics/handles.js';
import { type PhysicsWorldOptions, writeWorldOptions } from '../physics/world-options.js';
import type { EntityWorldOptions } from './entities/entity-world.js';
import { Host } from './entities/host.js';
import { PhysicalEntities } from './entities/physical-entities.js';
import { bytesOfData, bytesOfText } from './json.js';
import { type LevelInput, withLevel } from './level.js';

export interface WorldOptions<Context = World> extends EntityWorldOptions<Context> {
  /** Whether an entity of a type that is not registered is an error (the default) or plain. */
  unknownEntityTypes?: 'error' | 'plain';
  physics?: PhysicsWorldOptions;
  /** Of `random`: any whole number, which counts modulo 2^32. The default is 0. */
  seed?: number;
}

export type LevelRuntimeOptions = WorldOptions<LevelRuntime>;

export interface WorldUpdate {
  elapsedSeconds: number;
  /** How many fixed steps ran. */
  physicsSteps: number;
}

/** A running level. Each entity, spawned now or later, gets the body that its components describe. */
export class LevelRuntime extends PhysicalEntities {
  /**
   * Updates the entities once, by at most 0.1 s, feeds the time to the physics accumulator, and
   * copies the bodies' poses to their entities. Returns how many fixed steps ran.
   */
  step(elapsedSeconds: number): number {
    return this.advance(elapsedSeconds);
  }
}

/** Entities and physics side by side. It neither makes bodies nor copies their poses. */
export class World extends PhysicalEntities {
  readonly #host: Host;

  /** @internal */
  constructor(host: Host, owner: Owner) {
    super(host, owner);
    this.#host = host;
  }

  /** Feeds the time to the physics accumulator, then updates the entities once by all of it. */
  update(elapsedSeconds: number): WorldUpdate {
    return { elapsedSeconds, physicsSteps: this.advance(elapsedSeconds) };
  }

  /**
   * Gives the entity a live body that no other has, which is then removed with it; or with null,
   * none. The body that it had stays in the physics world.
   */
  setBody(id: string, body: Body | null): void {
    const host = this.#host;
    const handle = host.liveHandleOf(id);
    const given = body === null ? 0 : checkBody(body);
    host.check(host.heap.c.joy_entity_set_body(host.pointer, handle, given));
  }
}

const ACCEPTS_UNKNOWN_TYPES = { error: 0, plain: 1 };

function writeUnknownEntityTypes(heap: Heap, at: Pointer, value: unknown, path: string): void {
  heap.u8[at] = checkChoice(value, ACCEPTS_UNKNOWN_TYPES, path);
}

function writeSeed(heap: Heap, at: Pointer, value: unknown, path: string): void {
  if (!Number.isInteger(value)) {
    throw mustBe(path, 'a whole number', value);
  }
  heap.i32[at >>> 2] = value as number;
}

function leaveForSetUp(): void {}

const FIELDS: Fields<WorldOptions<never>> = {
  entityTypes: [leaveForSetUp, 0],
  components: [leaveForSetUp, 0],
  unknownEntityTypes: [writeUnknownEntityTypes, JoyRuntimeOptions.accept_unknown_entity_types],
  physics: [writeWorldOptions, JoyRuntimeOptions.physics],
  seed: [writeSeed, JoyRuntimeOptions.seed],
};

function destroy(heap: Heap, runtime: Pointer): void {
  if (heap.c.joy_runtime_destroy(runtime) !== JoyStatus.JOY_OK) {
    throw heap.errorAt(heap.c.joy_runtime_error(runtime));
  }
}

/** The object is made in C's set-up, since the first hooks are given it before `create` returns. */
function start<Runtime extends PhysicalEntities>(
  heap: Heap,
  Kind: new (host: Host, owner: Owner) => Runtime,
  options: WorldOptions<never>,
  create: (options: Pointer, runtime: Pointer, error: Pointer) => JoyStatus,
): Runtime {
  const host = new Host(heap);
  let owner: Owner | undefined;
  host.setUp = (pointer) => {
    host.setUp = undefined;
    owner = new Owner(heap, 'runtime', pointer, destroy);
    new Kind(host, owner).registerAll(options);
    const isLevel = Kind === (LevelRuntime as unknown);
    if (!heap.c.joy_wasm_is_level(pointer) === isLevel) {
      throw new JoysimError(
        'invalid-save',
        `saved is for ${isLevel ? 'loadWorld' : 'loadLevelRuntime'}`,
        'saved',
      );
    }
  };
  const top = host.enter();
  try {
    try {
      const at = heap.reserve(JoyRuntimeOptions.SIZE);
      const error = heap.reserve(JoyError.SIZE);
      heap.c.joy_wasm_runtime_defaults(at);
      writeFields(heap, at, options, FIELDS, 'options');
      if (create(at, heap.reserve(Uint32Array.BYTES_PER_ELEMENT), error) !== JoyStatus.JOY_OK) {
        owner?.forget();
        throw heap.errorAt(error);
      }
    } finally {
      host.leave(top);
    }
  } catch (error) {
    // C goes on past a hook that cannot fail, but the caller will never see this runtime.
    try {
      (host.context as Runtime | undefined)?.dispose();
    } catch {
      // The first error is the one to report.
    }
    throw error;
  }
  return host.context as Runtime;
}

function load<Runtime extends PhysicalEntities>(
  heap: Heap,
  Kind: new (host: Host, owner: Owner) => Runtime,
  saved: Uint8Array,
  options: WorldOptions<never>,
): Runtime {
  const bytes = heap.outside(checkTypedArray(saved, 'Uint8Array', 0, 'saved'));
  return start(heap, Kind, options, (at, runtime, error) =>
    heap.c.joy_runtime_load(heap.reserveBytes(bytes), bytes.length, at, runtime, error),
  );
}

/** @internal */
export function createLevelRuntime(
  heap: Heap,
  level: LevelInput | string | Uint8Array,
  options: LevelRuntimeOptions,
): LevelRuntime {
  const isText = typeof level === 'string' || ArrayBuffer.isView(level);
  const json = heap.outside(isText ? bytesOfText(level, 'level') : bytesOfData(level, 'level'));
  return start(heap, LevelRuntime, options, (at, runtime, error) =>
    withLevel(heap, json, (parsed) => heap.c.joy_runtime_create(parsed, at, runtime, error)),
  );
}

/** @internal */
export function loadLevelRuntime(
  heap: Heap,
  saved: Uint8Array,
  options: LevelRuntimeOptions,
): LevelRuntime {
  return load(heap, LevelRuntime, saved, options);
}

/** @internal */
export function createWorld(heap: Heap, options: WorldOptions): World {
  return start(heap, World, options, heap.c.joy_runtime_create_world);
}

/** @internal */
export function loadWorld(heap: Heap, saved: Uint8Array, options: WorldOptions): World {
  return load(heap, World, saved, options);
}
