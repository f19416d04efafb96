// The packed package on hosts that need no other tool. Bundlers are in tests/hosts.
import assert from 'node:assert/strict';
import { cpSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, before, test } from 'node:test';
import { openPage, skip } from '../browser.mjs';
import { DROPPED, installTarball, run, serveFolder, textOf } from './install.mjs';

const folder = mkdtempSync(join(tmpdir(), 'joysim-hosts-'));
before(() => installTarball(folder));
after(() => rmSync(folder, { recursive: true }));

const DIST = './node_modules/joysim/dist';
const STRICT = "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'";
const write = (name, text) => writeFileSync(join(folder, name), text);
const outputOf = (code) =>
  run(process.execPath, ['--input-type=module', '--eval', code], folder).trim();

/** A script that gives `report` what happened to the ball. */
const app = (entry, report = 'document.querySelector("output").append') => `
  import { loadJoysim } from '${entry}';
  import { dropBall } from './drop.js';
  ${report}(await loadJoysim().then(dropBall, (error) => error.path + ': ' + error.message));`;

/** What the page reports, and the .wasm files that it asked for. */
async function visit(t, script, { head = '', policy } = {}) {
  write('main.js', script);
  write(
    'index.html',
    `<!doctype html>${head}<output></output><script type="module" src="main.js"></script>`,
  );
  const headers = policy && { 'content-security-policy': policy };
  const { origin, requests } = await serveFolder(t, folder, headers);
  const text = await textOf(await openPage(t, `${origin}/index.html`), 'output');
  return [text, requests.filter((path) => path.endsWith('.wasm'))];
}

const FROM_FILE = [DROPPED, ['/node_modules/joysim/dist/joysim.wasm']];

test('a page with an import map needs nothing else', { skip }, async (t) => {
  const head = `<script type="importmap">{ "imports": { "joysim": "${DIST}/index.js" } }</script>`;
  assert.deepEqual(await visit(t, app('joysim'), { head }), FROM_FILE);
});

test('a module worker loads it', { skip }, async (t) => {
  write('worker.js', app(`${DIST}/index.js`, 'postMessage'));
  const script = `new Worker('worker.js', { type: 'module' }).onmessage = ({ data }) =>
    document.querySelector('output').append(data);`;
  assert.deepEqual(await visit(t, script), FROM_FILE);
});

test('a strict policy need allow only wasm and the request for it', { skip }, async (t) => {
  const policy = `${STRICT}; connect-src 'self'`;
  assert.deepEqual(await visit(t, app(`${DIST}/index.js`), { policy }), FROM_FILE);
});

test('joysim/inline runs where no request is allowed', { skip }, async (t) => {
  const visited = await visit(t, app(`${DIST}/inline/index.js`), { policy: STRICT });
  assert.deepEqual(visited, [DROPPED, []]);
});

test('a policy that forbids wasm is named in the error', { skip }, async (t) => {
  for (const entry of ['index.js', 'inline/index.js']) {
    const [text] = await visit(t, app(`${DIST}/${entry}`), { policy: "default-src 'self'" });
    assert.match(text, /^wasm: wasm cannot be loaded.*Content Security policy/is);
  }
});

test('a plain script tag works from a file, with no other', { skip }, async (t) => {
  cpSync(join(folder, DIST, 'joysim.global.js'), join(folder, 'alone.js'));
  write('plain.html', '<!doctype html><script src="alone.js"></script>');
  const page = await openPage(t, `file://${folder}/plain.html`);
  const { dropBall } = await import('./drop.js');
  assert.equal(await page.evaluate(`joysim.loadJoysim().then(${dropBall})`), DROPPED);
  assert.deepEqual(await page.evaluate('Object.keys(joysim).sort()'), [
    ...['JoysimError', 'createHeadlessFrameLoop', 'createParticleCanvas'],
    ...['intentDriver', 'loadJoysim', 'startFrameLoop'],
  ]);
});

test('Node loads it by import, by import() from CommonJS and in a worker', () => {
  assert.equal(outputOf(app('joysim', 'console.log')), DROPPED);
  write('node-worker.js', app('joysim', 'console.log'));
  write('common.cjs', "import('./node-worker.js');");
  write('thread.cjs', "new (require('node:worker_threads').Worker)('./node-worker.js');");
  for (const file of ['common.cjs', 'thread.cjs']) {
    assert.equal(run(process.execPath, [file], folder).trim(), DROPPED);
  }
});

test('a host that takes only precompiled modules, and has no files or URLs, runs it', () => {
  write(
    'sealed.js',
    `import { readFileSync } from 'node:fs';
    import { createContext, SourceTextModule } from 'node:vm';
    import { dropBall } from './drop.js';
    const context = createContext({ TextDecoder, TextEncoder },
      { codeGeneration: { strings: false, wasm: false } });
    const script = new SourceTextModule(readFileSync('${DIST}/index.js', 'utf8'), { context });
    await script.link(() => {});
    await script.evaluate();
    const { loadJoysim } = script.namespace;
    const bytes = readFileSync('${DIST}/joysim.wasm');
    console.log(await loadJoysim({ wasm: bytes }).catch((error) => error.path));
    console.log(dropBall(await loadJoysim({ wasm: new WebAssembly.Module(bytes) })));`,
  );
  const output = run(process.execPath, ['--experimental-vm-modules', 'sealed.js'], folder);
  assert.equal(output, `wasm\n${DROPPED}\n`);
});

test('importing an entry touches no DOM, and fetches, decodes and compiles nothing', () => {
  const touched = outputOf(`
    const touched = [];
    for (const name of ['window', 'document', 'navigator', 'location', 'self', 'CSS', 'HTMLElement',
        'addEventListener', 'requestAnimationFrame', 'indexedDB', 'fetch', 'atob', 'WebAssembly']) {
      Object.defineProperty(globalThis, name, { get: () => void touched.push(name) });
    }
    for (const entry of ['', '/inline', '/canvas', '/frame', '/check', '/durable']) {
      await import('joysim' + entry);
    }
    console.log(JSON.stringify(touched));`);
  assert.equal(touched, '[]');
});

test('joysim/inline exports what joysim does, compiles once and takes the same options', () => {
  const output = outputOf(`
    import * as plain from 'joysim';
    import * as inline from 'joysim/inline';
    import { dropBall } from './drop.js';
    console.log(Object.keys(plain).filter((name) => plain[name] !== inline[name]).join());
    let compiled = 0;
    const { compile } = WebAssembly;
    WebAssembly.compile = (bytes) => (compiled++, compile(bytes));
    process.getBuiltinModule = undefined;
    const sims = await Promise.all([inline.loadJoysim(), inline.loadJoysim({ wasm: undefined })]);
    console.log(compiled + ' ' + sims.map(dropBall));
    for (const options of [null, { maxMemoryBytes: 1 }, { wasm: 3 }, { wsam: 3 }]) {
      console.log(await inline.loadJoysim(options).catch((error) => error.path));
    }`);
  assert.deepEqual(output.split('\n'), [
    ...['loadJoysim', `1 ${DROPPED},${DROPPED}`],
    ...['options', 'maxMemoryBytes', 'wasm', 'wsam'],
  ]);
});
