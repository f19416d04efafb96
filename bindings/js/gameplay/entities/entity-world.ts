import { JoyEntity, JoyInstance, JoyIntent, JoyStatus, type Pointer } from '../../abi.generated.js';
import {
  checkCallback,
  checkCount,
  checkFunction,
  checkNumber,
  checkOptions,
  kindOf,
  mustBe,
} from '../../core/check.js';
import type { Heap } from '../../core/heap.js';
import { Owner } from '../../core/owner.js';
import { bytesOfData, reserveName } from '../json.js';
import type { EntityInput } from '../level.js';
import { Controller, type IntentController, type IntentSampler } from './controller.js';
import type { Entity } from './entity.js';
import {
  type BehaviourFactory,
  type Component,
  type ComponentFactory,
  intentDriver,
  type System,
} from './hooks.js';
import { BEHAVIOUR, COMPONENT, Host, SYSTEM } from './host.js';
import { type Intent, writeIntent } from './intent.js';
import { reserveKey, reserveNames } from './text.js';

export interface EntityWorldOptions<Context = EntityWorld> {
  /**
   * Entity types beside 'entity', 'character' and 'player-character'. Each value is a factory of
   * behaviours, or null for a plain type.
   */
  entityTypes?: Record<string, BehaviourFactory<Context> | null>;
  /** Factories that make a component from each authored record of their type. */
  components?: Record<string, ComponentFactory<Context>>;
}

const OPTION_NAMES = { entityTypes: true, components: true };

function entriesOf<Value>(table: Record<string, Value> = {}, path: string): [string, Value][] {
  if (kindOf(table) !== 'Object') {
    throw mustBe(path, 'an object', table);
  }
  return Object.entries(table);
}

/**
 * What EntityWorld, World and LevelRuntime all do.
 *
 * A hook may read, edit, spawn, remove and possess. Updating, stepping, hashing, checkpointing,
 * saving, restoring or disposing its own world throws 'busy'. If a hook throws, the call that ran
 * it finishes its clean-up and then throws the same value.
 */
export class Entities {
  readonly #host: Host;

  /** @internal */
  constructor(host: Host) {
    this.#host = host;
    host.context = this;
  }

  /** For later spawns. A blank or registered type is refused. */
  registerEntityType(type: string, factory: BehaviourFactory<this> | null = null): void {
    this.#registerType(type, factory, 'type', 'factory');
  }

  /** For later spawns. A blank or registered type is refused. */
  registerComponent(type: string, factory: ComponentFactory<this>): void {
    this.#registerComponent(type, factory, 'type', 'factory');
  }

  /** @internal */
  registerAll({ entityTypes, components }: EntityWorldOptions<never>): void {
    for (const [type, factory] of entriesOf(entityTypes, 'entityTypes')) {
      this.#registerType(type, factory, 'entityTypes', `entityTypes.${type}`);
    }
    for (const [type, factory] of entriesOf(components, 'components')) {
      this.#registerComponent(type, factory, 'components', `components.${type}`);
    }
  }

  #registerType(type: string, factory: unknown, typePath: string, path: string): void {
    const host = this.#host;
    const { heap, pointer } = host;
    if (factory !== null) {
      checkFunction(factory, path, ' or null');
    }
    const make = factory === null ? 0 : heap.c.joy_wasm_factory(factory === intentDriver ? 1 : 0);
    host.addFactory(factory, BEHAVIOUR, path, (context) => {
      const name = reserveName(heap, type, typePath);
      return heap.c.joy_entity_world_register_type(pointer, name, make, context);
    });
  }

  #registerComponent(type: string, factory: unknown, typePath: string, path: string): void {
    const host = this.#host;
    const { heap, pointer } = host;
    const { c } = heap;
    checkFunction(factory, path);
    host.addFactory(factory, COMPONENT, path, (context) => {
      const name = reserveName(heap, type, typePath);
      return c.joy_entity_world_register_component(pointer, name, c.joy_wasm_factory(0), context);
    });
  }

  /**
   * Makes the behaviour, attaches the registered components in order, then runs onSpawn. After a
   * failure the entity is removed, with its hooks.
   */
  spawn(definition: EntityInput): Entity {
    const host = this.#host;
    const { heap } = host;
    return host.within(() => {
      const json = bytesOfData(definition, 'definition');
      const { id } = definition;
      const [at, out] = [heap.reserveBytes(json), heap.reserve(JoyEntity.SIZE)];
      host.check(heap.c.joy_entity_world_spawn(host.pointer, at, json.length, out));
      return host.entity(heap.f64[out >>> 3], id);
    });
  }

  /** Removes the entity and its body at once. False if it was not live. */
  remove(id: string): boolean {
    const host = this.#host;
    const { c } = host.heap;
    return (
      !host.disposed &&
      host.within(() =>
        host.checkRemoval(c.joy_entity_world_remove(host.pointer, host.handleOf(id))),
      )
    );
  }

  /** Removes every entity in order of spawning, and discards the requests. */
  clear(): void {
    const host = this.#host;
    host.call(() => host.heap.c.joy_entity_world_clear(host.pointer));
  }

  /**
   * From an update hook, spawns when that returns; from anywhere else, at the start of the next
   * update. The definition is copied now and checked then.
   */
  requestSpawn(definition: EntityInput): void {
    const host = this.#host;
    const { heap } = host;
    host.call(() => {
      const json = bytesOfData(definition, 'definition');
      const at = heap.reserveBytes(json);
      return heap.c.joy_entity_world_request_spawn(host.pointer, at, json.length);
    });
  }

  /** As requestSpawn. An id that is absent by then is ignored. */
  requestRemove(id: string): void {
    const host = this.#host;
    const { heap } = host;
    host.call(() => {
      const at = reserveKey(heap, id, 'id');
      return at && heap.c.joy_entity_world_request_remove(host.pointer, at);
    });
  }

  get entityCount(): number {
    return this.#host.heap.c.joy_entity_world_count(this.#host.pointer);
  }

  /** The live entity with this id. It is the same object until the entity is removed. */
  entity(id: string): Entity | null {
    return this.#host.find(id);
  }

  /** The entities that have all these components attached, in order of spawning. By default, all. */
  query(types: readonly string[] = []): Entity[] {
    const host = this.#host;
    const { heap } = host;
    return host.within(() => {
      const [list, length] = reserveNames(heap, types, 'types');
      const at = heap.reserve(this.entityCount * JoyEntity.SIZE);
      return host.entitiesAt(at, heap.c.joy_entity_world_query(host.pointer, list, length, at));
    });
  }

  /** Attaches the component and returns it. A blank type, or one that is attached, is refused. */
  addComponent<Type extends Component<this> & object>(
    id: string,
    type: string,
    component: Type,
  ): Type {
    const host = this.#host;
    const { heap } = host;
    host.call(() => {
      const [handle, name] = [host.liveHandleOf(id), reserveName(heap, type, 'type')];
      const at = host.adopt(heap.reserve(JoyInstance.SIZE), component, COMPONENT, 'component');
      return heap.c.joy_entity_add_component(host.pointer, handle, name, at);
    });
    return component;
  }

  /** Detaches it, and keeps the authored record. False if there was none. */
  removeComponent(id: string, type: string): boolean {
    const host = this.#host;
    const { heap } = host;
    const remove = () => {
      const [handle, name] = [host.handleOf(id), reserveKey(heap, type, 'type')];
      return (
        name !== 0 &&
        host.checkRemoval(heap.c.joy_entity_remove_component(host.pointer, handle, name))
      );
    };
    return !host.disposed && host.within(remove);
  }

  /** Gives its id, which counts from 1. Throws 'busy' during an update. */
  addSystem<Type extends System<this> & object>(system: Type): number {
    const host = this.#host;
    const { heap } = host;
    return host.within(() => {
      const required = system?.requiredComponents ?? [];
      const [list, length] = reserveNames(heap, required, 'system.requiredComponents');
      const out = heap.reserve(Uint32Array.BYTES_PER_ELEMENT);
      const at = host.adopt(heap.reserve(JoyInstance.SIZE), system, SYSTEM, 'system');
      host.check(heap.c.joy_entity_world_add_system(host.pointer, list, length, at, out));
      return heap.i32[out >>> 2] >>> 0;
    });
  }

  /** False if there is no such system. Throws 'busy' during an update. */
  removeSystem(id: number): boolean {
    const host = this.#host;
    const { c } = host.heap;
    const remove = () =>
      host.checkRemoval(c.joy_entity_world_remove_system(host.pointer, checkCount(id, 'id')));
    return !host.disposed && host.within(remove);
  }

  /** One whose entity is given its intent by receiveControl. */
  createController(): Controller {
    return new Controller(this.#host, this.#newControllerId());
  }

  /** One whose update() asks the sampler for its entity's intent. */
  createIntentController(sampler: IntentSampler): IntentController {
    checkFunction(sampler, 'sampler');
    return new Controller(this.#host, this.#newControllerId(), sampler);
  }

  /** A new object for an unreleased controller, such as one in a loaded save. */
  findController(id: number, sampler?: IntentSampler): Controller | null {
    const host = this.#host;
    const { heap, pointer } = host;
    checkCallback(sampler, 'sampler');
    const exists = heap.c.joy_entity_world_has_controller(pointer, checkCount(id, 'id'));
    return exists ? new Controller(host, id, sampler) : null;
  }

  /**
   * Takes the entity from any other controller, or with null lets go. Then resets the old entity
   * and the new one: each has its intent emptied and its resetControl run.
   */
  possess(controller: Controller, id: string | null): void {
    const host = this.#host;
    const { heap } = host;
    host.call(() => {
      const holder = Controller.idOf(controller, host);
      const name = id === null ? 0 : reserveName(heap, id, 'id');
      return heap.c.joy_entity_world_possess(host.pointer, holder, name);
    });
  }

  /** Lets go of its entity and retires its id. False if that had been done. */
  releaseController(controller: Controller): boolean {
    const host = this.#host;
    const { c } = host.heap;
    const id = Controller.idOf(controller, host);
    if (host.disposed || !c.joy_entity_world_has_controller(host.pointer, id)) {
      return false;
    }
    host.call(() => c.joy_entity_world_release_controller(host.pointer, id));
    return true;
  }

  /**
   * Resets the entity, which need not be possessed, then stores the intent. A number that is not
   * finite is refused, and leaves the intent empty.
   */
  receiveControl(id: string, intent: Intent): void {
    const host = this.#host;
    const { heap } = host;
    const handle = host.liveHandleOf(id);
    const top = host.enter();
    try {
      const at = writeIntent(heap, heap.reserve(JoyIntent.SIZE), intent);
      host.check(heap.c.joy_entity_receive_control(host.pointer, handle, at));
    } finally {
      host.leave(top);
    }
  }

  #newControllerId(): number {
    const { heap, pointer } = this.#host;
    this.#host.check(heap.c.joy_entity_world_create_controller(pointer, heap.result));
    return heap.i32[heap.result >>> 2] >>> 0;
  }
}

/** Entities alone, for a game without physics. */
export class EntityWorld extends Entities {
  readonly #host: Host;

  /** @internal */
  constructor(host: Host) {
    super(host);
    this.#host = host;
  }

  /**
   * Applies the requests, then runs the systems and the behaviours on the entities that are live at
   * that point. A failure ends it, and undoes nothing.
   */
  update(deltaSeconds: number): void {
    const host = this.#host;
    const { heap, pointer } = host;
    checkNumber(deltaSeconds, 'deltaSeconds');
    const top = host.enter();
    try {
      host.check(heap.c.joy_entity_world_update(pointer, deltaSeconds));
    } finally {
      host.leave(top);
    }
  }

  /** Removes the systems from last to first, then the entities in order. Safe to repeat. */
  dispose(): void {
    this.#host.dispose(this.#host.owner);
  }
}

function destroy(heap: Heap, world: Pointer): void {
  if (heap.c.joy_entity_world_destroy(world) !== JoyStatus.JOY_OK) {
    throw heap.errorAt(heap.c.joy_entity_world_error(world));
  }
}

/** @internal */
export function createEntityWorld(heap: Heap, options: EntityWorldOptions): EntityWorld {
  checkOptions(options, OPTION_NAMES, 'options');
  heap.check(heap.c.joy_entity_world_create(heap.result, heap.error));
  const host = new Host(heap);
  host.owner = new Owner(heap, 'entity world', heap.pointerAt(heap.result), destroy);
  const world = new EntityWorld(host);
  try {
    world.registerAll(options);
  } catch (error) {
    host.owner.dispose();
    throw error;
  }
  return world;
}
