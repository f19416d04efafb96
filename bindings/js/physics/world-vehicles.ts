import { JoyPose, JoyVehicleTuning, JoyWheelState } from '../abi.generated.js';
import { checkCount, checkTypedArray } from '../core/check.js';
import type { Heap } from '../core/heap.js';
import { readVec3, type Vec3 } from '../core/vectors.js';
import { type BodyOptions, reserveBodyOptions } from './body-options.js';
import { type Body, bodyOrNull, checkBody } from './handles.js';
import { POSE_FLOATS, readTransform, type Transform } from './transform.js';
import {
  readTuning,
  reserveVehicleOptions,
  type VehicleInput,
  type VehicleOptions,
  type VehicleTuning,
  writeTuning,
  writeVehicleInput,
} from './vehicle-options.js';
import { WorldJoints } from './world-joints.js';

/** A wheel as the last fixed step found it. */
export interface WheelState {
  /** Null in the air, or if that body has gone since. */
  ground: Body | null;
  /** Where the tyre touches; in the air, the end of its reach. */
  point: Vec3;
  /** The ground's; in the air, the chassis's up. */
  normal: Vec3;
  /** Metres by which the spring is shorter than at rest. */
  compression: number;
  /** 0 while the tyre grips; toward 1 the more it skids. */
  slip: number;
}

/** The `count` poses at heap.result, as new objects. */
function readTransforms(heap: Heap, count: number): Transform[] {
  return Array.from({ length: count }, (_, i) =>
    readTransform(heap, heap.result + i * JoyPose.SIZE),
  );
}

/** The same, in `out`. */
function fillPoses(heap: Heap, count: number, out: Float32Array): Float32Array | null {
  heap.checkWritable(checkTypedArray(out, 'Float32Array', count * POSE_FLOATS, 'out'), 'out');
  heap.copyFloats(heap.result, out, count * POSE_FLOATS);
  return count > 0 ? out : null;
}

/** The raycast vehicles of a PhysicsWorld. A vehicle faces its chassis's +Z. */
export class WorldVehicles extends WorldJoints {
  /** The chassis must be dynamic. Its handle stands for the vehicle. */
  createVehicle(chassis: BodyOptions, options: VehicleOptions): Body {
    const { heap } = this;
    const { top } = heap;
    try {
      const body = reserveBodyOptions(heap, chassis, 'chassis');
      const vehicle = reserveVehicleOptions(heap, options);
      this.check(heap.c.joy_world_create_vehicle(this.pointer, body, vehicle, heap.result));
      return heap.f64[heap.result >>> 3] as Body;
    } finally {
      heap.release(top);
    }
  }

  /** Holds until the next call. */
  setVehicleInput(vehicle: Body, input: VehicleInput): void {
    const { heap } = this;
    const { c, result } = heap;
    checkBody(vehicle, 'vehicle');
    writeVehicleInput(heap, result, input);
    this.check(c.joy_world_set_vehicle_input(this.pointer, vehicle, result));
  }

  /** Null if the body is no vehicle. */
  vehicleTuning(vehicle: Body): VehicleTuning | null {
    const { heap } = this;
    return heap.c.joy_world_vehicle_tuning(this.pointer, checkBody(vehicle, 'vehicle'), heap.result)
      ? readTuning(heap, heap.result)
      : null;
  }

  /** Keeps what is left out. Takes effect with the next input. */
  setVehicleTuning(vehicle: Body, changes: Partial<VehicleTuning>): void {
    const { heap } = this;
    const { c, top } = heap;
    try {
      const at = heap.reserve(JoyVehicleTuning.SIZE);
      if (!c.joy_world_vehicle_tuning(this.pointer, checkBody(vehicle, 'vehicle'), at)) {
        heap.u8.fill(0, at, at + JoyVehicleTuning.SIZE); // C then says what is wrong with the handle
      }
      writeTuning(heap, at, changes);
      this.check(c.joy_world_set_vehicle_tuning(this.pointer, vehicle, at));
    } finally {
      heap.release(top);
    }
  }

  isVehicle(body: Body): boolean {
    return this.heap.c.joy_world_is_vehicle(this.pointer, checkBody(body)) !== 0;
  }

  get vehicleCount(): number {
    return this.heap.c.joy_world_vehicle_count(this.pointer);
  }

  /** m/s, never negative. */
  vehicleSpeed(vehicle: Body): number {
    return this.heap.c.joy_world_vehicle_speed(this.pointer, checkBody(vehicle, 'vehicle'));
  }

  /** 0 if the body is no vehicle. */
  wheelCount(vehicle: Body): number {
    return this.heap.c.joy_world_wheel_count(this.pointer, checkBody(vehicle, 'vehicle'));
  }

  /** How many wheels touched the ground in the last fixed step. */
  groundedWheelCount(vehicle: Body): number {
    return this.heap.c.joy_world_grounded_wheel_count(this.pointer, checkBody(vehicle, 'vehicle'));
  }

  /** Wheels are numbered from 0, in the order given. Null if there is no such wheel. */
  wheelState(vehicle: Body, wheel: number): WheelState | null {
    const { heap } = this;
    const { c, result } = heap;
    checkBody(vehicle, 'vehicle');
    if (!c.joy_world_wheel_state(this.pointer, vehicle, checkCount(wheel, 'wheel'), result)) {
      return null;
    }
    return {
      ground: bodyOrNull(heap.f64[(result + JoyWheelState.ground) >>> 3]),
      point: readVec3(heap, result + JoyWheelState.point),
      normal: readVec3(heap, result + JoyWheelState.normal),
      compression: heap.f32[(result + JoyWheelState.compression) >>> 2],
      slip: heap.f32[(result + JoyWheelState.slip) >>> 2],
    };
  }

  /**
   * Where the wheels are, steered and spun. Given `out`, this writes 7 floats a wheel (position,
   * quaternion), allocates nothing, and returns `out`, or null if there is no such vehicle.
   */
  wheelTransforms(vehicle: Body): Transform[];
  wheelTransforms<Out extends Float32Array>(vehicle: Body, out: Out): Out | null;
  wheelTransforms(vehicle: Body, out?: Float32Array): Transform[] | Float32Array | null {
    const { heap } = this;
    checkBody(vehicle, 'vehicle');
    const count = heap.c.joy_world_wheel_transforms(this.pointer, vehicle, heap.result);
    return out === undefined ? readTransforms(heap, count) : fillPoses(heap, count, out);
  }

  /** As wheelTransforms, on the chassis as it is presented. Draw these. */
  interpolatedWheelTransforms(vehicle: Body): Transform[];
  interpolatedWheelTransforms<Out extends Float32Array>(vehicle: Body, out: Out): Out | null;
  interpolatedWheelTransforms(
    vehicle: Body,
    out?: Float32Array,
  ): Transform[] | Float32Array | null {
    const { heap } = this;
    checkBody(vehicle, 'vehicle');
    const count = heap.c.joy_world_interpolated_wheel_transforms(
      this.pointer,
      vehicle,
      heap.result,
    );
    return out === undefined ? readTransforms(heap, count) : fillPoses(heap, count, out);
  }
}
