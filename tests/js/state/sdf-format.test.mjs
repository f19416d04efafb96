// The files of fixtures/formats/make-sdf.mjs must open for ever.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import test from 'node:test';
import { loadJoysim } from 'joysim';
import { assertNear, fromRoot } from '../support.mjs';
import { asOfVersion } from './stored.mjs';

const sim = await loadJoysim();

/** A tenth of a cell, which is enough away from a baked shape's edges. */
const TOLERANCE = 0.025;

/** Each probe is an x, a z, and the key and the height of the highest body there. */
function assertTops(world, probes) {
  for (const [x, z, key, height] of probes) {
    const { body, point } = world.raycast([x, 9, z], [x, -9, z]);
    assert.equal(world.bodyKey(body), key, `at ${x}, ${z}`);
    assertNear(point[1], height, TOLERANCE);
  }
}

const STEP_AND_BOX = [
  [-0.5, 0, 1, 1],
  [0.5, 0, 1, 2],
  [16.4, 1.4, 3, 2],
  [16.6, 0, 0, 0],
];

for (const later of [0, 1]) {
  const how = later ? 'as of another simulation version' : 'as it is';
  const fixture = (name) => {
    const bytes = readFileSync(fromRoot(`fixtures/formats/${name}`));
    return later ? asOfVersion(bytes, sim.simulationVersion + 1) : bytes;
  };

  test(`the baked shape of format 2 keeps its field and its seeds ${how}`, () => {
    const shape = sim.loadSdfShape(fixture('shape-2.joysdf'));
    assert.deepEqual(shape.localBounds, { min: [-1, 0, -0.5], max: [1, 2, 0.5] });
    assert.equal(shape.fieldBytes, 2 * (8 + 7) * (8 + 7) * (4 + 7));
    assert.ok(shape.seedCount >= 12, 'a step has 12 corners');
    const points = [
      [-0.5, 1.25, 0],
      [0.5, 1.75, 0],
      [1.5, 1, 0],
    ];
    assertNear(
      points.map((point) => shape.distance(point)),
      [0.25, -0.25, 0.5],
      TOLERANCE,
    );
  });

  test(`the save of format 2 keeps its baked, torus and convex bodies, at rest ${how}`, () => {
    const world = sim.loadPhysicsWorld(fixture('format-2-sdf.joysave'));
    for (const steps of [0, 64]) {
      world.tick(steps);
      assertTops(world, [...STEP_AND_BOX, [9, 0, 2, 0.5], [8, 0, 0, 0]]);
    }
    const bodies = [1, 2, 3].map((key) => world.bodyOptions(world.findBody(key)));
    assert.deepEqual(
      bodies.map(({ mass, scale, shape }) => [mass, scale[0], shape.isConvex]),
      [
        [2, 1, false],
        [3, 2, false],
        [4, 0.5, true],
      ],
    );
    assert.deepEqual(bodies[0].shape.save(), sim.loadSdfShape(fixture('shape-2.joysdf')).save());
  });

  test(`the recording of format 2 replays the calls that bring SDF shapes ${how}`, () => {
    const world = sim.replay(fixture('format-2-sdf.joyrec'));
    assert.equal(world.tickCount, 32);
    assertTops(world, [
      ...STEP_AND_BOX,
      [9.5, 0, 2, 0.5],
      [9, 0, 0, 0],
      [0, 8, 4, 1],
      [8.9, 8, 5, 1.5],
      [17, 8, 6, 4],
    ]);
  });
}
