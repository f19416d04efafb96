// Plain JSON data, by path.
import type { JsonObject, JsonValue } from 'joysim';

export type Path = readonly (string | number)[];
export type Value = JsonValue | undefined;

export const isRecord = (value: unknown): value is JsonObject =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

export function valueAt(root: unknown, path: Path): Value {
  let value = root;
  for (const key of path) {
    const has = typeof value === 'object' && value !== null && Object.hasOwn(value, key);
    value = has ? Reflect.get(value as object, key) : undefined;
  }
  return value as Value;
}

/** A copy with the value at the path. As in a document's `set`, undefined deletes. */
export function withValue(root: Value, [key, ...rest]: Path, value: Value): Value {
  if (key === undefined) {
    return value;
  }
  const inner = withValue(valueAt(root, [key]), rest, value);
  if (typeof key === 'number') {
    return (Array.isArray(root) ? root : []).toSpliced(
      key,
      1,
      ...(inner === undefined ? [] : [inner]),
    );
  }
  const entries = Object.entries({ ...(isRecord(root) ? root : {}), [key]: inner });
  return Object.fromEntries(entries.filter(([, each]) => each !== undefined)) as JsonObject;
}

/** What must be merged over `base` to give `wanted`; undefined if nothing. It removes no key. */
export function difference(base: Value, wanted: Value): Value {
  if (!isRecord(base) || !isRecord(wanted)) {
    return JSON.stringify(base) === JSON.stringify(wanted) ? undefined : wanted;
  }
  const entries = Object.entries(wanted)
    .map(([key, value]) => [key, difference(valueAt(base, [key]), value)])
    .filter(([, value]) => value !== undefined);
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}
