// The check in a headless browser. The page posts its result to a loopback server, so no driver is needed.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';

const HOST = '127.0.0.1';
const PATIENCE_MINUTES = 10;
const FILES = {
  '/': ['page.html', 'text/html'],
  '/dist/index.js': ['../../dist/index.js', 'text/javascript'],
  '/dist/check/index.js': ['../../dist/check/index.js', 'text/javascript'],
  '/dist/joysim.wasm': ['../../dist/joysim.wasm', 'application/wasm'],
};

/** With these it reaches nothing but loopback. */
export const CHROMIUM_FLAGS = [
  '--disable-gpu',
  '--disable-dev-shm-usage',
  '--no-first-run',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-quic',
  '--disable-sync',
  '--no-proxy-server',
  `--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE ${HOST}`,
];

export function chromiumArguments(profile) {
  return [
    '--headless',
    ...CHROMIUM_FLAGS,
    `--user-data-dir=${profile}`,
    ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []), // as root it refuses to start otherwise
  ];
}

const FIREFOX_PREFERENCES = {
  'dom.max_script_run_time': 0,
  // With no name look-ups and no proxy, no background service reaches anything.
  'network.dns.disabled': true,
  'network.proxy.type': 0,
  'network.trr.mode': 5,
  'network.captive-portal-service.enabled': false,
  'network.connectivity-service.enabled': false,
  'app.normandy.enabled': false,
  'browser.region.network.url': '',
  'browser.safebrowsing.malware.enabled': false,
  'browser.safebrowsing.phishing.enabled': false,
  'datareporting.policy.dataSubmissionEnabled': false,
  'datareporting.healthreport.uploadEnabled': false,
  'dom.push.connection.enabled': false,
  'extensions.update.enabled': false,
};

export function firefoxArguments(profile) {
  const lines = Object.entries(FIREFOX_PREFERENCES).map(
    ([name, value]) => `user_pref("${name}", ${JSON.stringify(value)});\n`,
  );
  writeFileSync(join(profile, 'user.js'), lines.join(''));
  return ['--headless', '--no-remote', '--profile', profile];
}

/** Serves the page, and emits 'outcome' with what it posts. */
async function startServer() {
  const server = createServer((request, response) => {
    if (request.method === 'POST' && request.url === '/outcome') {
      json(request)
        .catch((error) => ({ error: error.message }))
        .then((outcome) => response.end(() => server.emit('outcome', outcome)));
    } else if (Object.hasOwn(FILES, request.url)) {
      const [file, type] = FILES[request.url];
      response.setHeader('Content-Type', type).end(readFileSync(new URL(file, import.meta.url)));
    } else {
      response.writeHead(404).end();
    }
  });
  await once(server.listen(0, HOST), 'listening');
  return server;
}

/** The result of the full check. `argumentsFor` is given an empty folder for the browser's profile. */
export async function checkInBrowser(program, argumentsFor) {
  const server = await startServer();
  const profile = mkdtempSync(join(tmpdir(), 'joysim-browser-'));
  const page = `http://${HOST}:${server.address().port}/`;
  const browser = spawn(program, [...argumentsFor(profile), page], {
    env: { ...process.env, HOME: profile },
    stdio: ['ignore', 'ignore', 'pipe'],
    timeout: PATIENCE_MINUTES * 60_000,
  });
  let log = '';
  browser.stderr.on('data', (text) => {
    log = (log + text).slice(-2000);
  });
  const ended = once(browser, 'close').then(
    () => (browser.killed ? `no result in ${PATIENCE_MINUTES} minutes` : 'it ended with no result'),
    (error) => error.message,
  );
  try {
    const [{ result, error }] = await Promise.race([
      once(server, 'outcome'),
      ended.then((reason) => [{ error: `${reason}\n${log}` }]),
    ]);
    if (error) {
      throw new Error(error);
    }
    return result;
  } finally {
    browser.kill();
    await ended;
    server.close();
    server.closeAllConnections();
    rmSync(profile, { recursive: true, force: true, maxRetries: 5 });
  }
}
