// ParticleWorld is one class written as a chain, a topic to a file, which world.ts ends.
import {
  JoyLinkBreak,
  JoyLinkViews,
  JoyParticleViews,
  JoyParticleWall,
  JoyParticleWorldOptions,
  type Pointer,
} from '../abi.generated.js';
import { checkCount, checkNumber } from '../core/check.js';
import { readerAt } from '../core/fields.js';
import type { Heap } from '../core/heap.js';
import { beginTickHooks, endHooks, type TickHooks } from '../core/hooks.js';
import { StatefulObject } from '../core/stateful.js';
import { View } from '../core/view.js';

export interface LinkBreak {
  /** It is gone by now. */
  link: number;
  a: number;
  /** Null for a pivot. */
  b: number | null;
  force: number;
  /** Fixed steps before the one in which it broke. */
  tick: number;
}

const NO_HOOKS: TickHooks = {};

const floats = (): View<Float32Array> => new View<Float32Array>(Float32Array);

/** How time passes in a ParticleWorld, and the views to draw it from. */
export class ParticleTime extends StatefulObject {
  readonly #positions = floats();
  readonly #presented = floats();
  readonly #velocities = floats();
  readonly #radii = floats();
  readonly #masses = floats();
  readonly #materials = new View<Uint32Array>(Uint32Array);
  readonly #linkEnds = new View<Int32Array>(Int32Array);
  readonly #linkAnchors = floats();
  readonly #linkForces = floats();
  readonly #walls = floats();

  /** @internal The world's heap, or 'disposed', which so comes before any fault in an argument. */
  protected get heap(): Heap {
    return this.owner.liveHeap;
  }

  /** @internal Ask for it after the last read of a caller's object. */
  protected get pointer(): Pointer {
    return this.owner.pointer;
  }

  /**
   * Feeds real time to the accumulator, and returns how many fixed steps ran. Time beyond
   * `maxSubSteps` is dropped. `beforeTick` is where a behaviour of your own calls applyForces.
   */
  step(elapsedSeconds: number, hooks: TickHooks = NO_HOOKS): number {
    const { heap } = this;
    checkNumber(elapsedSeconds, 'elapsedSeconds');
    const table = this.#beginHooks(hooks);
    try {
      this.check(heap.c.joy_particles_step(this.pointer, elapsedSeconds, table, heap.result));
    } finally {
      endHooks();
    }
    return heap.i32[heap.result >>> 2];
  }

  /** Runs exactly this many fixed steps, leaves the accumulator alone and presents the newest. */
  tick(count = 1, hooks: TickHooks = NO_HOOKS): void {
    const { c } = this.heap;
    checkCount(count, 'count');
    const table = this.#beginHooks(hooks);
    try {
      this.check(c.joy_particles_tick(this.pointer, count, table));
    } finally {
      endHooks();
    }
  }

  #beginHooks(hooks: TickHooks): Pointer {
    const { before, after } = beginTickHooks(hooks);
    return this.owner.heap.c.joy_wasm_tick_hooks(before ? 1 : 0, after ? 1 : 0);
  }

  /** For games that pace tick() themselves: sets `interpolation`, from 0 (the previous step) to 1. */
  present(interpolation: number): void {
    const { c } = this.heap;
    this.check(c.joy_particles_present(this.pointer, checkNumber(interpolation, 'interpolation')));
  }

  /** How far `presentedPositions` are from the previous step (0) to the newest (1). */
  get interpolation(): number {
    return this.heap.c.joy_particles_interpolation(this.pointer);
  }

  /** Fixed steps run so far. */
  get tickCount(): number {
    return this.heap.c.joy_particles_tick_count(this.pointer);
  }

  /** Rounded to 32 bits. */
  get fixedStep(): number {
    const { c, f32, result } = this.heap;
    c.joy_particles_options(result, this.pointer);
    return f32[(result + JoyParticleWorldOptions.fixed_step) >>> 2];
  }

  /** The links that broke during the last step() or tick() call, in order of tick and slot. */
  get breaks(): LinkBreak[] {
    const { heap, pointer } = this;
    return Array.from({ length: heap.c.joy_particles_break_count(pointer) }, (_, index) => {
      heap.c.joy_particles_break_at(heap.result, pointer, index);
      const { double, float } = readerAt(heap, heap.result);
      return {
        link: double(JoyLinkBreak.link),
        a: double(JoyLinkBreak.a),
        b: double(JoyLinkBreak.b) || null,
        force: float(JoyLinkBreak.force),
        tick: double(JoyLinkBreak.tick),
      };
    });
  }

  /** How many particle slots there are. A particle keeps its slot for life; free ones are reused. */
  get slotCount(): number {
    const { c, i32, result } = this.heap;
    c.joy_particles_views(result, this.pointer);
    return i32[(result + JoyParticleViews.slot_count) >>> 2];
  }

  #bySlot<Values>(view: View<Values>, member: number, width: number): Values {
    const { heap, slotCount } = this;
    return view.over(heap, heap.pointerAt(heap.result + member), width * slotCount);
  }

  /**
   * 2 floats a slot. Like every typed-array property this is a read-only view of wasm memory, which
   * any call on the same Joysim may move. Read the property again each time; that is free.
   */
  get positions(): Float32Array {
    return this.#bySlot(this.#positions, JoyParticleViews.positions, 2);
  }

  /** As `positions`, blended by `interpolation`. Draw these. */
  get presentedPositions(): Float32Array {
    const { heap, slotCount } = this;
    this.check(heap.c.joy_particles_presented_positions(this.pointer, heap.result));
    return this.#presented.over(heap, heap.pointerAt(heap.result), 2 * slotCount);
  }

  /** 2 floats a slot. */
  get velocities(): Float32Array {
    return this.#bySlot(this.#velocities, JoyParticleViews.velocities, 2);
  }

  /** 0 for a free slot. */
  get radii(): Float32Array {
    return this.#bySlot(this.#radii, JoyParticleViews.radii, 1);
  }

  get masses(): Float32Array {
    return this.#bySlot(this.#masses, JoyParticleViews.masses, 1);
  }

  /** Each slot's material. */
  get materials(): Uint32Array {
    return this.#bySlot(this.#materials, JoyParticleViews.materials, 1);
  }

  #byLinkSlot<Values>(view: View<Values>, member: number, width: number): Values {
    const { heap } = this;
    const { result } = heap;
    this.check(heap.c.joy_particles_link_views(this.pointer, result));
    const count = heap.i32[(result + JoyLinkViews.slot_count) >>> 2];
    return view.over(heap, heap.pointerAt(result + member), width * count);
  }

  /** Two particle slots for each link slot. The first is -1 if it is free, the second for a pivot. */
  get links(): Int32Array {
    return this.#byLinkSlot(this.#linkEnds, JoyLinkViews.ends, 2);
  }

  /** 2 floats a link slot: where a pivot ends. */
  get linkAnchors(): Float32Array {
    return this.#byLinkSlot(this.#linkAnchors, JoyLinkViews.anchors, 2);
  }

  /** Each link slot's force in the last step. Tension is positive. */
  get linkForces(): Float32Array {
    return this.#byLinkSlot(this.#linkForces, JoyLinkViews.forces, 1);
  }

  /** 5 floats a wall, with no gaps: from, to and radius. */
  get walls(): Float32Array {
    const { heap } = this;
    const { result } = heap;
    this.check(heap.c.joy_particles_walls(this.pointer, result, result + 4));
    const bytes = heap.i32[(result + 4) >>> 2] * JoyParticleWall.SIZE;
    return this.#walls.over(heap, heap.pointerAt(result), bytes / Float32Array.BYTES_PER_ELEMENT);
  }
}
