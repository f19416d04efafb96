import assert from 'node:assert/strict';
import test from 'node:test';
import { loadJoysim } from 'joysim';
import { addGround, assertFails } from '../support.mjs';

const sim = await loadJoysim();

function droppedBox(instance = sim) {
  const world = instance.createPhysicsWorld();
  addGround(world);
  return { world, box: world.createBody({ mass: 1, position: [0, 2, 0], key: 5 }) };
}

function record(play, options) {
  const { world, box } = droppedBox();
  world.startRecording(options);
  play(world, box);
  return { bytes: world.stopRecording(), hash: world.hash() };
}

test('a hash is always 16 hex digits, and follows the state', () => {
  const { world } = droppedBox();
  const hashes = new Set();
  for (let i = 0; i < 200; i++) {
    world.tick();
    assert.match(world.hash(), /^[0-9a-f]{16}$/);
    hashes.add(world.hash());
  }
  assert.equal(hashes.size, 200);
});

test('restore goes back to a checkpoint, which can also be hashed and saved', () => {
  const { world, box } = droppedBox();
  const [hash, checkpoint] = [world.hash(), world.checkpoint()];
  world.tick(10);
  world.removeBody(box);
  assert.ok(checkpoint.byteLength > 0);
  assert.equal(world.hash(checkpoint), hash);
  assert.equal(sim.loadPhysicsWorld(world.save(checkpoint)).hash(), hash);
  world.restore(checkpoint);
  assert.deepEqual([world.hash(), world.tickCount, world.bodyPosition(box)], [hash, 0, [0, 2, 0]]);
});

test('a reused checkpoint is the same object, with the new state', () => {
  const { world } = droppedBox();
  const checkpoint = world.checkpoint();
  world.tick();
  assert.equal(world.checkpoint(checkpoint), checkpoint);
  assert.equal(world.hash(checkpoint), world.hash());
});

test('a checkpoint may outlive its world, and frees the last of it', async () => {
  const fresh = await loadJoysim();
  const { world } = droppedBox(fresh);
  const checkpoint = world.checkpoint();
  world.dispose();
  assert.ok(checkpoint.byteLength > 0);
  checkpoint.dispose();
  checkpoint.dispose();
  assert.equal(fresh.heapBytes, 0);
  assertFails(() => checkpoint.byteLength, 'disposed');
});

test("only a live checkpoint of the world's own is accepted", async () => {
  const { world } = droppedBox();
  const disposed = world.checkpoint();
  disposed.dispose();
  const ofAnotherInstance = droppedBox(await loadJoysim()).world.checkpoint();
  for (const method of ['hash', 'checkpoint', 'restore', 'save']) {
    assertFails(() => world[method](disposed), 'disposed');
    assertFails(
      () => world[method](ofAnotherInstance),
      'invalid-argument',
      undefined,
      /another joysim/,
    );
    for (const wrong of [null, 8, { byteLength: 1 }, world]) {
      assertFails(
        () => world[method](wrong),
        'invalid-argument',
        undefined,
        /must be a checkpoint/,
      );
    }
  }
  assertFails(() => world.restore(), 'invalid-argument', 'checkpoint');
  assertFails(() => world.restore(droppedBox().world.checkpoint()), 'invalid-argument');
});

test('a save is a copy, and opens in another instance from any Uint8Array', async () => {
  const { world, box } = droppedBox();
  world.tick(5);
  const saved = world.save();
  assert.equal(saved.buffer.byteLength, saved.length);
  const padded = Buffer.concat([Buffer.alloc(3), saved]);
  const copy = (await loadJoysim()).loadPhysicsWorld(padded.subarray(3));
  assert.equal(copy.hash(), world.hash());
  assert.deepEqual(copy.bodyPosition(copy.findBody(5)), world.bodyPosition(box));
});

test('what is no save or recording is refused, and leaks nothing', async () => {
  const fresh = await loadJoysim();
  for (const [method, path] of [
    ['loadPhysicsWorld', 'saved'],
    ['replay', 'recording'],
  ]) {
    assertFails(() => fresh[method](new Uint8Array(0)), 'invalid-save');
    assertFails(() => fresh[method](new Uint8Array(100000)), 'invalid-save');
    assertFails(() => fresh[method](new ArrayBuffer(8)), 'invalid-argument', path);
    assertFails(() => fresh[method]('bytes'), 'invalid-argument', path);
  }
  assert.equal(fresh.heapBytes, 0);
});

test("bytes that view joysim's own memory survive the growth that copying them causes", async () => {
  const fresh = await loadJoysim();
  const memory = Buffer.from(droppedBox(fresh).world.poses.buffer);
  assertFails(() => fresh.loadPhysicsWorld(memory), 'invalid-save');
  assert.equal(memory.length, 0, 'the memory grew');
});

test('a replay ends in the recorded state', () => {
  const { bytes, hash } = record((world, box) => {
    world.step(0.05, { beforeTick: () => world.applyForce(box, [9, 0, 0]) });
    world.tick(30);
  });
  assert.equal(sim.replay(bytes).hash(), hash);
});

test('a world has one recording at a time', () => {
  const { world } = droppedBox();
  assertFails(() => world.stopRecording(), 'conflict');
  assertFails(() => world.startRecording({ detailed: 1 }), 'invalid-argument', 'detailed');
  assertFails(() => world.startRecording({ detail: true }), 'invalid-argument', 'detail');
  world.startRecording();
  assertFails(() => world.startRecording(), 'conflict');
});

test('diverge gives null for equal recordings, and otherwise says how they part', () => {
  const pushed = (strength) =>
    record(
      (world, box) => {
        world.tick(7);
        world.applyImpulse(box, [strength, 0, 0]);
        world.tick(3);
      },
      { detailed: true },
    ).bytes;
  assert.equal(sim.diverge(pushed(1), pushed(1)), null);
  const { kind, tick, message } = sim.diverge(pushed(1), pushed(2));
  assert.deepEqual([kind, tick], ['input', 7]);
  assert.match(message, /\b7\b/);

  const [short, long] = [3, 5].map((count) => record((world) => world.tick(count)).bytes);
  const ending = sim.diverge(short, long);
  assert.deepEqual([ending.kind, ending.tick, ending.slot, ending.key], ['length', 3, null, null]);
  assertFails(() => sim.diverge(short, long.subarray(1)), 'invalid-save', 'b');
  assertFails(() => sim.diverge(null, long), 'invalid-argument', 'a');
});
