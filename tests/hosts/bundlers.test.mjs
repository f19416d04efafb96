// Vite and webpack, with no plugin and no config file.
import assert from 'node:assert/strict';
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import test from 'node:test';
import { promisify } from 'node:util';
import webpack from 'webpack';
import { skip } from '../js/browser.mjs';
import { serveFolder } from '../js/package/install.mjs';
import { fromRoot } from '../js/support.mjs';
import { assertDrops, createProject, tool } from './project.mjs';

const { folder, run, start } = createProject('page');
const OUTPUTS = ['page', 'worker', 'inline', 'durable'];

// Version 7 prepares dependencies with esbuild, and version 8 with Rolldown.
const VITES = { 'Vite 7': tool('vite'), 'Vite 8': fromRoot('node_modules/.bin/vite') };

for (const [name, vite] of Object.entries(VITES)) {
  test(`${name} serves it in development`, { skip }, async (t) => {
    const address = await start(t, vite, '--force', '--host', '127.0.0.1', '--port', '0');
    await assertDrops(t, address, OUTPUTS);
  });

  test(`${name} builds it, for any sub-path`, { skip }, async (t) => {
    const output = await run(vite, 'build', '--base', './');
    assert.doesNotMatch(output, /joysim\/dist|externalized/);
    const { origin } = await serveFolder(t, folder);
    await assertDrops(t, `${origin}/dist/index.html`, OUTPUTS);
  });
}

for (const mode of ['development', 'production']) {
  test(`webpack builds it for ${mode}`, { skip }, async (t) => {
    const path = join(folder, mode);
    const options = { mode, context: folder, entry: './main.js', output: { path } };
    const { errors, warnings } = (await promisify(webpack)(options)).compilation;
    assert.deepEqual(errors, []);
    assert.deepEqual(
      warnings.filter(({ name }) => !/OverSizeLimit/.test(name)),
      [],
    );
    cpSync(join(folder, 'index.html'), join(path, 'index.html'));
    const { origin } = await serveFolder(t, folder);
    await assertDrops(t, `${origin}/${mode}/index.html`, OUTPUTS);
  });
}
