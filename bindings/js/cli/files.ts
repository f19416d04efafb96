import { randomUUID } from 'node:crypto';
import {
  accessSync,
  closeSync,
  constants,
  existsSync,
  fchmodSync,
  fchownSync,
  fsyncSync,
  lstatSync,
  openSync,
  readFileSync,
  readSync,
  realpathSync,
  renameSync,
  rmSync,
  type Stats,
  statSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { unescape as percentDecode } from 'node:querystring';
import { JOY_JSON_MAX_BYTES, JoyFile, type Pointer } from '../abi.generated.js';
import { JoysimError } from '../core/error.js';
import type { Heap } from '../core/heap.js';
import type { AssetReader } from '../gameplay/asset-reader.js';

const CHUNK_BYTES = 1 << 16;
const PERMISSION_BITS = 0o7777;
/** One letter before a colon is a drive. */
const URL_START = /^([a-z][a-z\d+.-]+:|\/\/)/i;

function reasonOf(cause: unknown): string {
  // "ENOENT: no such file or directory, open 'x'". Bun has no util.getSystemErrorMap.
  return (cause as Error).message.replace(/^E[A-Z\d]+: ([^,]+),.*/s, '$1');
}

function cannotBe(done: string, name: string, cause: unknown): JoysimError {
  return new JoysimError('invalid-argument', `${name}: cannot be ${done}: ${reasonOf(cause)}`);
}

export function readFile(name: string): Uint8Array {
  try {
    return readFileSync(name);
  } catch (cause) {
    throw cannotBe('read', name, cause);
  }
}

/** In chunks, since a pipe does not know its size. */
function readToLimit(name: string): Uint8Array {
  const file = openSync(name, 'r');
  try {
    const chunks: Uint8Array[] = [];
    for (let size = 0, count = 1; count > 0 && size <= JOY_JSON_MAX_BYTES; size += count) {
      const chunk = Buffer.allocUnsafe(CHUNK_BYTES);
      count = readSync(file, chunk);
      chunks.push(Buffer.from(chunk.subarray(0, count)));
    }
    return Buffer.concat(chunks);
  } finally {
    closeSync(file);
  }
}

/** Stops just past the limit of a document, which is enough for C to refuse it. */
export function readDocument(name: string): Uint8Array {
  try {
    return readToLimit(name);
  } catch (cause) {
    throw cannotBe('read', name, cause);
  }
}

function findRoot(level: string): string {
  for (let folder = realpathSync(dirname(level)); ; folder = dirname(folder)) {
    if (statSync(join(folder, 'assets'), { throwIfNoEntry: false })?.isDirectory()) {
      return folder;
    }
    if (dirname(folder) === folder) {
      throw new Error('no folder above the level holds assets/; name one with --root');
    }
  }
}

/** Reads from `root` if it is given, or else from the nearest folder above `level` with assets/. */
export function assetsOf(level: string, root: unknown): AssetReader {
  return (path) => {
    try {
      return readToLimit(join(typeof root === 'string' ? root : findRoot(level), path));
    } catch (cause) {
      throw new Error(reasonOf(cause));
    }
  };
}

function regularFile(name: string): Stats {
  const facts = statSync(name);
  if (!facts.isFile()) {
    throw new Error('not a regular file');
  }
  return facts;
}

/** Reads the files that a model names, and adds each to `opened`. */
export function buffersOf(model: string, opened: string[]): (uri: string) => Uint8Array {
  return (uri) => {
    // A name should be percent-encoded, but many an exporter writes it as it is.
    const paths = [percentDecode(uri), uri].map((path) => path.replaceAll('\\', '/'));
    if (URL_START.test(uri) || paths[0].startsWith('//')) {
      throw new Error('it is a URL, which is never fetched; put the file beside the model');
    }
    try {
      const names = paths.map((path) => resolve(dirname(model), path));
      const name = names.find(existsSync) ?? names[0];
      regularFile(name);
      opened.push(name);
      return readFileSync(name);
    } catch (cause) {
      throw new Error(reasonOf(cause));
    }
  };
}

/** True also through links. */
export function isSameFile(a: string, b: string): boolean {
  if (!existsSync(a) || !existsSync(b)) {
    return false;
  }
  const [first, second] = [a, b].map((name) => statSync(name, { bigint: true }));
  return first.dev === second.dev && first.ino === second.ino;
}

function writeLike(name: string, bytes: Uint8Array, old: Stats | undefined): void {
  const file = openSync(name, 'wx', old ? 0o600 : 0o666);
  try {
    writeFileSync(file, bytes);
    if (old) {
      try {
        fchownSync(file, old.uid, old.gid);
      } catch {
        // Only root may give a file away.
      }
      fchmodSync(file, old.mode & PERMISSION_BITS);
    }
    fsyncSync(file);
  } finally {
    closeSync(file);
  }
}

/** Whatever happens, the file is as it was, or absent, or has all the bytes. A link stays a link. */
export function replaceFile(name: string, bytes: Uint8Array): void {
  let draft: string | undefined;
  try {
    const old = lstatSync(name, { throwIfNoEntry: false }) && regularFile(name);
    const target = old ? realpathSync(name) : name;
    if (old) {
      // A rename would not ask.
      accessSync(target, constants.W_OK);
    }
    draft = join(dirname(target), `.joysim-${randomUUID()}`);
    writeLike(draft, bytes, old);
    renameSync(draft, target);
  } catch (cause) {
    if (draft && existsSync(draft)) {
      rmSync(draft);
    }
    throw cannotBe('written', name, cause);
  }
}

export function writeFile(name: string, bytes: Uint8Array): void {
  try {
    writeFileSync(name, bytes);
  } catch (cause) {
    throw cannotBe('written', name, cause);
  }
}

/** Fills in the JoyFile at `at`. */
export function writeJoyFile(heap: Heap, at: Pointer, name: string, bytes: Uint8Array): void {
  const text = heap.reserveText(name);
  const data = heap.reserveBytes(bytes);
  heap.i32[(at + JoyFile.name) >>> 2] = text;
  heap.i32[(at + JoyFile.data) >>> 2] = data;
  heap.i32[(at + JoyFile.size) >>> 2] = bytes.length;
}
