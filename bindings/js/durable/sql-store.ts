// A store on any SQL database that a driver can give transactions of.
import { JoysimError } from '../core/error.js';
import type { BodyState } from './bodies.js';
import { UnderWay } from './queue.js';
import { claim, share } from './sql-leases.js';
import { type Connection, prepareSchema, type Types } from './sql-schema.js';
import type { Head, Store, StoredWorld, Write } from './store.js';

/** @internal A 'sole' transaction writes, and runs alone among all such. */
export type Mode = 'read' | 'write' | 'sole';

/** @internal */
export interface Session<Transaction> extends Connection {
  readonly transaction: Transaction;
  writeRows(key: string, bodies: readonly BodyState[]): void | Promise<void>;
}

/** @internal */
export interface Driver<Transaction> {
  readonly types: Types;
  /** Ends a SELECT whose row the transaction will write. */
  readonly forUpdate: string;
  /** An expression for Unix time in ms. */
  readonly now: string;
  /** Commits if `work` returns, unless it only reads. */
  transact<Result>(
    mode: Mode,
    work: (session: Session<Transaction>) => Promise<Result>,
  ): Promise<Result>;
  close(): Promise<void>;
}

/** A database that is loose about types may have anything in a damaged row. */
function asBytes(value: unknown): Uint8Array {
  return ArrayBuffer.isView(value) ? (value as Uint8Array) : new Uint8Array(0);
}

class SqlWorld<Transaction> implements StoredWorld<Transaction> {
  readonly #session: Session<Transaction>;
  readonly #key: string;
  readonly #generation: number;
  readonly head: Head | null;

  constructor(session: Session<Transaction>, key: string, row: HeadRow | undefined) {
    this.#session = session;
    this.#key = key;
    this.#generation = Number(row?.generation ?? 0) + 1;
    this.head = row ? { token: String(row.token), bytes: asBytes(row.head) } : null;
    if (!Number.isSafeInteger(this.#generation)) {
      this.head = { token: '', bytes: asBytes(null) };
    }
  }

  get transaction(): Transaction {
    return this.#session.transaction;
  }

  async entries(): Promise<Uint8Array[]> {
    const rows = await this.#session.query<{ generation: unknown; entry: unknown }>(
      'SELECT generation, entry FROM joysim_log WHERE world = $1 ORDER BY generation',
      [this.#key],
    );
    // The next entry would be filed before one that is later than its head, so that counts as damaged.
    return rows.map((row) => asBytes(Number(row.generation) < this.#generation ? row.entry : null));
  }

  async insert(write: Write): Promise<boolean> {
    const inserted = await this.#session.query(
      'INSERT INTO joysim_worlds VALUES ($1, $2, $3, $4, $5) ON CONFLICT DO NOTHING RETURNING world',
      [this.#key, this.#generation, write.token, Number(write.parked), write.bytes],
    );
    if (inserted.length > 0) {
      await this.#delete('joysim_bodies');
      await this.#writeLog(write);
    }
    return inserted.length > 0;
  }

  async update(write: Write): Promise<void> {
    await this.#session.query(
      'UPDATE joysim_worlds SET generation = $1, token = $2, parked = $3, head = $4 WHERE world = $5',
      [this.#generation, write.token, Number(write.parked), write.bytes, this.#key],
    );
    if (write.entry || write.rows) {
      await this.#writeLog(write);
    }
  }

  /**
   * Without a head nothing is locked, and any rows may be those of a world that another host has
   * just made. A lease goes at its host's next renewal.
   */
  async remove(): Promise<void> {
    for (const table of this.head ? ['joysim_worlds', 'joysim_log', 'joysim_bodies'] : []) {
      await this.#delete(table);
    }
  }

  async #delete(table: string): Promise<void> {
    await this.#session.query(`DELETE FROM ${table} WHERE world = $1`, [this.#key]);
  }

  async #writeLog({ entry, replacesLog, rows }: Write): Promise<void> {
    const session = this.#session;
    const key = this.#key;
    if (replacesLog) {
      await this.#delete('joysim_log');
    }
    if (entry) {
      await session.query('INSERT INTO joysim_log VALUES ($1, $2, $3)', [
        key,
        this.#generation,
        entry,
      ]);
    }
    for (const slot of rows?.freed ?? []) {
      await session.query('DELETE FROM joysim_bodies WHERE world = $1 AND slot = $2', [key, slot]);
    }
    if (rows?.changed.length) {
      await session.writeRows(key, rows.changed);
    }
  }
}

interface HeadRow {
  generation: unknown;
  token: unknown;
  head: unknown;
}

class SqlStore<Transaction> implements Store<Transaction> {
  readonly hasRows = true;
  readonly #driver: Driver<Transaction>;
  readonly #selectToRead = 'SELECT generation, token, head FROM joysim_worlds WHERE world = $1';
  readonly #selectToWrite: string;
  readonly #underWay = new UnderWay();
  #closing: Promise<void> | undefined;

  constructor(driver: Driver<Transaction>) {
    this.#driver = driver;
    this.#selectToWrite = this.#selectToRead + driver.forUpdate;
  }

  transact<Result>(
    key: string,
    writes: boolean,
    work: (world: StoredWorld<Transaction>) => Promise<Result>,
  ): Promise<Result> {
    return this.#transact(writes ? 'write' : 'read', async (session) => {
      const [row] = await session.query<HeadRow>(
        writes ? this.#selectToWrite : this.#selectToRead,
        [key],
      );
      return work(new SqlWorld(session, key, row));
    });
  }

  keys(): Promise<string[]> {
    return this.#transact('read', async (session) =>
      (await session.query<{ world: string }>('SELECT world FROM joysim_worlds')).map(
        ({ world }) => world,
      ),
    );
  }

  share(host: string, leaseMs: number): Promise<string[]> {
    return this.#transact('sole', async (session) =>
      share(session, host, await this.#now(session), leaseMs),
    );
  }

  claim(key: string, host: string, leaseMs: number): Promise<string> {
    return this.#transact('sole', async (session) =>
      claim(session, key, host, await this.#now(session), leaseMs),
    );
  }

  close(): Promise<void> {
    this.#closing ??= this.#underWay.drain().then(() => this.#driver.close());
    return this.#closing;
  }

  async #now(connection: Connection): Promise<number> {
    const [{ now }] = await connection.query<{ now: unknown }>(`SELECT ${this.#driver.now} AS now`);
    return Math.floor(Number(now));
  }

  #transact<Result>(
    mode: Mode,
    work: (session: Session<Transaction>) => Promise<Result>,
  ): Promise<Result> {
    return this.#closing
      ? Promise.reject(new JoysimError('disposed', 'the store has been closed'))
      : this.#underWay.add(this.#driver.transact(mode, work));
  }
}

/** @internal It takes charge of the driver, even if it fails. */
export async function openSqlStore<Transaction>(
  driver: Driver<Transaction>,
): Promise<Store<Transaction>> {
  try {
    await driver.transact('sole', (session) => prepareSchema(session, driver.types));
  } catch (error) {
    await driver.close();
    throw error;
  }
  return new SqlStore(driver);
}

/** @internal For a callback that has committed, rolled back or broken the transaction that it was given. */
export function endedEarly(): JoysimError {
  return new JoysimError('conflict', 'the transaction ended or failed before its durable call did');
}
