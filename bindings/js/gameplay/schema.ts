import {
  JoyComponentIssue,
  JoyComponentIssues,
  JoySchemaSet,
  type JoyStatus,
  type Pointer,
} from '../abi.generated.js';
import { checkChoice, checkObject, checkOptions, checkString, mustBe } from '../core/check.js';
import { type Heap, survivesAsCString } from '../core/heap.js';
import { Owner } from '../core/owner.js';
import { bytesOfData, bytesOfValue, takeText } from './json.js';
import type { EntityInput, JsonObject } from './level.js';
import type {
  ComponentCatalogOptions,
  ComponentField,
  ComponentIssue,
  ComponentSchema,
} from './schema-types.js';

const SETS: Record<Required<ComponentCatalogOptions>['schemas'], JoySchemaSet> = {
  none: JoySchemaSet.JOY_SCHEMAS_NONE,
  'built-in': JoySchemaSet.JOY_SCHEMAS_BUILT_IN,
  all: JoySchemaSet.JOY_SCHEMAS_ALL,
};
const POINTER_BYTES = 4;

function destroy(heap: Heap, catalog: Pointer): void {
  heap.c.joy_catalog_destroy(catalog);
}

/** Runs a call that may reserve its arguments, and throws if it fails. */
function call(heap: Heap, run: () => JoyStatus): void {
  const { top } = heap;
  try {
    heap.check(run());
  } finally {
    heap.release(top);
  }
}

/** NULL for a name that C could not hold, and so has not registered. */
function reserveSought(heap: Heap, name: string): Pointer {
  return survivesAsCString(name) ? heap.reserveText(name) : 0;
}

/** A number that is not finite becomes null, which is an issue for every kind of field. */
function bytesOfDraft(value: unknown): Uint8Array {
  try {
    return new TextEncoder().encode(JSON.stringify(value) ?? 'null');
  } catch (cause) {
    bytesOfValue(value, 'data'); // names a cycle, a bigint or too deep a nesting
    throw cause;
  }
}

function takeIssues(heap: Heap): ComponentIssue[] {
  const { result } = heap;
  const items = heap.pointerAt(result + JoyComponentIssues.items);
  try {
    return Array.from({ length: heap.i32[(result + JoyComponentIssues.count) >>> 2] }, (_, i) => {
      const at = items + i * JoyComponentIssue.SIZE;
      const field = heap.pointerAt(at + JoyComponentIssue.field);
      return {
        component: heap.textAt(heap.pointerAt(at + JoyComponentIssue.component)),
        field: field === 0 ? null : heap.textAt(field),
        message: heap.textAt(heap.pointerAt(at + JoyComponentIssue.message)),
      };
    });
  } finally {
    heap.c.joy_component_issues_free(result);
  }
}

/**
 * What an editor needs to show, check and create components. It keeps its own copy of each schema,
 * and all that it returns is a fresh copy.
 */
export class ComponentCatalog {
  readonly #owner: Owner;

  /** @internal */
  constructor(heap: Heap, options: ComponentCatalogOptions) {
    checkOptions(options, { schemas: true }, 'options');
    const { schemas = 'built-in' } = options;
    heap.check(
      heap.c.joy_catalog_create(checkChoice(schemas, SETS, 'schemas'), heap.result, heap.error),
    );
    this.#owner = new Owner(heap, 'catalog', heap.pointerAt(heap.result), destroy);
  }

  #call(run: (heap: Heap, catalog: Pointer) => JoyStatus): Heap {
    const { heap, pointer } = this.#owner;
    call(heap, () => run(heap, pointer));
    return heap;
  }

  /** The JSON that the call leaves at `result`. */
  #ask<Answer>(run: (heap: Heap, catalog: Pointer) => JoyStatus): Answer {
    const heap = this.#call(run);
    return JSON.parse(takeText(heap)) as Answer;
  }

  has(type: string): boolean {
    const { heap, pointer } = this.#owner;
    const { top } = heap;
    try {
      return !!heap.c.joy_catalog_has(pointer, reserveSought(heap, checkString(type, 'type')));
    } finally {
      heap.release(top);
    }
  }

  /** A copy, or null for an unknown type. */
  get(type: string): ComponentSchema | null {
    checkString(type, 'type');
    return this.#ask((heap, catalog) =>
      heap.c.joy_catalog_get(catalog, reserveSought(heap, type), heap.result, heap.error),
    );
  }

  /** In the order of their registration. */
  list(): ComponentSchema[] {
    return this.#ask(({ c, result, error }, catalog) => c.joy_catalog_list(catalog, result, error));
  }

  /** Throws 'conflict' for a type or a preset id that the catalog has already. */
  register(schema: ComponentSchema): void {
    const json = bytesOfData(schema, 'schema');
    this.#call((heap, catalog) =>
      heap.c.joy_catalog_register(catalog, heap.reserveBytes(json), json.length, heap.error),
    );
  }

  /** A preset's record, with no defaults filled in. */
  createComponent(presetId: string): { type: string; data: JsonObject } {
    checkString(presetId, 'presetId');
    return this.#ask((heap, catalog) => {
      const id = reserveSought(heap, presetId);
      return heap.c.joy_catalog_create_component(catalog, id, heap.result, heap.error);
    });
  }

  /** The field at a path such as ['wheels', 3, 'radius'], whatever its condition. */
  field(type: string, path: readonly (string | number)[]): ComponentField | null {
    checkString(type, 'type');
    if (!Array.isArray(path)) {
      throw mustBe('path', 'an array', path);
    }
    const steps = Array.from(path, (step, i) =>
      typeof step === 'number' ? `${step}` : checkString(step, `path[${i}]`),
    );
    return this.#ask((heap, catalog) => {
      const list = heap.reserve(steps.length * POINTER_BYTES);
      steps.forEach((step, i) => {
        const text = reserveSought(heap, step);
        heap.i32[(list >>> 2) + i] = text;
      });
      const name = reserveSought(heap, type);
      return heap.c.joy_catalog_field(catalog, name, list, steps.length, heap.result, heap.error);
    });
  }

  /** At most one issue for each field. Fields and types that no schema lists have none. */
  validate(type: string, data: unknown): ComponentIssue[] {
    if (!this.has(type)) {
      return [];
    }
    const json = bytesOfDraft(data);
    return takeIssues(
      this.#call((heap, catalog) => {
        const name = heap.reserveText(type);
        const text = heap.reserveBytes(json);
        return heap.c.joy_catalog_validate(
          catalog,
          name,
          text,
          json.length,
          heap.result,
          heap.error,
        );
      }),
    );
  }

  /** The issues of each component, and what it requires and lacks. Overrides are not read. */
  validateEntity(entity: Partial<EntityInput>): ComponentIssue[] {
    checkObject(entity, 'entity');
    const json = bytesOfDraft({ components: entity.components });
    return takeIssues(
      this.#call((heap, catalog) => {
        const text = heap.reserveBytes(json);
        return heap.c.joy_catalog_validate_entity(
          catalog,
          text,
          json.length,
          heap.result,
          heap.error,
        );
      }),
    );
  }

  /** A JSON Schema (draft 2020-12) for level files whose components follow this catalog. */
  levelSchema(): JsonObject {
    return this.#ask(({ c, result, error }, catalog) =>
      c.joy_catalog_level_schema(catalog, result, error),
    );
  }

  /** Safe to repeat. If you forget, the garbage collector does it in time. */
  dispose(): void {
    this.#owner.dispose();
  }
}

/** @internal */
export function builtInSchemas(heap: Heap): ComponentSchema[] {
  const catalog = new ComponentCatalog(heap, {});
  try {
    return catalog.list();
  } finally {
    catalog.dispose();
  }
}

/** @internal */
export function isFieldActive(heap: Heap, field: ComponentField, record: unknown): boolean {
  const { c, result, error } = heap;
  const [first, second] = [bytesOfData(field, 'field'), bytesOfDraft(record)];
  call(heap, () =>
    c.joy_is_component_field_active(
      heap.reserveBytes(first),
      first.length,
      heap.reserveBytes(second),
      second.length,
      result,
      error,
    ),
  );
  return heap.u8[result] !== 0;
}
