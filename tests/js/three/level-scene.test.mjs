import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import test from 'node:test';
import { setImmediate as settled } from 'node:timers/promises';
import fc from 'fast-check';
import { LevelScene } from 'joysim/three';
import * as THREE from 'three';
import { levelOf } from '../documents/support.mjs';
import {
  assertNear,
  assertRefused,
  boxCorners,
  fromRoot,
  steadyBytesPerCall,
} from '../support.mjs';
import { boundsOf, resourcesOf, sim, watchDisposal } from './support.mjs';

const entity = (id, components, transform) => ({ id, components, transform });
const partsOf = (object) => object.children.map(({ name }) => name);
const FLOOR = entity('floor', { physics: { shape: 'plane' } });
const BALL = entity(
  'ball',
  { render: {}, physics: { shape: 'sphere', mass: 1 } },
  { position: [0, 5, 0] },
);

test('each plain shape fills its size, in its colour, under its transform', () => {
  for (const shape of ['box', 'sphere', 'cylinder', 'capsule', 'teapot']) {
    const render = { shape, size: [1, 4, 2], color: [0.1, 0.2, 0.3] };
    const transform = { position: [10, 0, 0], rotation: [0, 0, Math.PI / 2], scale: [2, 2, 2] };
    const object = new LevelScene(sim).setEntity(entity('a', { render }, transform));
    assertNear(boundsOf(object), [6, -1, -2, 14, 1, 2]);
    assertNear(object.children[0].material.color, render.color);
  }
});

test('a body of each shape is drawn where rays of the simulation meet it', () => {
  const colliders = [
    { halfExtents: [1, 0.5, 2] },
    { shape: 'sphere', radius: 0.8 },
    { shape: 'capsule', radius: 0.6, halfHeight: 1 },
    { shape: 'cylinder', radius: 0.7, halfHeight: 0.9 },
    { shape: 'plane' },
    { shape: 'hull', points: boxCorners(0.6, 0.7, 1.2) },
    { shape: 'mesh', positions: [-3, 0, -3, 0, 1, 3, 3, 0, -3] },
    { shape: 'heightfield', columns: 3, rows: 2, spacing: [2, 3], heights: [0, 1, 0.3, 0.5, 0, 1] },
    { shape: 'sdf', sdf: { shape: 'torus', majorRadius: 0.5, minorRadius: 0.4 } },
    {
      shape: 'compound',
      parts: [{ shape: 'box', position: [0.2, 1, 0], rotation: [0.4, 0.5, 0.6] }],
    },
  ];
  const transform = { position: [0, 1, 0], rotation: [0.2, 0.7, -0.3], scale: [1.5, 1.5, 1.5] };
  for (const collider of colliders) {
    const level = levelOf(entity('a', { collider }, transform));
    const scene = new LevelScene(sim, { drawBodies: true });
    const runtime = sim.createLevelRuntime(level);
    scene.setLevel(level);
    scene.updateMatrixWorld();
    for (const [x, z] of [
      [0.6, 0.1],
      [0.3, 0.5],
    ]) {
      const caster = new THREE.Raycaster(new THREE.Vector3(x, 20, z), new THREE.Vector3(0, -1, 0));
      const [hit] = caster.intersectObject(scene);
      // Curves are drawn as facets.
      assertNear(hit.point, runtime.physics.raycast([x, 20, z], [x, -20, z]).point, 0.03);
      assert.equal(scene.entityOf(hit.object), 'a');
    }
    runtime.dispose();
  }
});

test('a body without a render component is not drawn by default', () => {
  assert.deepEqual(new LevelScene(sim).setEntity(FLOOR).children, []);
});

test('a light is a point light, unless it is disabled', () => {
  const scene = new LevelScene(sim);
  const light = { color: [1, 0.5, 0], intensity: 4, range: 12, castsShadow: true };
  const object = scene.setEntity(entity('lamp', { light }));
  const [{ isPointLight, color, intensity, distance, castShadow }] = object.children;
  assert.deepEqual(
    [isPointLight, [...color], intensity, distance, castShadow],
    [true, [1, 0.5, 0], 4, 12, true],
  );
  scene.setEntity(entity('lamp', { light: { ...light, enabled: false } }));
  assert.deepEqual(object.children, []);
});

test('an asset is a placeholder until it is loaded, and for good if it cannot be', async () => {
  const told = [];
  const loaders = {
    good: async ({ name }) => Object.assign(new THREE.Group(), { name }),
    unknown: () => null,
    broken: () => Promise.reject(new Error('404')),
    wrong: () => ({ scene: new THREE.Group() }),
  };
  const scene = new LevelScene(sim, {
    loadAsset: (path, parameters) => loaders[path](parameters),
    onAsset: (path, error) => told.push([path, error?.path ?? error?.message]),
  });
  const objects = Object.keys(loaders).map((asset) =>
    scene.setEntity(entity(asset, { render: { asset, parameters: { name: 'kart' } } })),
  );
  assert.deepEqual(objects.flatMap(partsOf), Array(4).fill('placeholder'));
  await settled();
  assert.deepEqual(objects.flatMap(partsOf), ['kart', ...Array(3).fill('placeholder')]);
  assert.deepEqual(told.sort(), [
    ['broken', '404'],
    ['good', undefined],
    ['wrong', "loadAsset's result"],
  ]);
});

test('an asset that comes after its entity has changed is not shown', async () => {
  const scene = new LevelScene(sim, { loadAsset: async () => new THREE.Group() });
  const object = scene.setEntity(entity('a', { render: { asset: 'assets/a.glb' } }));
  scene.setEntity(entity('a', { render: {} }));
  await settled();
  assert.deepEqual(partsOf(object), ['shape']);
});

test("a move or a new mass keeps the mesh, a new colour does not, and the host's children stay", () => {
  const scene = new LevelScene(sim);
  const object = scene.setEntity(BALL);
  const [mesh] = object.children;
  object.add(Object.assign(new THREE.Group(), { name: 'label' }));
  const physics = { shape: 'sphere', mass: 9 };
  assert.equal(
    scene.setEntity(entity('ball', { render: {}, physics }, { position: [1, 2, 3] })),
    object,
  );
  assert.equal(object.children[0], mesh);
  assertNear(object.position, [1, 2, 3]);
  scene.setEntity(entity('ball', { render: { color: [1, 0, 0] }, physics }));
  assert.deepEqual([mesh.parent, partsOf(object)], [null, ['label', 'shape']]);
});

test('entities share geometry and paint, which are freed with the last of them', () => {
  const scene = new LevelScene(sim);
  scene.setLevel(levelOf(...['a', 'b', 'c'].map((id) => ({ ...BALL, id }))));
  const undisposed = watchDisposal(resourcesOf(scene));
  assert.deepEqual([scene.removeEntity('a'), scene.removeEntity('a')], [true, false]);
  scene.setLevel(levelOf({ ...BALL, id: 'c' }));
  assert.deepEqual([partsOf(scene), scene.objectOf('b'), undisposed()], [['c'], null, 2]);
  scene.dispose();
  assert.deepEqual([scene.children, undisposed()], [[], 0]);
});

test('it follows a runtime through falls, spawns, removals and a restore', () => {
  const runtime = sim.createLevelRuntime(levelOf(FLOOR, BALL));
  const scene = new LevelScene(sim);
  const checkpoint = runtime.checkpoint();
  const shown = () => {
    scene.follow(runtime);
    return partsOf(scene).sort();
  };
  runtime.tick(180);
  assert.deepEqual(shown(), ['ball', 'floor']);
  assertNear(scene.objectOf('ball').position, [0, 0.5, 0], 0.01);
  runtime.remove('ball');
  const ghost = runtime.spawn(entity('ghost', { render: {} }));
  assert.deepEqual(shown(), ['floor', 'ghost']);
  ghost.transform = { position: [7, 8, 9] };
  shown();
  assertNear(scene.objectOf('ghost').position, [7, 8, 9]);
  runtime.restore(checkpoint);
  assert.deepEqual(shown(), ['ball', 'floor']);
  assertNear(scene.objectOf('ball').position, [0, 5, 0]);
});

test("a running vehicle's wheels stand on the ground, and a running wall shows its damage", () => {
  const wheels = [-1, 1].flatMap((x) => [-1, 1].map((z) => ({ position: [x, 0, z], radius: 0.3 })));
  const physics = { shape: 'box', mass: 150, halfExtents: [0.8, 0.2, 1.2] };
  const destructible = { size: [1, 2, 1], chunkSize: [1, 1, 1] };
  const runtime = sim.createLevelRuntime(
    levelOf(
      FLOOR,
      entity(
        'car',
        { render: {}, physics, vehicle: { wheels } },
        { position: [0, 2, 0], rotation: [0, 1, 0], scale: [2, 2, 2] },
      ),
      entity('wall', { destructible }, { position: [20, 0, 0] }),
    ),
  );
  const scene = new LevelScene(sim);
  scene.follow(runtime);
  runtime.structure('wall').queueDamage({ center: [0, 1.5, 0], radius: 0.1, damage: 1e6 });
  runtime.structure('wall').commit();
  runtime.tick(240);
  scene.follow(runtime);
  const drawn = scene.objectOf('car').children.filter(({ name }) => name === 'wheel');
  assertNear(
    drawn.map((wheel) => boundsOf(wheel)[1]),
    [0, 0, 0, 0],
    0.01,
  );
  const { standing } = scene.children.find((child) => child.standing);
  assertNear(boundsOf(standing), [19.5, 0, -0.5, 20.5, 1, 0.5]);
  assert.equal(scene.entityOf(standing), 'wall');
  assert.equal(scene.objectOf('wall').children[0].visible, false);
});

test('following the track leaves no garbage', () => {
  const runtime = sim.createLevelRuntime(readFileSync(fromRoot('fixtures/track.joylevel')), {
    unknownEntityTypes: 'plain',
  });
  const scene = new LevelScene(sim, { drawBodies: true });
  runtime.spawn(entity('lamp', { light: {} }, { position: [0.5, 2.5, 0.5] }));
  runtime.step(0.04);
  const bytes = steadyBytesPerCall(() => scene.follow(runtime), 3000, 8);
  assert.ok(bytes < 8, `${bytes} bytes a frame`);
});

test('no record that a level can hold makes it throw', () => {
  const numbers = fc.array(fc.integer({ min: -2, max: 3 }), { maxLength: 13 });
  const shapes =
    'box sphere capsule cylinder plane hull mesh heightfield sdf torus compound building chunks'.split(
      ' ',
    );
  const names =
    `size color asset radius halfHeight halfExtents points positions indices heights columns
    rows spacing sdf parts wheels chunks chunkSize position material intensity`.split(/\s+/);
  const { record } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 2 },
      fc.jsonValue({ maxDepth: 1 }),
      numbers,
      fc.nat(3),
      fc.constant({ toString: 1 }),
      tie('record'),
      fc.array(tie('record'), { maxLength: 2 }),
    ),
    record: fc
      .tuple(
        fc.constantFrom(...shapes),
        fc.dictionary(fc.constantFrom(...names), tie('value'), { maxKeys: 6 }),
      )
      .map(([shape, fields]) => ({ shape, ...fields })),
  }));
  const types = fc.constantFrom(
    'render',
    'light',
    'collider',
    'character',
    'vehicle',
    'destructible',
  );
  const scene = new LevelScene(sim, { drawBodies: true });
  fc.assert(
    fc.property(fc.dictionary(types, record), (components) => {
      assert.equal(scene.setEntity(entity('a', components)), scene.objectOf('a'));
    }),
    { seed: 1, numRuns: 1000 },
  );
});

test('misuse is refused by name, and leaves the scene', () => {
  const scene = new LevelScene(sim);
  scene.setLevel(levelOf(BALL));
  assertRefused(() => new LevelScene(levelOf()), 'sim');
  assertRefused(() => new LevelScene(sim, { loadAssets() {} }), 'loadAssets');
  assertRefused(() => new LevelScene(sim, { loadAsset: 'assets/' }), 'loadAsset');
  assertRefused(() => scene.setLevel('{"version":1}'), 'level.entities');
  assertRefused(() => scene.setLevel(levelOf(FLOOR, {})), 'level.entities[1].id');
  assertRefused(() => scene.setEntity(entity('a', null)), 'entity.components');
  assertRefused(
    () => scene.setEntity(entity('a', {}, { position: [1, 2] })),
    'entity.transform.position',
  );
  assertRefused(() => scene.follow(sim.createPhysicsWorld()), 'runtime');
  assert.deepEqual(partsOf(scene), ['ball']);
});
