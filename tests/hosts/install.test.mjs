// The two ways to joysim that do not start from the tarball: a git URL, and `make install`.
import assert from 'node:assert/strict';
import { cpSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import test from 'node:test';
import { DROPPED, run } from '../js/package/install.mjs';
import { fromRoot } from '../js/support.mjs';

/** A make that this one starts must not count as its child, which would build with one job. */
const OWN_MAKE = { MAKEFLAGS: undefined, MAKELEVEL: undefined };

function emptyFolder(t) {
  const folder = mkdtempSync(join(tmpdir(), 'joysim-install-'));
  t.after(() => rmSync(folder, { recursive: true }));
  return folder;
}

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

test('the C example builds against what make install gives, and rewinds', (t) => {
  const prefix = emptyFolder(t);
  run('make', ['install', `PREFIX=${prefix}`], fromRoot(''), OWN_MAKE);
  const PKG_CONFIG_PATH = join(prefix, 'lib/pkgconfig');
  const flags = run('pkg-config', ['--cflags', '--libs', 'joysim'], prefix, { PKG_CONFIG_PATH });
  run('cc', [fromRoot('examples/c/tower.c'), ...flags.trim().split(' '), '-o', 'tower'], prefix);
  const lines = run('./tower', [], prefix).split('\n');
  const [standing, toppled, rewound, again] = lines.map((line) => line.replace(/^\w+ +/, ''));
  assert.match(standing, /^top crate at 5\.5 m/);
  assert.notEqual(toppled, standing);
  assert.deepEqual([rewound, again], [standing, toppled]);
});
