import { JOY_NO_KEY, JoyBodyOptions, type Pointer } from '../abi.generated.js';
import { mustBe } from '../core/check.js';
import {
  type Fields,
  readerAt,
  removable,
  writeBoolean,
  writeCount,
  writeFloat,
  writeMask,
} from '../core/fields.js';
import type { Heap } from '../core/heap.js';
import { type Vec3Like, writeVec3 } from '../core/vectors.js';
import { writeKey } from './handles.js';
import { notBoth, type Placement, writePlacedFields } from './placement.js';
import { PLACED_SHAPE_FIELDS, readPlacedShape, type ShapeOptions } from './shape-options.js';

export interface Surface {
  /** Default 0.5. A pair uses the product. */
  friction?: number;
  /** From 0 (the default) to 1. A pair uses the product. */
  restitution?: number;
  /** 32 bits; default 1. Two bodies meet if each one's category has a bit in the other's mask. */
  category?: number;
  /** 32 bits; by default all of them. */
  mask?: number;
  /** Reports what enters and leaves it, and never pushes. */
  sensor?: boolean;
}

export interface Presence {
  /**
   * Your own id, a whole number from 0 to 2^53 - 1, unique in the world. It survives saves and
   * crosses the network.
   */
  key?: number;
  /** Bodies that share a group other than 0 never meet. */
  group?: number;
  /** Reports its contacts, in `events` and `contactsOf`. A sensor always reports. */
  contacts?: boolean;
  /** Default true. A disabled body stands still, and nothing meets or finds it. */
  enabled?: boolean;
}

type Axes = readonly [x: boolean, y: boolean, z: boolean];

export interface BodyOptions extends ShapeOptions, Placement, Surface, Presence {
  /** kg. With no mass and no density the body is fixed. Give one of them, not both. */
  mass?: number;
  /** kg/m³. */
  density?: number;
  /** In the body's own space; null, the default, for the shape's. The inertia stays the shape's. */
  centerOfMass?: Vec3Like | null;
  /** Moves as it is told, and nothing pushes it. */
  kinematic?: boolean;
  /** m/s, of the centre of mass. */
  velocity?: Vec3Like;
  /** rad/s. */
  angularVelocity?: Vec3Like;
  /** The fraction of the velocity that is lost in a second. Default 0.01. */
  linearDamping?: number;
  /** Default 0.1. */
  angularDamping?: number;
  /** Default 1. */
  gravityScale?: number;
  /** The world axes along which a dynamic body cannot move. */
  lockPosition?: Axes;
  /** The world axes about which it cannot turn. */
  lockRotation?: Axes;
  /** Is swept against moving bodies too, as every fast body is against fixed ones. */
  bullet?: boolean;
}

// Each of these two replaces the other, which the struct may hold already.

function writeMass(heap: Heap, options: Pointer, value: unknown, path: string): void {
  writeFloat(heap, options + JoyBodyOptions.mass, value, path);
  writeFloat(heap, options + JoyBodyOptions.density, 0, path);
}

function writeDensity(heap: Heap, options: Pointer, value: unknown, path: string): void {
  writeFloat(heap, options + JoyBodyOptions.density, value, path);
  writeFloat(heap, options + JoyBodyOptions.mass, 0, path);
}

function writeAxes(heap: Heap, at: Pointer, value: unknown, path: string): void {
  if (!Array.isArray(value) || value.length !== 3) {
    throw mustBe(path, 'an array of three booleans', value);
  }
  for (let axis = 0; axis < 3; axis++) {
    writeBoolean(heap, at + axis, value[axis], path);
  }
}

/** @internal */
export const SURFACE_AND_PRESENCE_FIELDS: Fields<Surface & Presence> = {
  friction: [writeFloat, JoyBodyOptions.friction],
  restitution: [writeFloat, JoyBodyOptions.restitution],
  category: [writeMask, JoyBodyOptions.category],
  mask: [writeMask, JoyBodyOptions.mask],
  sensor: [writeBoolean, JoyBodyOptions.sensor],
  key: [writeKey, JoyBodyOptions.key],
  group: [writeCount, JoyBodyOptions.group],
  contacts: [writeBoolean, JoyBodyOptions.contacts],
  enabled: [writeBoolean, JoyBodyOptions.enabled],
};

const FIELDS: Fields<BodyOptions> = {
  mass: [writeMass, 0],
  density: [writeDensity, 0],
  ...SURFACE_AND_PRESENCE_FIELDS,
  ...PLACED_SHAPE_FIELDS,
  centerOfMass: removable(
    JoyBodyOptions.has_center_of_mass,
    writeVec3,
    JoyBodyOptions.center_of_mass,
  ),
  kinematic: [writeBoolean, JoyBodyOptions.kinematic],
  velocity: [writeVec3, JoyBodyOptions.velocity],
  angularVelocity: [writeVec3, JoyBodyOptions.angular_velocity],
  linearDamping: [writeFloat, JoyBodyOptions.linear_damping],
  angularDamping: [writeFloat, JoyBodyOptions.angular_damping],
  gravityScale: [writeFloat, JoyBodyOptions.gravity_scale],
  lockPosition: [writeAxes, JoyBodyOptions.lock_position],
  lockRotation: [writeAxes, JoyBodyOptions.lock_rotation],
  bullet: [writeBoolean, JoyBodyOptions.bullet],
};

/** @internal Writes the options over the JoyBodyOptions at `at`. */
export function writeBodyOptions(
  heap: Heap,
  at: Pointer,
  options: BodyOptions,
  path: string,
): void {
  writePlacedFields(heap, at, options, FIELDS, path);
  if (options.mass !== undefined && options.density !== undefined) {
    throw notBoth('mass', 'density');
  }
}

/** @internal Reserves a JoyBodyOptions: the defaults, with these options over them. */
export function reserveBodyOptions(heap: Heap, options: BodyOptions, path: string): Pointer {
  const at = heap.reserve(JoyBodyOptions.SIZE);
  heap.c.joy_body_defaults(at);
  writeBodyOptions(heap, at, options, path);
  return at;
}

/** @internal */
export function readBodyOptions(heap: Heap, at: Pointer): BodyOptions {
  const { boolean, unsigned, float, double, vector } = readerAt(heap, at);
  const axes = (offset: number): Axes => [
    boolean(offset),
    boolean(offset + 1),
    boolean(offset + 2),
  ];
  const density = float(JoyBodyOptions.density);
  const key = double(JoyBodyOptions.key);
  return {
    ...readPlacedShape(heap, at),
    ...(density > 0 ? { density } : { mass: float(JoyBodyOptions.mass) }),
    centerOfMass: boolean(JoyBodyOptions.has_center_of_mass)
      ? vector(JoyBodyOptions.center_of_mass)
      : null,
    kinematic: boolean(JoyBodyOptions.kinematic),
    velocity: vector(JoyBodyOptions.velocity),
    angularVelocity: vector(JoyBodyOptions.angular_velocity),
    linearDamping: float(JoyBodyOptions.linear_damping),
    angularDamping: float(JoyBodyOptions.angular_damping),
    gravityScale: float(JoyBodyOptions.gravity_scale),
    lockPosition: axes(JoyBodyOptions.lock_position),
    lockRotation: axes(JoyBodyOptions.lock_rotation),
    bullet: boolean(JoyBodyOptions.bullet),
    friction: float(JoyBodyOptions.friction),
    restitution: float(JoyBodyOptions.restitution),
    category: unsigned(JoyBodyOptions.category),
    mask: unsigned(JoyBodyOptions.mask),
    sensor: boolean(JoyBodyOptions.sensor),
    group: unsigned(JoyBodyOptions.group),
    contacts: boolean(JoyBodyOptions.contacts),
    enabled: boolean(JoyBodyOptions.enabled),
    ...(key === JOY_NO_KEY ? {} : { key }),
  };
}
