// The package as a user gets it, and the app that each host must run.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, readdirSync, writeFileSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { extname, join } from 'node:path';
import { loadJoysim } from 'joysim';
import { fromRoot } from '../support.mjs';
import { dropBall } from './drop.js';

process.env.npm_config_update_notifier = 'false';

export function run(command, args, cwd, variables) {
  const env = { ...process.env, ...variables };
  return execFileSync(command, args, { cwd, env, encoding: 'utf8', stdio: 'pipe' });
}

/** Makes an empty folder a project that has the package and drop.js. Gives the tarball's path. */
export function installTarball(folder) {
  // Without scripts: dist/ is built already, and other tests are reading it.
  run('npm', ['pack', '--ignore-scripts', '--pack-destination', folder], fromRoot(''));
  const [tarball] = readdirSync(folder);
  writeFileSync(join(folder, 'package.json'), '{ "private": true, "type": "module" }');
  run('npm', ['install', '--offline', '--no-audit', '--no-fund', `./${tarball}`], folder);
  cpSync(new URL('drop.js', import.meta.url), join(folder, 'drop.js'));
  return join(folder, tarball);
}

/** What dropBall gives in Node, and so must give everywhere. */
export const DROPPED = dropBall(await loadJoysim());
assert.match(DROPPED, /^fell to 5\.\d with hash [0-9a-f]{16}$/); // 10 m - g / 2

const TYPES = { '.html': 'text/html', '.js': 'text/javascript' };

/**
 * Serves a folder on loopback while the test lasts. Like many a plain host, it does not know the
 * type of a .wasm file. `requests` gathers the paths that are asked for.
 */
export async function serveFolder(t, folder, headers = {}) {
  const requests = [];
  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url, 'http://127.0.0.1');
    requests.push(pathname);
    const bytes = await readFile(join(folder, pathname)).catch(() => null);
    const type = TYPES[extname(pathname)] ?? 'application/octet-stream';
    response.writeHead(bytes ? 200 : 404, { 'content-type': type, ...headers }).end(bytes);
  }).listen(0, '127.0.0.1');
  t.after(() => server.close().closeAllConnections());
  await once(server, 'listening');
  return { origin: `http://127.0.0.1:${server.address().port}`, requests };
}

/** The text of an element, once it has some. An error in the page ends the wait. */
export async function textOf(page, selector) {
  const text = page.locator(`${selector}:not(:empty)`).textContent({ timeout: 120_000 });
  const [error] = await page.pageErrors();
  const failure = error
    ? Promise.reject(error)
    : once(page, 'pageerror').then(([e]) => Promise.reject(e));
  return Promise.race([text, failure]);
}
