// Timers for many worlds, shared out among hosts.
import { checkCallback, checkCount, checkOptions, mustBe } from '../core/check.js';
import { JoysimError } from '../core/error.js';
import { checkCString } from '../core/fields.js';
import type { PhysicsWorld } from '../index.js';
import { type BodyChanges, changesIn } from './bodies.js';
import { refuseIfNested } from './nesting.js';
import { UnderWay } from './queue.js';
import { DurableWorlds, headOf, type TickResult, type Work, type WorkContext } from './worlds.js';

type KeyedWork<Transaction> = (
  world: PhysicsWorld,
  context: WorkContext<Transaction> & { key: string },
) => void | Promise<void>;

export interface RunnerOptions<Transaction> {
  /** As in a tick, and told the world's key. */
  before?: KeyedWork<Transaction>;
  after?: KeyedWork<Transaction>;
  /** After each tick's commit. */
  onTick?(key: string, result: TickResult): void;
  /** After the commit of each of the runner's edits. */
  onEdit?(key: string, changes: BodyChanges): void;
  /** A tick that fails is tried again a second later. `key` is null for leases. Default: logs it. */
  onError?(error: unknown, key: string | null): void;
  /** Its name among the hosts of the store, such as its address. Default: a random one. */
  host?: string;
  /** How long after it falls silent its worlds are taken over. At least 100; default 5,000. */
  leaseMs?: number;
}

const CALLBACKS = ['before', 'after', 'onTick', 'onEdit', 'onError'] as const;
const OPTION_NAMES = Object.fromEntries(
  [...CALLBACKS, 'host', 'leaseMs'].map((name) => [name, true]),
);
const RETRY_MS = 1000;
const RENEWALS_A_LEASE = 4;

interface Timer {
  /** None while its tick is under way. */
  handle?: ReturnType<typeof setTimeout>;
  /** When the next tick is due, by performance.now(). */
  due: number;
  /** When it was last asked to run. A tick or a renewal that began before that cannot stop it. */
  wokenAt: number;
}

/** Ticks its share of a store's worlds until they park. */
export class DurableRunner<Transaction> {
  readonly host: string;
  readonly #worlds: DurableWorlds<Transaction>;
  readonly #options: RunnerOptions<Transaction>;
  readonly #leaseMs: number;
  readonly #timers = new Map<string, Timer>();
  readonly #underWay = new UnderWay();
  #renewal: ReturnType<typeof setTimeout> | undefined;
  #moment = 0;
  #stopping: Promise<void> | undefined;

  /** @internal */
  constructor(worlds: DurableWorlds<Transaction>, options: RunnerOptions<Transaction>) {
    const { host = crypto.getRandomValues(new BigUint64Array(1)).join(), leaseMs = 5000 } = options;
    if (checkCount(leaseMs, 'leaseMs') < 100 || leaseMs >= 2 ** 31) {
      throw mustBe('leaseMs', 'from 100 to 2^31 - 1', leaseMs);
    }
    this.host = checkCString(host, 'host');
    this.#worlds = worlds;
    this.#options = options;
    this.#leaseMs = leaseMs;
  }

  /** The keys of the worlds whose timers it has now. */
  get running(): string[] {
    return [...this.#timers.keys()];
  }

  /** A player's edit. It starts the timer first, unless another host has the world. */
  async edit<Result>(key: string, change: Work<Transaction, Result>): Promise<Result> {
    this.#checkRunning();
    let host: string | undefined;
    const { result, changes, status } = await this.#underWay.add(
      this.#worlds.editWithChanges(key, change, async () => {
        host = await this.#wake(key);
      }),
    );
    if (host === this.host) {
      this.#start(key);
      this.#hurry(key, 1000 * status.fixedStep);
    }
    this.#tell(key, () => this.#options.onEdit?.(key, changesIn(changes)));
    return result;
  }

  /**
   * For a viewer who connects: starts the timer, and leaves the tier and the count toward parking
   * alone. Gives the host that ticks the world, which is where to send its players.
   */
  async watch(key: string): Promise<string> {
    this.#checkRunning();
    return this.#underWay.add(this.#worlds.inTurn(key, () => this.#wake(key)));
  }

  /** Waits for the ticks and edits that are under way, and gives up its leases. Safe to repeat. */
  async stop(): Promise<void> {
    refuseIfNested();
    clearTimeout(this.#renewal);
    for (const key of this.running) {
      this.#halt(key);
    }
    this.#stopping ??= this.#underWay.drain().then(async () => {
      await this.#worlds.store.share(this.host, 0).finally(() => this.#worlds.runners.delete(this));
    });
    return this.#stopping;
  }

  /** @internal */
  async begin(): Promise<void> {
    this.#worlds.runners.add(this);
    try {
      await this.#underWay.add(this.#renew());
    } catch (error) {
      this.#worlds.runners.delete(this);
      throw error;
    }
    this.#planRenewal();
  }

  #checkRunning(): void {
    refuseIfNested();
    if (this.#stopping) {
      throw new JoysimError('disposed', 'the runner has been stopped');
    }
  }

  /** Gives the world's host, and starts the timer if that is this one. */
  async #wake(key: string): Promise<string> {
    const { store } = this.#worlds;
    let { host } = this;
    if (!this.#timers.has(key)) {
      await store.transact(key, false, async (stored) => headOf(key, stored));
      host = await store.claim(key, host, this.#leaseMs);
    }
    if (host === this.host) {
      this.#start(key);
    }
    return host;
  }

  async #renew(): Promise<void> {
    const began = this.#moment++;
    const own = new Set(await this.#worlds.store.share(this.host, this.#leaseMs));
    for (const [key, { wokenAt }] of this.#timers) {
      if (!own.has(key) && wokenAt < began) {
        this.#halt(key);
      }
    }
    for (const key of own) {
      if (!this.#timers.has(key)) {
        this.#start(key);
      }
    }
  }

  #planRenewal(): void {
    const renew = (): Promise<void> =>
      this.#renew()
        .catch((error) => this.#report(error, null))
        .finally(() => this.#planRenewal());
    if (!this.#stopping) {
      this.#renewal = setTimeout(
        () => this.#underWay.add(renew()),
        this.#leaseMs / RENEWALS_A_LEASE,
      );
    }
  }

  #start(key: string): void {
    const running = this.#timers.get(key);
    if (running) {
      running.wokenAt = this.#moment++;
    } else if (!this.#stopping) {
      const timer = { due: performance.now(), wokenAt: this.#moment++ };
      this.#timers.set(key, timer);
      this.#plan(key, timer, 0);
    }
  }

  /** The next tick may have been planned for a slower tier. */
  #hurry(key: string, withinMs: number): void {
    const timer = this.#timers.get(key);
    const now = performance.now();
    if (timer?.handle !== undefined && timer.due > now + withinMs) {
      clearTimeout(timer.handle);
      timer.due = now;
      this.#plan(key, timer, 0);
    }
  }

  #halt(key: string): void {
    clearTimeout(this.#timers.get(key)?.handle);
    this.#timers.delete(key);
  }

  /** Each tick is due a step after the last was, so that lateness does not add up. */
  #plan(key: string, timer: Timer, afterMs: number): void {
    const now = performance.now();
    timer.due = Math.max(timer.due + afterMs, now);
    timer.handle = setTimeout(
      () => this.#underWay.add(this.#tick(key, timer)),
      Math.ceil(timer.due - now),
    );
  }

  async #tick(key: string, timer: Timer): Promise<void> {
    const began = this.#moment++;
    timer.handle = undefined;
    const keyed = (work: KeyedWork<Transaction> | undefined): Work<Transaction> | undefined =>
      work && ((world, context) => work(world, { ...context, key }));
    const { before, after, onTick } = this.#options;
    let waitMs = RETRY_MS;
    let isDone = false;
    try {
      const result = await this.#worlds.tick(key, Date.now(), {
        before: keyed(before),
        after: keyed(after),
      });
      waitMs = 1000 * result.fixedStep;
      isDone = result.directive === 'park';
      this.#tell(key, () => onTick?.(key, result));
    } catch (error) {
      isDone =
        error instanceof JoysimError && error.code === 'unknown-handle' && error.path === 'key';
      if (!isDone) {
        this.#report(error, key);
      }
    }
    if (this.#timers.get(key) !== timer) {
      return;
    }
    if (isDone && timer.wokenAt < began) {
      this.#halt(key);
    } else {
      this.#plan(key, timer, waitMs);
    }
  }

  #tell(key: string, listener: () => void): void {
    try {
      listener();
    } catch (error) {
      this.#report(error, key);
    }
  }

  #report(error: unknown, key: string | null): void {
    try {
      (this.#options.onError ?? console.error)(error, key);
    } catch (second) {
      console.error(second);
    }
  }
}

/** Starts the timers of this host's share of the worlds that are not parked. */
export async function runDurableWorlds<Transaction>(
  worlds: DurableWorlds<Transaction>,
  options: RunnerOptions<Transaction> = {},
): Promise<DurableRunner<Transaction>> {
  if (!(worlds instanceof DurableWorlds)) {
    throw mustBe('worlds', 'what openDurableWorlds gives', worlds);
  }
  worlds.checkOpen();
  checkOptions(options, OPTION_NAMES, 'options');
  for (const name of CALLBACKS) {
    checkCallback(options[name], name);
  }
  const runner = new DurableRunner(worlds, { ...options });
  await runner.begin();
  return runner;
}
