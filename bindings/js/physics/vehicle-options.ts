import {
  JOY_MAX_WHEELS,
  JoyVehicleInput,
  JoyVehicleOptions,
  JoyVehicleTuning,
  JoyWheelOptions,
  type Pointer,
} from '../abi.generated.js';
import { checkNumber, checkOptions, mustBe } from '../core/check.js';
import { type Fields, flagged, writeBoolean, writeFields, writeFloat } from '../core/fields.js';
import type { Heap } from '../core/heap.js';
import { type Vec3Like, writeVec3 } from '../core/vectors.js';

/** A wheel is a sprung ray. It has no collider and no mass. */
export interface WheelOptions {
  /** The mount, in the chassis's space. */
  position?: Vec3Like;
  /** Default 0.35. */
  radius?: number;
  /** Whether it follows `steer`. */
  steering?: boolean;
  /** Whether it follows `throttle`. */
  driven?: boolean;
  /** Whether it follows `brake`. */
  brake?: boolean;
  /** Metres. Default 0.3. */
  suspensionRestLength?: number;
  /** N/m for each kg of the whole chassis. Default 30. */
  suspensionStiffness?: number;
  /** N·s/m for each kg of the whole chassis. Default 4.4. */
  dampingCompression?: number;
  /** Default 2.3. */
  dampingRelaxation?: number;
  /** Metres. Default 0.3. */
  maxSuspensionTravel?: number;
  /** N. Default 100,000. */
  maxSuspensionForce?: number;
  /** By default the vehicle's. */
  frictionSlip?: number;
  /** How much cornering leans the chassis, from 0 to 1. Default 0.01. */
  rollInfluence?: number;
}

export interface VehicleTuning {
  /** N for each driven wheel. Default 400. */
  engineForce: number;
  /** Radians, at most π/2. Default 0.45. */
  maxSteer: number;
  /** The most impulse from each braked wheel in a step, in N·s. Default 20. */
  brakeForce: number;
}

export interface VehicleOptions extends Partial<VehicleTuning> {
  /** The tyres' friction coefficient. Default 5. */
  frictionSlip?: number;
  /** From 1 to 64 of them. */
  wheels: readonly WheelOptions[];
}

/** What is left out is 0. */
export interface VehicleInput {
  /** Clamped to -1..1. */
  throttle?: number;
  /** Clamped to -1..1. Positive turns toward the chassis's +X. */
  steer?: number;
  /** Clamped to 0..1. */
  brake?: number;
}

const WHEEL_FIELDS: Fields<WheelOptions> = {
  position: [writeVec3, JoyWheelOptions.position],
  radius: [writeFloat, JoyWheelOptions.radius],
  steering: [writeBoolean, JoyWheelOptions.steering],
  driven: [writeBoolean, JoyWheelOptions.driven],
  brake: [writeBoolean, JoyWheelOptions.brake],
  suspensionRestLength: [writeFloat, JoyWheelOptions.suspension_rest_length],
  suspensionStiffness: [writeFloat, JoyWheelOptions.suspension_stiffness],
  dampingCompression: [writeFloat, JoyWheelOptions.damping_compression],
  dampingRelaxation: [writeFloat, JoyWheelOptions.damping_relaxation],
  maxSuspensionTravel: [writeFloat, JoyWheelOptions.max_suspension_travel],
  maxSuspensionForce: [writeFloat, JoyWheelOptions.max_suspension_force],
  frictionSlip: flagged(
    JoyWheelOptions.has_friction_slip,
    writeFloat,
    JoyWheelOptions.friction_slip,
  ),
  rollInfluence: [writeFloat, JoyWheelOptions.roll_influence],
};

function writeWheels(heap: Heap, options: Pointer, wheels: unknown, path: string): void {
  if (!Array.isArray(wheels)) {
    throw mustBe(path, 'an array', wheels);
  }
  // C refuses too many wheels by their count alone.
  const count = wheels.length;
  const written = Math.min(count, JOY_MAX_WHEELS);
  const list = heap.reserve(written * JoyWheelOptions.SIZE);
  for (let i = 0; i < written; i++) {
    const wheel = list + i * JoyWheelOptions.SIZE;
    heap.c.joy_wheel_defaults(wheel);
    writeFields(heap, wheel, wheels[i], WHEEL_FIELDS, `${path}[${i}]`, `${path}[${i}].`);
  }
  heap.i32[(options + JoyVehicleOptions.wheels) >>> 2] = list;
  heap.i32[(options + JoyVehicleOptions.wheel_count) >>> 2] = count;
}

const TUNING_FIELDS: Fields<Partial<VehicleTuning>> = {
  engineForce: [writeFloat, JoyVehicleTuning.engine_force],
  maxSteer: [writeFloat, JoyVehicleTuning.max_steer],
  brakeForce: [writeFloat, JoyVehicleTuning.brake_force],
};

const VEHICLE_FIELDS: Fields<VehicleOptions> = {
  engineForce: [writeFloat, JoyVehicleOptions.tuning + JoyVehicleTuning.engine_force],
  maxSteer: [writeFloat, JoyVehicleOptions.tuning + JoyVehicleTuning.max_steer],
  brakeForce: [writeFloat, JoyVehicleOptions.tuning + JoyVehicleTuning.brake_force],
  frictionSlip: [writeFloat, JoyVehicleOptions.friction_slip],
  wheels: [writeWheels, 0],
};

const INPUT_NAMES = { throttle: true, steer: true, brake: true };

/** @internal Reserves a JoyVehicleOptions and its wheels. */
export function reserveVehicleOptions(heap: Heap, options: VehicleOptions): Pointer {
  const at = heap.reserve(JoyVehicleOptions.SIZE);
  heap.c.joy_vehicle_defaults(at);
  writeFields(heap, at, options, VEHICLE_FIELDS, 'options');
  return at;
}

/** @internal */
export function writeTuning(heap: Heap, at: Pointer, changes: Partial<VehicleTuning>): void {
  writeFields(heap, at, changes, TUNING_FIELDS, 'changes');
}

/** @internal */
export function readTuning({ f32 }: Heap, at: Pointer): VehicleTuning {
  return {
    engineForce: f32[(at + JoyVehicleTuning.engine_force) >>> 2],
    maxSteer: f32[(at + JoyVehicleTuning.max_steer) >>> 2],
    brakeForce: f32[(at + JoyVehicleTuning.brake_force) >>> 2],
  };
}

/** @internal With no table, through which each number would be boxed: this runs every frame. */
export function writeVehicleInput(heap: Heap, at: Pointer, input: VehicleInput): void {
  checkOptions(input, INPUT_NAMES, 'input');
  const { throttle = 0, steer = 0, brake = 0 } = input;
  const { f32 } = heap;
  f32[(at + JoyVehicleInput.throttle) >>> 2] = checkNumber(throttle, 'throttle');
  f32[(at + JoyVehicleInput.steer) >>> 2] = checkNumber(steer, 'steer');
  f32[(at + JoyVehicleInput.brake) >>> 2] = checkNumber(brake, 'brake');
}
