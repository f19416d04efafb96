// The triangles of a model's default scene, in world space.
import { type GLTF, Primitive } from '@gltf-transform/core';
import { Accessors } from './accessors.js';
import { checkList, checkObject, ModelFault, mustBe } from './checks.js';
import { compressedWith, DRACO, type Model } from './model.js';
import { placementsOf } from './scene.js';

/** A primitive that has triangles. */
interface Surface {
  primitive: GLTF.IMeshPrimitive;
  path: string;
  count: number;
}

const { POINTS, LINES, LINE_LOOP, LINE_STRIP, TRIANGLES, TRIANGLE_STRIP, TRIANGLE_FAN } =
  Primitive.Mode;

function surfacesOf(model: Model, accessors: Accessors, mesh: number, node: string): Surface[] {
  const { primitives } = model.item('meshes', mesh, `${node}.mesh`);
  return checkList(primitives, `meshes[${mesh}].primitives`).flatMap((primitive, i) => {
    const path = `meshes[${mesh}].primitives[${i}]`;
    const { mode = TRIANGLES, attributes, indices, extensions } = checkObject(primitive, path);
    const { POSITION } = checkObject(attributes, `${path}.attributes`);
    if (POSITION === undefined || [POINTS, LINES, LINE_LOOP, LINE_STRIP].includes(mode)) {
      return [];
    }
    if (![TRIANGLES, TRIANGLE_STRIP, TRIANGLE_FAN].includes(mode)) {
      throw mustBe(`${path}.mode`, 'a whole number from 0 to 6', mode);
    }
    const at = `${path}.attributes.POSITION`;
    if (extensions?.[DRACO] && model.item('accessors', POSITION, at).bufferView === undefined) {
      throw compressedWith(DRACO);
    }
    const corners =
      indices === undefined
        ? accessors.count(POSITION, at)
        : accessors.count(indices, `${path}.indices`);
    const count = mode === TRIANGLES ? Math.floor(corners / 3) : corners - 2;
    return count > 0 ? [{ primitive, path, count }] : [];
  });
}

function cornersOf(mode: number | undefined, i: number): number[] {
  if (mode === TRIANGLE_STRIP) {
    return [i, i + 1 + (i % 2), i + 2 - (i % 2)];
  }
  return mode === TRIANGLE_FAN ? [i + 1, i + 2, 0] : [3 * i, 3 * i + 1, 3 * i + 2];
}

/** Gives a function from the number of a triangle to its three points, in the mesh's own space. */
async function readSurface(accessors: Accessors, { primitive, path }: Surface) {
  const { mode, attributes, indices } = primitive;
  const points = await accessors.read(attributes.POSITION, 'VEC3', `${path}.attributes.POSITION`);
  const order =
    indices === undefined
      ? null
      : (await accessors.read(indices, 'SCALAR', `${path}.indices`)).getArray();
  const count = points.getCount();
  return (triangle: number) =>
    cornersOf(mode, triangle).map((corner) => {
      const vertex = order ? order[corner] : corner;
      if (vertex >= count) {
        throw mustBe(`${path}.indices`, `below ${count}, the number of positions`, vertex);
      }
      return points.getElement<number[]>(vertex, []);
    });
}

function transform(m: number[], [x, y, z]: number[]): number[] {
  return [0, 1, 2].map((i) => Math.fround(m[i] * x + m[4 + i] * y + m[8 + i] * z + m[12 + i]));
}

function mirrors([a, b, c, , d, e, f, , g, h, i]: number[]): boolean {
  return a * (e * i - f * h) + b * (f * g - d * i) + c * (d * h - e * g) < 0;
}

const same = (a: number[], b: number[]) => a.every((x, i) => x === b[i]);

/** Nine numbers for each triangle. A model with more than `most` is refused before it is decoded. */
export async function trianglesOf(model: Model, most: number): Promise<Float32Array> {
  const accessors = new Accessors(model);
  const draws = placementsOf(model, accessors).flatMap((placement) =>
    surfacesOf(model, accessors, placement.mesh, placement.path).map((surface) => ({
      placement,
      surface,
    })),
  );
  const total = draws.reduce(
    (sum, { placement, surface }) => sum + placement.count * surface.count,
    0,
  );
  if (total > most) {
    throw new ModelFault(`has ${total} triangles, and a bake takes at most ${most}; simplify it`);
  }

  const positions = new Float32Array(9 * total);
  let end = 0;
  for (const { placement, surface } of draws) {
    const pointsOf = await readSurface(accessors, surface);
    for (const matrix of await placement.matrices()) {
      const isMirrored = mirrors(matrix);
      for (let i = 0; i < surface.count; i++) {
        const [a, b, c] = pointsOf(i).map((point) => transform(matrix, point));
        const numbers = isMirrored ? a.concat(c, b) : a.concat(b, c);
        if (!numbers.every(Number.isFinite)) {
          throw new ModelFault(
            `${surface.path} has a position that is not finite in ${placement.path}`,
          );
        }
        // Those that join strips, and those of a node scaled to nothing, are not part of the solid.
        if (!same(a, b) && !same(b, c) && !same(c, a)) {
          positions.set(numbers, end);
          end += numbers.length;
        }
      }
    }
  }
  if (end === 0) {
    throw new ModelFault('has no triangles to bake in its default scene');
  }
  return positions.subarray(0, end);
}
