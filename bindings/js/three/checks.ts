// Arguments are told by a member and not by their class, which a second copy of a library would change.
import { mustBe } from '../core/check.js';

const MARKS = {
  'what loadJoysim gave': 'createPhysicsWorld',
  'a PhysicsWorld': 'createBody',
  'a LevelRuntime': 'presentedEntities',
  'a ChunkStructure': 'queueDamage',
  'a TerrainSurface': 'selectTiles',
  "an environment's frame": 'primaryLight',
  'an Object3D': 'isObject3D',
  'an InstancedMesh': 'isInstancedMesh',
  'a Material': 'isMaterial',
  'a Vector3': 'isVector3',
} as const;

export function checkKind(value: unknown, kind: keyof typeof MARKS, path: string): void {
  if (typeof value !== 'object' || value === null || !(MARKS[kind] in value)) {
    throw mustBe(path, kind, value);
  }
}

export function checkSim(sim: unknown): void {
  checkKind(sim, 'what loadJoysim gave', 'sim');
}
