// glTF models, written as the specification describes them.
import { meshOfBoxes } from '../../../scripts/bench/props.mjs';

const COMPONENT_TYPES = {
  Int8Array: 5120,
  Uint8Array: 5121,
  Int16Array: 5122,
  Uint16Array: 5123,
  Uint32Array: 5125,
  Float32Array: 5126,
};
const WIDTHS = { SCALAR: 1, VEC3: 3, VEC4: 4 };

/** From the origin to (1, 2, 3). */
export const BOX = meshOfBoxes([{ half: [0.5, 1, 1.5], center: [0.5, 1, 1.5] }]);

const words = (...values) => Buffer.from(Uint32Array.from(values).buffer);
const padded = (bytes, fill) => Buffer.concat([bytes, Buffer.alloc(-bytes.length & 3, fill)]);

/** One node, with one mesh, which has no primitive yet. */
export class Model {
  bin = Buffer.alloc(0);
  json = {
    asset: { version: '2.0' },
    scene: 0,
    scenes: [{ nodes: [0] }],
    nodes: [{ mesh: 0 }],
    meshes: [{ primitives: [] }],
    accessors: [],
    bufferViews: [],
  };

  view(array, more) {
    const view = { buffer: 0, byteOffset: this.bin.length, byteLength: array.byteLength, ...more };
    this.bin = Buffer.concat([this.bin, padded(Buffer.from(array.buffer), 0)]);
    return this.json.bufferViews.push(view) - 1;
  }

  accessor(array, type, more) {
    const componentType = COMPONENT_TYPES[array.constructor.name];
    const count = array.length / WIDTHS[type];
    const accessor = { bufferView: this.view(array), componentType, type, count, ...more };
    return this.json.accessors.push(accessor) - 1;
  }

  primitive({ positions, indices }, mode) {
    return {
      attributes: { POSITION: this.accessor(Float32Array.from(positions), 'VEC3') },
      indices: indices && this.accessor(Uint16Array.from(indices), 'SCALAR'),
      mode,
    };
  }

  #text(uri) {
    return JSON.stringify({ buffers: [{ uri, byteLength: this.bin.length }], ...this.json });
  }

  gltf(uri = `data:application/octet-stream;base64,${this.bin.toString('base64')}`) {
    return this.#text(uri);
  }

  glb() {
    const text = padded(Buffer.from(this.#text()), ' ');
    const chunk = (tag, bytes) => [words(bytes.length), Buffer.from(tag), bytes];
    const chunks = Buffer.concat([...chunk('JSON', text), ...chunk('BIN\0', this.bin)]);
    return Buffer.concat([Buffer.from('glTF'), words(2, 12 + chunks.length), chunks]);
  }
}

/** `edit` is given the model's JSON, and the model. */
export function boxModel(edit) {
  const model = new Model();
  model.json.meshes[0].primitives.push(model.primitive(BOX));
  edit?.(model.json, model);
  return model;
}
