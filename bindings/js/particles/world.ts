import {
  JOY_MAX_PARTICLE_THINGS,
  JoyParticleBounds,
  JoyParticleNeighbours,
  JoyParticleWorldOptions,
  JoyStatus,
  JoyVec2,
  type Pointer,
} from '../abi.generated.js';
import { checkNumber, invalid } from '../core/check.js';
import { writeFields } from '../core/fields.js';
import type { Heap } from '../core/heap.js';
import { reserveFloats, takeList } from '../core/lists.js';
import { View } from '../core/view.js';
import {
  type ParticleBounds,
  type ParticleWorldOptions,
  readVec2,
  type Vec2,
  type Vec2Like,
  WORLD_FIELDS,
  writeBounds,
  writeVec2,
} from './options.js';
import { ParticleThings } from './world-things.js';

/** The neighbours of slot i are slots[starts[i]] up to, but without, slots[starts[i + 1]]. */
export interface ParticleNeighbours {
  readonly starts: Uint32Array;
  /** Each list is ascending. */
  readonly slots: Uint32Array;
}

/** Discs in a plane: grains, fluids, cloth and soft bodies. Any units will do. */
export class ParticleWorld extends ParticleThings {
  readonly #starts = new View<Uint32Array>(Uint32Array);
  readonly #slots = new View<Uint32Array>(Uint32Array);

  /** @internal */
  constructor(heap: Heap, pointer: Pointer) {
    super(heap, pointer, 'particle world', destroy);
  }

  #withVec2<Result>(
    value: Vec2Like,
    path: string,
    work: (heap: Heap, at: Pointer) => Result,
  ): Result {
    return this.withRoom(JoyVec2.SIZE, (heap, at) => {
      writeVec2(heap, at, value, path);
      return work(heap, at);
    });
  }

  #setting(offset: number): Vec2 {
    const { heap } = this;
    heap.c.joy_particles_options(heap.result, this.pointer);
    return readVec2(heap, heap.result + offset);
  }

  get gravity(): Vec2 {
    return this.#setting(JoyParticleWorldOptions.gravity);
  }

  setGravity(gravity: Vec2Like): void {
    this.#withVec2(gravity, 'gravity', ({ c }, at) =>
      this.check(c.joy_particles_set_gravity(this.pointer, at)),
    );
  }

  /** A side without a limit is infinite. */
  get bounds(): ParticleBounds {
    const at = JoyParticleWorldOptions.bounds;
    return [
      ...this.#setting(at + JoyParticleBounds.min),
      ...this.#setting(at + JoyParticleBounds.max),
    ];
  }

  /** The sides jump there. The next step puts what is outside back in, and gives it no speed. */
  setBounds(bounds: Readonly<ParticleBounds>): void {
    this.#changeBounds(bounds, 0);
  }

  /** The sides go there during the next fixed step, and strike what is in their way. */
  moveBounds(bounds: Readonly<ParticleBounds>): void {
    this.#changeBounds(bounds, 1);
  }

  #changeBounds(bounds: Readonly<ParticleBounds>, sweeps: 0 | 1): void {
    this.withRoom(JoyParticleBounds.SIZE, (heap, at) => {
      writeBounds(heap, at, bounds, 'bounds');
      this.check(heap.c.joy_particles_set_bounds(this.pointer, at, sweeps));
    });
  }

  /** Forces add up, and act during the next fixed step alone. */
  applyForce(particle: number, force: Vec2Like): void {
    this.#withVec2(force, 'force', ({ c }, at) =>
      this.check(c.joy_particles_apply_force(this.pointer, checkNumber(particle, 'particle'), at)),
    );
  }

  /** As applyForce, with 2 numbers a slot. If one is not finite, none is applied. */
  applyForces(forces: ArrayLike<number>): void {
    this.withRoom(0, (heap) => {
      const list = takeList(heap, forces, 2 * JOY_MAX_PARTICLE_THINGS, 'forces');
      const at = reserveFloats(heap, list);
      const { slotCount } = this;
      if (list.length !== 2 * slotCount) {
        throw invalid(
          'forces',
          `must have ${2 * slotCount} numbers for ${slotCount} slots, got ${list.length}`,
        );
      }
      this.check(heap.c.joy_particles_apply_forces(this.pointer, at, slotCount));
    });
  }

  /** The particle that holds the point deepest, or else the one whose rim is nearest, within `reach`. */
  pick(point: Vec2Like, reach = 0): number | null {
    return this.#withVec2(point, 'point', (heap, at) => {
      this.check(
        heap.c.joy_particles_pick(this.pointer, at, checkNumber(reach, 'reach'), heap.result),
      );
      return heap.f64[heap.result >>> 3] || null;
    });
  }

  /** The particles whose discs meet the circle, in order of slot. It looks at every particle. */
  queryRadius(center: Vec2Like, radius: number): number[] {
    return this.#withVec2(center, 'center', (heap, at) => {
      const { result } = heap;
      this.check(
        heap.c.joy_particles_query_radius(
          this.pointer,
          at,
          checkNumber(radius, 'radius'),
          result,
          result + 4,
        ),
      );
      const first = heap.pointerAt(result) >>> 3;
      return Array.from(heap.f64.subarray(first, first + heap.i32[(result + 4) >>> 2]));
    });
  }

  /** For every slot, those whose centres are nearer than `radius`. The lists are views. */
  neighbours(radius: number): ParticleNeighbours {
    const { heap } = this;
    const { result } = heap;
    this.check(
      heap.c.joy_particles_neighbours(this.pointer, checkNumber(radius, 'radius'), result),
    );
    const word = (offset: number): number => heap.i32[(result + offset) >>> 2];
    return {
      starts: this.#starts.over(
        heap,
        word(JoyParticleNeighbours.starts),
        word(JoyParticleNeighbours.start_count),
      ),
      slots: this.#slots.over(
        heap,
        word(JoyParticleNeighbours.slots),
        word(JoyParticleNeighbours.slot_count),
      ),
    };
  }

  /** A recording is a save and every later change and step. Throws 'conflict' if one is being made. */
  startRecording(): void {
    this.check(this.heap.c.joy_particles_start_recording(this.pointer));
  }

  /** The bytes for sim.replayParticles and `joysim replay`. */
  stopRecording(): Uint8Array<ArrayBuffer> {
    const { heap } = this;
    this.check(heap.c.joy_particles_stop_recording(this.pointer, heap.result));
    return heap.takeBytes(heap.result);
  }
}

function destroy(heap: Heap, world: Pointer): void {
  if (heap.c.joy_particles_destroy(world) !== JoyStatus.JOY_OK) {
    throw heap.errorAt(heap.c.joy_particles_error(world));
  }
}

/** @internal */
export function createParticleWorld(heap: Heap, options: ParticleWorldOptions): ParticleWorld {
  const { top } = heap;
  try {
    const at = heap.reserve(JoyParticleWorldOptions.SIZE);
    heap.c.joy_particles_defaults(at);
    writeFields(heap, at, options, WORLD_FIELDS, 'options');
    heap.check(heap.c.joy_particles_create(at, heap.result, heap.error));
    return new ParticleWorld(heap, heap.pointerAt(heap.result));
  } finally {
    heap.release(top);
  }
}
