// The guard: the database is the record, and a loaded world is only a cache of one commit.
import {
  checkCallback,
  checkCount,
  checkFunction,
  checkOptions,
  checkString,
  describe,
  invalid,
  mustBe,
} from '../core/check.js';
import { JoysimError } from '../core/error.js';
import { checkCString } from '../core/fields.js';
import {
  type Joysim,
  type LevelRuntime,
  loadJoysim,
  type PhysicsEvent,
  type PhysicsWorld,
} from '../index.js';
import { type BodyChanges, type BodyState, changesIn } from './bodies.js';
import { Cache, type Commit, checkStored } from './cache.js';
import { Caches } from './caches.js';
import type { DurableDefinition, TickPolicy } from './definition.js';
import { checkRuntimeOptions, type DurableRuntimeOptions } from './level.js';
import { refuseIfNested, runCallback, runHooks } from './nesting.js';
import { Queue, UnderWay } from './queue.js';
import type { Head, Store, StoredWorld } from './store.js';

export interface DurableOptions {
  /** Gives a new instance: the first, and one for each that has trapped. */
  load?: () => Promise<Joysim>;
  /** The entity types, components and systems of the worlds that have a level. */
  runtime?: DurableRuntimeOptions;
  /** How many worlds that are not being ticked stay loaded. Default 32. */
  maxIdleWorlds?: number;
}

export interface WorkContext<Transaction> {
  /** The game's own writes through this commit together with its physics, or not at all. */
  transaction: Transaction;
  /** The instance that the world is in. It may be another in the next call. */
  sim: Joysim;
  /** Null unless the world has a level. It is lent as the world is. */
  runtime: LevelRuntime | null;
  /**
   * The world is ephemeral, and is as it was created: now is the time to fill it. Reads aside, only
   * the first callback after each start is told.
   */
  restarted: boolean;
}

/**
 * Runs once, inside the transaction, and is never retried. If it throws, nothing it did remains.
 * `world` is revoked afterwards, and its step, tick, restore and dispose throw 'busy', as does a nested
 * durable call.
 */
export type Work<Transaction, Result = void> = (
  world: PhysicsWorld,
  context: WorkContext<Transaction>,
) => Result | Promise<Result>;

export interface TickCallbacks<Transaction> {
  before?: Work<Transaction>;
  /** It sees the events of all the tick's steps. */
  after?: Work<Transaction>;
}

/** `moved` and `removed` cover the callbacks as well as the steps, and are decoded only if read. */
export interface TickResult extends BodyChanges {
  stepsRun: number;
  /** From 0 for the top. */
  tier: number;
  /** 'park' means that the timer can stop until the next edit. */
  directive: 'continue' | 'park';
  events: readonly PhysicsEvent[];
  tickCount: number;
  /** Of the tier, in seconds: about when the next tick is worth making. */
  fixedStep: number;
}

type Run<Transaction> = <Result>(work: Work<Transaction, Result>) => Promise<Result>;
type Access = 'read' | 'edit' | 'tick';

/** @internal */
export interface Outcome<Result> extends Omit<Commit, 'write'> {
  result: Result;
}

const OPTION_NAMES = { load: true, runtime: true, maxIdleWorlds: true };
const CALLBACK_NAMES = { before: true, after: true };
const MAX_KEY_LENGTH = 512;

function checkKey(key: unknown): string {
  const { length } = checkString(key, 'key');
  if (length > MAX_KEY_LENGTH) {
    const message = `key must have a length of at most ${MAX_KEY_LENGTH}, got ${length}`;
    throw new JoysimError('limit-exceeded', message, 'key');
  }
  if (length === 0) {
    throw invalid('key', 'must not be empty');
  }
  return checkCString(key, 'key');
}

/** @internal */
export function headOf(key: string, { head }: StoredWorld<unknown>): Head {
  if (!head) {
    throw new JoysimError(
      'unknown-handle',
      `there is no world with the key ${describe(key)}`,
      'key',
    );
  }
  return head;
}

/** Another world's call may have trapped while this one waited. */
function checkInstance({ sim }: Cache): void {
  if (sim.heap.isAbandoned) {
    throw new JoysimError('poisoned', 'the instance trapped during this call; make it again');
  }
}

/** Worlds that live in a store. Calls on one world run in the order in which they were made. */
export class DurableWorlds<Transaction> {
  /** @internal */
  readonly store: Store<Transaction>;
  /** @internal Those that are running. Closing stops them. */
  readonly runners = new Set<{ stop(): Promise<void> }>();
  readonly #caches: Caches;
  readonly #hooks: DurableRuntimeOptions;
  readonly #queues = new Map<string, Queue>();
  readonly #listings = new UnderWay();
  readonly #tokenStem = crypto.getRandomValues(new BigUint64Array(2)).join('-');
  #tokenCount = 0;
  #closing: Promise<void> | undefined;

  /** @internal */
  constructor(store: Store<Transaction>, caches: Caches, hooks: DurableRuntimeOptions) {
    this.store = store;
    this.#caches = caches;
    this.#hooks = hooks;
  }

  /** False, and nothing changes, if the key exists. */
  async create(key: string, definition: DurableDefinition = {}): Promise<boolean> {
    return this.inTurn(key, async () => {
      const { write } = await this.#caches.withInstance((sim) => this.#begin(sim, definition));
      return this.store.transact(key, true, async (stored) => !!write && stored.insert(write));
    });
  }

  /** The keys, in order of their UTF-16 code units. */
  async list(): Promise<string[]> {
    this.checkOpen();
    const keys = this.#listings.add(this.#drain().then(() => this.store.keys()));
    return (await keys).sort();
  }

  /** Looks without changing or waking anything: whatever `look` does is dropped. */
  async read<Result>(key: string, look: Work<Transaction, Result>): Promise<Result> {
    checkFunction(look, 'look');
    // A throw is carried past the guard, which would drop the cache: all there is of an ephemeral world.
    const { result } = await this.#use(key, 'read', async (cache, run) => {
      try {
        return { value: await run(look) };
      } catch (error) {
        this.#caches.noteFailure(cache.sim, error);
        if (cache.sim.heap.isAbandoned) {
          throw error;
        }
        return { error };
      }
    });
    if ('error' in result) {
      throw result.error;
    }
    return result.value;
  }

  /** Every body as of the last commit, in order of slot, without loading the world. */
  async bodies(key: string): Promise<BodyState[]> {
    return this.inTurn(key, () =>
      this.store.transact(key, false, async (stored) => {
        const { bytes } = headOf(key, stored);
        const entries = await stored.entries();
        await this.#open(key, (sim) => checkStored(sim, bytes, entries));
        return changesIn(entries).moved.sort((a, b) => a.slot - b.slot);
      }),
    );
  }

  /** One transaction, and no step. It returns the world to its top tier, and ends any parking. */
  async edit<Result>(key: string, change: Work<Transaction, Result>): Promise<Result> {
    return (await this.editWithChanges(key, change)).result;
  }

  /** @internal `prelude` runs in the edit's turn, before its transaction. */
  async editWithChanges<Result>(
    key: string,
    change: Work<Transaction, Result>,
    prelude?: () => Promise<unknown>,
  ): Promise<Outcome<Result>> {
    checkFunction(change, 'change');
    const work = (cache: Cache, run: Run<Transaction>): Promise<Result> => {
      cache.rouse();
      return run(change);
    };
    return this.#use(key, 'edit', work, prelude);
  }

  /** Replaces the whole policy: what is left out gets its default. The world returns to its top tier. */
  async setTickPolicy(key: string, policy: TickPolicy): Promise<void> {
    const { result: refusal } = await this.#use(key, 'edit', async (cache) => {
      try {
        return cache.setPolicy(policy);
      } catch (error) {
        // Thrown from here, it would cost the cache, which is all there is of an ephemeral world.
        if (error instanceof JoysimError && error.path) {
          return error;
        }
        throw error;
      }
    });
    if (refusal) {
      throw refusal;
    }
  }

  /**
   * One transaction: `before`, the fixed steps that wall time (Unix ms) owes, and then `after`. The
   * first tick, and the first after parking, only starts the clock.
   */
  async tick(
    key: string,
    nowMs: number,
    game: TickCallbacks<Transaction> = {},
  ): Promise<TickResult> {
    checkOptions(game, CALLBACK_NAMES, 'game');
    const { before, after } = game;
    checkCallback(before, 'before');
    checkCallback(after, 'after');
    if (typeof nowMs !== 'number' || !(nowMs >= 0 && nowMs <= Number.MAX_SAFE_INTEGER)) {
      throw mustBe('nowMs', 'a number from 0 to 2^53', nowMs);
    }
    const {
      result,
      changes: entries,
      status,
    } = await this.#use(key, 'tick', async (cache, run) => {
      if (before) {
        await run(before);
      }
      runHooks(() => cache.tick(nowMs));
      const { events, tickCount } = cache.world;
      if (after) {
        await run(after);
      }
      return { events, tickCount };
    });
    let changes: BodyChanges | undefined;
    const decoded = (): BodyChanges => {
      changes ??= changesIn(entries);
      return changes;
    };
    return {
      stepsRun: status.stepsRun,
      tier: status.tier,
      directive: status.parked ? 'park' : 'continue',
      events: result.events,
      tickCount: result.tickCount,
      fixedStep: status.fixedStep,
      get moved() {
        return decoded().moved;
      },
      get removed() {
        return decoded().removed;
      },
    };
  }

  /** Does nothing if there is no such world. It works on a damaged one too. */
  async remove(key: string): Promise<void> {
    return this.inTurn(key, async () => {
      await this.store.transact(key, true, (stored) => stored.remove());
      this.#caches.take(key, undefined);
    });
  }

  /** Stops its runners, waits for the calls that have been made, and closes the store. Safe to repeat. */
  async close(): Promise<void> {
    refuseIfNested();
    const stops = [...this.runners].map((runner) => runner.stop());
    this.#closing ??= Promise.allSettled([...stops, this.#drain(), this.#listings.drain()]).then(
      () => {
        this.#caches.clear();
        return this.store.close();
      },
    );
    return this.#closing;
  }

  /** @internal */
  checkOpen(): void {
    refuseIfNested();
    if (this.#closing) {
      throw new JoysimError('disposed', 'these durable worlds have been closed');
    }
  }

  #drain(): Promise<unknown> {
    return Promise.all([...this.#queues.values()].map((queue) => queue.drain()));
  }

  /** @internal */
  async inTurn<Result>(key: string, task: () => Promise<Result>): Promise<Result> {
    this.checkOpen();
    const queue = this.#queues.get(checkKey(key)) ?? new Queue();
    this.#queues.set(key, queue);
    try {
      return await queue.add(task);
    } finally {
      if (queue.isEmpty) {
        this.#queues.delete(key);
      }
    }
  }

  /** A new world's first commit. */
  #begin(sim: Joysim, definition: DurableDefinition): Commit {
    const cache = runHooks(() => Cache.create(sim, definition, this.#hooks));
    try {
      const { bodyRows, ephemeral } = cache.status;
      if (bodyRows && (ephemeral || !this.store.hasRows)) {
        throw invalid('bodyRows', 'needs a mirrored world in a store that has SQL');
      }
      return this.#commit(cache, true);
    } catch (error) {
      this.#caches.noteFailure(sim, error);
      throw error;
    } finally {
      this.#caches.discard(cache);
    }
  }

  #commit(cache: Cache, isFirst: boolean): Commit {
    checkInstance(cache);
    return runHooks(() => cache.commit(`${this.#tokenStem}-${this.#tokenCount++}`, isFirst));
  }

  async #recover(key: string, stored: StoredWorld<Transaction>): Promise<Cache> {
    const { bytes } = headOf(key, stored);
    const entries = await stored.entries();
    this.#caches.trim();
    return this.#open(key, (sim) => Cache.recover(sim, bytes, entries, this.#hooks));
  }

  /** Names the world in an error about its stored bytes. */
  async #open<Result>(key: string, work: (sim: Joysim) => Result): Promise<Result> {
    try {
      return await this.#caches.withInstance((sim) => runHooks(() => work(sim)));
    } catch (error) {
      if (error instanceof JoysimError) {
        error.message = `the world ${describe(key)} cannot be opened: ${error.message}`;
      }
      throw error;
    }
  }

  #lender(cache: Cache, access: Access, transaction: Transaction): Run<Transaction> {
    return async (work) => {
      const restarted = cache.isNew && cache.status.ephemeral;
      cache.isNew &&= access === 'read';
      const loan = cache.lend();
      const context = { transaction, sim: cache.sim, runtime: loan.runtime, restarted };
      try {
        const result = await runCallback(() => work(loan.world, context));
        checkInstance(cache);
        return result;
      } finally {
        loan.revoke();
      }
    };
  }

  /** The cache is out of the table from the start of the work until the commit is known to hold. */
  #use<Result>(
    key: string,
    access: Access,
    work: (cache: Cache, run: Run<Transaction>) => Promise<Result>,
    prelude?: () => Promise<unknown>,
  ): Promise<Outcome<Result>> {
    return this.inTurn(key, async () => {
      if (prelude) {
        await prelude();
      }
      let cache: Cache | undefined;
      let busyUntil: number | undefined;
      try {
        const { token, ...outcome } = await this.store.transact(
          key,
          access !== 'read',
          async (stored) => {
            const kept = this.#caches.take(key, stored.head?.token);
            cache = kept?.cache ?? (await this.#recover(key, stored));
            checkInstance(cache);
            cache.open();
            const result = await work(cache, this.#lender(cache, access, stored.transaction));
            const token = headOf(key, stored).token;
            if (access === 'read') {
              const { status } = cache;
              const hasChanged = runHooks(cache.shut.bind(cache));
              busyUntil = kept?.busyUntil ?? 0;
              return { result, changes: [], status, token: hasChanged ? null : token };
            }
            const { write, changes, status } = this.#commit(cache, false);
            if (write) {
              await stored.update(write);
            }
            busyUntil = access === 'edit' ? (kept?.busyUntil ?? 0) : status.parked ? 0 : undefined;
            return { result, changes, status, token: write?.token ?? token };
          },
        );
        if (cache && token !== null) {
          cache.token = token;
          this.#caches.keep(key, cache, busyUntil);
          cache = undefined;
        }
        return outcome;
      } catch (error) {
        if (cache) {
          this.#caches.noteFailure(cache.sim, error);
        }
        throw error;
      } finally {
        if (cache) {
          this.#caches.discard(cache);
        }
      }
    });
  }
}

/** Loads its own instance, so that it can replace one that has trapped. */
export async function openDurableWorlds<Transaction>(
  store: Store<Transaction>,
  options: DurableOptions = {},
): Promise<DurableWorlds<Transaction>> {
  if (typeof store?.transact !== 'function') {
    throw mustBe('store', 'a store, such as `await sqliteStore(path)` gives', store);
  }
  checkOptions(options, OPTION_NAMES, 'options');
  const { load = loadJoysim, runtime = {}, maxIdleWorlds = 32 } = options;
  checkFunction(load, 'load');
  const caches = new Caches(() => load(), checkCount(maxIdleWorlds, 'maxIdleWorlds'));
  checkRuntimeOptions(await caches.instance(), runtime);
  return new DurableWorlds(store, caches, { ...runtime });
}
