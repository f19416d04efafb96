// The tiles that a viewer is given, and their meshes.
import assert from 'node:assert/strict';
import test from 'node:test';
import { loadJoysim } from 'joysim';
import { assertFails, assertNear } from '../support.mjs';
import { hill, key, makeSurface, randomFrom } from './support.mjs';

const sim = await loadJoysim();
const keyOf = ({ level, x, z }) => key(level, x, z);

/**
 * Triangles that all face up and fill the footprint leave no crack if each edge, to the bit, is
 * also another triangle's or lies on the surface's border.
 */
function assertWatertight(surface, tiles) {
  const { origin, spacing, rootTiles, tileCells, levels } = surface.layout;
  const size = [0, 1].map(
    (axis) => spacing[axis] * rootTiles[axis] * tileCells * 2 ** (levels - 1),
  );
  const borders = [0, 1].map((axis) => [origin[axis], origin[axis] + size[axis]].map(Math.fround));
  const open = new Map();
  let area = 0;
  for (const tile of tiles) {
    const { positions, indices } = surface.tileMesh(tile);
    const points = Array.from({ length: positions.length / 3 }, (_, n) => {
      const [x, y, z] = positions.subarray(3 * n, 3 * n + 3);
      return { x, z, name: `${x} ${y} ${z}` };
    });
    for (let n = 0; n < indices.length; n += 3) {
      const [a, b, c] = [0, 1, 2].map((corner) => points[indices[n + corner]]);
      const upward = ((b.z - a.z) * (c.x - a.x) - (b.x - a.x) * (c.z - a.z)) / 2;
      assert.ok(upward > 0, `a triangle of ${JSON.stringify(tile)} has an area of ${upward}`);
      area += upward;
      for (const [from, to] of [
        [a, b],
        [b, c],
        [c, a],
      ]) {
        if (!open.delete(`${to.name}, ${from.name}`)) {
          open.set(`${from.name}, ${to.name}`, [from, to]);
        }
      }
    }
  }
  for (const [name, [from, to]] of open) {
    const isAlong = (axis, side) => from[axis] === to[axis] && side.includes(to[axis]);
    assert.ok(isAlong('x', borders[0]) || isAlong('z', borders[1]), `a crack along ${name}`);
  }
  assertNear(area / (size[0] * size[1]), 1);
}

test('from anywhere, and with any tiles loaded, the meshes meet with no crack', () => {
  const between = randomFrom(2);
  const seams = new Set();
  for (let run = 0; run < 24; run++) {
    const tileCells = run % 3 === 0 ? 4 : 2;
    const layout = { tileCells, levels: 3, rootTiles: [3, 2], origin: [0.1, -0.3] };
    const spacing = [2.2 / tileCells, 1.7 / tileCells];
    const streamed = run % 2 === 0;
    const detail = { levels: 2, seed: run };
    const surface = makeSurface(sim, { ...layout, spacing, detail, streamed });
    const viewer = [between(-2, 28), between(0, 3), between(-2, 15)];
    const range = between(0.3, 2);
    surface.addCrater({ center: [viewer[0], viewer[2]], radius: 2, depth: 1, rimHeight: 0.3 });
    for (const { level, x, z } of surface.selectTiles(viewer, { range, asIfResident: true })) {
      for (let up = 0; level + up < 2 && between(0, 1) < 0.97; up++) {
        surface.loadTile(key(level + up, x >> up, z >> up));
      }
    }
    const tiles = surface.selectTiles(viewer, { range });
    assertWatertight(surface, tiles);
    for (const tile of tiles) {
      seams.add(tile.seams);
    }
  }
  assert.deepEqual(seams, new Set([0, 1, 2, 4, 8, 5, 6, 9, 10]));
});

test('tiles are fine near the viewer, and coarse far away or from high up', () => {
  const surface = makeSurface(sim, {}, () => 100);
  const tile = (level, x, z, seams) => ({ level, x, z, seams, revision: 0, stamp: 0 });
  assert.deepEqual(surface.selectTiles([-30, 101, -30], { range: 0.5 }), [
    ...[tile(1, 0, 1, 0), tile(1, 1, 0, 0), tile(1, 1, 1, 0)],
    ...[tile(0, 0, 0, 0), tile(0, 0, 1, 8), tile(0, 1, 0, 2), tile(0, 1, 1, 10)],
  ]);
  const out = [];
  assert.equal(surface.selectTiles([0, 163, 0], {}, out).length, 16);
  const [first] = out;
  assert.equal(surface.selectTiles([0, 165, 0], {}, out), out);
  assert.deepEqual([out.length, out[0] === first, first], [4, true, tile(1, 0, 0, 0)]);
});

test('a host that loads what the ideal selection needs is given that selection', () => {
  const surface = makeSurface(sim, { tileCells: 4, levels: 4, streamed: true });
  const viewer = [-20, 1, 9];
  const ideal = surface.selectTiles(viewer, { range: 1, asIfResident: true });
  assert.deepEqual(new Set(ideal.map(({ level }) => level)), new Set([2, 1, 0]));
  assert.ok(surface.selectTiles(viewer, { range: 1 }).every(({ level }) => level === 3));
  assertFails(() => surface.tileMesh(ideal.at(-1)), 'conflict', 'key', /not loaded/);
  for (const { level, x, z } of ideal) {
    for (let up = 0; level + up < 3; up++) {
      surface.loadTile(key(level + up, x >> up, z >> up));
    }
  }
  assert.deepEqual(surface.selectTiles(viewer, { range: 1 }).map(keyOf), ideal.map(keyOf));
});

test("a mesh views the level's samples, with normals that agree across tiles", () => {
  const surface = makeSurface(sim);
  const { positions, indices } = surface.tileMesh(key(1, 1, 0));
  assert.deepEqual([positions.length, indices.length], [3 * 17 * 17, 6 * 16 * 16]);
  assertNear(positions.subarray(3 * (17 * 5 + 3)).slice(0, 3), [6, hill(38, 10), -22]);
  const edge = (x, column) => {
    const mesh = surface.tileMesh(key(1, x, 0));
    assert.equal(mesh.positions, positions);
    return mesh.normals.filter((_, n) => Math.floor(n / 3) % 17 === column);
  };
  assert.deepEqual(edge(0, 16), edge(1, 0));

  const { normals } = makeSurface(sim, {}, (i, j) => 2 * i - 2 * j).tileMesh(key(0, 0, 3));
  assertNear(
    normals,
    normals.map((_, n) => [-2 / 3, 1 / 3, 2 / 3][n % 3]),
  );
});
