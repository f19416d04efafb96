import { JoyJoint, JoyJointOptions, JoyJointState, JoyStatus } from '../abi.generated.js';
import { checkNumber, checkObject } from '../core/check.js';
import { refillVec3, type Vec3 } from '../core/vectors.js';
import { checkJoint, type Joint, keyOrNull, readHandles } from './handles.js';
import {
  type JointOptions,
  readJointOptions,
  reserveJointOptions,
  writeJointChanges,
} from './joint-options.js';
import { WorldEvents } from './world-events.js';

export interface JointState {
  /**
   * The angle, twist, travel or length; 0 for a fixed joint. An angle is within π of the middle of
   * its limits, or of 0.
   */
  position: number;
  /** Of the position. */
  speed: number;
  /** The angle between the axis in A and the one in B. */
  swing: number;
  /** N on B, in world space: the mean over the last step that solved the joint. */
  force: Vec3;
  /** N·m, likewise, about B's anchor. */
  torque: Vec3;
}

/** The joints of a PhysicsWorld. */
export class WorldJoints extends WorldEvents {
  /** An option that the type has no use for is refused. The joint ends with either body. */
  createJoint(options: JointOptions): Joint {
    const { heap } = this;
    const { top } = heap;
    try {
      const at = reserveJointOptions(heap, options);
      this.check(heap.c.joy_world_create_joint(this.pointer, at, heap.result));
      return heap.f64[heap.result >>> 3] as Joint;
    } finally {
      heap.release(top);
    }
  }

  /**
   * Changes any options but the type and the bodies, and keeps the rest. A motor or a spring is
   * replaced as a whole.
   */
  updateJoint(joint: Joint, changes: Partial<JointOptions>): void {
    const { heap } = this;
    const { c, top } = heap;
    try {
      const at = heap.reserve(JoyJointOptions.SIZE);
      if (!c.joy_world_joint_options(this.pointer, checkJoint(joint), at)) {
        c.joy_joint_defaults(at); // the update then says what is wrong with the handle
      }
      writeJointChanges(heap, at, changes);
      this.check(c.joy_world_update_joint(this.pointer, joint, at));
    } finally {
      heap.release(top);
    }
  }

  /** Gives `anchorA` and `anchorB` but never `anchor`, and the axis as A holds it now. */
  jointOptions(joint: Joint): JointOptions | null {
    const { heap } = this;
    return heap.c.joy_world_joint_options(this.pointer, checkJoint(joint), heap.result)
      ? readJointOptions(heap, heap.result)
      : null;
  }

  /** Given `out`, which may start as {}, this fills it and its vectors and allocates nothing. */
  jointState(joint: Joint, out: Partial<JointState> = {}): JointState | null {
    const { heap } = this;
    const { top } = heap;
    checkObject(out, 'out');
    try {
      const at = heap.reserve(JoyJointState.SIZE);
      if (!heap.c.joy_world_joint_state(this.pointer, checkJoint(joint), at)) {
        return null;
      }
      out.position = heap.f32[(at + JoyJointState.position) >>> 2];
      out.speed = heap.f32[(at + JoyJointState.speed) >>> 2];
      out.swing = heap.f32[(at + JoyJointState.swing) >>> 2];
      out.force = refillVec3(heap, at + JoyJointState.force, out.force);
      out.torque = refillVec3(heap, at + JoyJointState.torque, out.torque);
      return out as JointState;
    } finally {
      heap.release(top);
    }
  }

  /** False if it was not live: removed already, broken, or gone with one of its bodies. */
  removeJoint(joint: Joint): boolean {
    if (this.owner.disposed) {
      return false;
    }
    const status = this.heap.c.joy_world_remove_joint(this.pointer, checkJoint(joint));
    if (status === JoyStatus.JOY_UNKNOWN_HANDLE) {
      return false;
    }
    this.check(status);
    return true;
  }

  /** Never throws: false for anything but a live joint of this world. */
  containsJoint(joint: Joint): boolean {
    return (
      !this.owner.disposed &&
      typeof joint === 'number' &&
      this.heap.c.joy_world_contains_joint(this.pointer, joint) !== 0
    );
  }

  /** The live joint with this key. */
  findJoint(key: number): Joint | null {
    const joint = this.heap.c.joy_world_find_joint(this.pointer, checkNumber(key, 'key'));
    return joint === 0 ? null : (joint as Joint);
  }

  /** Null if it has none, or is gone. */
  jointKey(joint: Joint): number | null {
    return keyOrNull(this.heap.c.joy_world_joint_key(this.pointer, checkJoint(joint)));
  }

  /** Every live joint, in an order that saves and checkpoints keep. */
  joints(): Joint[] {
    const { heap, jointCount } = this;
    const { top } = heap;
    try {
      const at = heap.reserve(jointCount * JoyJoint.SIZE);
      heap.c.joy_world_joints(this.pointer, at);
      return readHandles<Joint>(heap, at, jointCount);
    } finally {
      heap.release(top);
    }
  }

  get jointCount(): number {
    return this.heap.c.joy_world_joint_count(this.pointer);
  }
}
