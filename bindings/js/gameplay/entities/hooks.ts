// What a game gives to a world. Each is a plain object or an instance of a class, with any other
// members it likes, and each hook is called as its method. A hook that the object lacks when the
// world takes it is never called, and costs nothing.
import type { JsonObject } from '../level.js';
import type { LevelRuntime } from '../runtime.js';
import type { Entity } from './entity.js';

interface Hooks {
  /**
   * The object's own state, for a runtime's hash, checkpoints and saves: JSON data, in which -0 and
   * the infinities are kept too. It must change nothing, and needs a `restore`.
   */
  save?(): unknown;
  /** The world has let go of the object. It comes once and last, also after a restore. */
  drop?(): void;
}

interface EntityHooks<Context> extends Hooks {
  /**
   * Given a copy of what `save` returned, by a restore or a load. The object may be new from its
   * factory, and then has had no onSpawn or onAttach.
   */
  restore?(state: unknown, entity: Entity, context: Context): void;
}

/** What an entity of one type does. `context` is the world that it is in. */
export interface Behaviour<Context = LevelRuntime> extends EntityHooks<Context> {
  /** After its components are attached and before its body is made. Throwing undoes the spawn. */
  onSpawn?(entity: Entity, context: Context): void;
  /** Throwing ends the update, and loses the requests that this call made. */
  update?(entity: Entity, context: Context, deltaSeconds: number): void;
  /** The entity is no longer listed, but its state, components and body are still there. */
  onDestroy?(entity: Entity, context: Context): void;
  /** Its intent has just been emptied. */
  resetControl?(entity: Entity): void;
}

/** Data that is attached to an entity under a type, which queries and systems select by. */
export interface Component<Context = LevelRuntime> extends EntityHooks<Context> {
  /** If it throws, onDetach still runs. */
  onAttach?(entity: Entity, context: Context): void;
  onDetach?(entity: Entity, context: Context): void;
}

/** Runs in every update, before the behaviours. */
export interface System<Context = LevelRuntime> extends Hooks {
  /** The types of component that an entity must have attached. By default every entity matches. */
  readonly requiredComponents?: readonly string[];
  /** If it throws, onRemove still runs. */
  onAdd?(): void;
  /** `entities` is frozen, in order of spawning, and the same array while the matches are. */
  update?(entities: readonly Entity[], context: Context, deltaSeconds: number): void;
  onRemove?(): void;
  /** Given a copy of what `save` returned, by a restore or a load. */
  restore?(state: unknown): void;
}

/** Called for each spawn, and again when a restore or a load brings the entity back. */
export type BehaviourFactory<Context = LevelRuntime> = () => Behaviour<Context> & object;

/** As a BehaviourFactory, for each authored record of its type. `record` is a copy. */
export type ComponentFactory<Context = LevelRuntime> = (
  record: JsonObject,
  entity: Entity,
) => Component<Context> & object;

/**
 * The factory of a behaviour that calls entity.drive() in every update, which steers a vehicle or
 * walks a character by its intent. Registered as it is, it runs without a call into JavaScript.
 */
export function intentDriver(): Behaviour<unknown> {
  return { update: (entity) => entity.drive() };
}
