// Many particles at once, on their way into memory.
import { JOY_MAX_PARTICLE_THINGS, JoyParticle, type Pointer } from '../abi.generated.js';
import { checkOptions, invalid } from '../core/check.js';
import { type Writer, writeBoolean, writeCount, writeFloat } from '../core/fields.js';
import type { Heap } from '../core/heap.js';
import { type List, takeList } from '../core/lists.js';

/** As the options of one particle. Each of the last four is one value for all, or one for each. */
export interface ParticleBatch {
  /** x, y, x, y... */
  positions: ArrayLike<number>;
  velocities?: ArrayLike<number>;
  radius?: number | ArrayLike<number>;
  mass?: number | ArrayLike<number>;
  material?: number | ArrayLike<number>;
  locked?: boolean | ArrayLike<boolean>;
}

/** The writer, the offset and the numbers for each particle. */
const COLUMNS: Record<keyof ParticleBatch, [Writer, number, number]> = {
  positions: [writeFloat, JoyParticle.position, 2],
  velocities: [writeFloat, JoyParticle.velocity, 2],
  radius: [writeFloat, JoyParticle.radius, 1],
  mass: [writeFloat, JoyParticle.mass, 1],
  material: [writeCount, JoyParticle.material, 1],
  locked: [writeBoolean, JoyParticle.locked, 1],
};

/** @internal Gives an array of JoyParticle, and its length. */
export function reserveBatch(heap: Heap, batch: ParticleBatch): [Pointer, number] {
  checkOptions(batch, COLUMNS, 'particles');
  const lists: List[] = [];
  const shared: [keyof ParticleBatch, unknown][] = [];
  for (const name of Object.keys(COLUMNS) as (keyof ParticleBatch)[]) {
    const value = batch[name];
    const width = COLUMNS[name][2];
    if (
      name === 'positions' ||
      (value !== undefined && (width === 2 || typeof value === 'object'))
    ) {
      lists.push(takeList(heap, value, width * JOY_MAX_PARTICLE_THINGS, name));
    } else if (value !== undefined) {
      shared.push([name, value]);
    }
  }
  const count = lists[0].length / 2;
  if (!Number.isInteger(count)) {
    throw invalid('positions', `must have 2 numbers for each particle, got ${lists[0].length}`);
  }
  const at = heap.reserve(Math.max(count, 1) * JoyParticle.SIZE);
  heap.c.joy_particle_defaults(at);
  for (const [name, value] of shared) {
    COLUMNS[name][0](heap, at + COLUMNS[name][1], value, name);
  }
  for (let i = 1; i < count; i++) {
    heap.u8.copyWithin(at + i * JoyParticle.SIZE, at, at + JoyParticle.SIZE);
  }
  for (const { values, length, path } of lists) {
    const [write, offset, width] = COLUMNS[path as keyof ParticleBatch];
    if (length !== width * count) {
      throw invalid(
        path,
        `must have ${width * count} values for ${count} particles, got ${length}`,
      );
    }
    for (let i = 0; i < length; i++) {
      const record = at + Math.floor(i / width) * JoyParticle.SIZE;
      write(heap, record + offset + (i % width) * Float32Array.BYTES_PER_ELEMENT, values[i], path);
    }
  }
  return [at, count];
}
