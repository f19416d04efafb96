// The library decodes one accessor at a time, so nothing else in a model can make it fail.
import { Accessor, ComponentTypeToTypedArray, type GLTF } from '@gltf-transform/core';
import { checkObject, checkWhole, mustBe } from './checks.js';
import { cutShort, MemoryIO, type Model } from './model.js';

/** Where an accessor's elements are, or the indices or the values of a sparse one. */
interface Span {
  bufferView?: number;
  byteOffset?: number;
}

const { BYTE, UNSIGNED_BYTE, SHORT, UNSIGNED_SHORT, UNSIGNED_INT, FLOAT } = Accessor.ComponentType;
const INDEX_TYPES = [UNSIGNED_BYTE, UNSIGNED_SHORT, UNSIGNED_INT];
const NORMALIZED_TYPES = [BYTE, UNSIGNED_BYTE, SHORT, UNSIGNED_SHORT];
const NUMBER_TYPES = [...NORMALIZED_TYPES, UNSIGNED_INT, FLOAT];

/** An accessor without a view is all zeros, so its file does not limit its size. */
const MOST_ZEROS = 1 << 24;

function componentBytes(type: number, allowed: number[], path: string): number {
  if (!allowed.includes(type)) {
    throw mustBe(`${path}.componentType`, `one of ${allowed.join(', ')}`, type);
  }
  return ComponentTypeToTypedArray[type].BYTES_PER_ELEMENT;
}

/** A model that has nothing but one accessor, all of which lies within its views. */
function isolate(model: Model, given: GLTF.IAccessor, path: string) {
  const bufferViews: GLTF.IBufferView[] = [];
  const buffers: GLTF.IBuffer[] = [];
  const resources: Record<string, Uint8Array<ArrayBuffer>> = {};
  const adopt = (span: Span, count: number, size: number, at: string) => {
    const { byteStride } = model.item('bufferViews', span.bufferView, `${at}.bufferView`);
    const view = `bufferViews[${span.bufferView}]`;
    // Some exporters write a stride of 0 for packed elements.
    const stride = checkWhole(byteStride || size, `${view}.byteStride`, size);
    const bytes = model.view(span.bufferView as number, `${at}.bufferView`);
    const byteOffset = checkWhole(span.byteOffset ?? 0, `${at}.byteOffset`);
    const end = byteOffset + (count - 1) * stride + size;
    if (end > bytes.length) {
      throw cutShort(`${view}, which ${at} reads,`, bytes.length, end);
    }
    const buffer = buffers.length;
    resources[buffer] = bytes as Uint8Array<ArrayBuffer>;
    buffers.push({ uri: String(buffer), byteLength: bytes.length });
    bufferViews.push({ buffer, byteLength: bytes.length, byteStride: stride });
    // Always with an offset, or the library gives a sparse part that of its accessor.
    return { bufferView: buffer, byteOffset };
  };

  const { type, componentType, count, sparse } = given;
  const normalized = given.normalized === true && NORMALIZED_TYPES.includes(componentType);
  const allowed = type === 'SCALAR' ? INDEX_TYPES : NUMBER_TYPES;
  const size = Accessor.getElementSize(type) * componentBytes(componentType, allowed, path);
  const accessor: GLTF.IAccessor = { type, componentType, count, normalized };
  if (given.bufferView !== undefined) {
    Object.assign(accessor, adopt(given, count, size, path));
  } else if (count > MOST_ZEROS) {
    throw mustBe(`${path}.count`, `at most ${MOST_ZEROS} without a bufferView`, count);
  }
  if (sparse !== undefined) {
    const at = `${path}.sparse`;
    const changes = checkWhole(checkObject(sparse, at).count, `${at}.count`);
    const indexType = checkObject(sparse.indices, `${at}.indices`).componentType;
    const indexSize = componentBytes(indexType, INDEX_TYPES, `${at}.indices`);
    const indices = adopt(sparse.indices, changes, indexSize, `${at}.indices`);
    const values = adopt(checkObject(sparse.values, `${at}.values`), changes, size, `${at}.values`);
    accessor.sparse = { count: changes, indices: { ...indices, componentType: indexType }, values };
  }
  const json = { asset: { version: '2.0' }, accessors: [accessor], bufferViews, buffers };
  return { json, resources };
}

export class Accessors {
  readonly #decoded = new Map<number, Accessor>();

  constructor(private readonly model: Model) {}

  /** Its number of elements, without decoding them. */
  count(index: number, path: string): number {
    return checkWhole(this.model.item('accessors', index, path).count, `accessors[${index}].count`);
  }

  async read(index: number, type: GLTF.AccessorType, path: string): Promise<Accessor> {
    this.count(index, path);
    const given = this.model.item('accessors', index, path);
    const at = `accessors[${index}]`;
    if (given.type !== type) {
      throw mustBe(`${at}.type`, `"${type}" for ${path}`, given.type);
    }
    let accessor = this.#decoded.get(index);
    if (!accessor) {
      const document = await new MemoryIO().readJSON(isolate(this.model, given, at));
      [accessor] = document.getRoot().listAccessors();
      this.#decoded.set(index, accessor);
    }
    return accessor;
  }
}
