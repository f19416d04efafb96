import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { after, test } from 'node:test';
import { levelOf } from '../documents/support.mjs';
import { fromRoot } from '../support.mjs';

const NODE = [process.execPath, fromRoot('dist/cli.js')];
const NATIVE = [fromRoot('build/native/joysim')];
const folder = fs.mkdtempSync(join(tmpdir(), 'joysim-documents-'));
after(() => fs.rmSync(folder, { recursive: true }));

const at = (name) => join(folder, name);
const read = (name) => fs.readFileSync(at(name), 'utf8');

function write(name, content) {
  fs.mkdirSync(dirname(at(name)), { recursive: true });
  fs.writeFileSync(at(name), typeof content === 'string' ? content : JSON.stringify(content));
  return name;
}

function start([program, ...first], ...args) {
  const options = { cwd: folder, encoding: 'utf8' };
  const { status, stdout, stderr } = spawnSync(program, [...first, ...args], options);
  return { status, stdout, stderr };
}

function both(...args) {
  const result = start(NATIVE, ...args);
  assert.deepEqual(start(NODE, ...args), result);
  return result;
}

const BALL = { id: 'ball', components: { physics: { shape: 'sphere', mass: 2 } } };
const LINK = { id: 'ball', template: 'assets/bäll.joyobject' };
const objectOf = (entity) => ({ version: 1, name: 'Ball', entity });
write(`game/${LINK.template}`, objectOf(BALL));

test('both runners find linked objects above the level, or under --root', () => {
  const plain = start(NATIVE, 'run', write('plain.joylevel', levelOf(BALL)));
  assert.equal(plain.status, 0);
  write('game/levels/assets', 'a file, which does not count');
  assert.deepEqual(both('run', write('game/levels/one/a.joylevel', levelOf(LINK))), plain);
  assert.deepEqual(both('run', write('loose.joylevel', levelOf(LINK)), '--root', 'game'), plain);
  const { status, stderr } = both('run', 'loose.joylevel', '--root', 'nowhere');
  assert.equal(status, 1);
  assert.match(stderr, /^loose.joylevel: entities\[0\].*bäll.joyobject.*no such file/);
  assert.equal(both('run', 'loose.joylevel').status, 1);
});

test('format keeps every value, and --write keeps the mode and a link', () => {
  const text =
    '\ufeff{"entity":{"id":"a","components":{"x":{"2":1.0,"1":2}}},"name":"N","version":1}';
  const name = write('format/a.joyobject', text);
  const { stdout } = start(NODE, 'format', name);
  assert.match(stdout, /^{\n {2}"version": 1,.*"2": 1\.0,\s+"1": 2\n.*}\n$/s);
  assert.equal(read(name), text);
  fs.chmodSync(at(name), 0o640);
  fs.symlinkSync('a.joyobject', at('format/link'));
  assert.equal(start(NODE, 'format', 'format/link', '--write').status, 0);
  assert.deepEqual([read(name), fs.statSync(at(name)).mode & 0o777], [stdout, 0o640]);
  assert.ok(fs.lstatSync(at('format/link')).isSymbolicLink());
});

test('format --write leaves the file whole if it is invalid, or if the write stops half way', () => {
  const bad = write('whole/bad.joylevel', '{"version": 1,}');
  assert.equal(start(NODE, 'format', bad, '--write').status, 1);
  assert.equal(read(bad), '{"version": 1,}');
  const level = levelOf(...Array.from({ length: 50 }, (_, i) => ({ id: `e${i}` })));
  const name = write('whole/large.joylevel', level);
  const limited = ['sh', '-c', 'ulimit -f 4 && exec "$@"', 'sh', ...NODE];
  assert.match(start(limited, 'format', name, '--write').stderr, /cannot be written/);
  assert.equal(read(name), JSON.stringify(level));
  assert.deepEqual(fs.readdirSync(at('whole')).sort(), ['bad.joylevel', 'large.joylevel']);
});

test('validate lists every issue of every file, each with its path', () => {
  const level = levelOf(
    {
      id: 'a',
      tags: [1],
      transform: { scale: [1] },
      components: { physics: { shape: 'box', mass: -1 } },
    },
    7,
    { id: 'a' },
    { ...LINK, overrides: { components: { physics: { radius: 0 } } } },
    { id: 'lost', template: 'assets/lost.joyobject' },
  );
  const { status, stdout, stderr } = start(
    NODE,
    'validate',
    write('game/bad.joylevel', { ...level, version: 2 }),
    'absent.joylevel',
    write('game/good.joylevel', levelOf(LINK)),
    write('bad.joyobject', objectOf({ type: ' ', components: { physics: { shape: 'egg' } } })),
  );
  assert.deepEqual([status, stdout], [1, 'game/good.joylevel: valid\n']);
  assert.deepEqual(
    stderr.split('\n').map((line) => line.replace(/ (must|is|cannot|"assets).*/, '')),
    [
      ...[
        'version',
        'entities[0] "a": tags[0]',
        'entities[0] "a": transform.scale',
        'entities[1]',
        'entities[2] "a": id',
        'entities[0] "a": components.physics.mass',
        'entities[3] "ball": components.physics.radius',
        'entities[4] "lost": template',
      ].map((path) => `game/bad.joylevel: ${path}`),
      'absent.joylevel:',
      ...['id', 'type', 'components.physics.shape'].map((path) => `bad.joyobject: entity.${path}`),
      '',
    ],
  );
  assert.equal(start(NODE, 'validate', fromRoot('fixtures/track.joylevel')).status, 0);
  assert.equal(start(NODE, 'validate').status, 2);
});

test('validate lists every body that cannot be made, beside the other issues', () => {
  const level = levelOf(
    { id: 'heavy', components: { physics: { shape: 'plane', mass: 1 } } },
    { id: 'tagged', tags: [1] },
    { id: 'egg', transform: { scale: [1, 2, 1] }, components: { physics: { shape: 'sphere' } } },
    { id: 'flat', components: { collider: { shape: 'hull', points: [0, 0] } } },
  );
  const { status, stderr } = start(NODE, 'validate', write('bodies.joylevel', level));
  assert.equal(status, 1);
  assert.deepEqual(stderr.match(/(?<=\] )"\w+": \S+/g), [
    '"tagged": tags[0]',
    '"heavy": components.physics.mass',
    '"egg": transform.scale',
    '"flat": components.collider.points',
  ]);
});
