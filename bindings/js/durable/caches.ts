// The loaded worlds of one instance, and that instance, which is replaced if it traps.
import { invalid, mustBe } from '../core/check.js';
import type { Joysim } from '../index.js';
import type { Cache } from './cache.js';

/** A world that has not been ticked for this long is idle, even if it has not parked. */
const IDLE_MS = 10_000;

interface Kept {
  cache: Cache;
  /** When it becomes idle. */
  busyUntil: number;
}

/** How far a game may have wrapped a trap in errors of its own. */
const MAX_CAUSES = 8;

/** A trap, or a stack overflow, may have left C in the middle of anything. */
function isTrap(error: unknown, depth = 0): boolean {
  return (
    error instanceof WebAssembly.RuntimeError ||
    (error instanceof RangeError && /call stack/i.test(error.message)) ||
    (error instanceof Error && depth < MAX_CAUSES && isTrap(error.cause, depth + 1))
  );
}

function checkInstance(sim: Joysim): Joysim {
  if (!sim?.heap) {
    throw mustBe('load', 'a function that gives what loadJoysim does', sim);
  }
  if (sim.heap.isAbandoned) {
    throw invalid('load', 'must give a new instance, and gave one that has trapped');
  }
  return sim;
}

/** @internal A cache is either here or with the one call that has taken it. */
export class Caches {
  readonly #load: () => Promise<Joysim>;
  readonly #mostIdle: number;
  /** The one that was used longest ago comes first. */
  readonly #kept = new Map<string, Kept>();
  #sim: Promise<Joysim> | undefined;

  constructor(load: () => Promise<Joysim>, mostIdle: number) {
    this.#load = load;
    this.#mostIdle = mostIdle;
  }

  instance(): Promise<Joysim> {
    this.#sim ??= Promise.resolve()
      .then(this.#load)
      .then(checkInstance)
      .catch((error) => {
        this.#sim = undefined;
        throw error;
      });
    return this.#sim;
  }

  /** For work on the instance that no cache of this table is part of. */
  async withInstance<Result>(work: (sim: Joysim) => Result): Promise<Result> {
    const sim = await this.instance();
    try {
      return work(sim);
    } catch (error) {
      this.noteFailure(sim, error);
      throw error;
    }
  }

  /** Nothing of a trapped instance is freed: the garbage collector takes it whole. */
  noteFailure(sim: Joysim, error: unknown): void {
    if (isTrap(error) && !sim.heap.isAbandoned) {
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
    if (!cache.sim.heap.isAbandoned) {
      this.#kept.set(key, { cache, busyUntil });
    }
    if (this.#kept.size > this.#mostIdle && busyUntil <= performance.now()) {
      this.trim();
    }
  }

  /** A hook may throw as its runtime goes, but that world has been given up already. */
  discard(cache: Cache): void {
    try {
      if (!cache.sim.heap.isAbandoned) {
        cache.dispose();
      }
    } catch (error) {
      this.noteFailure(cache.sim, error);
    }
  }

  clear(): void {
    for (const key of this.#kept.keys()) {
      this.take(key, undefined);
    }
  }

  /** Lets go of the idle worlds that are too many. */
  trim(): void {
    const now = performance.now();
    const idle = [...this.#kept].filter(([, { busyUntil }]) => busyUntil <= now);
    for (const [key] of idle.slice(0, Math.max(idle.length - this.#mostIdle, 0))) {
      this.take(key, undefined);
    }
  }
}
