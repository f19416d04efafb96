import type { Pointer } from '../abi.generated.js';
import type { Heap } from '../core/heap.js';
import type { Vec3 } from '../core/vectors.js';
import { takeText, withJson } from './json.js';

export type JsonValue = null | boolean | number | string | JsonValue[] | JsonObject;
export type JsonObject = { [key: string]: JsonValue };

/** Scale applies first, then the Euler rotation about X, Y and Z, in radians. */
export interface EntityTransform {
  position: Vec3;
  rotation: Vec3;
  scale: Vec3;
}

export interface EntityDefinition {
  /** Not blank, and unique in the level. */
  id: string;
  name: string;
  type: string;
  tags: string[];
  transform: EntityTransform;
  /** Authored records by component type, such as `physics` and `vehicle`. */
  components: Record<string, JsonObject>;
  /** The asset path of the .joyobject that this entity is an instance of. */
  template?: string;
  /** What an instance changes in its template. */
  overrides?: { type?: JsonValue; tags?: JsonValue; components?: JsonValue };
}

/** A .joylevel with every default filled in. Keys that joysim does not know are kept. */
export interface LevelData {
  version: 1;
  name: string;
  entities: EntityDefinition[];
}

/** An entity as it may be written: all but `id` has a default. */
export interface EntityInput extends Partial<Omit<EntityDefinition, 'transform'>> {
  id: string;
  transform?: Partial<EntityTransform>;
}

/** A level as it may be written. Every LevelData is one. */
export interface LevelInput {
  version: 1;
  name: string;
  entities: readonly EntityInput[];
}

/** @internal Lends `use` the JoyLevel that the JSON describes. */
export function withLevel<Result>(
  heap: Heap,
  json: string | Uint8Array,
  use: (level: Pointer) => Result,
): Result {
  const { c } = heap;
  heap.check(
    withJson(heap, json, (at, size) => c.joy_level_parse(at, size, heap.result, heap.error)),
  );
  const level = heap.pointerAt(heap.result);
  try {
    return use(level);
  } finally {
    c.joy_level_destroy(level);
  }
}

/** @internal Validates the JSON, and gives it back in its canonical form. */
export function formatLevel(heap: Heap, json: Uint8Array): string {
  return withLevel(heap, json, (level) => {
    heap.check(heap.c.joy_level_serialize(level, heap.result, heap.error));
    return takeText(heap);
  });
}

/** @internal */
export function dataOfLevel(heap: Heap, level: Pointer): LevelData {
  heap.check(heap.c.joy_level_write(level, 1, heap.result, heap.error));
  return JSON.parse(takeText(heap));
}
