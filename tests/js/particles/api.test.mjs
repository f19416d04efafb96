// Slots, views, time and misuse.
import assert from 'node:assert/strict';
import test from 'node:test';
import { assertFails, assertNear } from '../support.mjs';
import { add, at, DT, makeWorld, moving, sim } from './rig.mjs';

test('a batch fills the views, with one value for all or one for each', () => {
  const world = makeWorld();
  const material = world.createMaterial();
  const handles = world.addParticles({
    positions: new Float32Array([1, 2, 3, 4]),
    velocities: [5, 6, 7, 8],
    radius: [0.5, 0.25],
    mass: 3,
    material,
    locked: [false, true],
  });
  assert.deepEqual(
    [world.positions, world.velocities, world.radii, world.masses, world.materials].map(String),
    ['1,2,3,4', '5,6,7,8', '0.5,0.25', '3,3', '1,1'],
  );
  world.setParticle(handles[1], { position: { x: 9, y: 10 } });
  assert.deepEqual(world.particleState(handles[1]), {
    position: [9, 10],
    velocity: [7, 8],
    radius: 0.25,
    mass: 3,
    material,
    locked: true,
  });
  assert.equal(world.addParticles({ positions: [] }).length, 0);
});

test('a removed particle takes its links along, and its slot is used again', () => {
  const world = makeWorld();
  const [a, b, c] = add(world, {}, at(0, 0), at(30, 0), at(60, 0));
  const link = world.addLink({ a, b });
  world.addLink({ a: c, anchor: [60, 40] });
  world.addRigidGroup([a, b, c]);
  assert.deepEqual([String(world.links), String(world.linkAnchors)], ['0,1,2,-1', '0,0,60,40']);
  assert.deepEqual([world.removeParticle(b), world.removeParticle(b)], [true, false]);
  assert.deepEqual(
    [world.radii[1], world.particleAt(1), world.slotOf(b), world.particleState(b)],
    [0, null, -1, null],
  );
  const heir = world.addParticle(at(500, 500));
  assert.deepEqual([world.slotOf(heir), world.particleCount, world.slotCount], [1, 3, 3]);
  assert.deepEqual(
    [world.linkState(link), world.linkCount, String(world.links)],
    [null, 1, '-1,-1,2,-1'],
  );
  world.tick(10);
  assertNear(world.positions, [0, 0, 500, 500, 60, 0]);
  assert.deepEqual(world.breaks, []);
});

test('step keeps the remainder, blends by it, and drops what it cannot catch up', () => {
  const world = makeWorld({ maxSubSteps: 3 });
  world.addParticle(moving(0, 0, 40, 0));
  assert.equal(world.step(2.5 * DT), 2);
  assertNear([world.interpolation, world.positions[0], world.presentedPositions[0]], [0.5, 2, 1.5]);
  world.present(0);
  assertNear(world.presentedPositions[0], 1);
  assert.deepEqual([world.step(100), world.tickCount], [3, 5]);
});

function furnished() {
  const world = makeWorld();
  const [a, b, stale] = add(world, {}, at(0, 0), at(30, 0), at(60, 0));
  world.removeParticle(stale);
  const wall = world.addWall({ from: [0, 50], to: [9, 50] });
  return { world, a, b, stale, wall, link: world.addLink({ a, b }) };
}

test('a value that is not finite, or negative where that means nothing, changes nothing', () => {
  const { world, a, b, link, wall } = furnished();
  const material = (options) => world.setMaterial(1, options);
  const fluid = { radius: 1, stiffness: 1, restDensity: 1 };
  const each = (names, call) => names.split(' ').map((name) => [name, (x) => call({ [name]: x })]);
  const inside = (outer, base, names) =>
    each(names, (options) => material({ [outer]: { ...base, ...options } })).map(([name, call]) => [
      `${outer}.${name}`,
      call,
    ]);
  const vectors = (names, call) =>
    each(names, call).map(([name, set]) => [name, (x) => set([0, x])]);
  const signed = [
    ...vectors('gravity', makeWorld),
    ...vectors('gravity force', material),
    ...vectors('position velocity', (options) => world.addParticle(at(0, 0, options))),
    ...vectors('position velocity', (options) => world.setParticle(a, options)),
    ...vectors('from to', (options) => world.moveWall(wall, options)),
    ...vectors('anchor', (options) => world.addLink({ a, ...options })),
    ...each('charge', material),
    ['gravity', (x) => world.setGravity([x, 0])],
    ['force', (x) => world.applyForce(a, [x, 0])],
    ['forces', (x) => world.applyForces([1, 1, 1, 1, 1, x])],
    ['particles[1].position', (x) => world.addParticles({ positions: [0, 0, 0, x] })],
    ['point', (x) => world.pick([x, 0])],
    ['center', (x) => world.queryRadius([x, 0], 1)],
  ];
  const unsigned = [
    ...each('fixedStep solverSubsteps maxSubSteps', makeWorld),
    ...each('bounciness friction drag penalty chargeRadius', material),
    ...inside('pressure', fluid, 'radius stiffness restDensity nearStiffness'),
    ...inside('powder', fluid, 'radius stiffness restDensity'),
    ...inside('viscosity', { radius: 1, linear: 1 }, 'radius linear quadratic'),
    ...each('radius mass material', (options) => world.setParticle(a, options)),
    ...each('length damping', (options) => world.setLink(link, options)),
    ...each('radius', (options) => world.setWall(wall, options)),
    ['elapsedSeconds', (x) => world.step(x)],
    ['count', (x) => world.tick(x)],
    ['interpolation', (x) => world.present(x)],
    ['radius', (x) => world.neighbours(x)],
    ['reach', (x) => world.pick([0, 0], x)],
  ];
  const limits = [
    ...each('stiffness breakForce', (options) => world.addLink({ a, b, ...options })),
    ...each('stiffness', (options) => world.addRigidGroup([a, b], options)),
    ['bounds', (x) => world.moveBounds([0, 0, x, 1])],
  ];
  const hash = world.hash();
  const always = [NaN, -Infinity, '1', null];
  for (const [calls, values] of [
    [signed, [Infinity, 1e30]],
    [unsigned, [Infinity, -1]],
    [limits, [-1]],
  ]) {
    for (const [path, call] of calls) {
      for (const value of [...always, ...values]) {
        const isOfWholeList = path.startsWith('particles') && typeof value !== 'number';
        assertFails(() => call(value), 'invalid-argument', isOfWholeList ? 'positions' : path);
        assert.equal(world.hash(), hash, path);
      }
    }
  }
});

test('a call of the wrong shape changes nothing', () => {
  const { world, a, b, link } = furnished();
  const hash = world.hash();
  for (const [path, call] of [
    ['position', () => world.addParticle({})],
    ['material', () => world.addParticle(at(0, 0, { material: 2 }))],
    ['positions', () => world.addParticles({ positions: [1, 2, 3] })],
    ['mass', () => world.addParticles({ positions: [1, 2], mass: [1, 1] })],
    ['b', () => world.addLink({ a })],
    ['b', () => world.addLink({ a, b: a })],
    ['b', () => world.addLink({ a, b, anchor: [0, 0] })],
    ['anchor', () => world.setLink(link, { anchor: [0, 0] })],
    ['particles', () => world.addRigidGroup([])],
    ['particles', () => world.addRigidGroup([a, a])],
    ['forces', () => world.applyForces([1, 1])],
    [undefined, () => world.createMaterial({ bouncyness: 1 })],
  ]) {
    assertFails(call, 'invalid-argument', path);
  }
  assert.equal(world.hash(), hash);
});

test('a handle that is stale, foreign or of another kind changes nothing', () => {
  const { world, a, stale, link, wall } = furnished();
  const hash = world.hash();
  for (const bad of [stale, furnished().a, link, 0, -1, 0.5, NaN]) {
    assertFails(() => world.setParticle(bad, { mass: 2 }), 'unknown-handle', 'particle');
    assertFails(() => world.applyForce(bad, [1, 1]), 'unknown-handle', 'particle');
    assertFails(() => world.addLink({ a, b: bad }), 'unknown-handle', 'b');
    assertFails(() => world.addRigidGroup([a, bad]), 'unknown-handle', 'particles');
    assertFails(() => world.moveWall(bad, {}), 'unknown-handle', 'wall');
    assert.deepEqual(
      [world.removeParticle(bad), world.removeWall(bad), world.removeRigidGroup(bad)],
      [false, false, false],
    );
  }
  assertFails(() => world.setLink(wall, {}), 'unknown-handle', 'link');
  assert.equal(world.hash(), hash);
});

test('a hook cannot step or dispose of its world, and what it throws comes out', () => {
  const { world } = furnished();
  for (const call of [() => world.tick(), () => world.step(1), () => world.dispose()]) {
    assertFails(() => world.tick(1, { beforeTick: call }), 'busy');
  }
  assert.equal(world.hash(), furnished().world.hash());
  world.tick();
  assert.equal(world.tickCount, 1);
});

test('a disposed world refuses every call, and has given back its memory', () => {
  const before = sim.heapBytes;
  const { world, a } = furnished();
  world.startRecording();
  world.tick();
  world.neighbours(50);
  world.dispose();
  world.dispose();
  assert.ok(sim.heapBytes <= before);
  for (const call of [
    () => world.tick(),
    () => world.positions,
    () => world.links,
    () => world.hash(),
    () => world.removeParticle(a),
    () => world.addLink({}),
  ]) {
    assertFails(call, 'disposed');
  }
});

test('the 1,024th material is refused', () => {
  const world = makeWorld();
  while (world.createMaterial() < 1023) {}
  assertFails(() => world.createMaterial(), 'limit-exceeded');
});
