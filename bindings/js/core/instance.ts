// Finding, compiling and starting joysim.wasm.
import { ABI_FINGERPRINT, type Exports, type Imports } from '../abi.generated.js';
import { readAsset } from '../gameplay/asset-reader.js';
import { checkOptions, invalid, kindOf, mustBe } from './check.js';
import { JoysimError } from './error.js';
import { Heap, MAX_MEMORY_BYTES, PAGE_BYTES } from './heap.js';
import { callHook } from './hooks.js';

export interface LoadOptions {
  /**
   * joysim.wasm as a URL, a file path, its bytes or a compiled module. By default it is found
   * beside the package's script.
   */
  wasm?: string | URL | BufferSource | WebAssembly.Module;
  /**
   * The most that the instance's memory may grow to: at least 1 MiB, and by default 2 GiB, which is
   * also the ceiling. A call that needs more throws 'out-of-memory'.
   */
  maxMemoryBytes?: number;
}

const OPTION_NAMES = { wasm: true, maxMemoryBytes: true };
/** A prime, so that instances begin far apart in the range of stamps, and seldom at the same one. */
const STAMP_STRIDE = 1031;

const modules = new Map<string, Promise<WebAssembly.Module>>();
let instanceCount = 0;

async function compileFrom(location: string | URL): Promise<WebAssembly.Module> {
  // Not an import, which a browser bundler would try to resolve.
  const files = globalThis.process?.getBuiltinModule?.('node:fs');
  const name = String(location);
  if (files && !/^(https?|data|blob):/i.test(name)) {
    // Compiling in place saves a round trip through the event loop.
    return new WebAssembly.Module(files.readFileSync(/^file:/i.test(name) ? new URL(name) : name));
  }
  const response = await fetch(location);
  if (!response.ok) {
    throw new Error(`the server answered ${response.status}`);
  }
  return WebAssembly.compile(await response.arrayBuffer());
}

function compileOnce(location: string | URL): Promise<WebAssembly.Module> {
  const name = String(location);
  let module = modules.get(name);
  if (!module) {
    module = compileFrom(location);
    modules.set(name, module);
    module.catch(() => modules.delete(name));
  }
  return module;
}

function cannotLoad(cause: unknown, from = ''): JoysimError {
  const reason = cause instanceof Error ? cause.message : String(cause);
  return Object.assign(invalid('wasm', `cannot be loaded${from}: ${reason}`), { cause });
}

async function compile(wasm: unknown): Promise<WebAssembly.Module> {
  if (typeof wasm === 'string' || kindOf(wasm) === 'URL') {
    return compileOnce(wasm as string | URL).catch((cause) => {
      throw cannotLoad(cause, /^data:/i.test(String(wasm)) ? '' : ` from ${wasm}`);
    });
  }
  if (ArrayBuffer.isView(wasm) || kindOf(wasm) === 'ArrayBuffer') {
    return WebAssembly.compile(wasm as BufferSource).catch((cause) => {
      throw cannotLoad(cause);
    });
  }
  if (kindOf(wasm) === 'WebAssembly.Module') {
    return wasm as WebAssembly.Module;
  }
  throw mustBe('wasm', 'a URL, a path, bytes or a WebAssembly.Module', wasm);
}

/** @internal */
export async function instantiate(options: LoadOptions = {}): Promise<Heap> {
  checkOptions(options, OPTION_NAMES, 'options');
  const { wasm = new URL('./joysim.wasm', import.meta.url), maxMemoryBytes = MAX_MEMORY_BYTES } =
    options;
  if (typeof maxMemoryBytes !== 'number' || Number.isNaN(maxMemoryBytes)) {
    throw mustBe('maxMemoryBytes', 'a number', maxMemoryBytes);
  }

  let heap: Heap | undefined;
  const env: Imports = {
    joy_host_grow_memory: (bytes) => (heap?.grow(bytes >>> 0) ? 1 : 0),
    joy_host_now: () => performance.now(),
    joy_host_call_hook: callHook,
    joy_host_read_asset: readAsset,
  };
  const instance = await WebAssembly.instantiate(await compile(wasm), { env }).catch((cause) => {
    throw cause instanceof RangeError
      ? new JoysimError('out-of-memory', `the host has no memory for an instance: ${cause.message}`)
      : cannotLoad(cause);
  });
  const c = instance.exports as unknown as Exports;
  if (c.joy_wasm_abi_fingerprint?.() !== ABI_FINGERPRINT) {
    throw invalid('wasm', 'is not the joysim.wasm of this version of the package');
  }
  const initialBytes = c.memory.buffer.byteLength;
  if (maxMemoryBytes < initialBytes) {
    throw mustBe('maxMemoryBytes', `at least ${initialBytes}`, maxMemoryBytes);
  }

  c._initialize();
  c.joy_seed_stamps(instanceCount++ * STAMP_STRIDE);
  const pages = Math.floor(Math.min(maxMemoryBytes, MAX_MEMORY_BYTES) / PAGE_BYTES);
  heap = new Heap(c, pages * PAGE_BYTES);
  return heap;
}
