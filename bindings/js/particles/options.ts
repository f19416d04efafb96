// The options of a particle world and of what is in it, and their way into memory.
import {
  JoyParticle,
  JoyParticleLink,
  JoyParticleMaterial,
  JoyParticlePowder,
  JoyParticlePressure,
  JoyParticleViscosity,
  JoyParticleWall,
  JoyParticleWorldOptions,
  type Pointer,
} from '../abi.generated.js';
import { mustBe } from '../core/check.js';
import {
  type Fields,
  REQUIRED,
  type Writer,
  writeBoolean,
  writeCount,
  writeDouble,
  writeFields,
  writeFloat,
  writePair,
} from '../core/fields.js';
import type { Heap } from '../core/heap.js';

export type Vec2 = [x: number, y: number];
export type Vec2Like = ArrayLike<number> | { x: number; y: number };
/** A side may be infinite. */
export type ParticleBounds = [minX: number, minY: number, maxX: number, maxY: number];

export interface ParticleWorldOptions {
  /** Default none. */
  gravity?: Vec2Like;
  /** From 0.0001 to 1. Default 1/60. */
  fixedStep?: number;
  /** Default none. */
  bounds?: Readonly<ParticleBounds>;
  /** From 2 to 64. Twice as many leave a quarter of the overlap in a pile. Default 4. */
  solverSubsteps?: number;
  /** The most fixed steps that one step() call runs, from 1 to 1,000. Default 5. */
  maxSubSteps?: number;
}

/** Double-density relaxation. With q = 1 - distance / radius, the density is the sum of q². */
export interface PressureOptions {
  radius: number;
  stiffness: number;
  restDensity: number;
  /** Of a second pressure, from the sum of q³, which keeps particles from clumping. Default 0. */
  nearStiffness?: number;
}

export interface ViscosityOptions {
  radius: number;
  linear: number;
  /** Default 0. */
  quadratic?: number;
}

/** As pressure, but it only repels, and equally at any distance within the radius. */
export interface PowderOptions {
  radius: number;
  stiffness: number;
  /** Default 0. */
  restDensity?: number;
}

/** A set of behaviours that particles share. */
export interface ParticleMaterialOptions {
  /** With other particles that do. Walls stop every particle. Default true. */
  collide?: boolean;
  /** From 0 to 1. Two particles use their mean. Default 1. */
  bounciness?: number;
  /** Two particles use their mean. Default 0. */
  friction?: number;
  /** An acceleration beside the world's. */
  gravity?: Vec2Like;
  /** The world's gravity does not act on it. */
  weightless?: boolean;
  force?: Vec2Like;
  /** It slows by 0.0001 π × drag × radius × speed² / mass. */
  drag?: number;
  /** Nothing moves its particles but setParticle. */
  locked?: boolean;
  /** Makes its collisions soft: the force for each unit of overlap. */
  penalty?: number;
  /** Two charges repel with 2 × their product / distance². */
  charge?: number;
  /** How far the charge acts. Default 100,000. */
  chargeRadius?: number;
  pressure?: PressureOptions;
  /** Below its rest density a fluid draws together. Default true. */
  cohesion?: boolean;
  viscosity?: ViscosityOptions;
  powder?: PowderOptions;
}

export interface ParticleOptions {
  position: Vec2Like;
  velocity?: Vec2Like;
  /** From 0.0001 to 10⁶. Default 10. */
  radius?: number;
  /** From 10⁻⁹ to 10¹⁵. Default 1. */
  mass?: number;
  /** Default 0, which every world has, with the defaults of a material. */
  material?: number;
  /** Nothing moves it but setParticle. */
  locked?: boolean;
}

export interface LinkTuning {
  /** Where a pivot ends. */
  anchor?: Vec2Like;
  /** Default: the distance as it is. */
  length?: number;
  /** The force for each unit of stretch. Default Infinity, which is rigid. */
  stiffness?: number;
  /** A spring's force for each unit of speed along it. Default 0. */
  damping?: number;
  /** In tension or compression. Default Infinity. */
  breakForce?: number;
}

/** Give `b` for a link between two particles, or `anchor` for a pivot. */
export interface LinkOptions extends LinkTuning {
  a: number;
  b?: number;
}

export interface ParticleWallOptions {
  from: Vec2Like;
  to: Vec2Like;
  /** Half its thickness. Default 0. */
  radius?: number;
}

const VEC2_RULE = '[x, y] or {x, y}';

/** @internal */
export function writeVec2(heap: Heap, at: Pointer, value: unknown, path: string): void {
  const given = value as { length?: unknown; x?: unknown; y?: unknown } | null | undefined;
  const isNamed =
    typeof given?.length !== 'number' &&
    typeof given === 'object' &&
    given !== null &&
    'x' in given;
  if (isNamed) {
    writeFloat(heap, at, given.x, path);
    writeFloat(heap, at + Float32Array.BYTES_PER_ELEMENT, given.y, path);
  } else {
    writePair(heap, at, value, path, VEC2_RULE);
  }
}

/** @internal */
export function readVec2({ f32 }: Heap, at: Pointer): Vec2 {
  return [f32[at >>> 2], f32[(at >>> 2) + 1]];
}

/** @internal */
export function writeBounds(heap: Heap, at: Pointer, value: unknown, path: string): void {
  const sides = value as ArrayLike<unknown> | null | undefined;
  if (typeof sides !== 'object' || sides?.length !== 4) {
    throw mustBe(path, '[minX, minY, maxX, maxY]', value);
  }
  for (let i = 0; i < 4; i++) {
    writeFloat(heap, at + i * Float32Array.BYTES_PER_ELEMENT, sides[i], path);
  }
}

/** C takes a radius of 0 to mean that a behaviour is off. */
function writeReach(heap: Heap, at: Pointer, value: unknown, path: string): void {
  writeFloat(heap, at, value, path);
  if (heap.f32[at >>> 2] === 0) {
    throw mustBe(path, 'at least 0.0001', value);
  }
}

function nested<Options>(fields: Fields<Options>): Writer {
  return (heap, at, value, path) =>
    writeFields(heap, at, value as Options, fields, path, `${path}.`);
}

/** The same fields, none of which has to be given. */
function optional<Options>(fields: Fields<Options>): Fields<Partial<Options>> {
  const entries = Object.entries<readonly unknown[]>(fields).map(([name, field]) => [
    name,
    field.slice(0, 2),
  ]);
  return Object.fromEntries(entries);
}

/** @internal */
export const WORLD_FIELDS: Fields<ParticleWorldOptions> = {
  gravity: [writeVec2, JoyParticleWorldOptions.gravity],
  fixedStep: [writeFloat, JoyParticleWorldOptions.fixed_step],
  bounds: [writeBounds, JoyParticleWorldOptions.bounds],
  solverSubsteps: [writeCount, JoyParticleWorldOptions.solver_substeps],
  maxSubSteps: [writeCount, JoyParticleWorldOptions.max_sub_steps],
};

/** @internal */
export const MATERIAL_FIELDS: Fields<ParticleMaterialOptions> = {
  collide: [writeBoolean, JoyParticleMaterial.collide],
  bounciness: [writeFloat, JoyParticleMaterial.bounciness],
  friction: [writeFloat, JoyParticleMaterial.friction],
  gravity: [writeVec2, JoyParticleMaterial.gravity],
  weightless: [writeBoolean, JoyParticleMaterial.weightless],
  force: [writeVec2, JoyParticleMaterial.force],
  drag: [writeFloat, JoyParticleMaterial.drag],
  locked: [writeBoolean, JoyParticleMaterial.locked],
  penalty: [writeFloat, JoyParticleMaterial.penalty],
  charge: [writeFloat, JoyParticleMaterial.charge],
  chargeRadius: [writeReach, JoyParticleMaterial.charge_radius],
  pressure: [
    nested<PressureOptions>({
      radius: [writeReach, JoyParticlePressure.radius, REQUIRED],
      stiffness: [writeFloat, JoyParticlePressure.stiffness, REQUIRED],
      restDensity: [writeFloat, JoyParticlePressure.rest_density, REQUIRED],
      nearStiffness: [writeFloat, JoyParticlePressure.near_stiffness],
    }),
    JoyParticleMaterial.pressure,
  ],
  cohesion: [writeBoolean, JoyParticleMaterial.cohesion],
  viscosity: [
    nested<ViscosityOptions>({
      radius: [writeReach, JoyParticleViscosity.radius, REQUIRED],
      linear: [writeFloat, JoyParticleViscosity.linear, REQUIRED],
      quadratic: [writeFloat, JoyParticleViscosity.quadratic],
    }),
    JoyParticleMaterial.viscosity,
  ],
  powder: [
    nested<PowderOptions>({
      radius: [writeReach, JoyParticlePowder.radius, REQUIRED],
      stiffness: [writeFloat, JoyParticlePowder.stiffness, REQUIRED],
      restDensity: [writeFloat, JoyParticlePowder.rest_density],
    }),
    JoyParticleMaterial.powder,
  ],
};

/** @internal */
export const PARTICLE_FIELDS: Fields<ParticleOptions> = {
  position: [writeVec2, JoyParticle.position, REQUIRED],
  velocity: [writeVec2, JoyParticle.velocity],
  radius: [writeFloat, JoyParticle.radius],
  mass: [writeFloat, JoyParticle.mass],
  material: [writeCount, JoyParticle.material],
  locked: [writeBoolean, JoyParticle.locked],
};

/** @internal */
export const LINK_TUNING_FIELDS: Fields<LinkTuning> = {
  anchor: [writeVec2, JoyParticleLink.anchor],
  length: [writeFloat, JoyParticleLink.length],
  stiffness: [writeFloat, JoyParticleLink.stiffness],
  damping: [writeFloat, JoyParticleLink.damping],
  breakForce: [writeFloat, JoyParticleLink.break_force],
};

/** @internal */
export const LINK_FIELDS: Fields<LinkOptions> = {
  a: [writeDouble, JoyParticleLink.a, REQUIRED],
  // 0 would be taken for a pivot's.
  b: [
    (heap, at, value, path) => writeDouble(heap, at, value === 0 ? -1 : value, path),
    JoyParticleLink.b,
  ],
  ...LINK_TUNING_FIELDS,
};

/** @internal */
export const WALL_FIELDS: Fields<ParticleWallOptions> = {
  from: [writeVec2, JoyParticleWall.from, REQUIRED],
  to: [writeVec2, JoyParticleWall.to, REQUIRED],
  radius: [writeFloat, JoyParticleWall.radius],
};

/** @internal */
export const PARTICLE_CHANGE_FIELDS = /* @__PURE__ */ optional(PARTICLE_FIELDS);
/** @internal */
export const WALL_CHANGE_FIELDS = /* @__PURE__ */ optional(WALL_FIELDS);
