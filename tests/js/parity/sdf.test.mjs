// A recording holds a baked shape but not its baking, so scripts/matrix/call_bake.c repeats that.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { loadJoysim } from 'joysim';
import { knotMesh } from '../../../scripts/bench/meshes.mjs';
import {
  drops,
  meshOfBoxes,
  PARTS,
  PILE_STEPS,
  propShapes,
  propWorld,
  RESOLUTION,
} from '../../../scripts/bench/props.mjs';
import { assertParity, fromBuild, NATIVE_BUILDS, outputOf } from './harness.mjs';

const sim = await loadJoysim();
const [chair, jack, staple, beam] = PARTS.map(meshOfBoxes);

for (const [name, mesh] of Object.entries({ chair, jack, staple, beam, knot: knotMesh(96, 12) })) {
  test(`native builds bake the same bytes as wasm: ${name}`, () => {
    const { positions, indices } = mesh;
    const lists = [
      Uint32Array.of(RESOLUTION, positions.length / 3, indices.length),
      Float32Array.from(positions),
      Uint32Array.from(indices),
    ];
    const input = Buffer.concat(lists.map(({ buffer }) => Buffer.from(buffer)));
    const expected = sim.bakeSdfShape(mesh, { resolution: RESOLUTION }).save();
    for (const build of NATIVE_BUILDS) {
      const saved = outputOf([fromBuild(build, 'call-bake')], { input });
      assert.equal(saved.length, expected.length, build);
      const first = expected.findIndex((byte, i) => byte !== saved[i]);
      assert.equal(first, -1, `${build} differs at byte ${first}`);
    }
  });
}

test('50 SDF props fall into a bin and pile up', () => {
  const total = drops().at(-1).step + PILE_STEPS;
  const { steps, result } = assertParity(sim, (sim) => {
    const { world, step, props } = propWorld(sim, propShapes(sim));
    while (world.tickCount < total) {
      step();
    }
    return { props: props().length, contacts: world.sdfCollisionStatistics.contacts };
  });
  assert.deepEqual([steps, result.props], [total, 50]);
  assert.ok(result.contacts >= 50, `only ${result.contacts} contacts`);
});
