import { JoyBody, JoyBodyOptions, JoyStatus } from '../abi.generated.js';
import { checkNumber } from '../core/check.js';
import {
  type BodyOptions,
  readBodyOptions,
  reserveBodyOptions,
  writeBodyOptions,
} from './body-options.js';
import { type Body, bodyOrNull, checkBody, keyOrNull, readHandles } from './handles.js';
import {
  GRID,
  type HeightfieldOptions,
  ORIGIN,
  reserveHeightfield,
} from './heightfield-options.js';
import { keepShape } from './shape.js';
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
   * A fixed body on a grid of heights. Its position is the middle of the grid, at `origin`'s
   * height. bodyOptions gives the grid as a Shape, which other fixed or kinematic bodies can share.
   */
  createHeightfieldBody(options: HeightfieldOptions): Body {
    const { heap } = this;
    const { c, top, result } = heap;
    try {
      const at = reserveHeightfield(heap, options);
      this.check(
        c.joy_world_create_heightfield_body(this.pointer, at + ORIGIN, at + GRID, at, result),
      );
      return heap.f64[result >>> 3] as Body;
    } finally {
      heap.release(top);
    }
  }

  /**
   * Changes any options of a live body, and keeps the rest. A mass replaces a density and the
   * reverse. A new pose is a teleport. Queries see the change at once, and whatever rests on the
   * body wakes.
   */
  updateBody(body: Body, changes: BodyOptions): void {
    const { heap } = this;
    const { c, top } = heap;
    try {
      const at = heap.reserve(JoyBodyOptions.SIZE);
      if (!c.joy_world_body_options(this.pointer, checkBody(body), at)) {
        c.joy_body_defaults(at); // the update then says what is wrong with the handle
      }
      keepShape(heap, heap.pointerAt(at + JoyBodyOptions.shared));
      writeBodyOptions(heap, at, changes, 'changes');
      this.check(c.joy_world_update_body(this.pointer, body, at));
    } finally {
      heap.release(top);
    }
  }

  /**
   * The options with which createBody would make this body as it is now. A shared shape comes as
   * the Shape that you have. If that is disposed, or the world was loaded, it comes as a new one.
   */
  bodyOptions(body: Body): BodyOptions | null {
    const { heap } = this;
    return heap.c.joy_world_body_options(this.pointer, checkBody(body), heap.result)
      ? readBodyOptions(heap, heap.result)
      : null;
  }

  /**
   * Removes a body with its joints, and its wheels if it is a vehicle. False if it was not live.
   */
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

  /** Null if it has none, or is gone. */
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
      return readHandles<Body>(heap, at, bodyCount);
    } finally {
      heap.release(top);
    }
  }

  get bodyCount(): number {
    return this.heap.c.joy_world_body_count(this.pointer);
  }

  /** Dynamic and kinematic bodies that are enabled and not asleep. */
  get awakeBodyCount(): number {
    return this.heap.c.joy_world_awake_body_count(this.pointer);
  }

  /** Fixed and disabled bodies are never asleep, and ignore wakeBody and sleepBody. */
  isAsleep(body: Body): boolean {
    return this.heap.c.joy_world_is_asleep(this.pointer, checkBody(body)) !== 0;
  }

  /** Also wakes all that it touches or is joined to. A push, a change or a touch does the same. */
  wakeBody(body: Body): void {
    this.check(this.heap.c.joy_world_wake_body(this.pointer, checkBody(body)));
  }

  /**
   * Stops it and puts it to sleep, with all that is joined to it. What is awake and touches it
   * wakes it.
   */
  sleepBody(body: Body): void {
    this.check(this.heap.c.joy_world_sleep_body(this.pointer, checkBody(body)));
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
