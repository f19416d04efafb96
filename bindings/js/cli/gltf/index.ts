// A bundle of its own, with @gltf-transform/core, which only `joysim bake` loads.
export { ModelFault } from './checks.js';
export { Model } from './model.js';
export { trianglesOf } from './triangles.js';
