// The loaded worlds of one instance, and that instance, which is replaced if it traps.
import type { Joysim } from '../index.js';
import type { Cache } from './cache.js';

/** A world that has not been ticked for this long is idle, even if it has not parked. */
const IDLE_MS = 10_000;

interface Kept {
  cache: Cache;
  /** When it becomes idle. */
  busyUntil: number;
}

/** A trap, or a stack overflow, may have left C in the middle of anything. */
function isTrap(error: unknown): boolean {
  return (
    error instanceof WebAssembly.RuntimeError ||
    (error instanceof RangeError && /call stack/i.test(error.message))
  );
}

/** @internal A cache is either here or with the one call that has taken it. */
export class Caches {
  readonly #load: () => Promise<Joysim>;
  readonly #mostIdle: number;
  /** The one that was used longest ago comes first. */
  readonly #kept = new Map<string, Kept>();
  readonly #trapped = new WeakSet<Joysim>();
  #sim: Promise<Joysim> | undefined;

  constructor(load: () => Promise<Joysim>, mostIdle: number) {
    this.#load = load;
    this.#mostIdle = mostIdle;
  }

  instance(): Promise<Joysim> {
    this.#sim ??= Promise.resolve()
      .then(this.#load)
      .catch((error) => {
        this.#sim = undefined;
        throw error;
      });
    return this.#sim;
  }

  hasTrapped(sim: Joysim): boolean {
    return this.#trapped.has(sim);
  }

  /** Nothing of a trapped instance is freed: the garbage collector takes it whole. */
  noteFailure(sim: Joysim, error: unknown): void {
    if (isTrap(error) && !this.#trapped.has(sim)) {
      this.#trapped.add(sim);
      sim.heap.isAbandoned = true;
      this.#sim = undefined;
      this.#kept.clear();
    }
  }

  /** The cache that holds this commit, if there is one, and when it would become idle. */
  take(key: string, token: string | undefined): Kept | undefined {
    const kept = this.#kept.get(key);
    this.#kept.delete(key);
    if (kept && kept.cache.token !== token) {
      this.discard(kept.cache);
      return undefined;
    }
    return kept;
  }

  /** `busyUntil` is left out for a world that has just been ticked, and will be again. */
  keep(key: string, cache: Cache, busyUntil = performance.now() + IDLE_MS): void {
    if (!this.#trapped.has(cache.sim)) {
      this.#kept.set(key, { cache, busyUntil });
    }
    if (this.#kept.size > this.#mostIdle && busyUntil <= performance.now()) {
      this.#evict(this.#mostIdle);
    }
  }

  /** A hook may throw as its runtime goes, but that world has been given up already. */
  discard(cache: Cache): void {
    try {
      if (!this.#trapped.has(cache.sim)) {
        cache.dispose();
      }
    } catch (error) {
      this.noteFailure(cache.sim, error);
    }
  }

  /** Makes room for one more. */
  trim(): void {
    this.#evict(this.#mostIdle);
  }

  clear(): void {
    for (const key of this.#kept.keys()) {
      this.take(key, undefined);
    }
  }

  #evict(most: number): void {
    const now = performance.now();
    const idle = [...this.#kept].filter(([, { busyUntil }]) => busyUntil <= now);
    for (const [key] of idle.slice(0, Math.max(idle.length - most, 0))) {
      this.take(key, undefined);
    }
  }
}
