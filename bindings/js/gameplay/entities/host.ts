// The JavaScript side of one JoyEntityWorld: its factories, its hooks and its Entity objects.
import {
  JoyEntityText,
  JoyHookCall,
  JoyHostHook,
  JoyInstance,
  JoyStatus,
  type Pointer,
} from '../../abi.generated.js';
import { checkCallback, checkObject, invalid } from '../../core/check.js';
import { decode, type Heap } from '../../core/heap.js';
import { beginHooks, endHooks, type HookRunner } from '../../core/hooks.js';
import type { Owner } from '../../core/owner.js';
import { Entity, noSuchEntity } from './entity.js';
import { writeIntent } from './intent.js';
import { decodeState, encodeState } from './saved-state.js';
import { lookUp } from './text.js';

type Hook = (...args: unknown[]) => unknown;

/** What each JoyHostHook of an instance is called, or '' if this kind has none. */
type HookNames = readonly string[];

const SHARED_HOOKS = ['save', 'restore', 'drop'];
export const BEHAVIOUR = ['onSpawn', 'update', 'onDestroy', 'resetControl', ...SHARED_HOOKS];
export const COMPONENT = ['onAttach', '', 'onDetach', '', ...SHARED_HOOKS];
export const SYSTEM = ['onAdd', 'update', 'onRemove', '', ...SHARED_HOOKS];

const NO_ENTITIES: readonly Entity[] = Object.freeze([]);
/** Objects of removed entities are swept out once the table has doubled and gained this many. */
const SWEEP_SLACK = 64;

interface Instance {
  readonly object: Record<string, Hook | undefined>;
  readonly names: HookNames;
  /** False until C starts one that it may yet refuse. A refused one hears nothing. */
  isTaken: boolean;
  entity: Entity | undefined;
  /** A system's, in its last update. */
  matches: readonly Entity[];
}

export class Host implements HookRunner {
  readonly heap: Heap;
  /** Of the JoyEntityWorld. A runtime's is there from its set-up on. */
  owner!: Owner;
  /** The world as hooks are given it. */
  context: unknown;
  setUp: ((runtime: Pointer) => void) | undefined;
  /** That of the controller that is being updated. */
  sampler: ((deltaSeconds: number, entity: Entity) => unknown) | undefined;

  readonly #factories: [make: Hook, names: HookNames, path: string][] = [];
  /** By a JoyInstance's `object`, which is 0 in one that is C's own. */
  readonly #instances: (Instance | undefined)[] = [undefined];
  readonly #freeInstances: number[] = [];
  readonly #entities = new Map<number, Entity>();
  /** Some of those. A handle that C returns is boxed, which a lookup here avoids. */
  readonly #entitiesById = new Map<string, Entity>();
  #sweepAt = SWEEP_SLACK;
  /** Kept as the engine boxed it, or each hook would be given a new box. */
  #deltaSeconds: unknown;

  constructor(heap: Heap) {
    this.heap = heap;
  }

  get disposed(): boolean {
    return this.owner.disposed;
  }

  /** The JoyEntityWorld. Ask for it after the last read of a caller's object. */
  get pointer(): Pointer {
    return this.owner.pointer;
  }

  /** Throws the world's error if the call failed. */
  check(status: JoyStatus): void {
    if (status !== JoyStatus.JOY_OK) {
      throw this.heap.errorAt(this.heap.c.joy_entity_world_error(this.pointer));
    }
  }

  /** Whether there was something to remove. */
  checkRemoval(status: JoyStatus): boolean {
    if (status !== JoyStatus.JOY_UNKNOWN_HANDLE) {
      this.check(status);
    }
    return status === JoyStatus.JOY_OK;
  }

  /**
   * Goes before any call into C that can run a hook, with `leave` in a finally block. Hooks use
   * heap.result and heap.error too, so such a call's outputs go on the stack.
   */
  enter(): Pointer {
    beginHooks(this);
    return this.heap.top;
  }

  /** Releases the stack, and throws what a hook threw. */
  leave(top: Pointer): void {
    this.heap.release(top);
    endHooks();
  }

  /** Does both, for calls that may make garbage. */
  within<Result>(work: () => Result): Result {
    this.owner.checkLive();
    const top = this.enter();
    try {
      return work();
    } finally {
      this.leave(top);
    }
  }

  call(work: () => JoyStatus): void {
    this.within(() => this.check(work()));
  }

  /** `whole` owns the entity world, or is its owner. */
  dispose(whole: Owner): void {
    if (!whole.disposed) {
      this.within(() => {
        whole.dispose();
        this.#factories.length = this.#instances.length = this.#freeInstances.length = 0;
        this.#entities.clear();
        this.#entitiesById.clear();
      });
    }
  }

  /** Calls `register` with the context by which C is to name the factory. */
  addFactory(
    make: unknown,
    names: HookNames,
    path: string,
    register: (context: Pointer) => JoyStatus,
  ): void {
    this.call(() => register(this.#factories.length));
    this.#factories.push([make as Hook, names, path]);
  }

  /** Fills the JoyInstance there, which C must then be given. */
  adopt(at: Pointer, value: unknown, names: HookNames, path: string, isTaken = false): Pointer {
    checkObject(value, path);
    const object = value as Instance['object'];
    let hooks = isTaken ? 0 : 1 << JoyHostHook.JOY_HOST_ON_START;
    for (let hook = 0; hook < names.length; hook++) {
      const method = names[hook] ? object[names[hook]] : undefined;
      if (method !== undefined) {
        checkCallback(method, `${path}.${names[hook]}`);
        hooks |= 1 << hook;
      }
    }
    if (object.save && !object.restore) {
      throw invalid(`${path}.restore`, 'is needed, since there is a save hook');
    }
    const index = this.#freeInstances.pop() ?? this.#instances.length;
    this.#instances[index] = { object, names, isTaken, entity: undefined, matches: NO_ENTITIES };
    this.heap.c.joy_wasm_fill_instance(at, index, hooks);
    return at;
  }

  /** The game's object for the JoyInstance there, which may be NULL. */
  objectAt(at: Pointer): object | null {
    return (at && this.#instances[this.heap.pointerAt(at + JoyInstance.object)]?.object) || null;
  }

  /** The same object for as long as the entity lives. `id` is needed if it may be gone. */
  entity(handle: number, id?: string): Entity {
    let entity = this.#entities.get(handle);
    if (!entity) {
      this.#sweep();
      entity = new Entity(this, handle, id ?? this.heap.textAt(this.#idOf(handle)));
      this.#entities.set(handle, entity);
    }
    return entity;
  }

  /** The live entity with this id. */
  find(id: string): Entity | null {
    const { heap, pointer } = this;
    let entity = this.#entitiesById.get(id);
    if (!entity?.alive) {
      const handle = lookUp(heap, heap.c.joy_entity_world_find, pointer, id, 'id');
      if (handle === 0) {
        return null;
      }
      entity = this.entity(handle, id);
      this.#entitiesById.set(id, entity);
    }
    return entity;
  }

  /** That of the live entity with this id, or 0. */
  handleOf(id: string): number {
    return this.find(id)?.handle ?? 0;
  }

  liveHandleOf(id: string): number {
    const entity = this.find(id);
    if (!entity) {
      throw noSuchEntity(id);
    }
    return entity.handle;
  }

  entitiesAt(at: Pointer, count: number): Entity[] {
    return Array.from({ length: count }, (_, i) => this.entity(this.heap.f64[(at >>> 3) + i]));
  }

  #idOf(handle: number): Pointer {
    return this.heap.c.joy_entity_text(this.pointer, handle, JoyEntityText.JOY_ENTITY_ID);
  }

  /** C does not say when a plain entity goes, since that would be a call into JavaScript. */
  #sweep(): void {
    const entities = this.#entities;
    if (entities.size >= this.#sweepAt) {
      for (const handle of entities.keys()) {
        if (this.#idOf(handle) === 0) {
          entities.delete(handle);
        }
      }
      this.#entitiesById.clear();
      this.#sweepAt = 2 * entities.size + SWEEP_SLACK;
    }
  }

  runHook(hook: JoyHostHook, call: Pointer, out: Pointer): void {
    const index = this.heap.pointerAt(call + JoyHookCall.object);
    if (hook === JoyHostHook.JOY_HOST_UPDATE) {
      const instance = this.#instances[index] as Instance;
      const subject =
        instance.names === SYSTEM ? this.#matches(instance, call) : this.#subject(instance, call);
      instance.object.update?.(subject, this.context, this.#delta(call));
    } else if (hook === JoyHostHook.JOY_HOST_SAMPLE) {
      const { sampler } = this;
      writeIntent(this.heap, out, sampler?.(this.#delta(call) as number, this.#entityOf(call)));
    } else if (hook === JoyHostHook.JOY_HOST_MAKE) {
      this.#make(index, call, out);
    } else if (hook === JoyHostHook.JOY_HOST_SET_UP) {
      this.setUp?.(call);
    } else {
      this.#notify(hook, index, call);
    }
  }

  #make(index: number, call: Pointer, out: Pointer): void {
    const [make, names, path] = this.#factories[index];
    const made =
      names === COMPONENT
        ? make(JSON.parse(decode(this.#data(call))), this.#entityOf(call))
        : make();
    this.adopt(out, made, names, `${path}()`, true);
  }

  #notify(hook: JoyHostHook, index: number, call: Pointer): void {
    const instance = this.#instances[index] as Instance;
    const { object, names } = instance;
    const name = names[hook];
    instance.isTaken ||= hook !== JoyHostHook.JOY_HOST_DROP;
    if (hook === JoyHostHook.JOY_HOST_DROP) {
      this.#instances[index] = undefined;
      this.#freeInstances.push(index);
      if (instance.isTaken) {
        object.drop?.();
      }
    } else if (hook === JoyHostHook.JOY_HOST_SAVE) {
      this.#save(object, call);
    } else if (hook === JoyHostHook.JOY_HOST_RESTORE) {
      this.#restore(instance, call);
    } else if (names === SYSTEM) {
      object[name]?.();
    } else if (hook === JoyHostHook.JOY_HOST_RESET_CONTROL) {
      object.resetControl?.(this.#subject(instance, call));
    } else {
      object[name]?.(this.#subject(instance, call), this.context);
    }
  }

  #save(object: Instance['object'], call: Pointer): void {
    const { heap } = this;
    const { top } = heap;
    const bytes = encodeState(object.save?.());
    heap.c.joy_hook_write(call, heap.reserveBytes(bytes), bytes.length);
    heap.release(top);
  }

  #restore(instance: Instance, call: Pointer): void {
    const { object, names } = instance;
    const bytes = this.#data(call);
    // A save from before the object had a `save` hook leaves it as its factory made it.
    if (bytes.length > 0 || !object.save) {
      const state = bytes.length > 0 ? decodeState(bytes) : undefined;
      const rest = names === SYSTEM ? [] : [this.#subject(instance, call), this.context];
      object.restore?.(state, ...rest);
    }
  }

  #data(call: Pointer): Uint8Array {
    const { heap } = this;
    const data = heap.pointerAt(call + JoyHookCall.data);
    return heap.u8.subarray(data, data + heap.i32[(call + JoyHookCall.size) >>> 2]);
  }

  #delta(call: Pointer): unknown {
    const seconds = this.heap.f32[(call + JoyHookCall.delta_seconds) >>> 2];
    if (seconds !== this.#deltaSeconds) {
      this.#deltaSeconds = seconds;
    }
    return this.#deltaSeconds;
  }

  #entityOf(call: Pointer): Entity {
    return this.entity(this.heap.f64[(call + JoyHookCall.entity) >>> 3]);
  }

  #subject(instance: Instance, call: Pointer): Entity {
    instance.entity ??= this.#entityOf(call);
    return instance.entity;
  }

  #matches(system: Instance, call: Pointer): readonly Entity[] {
    const { f64, i32 } = this.heap;
    const at = i32[(call + JoyHookCall.entities) >>> 2];
    const count = i32[(call + JoyHookCall.entity_count) >>> 2];
    const { matches } = system;
    let isSame = matches.length === count;
    for (let i = 0; isSame && i < count; i++) {
      isSame = matches[i].handle === f64[(at >>> 3) + i];
    }
    if (!isSame) {
      system.matches = Object.freeze(this.entitiesAt(at, count));
    }
    return system.matches;
  }
}
