import { JOY_NO_KEY, JoyJointOptions, JoyJointType, type Pointer } from '../abi.generated.js';
import { checkChoice, checkNumber, checkOptions, nameOf } from '../core/check.js';
import { JoysimError } from '../core/error.js';
import {
  type Fields,
  flagged,
  REQUIRED,
  readerAt,
  removable,
  writeBoolean,
  writeFields,
  writeFloat,
  writePair,
} from '../core/fields.js';
import type { Heap } from '../core/heap.js';
import { type Vec3Like, writeVec3 } from '../core/vectors.js';
import { type Body, checkBody, writeKey } from './handles.js';

export interface JointMotor {
  /** rad/s or m/s. */
  speed: number;
  /** N·m or N. It may be Infinity. */
  maxForce: number;
}

export interface JointSpring {
  hertz: number;
  /** At 1 it comes to rest soonest. */
  dampingRatio: number;
  /** The position at rest. Default 0, or the length that a distance joint was made with. */
  target?: number;
}

/**
 * Limits, motors and springs act on the joint's position: a hinge's angle, a ball's twist, a
 * slider's travel or a distance joint's length. An option that the type has no use for is refused.
 * Where null is allowed it means none, and so takes one away in updateJoint.
 */
export interface JointOptions {
  /** A distance joint with no limits, motor or spring is a rod; with limits from 0, a rope. */
  type: 'ball' | 'hinge' | 'slider' | 'fixed' | 'distance';
  /** Left out, it is the world. */
  bodyA?: Body;
  bodyB: Body;
  /** In world space; by default B's position. For a distance joint it is only A's end. */
  anchor?: Vec3Like;
  /**
   * Instead of `anchor`: a point in each body's own space. One that is left out lies where the
   * other is now, or for a distance joint at its body's position.
   */
  anchorA?: Vec3Like;
  anchorB?: Vec3Like;
  /** In world space; default +Y. Angles are 0 in the poses that the bodies have when it is set. */
  axis?: Vec3Like;
  /** Angles lie within 2π of 0 and of each other. A travel or a length may be infinite. */
  limits?: readonly [min: number, max: number] | null;
  /** How far a ball's axis in B may lean from the one in A, from 0 to π. */
  swingLimit?: number | null;
  /** A ball's motor also brakes its swing. */
  motor?: JointMotor | null;
  /** A ball's spring also straightens its swing. */
  spring?: JointSpring | null;
  /** N. Each step with more gives a 'jointOverload' event. Default Infinity. */
  overloadForce?: number;
  /** N. A step with more gives a 'jointBreak' event and removes the joint. Default Infinity. */
  breakForce?: number;
  /** Whether the two bodies still collide. Default false. */
  collide?: boolean;
  /** Your own id, as a body's, and unique among joints. */
  key?: number;
}

const TYPES: Record<JointOptions['type'], JoyJointType> = {
  ball: JoyJointType.JOY_JOINT_BALL,
  hinge: JoyJointType.JOY_JOINT_HINGE,
  slider: JoyJointType.JOY_JOINT_SLIDER,
  fixed: JoyJointType.JOY_JOINT_FIXED,
  distance: JoyJointType.JOY_JOINT_DISTANCE,
};
const MOTOR_NAMES = { speed: true, maxForce: true };
const SPRING_NAMES = { hertz: true, dampingRatio: true, target: true };

function writeType(heap: Heap, at: Pointer, value: unknown, path: string): void {
  heap.i32[at >>> 2] = checkChoice(value, TYPES, path);
}

/** Refuses 0, which a missed ray leaves in a batch and C would take for the world. */
function writeBody(heap: Heap, at: Pointer, value: unknown, path: string): void {
  if (value === 0) {
    throw new JoysimError('unknown-handle', `${path} must be a live body, got 0`, path);
  }
  heap.f64[at >>> 3] = checkBody(value, path);
}

/** Replaces the two anchors that the struct may hold already. */
function writeAnchor(heap: Heap, joint: Pointer, value: unknown, path: string): void {
  writeVec3(heap, joint + JoyJointOptions.anchor, value, path);
  heap.u8[joint + JoyJointOptions.has_anchor_a] = heap.u8[joint + JoyJointOptions.has_anchor_b] = 0;
}

function writeLimits(heap: Heap, at: Pointer, value: unknown, path: string): void {
  writePair(heap, at, value, path, '[min, max]');
}

// These two have no table, through which each number would be boxed: a game may call every frame.

function writeMotor(heap: Heap, joint: Pointer, value: unknown, path: string): void {
  checkOptions(value, MOTOR_NAMES, path, 'motor.');
  const { speed, maxForce } = value as JointMotor;
  const { f32 } = heap;
  f32[(joint + JoyJointOptions.motor_speed) >>> 2] = checkNumber(speed, 'motor.speed');
  f32[(joint + JoyJointOptions.motor_max_force) >>> 2] = checkNumber(maxForce, 'motor.maxForce');
}

function writeSpring(heap: Heap, joint: Pointer, value: unknown, path: string): void {
  checkOptions(value, SPRING_NAMES, path, 'spring.');
  const { hertz, dampingRatio, target } = value as JointSpring;
  const { f32, u8 } = heap;
  f32[(joint + JoyJointOptions.spring_hertz) >>> 2] = checkNumber(hertz, 'spring.hertz');
  f32[(joint + JoyJointOptions.spring_damping_ratio) >>> 2] = checkNumber(
    dampingRatio,
    'spring.dampingRatio',
  );
  u8[joint + JoyJointOptions.has_spring_target] = target === undefined ? 0 : 1;
  if (target !== undefined) {
    f32[(joint + JoyJointOptions.spring_target) >>> 2] = checkNumber(target, 'spring.target');
  }
}

const CHANGE_FIELDS: Fields<Partial<JointOptions>> = {
  type: [writeType, JoyJointOptions.type],
  bodyA: [writeBody, JoyJointOptions.body_a],
  bodyB: [writeBody, JoyJointOptions.body_b],
  anchor: flagged(JoyJointOptions.has_anchor, writeAnchor, 0),
  anchorA: flagged(JoyJointOptions.has_anchor_a, writeVec3, JoyJointOptions.anchor_a),
  anchorB: flagged(JoyJointOptions.has_anchor_b, writeVec3, JoyJointOptions.anchor_b),
  axis: flagged(JoyJointOptions.has_axis, writeVec3, JoyJointOptions.axis),
  limits: removable(JoyJointOptions.has_limits, writeLimits, JoyJointOptions.limit_min),
  swingLimit: removable(JoyJointOptions.has_swing_limit, writeFloat, JoyJointOptions.swing_limit),
  motor: removable(JoyJointOptions.has_motor, writeMotor, 0),
  spring: removable(JoyJointOptions.has_spring, writeSpring, 0),
  overloadForce: [writeFloat, JoyJointOptions.overload_force],
  breakForce: [writeFloat, JoyJointOptions.break_force],
  collide: [writeBoolean, JoyJointOptions.collide],
  key: [writeKey, JoyJointOptions.key],
};

const FIELDS: Fields<JointOptions> = {
  ...CHANGE_FIELDS,
  type: [writeType, JoyJointOptions.type, REQUIRED],
  bodyB: [writeBody, JoyJointOptions.body_b, REQUIRED],
};

/** @internal Reserves a JoyJointOptions: the defaults, with these options over them. */
export function reserveJointOptions(heap: Heap, options: JointOptions): Pointer {
  const at = heap.reserve(JoyJointOptions.SIZE);
  heap.c.joy_joint_defaults(at);
  writeFields(heap, at, options, FIELDS, 'options');
  return at;
}

/** @internal Writes the changes over the JoyJointOptions at `at`. */
export function writeJointChanges(heap: Heap, at: Pointer, changes: Partial<JointOptions>): void {
  writeFields(heap, at, changes, CHANGE_FIELDS, 'changes');
}

/** @internal */
export function readJointOptions(heap: Heap, at: Pointer): JointOptions {
  const { boolean, unsigned, float, double, vector } = readerAt(heap, at);
  const ifSet = <Value>(flag: number, value: Value) => (boolean(flag) ? value : null);
  const bodyA = double(JoyJointOptions.body_a) as Body;
  const key = double(JoyJointOptions.key);
  return {
    type: nameOf(unsigned(JoyJointOptions.type), TYPES),
    ...(bodyA === 0 ? {} : { bodyA }),
    bodyB: double(JoyJointOptions.body_b) as Body,
    anchorA: vector(JoyJointOptions.anchor_a),
    anchorB: vector(JoyJointOptions.anchor_b),
    ...ifSet(JoyJointOptions.has_axis, { axis: vector(JoyJointOptions.axis) }),
    limits: ifSet(JoyJointOptions.has_limits, [
      float(JoyJointOptions.limit_min),
      float(JoyJointOptions.limit_max),
    ] as const),
    swingLimit: ifSet(JoyJointOptions.has_swing_limit, float(JoyJointOptions.swing_limit)),
    motor: ifSet(JoyJointOptions.has_motor, {
      speed: float(JoyJointOptions.motor_speed),
      maxForce: float(JoyJointOptions.motor_max_force),
    }),
    spring: ifSet(JoyJointOptions.has_spring, {
      hertz: float(JoyJointOptions.spring_hertz),
      dampingRatio: float(JoyJointOptions.spring_damping_ratio),
      ...ifSet(JoyJointOptions.has_spring_target, { target: float(JoyJointOptions.spring_target) }),
    }),
    overloadForce: float(JoyJointOptions.overload_force),
    breakForce: float(JoyJointOptions.break_force),
    collide: boolean(JoyJointOptions.collide),
    ...(key === JOY_NO_KEY ? {} : { key }),
  };
}
