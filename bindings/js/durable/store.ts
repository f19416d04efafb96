// What a database must do to hold durable worlds.
import type { BodyState } from './bodies.js';

/** @internal A world's guard, and the bytes of its pace and its log's ledger. */
export interface Head {
  /** Unique to the commit that wrote it. */
  token: string;
  bytes: Uint8Array;
}

/** @internal All of one commit. */
export interface Write extends Head {
  parked: boolean;
  /** For the end of the log, or with `replacesLog` for all of it. */
  entry: Uint8Array | null;
  replacesLog: boolean;
  /** For a world that has body rows: those to write, and the slots of those to delete. */
  rows: { changed: readonly BodyState[]; freed: readonly number[] } | null;
}

/** @internal One world within one transaction. */
export interface StoredWorld<Transaction> {
  readonly transaction: Transaction;
  /** Null if there is no such world. */
  readonly head: Head | null;
  entries(): Promise<Uint8Array[]>;
  /** False, and nothing is written, if the key is taken. */
  insert(write: Write): Promise<boolean>;
  update(write: Write): Promise<void>;
  remove(): Promise<void>;
}

declare const TRANSACTION: unique symbol;

/** Where durable worlds are kept. `Transaction` is what a game's callbacks are given. */
export interface Store<Transaction> {
  /** Waits for the transactions that are under way. Safe to repeat. */
  close(): Promise<void>;

  /** For the type alone: a store has no such member. */
  readonly [TRANSACTION]?: Transaction;

  /** @internal */
  readonly hasRows: boolean;

  /**
   * @internal Commits if `work` returns and the transaction `writes`, and otherwise rolls back. No
   * other writer's commit to this world comes between the reading of its head and this commit.
   */
  transact<Result>(
    key: string,
    writes: boolean,
    work: (world: StoredWorld<Transaction>) => Promise<Result>,
  ): Promise<Result>;

  /** @internal */
  keys(): Promise<string[]>;

  /** @internal Renews a host's lease, and gives the worlds that it is to tick. With 0 it resigns. */
  share(host: string, leaseMs: number): Promise<string[]>;

  /** @internal The host that is to tick a world: this one, unless a live one has it. */
  claim(key: string, host: string, leaseMs: number): Promise<string>;
}
