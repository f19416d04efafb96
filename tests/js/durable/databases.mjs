// Databases of the tests' own: SQLite files, and a PostgreSQL server that ends with the test file.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { chownSync, existsSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, test } from 'node:test';
import Database from 'better-sqlite3';
import pg from 'pg';
import { runOn } from './stores.mjs';

const VERSIONS = '/usr/lib/postgresql';
const programs = (existsSync(VERSIONS) ? readdirSync(VERSIONS) : [])
  .map((version) => join(VERSIONS, version, 'bin'))
  .find((folder) => existsSync(join(folder, 'initdb')));

const folders = [];
let starting;
let server;
let admin;
let databaseCount = 0;

after(async () => {
  await admin?.end();
  if (server?.exitCode === null) {
    server.kill('SIGQUIT');
    await once(server, 'exit');
  }
  for (const folder of folders) {
    rmSync(folder, { recursive: true });
  }
});

function makeFolder() {
  folders.push(mkdtempSync(join(tmpdir(), 'joysim-durable-')));
  return folders.at(-1);
}

async function freePort() {
  const listener = createServer().listen(0, '127.0.0.1');
  await once(listener, 'listening');
  const { port } = listener.address();
  await new Promise((resolve) => listener.close(resolve));
  return port;
}

/** PostgreSQL refuses to run as root. */
function ownerFor(folder) {
  if (process.getuid() !== 0) {
    return {};
  }
  const [uid, gid] = ['-u', '-g'].map((flag) => Number(execFileSync('id', [flag, 'nobody'])));
  chownSync(folder, uid, gid);
  return { uid, gid };
}

/** Gives the start of its URLs, once the server itself has said that it listens there. */
async function startPostgres() {
  if (!programs) {
    throw new Error(`CI must have PostgreSQL in ${VERSIONS}`);
  }
  const cwd = makeFolder();
  const options = { cwd, ...ownerFor(cwd), env: { LC_ALL: 'C' } };
  const setUp = ['-D', 'data', '-U', 'joysim', '-A', 'trust', '-E', 'UTF8', '--no-sync'];
  execFileSync(join(programs, 'initdb'), setUp, options);
  const port = await freePort();
  const settings = ['-D', 'data', '-h', '127.0.0.1', '-p', port, '-k', '', '-F'];
  server = spawn(join(programs, 'postgres'), settings, options);
  await new Promise((resolve, reject) => {
    let log = '';
    server.stderr.on('data', (text) => {
      log += text;
      if (log.includes('ready to accept connections')) {
        resolve();
      }
    });
    server.on('exit', () => reject(new Error(`PostgreSQL did not start:\n${log}`)));
  });
  // So that not even pg's defaults lead to another server.
  Object.assign(process.env, { PGHOST: '127.0.0.1', PGPORT: port });
  const url = `postgres://joysim@127.0.0.1:${port}/postgres`;
  admin = new pg.Client(url);
  await admin.connect();
  return url;
}

/** A schema stands for a database, since it is much quicker to make. */
async function makePostgres(t) {
  starting ??= startPostgres();
  const schema = `test_${databaseCount++}`;
  const address = `${await starting}?options=-csearch_path%3D${schema}`;
  await admin.query(`CREATE SCHEMA ${schema}`);
  const client = new pg.Client(address);
  await client.connect();
  t.after(() => client.end());
  return { address, sql: (text, values) => runOn(client, text, values) };
}

async function makeSqlite(t) {
  const address = join(makeFolder(), 'worlds.db');
  let database;
  t.after(() => database?.close());
  const sql = async (text, values) => {
    database ??= new Database(address);
    return runOn(database, text, values);
  };
  return { address, sql };
}

/**
 * `make(t)` gives an empty database for one test: its `address`, and `sql`, which runs a statement
 * from outside.
 */
export const SQLITE = { name: 'SQLite', make: makeSqlite };
export const POSTGRES = {
  name: 'PostgreSQL',
  make: makePostgres,
  skip: !programs && !process.env.CI && `no PostgreSQL in ${VERSIONS}: apt install postgresql`,
};

/** `body` is given the test and an empty database. */
export function testOn(kinds, name, body) {
  for (const { name: kind, make, skip } of kinds) {
    test(`${kind}: ${name}`, { skip }, async (t) => body(t, await make(t)));
  }
}
