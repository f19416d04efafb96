// The Node runner and the native one must be interchangeable: same bytes, same exit status.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, truncateSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { fileURLToPath } from 'node:url';

const inRepository = (path) => fileURLToPath(new URL(`../../../${path}`, import.meta.url));
const NODE = [process.execPath, inRepository('dist/cli.js')];
const NATIVE = [inRepository('build/native/joysim')];
const TRACK = inRepository('fixtures/track.joylevel');
const INPUTS = inRepository('fixtures/track-inputs.json');
const trackText = readFileSync(TRACK, 'utf8');

const folder = mkdtempSync(join(tmpdir(), 'joysim-runners-'));
after(() => rmSync(folder, { recursive: true }));

function write(name, content) {
  writeFileSync(join(folder, name), content);
  return name;
}

const read = (name) => readFileSync(join(folder, name));

function start([program, ...first], args) {
  const { error, status, stdout, stderr } = spawnSync(program, [...first, ...args], {
    cwd: folder,
    encoding: 'utf8',
  });
  assert.ifError(error);
  return { status, stdout, stderr };
}

function both(...args) {
  const result = start(NATIVE, args);
  assert.deepEqual(start(NODE, args), result);
  return result;
}

function report(...args) {
  const { status, stdout, stderr } = both(...args);
  assert.deepEqual({ status, stderr }, { status: 0, stderr: '' });
  return stdout;
}

function complaint(...args) {
  const { status, stdout, stderr } = both(...args);
  assert.deepEqual({ status, stdout }, { status: 1, stdout: '' });
  assert.match(stderr, /^[^\n]+\n$/);
  return stderr.trimEnd();
}

test('run prints the same table and the same JSON in both runners', () => {
  const table = report('run', TRACK, '--inputs', INPUTS);
  const line = report('run', '--json', `--inputs=${INPUTS}`, TRACK);
  const { steps, hash, entities } = JSON.parse(line);
  assert.equal(line.indexOf('\n'), line.length - 1);
  assert.equal(steps, 600);
  assert.match(hash, /^[0-9a-f]{16}$/);
  assert.ok(table.endsWith(`\nsteps 600\nhash ${hash}\n`));
  const ids = (list) => list.map(({ id }) => id);
  assert.deepEqual(ids(entities), ids(JSON.parse(trackText).entities));
  assert.ok(entities.find(({ id }) => id === 'car').position[0] > 15);
});

test('a level gives the same report however it was saved', () => {
  const run = (name) => report('run', name, '--steps', '30', '--json');
  const clean = run(TRACK);
  const windows = `\ufeff${trackText.replaceAll('\n', '\r\n').replaceAll('  ', '\t')}`;
  assert.equal(run(write('pisté à 1.joylevel', windows)), clean);
  assert.equal(run(write('small.joylevel', JSON.stringify(JSON.parse(trackText)))), clean);
});

test('both runners write the same recording, and it replays to the hash of the run', () => {
  for (const more of [[], ['--detailed']]) {
    const args = ['run', TRACK, '--inputs', INPUTS, '--steps', '90', '--json', ...more, '--record'];
    const { hash } = JSON.parse(start(NODE, [...args, 'node.joyrec']).stdout);
    assert.equal(start(NATIVE, [...args, 'native.joyrec']).status, 0);
    assert.ok(read('node.joyrec').equals(read('native.joyrec')));
    assert.equal(report('replay', 'node.joyrec'), `steps 90\nhash ${hash}\n`);
    assert.deepEqual(JSON.parse(report('replay', 'node.joyrec', '--json')), { steps: 90, hash });
  }
  const cut = write('cut.joyrec', read('node.joyrec').subarray(0, -9));
  assert.match(complaint('replay', cut), /^cut\.joyrec: /);
  assert.match(complaint('replay', write('empty.joyrec', '')), /^empty\.joyrec: /);
});

test('a broken level gets one line with the file, the place and the cause', () => {
  const cases = [
    ['', 'line 1, column 1: the document is empty'],
    ['{\n  "version": 1,\n}', 'line 2, column 15: JSON does not allow a trailing comma'],
    [
      Buffer.from(`\ufeff${trackText}`, 'utf16le'),
      'line 1, column 1: the text is UTF-16 or UTF-32; save the file as UTF-8',
    ],
    [
      Buffer.from('["é"]', 'latin1'),
      'line 1, column 3: byte 0xE9 is not valid UTF-8 here; save the file as UTF-8',
    ],
    ['['.repeat(100_000), 'line 1, column 129: nesting is deeper than the limit of 128 levels'],
    [
      trackText.replace('"id": "car"', '"id": "kärry\\n"').replace('"mass": 400', '"mass": -150'),
      'entities[1] "kärry\\n": components.physics.mass must be at least 0, got -150',
    ],
  ];
  for (const [content, message] of cases) {
    assert.equal(complaint('run', write('bad.joylevel', content)), `bad.joylevel: ${message}`);
  }
});

test('broken inputs are named, and no recording is written', () => {
  const inputs = write('keys.json', '[{ "tick": 9, "entity": "kart", "intent": {} }]');
  assert.equal(
    complaint('run', TRACK, '--inputs', inputs, '--record', write('kept.joyrec', 'old')),
    'keys.json: [0].entity must be the id of an entity in the level, got "kart"',
  );
  assert.equal(read('kept.joyrec').toString(), 'old');
});

test('a file over the size limit is refused', () => {
  for (const size of [64 * 2 ** 20 + 1, 5 * 2 ** 30]) {
    truncateSync(join(folder, write('huge.joylevel', '')), size); // a hole: it takes no disk
    assert.equal(
      complaint('run', 'huge.joylevel'),
      'huge.joylevel: the document is larger than the limit of 64 MiB',
    );
  }
});

test('a file that cannot be read or written is named with the reason', () => {
  const absent = 'absent: cannot be read: no such file or directory';
  assert.equal(complaint('run', 'absent'), absent);
  assert.equal(complaint('run', TRACK, '--inputs', 'absent'), absent);
  assert.equal(complaint('replay', 'absent'), absent);
  assert.match(complaint('run', '.'), /^\.: cannot be read: .*directory/);
  assert.equal(
    complaint('run', TRACK, '--steps', '1', '--record', 'absent/lap.joyrec'),
    'absent/lap.joyrec: cannot be written: no such file or directory',
  );
});

test('bad usage exits with 2, and help with 0', () => {
  const mistakes = [
    [],
    ['fly', TRACK],
    ['run'],
    ['run', TRACK, TRACK],
    ['run', TRACK, '--fast'],
    ['run', TRACK, '--steps'],
    ['run', TRACK, '--detailed'],
    ['replay', 'lap.joyrec', '--steps', '1'],
    ...['', '-1', '1.5', '4294967296'].map((steps) => ['run', TRACK, `--steps=${steps}`]),
  ];
  for (const runner of [NATIVE, NODE]) {
    for (const args of mistakes) {
      const { status, stdout, stderr } = start(runner, args);
      assert.deepEqual({ args, status, stdout }, { args, status: 2, stdout: '' });
      assert.match(stderr, /--help|Usage/);
    }
    const { status, stdout } = start(runner, ['--help']);
    assert.equal(status, 0);
    assert.match(stdout, /joysim run LEVEL/);
  }
});
