import { JoyBytes, JoyEntityContacts, JoyTransform, type Pointer } from '../../abi.generated.js';
import { checkCount, checkNumber } from '../../core/check.js';
import { Checkpoint, pointerOrNull, readHash, type Stateful } from '../../core/checkpoint.js';
import { Owner } from '../../core/owner.js';
import { SeededRandom } from '../../core/random.js';
import type { ChunkStructure } from '../../destruction/structure.js';
import { Environment } from '../../environment/environment.js';
import { type Body, bodyOrNull, checkBody } from '../../physics/handles.js';
import { PhysicsWorld } from '../../physics/world.js';
import { structureAt } from '../../physics/world-structures.js';
import type { EntityTransform } from '../level.js';
import type { Entity } from './entity.js';
import { Entities } from './entity-world.js';
import type { Host } from './host.js';
import { lookUp, readNames } from './text.js';
import { fillTransform } from './transform.js';

/** Entity ids. Bodies of no entity are left out, and a removed entity is still named. */
export interface EntityContacts {
  readonly touching: readonly string[];
  readonly started: readonly string[];
  readonly ended: readonly string[];
}

export interface PresentedEntity {
  id: string;
  entity: Entity;
  transform: EntityTransform;
}

const NO_IDS = Object.freeze([]);
const NO_CONTACTS = Object.freeze({ touching: NO_IDS, started: NO_IDS, ended: NO_IDS });

/**
 * What World and LevelRuntime both do. Their state is physics, entities, controllers, intents,
 * requests, the environment, the random stream and whatever `save` hooks return.
 */
export class PhysicalEntities extends Entities implements Stateful {
  readonly #host: Host;
  readonly #owner: Owner;
  readonly #physics: PhysicsWorld;
  readonly #environment: Environment;
  readonly #random: SeededRandom;

  /** @internal The owner has the JoyRuntime. */
  constructor(host: Host, owner: Owner) {
    super(host);
    const { heap, pointer } = owner;
    const { c } = heap;
    const part = (kind: string, at: Pointer) => new Owner(heap, kind, at, owner);
    host.owner = part('runtime', c.joy_runtime_entities(pointer));
    this.#host = host;
    this.#owner = owner;
    this.#physics = new PhysicsWorld(part('world', c.joy_runtime_physics(pointer)));
    this.#environment = new Environment(part('environment', c.joy_runtime_environment(pointer)));
    this.#random = new SeededRandom(heap, part('random stream', c.joy_runtime_random(pointer)));
  }

  /** An ordinary world, but that it cannot be disposed or restored alone: those throw 'conflict'. */
  get physics(): PhysicsWorld {
    this.#owner.checkLive();
    return this.#physics;
  }

  /** It moves on with each fixed step, and takes its options from an `environment` component. */
  get environment(): Environment {
    this.#owner.checkLive();
    return this.#environment;
  }

  /** Draw from this in hooks: it is rewound and saved with everything else. */
  get random(): SeededRandom {
    this.#owner.checkLive();
    return this.#random;
  }

  /** Updates entities and physics together, once per fixed step: the frame-rate-independent way. */
  tick(count = 1): void {
    const host = this.#host;
    const { heap, pointer } = this.#owner;
    checkCount(count, 'count');
    const top = host.enter();
    try {
      host.check(heap.c.joy_runtime_tick(pointer, count));
    } finally {
      host.leave(top);
    }
  }

  /** @internal Gives how many fixed steps ran. */
  protected advance(elapsedSeconds: number): number {
    const host = this.#host;
    const { heap, pointer } = this.#owner;
    checkNumber(elapsedSeconds, 'elapsedSeconds');
    const top = host.enter();
    try {
      const out = heap.reserve(Uint32Array.BYTES_PER_ELEMENT);
      host.check(heap.c.joy_runtime_step(pointer, elapsedSeconds, out));
      return heap.i32[out >>> 2];
    } finally {
      host.leave(top);
    }
  }

  /** The entity's live body or chassis. */
  body(entityId: string): Body | null {
    const { heap, pointer } = this.#owner;
    return bodyOrNull(lookUp(heap, heap.c.joy_runtime_body, pointer, entityId, 'entityId'));
  }

  /** What the entity's `destructible` component made. It is attached to `physics`. */
  structure(entityId: string): ChunkStructure | null {
    const { heap, pointer } = this.#owner;
    const found = lookUp(heap, heap.c.joy_runtime_structure, pointer, entityId, 'entityId');
    return found === 0 ? null : structureAt(heap, found);
  }

  /** The id of the entity that a live body, chunk or piece of debris belongs to. */
  entityOf(body: Body): string | null {
    const { heap, pointer } = this.#owner;
    const id = heap.c.joy_runtime_entity_of(pointer, checkBody(body));
    return id === 0 ? null : heap.textAt(id);
  }

  /**
   * As physics.contactsOf, by id, for an entity whose body reports contacts or is a sensor. In an
   * update hook under tick() it covers the one fixed step before.
   */
  contactsOf(id: string): EntityContacts {
    const host = this.#host;
    const { heap, pointer } = host;
    const { result } = heap;
    const handle = host.handleOf(id);
    if (handle === 0) {
      return NO_CONTACTS;
    }
    host.check(heap.c.joy_entity_contacts(pointer, handle, result));
    const touching = heap.i32[(result + JoyEntityContacts.touching_count) >>> 2];
    const started = heap.i32[(result + JoyEntityContacts.started_count) >>> 2];
    const ended = heap.i32[(result + JoyEntityContacts.ended_count) >>> 2];
    return touching + started + ended === 0
      ? NO_CONTACTS
      : {
          touching: readNames(heap, heap.pointerAt(result + JoyEntityContacts.touching), touching),
          started: readNames(heap, heap.pointerAt(result + JoyEntityContacts.started), started),
          ended: readNames(heap, heap.pointerAt(result + JoyEntityContacts.ended), ended),
        };
  }

  /**
   * Where to draw it: its transform, with the position and rotation of its body's interpolated
   * pose. Given an earlier result, it fills that and allocates nothing.
   */
  presentationTransform(id: string, out: Partial<EntityTransform> = {}): EntityTransform | null {
    return this.#present(this.#host.handleOf(id), out);
  }

  /** Every entity with its presentationTransform, in order of spawning. */
  presentedEntities(): PresentedEntity[] {
    return this.query().map((entity) => ({
      id: entity.id,
      entity,
      transform: this.#present(entity.handle, {}) as EntityTransform,
    }));
  }

  #present(handle: number, out: Partial<EntityTransform>): EntityTransform | null {
    const { heap, pointer } = this.#host;
    const { top } = heap;
    try {
      const at = heap.reserve(JoyTransform.SIZE);
      const exists = heap.c.joy_entity_presentation_transform(pointer, handle, at);
      return exists ? fillTransform(heap, at, out) : null;
    } finally {
      heap.release(top);
    }
  }

  /** @internal For a call into C that may run the hooks. It is given the JoyRuntime. */
  withHooks<Result>(work: (runtime: Pointer) => Result): Result {
    return this.#host.within(() => work(this.#owner.pointer));
  }

  hash(at?: Checkpoint): string {
    const host = this.#host;
    const { heap, pointer } = this.#owner;
    return host.within(() => {
      const out = heap.reserve(BigUint64Array.BYTES_PER_ELEMENT);
      host.check(heap.c.joy_runtime_hash(pointer, pointerOrNull(at, heap, 'at'), out));
      return readHash(heap, out);
    });
  }

  checkpoint(reuse?: Checkpoint): Checkpoint {
    const host = this.#host;
    const { heap, pointer } = this.#owner;
    const old = pointerOrNull(reuse, heap, 'reuse');
    const top = host.enter();
    try {
      const out = heap.reserve(Uint32Array.BYTES_PER_ELEMENT);
      heap.i32[out >>> 2] = old;
      reuse?.lend(true);
      host.check(heap.c.joy_runtime_checkpoint(pointer, out));
      return reuse ?? new Checkpoint(heap, heap.pointerAt(out));
    } finally {
      reuse?.lend(false);
      host.leave(top);
    }
  }

  /**
   * Behaviours and components made since are dropped, those dropped since are made again by their
   * factories, and then every `restore` runs. No other hook does, and systems stay as they are. If
   * a factory or a `restore` throws, the runtime answers 'poisoned' until it is restored again.
   */
  restore(checkpoint: Checkpoint): void {
    const host = this.#host;
    const { heap, pointer } = this.#owner;
    const from = Checkpoint.pointerOf(checkpoint, heap, 'checkpoint');
    const top = host.enter();
    try {
      checkpoint.lend(true);
      host.check(heap.c.joy_runtime_restore(pointer, from));
    } finally {
      checkpoint.lend(false);
      host.leave(top);
    }
  }

  /** Portable, versioned and self-contained. Read it back with sim.loadLevelRuntime or loadWorld. */
  save(at?: Checkpoint): Uint8Array<ArrayBuffer> {
    const host = this.#host;
    const { heap, pointer } = this.#owner;
    return host.within(() => {
      const out = heap.reserve(JoyBytes.SIZE);
      host.check(heap.c.joy_runtime_save(pointer, pointerOrNull(at, heap, 'at'), out));
      return heap.takeBytes(out);
    });
  }

  /** Removes the systems from last to first, then the entities in order, then the rest. */
  dispose(): void {
    this.#host.dispose(this.#owner);
  }
}
