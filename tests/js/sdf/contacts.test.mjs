import assert from 'node:assert/strict';
import { test } from 'node:test';
import { turnedMesh } from '../../../scripts/bench/meshes.mjs';
import * as props from '../../../scripts/bench/props.mjs';
import { addGround, assertNear, boxCorners, flatMesh } from '../support.mjs';
import {
  ballMesh,
  bowlMesh,
  boxMesh,
  chair,
  coarseLevel,
  ringMesh,
  sim,
  speedOf,
  tiltOf,
  torus,
} from './support.mjs';

const QUARTER = Math.PI / 2;
const slab = { halfExtents: [4, 0.5, 4], position: [0, -0.5, 0] };
const bakedSlab = sim.bakeSdfShape(boxMesh([4, 0.5, 4], [0, -0.5, 0]));

/** Each has its top at y = 0. */
const FLOORS = {
  plane: (world) => world.createBody({ shape: 'plane' }),
  box: addGround,
  cylinder: (world) => world.createBody({ ...slab, shape: 'cylinder', radius: 4 }),
  hull: (world) => world.createBody({ ...slab, shape: sim.createHullShape(boxCorners(4, 0.5, 4)) }),
  compound: (world) =>
    world.createBody({
      shape: sim.createCompoundShape(
        [-2, 2].map((x) => ({ halfExtents: [2, 0.5, 4], position: [x, -0.5, 0] })),
      ),
    }),
  mesh: (world) => world.createBody({ shape: sim.createMeshShape(flatMesh(8)) }),
  heightfield: (world) =>
    world.createHeightfieldBody({
      origin: [-4, 0, -4],
      spacing: [0.25, 0.25],
      columns: 33,
      rows: 33,
      heights: new Float32Array(33 * 33),
    }),
  'baked slab': (world) => world.createBody({ shape: bakedSlab }),
};

function floored(floor = addGround, options = {}) {
  const world = sim.createPhysicsWorld(options);
  floor(world);
  return world;
}

const heightOf = (world, body) => world.bodyPosition(body)[1];

for (const [name, floor] of Object.entries(FLOORS)) {
  test(`a chair stands and a ring lies on a ${name}`, () => {
    const world = floored(floor);
    const seat = world.createBody({
      shape: chair,
      mass: 5,
      position: [0, 0.8, 0],
      rotation: [0.1, 1, 0],
    });
    const ring = { shape: torus(0.5, 0.15), mass: 1, position: [2, 1, 0], rotation: [0.3, 0, 0.2] };
    const bodies = [seat, world.createBody(ring)];
    world.tick(240);
    assertNear(
      bodies.map((body) => heightOf(world, body)),
      [0.54, 0.15],
      0.005,
    );
    assertNear(
      bodies.flatMap((body) => [tiltOf(world, body), speedOf(world, body)]),
      [0, 0, 0, 0],
      0.01,
    );
  });

  test(`friction alone slows a chair that slides on a ${name}`, () => {
    const world = floored(floor);
    const start = { position: [-2, 0.54, 0.1], velocity: [4, 0, 0], friction: 0, linearDamping: 0 };
    const seat = world.createBody({ shape: chair, mass: 5, ...start });
    world.tick(60);
    assertNear([...world.bodyVelocity(seat), tiltOf(world, seat)], [4, 0, 0, 0], 0.02);
  });

  test(`a cast that starts on a ${name} slides along, lifts off, and cannot go in`, () => {
    const world = floored(floor);
    for (const [shape, height] of [
      [chair, 0.54],
      [torus(0.36, 0.08), 0.08],
      ['box', 0.5],
    ]) {
      const cast = (lift, x, y) =>
        world.shapeCast({ shape, position: [-2, height + lift, 0.1], rotation: [0, 0.3, 0] }, [
          x - 2,
          height + lift + y,
          0.1,
        ])?.distance;
      assert.deepEqual([cast(0, 1.2, 0), cast(0, 0, 1)], [undefined, undefined]);
      assertNear(
        [cast(0, 0.8, -0.6), cast(0.06, 0.8, -0.6), cast(-0.06, 1, 0)],
        [0, 0.1, 0],
        0.001,
      );
    }
  });

  test(`nothing passes through a ${name} at 30 or 300 m/s`, () => {
    for (const shape of [chair, torus(0.36, 0.05)]) {
      for (const speed of [30, 300]) {
        const world = floored(floor);
        const start = {
          position: [0.3, 3, 0.2],
          rotation: [speed, 1, 0.5],
          velocity: [0, -speed, 0],
        };
        const body = world.createBody({ shape, mass: 5, ...start });
        for (let step = 0; step < 12 && Math.hypot(...world.bodyPosition(body)) < 3.3; step++) {
          world.tick();
          assert.ok(world.bodyCenterOfMass(body)[1] > -0.1, `at ${speed} m/s, in step ${step}`);
        }
      }
    }
  });
}

test('a fast body that a mesh floor sets spinning ends on top of it', () => {
  const random = sim.createSeededRandom(7);
  const cube = sim.bakeSdfShape(boxMesh([0.1, 0.1, 0.1]), { resolution: 16 });
  const floor = sim.createMeshShape(boxMesh([200, 5, 200], [0, -5, 0]));
  for (const shape of [chair, torus(0.36, 0.08), cube]) {
    for (let drop = 0; drop < 48; drop++) {
      const world = floored((world) => world.createBody({ shape: floor }));
      const body = world.createBody({
        shape,
        mass: 2,
        position: [0, random.randomRange(1, 2), 3],
        rotation: [0, 1, 2].map(() => random.randomRange(-3, 3)),
        velocity: [0, -10 * 2 ** (drop % 4), 0],
      });
      world.tick(90);
      const deeper = { shape: 'box', halfExtents: [200, 500, 200], position: [0, -500.03, 0] };
      assert.ok(!world.overlap(deeper).includes(body), `drop ${drop}`);
      world.dispose();
    }
  }
});

test('a chair that is made with its legs through a mesh floor climbs out', () => {
  const world = floored(FLOORS.mesh);
  const seat = world.createBody({ shape: chair, mass: 5, position: [0.1, 0.3, 0] });
  world.tick(120);
  assertNear([heightOf(world, seat), tiltOf(world, seat)], [0.54, 0], 0.005);
});

test('bodies much smaller than a grain stand still on a baked level or a huge ring', () => {
  const small = { radius: 0.1, halfHeight: 0.1, halfExtents: [0.1, 0.1, 0.1] };
  const cube = sim.bakeSdfShape(boxMesh(small.halfExtents), { resolution: 16 });
  for (const level of [
    { shape: coarseLevel() },
    { shape: torus(50, 10), position: [-50, -10, 0] },
  ]) {
    for (const shape of ['box', 'cylinder', cube, sim.createHullShape(boxCorners(0.1))]) {
      const world = floored((world) => world.createBody(level));
      const body = world.createBody({ ...small, shape, mass: 1, position: [0, 0.2, 0.3] });
      world.tick(120);
      assertNear(
        [heightOf(world, body), ...world.bodyAngularVelocity(body)],
        [0.1, 0, 0, 0],
        0.005,
      );
    }
  }
});

test('a rounded mesh whose triangles do not quite meet rolls on top of the floor', () => {
  const random = sim.createSeededRandom(2);
  const outline = [
    [0, -0.5],
    [0.35, -0.35],
    [0.5, 0],
    [0.35, 0.35],
    [0, 0.5],
  ];
  // The faceted one's faces are at least cos(22.5°)² of its radius from its centre.
  for (const [mesh, least] of [
    [ballMesh(0.5), 0.5],
    [turnedMesh(outline, 8), 0.426],
  ]) {
    const positions = [...mesh.indices].flatMap((i) =>
      [0, 1, 2].map((axis) => mesh.positions[3 * i + axis] + random.randomRange(-1e-4, 1e-4)),
    );
    const world = floored(FLOORS.plane);
    const start = { position: [0, 0.6, 0], rotation: [1, 2, 3], velocity: [3, 0, 1] };
    const body = world.createBody({
      shape: sim.bakeSdfShape({ positions }, { resolution: 32 }),
      mass: 1,
      ...start,
    });
    for (let step = 0; step < 180; step++) {
      world.tick();
      assert.ok(heightOf(world, body) > least - 0.01, `in step ${step}`);
    }
  }
});

test('a kinematic SDF body lifts its load, and a bullet one stops at a moving plate', () => {
  const tray = sim.bakeSdfShape(boxMesh([1, 0.1, 1], [0, -0.1, 0]));
  for (const [shape, height] of [
    [chair, 0.54],
    [torus(0.36, 0.08), 0.08],
  ]) {
    const world = sim.createPhysicsWorld();
    const lift = world.createBody({ shape: tray, kinematic: true, velocity: [0, 3, 0] });
    const load = world.createBody({ shape, mass: 1, position: [0, height, 0] });
    const plate = world.createBody({ halfExtents: [2, 0.02, 2], mass: 1000, position: [9, 0, 0] });
    const shot = { position: [9, 3, 0], velocity: [0, -300, 0], bullet: true };
    const bullet = world.createBody({ shape, mass: 1, ...shot });
    world.tick(30);
    assertNear(heightOf(world, load) - heightOf(world, lift), height, 0.005);
    assert.ok(heightOf(world, bullet) > heightOf(world, plate));
  }
});

test('each plain shape rests on the seat of a chair', () => {
  const small = { radius: 0.1, halfHeight: 0.1, halfExtents: [0.1, 0.1, 0.1] };
  for (const options of [
    { ...small },
    { ...small, shape: 'sphere' },
    { ...small, shape: 'capsule', rotation: [0, 0, QUARTER] },
    { ...small, shape: 'cylinder' },
    { ...small, shape: 'cylinder', rotation: [0, 0, QUARTER] },
    { shape: sim.createHullShape(boxCorners(0.1)) },
    { shape: sim.createCompoundShape([-0.1, 0.1].map((x) => ({ ...small, position: [x, 0, 0] }))) },
  ]) {
    const world = floored();
    world.createBody({ shape: chair, mass: 5, position: [0, 0.54, 0] });
    const body = world.createBody({ ...options, mass: 1, position: [0, 0.8, 0] });
    world.tick(120);
    assertNear(heightOf(world, body), 0.68, 0.002);
  }
});

for (const [kind, shape] of Object.entries({
  exact: sim.createSdfShape({ shape: 'box' }),
  baked: sim.bakeSdfShape(boxMesh([0.5, 0.5, 0.5])),
})) {
  test(`three ${kind} cubes stand on each other`, () => {
    const world = floored();
    const cubes = [0, 1, 2].map((n) =>
      world.createBody({ shape, mass: 1, position: [0, 0.55 + 1.02 * n, 0] }),
    );
    world.tick(240);
    for (const [n, cube] of cubes.entries()) {
      const state = [...world.bodyPosition(cube), tiltOf(world, cube), speedOf(world, cube)];
      assertNear(state, [0, 0.5 + n, 0, 0, 0], 0.02);
    }
    assert.equal(world.sdfCollisionStatistics.pairs, 3);
    assert.ok(world.sdfCollisionStatistics.contacts >= 9);
  });
}

test('a topless box rests on either end', () => {
  const mesh = boxMesh([0.6, 0.3, 0.4]);
  const shape = sim.bakeSdfShape(
    { ...mesh, indices: mesh.indices.toSpliced(18, 6) },
    { resolution: 16 },
  );
  for (const turn of [0, Math.PI]) {
    const world = floored();
    const body = world.createBody({ shape, mass: 1, position: [0, 1, 0], rotation: [turn, 0, 0] });
    world.tick(180);
    assertNear(heightOf(world, body), 0.3, 0.02);
  }
});

test('an SDF sphere rolls as a plain one does, and so does a ball on a baked slab', () => {
  const speedAfter = (floor, shape, steps) => {
    const world = floored(floor);
    const ball = world.createBody({
      shape,
      mass: 1,
      position: [-3.5, 0.5, 0],
      velocity: [4, 0, 0],
    });
    world.tick(steps);
    return speedOf(world, ball);
  };
  const exact = sim.createSdfShape({ shape: 'sphere' });
  assert.equal(speedAfter(FLOORS.plane, exact, 180), speedAfter(FLOORS.plane, 'sphere', 180));
  assertNear(
    speedAfter(FLOORS['baked slab'], exact, 120) / speedAfter(FLOORS.plane, 'sphere', 120),
    1,
    0.02,
  );
});

test('a ring rolls on its edge with little loss', () => {
  const world = floored(FLOORS.plane);
  const rolling = {
    velocity: [3, 0, 0],
    angularVelocity: [0, 0, -5],
    linearDamping: 0,
    angularDamping: 0,
  };
  const ring = world.createBody({
    shape: torus(0.5, 0.1),
    mass: 1,
    position: [0, 0.6, 0],
    rotation: [QUARTER, 0, 0],
    ...rolling,
  });
  world.tick(180);
  assertNear(speedOf(world, ring) / 3, 1, 0.05);
});

for (const [kind, ring] of Object.entries({
  exact: torus(0.36, 0.08),
  baked: sim.bakeSdfShape(ringMesh(0.36, 0.08)),
})) {
  test(`an ${kind} ring stays on the peg that it is dropped over or hung on`, () => {
    const post = { radius: 0.03, halfHeight: 1, halfExtents: [0.03, 1, 0.03], position: [0, 1, 0] };
    const mesh = sim.createMeshShape(boxMesh(post.halfExtents));
    for (const shape of ['cylinder', 'capsule', 'box', mesh]) {
      const world = floored();
      world.createBody({ ...post, shape });
      const dropped = world.createBody({
        shape: ring,
        mass: 1,
        position: [0.1, 2.3, 0],
        rotation: [0.2, 0, 0],
      });
      world.createBody({ ...post, shape, position: [3, 2, 0], rotation: [QUARTER, 0, 0] });
      const hung = world.createBody({
        shape: ring,
        mass: 1,
        position: [3, 2, 0],
        rotation: [QUARTER, 0, 0],
      });
      world.tick(60);
      world.applyImpulse(dropped, [4, 0, 0]);
      world.tick(180);
      const [x, y, z] = world.bodyPosition(dropped);
      assert.ok(Math.hypot(x, z) < 0.27 && y < 0.1, `${x}, ${y}, ${z}`);
      assertNear(heightOf(world, hung), 2 + 0.03 - 0.28, 0.015);
    }
  });

  test(`a chain of five ${kind} rings swings for 30 s without parting`, () => {
    const world = sim.createPhysicsWorld();
    const links = [0, 1, 2, 3, 4].map((n) =>
      world.createBody({
        shape: ring,
        mass: n === 0 ? 0 : 1,
        position: [0, -0.5 * n, 0],
        rotation: [QUARTER, n * QUARTER, 0],
        velocity: [n === 4 ? 5 : 0, 0, n === 4 ? 2 : 0],
      }),
    );
    for (let step = 0; step < 1800; step += 10) {
      world.tick(10);
      const places = links.map((link) => world.bodyPosition(link));
      for (let n = 1; n < 5; n++) {
        assert.ok(Math.hypot(...places[n].map((x, i) => x - places[n - 1][i])) < 0.6);
      }
    }
    assertNear(heightOf(world, links[4]), -4 * 0.56, 0.06);
  });
}

test('a ball stays in a baked bowl, thick or thin, and ends at its bottom', () => {
  for (const inner of [0.85, 0.98]) {
    const shape = sim.bakeSdfShape(bowlMesh(1, inner));
    for (const radius of [0.03, 0.25]) {
      const world = sim.createPhysicsWorld();
      world.createBody({ shape });
      const ball = world.createBody({
        shape: 'sphere',
        radius,
        mass: 1,
        position: [0.4, 0.3, 0.1],
        angularDamping: 0.7,
      });
      world.tick(1200);
      assertNear(heightOf(world, ball), radius - inner, 0.03);
    }
  }
});

test('a ball and a ring settle on hills', () => {
  const heights = Float32Array.from({ length: 65 * 65 }, (_, n) => {
    const [i, j] = [n % 65, Math.floor(n / 65)];
    return 1.5 * Math.sin(0.15 * i) + 0.8 * Math.cos(0.21 * j) + 0.02 * i;
  });
  const hills = sim.createTerrainSurface({
    heights,
    tileCells: 16,
    levels: 2,
    rootTiles: [2, 2],
    origin: [-32, -32],
  });
  const world = sim.createPhysicsWorld();
  sim.createTerrainColliders({ radius: 64 }).sync(world, hills, [[0, 0, 0]]);
  const both = { mass: 1, angularDamping: 0.9 };
  const sphere = sim.createSdfShape({ shape: 'sphere', radius: 0.4 });
  const ball = world.createBody({ ...both, shape: sphere, position: [1, 6, -2], friction: 1 });
  const ring = world.createBody({
    ...both,
    shape: torus(0.6, 0.2),
    position: [6, 6, -4],
    linearDamping: 0.3,
  });
  world.tick(300);
  const above = (body) => {
    const [x, y, z] = world.bodyPosition(body);
    return y - hills.heightAt(x, z);
  };
  assertNear(above(ball), 0.44, 0.06);
  assertNear(above(ring), 0.275, 0.325);
  assert.ok(speedOf(world, ring) < 0.2);
});

test('props that are made inside each other come apart', () => {
  const shapes = props.propShapes(sim);
  const random = sim.createSeededRandom(3);
  const vector = (reach) => [0, 1, 2].map(() => random.randomRange(-reach, reach));
  for (let pair = 0; pair < 50; pair++) {
    const world = sim.createPhysicsWorld({ gravity: [0, 0, 0] });
    const made = [pair % 5, Math.floor(pair / 5) % 5].map((kind) => ({
      kind,
      body: world.createBody({
        shape: shapes[kind],
        mass: 30,
        position: vector(0.15),
        rotation: vector(3),
      }),
    }));
    world.tick(180);
    const poses = made.map(({ kind, body }) => {
      const [x, y, z] = world.bodyPosition(body);
      return { kind, p: [x, y + 50, z], q: world.bodyQuaternion(body), speed: 0 };
    });
    assertNear(props.pileQuality(poses).overlap, 0, 0.02);
  }
});

test('fifty props pile up in their bin', async (t) => {
  const { step, props: poses } = props.propWorld(sim, props.propShapes(sim));
  const WALL = { middle: 2, top: 1 };
  const heightsOfLeaving = new Map();
  for (let i = 0; i < props.STEPS; i++) {
    step();
    for (const [index, { p }] of poses().entries()) {
      const isOut = p[1] < 0 || Math.max(Math.abs(p[0]), Math.abs(p[2])) > WALL.middle;
      if (isOut && !heightsOfLeaving.has(index)) {
        heightsOfLeaving.set(index, p[1]);
      }
    }
  }
  const { escaped, overlap, speed } = props.pileQuality(poses());
  await t.test('they come to rest, with no overlap of 2 cm', () => {
    assert.ok(overlap < 0.02 && speed < 0.05, `${overlap}, ${speed}`);
  });
  await t.test('none goes through the floor or a wall', () => {
    assert.deepEqual(
      [...heightsOfLeaving.values()].filter((height) => height < WALL.top),
      [],
    );
  });
  const todo = 'the pile grows higher than the walls, and in most runs a prop tumbles off it';
  await t.test('none leaves over a wall', { todo }, () => assert.equal(escaped, 0));
});
