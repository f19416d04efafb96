// A .glb or .gltf file: its JSON, and its buffers, each of which is read when it is first needed.
import { GLB_BUFFER, type GLTF, type JSONDocument, PlatformIO } from '@gltf-transform/core';
import { checkList, checkObject, checkWhole, ModelFault, mustBe } from './checks.js';

type Bytes = Uint8Array<ArrayBuffer>;
type ListName = 'accessors' | 'buffers' | 'bufferViews' | 'meshes' | 'nodes' | 'scenes';

/** Gives the file that a buffer's `uri` names, or throws the reason why not. */
export type BufferReader = (uri: string) => Uint8Array;

export const DRACO = 'KHR_draco_mesh_compression';
const MESHOPT = /^(EXT|KHR)_meshopt_compression$/;
const UNDERSTOOD = ['KHR_mesh_quantization', 'EXT_mesh_gpu_instancing'];
const MOVES_NO_TRIANGLE = /_(materials?|textures?|techniques?|lights?|animation|visibility)(_|$)/;
const GLB_HEADER_BYTES = 12;
const UNREAD = new Uint8Array(0);

/** Serves the library one file, under the empty name. It can reach neither disk nor network. */
export class MemoryIO extends PlatformIO {
  constructor(private readonly file: Bytes = UNREAD) {
    super();
  }

  protected readURI(uri: string, type: 'view'): Promise<Bytes>;
  protected readURI(uri: string, type: 'text'): Promise<string>;
  protected async readURI(uri: string): Promise<Bytes | string> {
    return uri === '' ? this.file : UNREAD;
  }

  protected resolve(_: string, path: string): string {
    return path;
  }

  protected dirname(): string {
    return '';
  }
}

export function compressedWith(extension: string): ModelFault {
  const method = extension === DRACO ? 'Draco' : 'meshopt';
  return new ModelFault(
    `is compressed with ${method} (${extension}); export it again without compression`,
  );
}

export function cutShort(what: string, size: number, expected: number): ModelFault {
  return new ModelFault(`${what} is cut short: it has ${size} of ${expected} bytes`);
}

function checkGlbHeader(bytes: Buffer): void {
  if (bytes.toString('latin1', 0, 4) !== 'glTF') {
    return;
  }
  const expected = bytes.length < GLB_HEADER_BYTES ? GLB_HEADER_BYTES : bytes.readUInt32LE(8);
  if (bytes.length < expected) {
    throw cutShort('the file', bytes.length, expected);
  }
  if (bytes.readUInt32LE(4) !== 2) {
    throw mustBe('the glTF version', '2', bytes.readUInt32LE(4));
  }
}

async function parse(bytes: Uint8Array): Promise<JSONDocument> {
  // A copy, since the library reads past a view's end if its ArrayBuffer goes on.
  const file = new Uint8Array(bytes);
  checkGlbHeader(Buffer.from(file.buffer));
  try {
    return await new MemoryIO(file).readAsJSON('');
  } catch (cause) {
    // A JSON error quotes the file, which may hold anything.
    const reason = (cause as Error).message.replace(/[^ -~]+/g, ' ');
    throw new ModelFault(`is not a glTF 2 file, or is damaged or cut short: ${reason}`);
  }
}

function checkRequirements(json: GLTF.IGLTF): void {
  const version = checkObject(json, 'the file').asset?.version;
  if (typeof version !== 'string' || !version.startsWith('2.')) {
    throw mustBe('asset.version', '"2.0"', version);
  }
  for (const name of checkList(json.extensionsRequired, 'extensionsRequired')) {
    if (name === DRACO || MESHOPT.test(name)) {
      throw compressedWith(name);
    }
    if (!UNDERSTOOD.includes(name) && !MOVES_NO_TRIANGLE.test(name)) {
      throw new ModelFault(
        `requires the extension ${JSON.stringify(name)}, which may change its triangles; export it again without that`,
      );
    }
  }
}

export class Model {
  readonly #buffers = new Map<number, Uint8Array>();

  private constructor(
    readonly json: GLTF.IGLTF,
    private readonly embedded: JSONDocument['resources'],
    private readonly readBuffer: BufferReader,
  ) {}

  static async open(bytes: Uint8Array, readBuffer: BufferReader): Promise<Model> {
    const { json, resources } = await parse(bytes);
    checkRequirements(json);
    return new Model(json, resources, readBuffer);
  }

  /** Follows the index that stands at `path`. */
  item<Name extends ListName>(list: Name, index: unknown, path: string) {
    const items = checkList<unknown>(this.json[list], list);
    const at = checkWhole(index, path);
    if (at >= items.length) {
      throw mustBe(path, `below ${items.length}, the number of ${list}`, at);
    }
    return checkObject(items[at], `${list}[${at}]`) as NonNullable<GLTF.IGLTF[Name]>[number];
  }

  view(index: number, path: string): Uint8Array {
    const view = this.item('bufferViews', index, path);
    const at = `bufferViews[${index}]`;
    const { uri } = this.item('buffers', view.buffer, `${at}.buffer`);
    const meshopt = Object.keys(view.extensions ?? {}).find((name) => MESHOPT.test(name));
    if (meshopt && uri === undefined) {
      throw compressedWith(meshopt);
    }
    const buffer = this.#buffers.get(view.buffer) ?? this.#load(view.buffer, uri);
    this.#buffers.set(view.buffer, buffer);
    const start = checkWhole(view.byteOffset ?? 0, `${at}.byteOffset`);
    const end = start + checkWhole(view.byteLength, `${at}.byteLength`);
    if (end > buffer.length) {
      throw cutShort(`buffers[${view.buffer}], which ${at} reads,`, buffer.length, end);
    }
    return buffer.subarray(start, end);
  }

  #load(index: number, uri: string | undefined): Uint8Array {
    // Only the first buffer can be a .glb's own.
    const embedded = this.embedded[uri ?? (index === 0 ? GLB_BUFFER : '')];
    if (embedded instanceof Uint8Array && embedded !== UNREAD) {
      return embedded;
    }
    if (typeof uri !== 'string' || uri === '') {
      throw new ModelFault(`buffers[${index}] is missing: it has no uri and is not in the file`);
    }
    try {
      return this.readBuffer(uri);
    } catch (cause) {
      const reason = (cause as Error).message;
      throw new ModelFault(`buffers[${index}] ${JSON.stringify(uri)} cannot be read: ${reason}`);
    }
  }
}
