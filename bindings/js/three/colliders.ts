import {
  type BufferGeometry,
  type InstancedMesh,
  Matrix4,
  type Mesh,
  type Object3D,
  Vector3,
} from 'three';
import { invalid, mustBe } from '../core/check.js';
import type { BakeOptions, Joysim, SdfShape, Shape } from '../index.js';
import { checkSim } from './checks.js';

/** A geometry, an object with all the meshes under it, or what GLTFLoader gave. */
export type ColliderSource = BufferGeometry | Object3D | { readonly scene: Object3D };

interface Piece {
  geometry: BufferGeometry;
  matrix: Matrix4;
  /** It knows the morphs and the skin. */
  mesh?: Mesh;
}

function addPieces(pieces: Piece[], object: Object3D, matrix: Matrix4): void {
  const mesh = object as InstancedMesh;
  if (mesh.isInstancedMesh) {
    for (let i = 0; i < mesh.count; i++) {
      const instance = new Matrix4().fromArray(mesh.instanceMatrix.array, 16 * i);
      pieces.push({ geometry: mesh.geometry, matrix: instance.premultiply(matrix) });
    }
  } else if (mesh.isMesh) {
    pieces.push({ geometry: mesh.geometry, matrix, mesh });
  }
  for (const child of object.children) {
    addPieces(pieces, child, matrix.clone().multiply(child.matrix));
  }
}

function piecesOf(source: ColliderSource): Piece[] {
  const geometry = source as BufferGeometry;
  if (geometry?.isBufferGeometry) {
    return [{ geometry, matrix: new Matrix4() }];
  }
  const root = (source as { scene?: Object3D })?.scene ?? (source as Object3D);
  if (!root?.isObject3D) {
    throw mustBe('source', 'a BufferGeometry, an Object3D or a loaded glTF', source);
  }
  root.updateMatrixWorld(true);
  const pieces: Piece[] = [];
  addPieces(pieces, root, new Matrix4().makeScale(root.scale.x, root.scale.y, root.scale.z));
  return pieces;
}

/**
 * All the triangles of the source, as one mesh. An object's own scale counts, but not its position
 * and rotation, which are the body's to give.
 */
export function meshDataOf(source: ColliderSource): {
  positions: Float32Array;
  indices: Uint32Array;
} {
  const positions: number[] = [];
  const indices: number[] = [];
  const point = new Vector3();
  for (const { geometry, matrix, mesh } of piecesOf(source)) {
    const { index, drawRange } = geometry;
    const attribute = geometry.getAttribute('position');
    const count = attribute?.count ?? 0;
    // Only vertices that are drawn are taken, since a hull would wrap the others too.
    const places = new Int32Array(count).fill(-1);
    const corners = matrix.determinant() < 0 ? [0, 2, 1] : [0, 1, 2];
    const end = Math.min(index?.count ?? count, drawRange.start + drawRange.count);
    for (let at = drawRange.start; at + 3 <= end; at += 3) {
      for (const corner of corners) {
        const vertex = index ? index.getX(at + corner) : at + corner;
        if (vertex >= count) {
          throw invalid('source', `has the index ${vertex} in a geometry of ${count} vertices`);
        }
        if (places[vertex] < 0) {
          places[vertex] = positions.length / 3;
          const local =
            mesh?.getVertexPosition(vertex, point) ?? point.fromBufferAttribute(attribute, vertex);
          local.applyMatrix4(matrix).toArray(positions, positions.length);
        }
        indices.push(places[vertex]);
      }
    }
  }
  if (indices.length === 0) {
    throw invalid('source', 'has no triangles');
  }
  return { positions: new Float32Array(positions), indices: new Uint32Array(indices) };
}

/** The convex hull, for any body. */
export function createHullCollider(sim: Joysim, source: ColliderSource): Shape {
  checkSim(sim);
  return sim.createHullShape(meshDataOf(source).positions);
}

/** The exact triangles, for a fixed or kinematic body. */
export function createMeshCollider(sim: Joysim, source: ColliderSource): Shape {
  checkSim(sim);
  return sim.createMeshShape(meshDataOf(source));
}

/** A distance field, which keeps hollows and holes, for any body. */
export function bakeSdfCollider(
  sim: Joysim,
  source: ColliderSource,
  options?: BakeOptions,
): SdfShape {
  checkSim(sim);
  return sim.bakeSdfShape(meshDataOf(source), options);
}
