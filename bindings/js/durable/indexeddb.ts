// joysim/durable/indexeddb
//
// IndexedDB commits by itself at any await that is not its own. So a transaction here only notes its
// writes, and makes them all at its end, once it has checked that the world's record is still the
// one that it read.
import { type IDBPDatabase, type IDBPTransaction, openDB } from 'idb';
import { checkChoice, checkOptions, checkString, describe, invalid } from '../core/check.js';
import { JoysimError } from '../core/error.js';
import type { Head, Store, StoredWorld, Write } from './store.js';

/** A game's own values, each under a name, apart for each world and removed with it. */
export interface IndexedDbTransaction {
  /** Undefined if there is none. */
  get(name: string): Promise<unknown>;
  /** The value is copied, as by structuredClone. */
  put(name: string, value: unknown): void;
  delete(name: string): void;
}

export interface IndexedDbOptions {
  /** With 'strict' every commit waits for the disk, and so outlasts a loss of power. Default 'relaxed'. */
  durability?: 'relaxed' | 'strict';
}

interface WorldRecord extends Head {
  /** It also rises with a commit of values alone, which leaves the token as it is. */
  generation: number;
  parked: boolean;
}

type Writing = IDBPTransaction<unknown, string[], 'readwrite'>;

const OPTION_NAMES = { durability: true };
const DURABILITIES = { relaxed: 'relaxed', strict: 'strict' } as const;

const SCHEMA_VERSION = 1;
/** The first is by key, the second by [key, generation] and the third by [key, name]. */
const STORES = ['worlds', 'log', 'values'];

/** An array sorts after any number or string. */
const allOf = (key: string): IDBKeyRange => IDBKeyRange.bound([key], [key, []]);

const asBytes = (value: unknown): Uint8Array =>
  value instanceof Uint8Array ? value : new Uint8Array(0);

function copyOf(value: unknown): unknown {
  try {
    return structuredClone(value);
  } catch (cause) {
    throw Object.assign(invalid('value', `cannot be stored: ${(cause as Error).message}`), {
      cause,
    });
  }
}

class BufferedWorld implements StoredWorld<IndexedDbTransaction> {
  readonly head: Head | null;
  readonly #database: IDBPDatabase;
  readonly #key: string;
  readonly #record: WorldRecord | undefined;
  /** Undefined deletes. */
  readonly #values = new Map<string, unknown>();
  #write: Write | 'removal' | undefined;
  #isOver = false;

  readonly transaction: IndexedDbTransaction = {
    get: async (name) =>
      this.#values.has(this.#checkName(name))
        ? structuredClone(this.#values.get(name))
        : this.#database.get('values', [this.#key, name]),
    put: (name, value) => {
      this.#values.set(this.#checkName(name), copyOf(value));
    },
    delete: (name) => {
      this.#values.set(this.#checkName(name), undefined);
    },
  };

  constructor(database: IDBPDatabase, key: string, record: WorldRecord | undefined) {
    this.#database = database;
    this.#key = key;
    this.#record = record;
    this.head =
      record === undefined ? null : { token: String(record?.token), bytes: asBytes(record?.bytes) };
  }

  async entries(): Promise<Uint8Array[]> {
    const reading = this.#database.transaction(['worlds', 'log']);
    const [record, entries] = await Promise.all([
      reading.objectStore('worlds').get(this.#key),
      reading.objectStore('log').getAll(allOf(this.#key)),
    ]);
    this.#checkUnchanged(record);
    return entries.map(asBytes);
  }

  async insert(write: Write): Promise<boolean> {
    this.#write = this.head ? undefined : write;
    return !this.head;
  }

  async update(write: Write): Promise<void> {
    this.#write = write;
  }

  async remove(): Promise<void> {
    this.#write = 'removal';
  }

  end(): void {
    this.#isOver = true;
  }

  async flush(options: IDBTransactionOptions): Promise<void> {
    if (!this.#write && this.#values.size === 0) {
      return;
    }
    const writing = this.#database.transaction(STORES, 'readwrite', options);
    const work = async (): Promise<void> => {
      this.#checkUnchanged(await writing.objectStore('worlds').get(this.#key));
      const requests: Promise<unknown>[] = [];
      try {
        for (const request of this.#requests(writing)) {
          requests.push(request);
        }
      } catch (error) {
        writing.abort();
        await Promise.allSettled(requests);
        throw error;
      }
      await Promise.all(requests);
    };
    const outcomes = await Promise.allSettled([work(), writing.done]);
    for (const outcome of outcomes) {
      if (outcome.status === 'rejected') {
        throw outcome.reason;
      }
    }
  }

  *#requests(writing: Writing): Generator<Promise<unknown>> {
    const [worlds, log, values] = STORES.map((name) => writing.objectStore(name));
    const key = this.#key;
    const write = this.#write;
    const generation = (this.#record?.generation ?? 0) + 1;
    if (write === 'removal') {
      yield* [worlds.delete(key), log.delete(allOf(key)), values.delete(allOf(key))];
    } else if (write) {
      yield worlds.put(
        { token: write.token, bytes: write.bytes, parked: write.parked, generation },
        key,
      );
      if (write.replacesLog) {
        yield log.delete(allOf(key));
      }
      if (write.entry) {
        yield log.put(write.entry, [key, generation]);
      }
    } else {
      yield worlds.put({ ...this.#record, generation }, key);
    }
    for (const [name, value] of this.#values) {
      yield value === undefined ? values.delete([key, name]) : values.put(value, [key, name]);
    }
  }

  #checkName(name: string): string {
    if (this.#isOver) {
      throw new JoysimError('disposed', 'the transaction has ended');
    }
    return checkString(name, 'name');
  }

  #checkUnchanged(record: WorldRecord | undefined): void {
    if (record?.token !== this.#record?.token || record?.generation !== this.#record?.generation) {
      throw new JoysimError(
        'conflict',
        'another page has written this world meanwhile; make the call again',
      );
    }
  }
}

class IndexedDbStore implements Store<IndexedDbTransaction> {
  readonly hasRows = false;
  readonly #database: IDBPDatabase;
  readonly #underWay = new Set<Promise<unknown>>();
  readonly #options: IDBTransactionOptions;
  #isClosed = false;

  /** A page that upgrades or deletes the database would otherwise wait until this one had gone. */
  constructor(database: IDBPDatabase, options: IDBTransactionOptions) {
    this.#database = database;
    this.#options = options;
    database.addEventListener('versionchange', () => this.close());
    database.addEventListener('close', () => this.close());
  }

  /** Pages take turns at a world through a Web Lock, where there are such: in a secure context. */
  async transact<Result>(
    key: string,
    writes: boolean,
    work: (world: StoredWorld<IndexedDbTransaction>) => Promise<Result>,
  ): Promise<Result> {
    const database = this.#open();
    const run = async (): Promise<Result> => {
      const world = new BufferedWorld(database, key, await database.get('worlds', key));
      const result = await work(world).finally(() => world.end());
      if (writes) {
        await world.flush(this.#options);
      }
      return result;
    };
    const done =
      navigator.locks?.request(JSON.stringify(['joysim', database.name, key]), run) ?? run();
    this.#underWay.add(done);
    return done.finally(() => this.#underWay.delete(done));
  }

  async keys(): Promise<string[]> {
    return (await this.#open().getAllKeys('worlds')) as string[];
  }

  /** Pages have no leases: each ticks all that is not parked. */
  async share(_host: string, leaseMs: number): Promise<string[]> {
    const { store } = this.#open().transaction('worlds');
    const [keys, records] = await Promise.all([store.getAllKeys(), store.getAll()]);
    return leaseMs > 0 ? (keys as string[]).filter((_, i) => !records[i]?.parked) : [];
  }

  async claim(_key: string, host: string): Promise<string> {
    return host;
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    await Promise.allSettled(this.#underWay);
    this.#database.close();
  }

  #open(): IDBPDatabase {
    if (this.#isClosed) {
      throw new JoysimError('disposed', 'the store has been closed');
    }
    return this.#database;
  }
}

/** Opens or makes the database of this name, which is joysim's alone. */
export async function indexedDbStore(
  name = 'joysim',
  options: IndexedDbOptions = {},
): Promise<Store<IndexedDbTransaction>> {
  checkOptions(options, OPTION_NAMES, 'options');
  const durability = checkChoice(options.durability ?? 'relaxed', DURABILITIES, 'durability');
  const database = await openDB(checkString(name, 'name'), SCHEMA_VERSION, {
    upgrade(made) {
      for (const store of STORES) {
        made.createObjectStore(store);
      }
    },
  }).catch((error) => {
    throw error.name === 'VersionError'
      ? new JoysimError(
          'invalid-save',
          `the database ${describe(name)} is of a later version of joysim`,
        )
      : error;
  });
  if (!STORES.every((store) => database.objectStoreNames.contains(store))) {
    database.close();
    throw invalid('name', `is that of a database that is not joysim's: ${describe(name)}`);
  }
  return new IndexedDbStore(database, { durability });
}
