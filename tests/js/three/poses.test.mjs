import assert from 'node:assert/strict';
import test from 'node:test';
import { PoseSync } from 'joysim/three';
import * as THREE from 'three';
import {
  addCar,
  addGround,
  assertFails,
  assertNear,
  assertRefused,
  steadyBytesPerCall,
  UNDAMPED,
} from '../support.mjs';
import { instanceOf, sim } from './support.mjs';

const instances = (count) =>
  new THREE.InstancedMesh(new THREE.BoxGeometry(), new THREE.MeshBasicMaterial(), count);

const drifter = (world, options) =>
  world.createBody({ mass: 1, gravityScale: 0, velocity: [6, 0, 0], ...UNDAMPED, ...options });

test('an object is shown between fixed steps, and keeps its scale', () => {
  const world = sim.createPhysicsWorld();
  const sync = new PoseSync(world);
  const object = new THREE.Object3D();
  object.scale.set(1, 2, 3);
  const body = drifter(world, { position: [0, 5, 0], rotation: [0, Math.PI / 2, 0] });
  assert.equal(sync.add(object, body), object);
  assertNear(object.position, [0, 5, 0]);

  world.step(2.5 / 60); // halfway from the first step, at 0.1 m, to the second
  sync.update();
  assertNear(object.position, [0.15, 5, 0]);
  assertNear(object.quaternion, [0, Math.SQRT1_2, 0, Math.SQRT1_2]);
  assertNear(object.scale, [1, 2, 3]);
});

test("an instance's matrix is three.js's own for the pose and the scale that it had", () => {
  const world = sim.createPhysicsWorld();
  const mesh = instances(2);
  const scale = new THREE.Vector3(2, 3, 4);
  mesh.setMatrixAt(1, new THREE.Matrix4().scale(scale));
  const bodies = [drifter(world), drifter(world, { position: [1, 9, 3], rotation: [0.3, 1, -2] })];
  new PoseSync(world).addInstances(mesh, bodies);
  const turn = new THREE.Quaternion().setFromEuler(new THREE.Euler(0.3, 1, -2, 'ZYX'));
  const expected = new THREE.Matrix4().compose(new THREE.Vector3(1, 9, 3), turn, scale);
  assertNear(instanceOf(mesh, 1).elements, expected.elements);
  assertNear(instanceOf(mesh, 0).elements, new THREE.Matrix4().elements);
});

test('instances follow their list as it changes, as far as there is room', () => {
  const world = sim.createPhysicsWorld();
  const sync = new PoseSync(world);
  const bodies = [];
  const mesh = sync.addInstances(instances(2), bodies);
  assert.equal(mesh.count, 0);
  bodies.push(...[10, 20, 30].map((y) => drifter(world, { position: [0, y, 0] })));
  const { version } = mesh.instanceMatrix;
  sync.update();
  assert.deepEqual([mesh.count, instanceOf(mesh, 1).elements[13]], [2, 20]);
  assert.ok(mesh.instanceMatrix.version > version);
});

test('a ray finds an instance wherever it has gone', () => {
  const world = sim.createPhysicsWorld();
  const sync = new PoseSync(world);
  const mesh = sync.addInstances(instances(1), [drifter(world)]);
  const hitsAt = (x) =>
    new THREE.Raycaster(new THREE.Vector3(x, 9, 0.1), new THREE.Vector3(0, -1, 0)).intersectObject(
      mesh,
    ).length;
  assert.equal(hitsAt(0), 1);
  world.tick(60);
  sync.update();
  assert.deepEqual([hitsAt(0), hitsAt(6)], [0, 1]);
});

test("what has lost its body is hidden, is not given the slot's next, and returns with a restore", () => {
  const world = sim.createPhysicsWorld();
  const sync = new PoseSync(world);
  const body = drifter(world, { position: [0, 5, 0] });
  const object = sync.add(new THREE.Object3D(), body);
  const mesh = sync.addInstances(instances(1), [body]);
  const shown = () => [object.visible, object.position.y, instanceOf(mesh, 0).getMaxScaleOnAxis()];
  const checkpoint = world.checkpoint();
  world.removeBody(body);
  drifter(world, { position: [0, 50, 0] });
  sync.update();
  assert.deepEqual(shown(), [false, 5, 0]);
  world.restore(checkpoint);
  sync.update();
  assert.deepEqual(shown(), [true, 5, 1]);
});

test('objects follow when the world grows', () => {
  const world = sim.createPhysicsWorld();
  const sync = new PoseSync(world);
  const body = drifter(world);
  const object = sync.add(new THREE.Object3D(), body);
  for (let i = 0; i < 5000; i++) {
    world.createBody({ position: [2 * i, -10, 0] });
  }
  world.setBodyTransform(body, { position: [1, 2, 3] });
  sync.update();
  assertNear(object.position, [1, 2, 3]);
});

test('a removed object stays where it is, the others go on, and a second add replaces the first', () => {
  const world = sim.createPhysicsWorld();
  const sync = new PoseSync(world);
  const bodies = [0, 10, 20].map((y) => drifter(world, { position: [0, y, 0] }));
  const objects = bodies.map((body) => sync.add(new THREE.Object3D(), body));
  assert.deepEqual([sync.remove(objects[0]), sync.remove(objects[0])], [true, false]);
  sync.add(objects[2], bodies[0]);
  world.step(2.5 / 60);
  sync.update();
  assertNear(
    objects.flatMap(({ position }) => [position.x, position.y]),
    [0, 0, 0.15, 10, 0.15, 0],
  );
});

test("a car's wheels stand on the ground under their mounts", () => {
  const world = sim.createPhysicsWorld();
  addGround(world);
  const car = addCar(world);
  const sync = new PoseSync(world);
  const wheels = [0, 1, 2, 3].map(() => new THREE.Object3D());
  sync.addWheels(wheels, car);
  world.tick(180);
  sync.update();
  assertNear(wheels[0].position, [-0.8, 0.35, 1], 0.01);
  assertNear(wheels[3].position, [0.8, 0.35, -1], 0.01);
  world.removeBody(car);
  sync.update();
  assert.ok(wheels.every(({ visible }) => !visible));
});

test('an update of 200 objects, 200 instances and a car leaves no garbage', () => {
  const world = sim.createPhysicsWorld();
  const sync = new PoseSync(world);
  const bodies = Array.from({ length: 200 }, (_, i) =>
    drifter(world, { position: [0.5, 9.5, 3 * i], angularVelocity: [1, 2, 3] }),
  );
  for (const body of bodies) {
    sync.add(new THREE.Object3D(), body);
  }
  sync.addInstances(instances(200), bodies);
  sync.addWheels(
    [0, 1, 2, 3].map(() => new THREE.Object3D()),
    addCar(world),
  );
  world.step(0.04);
  // The least that can be allocated is 12 bytes.
  const bytes = steadyBytesPerCall(() => sync.update(), 500, 8);
  assert.ok(bytes < 8, `${bytes} bytes an update`);
});

test('misuse is refused by name, and binds nothing', () => {
  const world = sim.createPhysicsWorld();
  const sync = new PoseSync(world);
  const [body, gone, car] = [drifter(world), drifter(world), addCar(world)];
  const [object, mesh] = [new THREE.Object3D(), instances(2)];
  world.removeBody(gone);
  assertRefused(() => new PoseSync(sim), 'world');
  assertRefused(() => sync.add(body, object), 'object');
  assertFails(() => sync.add(object, gone), 'unknown-handle', 'body');
  assertRefused(() => sync.addInstances(object, [body]), 'mesh');
  assertRefused(() => sync.addInstances(mesh, body), 'bodies');
  assertRefused(() => sync.addInstances(mesh, [body, 'crate']), 'bodies[1]');
  assertRefused(() => sync.addWheels([object], car), 'wheels');
  assertRefused(() => sync.addWheels([object, object, null, object], car), 'wheels[2]');
  assertRefused(() => sync.addWheels([], body), 'vehicle');
  assert.deepEqual([sync.remove(object), sync.remove(mesh)], [false, false]);
  sync.add(object, body);
  world.dispose();
  assertFails(() => sync.update(), 'disposed');
});
