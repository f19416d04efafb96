import assert from 'node:assert/strict';
import test from 'node:test';
import { loadJoysim } from 'joysim';
import { assertFails, assertNear, assertRefused } from '../support.mjs';

const sim = await loadJoysim();

const volumeOf = (chunks) => chunks.reduce((sum, { size: [x, y, z] }) => sum + x * y * z, 0);

test('a wall is cut evenly, row by row from the ground', () => {
  const options = { name: 'w', material: 'adobe', hitPoints: 3, position: [10, 20, 30] };
  const chunks = sim.createWallChunks({ ...options, size: [3, 2, 4], chunkSize: [2, 1, 1] });
  const rest = { size: [1.5, 1, 4], material: 'adobe', hitPoints: 3 };
  assert.deepEqual(chunks, [
    { id: 'w:0:0', center: [9.25, 20.5, 30], ...rest },
    { id: 'w:1:0', center: [10.75, 20.5, 30], ...rest },
    { id: 'w:0:1', center: [9.25, 21.5, 30], ...rest },
    { id: 'w:1:1', center: [10.75, 21.5, 30], ...rest },
  ]);
});

test('the defaults are those of the manual, and rounding adds no column', () => {
  const [wall, building] = [sim.createWallChunks(), sim.createBuildingChunks()];
  const rest = { size: [1, 1, 0.5], material: 'masonry', hitPoints: 100 };
  assert.deepEqual([wall.length, building.length], [8 * 3, 2 * (8 + 7) * 6]);
  assert.deepEqual(wall[0], { id: 'wall:0:0', center: [-3.5, 0.5, 0], ...rest });
  assert.deepEqual(building[0], { id: 'building:back:0:0', center: [-3.5, 0.5, -3.75], ...rest });
  assert.ok(2.1 / 0.3 > 7);
  assert.equal(sim.createWallChunks({ size: [2.1, 1, 1], chunkSize: [0.3, 1, 1] }).length, 7);
});

test("a building's chunks fill its shell and floors without overlap, and all stand", () => {
  const random = sim.createSeededRandom(5);
  const vector = (low, high) => [0, 1, 2].map(() => random.randomRange(low, high));
  for (let round = 0; round < 20; round++) {
    const [size, chunkSize, position] = [vector(3, 6), vector(0.8, 2), vector(-50, 50)];
    const [thickness, floors] = [random.randomRange(0.1, 0.8), round % 4];
    const chunks = sim.createBuildingChunks({ size, chunkSize, position, thickness, floors });
    const inside = (size[0] - 2 * thickness) * (size[2] - 2 * thickness);
    const slabs = chunks.filter(({ material }) => material === 'interior');
    assertNear(volumeOf(slabs), inside * thickness * floors, 1e-9);
    assertNear(volumeOf(chunks) - volumeOf(slabs), (size[0] * size[2] - inside) * size[1], 1e-9);
    for (const [i, a] of chunks.entries()) {
      const overlaps = (b) =>
        a.center.every((at, k) => Math.abs(at - b.center[k]) < (a.size[k] + b.size[k]) / 2 - 1e-9);
      assert.equal(chunks.findIndex(overlaps), i);
      assert.ok(a.size.every((length, axis) => length <= chunkSize[axis]));
    }
    const support = { groundHeight: position[1], maximumCantileverDistance: 6 };
    assert.deepEqual(sim.createChunkStructure(chunks, support).commit().removed, []);
    if (floors > 0) {
      assertNear(slabs.at(-1).center[1] + thickness / 2, position[1] + size[1], 1e-9);
    }
  }
});

test('bad options are refused by name', () => {
  for (const generate of [(o) => sim.createWallChunks(o), (o) => sim.createBuildingChunks(o)]) {
    const bad = { size: [1, 0, 1], chunkSize: [NaN, 1, 1], position: [0, Infinity, 0] };
    for (const [name, value] of Object.entries({ ...bad, hitPoints: 0, name: '', material: 1 })) {
      assertRefused(() => generate({ [name]: value }), name);
    }
    assertFails(() => generate({ chunkSize: [1e-3, 1e-3, 1] }), 'limit-exceeded', 'chunkSize');
    assertFails(() => generate({ chunkSize: [5e-324, 1, 1] }), 'limit-exceeded', 'chunkSize');
    assertFails(() => generate({ name: 'x'.repeat(201) }), 'limit-exceeded', 'name');
  }
  assertRefused(() => sim.createWallChunks({ floors: 1 }), 'floors');
  assertRefused(() => sim.createBuildingChunks({ floors: 1001 }), 'floors');
  assertRefused(() => sim.createBuildingChunks({ floors: 13 }), 'thickness');
  assertRefused(() => sim.createBuildingChunks({ thickness: 4 }), 'thickness');
});
