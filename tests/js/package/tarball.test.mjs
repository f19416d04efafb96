// The package as a user gets it: packed, then installed with no network in an empty folder.
import assert from 'node:assert/strict';
import {
  cpSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, before, test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { loadJoysim } from 'joysim';
import { boxModel } from '../cli/models.mjs';
import { assertNear, fromRoot } from '../support.mjs';
import { installTarball, run as runIn } from './install.mjs';

const folder = mkdtempSync(join(tmpdir(), 'joysim-package-'));
const run = (command, args, cwd = folder) => runIn(command, args, cwd);
const installed = join(folder, 'node_modules/joysim');

after(() => rmSync(folder, { recursive: true }));
before(() => installTarball(folder));

test('the tarball holds the build and its notices, with no dependency or install script', () => {
  const contents = ['LICENSE', 'NOTICES', 'README.md', 'dist', 'package.json'];
  assert.deepEqual(readdirSync(installed).sort(), contents);
  const manifest = JSON.parse(readFileSync(join(installed, 'package.json')));
  assert.equal(manifest.dependencies, undefined);
  assert.deepEqual(
    Object.keys(manifest.scripts).filter((name) => /install/.test(name)),
    [],
  );
});

test('the wasm and the core script stay within 440 KB, gzipped', () => {
  const sizeOf = (name) =>
    gzipSync(readFileSync(join(installed, 'dist', name)), { level: 9 }).length;
  const size = sizeOf('joysim.wasm') + sizeOf('index.js');
  assert.ok(size <= 440_000, `${size} bytes`);
});

test("the README's first example runs, and prints a height", () => {
  const [, example] = /^```js\n(.*?)^```/ms.exec(readFileSync(fromRoot('README.md'), 'utf8'));
  writeFileSync(join(folder, 'example.js'), example);
  const output = run(process.execPath, ['example.js']);
  assert.match(output, /\d/);
  assert.doesNotMatch(output, /NaN|null|undefined/);
});

test('npx joysim run reaches the same hash as the API', async () => {
  cpSync(fromRoot('fixtures/track.joylevel'), join(folder, 'track.joylevel'));
  const args = ['--offline', '--no', 'joysim', 'run', 'track.joylevel', '--steps', '30', '--json'];
  const { steps, hash } = JSON.parse(run('npx', args));
  const level = readFileSync(join(folder, 'track.joylevel'));
  const runtime = (await loadJoysim()).createLevelRuntime(level, { unknownEntityTypes: 'plain' });
  runtime.tick(30);
  assert.deepEqual([steps, hash], [30, runtime.physics.hash()]);
});

test('npx joysim bake needs no other package', async () => {
  writeFileSync(join(folder, 'box.glb'), boxModel().glb());
  run('npx', ['--offline', '--no', 'joysim', 'bake', 'box.glb', '--resolution', '8']);
  const shape = (await loadJoysim()).loadSdfShape(readFileSync(join(folder, 'box.joysdf')));
  assertNear(shape.localBounds.max, [1, 2, 3]);
});

const outputOf = (code, cwd) =>
  run(process.execPath, ['--input-type=module', '--eval', code], cwd).trim();
const PEERS = { sqlite: 'better-sqlite3', postgres: 'pg', indexeddb: 'idb' };

test('no peer is installed, and joysim, its check and joysim/durable load without them', () => {
  const packages = readdirSync(join(folder, 'node_modules')).filter((name) => name[0] !== '.');
  assert.deepEqual(packages, ['joysim']);
  const exported = outputOf(`import 'joysim'; import 'joysim/check';
    console.log(Object.keys(await import('joysim/durable')).join())`);
  assert.equal(exported, 'openDurableWorlds,runDurableWorlds');
});

test('each peer is imported by its own store, and by nothing else', () => {
  const dist = join(installed, 'dist');
  const scripts = readdirSync(dist, { recursive: true }).filter((name) => name.endsWith('.js'));
  for (const [store, peer] of Object.entries(PEERS)) {
    const importers = scripts.filter((name) =>
      readFileSync(join(dist, name), 'utf8').replaceAll('\\\n', '').includes(`"${peer}"`),
    );
    assert.deepEqual(importers, [`durable/${store}.js`]);
  }
});

test('a store whose peer is missing fails with an error that names the peer', () => {
  for (const [store, peer] of Object.entries(PEERS)) {
    assert.match(
      outputOf(`import('joysim/durable/${store}').catch((e) => console.log(e.code, e.message))`),
      new RegExp(`^ERR_MODULE_NOT_FOUND Cannot find package '${peer}'`),
    );
  }
});

/** A second project, with the tarball's files and links to the peers and their types. */
function makeProjectWithPeers(t) {
  const project = mkdtempSync(join(tmpdir(), 'joysim-peers-'));
  t.after(() => rmSync(project, { recursive: true }));
  cpSync(join(folder, 'package.json'), join(project, 'package.json'));
  cpSync(installed, join(project, 'node_modules/joysim'), { recursive: true });
  for (const name of [...Object.values(PEERS), '@types']) {
    symlinkSync(fromRoot(`node_modules/${name}`), join(project, 'node_modules', name));
  }
  return project;
}

test('every entry throws the one JoysimError', (t) => {
  const code = `import { JoysimError } from 'joysim';
    for (const [entry, call] of [['', 'openDurableWorlds'], ['/sqlite', 'sqliteStore'],
        ['/postgres', 'postgresStore'], ['/indexeddb', 'indexedDbStore']]) {
      const error = await (await import('joysim/durable' + entry))[call](7).catch((error) => error);
      console.log(error instanceof JoysimError, error.path);
    }`;
  assert.equal(
    outputOf(code, makeProjectWithPeers(t)),
    'true store\ntrue path\ntrue connectionString\ntrue name',
  );
});

function assertCompiles(file, project) {
  cpSync(new URL(file, import.meta.url), join(project, file));
  const flags = ['--strict', '--noEmit', '--module', 'nodenext', '--target', 'es2022'];
  assert.equal(run(fromRoot('node_modules/.bin/tsc'), [...flags, file], project), '');
}

test('the declarations accept correct use and refuse mistakes under strict TypeScript', () => {
  assertCompiles('consumer.ts', folder);
});

test("the SQL stores' declarations give a callback its driver's own type", (t) => {
  assertCompiles('sql-consumer.ts', makeProjectWithPeers(t));
});
