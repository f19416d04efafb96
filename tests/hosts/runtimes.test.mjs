// Bun and Deno, which scripts/matrix/install.sh installs.
import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import test from 'node:test';
import { findProgram } from '../../scripts/matrix/programs.mjs';
import { DROPPED } from '../js/package/install.mjs';
import { createProject } from './project.mjs';

const { CI, JOYSIM_CACHE } = process.env;
const { folder, run } = createProject();

for (const [file, entry] of Object.entries({ 'main.js': 'joysim', 'inline.js': 'joysim/inline' })) {
  const code = `import { loadJoysim } from '${entry}';
    import { dropBall } from './drop.js';
    console.log(dropBall(await loadJoysim()));`;
  writeFileSync(join(folder, file), code);
}

/** In CI a missing runtime is a failure. */
function testRuntime(name, behaviour, ...args) {
  const program = findProgram([`${JOYSIM_CACHE}/${name}/bin/${name}`, name]);
  test(`${name} ${behaviour}`, {
    skip: !program && !CI && `${name} is not installed`,
  }, async () => {
    assert.equal(await run(program ?? name, ...args), `${DROPPED}\n`);
  });
}

testRuntime('bun', 'runs it', '--no-install', 'main.js');
testRuntime('bun', 'runs joysim/inline', '--no-install', 'inline.js');
testRuntime(
  'deno',
  'runs it with leave to read',
  'run',
  '--cached-only',
  '--allow-read',
  'main.js',
);
testRuntime('deno', 'runs joysim/inline with no permission', 'run', '--cached-only', 'inline.js');
