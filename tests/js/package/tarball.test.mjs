// The package as a user gets it: packed, then installed with no network in an empty folder.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, before, test } from 'node:test';
import { loadJoysim } from 'joysim';
import { boxModel } from '../cli/models.mjs';
import { assertNear, fromRoot } from '../support.mjs';

const folder = mkdtempSync(join(tmpdir(), 'joysim-package-'));
const run = (command, args, cwd = folder) =>
  execFileSync(command, args, { cwd, encoding: 'utf8', stdio: ['ignore', 'pipe', 'pipe'] });
const installed = join(folder, 'node_modules/joysim');

before(() => {
  // Without scripts: dist/ is built already, and other tests are reading it.
  run('npm', ['pack', '--ignore-scripts', '--pack-destination', folder], fromRoot(''));
  const [tarball] = readdirSync(folder);
  writeFileSync(join(folder, 'package.json'), '{ "private": true, "type": "module" }');
  run('npm', ['install', '--offline', '--no-audit', '--no-fund', `./${tarball}`]);
});
after(() => rmSync(folder, { recursive: true }));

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

test('the declarations accept correct use and refuse mistakes under strict TypeScript', () => {
  cpSync(new URL('consumer.ts', import.meta.url), join(folder, 'consumer.ts'));
  const flags = ['--strict', '--noEmit', '--module', 'nodenext', '--target', 'es2022'];
  assert.equal(run(fromRoot('node_modules/.bin/tsc'), [...flags, 'consumer.ts']), '');
});
