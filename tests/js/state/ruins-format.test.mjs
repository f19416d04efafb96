// The files of fixtures/formats/make-ruins.mjs must open for ever.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import test from 'node:test';
import { loadJoysim } from 'joysim';
import { assertNear, assertRefused, fromRoot } from '../support.mjs';
import { asOfVersion } from './stored.mjs';

const sim = await loadJoysim();
const topAt = (world, x, z) => world.raycast([x, 9, z], [x, -9, z])?.point[1];

function assertStructure(structure) {
  structure.commit();
  assert.deepEqual(
    structure.damageState.map(({ active, remainingHitPoints }) => active && remainingHitPoints),
    [false, 100, false, 100, false, 75],
  );
}

function assertSurface(surface) {
  assert.deepEqual(
    [4, 12].flatMap((x) => [4, 12].map((z) => surface.heightAt(x, z))),
    [1, null, null, 0.5],
  );
}

for (const later of [0, 1]) {
  const how = later ? 'as of another simulation version' : 'as it is';
  const fixture = (name) => {
    const bytes = readFileSync(fromRoot(`fixtures/formats/${name}`));
    return later ? asOfVersion(bytes, sim.simulationVersion + 1) : bytes;
  };

  test(`each save of format 2 keeps its structure, terrain and named shapes ${how}`, () => {
    const world = sim.loadPhysicsWorld(fixture('format-2.joysave'));
    const structure = world.findStructure(7);
    assert.deepEqual(
      world.debrisOf(structure).map(({ chunk }) => chunk.id),
      ['tower:0:1', 'tower:0:2'],
    );
    assertStructure(structure);
    assertStructure(sim.loadChunkStructure(fixture('structure-2.joysave')));
    assertSurface(world.findTerrain(3).surface);
    assertSurface(sim.loadTerrainSurface(fixture('terrain-2.joysave')));
    assertNear(topAt(world, 12, 12), 0.5);
    assert.deepEqual(world.residentShapeIds, ['gate', 'tür']);
    assertRefused(() => world.applyMutations({ sequence: 3 }), 'sequence');
  });

  test(`the recording of format 2 replays their calls ${how}`, () => {
    const world = sim.replay(fixture('format-2.joyrec'));
    assert.deepEqual(
      world.structures().map(({ activeChunkCount }) => activeChunkCount),
      [5],
    );
    assertNear([topAt(world, 3.5, 4), topAt(world, 4.5, 4), topAt(world, 12, 4)], [4, 3, 0.75]);
    assert.equal(topAt(world, 12, 12), undefined);
    assert.deepEqual(world.residentShapeIds, ['tür', 'bar']);
  });
}
