// What `make install` gives to a C program.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import test from 'node:test';
import { run } from '../js/package/install.mjs';
import { fromRoot } from '../js/support.mjs';
import { emptyFolder, OWN_MAKE } from './outside.mjs';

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
