import {
  JoyConfigApplyMode,
  JoyConfigField,
  JoyConfigOverride,
  type Pointer,
} from '../abi.generated.js';
import { checkChoice, checkLimit, checkString, kindOf, mustBe } from './check.js';
import {
  type Fields,
  REQUIRED,
  type Writer,
  writeDouble,
  writeFields,
  writeText,
} from './fields.js';
import { decode, type Heap } from './heap.js';

/** One of a game's tuning numbers. Every number must be finite. */
export interface ConfigField<Key extends string = string> {
  /** Not empty, and unlike any other field's. */
  key: Key;
  label?: string;
  group?: string;
  description?: string;
  units?: string;
  defaultValue: number;
  /** Both bounds are inclusive. */
  min: number;
  max: number;
  /** Above 0. Exactly 1 allows only whole values, and no other step is enforced. */
  step: number;
  /** When a change takes hold. It is for the game and its tools to act on. */
  applyMode?: 'live' | 'next-spawn' | 'restart';
}

/** A JSON Schema (draft 2020-12) for config documents. */
export interface ConfigSchema {
  $schema: string;
  type: 'object';
  additionalProperties: false;
  required: string[];
  properties: {
    $schema: { type: 'string' };
    version: { const: 1 };
    values: {
      type: 'object';
      additionalProperties: false;
      properties: Record<
        string,
        { type: 'integer' | 'number'; minimum: number; maximum: number; description: string }
      >;
    };
  };
}

const MAX_FIELDS = 1 << 20;

const APPLY_MODES = {
  live: JoyConfigApplyMode.JOY_APPLY_LIVE,
  'next-spawn': JoyConfigApplyMode.JOY_APPLY_NEXT_SPAWN,
  restart: JoyConfigApplyMode.JOY_APPLY_RESTART,
};

/** For the texts that C never reads. */
const skipText: Writer = (_heap, _at, value, path) => checkString(value, path);

const writeMode: Writer = (heap, at, value, path) => {
  heap.i32[at >>> 2] = checkChoice(value, APPLY_MODES, path);
};

const FIELDS: Fields<ConfigField> = {
  key: [writeText, JoyConfigField.key, REQUIRED],
  label: [skipText, JoyConfigField.label],
  group: [skipText, JoyConfigField.group],
  description: [writeText, JoyConfigField.description],
  units: [skipText, JoyConfigField.units],
  defaultValue: [writeDouble, JoyConfigField.default_value, REQUIRED],
  min: [writeDouble, JoyConfigField.min, REQUIRED],
  max: [writeDouble, JoyConfigField.max, REQUIRED],
  step: [writeDouble, JoyConfigField.step, REQUIRED],
  applyMode: [writeMode, JoyConfigField.apply_mode],
};

function withFields<Result>(
  heap: Heap,
  fields: readonly ConfigField[],
  use: (at: Pointer, count: number) => Result,
): Result {
  if (!Array.isArray(fields)) {
    throw mustBe('fields', 'an array', fields);
  }
  const { top } = heap;
  const { length } = fields;
  checkLimit(length, MAX_FIELDS, 'fields');
  try {
    const at = heap.reserve(length * JoyConfigField.SIZE);
    heap.u8.fill(0, at, at + length * JoyConfigField.SIZE);
    for (let i = 0; i < length; i++) {
      const path = `fields[${i}]`;
      writeFields(heap, at + i * JoyConfigField.SIZE, fields[i], FIELDS, path, `${path}.`);
    }
    return use(at, length);
  } finally {
    heap.release(top);
  }
}

function readValues(heap: Heap, fields: Pointer, count: number, values: Pointer) {
  const entries = Array.from({ length: count }, (_, i): [string, number] => [
    heap.textAt(heap.pointerAt(fields + i * JoyConfigField.SIZE + JoyConfigField.key)),
    heap.f64[(values >>> 3) + i],
  ]);
  return Object.fromEntries(entries);
}

const isRecord = (value: unknown): value is object => kindOf(value) === 'Object';

const givenEntries = (record: object): [string, unknown][] =>
  Object.entries(record).filter(([, value]) => value !== undefined);

/** @internal */
export function configValues(heap: Heap, fields: readonly ConfigField[], overrides: unknown) {
  return withFields(heap, fields, (at, count) => {
    if (!isRecord(overrides)) {
      throw mustBe('overrides', 'an object', overrides);
    }
    const entries = givenEntries(overrides);
    const list = heap.reserve(entries.length * JoyConfigOverride.SIZE);
    for (const [i, [key, value]] of entries.entries()) {
      const item = list + i * JoyConfigOverride.SIZE;
      writeText(heap, item + JoyConfigOverride.key, key, 'overrides');
      heap.f64[(item + JoyConfigOverride.value) >>> 3] = typeof value === 'number' ? value : NaN;
    }
    const values = heap.reserve(8 * count);
    heap.check(heap.c.joy_config_values(at, count, list, entries.length, values, heap.error));
    return readValues(heap, at, count, values);
  });
}

/** JSON for the levels that a config has. C refuses what JSON cannot hold as it refuses null. */
function outline(value: unknown, levels: number): string {
  if (isRecord(value)) {
    const members = (levels > 0 ? givenEntries(value) : []).map(
      ([key, member]) => `${JSON.stringify(key)}:${outline(member, levels - 1)}`,
    );
    return `{${members}}`;
  }
  if (Array.isArray(value)) {
    return '[]';
  }
  return /^(string|number|boolean)$/.test(typeof value) ? JSON.stringify(value) : 'null';
}

/** @internal */
export function configDocumentValues(heap: Heap, fields: readonly ConfigField[], json: unknown) {
  return withFields(heap, fields, (at, count) => {
    const bytes = new TextEncoder().encode(outline(json, 2));
    const text = heap.reserveBytes(bytes);
    const values = heap.reserve(8 * count);
    heap.check(
      heap.c.joy_config_document_values(at, count, text, bytes.length, values, heap.error),
    );
    return readValues(heap, at, count, values);
  });
}

/** @internal */
export function configSchema(heap: Heap, fields: readonly ConfigField[]): ConfigSchema {
  return withFields(heap, fields, (at, count) => {
    heap.check(heap.c.joy_config_schema(at, count, heap.result, heap.error));
    return JSON.parse(decode(heap.takeBytes(heap.result))) as ConfigSchema;
  });
}
