import { JoyBody, JoyBodyOptions, JoyStatus } from '../abi.generated.js';
import { checkNumber } from '../core/check.js';
import {
  type BodyOptions,
  readBodyOptions,
  reserveBodyOptions,
  writeBodyOptions,
} from './body-options.js';
import { type Body, bodyOrNull, checkBody, keyOrNull } from './handles.js';
import { WorldTime } from './world-time.js';

/** Making, changing, finding and removing the bodies of a PhysicsWorld. */
export class WorldBodies extends WorldTime {
  /** With no options, a fixed 1 m cube at the origin. */
  createBody(options: BodyOptions = {}): Body {
    const { heap } = this;
    const { top } = heap;
    try {
      const at = reserveBodyOptions(heap, options, 'options');
      this.check(heap.c.joy_world_create_body(this.pointer, at, heap.result));
      return heap.f64[heap.result >>> 3] as Body;
    } finally {
      heap.release(top);
    }
  }

  /**
   * Changes any options of a live body, and keeps the rest. A mass replaces a density and the
   * reverse. A new pose is a teleport. Queries see the change at once.
   */
  updateBody(body: Body, changes: BodyOptions): void {
    const { heap } = this;
    const { c, top } = heap;
    try {
      const at = heap.reserve(JoyBodyOptions.SIZE);
      if (!c.joy_world_body_options(this.pointer, checkBody(body), at)) {
        c.joy_body_defaults(at); // the update then says what is wrong with the handle
      }
      writeBodyOptions(heap, at, changes, 'changes');
      this.check(c.joy_world_update_body(this.pointer, body, at));
    } finally {
      heap.release(top);
    }
  }

  /** The options with which createBody would make this body as it is now. */
  bodyOptions(body: Body): BodyOptions | null {
    const { heap } = this;
    return heap.c.joy_world_body_options(this.pointer, checkBody(body), heap.result)
      ? readBodyOptions(heap, heap.result)
      : null;
  }

  /** Removes a body, and its wheels if it is a vehicle. False if it was not live. */
  removeBody(body: Body): boolean {
    if (this.owner.disposed) {
      return false;
    }
    const status = this.heap.c.joy_world_remove_body(this.pointer, checkBody(body));
    if (status === JoyStatus.JOY_UNKNOWN_HANDLE) {
      return false;
    }
    this.check(status);
    return true;
  }

  /** Never throws: false for anything but a live body of this world. */
  containsBody(body: Body): boolean {
    return (
      !this.owner.disposed &&
      typeof body === 'number' &&
      this.heap.c.joy_world_contains_body(this.pointer, body) !== 0
    );
  }

  /** The live body with this key. */
  findBody(key: number): Body | null {
    return bodyOrNull(this.heap.c.joy_world_find_body(this.pointer, checkNumber(key, 'key')));
  }

  bodyKey(body: Body): number | null {
    return keyOrNull(this.heap.c.joy_world_body_key(this.pointer, checkBody(body)));
  }

  /** Every live body, in slot order. */
  bodies(): Body[] {
    const { heap, bodyCount } = this;
    const { top } = heap;
    try {
      const at = heap.reserve(bodyCount * JoyBody.SIZE);
      heap.c.joy_world_bodies(this.pointer, at);
      return Array.from(new Float64Array(heap.buffer, at, bodyCount)) as Body[];
    } finally {
      heap.release(top);
    }
  }

  get bodyCount(): number {
    return this.heap.c.joy_world_body_count(this.pointer);
  }

  /** Dynamic and kinematic bodies. */
  get awakeBodyCount(): number {
    return this.heap.c.joy_world_awake_body_count(this.pointer);
  }

  /** The body's place in `poses`, `presentedPoses` and `slotKeys`; -1 if it is not live. */
  slotOf(body: Body): number {
    return this.heap.c.joy_world_slot_of(this.pointer, checkBody(body));
  }

  /** kg; 0 unless the body is dynamic. */
  bodyMass(body: Body): number {
    return this.heap.c.joy_world_body_mass(this.pointer, checkBody(body));
  }
}
