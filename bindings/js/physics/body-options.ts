import {
  JOY_NO_KEY,
  JoyBodyOptions,
  JoyPlacement,
  JoyQuat,
  JoyShapeType,
  JoyVec3,
  type Pointer,
} from '../abi.generated.js';
import { checkChoice, checkOptions, invalid, mustBe } from '../core/check.js';
import {
  type Fields,
  writeBoolean,
  writeCount,
  writeFields,
  writeFloat,
  writeMask,
} from '../core/fields.js';
import type { Heap } from '../core/heap.js';
import {
  type QuatLike,
  readQuat,
  readVec3,
  type Vec3,
  type Vec3Like,
  writeEuler,
  writeQuat,
  writeVec3,
} from '../core/vectors.js';

export interface ShapeOptions {
  /** Default 'box'. A capsule lies along Y. A plane is solid below y = 0, and must be fixed. */
  shape?: 'box' | 'sphere' | 'plane' | 'capsule';
  /** Of a box. Default 0.5 each. */
  halfExtents?: Vec3Like;
  /** Of a sphere or a capsule. Default 0.5. */
  radius?: number;
  /** Half of a capsule's straight part. Default 0.5. */
  halfHeight?: number;
}

/** Give `rotation` or `quaternion`, not both. */
export interface Placement {
  position?: Vec3Like;
  /** Euler radians as in level files (Rz·Ry·Rx). An array only: a three.js Euler has another order. */
  rotation?: Readonly<Vec3>;
  /** Of any length but zero. */
  quaternion?: QuatLike;
}

export interface Surface {
  /** Default 0.5. A pair uses the product. */
  friction?: number;
  /** From 0 (the default) to 1. A pair uses the product. */
  restitution?: number;
  /** 32 bits; default 1. Two bodies meet if each one's category has a bit in the other's mask. */
  category?: number;
  /** 32 bits; by default all of them. */
  mask?: number;
}

export interface Presence {
  /**
   * Your own id, a whole number from 0 to 2^53 - 1, unique in the world. It survives saves and
   * crosses the network.
   */
  key?: number;
  /** Bodies that share a group other than 0 never meet. */
  group?: number;
}

export interface BodyOptions extends ShapeOptions, Placement, Surface, Presence {
  /** kg. With no mass and no density the body is fixed. Give one of them, not both. */
  mass?: number;
  /** kg/m³. */
  density?: number;
  /** Moves as it is told, and nothing pushes it. */
  kinematic?: boolean;
  /** m/s. */
  velocity?: Vec3Like;
  /** rad/s. */
  angularVelocity?: Vec3Like;
  /** The fraction of the velocity that is lost in a second. Default 0.01. */
  linearDamping?: number;
  /** Default 0.1. */
  angularDamping?: number;
  /** Default 1. */
  gravityScale?: number;
}

type ShapeName = NonNullable<ShapeOptions['shape']>;

const SHAPES: Record<ShapeName, JoyShapeType> = {
  box: JoyShapeType.JOY_SHAPE_BOX,
  sphere: JoyShapeType.JOY_SHAPE_SPHERE,
  capsule: JoyShapeType.JOY_SHAPE_CAPSULE,
  plane: JoyShapeType.JOY_SHAPE_PLANE,
};
const NO_TURN = [0, 0, 0, 1];
const PLACEMENT_NAMES = { position: true, rotation: true, quaternion: true };

function writeShape(heap: Heap, at: Pointer, value: unknown, path: string): void {
  heap.i32[at >>> 2] = checkChoice(value, SHAPES, path);
}

/** Checked here, because C takes one negative number to mean that there is no key. */
function writeKey(heap: Heap, at: Pointer, value: unknown, path: string): void {
  if (typeof value !== 'number' || !Number.isSafeInteger(value) || value < 0) {
    throw mustBe(path, 'a whole number from 0 to 2^53 - 1', value);
  }
  heap.f64[at >>> 3] = value;
}

// Each of these three replaces an alternative that the struct may hold already.

function writeMass(heap: Heap, options: Pointer, value: unknown, path: string): void {
  writeFloat(heap, options + JoyBodyOptions.mass, value, path);
  writeFloat(heap, options + JoyBodyOptions.density, 0, path);
}

function writeDensity(heap: Heap, options: Pointer, value: unknown, path: string): void {
  writeFloat(heap, options + JoyBodyOptions.density, value, path);
  writeFloat(heap, options + JoyBodyOptions.mass, 0, path);
}

function writeRotation(heap: Heap, options: Pointer, value: unknown, path: string): void {
  writeEuler(heap, options + JoyBodyOptions.rotation, value, path);
  writeQuat(heap, options + JoyBodyOptions.quaternion, NO_TURN, path);
}

const FIELDS: Fields<BodyOptions> = {
  mass: [writeMass, 0],
  density: [writeDensity, 0],
  friction: [writeFloat, JoyBodyOptions.friction],
  restitution: [writeFloat, JoyBodyOptions.restitution],
  position: [writeVec3, JoyBodyOptions.position],
  rotation: [writeRotation, 0],
  quaternion: [writeQuat, JoyBodyOptions.quaternion],
  linearDamping: [writeFloat, JoyBodyOptions.linear_damping],
  angularDamping: [writeFloat, JoyBodyOptions.angular_damping],
  halfExtents: [writeVec3, JoyBodyOptions.half_extents],
  radius: [writeFloat, JoyBodyOptions.radius],
  halfHeight: [writeFloat, JoyBodyOptions.half_height],
  shape: [writeShape, JoyBodyOptions.shape],
  kinematic: [writeBoolean, JoyBodyOptions.kinematic],
  velocity: [writeVec3, JoyBodyOptions.velocity],
  angularVelocity: [writeVec3, JoyBodyOptions.angular_velocity],
  gravityScale: [writeFloat, JoyBodyOptions.gravity_scale],
  category: [writeMask, JoyBodyOptions.category],
  mask: [writeMask, JoyBodyOptions.mask],
  group: [writeCount, JoyBodyOptions.group],
  key: [writeKey, JoyBodyOptions.key],
};

function notBoth(first: string, second: string): Error {
  return invalid(second, `cannot be given together with ${first}`);
}

/** @internal Writes the options over the JoyBodyOptions at `at`. */
export function writeBodyOptions(
  heap: Heap,
  at: Pointer,
  options: BodyOptions,
  path: string,
): void {
  writeFields(heap, at, options, FIELDS, path);
  if (options.mass !== undefined && options.density !== undefined) {
    throw notBoth('mass', 'density');
  }
  if (options.rotation !== undefined && options.quaternion !== undefined) {
    throw notBoth('rotation', 'quaternion');
  }
}

/** @internal Reserves a JoyBodyOptions: the defaults, with these options over them. */
export function reserveBodyOptions(heap: Heap, options: BodyOptions, path: string): Pointer {
  const at = heap.reserve(JoyBodyOptions.SIZE);
  heap.c.joy_body_defaults(at);
  writeBodyOptions(heap, at, options, path);
  return at;
}

function readShapeOptions(heap: Heap, at: Pointer): ShapeOptions {
  const radius = heap.f32[(at + JoyBodyOptions.radius) >>> 2];
  switch (heap.i32[(at + JoyBodyOptions.shape) >>> 2] as JoyShapeType) {
    case JoyShapeType.JOY_SHAPE_BOX:
      return { shape: 'box', halfExtents: readVec3(heap, at + JoyBodyOptions.half_extents) };
    case JoyShapeType.JOY_SHAPE_SPHERE:
      return { shape: 'sphere', radius };
    case JoyShapeType.JOY_SHAPE_CAPSULE: {
      const halfHeight = heap.f32[(at + JoyBodyOptions.half_height) >>> 2];
      return { shape: 'capsule', radius, halfHeight };
    }
    case JoyShapeType.JOY_SHAPE_PLANE:
      return { shape: 'plane' };
  }
}

/** @internal */
export function readBodyOptions(heap: Heap, at: Pointer): BodyOptions {
  const float = (offset: number) => heap.f32[(at + offset) >>> 2];
  const unsigned = (offset: number) => heap.i32[(at + offset) >>> 2] >>> 0;
  const density = float(JoyBodyOptions.density);
  const key = heap.f64[(at + JoyBodyOptions.key) >>> 3];
  return {
    ...readShapeOptions(heap, at),
    position: readVec3(heap, at + JoyBodyOptions.position),
    quaternion: readQuat(heap, at + JoyBodyOptions.quaternion),
    ...(density > 0 ? { density } : { mass: float(JoyBodyOptions.mass) }),
    kinematic: heap.u8[at + JoyBodyOptions.kinematic] !== 0,
    velocity: readVec3(heap, at + JoyBodyOptions.velocity),
    angularVelocity: readVec3(heap, at + JoyBodyOptions.angular_velocity),
    linearDamping: float(JoyBodyOptions.linear_damping),
    angularDamping: float(JoyBodyOptions.angular_damping),
    gravityScale: float(JoyBodyOptions.gravity_scale),
    friction: float(JoyBodyOptions.friction),
    restitution: float(JoyBodyOptions.restitution),
    category: unsigned(JoyBodyOptions.category),
    mask: unsigned(JoyBodyOptions.mask),
    group: unsigned(JoyBodyOptions.group),
    ...(key === JOY_NO_KEY ? {} : { key }),
  };
}

/** @internal Reserves a JoyPlacement and the parts that it points to. */
export function reservePlacement(heap: Heap, placement: Placement, path: string): Pointer {
  checkOptions(placement, PLACEMENT_NAMES, path);
  const { position, rotation, quaternion } = placement;
  if (rotation !== undefined && quaternion !== undefined) {
    throw notBoth('rotation', 'quaternion');
  }
  const at = heap.reserve(JoyPlacement.SIZE + JoyVec3.SIZE + JoyQuat.SIZE);
  const place = at + JoyPlacement.SIZE;
  const turn = place + JoyVec3.SIZE;
  if (position !== undefined) {
    writeVec3(heap, place, position, 'position');
  }
  if (rotation !== undefined) {
    writeEuler(heap, turn, rotation, 'rotation');
  }
  if (quaternion !== undefined) {
    writeQuat(heap, turn, quaternion, 'quaternion');
  }
  const { i32 } = heap;
  i32[(at + JoyPlacement.position) >>> 2] = position === undefined ? 0 : place;
  i32[(at + JoyPlacement.rotation) >>> 2] = rotation === undefined ? 0 : turn;
  i32[(at + JoyPlacement.quaternion) >>> 2] = quaternion === undefined ? 0 : turn;
  return at;
}
