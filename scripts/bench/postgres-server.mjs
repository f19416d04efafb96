// A PostgreSQL server with default settings, on a loopback port, that ends with this process.
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { chownSync, existsSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const VERSIONS = '/usr/lib/postgresql';

/** Gives its URL, or nothing if PostgreSQL is not installed. */
export async function startPostgres() {
  const version =
    existsSync(VERSIONS) &&
    readdirSync(VERSIONS).find((name) => existsSync(join(VERSIONS, name, 'bin/initdb')));
  if (!version) {
    return undefined;
  }
  const options = { cwd: mkdtempSync(join(tmpdir(), 'joysim-postgres-')), env: { LC_ALL: 'C' } };
  if (process.getuid() === 0) {
    // It refuses to run as root.
    [options.uid, options.gid] = ['-u', '-g'].map((flag) =>
      Number(execFileSync('id', [flag, 'nobody'])),
    );
    chownSync(options.cwd, options.uid, options.gid);
  }
  const control = (...args) =>
    execFileSync(join(VERSIONS, version, 'bin/pg_ctl'), ['-D', 'data', ...args], options);
  process.on('exit', () => {
    if (existsSync(join(options.cwd, 'data/postmaster.pid'))) {
      control('stop', '-m', 'immediate');
    }
    rmSync(options.cwd, { recursive: true });
  });

  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address();
  await once(probe.close(), 'close');
  control('init', '-o', '-U joysim -A trust -E UTF8 --no-sync');
  control('start', '--wait', '-l', 'log', '-o', `-h 127.0.0.1 -p ${port} -k ''`);
  return `postgres://joysim@127.0.0.1:${port}/postgres`;
}
