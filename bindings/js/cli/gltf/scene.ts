// Where the default scene puts its meshes. The library's own nodes would not do: they lose a
// matrix's shear, turn a scale of 0 into NaN, and hide a cycle or never leave it.
import { type GLTF, MathUtils, type mat4, type vec3, type vec4 } from '@gltf-transform/core';
import type { Accessors } from './accessors.js';
import { checkList, checkNumbers, checkObject, ModelFault, mustBe } from './checks.js';
import type { Model } from './model.js';

/** Matrices have 16 numbers, column by column. */
export interface Placement {
  mesh: number;
  /** The node's path. */
  path: string;
  /** How many times the node draws the mesh. */
  count: number;
  matrices(): Promise<number[][]>;
}

const IDENTITY = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];
const INSTANCING = 'EXT_mesh_gpu_instancing';
const INSTANCE_TYPES = { TRANSLATION: 'VEC3', ROTATION: 'VEC4', SCALE: 'VEC3' } as const;

function multiply(a: number[], b: number[]): number[] {
  return a.map((_, i) => {
    const [row, column] = [i % 4, i - (i % 4)];
    return [0, 1, 2, 3].reduce((sum, k) => sum + a[row + 4 * k] * b[column + k], 0);
  });
}

function compose(translation = [0, 0, 0], rotation = [0, 0, 0, 1], scale = [1, 1, 1]): number[] {
  // A quaternion that was rounded when it was saved would scale the mesh.
  const length = Math.sqrt(rotation.reduce((sum, x) => sum + x * x, 0)) || 1;
  const unit = rotation.map((x) => x / length) as vec4;
  return MathUtils.compose(translation as vec3, unit, scale as vec3, [...IDENTITY] as mat4);
}

function localMatrix(node: GLTF.INode, path: string): number[] {
  const given = (name: 'matrix' | 'translation' | 'rotation' | 'scale', count: number) =>
    node[name] === undefined ? undefined : checkNumbers(node[name], count, `${path}.${name}`);
  return (
    given('matrix', 16) ?? compose(given('translation', 3), given('rotation', 4), given('scale', 3))
  );
}

function instancesOf(accessors: Accessors, extension: unknown, world: number[], node: string) {
  const path = `${node}.extensions.${INSTANCING}.attributes`;
  const attributes = checkObject((extension as GLTF.IMeshPrimitive | null)?.attributes, path);
  const counts = Object.entries(attributes).map(([name, index]) =>
    accessors.count(index, `${path}.${name}`),
  );
  if (new Set(counts).size !== 1) {
    throw mustBe(path, 'accessors with the same count', counts);
  }
  const read = (name: keyof typeof INSTANCE_TYPES) =>
    name in attributes
      ? accessors.read(attributes[name], INSTANCE_TYPES[name], `${path}.${name}`)
      : undefined;
  const matrices = async () => {
    const parts = [await read('TRANSLATION'), await read('ROTATION'), await read('SCALE')];
    return Array.from({ length: counts[0] }, (_, i) =>
      multiply(world, compose(...parts.map((part) => part?.getElement<number[]>(i, [])))),
    );
  };
  return { count: counts[0], matrices };
}

export function placementsOf(model: Model, accessors: Accessors): Placement[] {
  const { scene = 0, scenes } = model.json;
  if (checkList(scenes, 'scenes').length === 0) {
    throw new ModelFault('has no triangles to bake, since it has no scene');
  }
  const childrenOf = (list: number[] | undefined, path: string, parent: number[]) =>
    checkList(list, path).map((index, i) => ({ index, link: `${path}[${i}]`, parent }));
  const roots = model.item('scenes', scene, 'scene').nodes;
  const queue = childrenOf(roots, `scenes[${scene}].nodes`, IDENTITY);
  const seen = new Set<number>();
  const placements: Placement[] = [];
  for (const { index, link, parent } of queue) {
    const node = model.item('nodes', index, link);
    const path = `nodes[${index}]`;
    if (seen.has(index)) {
      throw new ModelFault(
        `${link} leads to ${path} again: the nodes form a cycle, or it has two parents`,
      );
    }
    seen.add(index);
    const matrix = multiply(parent, localMatrix(node, path));
    if (node.mesh !== undefined) {
      // glTF has a skinned mesh ignore its node's transform.
      const world = node.skin === undefined ? matrix : IDENTITY;
      const instancing = node.extensions?.[INSTANCING];
      const copies =
        instancing === undefined
          ? { count: 1, matrices: async () => [world] }
          : instancesOf(accessors, instancing, world, path);
      placements.push({ mesh: node.mesh, path, ...copies });
    }
    for (const child of childrenOf(node.children, `${path}.children`, matrix)) {
      queue.push(child);
    }
  }
  return placements;
}
