import { JoyPose } from '../abi.generated.js';
import {
  fillEulerOut,
  fillOut,
  type Quat,
  type QuatLike,
  readQuat,
  readVec3,
  reserveVec3,
  type Vec3,
  type Vec3Like,
} from '../core/vectors.js';
import { type Body, checkBody } from './handles.js';
import { type Placement, reservePlacement } from './placement.js';
import { readTransform, type Transform } from './transform.js';
import { WorldBodies } from './world-bodies.js';

/**
 * Reading and driving the motion of a PhysicsWorld's bodies. Vectors are in world space. A getter
 * that is given `out` (an array, a typed array or {x, y, z}) fills and returns it, and allocates
 * nothing.
 */
export class WorldMotion extends WorldBodies {
  /** Metres. */
  bodyPosition(body: Body): Vec3 | null;
  bodyPosition<Out extends Vec3Like>(body: Body, out: Out): Out | null;
  bodyPosition(body: Body, out?: object): object | null {
    const { heap } = this;
    if (!heap.c.joy_world_body_position(this.pointer, checkBody(body), heap.result)) {
      return null;
    }
    return out === undefined ? readVec3(heap, heap.result) : fillOut(heap, heap.result, 3, out);
  }

  /** A unit quaternion. */
  bodyQuaternion(body: Body): Quat | null;
  bodyQuaternion<Out extends QuatLike>(body: Body, out: Out): Out | null;
  bodyQuaternion(body: Body, out?: object): object | null {
    const { heap } = this;
    if (!heap.c.joy_world_body_quaternion(this.pointer, checkBody(body), heap.result)) {
      return null;
    }
    return out === undefined ? readQuat(heap, heap.result) : fillOut(heap, heap.result, 4, out);
  }

  /** Euler radians (Rz·Ry·Rx). */
  bodyRotation(body: Body): Vec3 | null;
  bodyRotation<Out extends ArrayLike<number>>(body: Body, out: Out): Out | null;
  bodyRotation(body: Body, out?: object): object | null {
    const { heap } = this;
    if (!heap.c.joy_world_body_rotation(this.pointer, checkBody(body), heap.result)) {
      return null;
    }
    return out === undefined ? readVec3(heap, heap.result) : fillEulerOut(heap, heap.result, out);
  }

  /** In world space. */
  bodyCenterOfMass(body: Body): Vec3 | null;
  bodyCenterOfMass<Out extends Vec3Like>(body: Body, out: Out): Out | null;
  bodyCenterOfMass(body: Body, out?: object): object | null {
    const { heap } = this;
    if (!heap.c.joy_world_body_center_of_mass(this.pointer, checkBody(body), heap.result)) {
      return null;
    }
    return out === undefined ? readVec3(heap, heap.result) : fillOut(heap, heap.result, 3, out);
  }

  /** m/s, of the centre of mass. */
  bodyVelocity(body: Body): Vec3 | null;
  bodyVelocity<Out extends Vec3Like>(body: Body, out: Out): Out | null;
  bodyVelocity(body: Body, out?: object): object | null {
    const { heap } = this;
    if (!heap.c.joy_world_body_velocity(this.pointer, checkBody(body), heap.result)) {
      return null;
    }
    return out === undefined ? readVec3(heap, heap.result) : fillOut(heap, heap.result, 3, out);
  }

  /** rad/s. */
  bodyAngularVelocity(body: Body): Vec3 | null;
  bodyAngularVelocity<Out extends Vec3Like>(body: Body, out: Out): Out | null;
  bodyAngularVelocity(body: Body, out?: object): object | null {
    const { heap } = this;
    if (!heap.c.joy_world_body_angular_velocity(this.pointer, checkBody(body), heap.result)) {
      return null;
    }
    return out === undefined ? readVec3(heap, heap.result) : fillOut(heap, heap.result, 3, out);
  }

  /** Where the body is after the newest step. */
  bodyTransform(body: Body): Transform | null {
    const { heap, pointer } = this;
    const { c, result } = heap;
    return c.joy_world_body_position(pointer, checkBody(body), result + JoyPose.position) &&
      c.joy_world_body_quaternion(pointer, body, result + JoyPose.quaternion)
      ? readTransform(heap, result)
      : null;
  }

  /** Where to draw the body: its last two poses, blended by `interpolation`. */
  interpolatedBodyTransform(body: Body): Transform | null {
    const { heap } = this;
    return heap.c.joy_world_interpolated_body_transform(this.pointer, checkBody(body), heap.result)
      ? readTransform(heap, heap.result)
      : null;
  }

  /** Teleports: keeps the velocity and any part left out. Presentation does not blend across it. */
  setBodyTransform(body: Body, placement: Placement): void {
    const { heap } = this;
    const { top } = heap;
    try {
      const at = reservePlacement(heap, placement, 'placement');
      this.check(heap.c.joy_world_set_body_transform(this.pointer, checkBody(body), at));
    } finally {
      heap.release(top);
    }
  }

  /** Takes a kinematic body to this placement during the next fixed step, and stops it there. */
  moveKinematic(body: Body, target: Placement): void {
    const { heap } = this;
    const { top } = heap;
    try {
      const at = reservePlacement(heap, target, 'target');
      this.check(heap.c.joy_world_move_kinematic(this.pointer, checkBody(body), at));
    } finally {
      heap.release(top);
    }
  }

  /** m/s. A fixed body ignores it. */
  setBodyVelocity(body: Body, velocity: Vec3Like): void {
    const { heap } = this;
    const { top } = heap;
    try {
      const at = reserveVec3(heap, velocity, 'velocity');
      this.check(heap.c.joy_world_set_body_velocity(this.pointer, checkBody(body), at));
    } finally {
      heap.release(top);
    }
  }

  /** rad/s. A fixed body ignores it. */
  setBodyAngularVelocity(body: Body, angularVelocity: Vec3Like): void {
    const { heap } = this;
    const { top } = heap;
    try {
      const at = reserveVec3(heap, angularVelocity, 'angularVelocity');
      this.check(heap.c.joy_world_set_body_angular_velocity(this.pointer, checkBody(body), at));
    } finally {
      heap.release(top);
    }
  }

  /** N, by default at the centre of mass. Forces add up and last for the next fixed step. */
  applyForce(body: Body, force: Vec3Like, point?: Vec3Like): void {
    const { heap } = this;
    const { top } = heap;
    try {
      const at = reserveVec3(heap, force, 'force');
      const where = point === undefined ? 0 : reserveVec3(heap, point, 'point');
      this.check(heap.c.joy_world_apply_force(this.pointer, checkBody(body), at, where));
    } finally {
      heap.release(top);
    }
  }

  /** N·s, by default at the centre of mass. It acts at once. */
  applyImpulse(body: Body, impulse: Vec3Like, point?: Vec3Like): void {
    const { heap } = this;
    const { top } = heap;
    try {
      const at = reserveVec3(heap, impulse, 'impulse');
      const where = point === undefined ? 0 : reserveVec3(heap, point, 'point');
      this.check(heap.c.joy_world_apply_impulse(this.pointer, checkBody(body), at, where));
    } finally {
      heap.release(top);
    }
  }

  /** N·m. Torques add up and last for the next fixed step. */
  applyTorque(body: Body, torque: Vec3Like): void {
    const { heap } = this;
    const { top } = heap;
    try {
      const at = reserveVec3(heap, torque, 'torque');
      this.check(heap.c.joy_world_apply_torque(this.pointer, checkBody(body), at));
    } finally {
      heap.release(top);
    }
  }

  /** N·m·s. It acts at once. */
  applyAngularImpulse(body: Body, impulse: Vec3Like): void {
    const { heap } = this;
    const { top } = heap;
    try {
      const at = reserveVec3(heap, impulse, 'impulse');
      this.check(heap.c.joy_world_apply_angular_impulse(this.pointer, checkBody(body), at));
    } finally {
      heap.release(top);
    }
  }

  /** m/s², as a new array. */
  get gravity(): Vec3 {
    const { heap } = this;
    heap.c.joy_world_gravity(heap.result, this.pointer);
    return readVec3(heap, heap.result);
  }

  /** m/s². Wakes every body. */
  setGravity(gravity: Vec3Like): void {
    const { heap } = this;
    const { top } = heap;
    try {
      const at = reserveVec3(heap, gravity, 'gravity');
      this.check(heap.c.joy_world_set_gravity(this.pointer, at));
    } finally {
      heap.release(top);
    }
  }

  /**
   * Makes this point the origin: subtracts it from every position, and keeps contacts and sleep.
   * Call it when the action is kilometres out, where 32-bit floats grow coarse.
   */
  shiftOrigin(origin: Vec3Like): void {
    const { heap } = this;
    const { top } = heap;
    try {
      const at = reserveVec3(heap, origin, 'origin');
      this.check(heap.c.joy_world_shift_origin(this.pointer, at));
    } finally {
      heap.release(top);
    }
  }
}
