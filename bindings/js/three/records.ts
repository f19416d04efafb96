// Reading authored records, which may hold anything: a value of the wrong kind counts as left out.
import type { JsonObject, JsonValue, Vec3 } from '../index.js';

type Value = JsonValue | undefined;

const isNumber = (value: Value): value is number => Number.isFinite(value);

export const isRecord = (value: Value): value is JsonObject =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

export const numberOr = (value: Value, fallback: number): number =>
  isNumber(value) ? value : fallback;

export const textOr = (value: Value, fallback: string): string =>
  typeof value === 'string' ? value : fallback;

export const numbersOf = (value: Value): number[] =>
  Array.isArray(value) && value.every(isNumber) ? value : [];

export const vectorOr = (value: Value, fallback: Vec3): Vec3 =>
  numbersOf(value).length === 3 ? (value as Vec3) : fallback;

export const recordsOf = (value: Value): JsonObject[] =>
  Array.isArray(value) ? value.filter(isRecord) : [];
