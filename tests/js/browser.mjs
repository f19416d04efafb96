// Chromium for a test file, and a loopback server that gives its pages the package and the tests.
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { extname, join } from 'node:path';
import { after } from 'node:test';
import { CHROMIUM_FLAGS } from '../../scripts/matrix/browsers.mjs';
import { CHROMIUM_NAMES, findProgram } from '../../scripts/matrix/programs.mjs';
import { fromRoot } from './support.mjs';

const program = findProgram(CHROMIUM_NAMES);
const MISSING = `${CHROMIUM_NAMES[0]} is not installed; JOYSIM_CHROMIUM may name another`;

/** For a test's options. In CI nothing is skipped, so a missing Chromium is a failure. */
export const skip = !program && !process.env.CI && MISSING;

const FOLDERS = ['/dist/', '/tests/js/', '/fixtures/', '/node_modules/idb/', '/build/web/'];
const TYPES = {
  '.js': 'text/javascript',
  '.mjs': 'text/javascript',
  '.wasm': 'application/wasm',
  '.html': 'text/html',
  '.css': 'text/css',
  '.svg': 'image/svg+xml',
};

/** An empty page, in which the package's entries are imported by the names that users write. */
function blankPage() {
  const { exports } = JSON.parse(readFileSync(fromRoot('package.json')));
  const entries = Object.entries(exports).filter(([, entry]) => entry.default);
  const imports = {
    ...Object.fromEntries(entries.map(([name, entry]) => [join('joysim', name), entry.default])),
    idb: '/node_modules/idb/build/index.js',
  };
  return `<!doctype html><script type="importmap">${JSON.stringify({ imports })}</script>`;
}

async function answer(request, response) {
  const { pathname } = new URL(request.url, 'http://127.0.0.1');
  const isServed = FOLDERS.some((folder) => pathname.startsWith(folder));
  const file = pathname.slice(1).replace(/\/$/, '/index.html');
  const bytes = isServed && (await readFile(fromRoot(file)).catch(() => null));
  if (pathname === '/') {
    response.setHeader('Content-Type', 'text/html').end(blankPage());
  } else if (pathname === '/favicon.ico') {
    response.writeHead(204).end();
  } else if (bytes) {
    response.setHeader('Content-Type', TYPES[extname(file)] ?? 'text/plain').end(bytes);
  } else {
    response.writeHead(404).end();
  }
}

const endings = [];
after(async () => {
  for (const end of endings.reverse()) {
    await end();
  }
});

/** The profile is a folder, since a private one would keep IndexedDB in memory. */
async function launch() {
  if (!program) {
    throw new Error(MISSING);
  }
  const server = createServer(answer).listen(0, '127.0.0.1');
  endings.push(() => server.close());
  await once(server, 'listening');
  const profile = mkdtempSync(join(tmpdir(), 'joysim-browser-'));
  endings.push(() => rmSync(profile, { recursive: true, force: true, maxRetries: 5 }));
  const { chromium } = await import('playwright-core');
  const context = await chromium.launchPersistentContext(profile, {
    executablePath: program,
    args: [...CHROMIUM_FLAGS, '--enable-unsafe-swiftshader'], // WebGL without a GPU
    env: { ...process.env, HOME: profile },
    baseURL: `http://127.0.0.1:${server.address().port}`,
  });
  endings.push(() => context.close());
  return context;
}

let launching;

/**
 * A Playwright page, by default the blank one, for as long as the test `t` lasts. An error that the
 * page does not catch fails that test. All pages of a test file share one browser and its storage.
 */
export async function openPage(t, url = '/') {
  launching ??= launch();
  const page = await (await launching).newPage();
  const errors = [];
  page.on('pageerror', (error) => errors.push(error));
  t.after(async () => {
    await page.close();
    if (errors.length > 0) {
      throw errors[0];
    }
  });
  await page.goto(url);
  return page;
}
