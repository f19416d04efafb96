// Damaged bytes and parting recordings, as the package and its command line report them.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { loadJoysim } from 'joysim';
import { addGround, assertFails, fromRoot } from '../support.mjs';
import { AT_FORMAT, patched, sectionsNamed } from './stored.mjs';

const sim = await loadJoysim();
const folder = mkdtempSync(join(tmpdir(), 'joysim-recordings-'));
after(() => rmSync(folder, { recursive: true }));

// A crate (slot 1, key 70) is pushed from a hook in every step. A rollback follows a wrong guess.
function record({ from = 0, to = 20, wrongAt, rollbackAt, friction = 0.5, detailed = true } = {}) {
  const world = sim.createPhysicsWorld();
  addGround(world);
  const crate = world.createBody({ key: 70, mass: 1, position: [0, 0.5, 0], friction });
  const beforeTick = (tick) => world.applyForce(crate, [tick === wrongAt ? 9 : 8, 0, 0]);
  while (world.tickCount < to) {
    if (world.tickCount === from) {
      world.startRecording({ detailed });
    }
    if (world.tickCount === rollbackAt) {
      const checkpoint = world.checkpoint();
      world.removeBody(crate);
      world.tick(3);
      world.restore(checkpoint);
    }
    world.step(world.fixedStep, { beforeTick });
  }
  return { bytes: world.stopRecording(), hash: world.hash(), saved: world.save() };
}

// As from a machine on which the crate was at y = 7 after the sixth step.
const faultyResult = () =>
  patched(record().bytes, (archive) => {
    const step = sectionsNamed(archive, 'STEP')[5];
    step[0] ^= 1;
    step.writeFloatLE(7, 8 + 4);
  });

function divergeCommand(a, b) {
  const files = [a, b].map((bytes, i) => {
    writeFileSync(join(folder, `${i}.joyrec`), bytes);
    return join(folder, `${i}.joyrec`);
  });
  const command = [fromRoot('dist/cli.js'), 'diverge', ...files, '--json'];
  const { status, stdout } = spawnSync(process.execPath, command);
  return [status, JSON.parse(stdout)];
}

const PARTINGS = [
  ['start', () => record({ friction: 0.25 }).bytes, [0, 1, 70, 'friction']],
  ['input', () => record({ from: 4, rollbackAt: 6, wrongAt: 9 }).bytes, [9, 1, 70, 'force']],
  ['result', faultyResult, [5, 1, 70, 'position']],
  ['length', () => record({ to: 12 }).bytes, [12, null, null, null]],
];

for (const [kind, other, [tick, slot, key, field]] of PARTINGS) {
  test(`sim.diverge and the command name a differing ${kind}`, () => {
    const pair = [record().bytes, other()];
    const { message, ...found } = sim.diverge(...pair);
    assert.deepEqual(found, { kind, tick, slot, key, field });
    assert.match(message, new RegExp(`tick ${tick}\\b`));
    assert.deepEqual(divergeCommand(...pair), [1, { ...found, message }]);
  });
}

test('a plain recording gives the tick of a differing result, but not the body', () => {
  const { kind, tick, key, field } = sim.diverge(record({ detailed: false }).bytes, faultyResult());
  assert.deepEqual([kind, tick, key, field], ['result', 5, null, null]);
});

test('a late joiner with a plain recording agrees with a peer that rolled back elsewhere', () => {
  const host = record({ rollbackAt: 3 });
  const joiner = record({ from: 5, rollbackAt: 11, detailed: false });
  assert.equal(sim.diverge(host.bytes, joiner.bytes), null);
  assert.deepEqual(divergeCommand(host.bytes, joiner.bytes), [0, null]);
  assert.equal(sim.replay(host.bytes).hash(), host.hash);
  assert.equal(sim.replay(joiner.bytes).hash(), host.hash);
});

test('a replay whose result differs from the recorded one says when', () => {
  assertFails(() => sim.replay(faultyResult()), 'invalid-save', undefined, /once 6 steps are done/);
});

test('bytes that are cut, changed or of a newer format are refused, and leak nothing', async () => {
  const fresh = await loadJoysim();
  const { bytes, saved } = record({ to: 3, detailed: false });
  for (const [method, whole] of Object.entries({ loadPhysicsWorld: saved, replay: bytes })) {
    const refuses = (damaged, reason) =>
      assertFails(() => fresh[method](damaged), 'invalid-save', undefined, reason);
    for (let at = 0; at < whole.length; at++) {
      refuses(whole.subarray(0, at), /is cut short/);
      refuses(whole.with(at, ~whole[at]), at < 20 ? undefined : /its checksum is wrong/);
    }
    refuses(
      patched(whole, (archive) => archive.writeUInt32LE(1000, AT_FORMAT)),
      /newer format 1000/,
    );
  }
  assert.equal(fresh.heapBytes, 0);
});
