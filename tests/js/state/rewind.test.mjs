// The ways in which going back in time commonly goes wrong.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import test from 'node:test';
import { serialize } from 'node:v8';
import { loadJoysim } from 'joysim';
import { addCar, addGround, flatMesh, fromRoot } from '../support.mjs';
import { digestOf, storyUntil } from './story.mjs';

const sim = await loadJoysim();
const range = (count, first = 0) => Array.from({ length: count }, (_, i) => first + i);

test('toppling crates, some asleep, go on alike in a new process from a save of each of 120 steps', () => {
  const world = sim.createPhysicsWorld({ sleep: true });
  addGround(world);
  const crates = range(50).map((key) => {
    const position = [2 * (key % 2), 0.5 + Math.floor(key / 10), 1.2 * ((key % 10) >> 1)];
    return world.createBody({ key, mass: 5, position, contacts: true });
  });
  world.createBody({
    kinematic: true,
    halfExtents: [0.5, 0.5, 1.5],
    position: [-5, 0.5, 0.5],
    rotation: [0, 0.2, 0],
    velocity: [4, 0, 0],
  });
  const awake = [];
  const [saves, early] = [[], []];
  for (let tick = 0; tick < 120; tick++) {
    early.push(...storyUntil(world, tick + 1));
    saves.push(world.save());
    awake.push(world.awakeBodyCount - 1);
  }
  const story = [...early, ...storyUntil(world, 600)];
  const fallen = crates.slice(10).filter((crate) => world.bodyPosition(crate)[1] < 1);
  assert.ok(fallen.length >= 10, `only ${fallen.length} of the upper crates fell`);
  assert.ok(awake.includes(0) && awake.at(-1) > 0 && awake.at(-1) < 50, `awake: ${awake}`);
  assert.ok(story.slice(120).some((step) => step.includes('contactEnd')));

  const printed = execFileSync(process.execPath, [fromRoot('tests/js/state/resume.mjs')], {
    input: serialize({ saves, end: 600 }),
  });
  assert.deepEqual(
    JSON.parse(printed),
    range(120, 1).map((tick) => digestOf(story.slice(tick))),
  );
});

test('a rewind brings removed bodies back, and gives new ones the same handles again', () => {
  const world = sim.createPhysicsWorld();
  addGround(world);
  const car = addCar(world);
  world.setVehicleInput(car, { throttle: 0.3, steer: 0.2 });
  const walker = world.createCharacter({ key: 99, position: [2, 1, 3], contacts: true });
  world.setCharacterInput(walker, { velocity: [1.3, 0, 0] });
  const crates = range(6).map((key) => world.createBody({ key, mass: 2, position: [5, 1, key] }));
  const doomed = [1, 2, 4];
  world.tick(100);
  const [checkpoint, saved] = [world.checkpoint(), world.save()];

  // Spawns and removals take turns, so some of the new bodies get slots that were just freed.
  function play(game) {
    const added = [];
    const hashes = [];
    for (let step = 0; step < 8; step++) {
      if (step < 3) {
        game.removeBody(game.findBody(doomed[step]));
      }
      if (step < 5) {
        added.push(game.createBody({ key: 10 + step, mass: 1, position: [5, 1.6, step] }));
      }
      game.setCharacterInput(game.findBody(99), { jump: step === 4 ? 3 : 0 });
      hashes.push(...storyUntil(game, game.tickCount + 1));
    }
    return { added, hashes };
  }
  const first = play(world);
  assert.deepEqual([world.tickCount, world.bodyCount], [108, 11]);
  assert.equal(world.characterState(walker).grounded, false);
  assert.ok(doomed.every((key) => !world.containsBody(crates[key])));

  world.restore(checkpoint);
  assert.deepEqual([world.tickCount, world.bodyCount, world.isVehicle(car)], [100, 9, true]);
  assert.equal(world.characterState(walker).grounded, true);
  for (const key of doomed) {
    assert.deepEqual([world.findBody(key), world.bodyKey(crates[key])], [crates[key], key]);
  }
  assert.ok(first.added.every((body) => !world.containsBody(body)));
  assert.equal(world.findBody(10), null);
  assert.deepEqual(play(world), first);

  const copy = sim.loadPhysicsWorld(saved);
  const loaded = play(copy);
  assert.deepEqual(loaded.hashes, first.hashes);
  assert.deepEqual(
    loaded.added.map((body) => copy.slotOf(body)),
    first.added.map((body) => world.slotOf(body)),
  );
});

test('rewinding 800 bodies copies none of a 100,000-triangle level, and needs no new memory', async () => {
  const fresh = await loadJoysim();
  const [large, small] = [224, 64].map((side) => {
    const world = fresh.createPhysicsWorld();
    const shape = fresh.createMeshShape(flatMesh(side));
    world.createBody({ shape });
    shape.dispose();
    for (let i = 0; i < 800; i++) {
      const position = [1.5 * (i % 40) - 30, 0.4, 1.5 * Math.floor(i / 40) - 15];
      world.createBody({ shape: 'sphere', radius: 0.4, mass: 1, position, velocity: [0, 0, 2] });
    }
    world.tick(10);
    return world;
  });
  const [first, second] = [large, small].map((world) => {
    const before = fresh.heapBytes;
    const checkpoint = world.checkpoint();
    const bytes = fresh.heapBytes - before;
    checkpoint.dispose();
    return bytes;
  });
  const ratio = first / second;
  assert.ok(Math.abs(ratio - 1) < 0.01, `twelve times the triangles gave ${ratio} times the bytes`);

  const ring = [];
  function playEight() {
    return range(8).map((i) => {
      ring[i] = large.checkpoint(ring[i]);
      large.tick();
      return large.hash();
    });
  }
  const hashes = playEight();
  large.restore(ring[0]);
  assert.deepEqual(playEight(), hashes);
  const [{ heapBytes }, kept] = [fresh, [...ring]];
  large.restore(ring[0]);
  assert.deepEqual(playEight(), hashes);
  assert.ok(fresh.heapBytes <= heapBytes && ring.every((checkpoint, i) => checkpoint === kept[i]));
});

test('peers that add the same boxes in opposite orders differ before the first step', () => {
  function peer(keys) {
    const world = sim.createPhysicsWorld();
    addGround(world);
    for (const key of keys) {
      world.createBody({ key, mass: 1, position: [key % 10, 0.5 + Math.floor(key / 10), 0] });
    }
    const hash = world.hash();
    world.startRecording();
    world.tick(30);
    return { hash, recording: world.stopRecording() };
  }
  const [forward, again, backward] = [range(100), range(100), range(100).reverse()].map(peer);
  assert.equal(forward.hash, again.hash);
  assert.equal(sim.diverge(forward.recording, again.recording), null);
  assert.notEqual(forward.hash, backward.hash);
  const { kind, tick, slot, field } = sim.diverge(forward.recording, backward.recording);
  assert.deepEqual([kind, tick, slot, field], ['start', 0, 1, 'key']);
});

for (const [kind, options] of Object.entries({
  fixed: {},
  dynamic: { mass: 1 },
  kinematic: { kinematic: true },
})) {
  test(`with no step, a ray sees a ${kind} cube added, moved, removed and restored`, () => {
    const distance = (world) => world.raycast([0, 10, 0], [0, -10, 0])?.distance ?? 'miss';
    const world = sim.createPhysicsWorld();
    const cube = world.createBody({ halfExtents: [1, 1, 1], ...options });
    const [checkpoint, saved] = [world.checkpoint(), world.save()];
    const seen = [distance(world)];
    world.setBodyTransform(cube, { position: [0, 3, 0] });
    seen.push(distance(world));
    world.removeBody(cube);
    seen.push(distance(world));
    world.restore(checkpoint);
    seen.push(distance(world), distance(sim.loadPhysicsWorld(saved)));
    assert.deepEqual(seen, [9, 6, 'miss', 9, 9]);
  });
}
