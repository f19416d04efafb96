// The library trusts a model's JSON, so each value is checked where it is first used.

/** What is wrong with a model. The message does not name its file. */
export class ModelFault extends Error {}

const LONGEST_QUOTE = 60;

export function mustBe(path: string, rule: string, value: unknown): ModelFault {
  const text = JSON.stringify(value) ?? 'nothing';
  const quote = text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE)}...` : text;
  return new ModelFault(`${path} must be ${rule}, got ${quote}`);
}

export function checkObject<T>(value: T | undefined, path: string): T {
  if (typeof value !== 'object' || value === null || Array.isArray(value)) {
    throw mustBe(path, 'an object', value);
  }
  return value;
}

/** A list that is left out is empty. */
export function checkList<T>(value: T[] | undefined, path: string): T[] {
  if (value !== undefined && !Array.isArray(value)) {
    throw mustBe(path, 'a list', value);
  }
  return value ?? [];
}

export function checkWhole(value: unknown, path: string, least = 0): number {
  if (typeof value !== 'number' || !Number.isSafeInteger(value) || value < least) {
    throw mustBe(path, `a whole number of at least ${least}`, value);
  }
  return value;
}

export function checkNumbers(value: unknown, count: number, path: string): number[] {
  if (!Array.isArray(value) || value.length !== count || !value.every(Number.isFinite)) {
    throw mustBe(path, `${count} numbers`, value);
  }
  return value;
}
