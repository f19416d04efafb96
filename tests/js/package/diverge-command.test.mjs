// The parts of the command line that only Node has.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { loadJoysim } from 'joysim';
import { fromRoot } from '../support.mjs';

const sim = await loadJoysim();
const folder = mkdtempSync(join(tmpdir(), 'joysim-diverge-'));
after(() => rmSync(folder, { recursive: true }));

function joysim(...args) {
  const options = { cwd: folder, encoding: 'utf8' };
  const { status, stdout, stderr } = spawnSync(
    process.execPath,
    [fromRoot('dist/cli.js'), ...args],
    options,
  );
  return [status, stdout, stderr];
}

function recordPush(name, strength) {
  const world = sim.createPhysicsWorld();
  const body = world.createBody({ mass: 1 });
  world.startRecording();
  world.applyImpulse(body, [strength, 0, 0]);
  world.tick();
  const bytes = world.stopRecording();
  writeFileSync(join(folder, name), bytes);
  return bytes;
}

test('diverge prints what the API finds, and exits with 1 if the recordings part', () => {
  const found = sim.diverge(recordPush('soft', 1), recordPush('hard', 2));
  assert.deepEqual(joysim('diverge', 'soft', 'hard'), [1, `${found.message}\n`, '']);
  assert.deepEqual(joysim('diverge', 'soft', 'hard', '--json'), [
    1,
    `${JSON.stringify(found)}\n`,
    '',
  ]);
  assert.deepEqual(joysim('diverge', 'soft', 'soft'), [0, 'the recordings agree\n', '']);
  assert.deepEqual(joysim('diverge', '--json', 'soft', 'soft'), [0, 'null\n', '']);
  assert.equal(joysim('diverge', 'soft')[0], 2);
});

test('diverge names a damaged file just as replay does', () => {
  writeFileSync(join(folder, 'cut'), recordPush('whole', 1).subarray(0, -1));
  const complaint = joysim('replay', 'cut');
  assert.match(complaint[2], /^cut: [^\n]+\n$/);
  assert.deepEqual(joysim('diverge', 'whole', 'cut'), complaint);
  assert.deepEqual(joysim('diverge', 'cut', 'whole'), complaint);
});

test('--version gives the versions of the package and of the simulation', () => {
  const { version } = JSON.parse(readFileSync(fromRoot('package.json')));
  const line = `joysim ${version} (simulation version ${sim.simulationVersion})\n`;
  assert.deepEqual(joysim('--version'), [0, line, '']);
});
