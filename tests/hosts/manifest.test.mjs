// What the usual linters of packages make of the tarball.
import assert from 'node:assert/strict';
import test from 'node:test';
import { createProject, tool } from './project.mjs';

const { tarball, run } = createProject();

test('publint has nothing to say', async () => {
  assert.match(await run(tool('publint'), 'run', tarball, '--strict'), /All good!/);
});

test('every entry has the right types for Node and for bundlers', async () => {
  const flags = ['--profile', 'esm-only', '--no-definitely-typed', '--format', 'ascii'];
  const output = await run(tool('attw'), tarball, ...flags, '--exclude-entrypoints', 'joysim.wasm');
  assert.match(output, /"joysim\/inline"/);
});
