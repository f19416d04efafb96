// Checkpoints, saves and recordings, under random calls.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import test from 'node:test';
import { assertParity } from '../parity/harness.mjs';
import { sections } from '../state/stored.mjs';
import { assertFails, assertNear, fromRoot } from '../support.mjs';
import { range, seeded, sim, WATER } from './rig.mjs';

const MATERIALS = [
  { friction: 0.5, bounciness: 0.3, drag: 5 },
  WATER,
  { penalty: 80, force: [3, 0] },
  { charge: 9, weightless: true },
  { powder: { radius: 8, stiffness: 90 }, viscosity: { radius: 5, linear: 3 } },
];

function furnish(maker) {
  const world = maker.createParticleWorld({
    gravity: [0, 10],
    bounds: [0, 0, 100, 100],
    fixedStep: 0.025,
  });
  MATERIALS.map((material) => world.createMaterial(material));
  return world;
}

/** One call, chosen by the seed alone. Things are named by slot, so twins get the same one. */
function callAtRandom(world, seed) {
  const between = seeded(seed);
  const below = (count) => Math.floor(between(0, count));
  const point = () => [between(0, 100), between(0, 100)];
  const [a, b, c] = range(3, (i) => world.particleAt(3 * below(20) + i));
  const [link, wall, group] = [
    world.linkAt(below(6)),
    world.wallAt(below(3)),
    world.rigidGroupAt(below(3)),
  ];
  const particle = () => ({
    position: point(),
    radius: between(1, 5),
    mass: between(0.5, 5),
    material: below(6),
    locked: below(12) === 0,
  });
  const calls = [
    () => world.tick(1 + below(4)),
    () =>
      world.tick(2, {
        beforeTick: () => world.applyForces(range(2 * world.slotCount, () => between(-9, 9))),
      }),
    () => world.addParticle(particle()),
    () => world.addParticles({ positions: range(4, point).flat(), radius: 2, material: below(6) }),
    () => a && world.setParticle(a, particle()),
    () => a && world.removeParticle(a),
    () => a && world.applyForce(a, point()),
    () => a && b && world.addLink({ a, b, breakForce: between(0, 500) }),
    () => a && world.addLink({ a, anchor: point(), stiffness: 20, damping: 1 }),
    () =>
      link && (below(2) ? world.setLink(link, { length: between(0, 50) }) : world.removeLink(link)),
    () => (group ? world.removeRigidGroup(group) : a && b && c && world.addRigidGroup([a, b, c])),
    () =>
      wall ? world.moveWall(wall, { to: point() }) : world.addWall({ from: point(), to: point() }),
    () => wall && (below(2) ? world.setWall(wall, { from: point() }) : world.removeWall(wall)),
    () => world[below(2) ? 'moveBounds' : 'setBounds']([0, 0, between(90, 110), 100]),
    () => world.setGravity([between(-5, 5), 10]),
    () => world.setMaterial(below(6), MATERIALS[below(5)]),
  ];
  calls[below(calls.length)]();
}

const play = (world, first, count) =>
  range(count, (i) => callAtRandom(world, Math.imul(first + i, 0x9e3779b1) >>> 0));

const drawn = (world) =>
  ['positions', 'velocities', 'radii', 'links', 'linkForces', 'walls'].map((view) =>
    String(world[view]),
  );

test('a twin that is rewound, reloaded and queried stays the same as one that is not', () => {
  for (let seed = 1; seed <= 8; seed++) {
    const plain = furnish(sim);
    let twin = furnish(sim);
    const checkpoint = twin.checkpoint();
    for (let round = 0; round < 30; round++) {
      if (round === 20) {
        twin = sim.loadParticleWorld(twin.save());
      } else if (round < 20) {
        twin.checkpoint(checkpoint);
        play(twin, 1e6 * seed + 50 * round, 15);
        drawn(twin);
        assert.equal(sim.loadParticleWorld(twin.save(checkpoint)).hash(), plain.hash());
        twin.restore(checkpoint);
        twin.neighbours(9);
      }
      play(plain, 1000 * seed + 20 * round, 20);
      play(twin, 1000 * seed + 20 * round, 20);
      assert.equal(twin.hash(), plain.hash());
      assert.deepEqual(drawn(twin), drawn(plain));
    }
    assert.ok(plain.tickCount > 50 && plain.particleCount > 50);
  }
});

function playWithRewind(world, seed) {
  play(world, seed, 300);
  const checkpoint = world.checkpoint();
  play(world, seed + 300, 50);
  world.restore(checkpoint);
  play(world, seed + 350, 300);
}

test('a recording replays to the same state', () => {
  const world = furnish(sim);
  assertFails(() => world.stopRecording(), 'conflict');
  world.startRecording();
  assertFails(() => world.startRecording(), 'conflict');
  playWithRewind(world, 1);
  assert.equal(sim.replayParticles(world.stopRecording()).hash(), world.hash());
});

test('every native build agrees with wasm', () => {
  const { steps } = assertParity(sim, (maker) =>
    range(4, (i) => playWithRewind(furnish(maker), 1000 * i)),
  );
  assert.ok(steps > 400);
});

test("another world's checkpoint and another kind's save are refused", () => {
  const world = furnish(sim);
  assert.throws(() => world.restore(furnish(sim).checkpoint()), { name: 'JoysimError' });
  assertFails(() => sim.loadParticleWorld(sim.createPhysicsWorld().save()), 'invalid-save');
  assertFails(() => sim.loadPhysicsWorld(world.save()), 'invalid-save');
  assertFails(() => sim.replayParticles(world.save()), 'invalid-save');
});

const stored = (type) => readFileSync(fromRoot(`fixtures/formats/particles-2.${type}`));

test('the stored save and recording open as fixtures/formats/make-particles.mjs made them', () => {
  for (const world of [
    sim.loadParticleWorld(stored('joysave')),
    sim.replayParticles(stored('joyrec')),
  ]) {
    assert.deepEqual(
      [world.tickCount, world.gravity, world.bounds],
      [20, [0, 8], [-100, -Infinity, 90, 100]],
    );
    assert.deepEqual([world.radii, world.materials, world.links, world.walls].map(String), [
      '2,2,2,3,0',
      '1,1,1,0,0',
      '3,-1,-1,-1',
      '-50,60,50,70,1',
    ]);
    assertNear(world.linkForces[0], 5 * 8, 0.8);
    assert.notEqual(world.rigidGroupAt(0), null);
  }
});

test('docs/save-format.md names every section of both', () => {
  const [, text] = readFileSync(fromRoot('docs/save-format.md'), 'utf8').split(
    '\n## A particle world',
  );
  for (const { tag } of [...sections(stored('joysave')), ...sections(stored('joyrec'))]) {
    assert.ok(text.split('\n## ')[0].includes(`\`${tag}\``), tag);
  }
});
