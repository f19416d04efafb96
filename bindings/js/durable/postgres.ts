// joysim/durable/postgres
import pg from 'pg';
import { invalid } from '../core/check.js';
import { checkCString } from '../core/fields.js';
import type { BodyState } from './bodies.js';
import { BODY_COLUMNS, rowOf, upsertBodies } from './sql-schema.js';
import { type Driver, endedEarly, type Mode, openSqlStore, type Session } from './sql-store.js';
import type { Store } from './store.js';

/** Any number will do that the game does not use for an advisory lock of its own: 'joysim'. */
const SOLE_LOCK = 0x6a6f7973696d;

/** A host that hangs inside a transaction would otherwise keep its world from all the others. */
const IDLE_IN_TRANSACTION_MS = 30_000;

const BEGINNINGS: Record<Mode, string> = {
  // One snapshot, so that a head and its log agree.
  read: 'BEGIN ISOLATION LEVEL REPEATABLE READ',
  write: 'BEGIN ISOLATION LEVEL READ COMMITTED',
  sole: `BEGIN ISOLATION LEVEL READ COMMITTED; SELECT pg_advisory_xact_lock(${SOLE_LOCK})`,
};

const COLUMN_TYPES = ['int', 'bigint', 'int'];
const UPSERT_BODIES = upsertBodies(
  `SELECT $1, * FROM unnest(${BODY_COLUMNS.map((_, i) => `$${i + 2}::${COLUMN_TYPES[i] ?? 'float8'}[]`)})`,
);

const statementNames = new Map<string, string>();

function nameOf(sql: string): string {
  const name = statementNames.get(sql) ?? `joysim_${statementNames.size}`;
  statementNames.set(sql, name);
  return name;
}

class PostgresSession implements Session<pg.PoolClient> {
  readonly transaction: pg.PoolClient;

  constructor(client: pg.PoolClient) {
    this.transaction = client;
  }

  async query<Row>(text: string, values?: readonly unknown[]): Promise<Row[]> {
    if (this.transaction.getTransactionStatus() !== 'T') {
      throw endedEarly();
    }
    const query = values ? { name: nameOf(text), text, values: [...values] } : { text };
    return (await this.transaction.query(query)).rows;
  }

  async writeRows(key: string, bodies: readonly BodyState[]): Promise<void> {
    const rows = bodies.map(rowOf);
    await this.query(UPSERT_BODIES, [
      key,
      ...BODY_COLUMNS.map((_, i) => rows.map((row) => row[i])),
    ]);
  }
}

function ignore(): void {}

class PostgresDriver implements Driver<pg.PoolClient> {
  readonly types = { bytes: 'BYTEA', float: 'DOUBLE PRECISION' };
  readonly forUpdate = ' FOR UPDATE';
  readonly now = 'extract(epoch FROM clock_timestamp()) * 1000';
  readonly #pool: pg.Pool;

  /** A lost connection also fails its next query, which is where that is reported. */
  constructor(connectionString: string) {
    this.#pool = new pg.Pool({
      connectionString,
      idle_in_transaction_session_timeout: IDLE_IN_TRANSACTION_MS,
    });
    this.#pool.on('error', ignore);
    this.#pool.on('connect', (client) => client.on('error', ignore));
  }

  async transact<Result>(
    mode: Mode,
    work: (session: PostgresSession) => Promise<Result>,
  ): Promise<Result> {
    const client = await this.#begin(mode);
    try {
      const result = await work(new PostgresSession(client));
      const wasOpen = client.getTransactionStatus() === 'T';
      // The COMMIT of a transaction that has failed is answered with ROLLBACK, and no error.
      const { command } = await client.query(mode === 'read' ? 'ROLLBACK' : 'COMMIT');
      if (mode !== 'read' && (command !== 'COMMIT' || !wasOpen)) {
        throw endedEarly();
      }
      client.release();
      return result;
    } catch (error) {
      client.release(
        await client.query('ROLLBACK').then(
          () => false,
          () => true,
        ),
      );
      throw error;
    }
  }

  close(): Promise<void> {
    return this.#pool.end();
  }

  /** A connection may have died in the pool. No work has run yet, so the next is tried. */
  async #begin(mode: Mode): Promise<pg.PoolClient> {
    for (let spares = this.#pool.idleCount; ; spares--) {
      const client = await this.#pool.connect();
      try {
        await client.query(BEGINNINGS[mode]);
        return client;
      } catch (error) {
        client.release(true);
        if (spares <= 0) {
          throw error;
        }
      }
    }
  }
}

/** Connects, and makes its tables if they are missing. A callback's transaction is a pg client. */
export async function postgresStore(connectionString: string): Promise<Store<pg.PoolClient>> {
  // pg would take an empty one for whatever server its defaults name.
  if (checkCString(connectionString, 'connectionString').trim() === '') {
    throw invalid('connectionString', 'must not be empty');
  }
  return openSqlStore(new PostgresDriver(connectionString));
}
