import {
  JoyCelestialLight,
  JoyEnvironmentFrame,
  JoyLightKind,
  JoySkylight,
  JoyWind,
  type Pointer,
} from '../abi.generated.js';
import { mustBe } from '../core/check.js';
import type { Heap } from '../core/heap.js';
import type { Vec3 } from '../core/vectors.js';

export interface CelestialLight {
  kind: 'sun' | 'moon';
  /** A unit vector towards the light. */
  direction: Vec3;
  /** Linear red, green and blue, as every colour in a frame is. */
  color: Vec3;
  intensity: number;
  angularRadius: number;
  castsShadow: boolean;
}

/** The outdoors at one moment. All but the clock's two numbers are 32-bit floats. */
export interface EnvironmentFrame {
  elapsedSeconds: number;
  timeOfDay: number;
  sun: CelestialLight;
  moon: CelestialLight;
  /** `sun` or `moon`: the one to cast shadows from. */
  primaryLight: CelestialLight;
  /** `groundColor` is the light that comes from below, at the same intensity. */
  skylight: { color: Vec3; intensity: number; groundColor: Vec3 };
  /** In m/s, with the present gust. */
  wind: { direction: Vec3; speed: number; velocity: Vec3 };
}

const zero = (): Vec3 => [0, 0, 0];

function emptyLight(kind: CelestialLight['kind']): CelestialLight {
  return {
    kind,
    direction: zero(),
    color: zero(),
    intensity: 0,
    angularRadius: 0,
    castsShadow: false,
  };
}

const frames = new WeakSet<EnvironmentFrame>();

/** @internal A frame to fill: `out` if that is an earlier one. */
export function frameFor(out: EnvironmentFrame | undefined): EnvironmentFrame {
  if (out !== undefined) {
    if (!frames.has(out)) {
      throw mustBe('out', 'a frame that step() or sample() gave', out);
    }
    return out;
  }
  const sun = emptyLight('sun');
  const frame = {
    elapsedSeconds: 0,
    timeOfDay: 0,
    sun,
    moon: emptyLight('moon'),
    primaryLight: sun,
    skylight: { color: zero(), intensity: 0, groundColor: zero() },
    wind: { direction: zero(), speed: 0, velocity: zero() },
  };
  frames.add(frame);
  return frame;
}

function fillVector({ f32 }: Heap, at: Pointer, vector: Vec3): void {
  for (let i = 0; i < 3; i++) {
    vector[i] = f32[(at >>> 2) + i];
  }
}

function fillLight(heap: Heap, at: Pointer, light: CelestialLight): void {
  fillVector(heap, at + JoyCelestialLight.direction, light.direction);
  fillVector(heap, at + JoyCelestialLight.color, light.color);
  light.intensity = heap.f32[(at + JoyCelestialLight.intensity) >>> 2];
  light.angularRadius = heap.f32[(at + JoyCelestialLight.angular_radius) >>> 2];
  light.castsShadow = heap.u8[at + JoyCelestialLight.casts_shadow] !== 0;
}

/** @internal */
export function fillFrame(heap: Heap, at: Pointer, frame: EnvironmentFrame): void {
  const { sun, moon, skylight, wind } = frame;
  const skyAt = at + JoyEnvironmentFrame.skylight;
  const windAt = at + JoyEnvironmentFrame.wind;
  const primary = heap.i32[(at + JoyEnvironmentFrame.primary_light) >>> 2];
  frame.elapsedSeconds = heap.f64[(at + JoyEnvironmentFrame.elapsed_seconds) >>> 3];
  frame.timeOfDay = heap.f64[(at + JoyEnvironmentFrame.time_of_day) >>> 3];
  frame.primaryLight = primary === JoyLightKind.JOY_LIGHT_SUN ? sun : moon;
  fillLight(heap, at + JoyEnvironmentFrame.sun, sun);
  fillLight(heap, at + JoyEnvironmentFrame.moon, moon);
  fillVector(heap, skyAt + JoySkylight.color, skylight.color);
  fillVector(heap, skyAt + JoySkylight.ground_color, skylight.groundColor);
  skylight.intensity = heap.f32[(skyAt + JoySkylight.intensity) >>> 2];
  fillVector(heap, windAt + JoyWind.direction, wind.direction);
  fillVector(heap, windAt + JoyWind.velocity, wind.velocity);
  wind.speed = heap.f32[(windAt + JoyWind.speed) >>> 2];
}
