// joysim/durable/sqlite
import Database from 'better-sqlite3';
import { checkChoice, checkOptions, invalid } from '../core/check.js';
import { JoysimError } from '../core/error.js';
import { checkCString } from '../core/fields.js';
import type { BodyState } from './bodies.js';
import { Queue } from './queue.js';
import { BODY_COLUMNS, rowOf, upsertBodies } from './sql-schema.js';
import { type Driver, endedEarly, type Mode, openSqlStore, type Session } from './sql-store.js';
import type { Store } from './store.js';

export interface SqliteOptions {
  /** With 'full' every commit waits for the disk, and so outlasts a loss of power. Default 'normal'. */
  synchronous?: 'normal' | 'full';
}

const OPTION_NAMES = { synchronous: true };
const SYNCHRONOUS = { normal: 'NORMAL', full: 'FULL' };

/** How long to wait for another connection's transaction. */
const PATIENCE_MS = 30_000;

/** An entry of a few hundred bodies then takes a few pages, and a head still takes little. */
const PAGE_BYTES = 16384;
/** The write-ahead log is copied into the database when it has this many. */
const PAGES_BETWEEN_CHECKPOINTS = 2000;

const UPSERT_BODY = upsertBodies(`VALUES (?${', ?'.repeat(BODY_COLUMNS.length)})`);

/** SQLite's own wait would stop the event loop, and with it any transaction of this process. */
async function whenFree(action: () => void): Promise<void> {
  for (const start = performance.now(); ; ) {
    try {
      return action();
    } catch (error) {
      if (!(error instanceof Database.SqliteError && error.code.startsWith('SQLITE_BUSY'))) {
        throw error;
      }
      if (performance.now() - start > PATIENCE_MS) {
        throw new JoysimError(
          'busy',
          `another connection has held the database for ${PATIENCE_MS} ms`,
        );
      }
    }
    await new Promise((resolve) => setTimeout(resolve, 1));
  }
}

class SqliteDriver implements Driver<Database.Database>, Session<Database.Database> {
  readonly types = { bytes: 'BLOB', float: 'REAL' };
  readonly forUpdate = '';
  readonly now = "unixepoch('subsec') * 1000";
  readonly transaction: Database.Database;
  readonly #statements = new Map<string, Database.Statement>();
  readonly #queue = new Queue();

  constructor(database: Database.Database) {
    this.transaction = database;
  }

  /** The store's statements use each of their parameters once, in order. */
  query<Row>(sql: string, values: readonly unknown[] = []): Row[] {
    const statement = this.#prepared(sql);
    if (statement.reader) {
      return statement.all(values) as Row[];
    }
    statement.run(values);
    return [];
  }

  writeRows(key: string, bodies: readonly BodyState[]): void {
    const statement = this.#prepared(UPSERT_BODY);
    for (const body of bodies) {
      statement.run(key, ...rowOf(body));
    }
  }

  transact<Result>(mode: Mode, work: (session: this) => Promise<Result>): Promise<Result> {
    return this.#queue.add(async () => {
      try {
        await whenFree(() => this.#begin(mode));
        const result = await work(this);
        if (mode !== 'read') {
          this.query('COMMIT');
        }
        return result;
      } finally {
        if (this.transaction.inTransaction) {
          this.query('ROLLBACK');
        }
      }
    });
  }

  async close(): Promise<void> {
    this.transaction.close();
  }

  /** A reader may have to wait too, as while a crashed writer's log is recovered: at its first read. */
  #begin(mode: Mode): void {
    if (this.transaction.inTransaction) {
      this.query('ROLLBACK');
    }
    this.#statement(mode === 'read' ? 'BEGIN' : 'BEGIN IMMEDIATE').run();
    if (mode === 'read') {
      this.query('SELECT 1 FROM joysim_schema');
    }
  }

  /** Outside the transaction, a write would commit by itself. */
  #prepared(sql: string): Database.Statement {
    if (!this.transaction.inTransaction) {
      throw endedEarly();
    }
    return this.#statement(sql);
  }

  #statement(sql: string): Database.Statement {
    let statement = this.#statements.get(sql);
    if (!statement) {
      statement = this.transaction.prepare(sql.replace(/\$\d+/g, '?'));
      this.#statements.set(sql, statement);
    }
    return statement;
  }
}

/**
 * Opens or makes a database file, which may hold a game's own tables too. A callback's transaction is
 * the better-sqlite3 Database.
 */
export async function sqliteStore(
  path: string,
  options: SqliteOptions = {},
): Promise<Store<Database.Database>> {
  checkOptions(options, OPTION_NAMES, 'options');
  const synchronous = checkChoice(options.synchronous ?? 'normal', SYNCHRONOUS, 'synchronous');
  if (checkCString(path, 'path').trim() === '') {
    throw invalid('path', 'must not be empty');
  }
  let database: Database.Database | undefined;
  try {
    const opened = new Database(path, { timeout: 0 });
    database = opened;
    await whenFree(() => {
      opened.pragma(`page_size = ${PAGE_BYTES}`);
      opened.pragma('journal_mode = WAL');
      opened.pragma(`synchronous = ${synchronous}`);
      opened.pragma(`wal_autocheckpoint = ${PAGES_BETWEEN_CHECKPOINTS}`);
    });
  } catch (cause) {
    database?.close();
    throw Object.assign(invalid('path', `cannot be opened: ${path}: ${(cause as Error).message}`), {
      cause,
    });
  }
  return openSqlStore(new SqliteDriver(database));
}
