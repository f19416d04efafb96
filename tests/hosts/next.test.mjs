// Next with no setting for joysim: in the browser, and in a server component.
import assert from 'node:assert/strict';
import test from 'node:test';
import { skip } from '../js/browser.mjs';
import { assertDrops, createProject, tool } from './project.mjs';

const { run, start } = createProject('next');
const next = tool('next');
const LOOPBACK = ['--hostname', '127.0.0.1', '--port', '0'];
const OUTPUTS = ['server', 'page'];

for (const bundler of ['turbopack', 'webpack']) {
  test(`Next with ${bundler} runs it in development`, { skip }, async (t) => {
    await assertDrops(t, await start(t, next, 'dev', `--${bundler}`, ...LOOPBACK), OUTPUTS);
  });

  test(`Next with ${bundler} runs it in production`, { skip }, async (t) => {
    assert.doesNotMatch(await run(next, 'build', `--${bundler}`), /joysim\/dist/);
    await assertDrops(t, await start(t, next, 'start', ...LOOPBACK), OUTPUTS);
  });
}
