// All that joysim/inline exports: what joysim does, with the wasm inside the script.
import { checkObject } from '../core/check.js';
import { type Joysim, type LoadOptions, loadJoysim as loadFromFile } from '../index.js';

export * from '../index.js';

/** dist/joysim.wasm in base 64, put here by the bundler. */
declare const JOYSIM: string;

let embedded: Promise<LoadOptions['wasm']> | undefined;

function decode(base64: string): Uint8Array<ArrayBuffer> {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < bytes.length; i++) {
    bytes[i] = text.charCodeAt(i);
  }
  return bytes;
}

/** If the host refuses the bytes, they go to the loader, which says why. */
function compileEmbedded(): Promise<LoadOptions['wasm']> {
  const bytes = decode(JOYSIM);
  return WebAssembly.compile(bytes).catch(() => bytes);
}

/** As that of 'joysim', but by default it reads no file and makes no request. */
export async function loadJoysim(options: LoadOptions = {}): Promise<Joysim> {
  checkObject(options, 'options');
  if (options.wasm !== undefined) {
    return loadFromFile(options);
  }
  embedded ??= compileEmbedded();
  return loadFromFile({ ...options, wasm: await embedded });
}
