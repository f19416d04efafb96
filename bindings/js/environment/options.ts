import { JoyEnvironmentOptions, JoyWindOptions, type Pointer } from '../abi.generated.js';
import { type Fields, type Writer, writeDouble, writeFields } from '../core/fields.js';
import type { Heap } from '../core/heap.js';

export interface WindOptions {
  /** m/s, at least 0. Default 4. */
  speed?: number;
  /** The wind blows towards +Z at 0 and towards +X at π/2. Default 0. */
  directionRadians?: number;
  /** The share of the speed that gusts add or take, from 0 to 1. Default 0.25. */
  gustStrength?: number;
  /** Above 0. Default 8. */
  gustPeriodSeconds?: number;
}

export interface EnvironmentOptions {
  /** From 0 to below 1, with noon at 0.5. Default 0.35. */
  timeOfDay?: number;
  /** At least 0, and 0 holds the sun still. Default 1200. */
  dayLengthSeconds?: number;
  /** From -90 to 90. Default 42. */
  latitudeDegrees?: number;
  /** From -45 to 45. Default 23.44. */
  axialTiltDegrees?: number;
  /** From 1 to 366. It never advances. Default 172. */
  dayOfYear?: number;
  /** Turns the sky about Y. Default 0. */
  northRadians?: number;
  /** At least 0. It hurries the sun but not the wind. Default 1. */
  timeScale?: number;
  wind?: WindOptions;
}

/** Options with every default filled in. */
export type FullEnvironmentOptions = Required<EnvironmentOptions> & { wind: Required<WindOptions> };

const WIND_FIELDS: Fields<WindOptions> = {
  speed: [writeDouble, JoyWindOptions.speed],
  directionRadians: [writeDouble, JoyWindOptions.direction_radians],
  gustStrength: [writeDouble, JoyWindOptions.gust_strength],
  gustPeriodSeconds: [writeDouble, JoyWindOptions.gust_period_seconds],
};

const writeWind: Writer = (heap, at, wind, path) =>
  writeFields(heap, at, wind as WindOptions, WIND_FIELDS, path, `${path}.`);

const FIELDS: Fields<EnvironmentOptions> = {
  timeOfDay: [writeDouble, JoyEnvironmentOptions.time_of_day],
  dayLengthSeconds: [writeDouble, JoyEnvironmentOptions.day_length_seconds],
  latitudeDegrees: [writeDouble, JoyEnvironmentOptions.latitude_degrees],
  axialTiltDegrees: [writeDouble, JoyEnvironmentOptions.axial_tilt_degrees],
  dayOfYear: [writeDouble, JoyEnvironmentOptions.day_of_year],
  northRadians: [writeDouble, JoyEnvironmentOptions.north_radians],
  timeScale: [writeDouble, JoyEnvironmentOptions.time_scale],
  wind: [writeWind, JoyEnvironmentOptions.wind],
};

/** @internal */
export function writeEnvironmentOptions(
  heap: Heap,
  at: Pointer,
  options: unknown,
  path: string,
  prefix = `${path}.`,
): void {
  writeFields(heap, at, options as EnvironmentOptions, FIELDS, path, prefix);
}

function readFields(heap: Heap, at: Pointer, fields: Fields<Record<string, unknown>>): object {
  return Object.fromEntries(
    Object.entries(fields).map(([name, [write, offset]]) => [
      name,
      write === writeWind
        ? readFields(heap, at + offset, WIND_FIELDS)
        : heap.f64[(at + offset) >>> 3],
    ]),
  );
}

/** @internal */
export function readEnvironmentOptions(heap: Heap, at: Pointer): FullEnvironmentOptions {
  return readFields(heap, at, FIELDS) as FullEnvironmentOptions;
}
