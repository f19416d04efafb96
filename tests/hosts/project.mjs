// A fresh project with the packed package in it, and the tools that run there.
import assert from 'node:assert/strict';
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { after } from 'node:test';
import { promisify, stripVTControlCharacters } from 'node:util';
import { openPage } from '../js/browser.mjs';
import { DROPPED, installTarball, textOf } from '../js/package/install.mjs';
import { fromRoot } from '../js/support.mjs';

const here = (path) => fromRoot(`tests/hosts/${path}`);
export const tool = (name) => here(`node_modules/.bin/${name}`);

const env = {
  ...process.env,
  NODE_OPTIONS: `--require ${JSON.stringify(here('offline.cjs'))}`,
  NODE_TEST_CONTEXT: undefined,
  NEXT_TELEMETRY_DISABLED: '1',
  NEXT_IGNORE_INCORRECT_LOCKFILE: '1',
  DENO_NO_UPDATE_CHECK: '1',
  DO_NOT_TRACK: '1',
  NO_COLOR: '1',
};

/** It lies below the tools' node_modules, so that it finds them without links. */
export function createProject(app) {
  mkdirSync(here('projects'), { recursive: true });
  const folder = mkdtempSync(here('projects/app-'));
  after(() => rmSync(folder, { recursive: true, maxRetries: 5 }));
  const tarball = installTarball(folder);
  if (app) {
    cpSync(here(`apps/${app}`), folder, { recursive: true });
  }

  /** Gives all that the command printed. It must succeed. */
  async function run(command, ...args) {
    const running = promisify(execFile)(command, args, { cwd: folder, env });
    const { stdout, stderr } = await running.catch((error) =>
      assert.fail(`${error.message}\n${error.stdout}`),
    );
    return stdout + stderr;
  }

  /** Runs a server while the test lasts, and gives the address that it prints. */
  function start(t, command, ...args) {
    const server = spawn(command, args, { cwd: folder, env, detached: true });
    const closed = once(server, 'close');
    t.after(async () => {
      if (server.exitCode === null) {
        process.kill(-server.pid, 'SIGKILL'); // its own group, which holds its workers
      }
      await closed;
    });
    let output = '';
    return new Promise((resolve, reject) => {
      for (const stream of [server.stdout, server.stderr]) {
        stream.on('data', (text) => {
          output += stripVTControlCharacters(String(text));
          const [, address] = /(http:\/\/127\.0\.0\.1:\d+)\D/.exec(output) ?? [];
          if (address) {
            resolve(address);
          }
        });
      }
      closed.then(() => reject(new Error(`the server ended:\n${output}`)), reject);
    });
  }

  return { folder, tarball, run, start };
}

/** Each of these outputs of the page shows the ball where Node has it. */
export async function assertDrops(t, url, ids) {
  const page = await openPage(t);
  await page.goto(url, { timeout: 120_000 });
  for (const id of ids) {
    assert.equal(`${id}: ${await textOf(page, `#${id}`)}`, `${id}: ${DROPPED}`);
  }
  await page.close();
}
