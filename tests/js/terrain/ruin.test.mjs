// A structure and a terrain in one world.
import assert from 'node:assert/strict';
import test from 'node:test';
import { loadJoysim } from 'joysim';
import { assertNear } from '../support.mjs';
import { groundAt, makeSurface } from './support.mjs';

const sim = await loadJoysim();
const ANCHORS = [[0, 0, 0]];

function build() {
  const world = sim.createPhysicsWorld({ sleep: true });
  const surface = makeSurface(sim, {}, () => 0);
  const colliders = sim.createTerrainColliders({ radius: 8 });
  const chunks = [0, 1, 2].map((floor) => {
    const center = [0, floor + 0.5, 0];
    return { id: `${floor}`, center, size: [1, 1, 1], material: 'brick', hitPoints: 10 };
  });
  const tower = sim.createChunkStructure(chunks, { groundHeight: 0, maximumCantileverDistance: 0 });
  world.startRecording();
  colliders.sync(world, surface, ANCHORS);
  world.attachStructure(tower, { blastImpulse: 500 });
  world.tick(10);
  const blast = (depth) => {
    tower.queueDamage({ center: [0, 0, 0], radius: 0.5, damage: 10 });
    tower.commit();
    surface.addCrater({ center: [0, 0], radius: 6, depth, rimHeight: 0.3 });
    colliders.sync(world, surface, ANCHORS);
    world.tick(180);
    return world.hash();
  };
  return { world, tower, blast };
}

test('a collapse into a crater, rewound to before the blast, ends as the straight run does', () => {
  const straight = build();
  const hash = straight.blast(1.5);
  const debris = straight.world.debrisOf(straight.tower);
  assert.equal(debris.length, 2);
  assertNear(straight.world.bodyPosition(debris[0].body)[1], -1.5 + 0.5, 0.15);

  const { world, tower, blast } = build();
  const checkpoint = world.checkpoint();
  assert.notEqual(blast(3), hash);
  world.restore(checkpoint);
  assert.deepEqual([tower.activeChunkCount, world.debrisOf(tower)], [3, []]);
  assertNear(groundAt(world, 2, 0), 0);
  assert.equal(blast(1.5), hash);
  assert.equal(sim.replay(world.stopRecording()).hash(), hash);
});
