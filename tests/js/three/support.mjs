// What the tests of joysim/three share.
import { loadJoysim } from 'joysim';
import { Box3, Matrix4 } from 'three';

export const sim = await loadJoysim();

/** The least corner and then the greatest, in world space. */
export function boundsOf(object) {
  object.updateWorldMatrix(true, true);
  const { min, max } = new Box3().setFromObject(object, true);
  return [...min, ...max];
}

export function instanceOf(mesh, index) {
  const matrix = new Matrix4();
  mesh.getMatrixAt(index, matrix);
  return matrix;
}

/** Gives a function that says how many of these have not been disposed since. */
export function watchDisposal(resources) {
  const live = new Set(resources);
  for (const resource of live) {
    resource.addEventListener('dispose', () => live.delete(resource));
  }
  return () => live.size;
}

/** The geometries and materials in and under an object, each once. */
export function resourcesOf(object) {
  const found = new Set();
  object.traverse((each) => each.isMesh && found.add(each.geometry).add(each.material));
  return [...found];
}
