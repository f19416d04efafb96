// What each component looks like, in its entity's space.
import {
  BackSide,
  Color,
  DoubleSide,
  Group,
  Mesh,
  MeshStandardMaterial,
  type Object3D,
  PointLight,
} from 'three';
import {
  type ChunkDefinition,
  type Joysim,
  JoysimError,
  type JsonObject,
  type Vec3,
} from '../index.js';
import type { Lease } from './pool.js';
import { numberOr, recordsOf, textOr, vectorOr } from './records.js';
import { withShadows } from './shadows.js';
import { plainMesh, solidOf } from './solids.js';
import { chunkGeometryOf } from './structure.js';

const ONE: Vec3 = [1, 1, 1];
const GREY: Vec3 = [0.6, 0.6, 0.6];
const PLACEHOLDER: Vec3 = [0.55, 0.2, 0.75];
const TYRE: Vec3 = [0.02, 0.02, 0.025];

function paint(lease: Lease, color: Vec3): MeshStandardMaterial {
  return lease.take(
    `paint ${color}`,
    () =>
      new MeshStandardMaterial({
        color: new Color(...color),
        roughness: 0.75,
        // A mesh collider is solid from both sides, and a plane may be seen from below.
        side: DoubleSide,
        shadowSide: BackSide,
      }),
  );
}

export const hasAsset = ({ asset }: JsonObject): boolean => textOr(asset, '') !== '';

/** The record's plain shape; or, if it names none and gives no size, the body's. */
export function shapeLook(lease: Lease, render: JsonObject, body?: JsonObject): Object3D {
  const material = paint(lease, vectorOr(render.color, hasAsset(render) ? PLACEHOLDER : GREY));
  const look =
    body && !render.shape && !render.size
      ? solidOf(lease, body, material)
      : plainMesh(lease, render.shape, vectorOr(render.size, ONE), material);
  look.name = hasAsset(render) ? 'placeholder' : 'shape';
  return withShadows(look);
}

/** A body that has no `render` component: grey, and a haze if it is a sensor. */
export function bodyLook(lease: Lease, body: JsonObject): Object3D {
  const haze = () =>
    new MeshStandardMaterial({
      color: 0x55ddaa,
      transparent: true,
      opacity: 0.3,
      depthWrite: false,
    });
  return body.sensor ? solidOf(lease, body, lease.take('haze', haze)) : shapeLook(lease, {}, body);
}

export function lightLook(lease: Lease, light: JsonObject, key: string): PointLight {
  const lamp = lease.take(key, () => new PointLight());
  lamp.color.fromArray(vectorOr(light.color, ONE));
  lamp.intensity = numberOr(light.intensity, 5);
  lamp.distance = numberOr(light.range, 10);
  lamp.castShadow = light.castsShadow === true;
  lamp.shadow.normalBias = 0.03;
  return lamp;
}

/** Each hangs at its spring's rest length, with its axle along X. */
export function wheelLooks(lease: Lease, vehicle: JsonObject): Object3D[] {
  return recordsOf(vehicle.wheels).map((record) => {
    const radius = numberOr(record.radius, 0.35);
    const tyre = plainMesh(
      lease,
      'cylinder',
      [2 * radius, 0.7 * radius, 2 * radius],
      paint(lease, TYRE),
    );
    const spoke = plainMesh(
      lease,
      'box',
      [0.76 * radius, 1.2 * radius, 0.3 * radius],
      paint(lease, GREY),
    );
    tyre.rotation.z = Math.PI / 2;
    const wheel = new Group().add(tyre, spoke);
    wheel.name = 'wheel';
    wheel.position.fromArray(vectorOr(record.position, [0, 0, 0]));
    wheel.position.y -= numberOr(record.suspensionRestLength, 0.3);
    return withShadows(wheel);
  });
}

function chunksOf(sim: Joysim, record: JsonObject): ChunkDefinition[] {
  const given = (...names: string[]) =>
    Object.fromEntries(
      names.flatMap((name) => (record[name] == null ? [] : [[name, record[name]]])),
    );
  switch (record.shape) {
    case 'chunks':
      return recordsOf(record.chunks).map((chunk, index) => ({
        id: `${index}`,
        center: vectorOr(chunk.center, [0, 0, 0]),
        size: vectorOr(chunk.size, ONE),
        material: textOr(chunk.material, textOr(record.material, 'masonry')),
        hitPoints: 1,
      }));
    case 'building':
      return sim.createBuildingChunks(
        given('size', 'chunkSize', 'material', 'thickness', 'floors'),
      );
    default:
      return sim.createWallChunks(given('size', 'chunkSize', 'material'));
  }
}

/** A `destructible` as it is before any damage, or a placeholder if its record is at fault. */
export function structureLook(lease: Lease, sim: Joysim, record: JsonObject): Object3D {
  try {
    const geometry = lease.take(`chunks ${JSON.stringify(record)}`, () =>
      chunkGeometryOf(sim.createChunkMeshData(chunksOf(sim, record))),
    );
    const material = lease.take('tinted', () => new MeshStandardMaterial({ vertexColors: true }));
    return withShadows(new Mesh(geometry, material));
  } catch (error) {
    if (!(error instanceof JoysimError)) {
      throw error;
    }
    return shapeLook(lease, { color: PLACEHOLDER });
  }
}
