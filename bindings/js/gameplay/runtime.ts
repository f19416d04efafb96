import { JoyRuntimeOptions, JoyStatus, type Pointer } from '../abi.generated.js';
import {
  checkChoice,
  checkCount,
  checkNumber,
  checkString,
  describe,
  invalid,
  kindOf,
  mustBe,
} from '../core/check.js';
import type { Checkpoint, Stateful } from '../core/checkpoint.js';
import { type Fields, writeFields } from '../core/fields.js';
import { type Heap, survivesAsCString } from '../core/heap.js';
import { Owner } from '../core/owner.js';
import { type Body, bodyOrNull, checkBody } from '../physics/handles.js';
import { PhysicsWorld } from '../physics/world.js';
import { type PhysicsWorldOptions, writeWorldOptions } from '../physics/world-options.js';
import { bytesOfData, bytesOfText } from './json.js';
import { type LevelInput, withLevel } from './level.js';

export interface LevelRuntimeOptions {
  /**
   * Entity types to accept beside 'entity', 'character' and 'player-character'. Each value is null,
   * for a plain type with no behaviour.
   */
  entityTypes?: Record<string, null>;
  /** Whether an entity of any other type is an error (the default) or plain. */
  unknownEntityTypes?: 'error' | 'plain';
  physics?: PhysicsWorldOptions;
}

const POINTER_BYTES = 4;
const ACCEPTS_UNKNOWN_TYPES = { error: 0, plain: 1 };

function writeEntityTypes(heap: Heap, options: Pointer, types: unknown, path: string): void {
  if (kindOf(types) !== 'Object') {
    throw mustBe(path, 'an object', types);
  }
  const entries = Object.entries(types as object);
  const list = heap.reserve(entries.length * POINTER_BYTES);
  for (const [index, [name, behaviour]] of entries.entries()) {
    if (!survivesAsCString(name)) {
      throw invalid(path, `has a name with a NUL or a lone surrogate: ${describe(name)}`);
    }
    if (behaviour !== null) {
      throw mustBe(`${path}.${name}`, 'null (behaviours are not supported)', behaviour);
    }
    const text = heap.reserveText(name);
    heap.i32[(list >>> 2) + index] = text;
  }
  heap.i32[(options + JoyRuntimeOptions.entity_types) >>> 2] = list;
  heap.i32[(options + JoyRuntimeOptions.entity_type_count) >>> 2] = entries.length;
}

function writeUnknownEntityTypes(heap: Heap, at: Pointer, value: unknown, path: string): void {
  heap.u8[at] = checkChoice(value, ACCEPTS_UNKNOWN_TYPES, path);
}

const FIELDS: Fields<LevelRuntimeOptions> = {
  entityTypes: [writeEntityTypes, 0],
  unknownEntityTypes: [writeUnknownEntityTypes, JoyRuntimeOptions.accept_unknown_entity_types],
  physics: [writeWorldOptions, JoyRuntimeOptions.physics],
};

function check(heap: Heap, runtime: Pointer, status: JoyStatus): void {
  if (status !== JoyStatus.JOY_OK) {
    throw heap.errorAt(heap.c.joy_runtime_error(runtime));
  }
}

function destroy(heap: Heap, runtime: Pointer): void {
  check(heap, runtime, heap.c.joy_runtime_destroy(runtime));
}

/** A running level: a body or a vehicle for each entity that has a `physics` component. */
export class LevelRuntime implements Omit<Stateful, 'save'> {
  readonly #owner: Owner;
  readonly #physics: PhysicsWorld;

  /** @internal */
  constructor(heap: Heap, pointer: Pointer) {
    this.#owner = new Owner(heap, 'level runtime', pointer, destroy);
    const world = heap.c.joy_runtime_physics(pointer);
    this.#physics = new PhysicsWorld(new Owner(heap, 'world', world, this.#owner));
  }

  /** The runtime's world, which ends with it. */
  get physics(): PhysicsWorld {
    this.#owner.checkLive();
    return this.#physics;
  }

  /** Feeds real time to the accumulator, and returns how many fixed steps ran. */
  step(elapsedSeconds: number): number {
    const { heap, pointer } = this.#owner;
    checkNumber(elapsedSeconds, 'elapsedSeconds');
    check(heap, pointer, heap.c.joy_runtime_step(pointer, elapsedSeconds, heap.result));
    return heap.i32[heap.result >>> 2];
  }

  /** Runs exactly this many fixed steps. */
  tick(count = 1): void {
    const { heap, pointer } = this.#owner;
    check(heap, pointer, heap.c.joy_runtime_tick(pointer, checkCount(count, 'count')));
  }

  /** The entity's live body or chassis. */
  body(entityId: string): Body | null {
    const { heap, pointer } = this.#owner;
    const { top } = heap;
    if (!survivesAsCString(checkString(entityId, 'entityId'))) {
      return null;
    }
    try {
      return bodyOrNull(heap.c.joy_runtime_body(pointer, heap.reserveText(entityId)));
    } finally {
      heap.release(top);
    }
  }

  /** The id of the entity that a live body belongs to. */
  entityOf(body: Body): string | null {
    const { heap, pointer } = this.#owner;
    const id = heap.c.joy_runtime_entity_of(pointer, checkBody(body));
    return id === 0 ? null : heap.textAt(id);
  }

  /** The hash of its world. */
  hash(at?: Checkpoint): string {
    return this.physics.hash(at);
  }

  checkpoint(reuse?: Checkpoint): Checkpoint {
    return this.physics.checkpoint(reuse);
  }

  restore(checkpoint: Checkpoint): void {
    this.physics.restore(checkpoint);
  }

  /** Frees the runtime and its world. Safe to repeat. */
  dispose(): void {
    this.#owner.dispose();
  }
}

/** @internal */
export function createRuntime(
  heap: Heap,
  level: LevelInput | string | Uint8Array,
  options: LevelRuntimeOptions,
): LevelRuntime {
  const { c, top } = heap;
  const isText = typeof level === 'string' || ArrayBuffer.isView(level);
  const json = heap.outside(isText ? bytesOfText(level, 'level') : bytesOfData(level, 'level'));
  try {
    const at = heap.reserve(JoyRuntimeOptions.SIZE);
    c.joy_runtime_defaults(at);
    writeFields(heap, at, options, FIELDS, 'options');
    return withLevel(heap, json, (parsed) => {
      heap.check(c.joy_runtime_create(parsed, at, heap.result, heap.error));
      return new LevelRuntime(heap, heap.pointerAt(heap.result));
    });
  } finally {
    heap.release(top);
  }
}
