// One run of a scene in a fresh headless browser, which posts its figures to a loopback server.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, readFile, rm } from 'node:fs/promises';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { extname, join } from 'node:path';
import { json } from 'node:stream/consumers';
import { allFailed, PATIENCE_MS } from './command.mjs';
import { entry } from './engines/joysim.mjs';

const FOLDERS = { bench: new URL('.', import.meta.url), dist: new URL('.', entry) };
const TYPES = {
  '.html': 'text/html',
  '.js': 'text/javascript',
  '.mjs': 'text/javascript',
  '.wasm': 'application/wasm',
};

/** An isolated page has a finer clock, and the shared memory that Jolt's SIMD build needs. */
const ISOLATION = {
  'Cross-Origin-Opener-Policy': 'same-origin',
  'Cross-Origin-Embedder-Policy': 'require-corp',
};

async function answer(request, response) {
  const [, folder, ...path] = new URL(request.url, 'http://127.0.0.1').pathname.split('/');
  const type = TYPES[extname(path.at(-1) ?? '')];
  if (request.method === 'POST') {
    this.emit('results', await json(request));
    response.end();
  } else if (type && Object.hasOwn(FOLDERS, folder)) {
    const data = await readFile(new URL(`./${path.join('/')}`, FOLDERS[folder])).catch(() => null);
    response.writeHead(data ? 200 : 404, { ...ISOLATION, 'Content-Type': type }).end(data);
  } else {
    response.writeHead(404).end();
  }
}

export const measureInBrowser = (program, argumentsFor) => async (scene, engines) => {
  const server = createServer(answer).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const home = await mkdtemp(join(tmpdir(), 'joysim-bench-'));
  const page = `http://127.0.0.1:${server.address().port}/bench/page.html?${new URLSearchParams({ scene, engines })}`;
  const browser = spawn(program, [...argumentsFor(home), page], {
    env: { ...process.env, HOME: home },
    stdio: 'ignore',
    timeout: PATIENCE_MS,
  });
  const gone = once(browser, 'close').then(() => [{ failed: 'the browser gave no result' }]);
  try {
    const [results] = await Promise.race([once(server, 'results'), gone]);
    return results.failed ? allFailed(engines, results.failed) : results;
  } finally {
    browser.kill();
    await gone;
    server.close().closeAllConnections();
    await rm(home, { recursive: true, force: true, maxRetries: 5 });
  }
};
