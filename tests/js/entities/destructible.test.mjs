import assert from 'node:assert/strict';
import { test } from 'node:test';
import { loadJoysim } from 'joysim';
import { assertFails, assertNear } from '../support.mjs';

const sim = await loadJoysim();
const entity = (destructible, transform = {}, id = 'keep') => ({
  id,
  name: id,
  type: 'entity',
  transform: { position: [0, 0, 0], rotation: [0, 0, 0], scale: [1, 1, 1], ...transform },
  components: { destructible },
});
const start = (entities, options) =>
  sim.createLevelRuntime({ version: 1, name: 'siege', entities }, options);
const TOWER = { size: [1, 3, 1] };
const AT_THE_FOOT = { center: [0, 0.5, 0], radius: 0.1, damage: 100 };

test('the component stands where its entity does, turned and scaled with it', () => {
  const transform = { position: [10, 0, 0], rotation: [0, Math.PI / 2, 0], scale: [1, 2, 1] };
  const runtime = start([entity({ size: [4, 2, 1] }, transform)]);
  assert.equal(runtime.structure('keep').chunkCount, 8);
  assert.equal(runtime.structure('other'), null);
  const hit = runtime.physics.raycast([10, 9, 1.8], [10, 0, 1.8]);
  assertNear(hit.point[1], 4);
  assert.equal(runtime.entityOf(hit.body), 'keep');
});

test('a building and listed chunks are what the library calls make', () => {
  const chunks = [
    { id: 'foot', center: [0.1, 0.5, 0] },
    { id: 'head', center: [0.1, 1.25, 0], size: [1, 0.5, 1], material: 'frame', hitPoints: 3 },
  ];
  const runtime = start([
    entity({ shape: 'building', floors: 2, hitPoints: 40 }),
    entity({ shape: 'chunks', chunks }, {}, 'post'),
  ]);
  const building = runtime.structure('keep');
  assert.deepEqual(building.activeChunks, sim.createBuildingChunks({ floors: 2, hitPoints: 40 }));
  assert.deepEqual(building.commit().removed, []);
  assert.deepEqual(runtime.structure('post').activeChunks, [
    { ...chunks[0], size: [1, 1, 1], material: 'masonry', hitPoints: 100 },
    chunks[1],
  ]);
});

test('chunks fall as debris of the entity, unless it does not collapse', () => {
  for (const collapses of [true, false]) {
    const runtime = start([entity({ ...TOWER, collapses })]);
    const structure = runtime.structure('keep');
    structure.queueDamage(AT_THE_FOOT);
    structure.commit();
    const owners = runtime.physics.debrisOf(structure).map(({ body }) => runtime.entityOf(body));
    assert.deepEqual(owners, collapses ? ['keep', 'keep'] : []);
  }
});

test('a collapse is rewound, saved and removed with its entity', () => {
  const runtime = start([entity(TOWER)]);
  const whole = runtime.checkpoint();
  const play = () => {
    runtime.structure('keep').queueDamage(AT_THE_FOOT);
    runtime.structure('keep').commit();
    runtime.tick(20);
    return runtime.hash();
  };
  const hash = play();
  const loaded = sim.loadLevelRuntime(runtime.save());
  assert.equal(loaded.hash(), hash);
  assert.equal(loaded.structure('keep').activeChunkCount, 0);
  const physicsAlone = runtime.physics.checkpoint();
  runtime.remove('keep');
  assert.equal(runtime.physics.bodyCount, 0);
  assert.equal(runtime.structure('keep'), null);
  assertFails(() => runtime.physics.restore(physicsAlone), 'conflict');
  runtime.restore(whole);
  assert.equal(runtime.structure('keep').activeChunkCount, 3);
  assert.equal(play(), hash);
});

test('an entity that spawns its successor as it ends leaves only the new structure', () => {
  const phoenix = () => ({ onDestroy: () => runtime.spawn(entity({ size: [1, 5, 1] })) });
  const runtime = start([{ ...entity(TOWER), type: 'phoenix' }], { entityTypes: { phoenix } });
  runtime.remove('keep');
  assert.equal(runtime.structure('keep').chunkCount, 5);
  assert.equal(runtime.physics.bodyCount, 5);
});

test('a fault in the component is named, and its spawn leaves nothing behind', () => {
  const runtime = start([]);
  const twice = ['a', 'a'].map((id) => ({ id, center: [0, 0, 0] }));
  for (const [path, record] of [
    ['shape', { shape: 'tower' }],
    ['size', { size: [1, -1, 1] }],
    ['material', { material: 3 }],
    ['density', { density: 0 }],
    ['chunks', { shape: 'chunks' }],
    ['chunks[0].center', { shape: 'chunks', chunks: [{ id: 'a' }] }],
    ['chunks[1].id', { shape: 'chunks', chunks: twice }],
    ['support.maximumCantileverDistance', { support: { maximumCantileverDistance: -1 } }],
  ]) {
    const spawn = () => runtime.spawn(entity(record));
    assertFails(spawn, 'invalid-document', `components.destructible.${path}`);
  }
  const far = entity({}, { position: [2e9, 0, 0] });
  assertFails(() => runtime.spawn(far), 'invalid-document', 'transform.position');
  assertFails(() => runtime.spawn(entity({ size: [1e4, 1e4, 1] })), 'limit-exceeded');
  assert.equal(runtime.physics.bodyCount, 0);
});
