import assert from 'node:assert/strict';
import test from 'node:test';
import { bakeSdfCollider, createHullCollider, createMeshCollider, meshDataOf } from 'joysim/three';
import * as THREE from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { boxModel } from '../cli/models.mjs';
import { assertNear, assertRefused } from '../support.mjs';
import { sim } from './support.mjs';

function extentOf(source) {
  const { min, max } = new THREE.Box3().setFromArray(meshDataOf(source).positions);
  return [...min, ...max];
}

/** Positive if the triangles face outwards. */
function volumeOf(source) {
  const { positions, indices } = meshDataOf(source);
  const corner = (at) => new THREE.Vector3().fromArray(positions, 3 * indices[at]);
  let sum = 0;
  for (let at = 0; at < indices.length; at += 3) {
    sum += corner(at).dot(corner(at + 1).cross(corner(at + 2)));
  }
  return sum / 6;
}

/** Where a ray from above meets the shape, or null. */
function topOf(shape, x, z) {
  const world = sim.createPhysicsWorld();
  world.createBody({ shape });
  const top = world.raycast([x, 20, z], [x, -20, z])?.point[1] ?? null;
  world.dispose();
  return top;
}

const cube = () => new THREE.Mesh(new THREE.BoxGeometry());

test('a hull fills the hole of a ring, and a mesh and an SDF keep it', () => {
  const ring = new THREE.TorusGeometry(1, 0.25, 12, 24).rotateX(Math.PI / 2);
  const hull = createHullCollider(sim, ring);
  const mesh = createMeshCollider(sim, ring);
  const sdf = bakeSdfCollider(sim, ring, { resolution: 32 });
  assertNear(topOf(hull, 0, 0), 0.25, 0.02);
  assert.deepEqual([topOf(mesh, 0, 0), topOf(sdf, 0, 0)], [null, null]);
  assertNear(topOf(mesh, 1, 0), 0.25, 1e-4);
  assertNear(topOf(sdf, 1, 0), 0.25, 2.5 / 32 / 2); // half a cell
});

test('a geometry may be without an index, interleaved or quantised, and its draw range counts', () => {
  const box = new THREE.BoxGeometry(2, 2, 2).toNonIndexed();
  assertNear(volumeOf(box), 8);
  const { array, count } = box.getAttribute('position');
  const padded = Int16Array.from({ length: 4 * count }, (_, i) =>
    i % 4 < 3 ? 32767 * array[3 * (i >> 2) + (i % 4)] : 0,
  );
  const buffer = new THREE.InterleavedBuffer(padded, 4);
  box.setAttribute('position', new THREE.InterleavedBufferAttribute(buffer, 3, 0, true));
  assertNear(volumeOf(box), 8);
  box.setDrawRange(0, 6); // the face at +X
  assert.equal(meshDataOf(box).indices.length, 6);
  assertNear(extentOf(box), [1, -1, -1, 1, 1, 1]);
});

test("an object's scale and its children's places count, and its own place does not", () => {
  const [root, child] = [new THREE.Group(), cube()];
  root.position.set(50, 0, 0);
  root.rotation.y = 1;
  root.scale.setScalar(2);
  child.position.set(0, 3, 0);
  new THREE.Scene().add(root.add(child, new THREE.PointLight()));
  assertNear(extentOf(root), [-1, 5, -1, 1, 7, 1]);
});

test('a mirrored mesh still faces outwards', () => {
  const mirrored = cube();
  mirrored.scale.x = -2;
  assertNear(volumeOf(mirrored), 2);
});

test('instances and morphs are taken as they are drawn', () => {
  const row = new THREE.InstancedMesh(new THREE.BoxGeometry(), undefined, 3);
  row.setMatrixAt(1, new THREE.Matrix4().makeTranslation(4, 0, 0));
  row.count = 2;
  assertNear(volumeOf(row), 2);
  assertNear(extentOf(row), [-0.5, -0.5, -0.5, 4.5, 0.5, 0.5]);

  const geometry = new THREE.BoxGeometry();
  geometry.morphAttributes.position = [new THREE.BoxGeometry(3, 3, 3).getAttribute('position')];
  const morphed = new THREE.Mesh(geometry);
  morphed.morphTargetInfluences[0] = 0.5;
  assertNear(volumeOf(morphed), 8);
});

test("a loaded glTF gives all three kinds, with its nodes' transforms", async () => {
  const model = boxModel(({ nodes }) =>
    Object.assign(nodes[0], { translation: [10, 0, 0], scale: [1, 2, 1] }),
  );
  const gltf = await new GLTFLoader().parseAsync(new Uint8Array(model.glb()).buffer, '');
  assertNear(extentOf(gltf), [10, 0, 0, 11, 4, 3]);
  for (const create of [createHullCollider, createMeshCollider, bakeSdfCollider]) {
    const shape = create(sim, gltf);
    assertNear(topOf(shape, 10.5, 1), 4, 0.01);
    assert.equal(topOf(shape, 0.5, 1), null);
  }
});

test('misuse is refused by name', () => {
  for (const source of [
    undefined,
    null,
    'chair.glb',
    {},
    { scene: 1 },
    new THREE.Group(),
    new THREE.BufferGeometry(),
  ]) {
    assertRefused(() => meshDataOf(source), 'source');
  }
  for (const create of [createHullCollider, createMeshCollider, bakeSdfCollider]) {
    assertRefused(() => create(cube()), 'sim');
  }
  assertRefused(() => bakeSdfCollider(sim, cube(), { resolution: 1 }), 'resolution');
  assertRefused(() => meshDataOf(new THREE.BoxGeometry().setIndex([0, 1, 99])), 'source');
});
