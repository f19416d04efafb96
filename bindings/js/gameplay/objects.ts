import type { JoyStatus, Pointer } from '../abi.generated.js';
import { checkFunction, mustBe } from '../core/check.js';
import type { Heap } from '../core/heap.js';
import { type AssetReader, withAssets } from './asset-reader.js';
import { bytesOfData, reserveName, takeText, withJson } from './json.js';
import {
  dataOfLevel,
  type EntityDefinition,
  type EntityInput,
  type LevelData,
  type LevelInput,
  withLevel,
} from './level.js';

/** A .joyobject with every default filled in: one entity, of which levels hold linked instances. */
export interface ObjectDocument {
  version: 1;
  name: string;
  entity: EntityDefinition;
}

/** An object as it may be written. Every ObjectDocument is one. */
export interface ObjectInput {
  version: 1;
  name: string;
  entity: EntityInput;
}

const POINTER_BYTES = 4;

/** Lends `write` the JoyObject that the JSON describes, and gives the text that it leaves. */
function textFromObject(
  heap: Heap,
  json: Uint8Array,
  write: (object: Pointer) => JoyStatus,
): string {
  const { c, top } = heap;
  heap.check(
    withJson(heap, json, (at, size) => c.joy_object_parse(at, size, heap.result, heap.error)),
  );
  const object = heap.pointerAt(heap.result);
  try {
    heap.check(write(object));
    return takeText(heap);
  } finally {
    heap.release(top);
    c.joy_object_destroy(object);
  }
}

/** @internal Validates the JSON, and gives it back in its canonical form. */
export function formatObject(heap: Heap, json: Uint8Array): string {
  return textFromObject(heap, json, (object) =>
    heap.c.joy_object_serialize(object, heap.result, heap.error),
  );
}

/** @internal */
export function createInstance(
  heap: Heap,
  object: ObjectInput,
  path: string,
  id: string,
): EntityDefinition {
  return JSON.parse(
    textFromObject(heap, bytesOfData(object, 'object'), (parsed) =>
      heap.c.joy_object_create_instance(
        parsed,
        reserveName(heap, path, 'path'),
        reserveName(heap, id, 'id'),
        heap.result,
        heap.error,
      ),
    ),
  );
}

/** @internal */
export function resolveInstance(
  heap: Heap,
  instance: EntityInput,
  object: ObjectInput,
): EntityDefinition {
  const json = bytesOfData(instance, 'instance');
  return JSON.parse(
    textFromObject(heap, bytesOfData(object, 'object'), (parsed) =>
      withJson(heap, json, (at, size) =>
        heap.c.joy_object_resolve_instance(parsed, at, size, heap.result, heap.error),
      ),
    ),
  );
}

/** @internal */
export function resolveLevel(heap: Heap, level: LevelInput, read: AssetReader): LevelData {
  checkFunction(read, 'read');
  const { c } = heap;
  withLevel(heap, bytesOfData(level, 'level'), (linked) =>
    withAssets(heap, read, () => c.joy_wasm_level_resolve_objects(linked, heap.result, heap.error)),
  );
  const resolved = heap.pointerAt(heap.result);
  try {
    return dataOfLevel(heap, resolved);
  } finally {
    c.joy_level_destroy(resolved);
  }
}

/** @internal */
export function checkAssetPath(heap: Heap, path: string, extensions: readonly string[]): string {
  if (!Array.isArray(extensions)) {
    throw mustBe('extensions', 'an array of strings', extensions);
  }
  const { top } = heap;
  try {
    const texts = Array.from(extensions, (text, i) => reserveName(heap, text, `extensions[${i}]`));
    const list = heap.reserve(texts.length * POINTER_BYTES);
    heap.i32.set(texts, list >>> 2);
    const text = reserveName(heap, path, 'path');
    heap.check(heap.c.joy_check_asset_path(text, list, texts.length, heap.error));
    return path;
  } finally {
    heap.release(top);
  }
}
