// What a `save` hook returns, as JSON. JSON.stringify would turn -0 into 0, after which a restored
// world could part from one that ran on.
import { JOY_JSON_MAX_DEPTH } from '../../abi.generated.js';
import { invalid, kindOf, mustBe } from '../../core/check.js';
import { JoysimError } from '../../core/error.js';
import { decode } from '../../core/heap.js';

function write(value: unknown, path: string, holders: unknown[]): string {
  if (typeof value === 'number' && !Number.isNaN(value)) {
    return Object.is(value, -0) ? '-0' : String(value).replace('Infinity', '1e999');
  }
  if (value === null || typeof value === 'string' || typeof value === 'boolean') {
    return JSON.stringify(value);
  }
  const isArray = Array.isArray(value);
  if (!isArray && kindOf(value) !== 'Object') {
    throw mustBe(path, 'a JSON value', value);
  }
  if (holders.includes(value)) {
    throw invalid(path, 'contains itself');
  }
  if (holders.push(value) > JOY_JSON_MAX_DEPTH) {
    const message = `save() is nested more than ${JOY_JSON_MAX_DEPTH} levels deep`;
    throw new JoysimError('limit-exceeded', message, 'save()');
  }
  const text = isArray
    ? `[${Array.from(value, (item, i) => write(item, `${path}[${i}]`, holders))}]`
    : `{${Object.entries(value as object)
        .filter(([, item]) => item !== undefined)
        .map(
          ([key, item]) => `${JSON.stringify(key)}:${write(item, `${path}.${key}`, holders)}`,
        )}}`;
  holders.pop();
  return text;
}

export function encodeState(state: unknown): Uint8Array {
  return new TextEncoder().encode(write(state, 'save()', []));
}

export function decodeState(bytes: Uint8Array): unknown {
  try {
    return JSON.parse(decode(bytes));
  } catch {
    throw new JoysimError('invalid-save', "a hook's saved state is not JSON");
  }
}
