import type { Vec3 } from '../index.js';

const WORD = 0x100000000;

/** Scrambles 32 bits, one to one. */
export function mix(word: number): number {
  const once = Math.imul(word ^ (word >>> 16), 0x85ebca6b);
  const twice = Math.imul(once ^ (once >>> 13), 0xc2b2ae35);
  return (twice ^ (twice >>> 16)) >>> 0;
}

/** Seeded numbers, from arithmetic that every JavaScript engine must do alike. */
export class Random {
  readonly #bits = new DataView(new ArrayBuffer(4));
  #state: number;

  constructor(seed: number) {
    this.#state = seed;
  }

  between(low: number, high: number): number {
    this.#state = (this.#state + 0x9e3779b9) | 0;
    return low + ((high - low) * mix(this.#state)) / WORD;
  }

  /** A whole number from 0 to count - 1. */
  below(count: number): number {
    return Math.floor(this.between(0, count));
  }

  vector(reach: number): Vec3 {
    return [this.between(-reach, reach), this.between(-reach, reach), this.between(-reach, reach)];
  }

  /**
   * Makes every later number depend on a world's hash. A difference in state then lasts to the end
   * of a scenario, even if the body that had it comes to rest or is removed.
   */
  stir(hash: string): void {
    this.#state ^= Number.parseInt(hash.slice(-8), 16);
  }

  /** The same for an answer that is no part of the state: a query's, or an event. */
  absorb(...values: number[]): void {
    for (const value of values) {
      this.#bits.setFloat32(0, value);
      this.#state = mix(this.#state ^ this.#bits.getUint32(0)) | 0;
    }
  }
}
