import assert from 'node:assert/strict';
import test from 'node:test';
import { loadJoysim } from 'joysim';
import { assertFails, assertRefused } from '../support.mjs';

const sim = await loadJoysim();

const SUPPORT = { groundHeight: 0, maximumCantileverDistance: 1 };
const BRICK = { id: 'a', center: [0, 0.5, 0], size: [1, 1, 1], material: 'brick', hitPoints: 1 };
const HIT = { center: [0, 0.5, 0], radius: 0.1, damage: 100 };

/** Chunk 3 × row + column has its centre at (column - 1, row + 0.5, 0). */
const makeWall = () => sim.createChunkStructure(sim.createWallChunks({ size: [3, 3, 1] }), SUPPORT);

function knockOut(structure, x, y) {
  structure.queueDamage({ ...HIT, center: [x, y + 0.5, 0] });
  return structure.commit();
}

test('a bad definition or option is refused by its place and name', () => {
  const bad = {
    id: ['', 'a', 7, undefined, 'x\0y', '\ud800'],
    material: ['', null],
    center: [[0, NaN, 0], [0, 0, Infinity], [0, 0], ['0', 0, 0], undefined],
    size: [[1, 1, 0], [-1, 1, 1], [1, Infinity, 1], 1],
    hitPoints: [0, -1, NaN, Infinity, '1', undefined],
  };
  for (const [name, values] of Object.entries(bad)) {
    for (const value of values) {
      const chunks = [BRICK, { ...BRICK, id: 'b', [name]: value }];
      assertRefused(() => sim.createChunkStructure(chunks), `chunks[1].${name}`);
      assertRefused(() => sim.createChunkMeshData(chunks), `chunks[1].${name}`);
    }
  }
  assertRefused(() => sim.createChunkStructure([BRICK, null]), 'chunks[1]');
  assertRefused(() => sim.createChunkStructure(BRICK), 'chunks');
  assert.throws(() => sim.createChunkStructure([BRICK, BRICK]), /chunks\[0\] is also "a"$/);
  for (const [name, value] of [
    ['groundHeight', undefined],
    ['groundHeight', NaN],
    ['maximumCantileverDistance', Infinity],
    ['contactTolerance', -1e-9],
    ['tolerance', 1],
  ]) {
    const support = { ...SUPPORT, [name]: value };
    assertRefused(() => sim.createChunkStructure([BRICK], support), `support.${name}`);
  }
});

test('a refused hit or query changes nothing', () => {
  const wall = makeWall();
  wall.queueDamage(HIT);
  const hash = wall.hash();
  for (const value of [0, -1, NaN, Infinity, '1', undefined]) {
    assertRefused(() => wall.queueDamage({ ...HIT, radius: value }), 'radius');
    assertRefused(() => wall.queueDamage({ ...HIT, damage: value }), 'damage');
    assertRefused(() => wall.raycast([0, 0, 0], [1, 0, 0], value), 'maximumDistance');
    assertRefused(() => wall.canOccupy([0, 0, 0], [1, 1, value]), 'halfExtents');
  }
  for (const vector of [[NaN, 0, 0], [0, 0, -Infinity], [0, 0], null]) {
    assertRefused(() => wall.queueDamage({ ...HIT, center: vector }), 'center');
    assertRefused(() => wall.raycast(vector, [1, 0, 0], 1), 'origin');
    assertRefused(() => wall.raycast([0, 0, 0], vector, 1), 'direction');
    assertRefused(() => wall.canOccupy(vector, [1, 1, 1]), 'center');
  }
  assertRefused(() => wall.queueDamage(null), 'hit');
  assertRefused(() => wall.isActive(3), 'id');
  assertRefused(() => wall.restore(makeWall().checkpoint()), 'checkpoint');
  assert.equal(wall.hash(), hash);
  assert.equal(wall.commit().removed.length, 1);
});

test('too many chunks, too much text and too great a crowd are limit-exceeded', () => {
  const make = (chunks) => () => sim.createChunkStructure(chunks, SUPPORT);
  const many = (length, more) =>
    Array.from({ length }, (_, i) => ({ ...BRICK, id: `${i}`, ...more }));
  assertFails(make(new Array(2 ** 20 + 1)), 'limit-exceeded', 'chunks');
  assertFails(make(many(600, { material: 'x'.repeat(2 ** 20) })), 'limit-exceeded', 'chunks');
  assertFails(make(many(3000)), 'limit-exceeded', undefined, /^chunks\[\d+\]\.center /);
});

test('a disposed structure refuses every call, even if a getter disposed of it', () => {
  const wall = makeWall();
  const hit = Object.defineProperty({ ...HIT }, 'damage', { get: () => wall.dispose() ?? 1 });
  assertFails(() => wall.queueDamage(hit), 'disposed');
  for (const name of ['revision', 'activeChunks', 'damageState', 'supportState', 'mesh']) {
    assertFails(() => wall[name], 'disposed');
  }
  for (const name of ['commit', 'reset', 'isActive', 'raycast', 'canOccupy', 'save']) {
    assertFails(() => wall[name](), 'disposed');
  }
});

test('definitions are copied on the way in and out, and found by id', () => {
  const given = structuredClone({ ...BRICK, id: '\ufeff🧱' });
  const structure = sim.createChunkStructure([BRICK, given]);
  given.center[0] = 9;
  structure.activeChunks[1].size[0] = 9;
  assert.deepEqual(structure.activeChunks[1], { ...BRICK, id: given.id });
  const ids = [given.id, 'a', 'a\0', '', 'b'];
  assert.deepEqual(
    ids.map((id) => `${structure.indexOf(id)} ${structure.isActive(id)}`),
    ['1 true', '0 true', '-1 false', '-1 false', '-1 false'],
  );
});

test('a structure of no chunks answers every call, in a world too', () => {
  const empty = sim.loadChunkStructure(sim.createChunkStructure([], SUPPORT).save());
  const world = sim.createPhysicsWorld();
  world.attachStructure(empty, { impactDamage: 1 });
  empty.queueDamage(HIT);
  assert.deepEqual(empty.commit(), { revision: 0, removed: [], detached: [], activeChunkCount: 0 });
  assert.equal(empty.reset().revision, 1);
  assert.equal(empty.raycast([0, 0, 0], [1, 1, 1], 9), null);
  assert.equal(empty.canOccupy([0, 0, 0], [1, 1, 1]), true);
  assert.equal(empty.mesh.indices.length, 0);
  assert.equal(world.chunkOfBody(world.createBody({})), null);
  assert.equal(sim.loadPhysicsWorld(world.save()).hash(), world.hash());
});

test('a save holds the queue, live or at a checkpoint, and is no other kind of save', () => {
  const wall = makeWall();
  knockOut(wall, -1, 0);
  wall.queueDamage(HIT);
  const [checkpoint, saved] = [wall.checkpoint(), wall.save()];
  const change = wall.commit();
  assert.deepEqual(wall.save(checkpoint), saved);
  const loaded = sim.loadChunkStructure(saved);
  assert.equal(loaded.hash(), wall.hash(checkpoint));
  assert.deepEqual(loaded.commit(), change);
  assert.equal(loaded.hash(), wall.hash());
  assertFails(() => sim.loadPhysicsWorld(saved), 'invalid-save');
  assertFails(() => sim.loadChunkStructure(sim.createPhysicsWorld().save()), 'invalid-save');
  assertFails(() => sim.loadChunkStructure(saved.subarray(0, -1)), 'invalid-save');
});

test('triangles are counter-clockwise from outside, and normals point outward', () => {
  const { positions, normals, indices } = sim.createChunkMeshData([
    { ...BRICK, center: [0, 0, 0] },
  ]);
  const at = (values, corner) => [...values.subarray(3 * indices[corner]).subarray(0, 3)];
  for (let corner = 0; corner < 36; corner++) {
    const first = corner - (corner % 3);
    const [a, b, c] = [0, 1, 2].map((i) => at(positions, first + i));
    const area = (u, v) => (b[u] - a[u]) * (c[v] - a[v]) - (b[v] - a[v]) * (c[u] - a[u]) + 0;
    const normal = at(normals, corner);
    assert.deepEqual(normal, [area(1, 2), area(2, 0), area(0, 1)]);
    assert.equal(a[0] * normal[0] + a[1] * normal[1] + a[2] * normal[2], 0.5);
  }
});

test("the mesh's changed range is the least, and an idle commit leaves the mesh alone", () => {
  const wall = makeWall();
  const read = ({ version, changed, metadata } = wall.mesh) =>
    [version, changed.first / 24, changed.count / 24, metadata.chunkCount].join(' ');
  assert.equal(read(), '1 0 9 9');
  knockOut(wall, 1, 2);
  assert.equal(read(), '2 0 0 8');
  const checkpoint = wall.checkpoint();
  knockOut(wall, 0, 1);
  assert.equal(read(), '3 4 3 7');
  const { mesh } = wall;
  wall.commit();
  assert.equal(wall.mesh, mesh);
  wall.restore(checkpoint);
  knockOut(wall, 1, 1);
  assert.equal(read(), '4 4 1 7');
});

test("the mesh follows its world's rewinding, and the growth of memory", () => {
  const [world, wall] = [sim.createPhysicsWorld(), makeWall()];
  const whole = wall.mesh.positions.slice();
  world.attachStructure(wall);
  const checkpoint = world.checkpoint();
  knockOut(wall, 0, 0);
  assert.equal(wall.mesh.metadata.chunkCount, 8);
  world.restore(checkpoint);
  const { positions } = wall.mesh;
  assert.deepEqual(positions, whole);
  sim.createChunkMeshData(sim.createWallChunks({ size: [200, 100, 1] }));
  assert.equal(positions.length, 0);
  assert.deepEqual(wall.mesh.positions, whole);
});
