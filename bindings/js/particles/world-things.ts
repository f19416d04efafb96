import {
  JOY_MAX_PARTICLE_THINGS,
  JoyParticle,
  JoyParticleLink,
  JoyParticleMaterial,
  JoyParticleThing,
  JoyParticleWall,
  JoyStatus,
  type Pointer,
} from '../abi.generated.js';
import { checkCount, checkNumber, checkOptions, invalid } from '../core/check.js';
import { type Fields, readerAt, writeFields } from '../core/fields.js';
import type { Heap } from '../core/heap.js';
import { reserveDoubles, takeList } from '../core/lists.js';
import { type ParticleBatch, reserveBatch } from './batch.js';
import {
  LINK_FIELDS,
  LINK_TUNING_FIELDS,
  type LinkOptions,
  type LinkTuning,
  MATERIAL_FIELDS,
  PARTICLE_CHANGE_FIELDS,
  PARTICLE_FIELDS,
  type ParticleMaterialOptions,
  type ParticleOptions,
  type ParticleWallOptions,
  readVec2,
  type Vec2,
  WALL_CHANGE_FIELDS,
  WALL_FIELDS,
} from './options.js';
import { ParticleTime } from './world-time.js';

export interface ParticleState extends Required<ParticleOptions> {
  position: Vec2;
  velocity: Vec2;
}

export interface LinkState extends Required<Omit<LinkTuning, 'anchor'>> {
  a: number;
  /** Null for a pivot. */
  b: number | null;
  /** Null but for a pivot. */
  anchor: Vec2 | null;
  /** In the last step. Tension is positive. */
  force: number;
}

export interface RigidGroupOptions {
  /** The acceleration for each unit that a member is out of place. Default Infinity. */
  stiffness?: number;
}

const GROUP_NAMES = { stiffness: true };
const PARTICLE = JoyParticleThing.JOY_THING_PARTICLE;
const LINK = JoyParticleThing.JOY_THING_LINK;
const GROUP = JoyParticleThing.JOY_THING_GROUP;
const WALL = JoyParticleThing.JOY_THING_WALL;

/**
 * What a ParticleWorld holds. A handle is a plain integer that means nothing to another world or to
 * a loaded copy; slots are the same there. With a stale one a change throws 'unknown-handle', a
 * removal gives false and a query null.
 */
export class ParticleThings extends ParticleTime {
  /** @internal Runs `work` with room for a struct, which is given back afterwards. */
  protected withRoom<Result>(size: number, work: (heap: Heap, at: Pointer) => Result): Result {
    const { heap } = this;
    const { top } = heap;
    try {
      return work(heap, size > 0 ? heap.reserve(size) : 0);
    } finally {
      heap.release(top);
    }
  }

  /** Writes the options over what `fill` has put there. */
  #submit<Options>(
    size: number,
    fill: (at: Pointer) => unknown,
    options: Options,
    fields: Fields<Options>,
    call: (world: Pointer, at: Pointer, result: Pointer) => JoyStatus,
  ): void {
    this.withRoom(size, (heap, at) => {
      fill(at);
      writeFields(heap, at, options, fields, 'options');
      this.check(call(this.pointer, at, heap.result));
    });
  }

  get #handle(): number {
    const { f64, result } = this.heap;
    return f64[result >>> 3];
  }

  #remove(kind: JoyParticleThing, handle: number, path: string): boolean {
    const status = this.heap.c.joy_particles_remove(this.pointer, kind, checkNumber(handle, path));
    if (status !== JoyStatus.JOY_UNKNOWN_HANDLE) {
      this.check(status);
    }
    return status === JoyStatus.JOY_OK;
  }

  #at(kind: JoyParticleThing, slot: number): number | null {
    return this.heap.c.joy_particles_at(this.pointer, kind, checkCount(slot, 'slot')) || null;
  }

  /** Materials are counted from 1, up to 1,023, and last as long as the world. */
  createMaterial(options: ParticleMaterialOptions = {}): number {
    const { heap } = this;
    const { c } = heap;
    this.#submit(
      JoyParticleMaterial.SIZE,
      c.joy_particle_material_defaults,
      options,
      MATERIAL_FIELDS,
      c.joy_particles_create_material,
    );
    return heap.i32[heap.result >>> 2];
  }

  /** Replaces the whole material: what is left out gets its default. */
  setMaterial(material: number, options: ParticleMaterialOptions): void {
    const { c } = this.heap;
    checkCount(material, 'material');
    this.#submit(
      JoyParticleMaterial.SIZE,
      c.joy_particle_material_defaults,
      options,
      MATERIAL_FIELDS,
      (world, at) => c.joy_particles_set_material(world, material, at),
    );
  }

  /** Gives its handle. For many, `addParticles` is quicker. */
  addParticle(options: ParticleOptions): number {
    const { c } = this.heap;
    this.#submit(
      JoyParticle.SIZE,
      c.joy_particle_defaults,
      options,
      PARTICLE_FIELDS,
      (world, at, result) => c.joy_particles_add_particles(world, at, 1, result),
    );
    return this.#handle;
  }

  /** Adds all or none, and gives their handles. */
  addParticles(particles: ParticleBatch): Float64Array<ArrayBuffer> {
    return this.withRoom(0, (heap) => {
      const [at, count] = reserveBatch(heap, particles);
      const handles = heap.reserve(count * Float64Array.BYTES_PER_ELEMENT);
      this.check(heap.c.joy_particles_add_particles(this.pointer, at, count, handles));
      return heap.f64.slice(handles >>> 3, (handles >>> 3) + count);
    });
  }

  /** Changes what is given. A new position is a jump, which walls do not stop. */
  setParticle(particle: number, changes: Partial<ParticleOptions>): void {
    const { c } = this.heap;
    checkNumber(particle, 'particle');
    const fill = (at: Pointer): void =>
      this.check(c.joy_particles_particle_state(this.pointer, particle, at));
    this.#submit(JoyParticle.SIZE, fill, changes, PARTICLE_CHANGE_FIELDS, (world, at) =>
      c.joy_particles_set_particle(world, particle, at),
    );
  }

  /** A copy, or null if it is gone. */
  particleState(particle: number): ParticleState | null {
    const { heap } = this;
    const at = heap.result;
    if (
      heap.c.joy_particles_particle_state(this.pointer, checkNumber(particle, 'particle'), at) !==
      JoyStatus.JOY_OK
    ) {
      return null;
    }
    const read = readerAt(heap, at);
    return {
      position: readVec2(heap, at + JoyParticle.position),
      velocity: readVec2(heap, at + JoyParticle.velocity),
      radius: read.float(JoyParticle.radius),
      mass: read.float(JoyParticle.mass),
      material: read.unsigned(JoyParticle.material),
      locked: read.boolean(JoyParticle.locked),
    };
  }

  /** Its links go with it, and it leaves its groups. */
  removeParticle(particle: number): boolean {
    return this.#remove(PARTICLE, particle, 'particle');
  }

  /** Links do not collide. */
  addLink(options: LinkOptions): number {
    const { c } = this.heap;
    checkOptions(options, LINK_FIELDS, 'options');
    const given = { ...options };
    if ((given.b === undefined) === (given.anchor === undefined)) {
      throw invalid('b', 'must be given, or else anchor, but not both');
    }
    this.#submit(
      JoyParticleLink.SIZE,
      c.joy_particle_link_defaults,
      given,
      LINK_FIELDS,
      c.joy_particles_add_link,
    );
    return this.#handle;
  }

  /** Changes what is given. To drag a particle, move the anchor of a springy pivot. */
  setLink(link: number, changes: LinkTuning): void {
    const { c } = this.heap;
    checkNumber(link, 'link');
    const fill = (at: Pointer): void => {
      this.check(c.joy_particles_link_state(this.pointer, link, at));
      if (this.heap.f64[(at + JoyParticleLink.b) >>> 3] !== 0 && changes?.anchor !== undefined) {
        throw invalid('anchor', 'is only for a pivot');
      }
    };
    this.#submit(JoyParticleLink.SIZE, fill, changes, LINK_TUNING_FIELDS, (world, at) =>
      c.joy_particles_set_link(world, link, at),
    );
  }

  /** A copy, or null if it is gone or has broken. */
  linkState(link: number): LinkState | null {
    const { heap } = this;
    const at = heap.result;
    if (
      heap.c.joy_particles_link_state(this.pointer, checkNumber(link, 'link'), at) !==
      JoyStatus.JOY_OK
    ) {
      return null;
    }
    const { double, float } = readerAt(heap, at);
    const b = double(JoyParticleLink.b) || null;
    return {
      a: double(JoyParticleLink.a),
      b,
      anchor: b === null ? readVec2(heap, at + JoyParticleLink.anchor) : null,
      length: float(JoyParticleLink.length),
      stiffness: float(JoyParticleLink.stiffness),
      damping: float(JoyParticleLink.damping),
      breakForce: float(JoyParticleLink.break_force),
      force: float(JoyParticleLink.force),
    };
  }

  removeLink(link: number): boolean {
    return this.#remove(LINK, link, 'link');
  }

  /** Holds two or more particles in the shape that they have now. */
  addRigidGroup(particles: ArrayLike<number>, options: RigidGroupOptions = {}): number {
    return this.withRoom(0, (heap) => {
      checkOptions(options, GROUP_NAMES, 'options');
      const { stiffness = Infinity } = options;
      checkNumber(stiffness, 'stiffness');
      const list = takeList(heap, particles, JOY_MAX_PARTICLE_THINGS, 'particles');
      const at = reserveDoubles(heap, list);
      this.check(
        heap.c.joy_particles_add_rigid_group(this.pointer, at, list.length, stiffness, heap.result),
      );
      return this.#handle;
    });
  }

  /** Its particles stay. */
  removeRigidGroup(group: number): boolean {
    return this.#remove(GROUP, group, 'group');
  }

  /** A segment with two sides and round ends, which no particle passes. */
  addWall(options: ParticleWallOptions): number {
    const { heap } = this;
    const clear = (at: Pointer): unknown => heap.u8.fill(0, at, at + JoyParticleWall.SIZE);
    this.#submit(JoyParticleWall.SIZE, clear, options, WALL_FIELDS, heap.c.joy_particles_add_wall);
    return this.#handle;
  }

  /** The wall goes there during the next fixed step, and strikes what is in its way. */
  moveWall(wall: number, changes: Partial<ParticleWallOptions>): void {
    this.#changeWall(wall, changes, 1);
  }

  /** The wall jumps there. */
  setWall(wall: number, changes: Partial<ParticleWallOptions>): void {
    this.#changeWall(wall, changes, 0);
  }

  #changeWall(wall: number, changes: Partial<ParticleWallOptions>, sweeps: 0 | 1): void {
    const { c } = this.heap;
    checkNumber(wall, 'wall');
    const fill = (at: Pointer): void =>
      this.check(c.joy_particles_wall_state(this.pointer, wall, at));
    this.#submit(JoyParticleWall.SIZE, fill, changes, WALL_CHANGE_FIELDS, (world, at) =>
      c.joy_particles_set_wall(world, wall, at, sweeps),
    );
  }

  removeWall(wall: number): boolean {
    return this.#remove(WALL, wall, 'wall');
  }

  /** Of a particle, a link, a rigid group or a wall, each of which has slots of its own; -1 if it is gone. */
  slotOf(handle: number): number {
    return this.heap.c.joy_particles_slot_of(this.pointer, checkNumber(handle, 'handle'));
  }

  /** Null if the slot is free. */
  particleAt(slot: number): number | null {
    return this.#at(PARTICLE, slot);
  }

  linkAt(slot: number): number | null {
    return this.#at(LINK, slot);
  }

  rigidGroupAt(slot: number): number | null {
    return this.#at(GROUP, slot);
  }

  wallAt(slot: number): number | null {
    return this.#at(WALL, slot);
  }

  get particleCount(): number {
    return this.heap.c.joy_particles_count(this.pointer, PARTICLE);
  }

  /** It looks at every link. */
  get linkCount(): number {
    return this.heap.c.joy_particles_count(this.pointer, LINK);
  }
}
