// The tables of both SQL stores. docs/durable.md describes them.
import { JoysimError } from '../core/error.js';
import type { BodyState } from './bodies.js';

/** @internal What an SQL store needs of its driver. Parameters are $1, $2 and so on. */
export interface Connection {
  query<Row = never>(sql: string, values?: readonly unknown[]): Row[] | Promise<Row[]>;
}

/** @internal The names of a database's own types. */
export interface Types {
  bytes: string;
  float: string;
}

const SCHEMA_VERSION = 1;

/** @internal Those after `world`. */
export const BODY_COLUMNS = [
  'slot',
  'body_key',
  'asleep',
  'x',
  'y',
  'z',
  'qx',
  'qy',
  'qz',
  'qw',
  'vx',
  'vy',
  'vz',
  'wx',
  'wy',
  'wz',
];

/** @internal In the order of BODY_COLUMNS. */
export function rowOf(body: BodyState): (number | null)[] {
  const { position: p, quaternion: q, velocity: v, angularVelocity: w } = body;
  return [
    body.slot,
    body.key,
    body.asleep ? 1 : 0,
    p[0],
    p[1],
    p[2],
    q[0],
    q[1],
    q[2],
    q[3],
    v[0],
    v[1],
    v[2],
    w[0],
    w[1],
    w[2],
  ];
}

/** @internal `rows` is VALUES or a SELECT. */
export function upsertBodies(rows: string): string {
  const updates = BODY_COLUMNS.slice(1).map((name) => `${name} = excluded.${name}`);
  return `INSERT INTO joysim_bodies (world, ${BODY_COLUMNS}) ${rows}
    ON CONFLICT (world, slot) DO UPDATE SET ${updates}`;
}

function tables({ bytes, float }: Types): string[] {
  const floats = BODY_COLUMNS.slice(3).map((name) => `${name} ${float} NOT NULL`);
  return [
    `joysim_worlds (world TEXT PRIMARY KEY, generation BIGINT NOT NULL, token TEXT NOT NULL,
      parked INTEGER NOT NULL, head ${bytes} NOT NULL)`,
    `joysim_log (world TEXT NOT NULL, generation BIGINT NOT NULL, entry ${bytes} NOT NULL,
      PRIMARY KEY (world, generation))`,
    `joysim_bodies (world TEXT NOT NULL, slot INTEGER NOT NULL, body_key BIGINT,
      asleep INTEGER NOT NULL, ${floats}, PRIMARY KEY (world, slot))`,
    'joysim_hosts (host TEXT PRIMARY KEY, expires BIGINT NOT NULL)',
    'joysim_leases (world TEXT PRIMARY KEY, host TEXT NOT NULL)',
  ];
}

/** @internal Makes the tables of a new database, and refuses a later version's. */
export async function prepareSchema(connection: Connection, types: Types): Promise<void> {
  await connection.query('CREATE TABLE IF NOT EXISTS joysim_schema (version INTEGER NOT NULL)');
  const [found] = await connection.query<{ version: number }>('SELECT version FROM joysim_schema');
  if (!found) {
    for (const table of tables(types)) {
      await connection.query(`CREATE TABLE ${table}`);
    }
    await connection.query('INSERT INTO joysim_schema VALUES ($1)', [SCHEMA_VERSION]);
  } else if (Number(found.version) !== SCHEMA_VERSION) {
    throw new JoysimError(
      'invalid-save',
      `the database has schema version ${found.version}, and this version of joysim knows ${SCHEMA_VERSION}`,
    );
  }
}
