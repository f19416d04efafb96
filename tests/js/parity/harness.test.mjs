// The harness is worth something only if a difference fails it.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { crc32 } from 'node:zlib';
import { loadJoysim } from 'joysim';
import { assertParity, NATIVE_BUILDS, replayWith, runnerOf } from './harness.mjs';

const STEPS = 30;
const SPEED = 1.2345;
const HEADER_BYTES = 20;
const SIMULATION_VERSION_OFFSET = 12;

const sim = await loadJoysim();
const { recordings, steps } = assertParity(sim, (sim) => {
  const world = sim.createPhysicsWorld();
  const ball = world.createBody({ shape: 'sphere', mass: 1, friction: 0.321 });
  world.tick(10);
  world.setBodyVelocity(ball, [SPEED, 0, 0]);
  world.tick(STEPS - 10);
});
const [recording] = recordings;

/** Where the contents of each section with this tag begin. */
function sections(bytes, tag) {
  const offsets = [];
  for (let at = HEADER_BYTES; at < bytes.length - 4; at += 8 + bytes.readUInt32LE(at + 4)) {
    if (bytes.toString('latin1', at, at + 4) === tag) {
      offsets.push(at + 8);
    }
  }
  return offsets;
}

/** The recording with one bit turned over, and a checksum to match. */
function withBitFlipped(findByte, bit = 1) {
  const bytes = Buffer.from(recording.bytes);
  const at = findByte(bytes);
  assert.ok(at > 0);
  bytes[at] ^= bit;
  bytes.writeUInt32LE(crc32(bytes.subarray(0, -4)), bytes.length - 4);
  return { ...recording, bytes };
}

const lowestByteOf = (value) => (bytes) =>
  bytes.indexOf(new Uint8Array(Float32Array.of(value).buffer));

function assertAllFail(altered, message) {
  for (const build of NATIVE_BUILDS) {
    assert.throws(() => replayWith(runnerOf(build), altered), message);
  }
}

test('a detailed recording holds a full hash for every step, and one for the end', () => {
  assert.equal(steps, STEPS);
  assert.equal(sections(Buffer.from(recording.bytes), 'HASH').length, STEPS + 1);
});

test('the full hash of each step is compared', () => {
  for (const step of [1, 17, STEPS]) {
    assertAllFail(
      withBitFlipped((bytes) => sections(bytes, 'HASH')[step - 1]),
      new RegExp(`differs from the recording once ${step} steps are done`),
    );
  }
});

test('a velocity that is off in its last bit fails at the next step', () => {
  assertAllFail(withBitFlipped(lowestByteOf(SPEED), 2), /once 11 steps are done/);
});

test('a difference that has moved nothing yet fails at the first step', () => {
  assertAllFail(withBitFlipped(lowestByteOf(0.321)), /once 1 steps? (is|are) done/);
});

test('the hash covers the last bit of a position and of a quaternion', () => {
  const hashOf = (placement) => {
    const world = sim.createPhysicsWorld();
    world.createBody({ mass: 1, ...placement });
    return world.hash();
  };
  const next = 1 + 2 ** -23;
  assert.notEqual(hashOf({ position: [1, 0, 0] }), hashOf({ position: [next, 0, 0] }));
  const small = 2 ** -20; // too small to change the quaternion's length
  assert.notEqual(
    hashOf({ quaternion: [small, 0, 0, 1] }),
    hashOf({ quaternion: [small * next, 0, 0, 1] }),
  );
});

test('a replay that compares no hashes does not pass', () => {
  assertAllFail(
    withBitFlipped(() => SIMULATION_VERSION_OFFSET + 1),
    /another simulation version/,
  );
});

test('a scenario that records nothing does not pass', () => {
  assert.throws(() => assertParity(sim, () => {}), /made no world/);
});
