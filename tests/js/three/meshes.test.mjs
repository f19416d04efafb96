// Chunk structures, terrain and debug lines.
import assert from 'node:assert/strict';
import test from 'node:test';
import { DebugLinesMesh, StructureMesh, TerrainMesh } from 'joysim/three';
import * as THREE from 'three';
import { addGround, assertNear, assertRefused, steadyBytesPerCall } from '../support.mjs';
import { makeSurface } from '../terrain/support.mjs';
import { boundsOf, instanceOf, resourcesOf, sim, watchDisposal } from './support.mjs';

/** Three cubes of 1 m, one on the other, at x = 10. */
function tower() {
  const chunks = sim.createWallChunks({ size: [1, 3, 1], chunkSize: [1, 1, 1] });
  const structure = sim.createChunkStructure(chunks, {
    groundHeight: 0,
    maximumCantileverDistance: 1,
  });
  const world = sim.createPhysicsWorld();
  addGround(world);
  world.attachStructure(structure, { offset: [10, 0, 0], blastImpulse: 0 });
  const mesh = new StructureMesh(sim, structure, world);
  const destroyAt = (y) => {
    structure.queueDamage({ center: [0, y, 0], radius: 0.1, damage: 1e6 });
    structure.commit();
  };
  const debris = () => mesh.children.find((child) => child.isInstancedMesh);
  return { structure, world, mesh, destroyAt, debris };
}

test("a structure's mesh loses what is destroyed, and its debris falls", () => {
  const { world, mesh, destroyAt, debris } = tower();
  assertNear(boundsOf(mesh.standing), [9.5, 0, -0.5, 10.5, 3, 0.5]);
  const undisposed = watchDisposal([mesh.standing.geometry]);
  destroyAt(1.5);
  world.tick(120);
  mesh.update();
  assertNear(boundsOf(mesh.standing), [9.5, 0, -0.5, 10.5, 1, 0.5]);
  assert.deepEqual([debris().count, undisposed()], [1, 0]);
  assertNear(instanceOf(debris(), 0).elements.slice(12, 15), [10, 1.5, 0], 0.03);
});

test("a structure's mesh follows a restore, also when other damage comes before the next update", () => {
  const { world, mesh, destroyAt, debris } = tower();
  const checkpoint = world.checkpoint();
  destroyAt(1.5);
  mesh.update();
  world.restore(checkpoint);
  destroyAt(2.5);
  mesh.update();
  assertNear([boundsOf(mesh.standing)[4], debris().count], [2, 0]);
});

test("a structure's mesh is placed again after a shift of origin, and frees all that it made", () => {
  const { world, mesh } = tower();
  world.shiftOrigin([10, 0, 0]);
  mesh.place();
  assertNear(boundsOf(mesh.standing), [-0.5, 0, -0.5, 0.5, 3, 0.5]);
  const undisposed = watchDisposal(resourcesOf(mesh));
  assert.equal(undisposed(), 4);
  mesh.dispose();
  assert.equal(undisposed(), 0);
});

function heightOf(terrain, x, z) {
  terrain.updateMatrixWorld();
  const caster = new THREE.Raycaster(new THREE.Vector3(x, 50, z), new THREE.Vector3(0, -1, 0));
  return caster.intersectObject(terrain)[0].point.y;
}

function plain() {
  const surface = makeSurface(sim, {}, () => 2);
  return { surface, terrain: new TerrainMesh(surface, new THREE.MeshBasicMaterial()) };
}

test('terrain covers its surface, finely from near and coarsely from afar', () => {
  const { terrain } = plain();
  terrain.position.x = 1000;
  terrain.update(new THREE.Vector3(1000, 3, 0));
  assert.equal(terrain.children.length, 16);
  assertNear(boundsOf(terrain), [968, 2, -32, 1032, 2, 32]);
  const undisposed = watchDisposal(terrain.children.map(({ geometry }) => geometry));
  terrain.update(new THREE.Vector3());
  assert.deepEqual([terrain.children.length, undisposed()], [4, 0]);
  assertNear(boundsOf(terrain), [968, 2, -32, 1032, 2, 32]);
  terrain.dispose();
  assert.equal(terrain.children.length, 0);
});

test('a crater builds its own tile again and no other, and a restore fills it', () => {
  const { surface, terrain } = plain();
  const viewer = new THREE.Vector3(0, 3, 0);
  const checkpoint = surface.checkpoint();
  terrain.update(viewer);
  const before = [...terrain.children];
  surface.addCrater({ center: [8, 8], radius: 3, depth: 1.5, rimHeight: 0 });
  terrain.update(viewer);
  assertNear(heightOf(terrain, 8, 8), 0.5);
  assert.equal(terrain.children.filter((tile) => !before.includes(tile)).length, 1);
  surface.restore(checkpoint);
  terrain.update(viewer);
  assertNear(heightOf(terrain, 8, 8), 2);
});

test('a tile is built again when another crater takes its revision after a restore', () => {
  const { surface, terrain } = plain();
  const checkpoint = surface.checkpoint();
  for (const depth of [1.5, 0.5]) {
    surface.restore(checkpoint);
    surface.addCrater({ center: [8, 8], radius: 3, depth, rimHeight: 0 });
    terrain.update(new THREE.Vector3(0, 3, 0));
    assertNear(heightOf(terrain, 8, 8), 2 - depth);
  }
});

test("debug lines are a box's twelve edges, and grow and shrink with the world", () => {
  const world = sim.createPhysicsWorld();
  const lines = new DebugLinesMesh();
  world.createBody({ halfExtents: [1, 2, 3], position: [10, 0, 0] });
  lines.update(world);
  assert.equal(lines.geometry.drawRange.count, 24);
  const corners = lines.geometry.getAttribute('position').array.subarray(0, 3 * 24);
  const { min, max } = new THREE.Box3().setFromArray(corners);
  assertNear([...min, ...max], [9, -2, -3, 11, 2, 3]);

  for (let i = 1; i < 10; i++) {
    world.createBody({ position: [0, 5 * i, 0] });
  }
  lines.update(world);
  assert.equal(lines.geometry.drawRange.count, 240);
  const { colors } = world.debugLines();
  assert.deepEqual(lines.geometry.getAttribute('color').array.subarray(0, 3 * 240), colors);
  const { geometry } = lines;
  lines.update(world, { shapes: false });
  assert.equal(lines.geometry, geometry);
  assert.equal(geometry.drawRange.count, 0);
});

test('a structure with debris and a terrain leave no garbage while their shapes last', () => {
  const { mesh, destroyAt } = tower();
  const { terrain } = plain();
  const viewer = new THREE.Vector3(0.5, 3.5, 0.5);
  destroyAt(0.5);
  for (const update of [() => mesh.update(), () => terrain.update(viewer)]) {
    const bytes = steadyBytesPerCall(update, 5000, 8);
    assert.ok(bytes < 8, `${bytes} bytes in ${update}`);
  }
});

test('misuse is refused by name', () => {
  const { structure, world } = tower();
  const { surface, terrain } = plain();
  assertRefused(() => new StructureMesh(structure, world), 'sim');
  assertRefused(() => new StructureMesh(sim, world), 'structure');
  assertRefused(() => new StructureMesh(sim, structure, sim), 'world');
  assertRefused(() => new TerrainMesh(world, new THREE.MeshBasicMaterial()), 'surface');
  assertRefused(() => new TerrainMesh(surface), 'material');
  assertRefused(() => terrain.update(new THREE.PerspectiveCamera()), 'viewer');
  assertRefused(() => new DebugLinesMesh().update(sim), 'world');
  assertRefused(() => new DebugLinesMesh().update(sim.createParticleWorld()), 'world');
});
