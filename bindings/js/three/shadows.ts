import type { Object3D } from 'three';

/** Makes it, and all under it, cast and receive shadows. */
export function withShadows<Type extends Object3D>(object: Type): Type {
  object.traverse((each) => {
    each.castShadow = true;
    each.receiveShadow = true;
  });
  return object;
}
