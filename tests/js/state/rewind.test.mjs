// The ways in which going back in time commonly goes wrong.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import test from 'node:test';
import { serialize } from 'node:v8';
import { loadJoysim } from 'joysim';
import { addCar, addGround, fromRoot } from '../support.mjs';

const sim = await loadJoysim();
const range = (count, first = 0) => Array.from({ length: count }, (_, i) => first + i);

test('toppling crates go on alike in a new process, from a save of each of 120 steps', () => {
  const world = sim.createPhysicsWorld();
  addGround(world);
  const crates = range(50).map((i) =>
    world.createBody({ mass: 5, position: [2 * (i % 2), 0.5 + Math.floor(i / 10), (i % 10) >> 1] }),
  );
  world.createBody({
    kinematic: true,
    halfExtents: [0.5, 0.5, 3],
    position: [-2, 0.5, 2],
    rotation: [0, 0.2, 0],
    velocity: [4, 0, 0],
  });
  const saves = range(120).map(() => {
    world.tick();
    return world.save();
  });
  const ticks = [120, 240, 600];
  const future = ticks.map((tick) => {
    world.tick(tick - world.tickCount);
    return world.hash();
  });
  const fallen = crates.slice(10).filter((crate) => world.bodyPosition(crate)[1] < 1);
  assert.ok(fallen.length >= 10, `only ${fallen.length} of the upper crates fell`);

  const printed = execFileSync(process.execPath, [fromRoot('tests/js/state/resume.mjs')], {
    input: serialize({ saves, ticks }),
  });
  assert.deepEqual(JSON.parse(printed), Array(120).fill(future));
});

test('a rewind brings removed bodies back, and gives new ones the same handles again', () => {
  const world = sim.createPhysicsWorld();
  addGround(world);
  const car = addCar(world);
  world.setVehicleInput(car, { throttle: 0.3, steer: 0.2 });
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
      game.tick();
      hashes.push(game.hash());
    }
    return { added, hashes };
  }
  const first = play(world);
  assert.deepEqual([world.tickCount, world.bodyCount], [108, 10]);
  assert.ok(doomed.every((key) => !world.containsBody(crates[key])));

  world.restore(checkpoint);
  assert.deepEqual([world.tickCount, world.bodyCount, world.isVehicle(car)], [100, 8, true]);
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
