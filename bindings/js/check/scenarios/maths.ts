import type { Joysim, JoysimMath } from '../../index.js';
import { mix, Random } from '../random.js';

const EDGES = [0, -0, 1, -1, Math.PI, Number.MIN_VALUE, Number.MAX_VALUE, Infinity, -Infinity, NaN];
const SCALES = [1e-300, 1e-9, 0.01, 1, 1, 1, 4, 4, 30, 700, 1e6, 1e22, 1e300];

/** A function ignores the arguments that it has no use for. */
type Calls = Record<keyof JoysimMath, (a: number, b: number, c: number) => number | number[]>;

/** 64 bits over the bits of doubles. All NaNs count as one, since JavaScript cannot tell them apart. */
class Digest {
  readonly #bytes = new DataView(new ArrayBuffer(8));
  #high = 1;
  #low = 2;

  add(value: number): void {
    if (Number.isNaN(value)) {
      this.#bytes.setUint32(0, 0x7ff80000);
      this.#bytes.setUint32(4, 0);
    } else {
      this.#bytes.setFloat64(0, value);
    }
    this.#high = mix((this.#high ^ this.#bytes.getUint32(0)) + this.#low);
    this.#low = mix((this.#low ^ this.#bytes.getUint32(4)) + this.#high);
  }

  get hash(): string {
    return [this.#high, this.#low].map((word) => word.toString(16).padStart(8, '0')).join('');
  }
}

/** Every function of sim.math once a step, on ordinary, tiny, huge and special arguments. */
export function maths({ math }: Joysim, steps: number): string {
  const calls: Calls = { ...math, powi: (base, exponent) => math.powi(base, (exponent % 64) | 0) };
  const names = Object.keys(calls).sort() as (keyof Calls)[];
  const random = new Random(5);
  const argument = () =>
    random.below(16) === 0
      ? EDGES[random.below(EDGES.length)]
      : random.between(-0.5, 1) * SCALES[random.below(SCALES.length)];
  const digest = new Digest();
  for (let step = 0; step < steps; step++) {
    for (const name of names) {
      for (const value of [calls[name](argument(), argument(), argument())].flat()) {
        digest.add(value);
      }
    }
  }
  return digest.hash;
}
