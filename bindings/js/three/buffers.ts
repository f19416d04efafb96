// Copies of joysim's arrays, which are views that any call may move, for three.js to keep.
import { BufferAttribute, BufferGeometry } from 'three';

interface MeshArrays {
  readonly positions: Float32Array;
  readonly normals: Float32Array;
  /** RGBA. */
  readonly colors?: Float32Array;
  readonly indices: Uint32Array;
}

export function geometryOf({ positions, normals, colors, indices }: MeshArrays): BufferGeometry {
  const geometry = new BufferGeometry()
    .setAttribute('position', new BufferAttribute(positions.slice(), 3))
    .setAttribute('normal', new BufferAttribute(normals.slice(), 3))
    .setIndex(new BufferAttribute(indices.slice(), 1));
  return colors ? geometry.setAttribute('color', new BufferAttribute(colors.slice(), 4)) : geometry;
}

/** The values must fit. */
export function refill(geometry: BufferGeometry, name: string, values: Float32Array): void {
  const attribute = geometry.getAttribute(name) as BufferAttribute;
  attribute.array.set(values);
  attribute.needsUpdate = true;
}
