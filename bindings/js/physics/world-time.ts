// PhysicsWorld is one class written as a chain, a topic to a file, which world.ts ends.
import { JoyStatus, type Pointer } from '../abi.generated.js';
import { checkCount, checkNumber, mustBe } from '../core/check.js';
import type { Heap } from '../core/heap.js';
import { beginTickHooks, endHooks, type TickHooks } from '../core/hooks.js';
import type { Owner } from '../core/owner.js';
import { View } from '../core/view.js';
import { POSE_FLOATS } from './transform.js';

/** How time passes in a PhysicsWorld, and the views to draw it from. */
export class WorldTime {
  readonly #owner: Owner;
  readonly #poses = new View<Float32Array>(Float32Array);
  readonly #presentedPoses = new View<Float32Array>(Float32Array);
  readonly #slotKeys = new View<Float64Array>(Float64Array);
  readonly #movedSlots = new View<Uint32Array>(Uint32Array);

  /** @internal */
  constructor(owner: Owner) {
    this.#owner = owner;
  }

  /** @internal */
  protected get owner(): Owner {
    return this.#owner;
  }

  /** @internal The world's heap, or 'disposed', which so comes before any fault in an argument. */
  protected get heap(): Heap {
    return this.#owner.liveHeap;
  }

  /** @internal The JoyWorld. Ask for it after the last read of a caller's object. */
  protected get pointer(): Pointer {
    return this.#owner.pointer;
  }

  /** @internal The Owner of an argument that must be a live world on this heap. */
  static ownerOf(value: unknown, heap: Heap, path: string): Owner {
    if (!(value instanceof WorldTime)) {
      throw mustBe(path, 'a physics world', value);
    }
    value.#owner.pointerFor(heap, path);
    return value.#owner;
  }

  /** @internal Throws the world's error if the call failed. */
  protected check(status: JoyStatus): void {
    if (status !== JoyStatus.JOY_OK) {
      const { heap } = this;
      throw heap.errorAt(heap.c.joy_world_error(this.pointer));
    }
  }

  /**
   * Feeds real time to the accumulator, and returns how many fixed steps ran. Time beyond
   * `maxSubSteps` is dropped. If memory runs out in the middle of a step, the world answers
   * 'poisoned' until it is restored or disposed.
   */
  step(elapsedSeconds: number, hooks?: TickHooks): number {
    const { heap } = this;
    const { c, result } = heap;
    checkNumber(elapsedSeconds, 'elapsedSeconds');
    if (hooks === undefined) {
      this.check(c.joy_world_step(this.pointer, elapsedSeconds, 0, result));
    } else {
      const { before, after } = beginTickHooks(hooks);
      try {
        const table = c.joy_wasm_tick_hooks(before ? 1 : 0, after ? 1 : 0);
        this.check(c.joy_world_step(this.pointer, elapsedSeconds, table, result));
      } finally {
        endHooks();
      }
    }
    return heap.i32[result >>> 2];
  }

  /** Runs exactly this many fixed steps, leaves the accumulator alone and presents the newest poses. */
  tick(count = 1): void {
    this.check(this.heap.c.joy_world_tick(this.pointer, checkCount(count, 'count')));
  }

  /** For games that pace tick() themselves: sets `interpolation`, from 0 (previous poses) to 1. */
  present(interpolation: number): void {
    const { c } = this.heap;
    this.check(c.joy_world_present(this.pointer, checkNumber(interpolation, 'interpolation')));
  }

  /** How far the presented poses are from the previous step (0) to the newest (1). */
  get interpolation(): number {
    return this.heap.c.joy_world_interpolation(this.pointer);
  }

  /** Fixed steps run so far. */
  get tickCount(): number {
    return this.heap.c.joy_world_tick_count(this.pointer);
  }

  /** Seconds, rounded to 32 bits. */
  get fixedStep(): number {
    return this.heap.c.joy_world_fixed_step(this.pointer);
  }

  /**
   * 7 floats a slot: position, quaternion. A body keeps its slot for life; free slots are reused.
   *
   * Like every typed-array property this is a read-only view of wasm memory, which any call on the
   * same Joysim may move. Read the property again each time; that is free.
   */
  get poses(): Float32Array {
    const { heap, pointer } = this;
    const length = POSE_FLOATS * heap.c.joy_world_slot_count(pointer);
    return this.#poses.over(heap, heap.c.joy_world_poses(pointer), length);
  }

  /** As `poses`, blended by `interpolation`. Draw these. */
  get presentedPoses(): Float32Array {
    const { heap, pointer } = this;
    const length = POSE_FLOATS * heap.c.joy_world_slot_count(pointer);
    return this.#presentedPoses.over(heap, heap.c.joy_world_presented_poses(pointer), length);
  }

  /** Each slot's key; -1 if the slot is free, -2 if its body has none. A view, as `poses` is. */
  get slotKeys(): Float64Array {
    const { heap, pointer } = this;
    const length = heap.c.joy_world_slot_count(pointer);
    return this.#slotKeys.over(heap, heap.c.joy_world_slot_keys(pointer), length);
  }

  /**
   * The slots of the bodies that were awake during the last step() or tick() call: draw just these
   * anew. The list is made at the first read after that call.
   */
  get movedSlots(): Uint32Array {
    const { heap } = this;
    const length = heap.c.joy_world_moved_slots(this.pointer, heap.result);
    return this.#movedSlots.over(heap, heap.pointerAt(heap.result), length);
  }
}
