// Meshes for the shapes that records describe.
import {
  BoxGeometry,
  BufferGeometry,
  CapsuleGeometry,
  CylinderGeometry,
  Float32BufferAttribute,
  Group,
  type Material,
  Mesh,
  type Object3D,
  PlaneGeometry,
  SphereGeometry,
  TorusGeometry,
  Vector3,
} from 'three';
import { ConvexGeometry } from 'three/addons/geometries/ConvexGeometry.js';
import type { JsonObject, Vec3 } from '../index.js';
import type { Lease } from './pool.js';
import { isRecord, numberOr, numbersOf, recordsOf, vectorOr } from './records.js';

/** joysim turns about X, then Y, then Z, all fixed; three.js names the same turn backwards. */
export const EULER_ORDER = 'ZYX';

const ZERO: Vec3 = [0, 0, 0];
/** A plane has no end, but its picture must. */
const PLANE_SIDE = 200;

const UNIT_SHAPES = new Map<unknown, () => BufferGeometry>([
  ['box', () => new BoxGeometry()],
  ['sphere', () => new SphereGeometry(0.5, 32, 16)],
  ['cylinder', () => new CylinderGeometry(0.5, 0.5, 1, 32)],
  ['plane', () => new PlaneGeometry().rotateX(-Math.PI / 2)],
]);

/** A plain shape that fills a box of this size. An unknown one is the box. */
export function plainMesh(lease: Lease, shape: unknown, size: Vec3, material: Material): Mesh {
  const [x, y, z] = size;
  if (shape === 'capsule' && x > 0) {
    const make = () => new CapsuleGeometry(x / 2, Math.max(0, y - x), 8, 24);
    const mesh = new Mesh(lease.take(`capsule ${x} ${y}`, make), material);
    mesh.scale.set(1, Math.min(1, y / x), z / x);
    return mesh;
  }
  const make = UNIT_SHAPES.get(shape);
  if (!make) {
    return plainMesh(lease, 'box', size, material);
  }
  const mesh = new Mesh(lease.take(`${shape}`, make), material);
  mesh.scale.set(x, shape === 'plane' ? 1 : y, z);
  return mesh;
}

function triangles(positions: number[], indices: number[]): BufferGeometry {
  const geometry = new BufferGeometry();
  const count = Math.floor(positions.length / 3);
  geometry.setAttribute('position', new Float32BufferAttribute(positions.slice(0, 3 * count), 3));
  if (indices.length > 0 && indices.every((index) => index >= 0 && index < count)) {
    geometry.setIndex(indices);
  }
  geometry.computeVertexNormals();
  return geometry;
}

function hull(record: JsonObject): BufferGeometry {
  const flat = numbersOf(record.points);
  const points = Array.from({ length: flat.length / 3 }, (_, i) =>
    new Vector3().fromArray(flat, 3 * i),
  );
  try {
    return new ConvexGeometry(points);
  } catch {
    // Points that span no volume. The runtime says so, in its own words.
    return triangles([], []);
  }
}

function heightfield(record: JsonObject): BufferGeometry {
  const heights = numbersOf(record.heights);
  const [columns, rows] = [numberOr(record.columns, 0), numberOr(record.rows, 0)];
  const [dx = 1, dz = 1] = numbersOf(record.spacing);
  const positions: number[] = [];
  const indices: number[] = [];
  for (const [i, height] of columns * rows === heights.length ? heights.entries() : []) {
    const [column, row] = [i % columns, Math.floor(i / columns)];
    positions.push((column - (columns - 1) / 2) * dx, height, (row - (rows - 1) / 2) * dz);
    if (column + 1 < columns && row + 1 < rows) {
      indices.push(i, i + columns, i + columns + 1, i, i + columns + 1, i + 1);
    }
  }
  return triangles(positions, indices);
}

const OWN_SHAPES = new Map<unknown, (record: JsonObject) => BufferGeometry>([
  ['hull', hull],
  ['heightfield', heightfield],
  ['mesh', (record) => triangles(numbersOf(record.positions), numbersOf(record.indices))],
  [
    'torus',
    ({ majorRadius, minorRadius }) =>
      new TorusGeometry(numberOr(majorRadius, 0.5), numberOr(minorRadius, 0.15), 16, 40).rotateX(
        Math.PI / 2,
      ),
  ],
]);

function sizeOf(record: JsonObject): Vec3 {
  const width = 2 * numberOr(record.radius, 0.5);
  const height = 2 * numberOr(record.halfHeight, 0.5);
  switch (record.shape) {
    case 'sphere':
      return [width, width, width];
    case 'capsule':
      return [width, height + width, width];
    case 'cylinder':
      return [width, height, width];
    case 'plane':
      return [PLANE_SIDE, 1, PLANE_SIDE];
    default:
      return vectorOr(record.halfExtents, [0.5, 0.5, 0.5]).map((half) => 2 * half) as Vec3;
  }
}

/** The shape of a `physics` or `collider` record, or of one of its parts. */
export function solidOf(lease: Lease, record: JsonObject, material: Material): Object3D {
  if (record.shape === 'sdf' && isRecord(record.sdf)) {
    return solidOf(lease, record.sdf, material);
  }
  if (record.shape === 'compound') {
    const group = new Group();
    for (const part of recordsOf(record.parts)) {
      const solid = solidOf(lease, part, material);
      solid.position.fromArray(vectorOr(part.position, ZERO));
      solid.rotation.set(...vectorOr(part.rotation, ZERO), EULER_ORDER);
      group.add(solid);
    }
    return group;
  }
  const make = OWN_SHAPES.get(record.shape);
  return make
    ? new Mesh(
        lease.take(JSON.stringify(record), () => make(record)),
        material,
      )
    : plainMesh(lease, record.shape, sizeOf(record), material);
}

/** The record that describes an entity's body, if it has one. */
export function bodyRecordOf(components: Record<string, JsonObject>): JsonObject | undefined {
  const { physics, collider, character } = components;
  if (character) {
    return { radius: 0.3, halfHeight: 0.6, ...character, shape: 'capsule' };
  }
  return physics || collider ? { ...physics, ...collider } : undefined;
}
