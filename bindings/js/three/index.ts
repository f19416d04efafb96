// joysim/three: drawing with three.js, and colliders from its meshes. It uses only the public API.
export {
  bakeSdfCollider,
  type ColliderSource,
  createHullCollider,
  createMeshCollider,
  meshDataOf,
} from './colliders.js';
export { DebugLinesMesh } from './debug-lines.js';
export { type AssetLoader, LevelScene, type LevelSceneOptions } from './level-scene.js';
export { PoseSync } from './poses.js';
export { Sky, type SkyOptions } from './sky.js';
export { StructureMesh } from './structure.js';
export { TerrainMesh } from './terrain.js';
