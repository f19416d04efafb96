// Checks of types and option names. Ranges are C's to check.
import { JoysimError } from './error.js';

const MAX_UINT32 = 0xffffffff;
const MIN_INT32 = -0x80000000;
/** Longer strings are cut in messages, and longer names are not compared with known ones. */
const MAX_QUOTED_LENGTH = 60;

export function describe(value: unknown): string {
  switch (typeof value) {
    case 'string':
      return JSON.stringify(shorten(value));
    case 'bigint':
      return `${value}n`;
    case 'function':
    case 'symbol':
      return `a ${typeof value}`;
    case 'object':
      if (Array.isArray(value)) {
        return `an array of ${value.length}`;
      }
      return value === null ? 'null' : describeObject(value);
    default:
      return String(value);
  }
}

function describeObject(value: object): string {
  const kind = kindOf(value);
  const name = kind === 'Object' ? 'an object' : `${/^[AEIO]/.test(kind) ? 'an' : 'a'} ${kind}`;
  return ArrayBuffer.isView(value) && 'length' in value ? `${name} of ${value.length}` : name;
}

/** 'Object', 'Map', 'ArrayBuffer' and so on, also for a value from another realm. */
export function kindOf(value: unknown): string {
  return Object.prototype.toString.call(value).slice('[object '.length, -1);
}

function shorten(text: string): string {
  return text.length > MAX_QUOTED_LENGTH ? `${text.slice(0, MAX_QUOTED_LENGTH)}...` : text;
}

export function invalid(path: string, complaint: string): JoysimError {
  return new JoysimError('invalid-argument', `${path} ${complaint}`, path);
}

export function mustBe(path: string, rule: string, given: unknown): JoysimError {
  return invalid(path, `must be ${rule}, got ${describe(given)}`);
}

export function checkNumber(value: unknown, path: string): number {
  if (typeof value !== 'number') {
    throw mustBe(path, 'a number', value);
  }
  return value;
}

/** A number that a uint32_t holds exactly. */
export function checkCount(value: unknown, path: string): number {
  if (typeof value !== 'number' || !Number.isInteger(value)) {
    throw mustBe(path, 'a whole number', value);
  }
  if (value < 0 || value > MAX_UINT32) {
    throw invalid(path, `${value < 0 ? 'must not be negative' : 'is too large'}, got ${value}`);
  }
  return value;
}

/** A number that an int32_t holds exactly. */
export function checkInteger(value: unknown, path: string): number {
  if (typeof value !== 'number' || (value | 0) !== value) {
    throw mustBe(path, 'a whole number from -2^31 to 2^31 - 1', value);
  }
  return value;
}

/** For a list that C would refuse, and that is too long to copy just to hear so. */
export function checkLimit(length: number, most: number, path: string): void {
  if (length > most) {
    const message = `${path} must have a length of at most ${most}, got ${length}`;
    throw new JoysimError('limit-exceeded', message, path);
  }
}

/** 32 bits, written as a signed or an unsigned number. */
export function checkMask(value: unknown, path: string): number {
  if (
    typeof value !== 'number' ||
    !Number.isInteger(value) ||
    value < MIN_INT32 ||
    value > MAX_UINT32
  ) {
    throw mustBe(path, 'a whole number that fits in 32 bits', value);
  }
  return value | 0;
}

export function checkBoolean(value: unknown, path: string): boolean {
  if (typeof value !== 'boolean') {
    throw mustBe(path, 'true or false', value);
  }
  return value;
}

/** Unlike `every`, this looks at holes, and so ends at the first of billions. */
export function isArrayOf(value: unknown, type: 'string' | 'function'): boolean {
  return Array.isArray(value) && value.findIndex((item) => typeof item !== type) < 0;
}

export function checkString(value: unknown, path: string): string {
  if (typeof value !== 'string') {
    throw mustBe(path, 'a string', value);
  }
  return value;
}

/** The value that `choices` gives to the name. */
export function checkChoice<Value>(
  name: unknown,
  choices: Readonly<Record<string, Value>>,
  path: string,
  orElse = '',
): Value {
  if (typeof name !== 'string' || !Object.hasOwn(choices, name)) {
    throw mustBe(path, `one of ${Object.keys(choices).map(describe).join(', ')}${orElse}`, name);
  }
  return choices[name];
}

/** The name that `choices` gives to the value. */
export function nameOf<Name extends string, Value>(
  value: Value,
  choices: Readonly<Record<Name, Value>>,
): Name {
  return (Object.keys(choices) as Name[]).find((name) => choices[name] === value) as Name;
}

interface TypedArrays {
  Uint8Array: Uint8Array;
  Uint32Array: Uint32Array;
  Float32Array: Float32Array;
  Float64Array: Float64Array;
}

/** Unlike instanceof, this accepts an array from another realm, such as a test runner's sandbox. */
export function isTypedArray<Kind extends keyof TypedArrays>(
  value: unknown,
  kind: Kind,
): value is TypedArrays[Kind] {
  return ArrayBuffer.isView(value) && (value as Uint8Array)[Symbol.toStringTag] === kind;
}

/** A view whose buffer has been replaced or transferred looks empty, and throws when it is read. */
export function checkAttached<Value>(value: Value, path: string): Value {
  if (ArrayBuffer.isView(value) && value.buffer.byteLength === 0) {
    try {
      new DataView(value.buffer);
    } catch {
      throw invalid(path, 'is a view of memory that has moved; get it again, or keep a copy');
    }
  }
  return value;
}

export function checkTypedArray<Kind extends keyof TypedArrays>(
  value: unknown,
  kind: Kind,
  leastLength: number,
  path: string,
): TypedArrays[Kind] {
  if (!isTypedArray(value, kind) || value.length < leastLength) {
    throw mustBe(
      path,
      leastLength > 0 ? `a ${kind} of at least ${leastLength}` : `a ${kind}`,
      value,
    );
  }
  return value.length > 0 ? value : checkAttached(value, path);
}

export function checkObject(value: unknown, path: string): asserts value is object {
  if (
    typeof value !== 'object' ||
    value === null ||
    Array.isArray(value) ||
    ArrayBuffer.isView(value)
  ) {
    throw mustBe(path, 'an object', value);
  }
}

/** Refuses all but an object whose names `known` has too. `prefix` goes before a name in a path. */
export function checkOptions(options: unknown, known: object, path: string, prefix = ''): void {
  checkObject(options, path);
  for (const name in options) {
    if (!Object.hasOwn(known, name)) {
      const nearest = nearestName(shorten(name), Object.keys(known));
      throw invalid(prefix + shorten(name), `is not a known option; did you mean ${nearest}?`);
    }
  }
}

function nearestName(name: string, known: string[]): string {
  const given = name.toLowerCase();
  const scores = known.map((candidate) => {
    const lower = candidate.toLowerCase();
    // As a share of the length, or the shortest name would be nearest to every abbreviation.
    return editDistance(given, lower) / Math.max(given.length, lower.length);
  });
  return known[scores.indexOf(Math.min(...scores))];
}

/** Levenshtein's distance, one row at a time. */
function editDistance(a: string, b: string): number {
  let above = Array.from({ length: b.length + 1 }, (_, column) => column);
  for (let i = 0; i < a.length; i++) {
    const row = [i + 1];
    for (let j = 0; j < b.length; j++) {
      row.push(Math.min(row[j] + 1, above[j + 1] + 1, above[j] + (a[i] === b[j] ? 0 : 1)));
    }
    above = row;
  }
  return above[b.length];
}

/** @internal */
export function checkFunction(value: unknown, path: string, orElse = ''): void {
  if (typeof value !== 'function') {
    throw mustBe(path, `a function${orElse}`, value);
  }
}

/** @internal A function that may be left out. */
export function checkCallback(value: unknown, path: string): void {
  if (value !== undefined) {
    checkFunction(value, path);
  }
}
