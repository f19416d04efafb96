// Installing from a git URL, which builds the whole package again.
import assert from 'node:assert/strict';
import { cpSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import test from 'node:test';
import { DROPPED, run } from '../js/package/install.mjs';
import { fromRoot } from '../js/support.mjs';
import { emptyFolder, OWN_MAKE } from './outside.mjs';

/** The files as they are now, committed or not, and none that a build made. */
function repositoryOfCheckout(t) {
  const folder = emptyFolder(t);
  const git = (...args) => run('git', ['--git-dir', folder, ...args], fromRoot(''));
  git('init', '--bare');
  git('--work-tree', '.', 'add', '--all');
  git(
    '-c',
    'user.name=test',
    '-c',
    'user.email=test@localhost',
    '--work-tree=.',
    'commit',
    '-mAll',
  );
  return folder;
}

test('npm builds it from a git URL, and it gives the same bits', (t) => {
  const folder = emptyFolder(t);
  writeFileSync(join(folder, 'package.json'), '{ "private": true, "type": "module" }');
  cpSync(fromRoot('tests/js/package/drop.js'), join(folder, 'drop.js'));
  const url = `git+file://${repositoryOfCheckout(t)}`;
  run('npm', ['install', '--prefer-offline', '--no-audit', '--no-fund', url], folder, OWN_MAKE);
  const code = `import { loadJoysim } from 'joysim';
    import { dropBall } from './drop.js';
    console.log(dropBall(await loadJoysim()));`;
  assert.equal(run(process.execPath, ['--input-type=module', '-e', code], folder), `${DROPPED}\n`);
});
