// One instance's memory, as the bindings see it.
//
// Reading a caller's object can run a getter, and a getter can call joysim again. So:
// - Arguments are built on a stack: note `top`, `reserve`, and `release` in a finally block.
// - Read a caller's value first and name a view (`f32`, ...) second, since growth replaces them.
// - Ask an Owner for its pointer after the last such read.
// - `keep` any other C object whose pointer goes into an argument, since a getter can dispose it.
// - Take what C left at `result` before touching a caller's object.
import {
  type Exports,
  JOY_MAX_WHEELS,
  JoyBytes,
  JoyError,
  JoyPose,
  JoyStatus,
  type Pointer,
} from '../abi.generated.js';
import { invalid } from './check.js';
import { JoysimError, type JoysimErrorCode } from './error.js';

export const PAGE_BYTES = 0x10000;
export const MAX_MEMORY_BYTES = 0x80000000;
/** Each growth replaces every view, so small ones are rounded up to this share of the memory. */
const LEAST_GROWTH = 0.25;
/** Enough for the arguments of any call but a bulk one. */
const STACK_BYTES = 0x8000;
const ALIGNMENT = 16;
/** The largest result is a vehicle's wheel poses. */
const RESULT_BYTES = JOY_MAX_WHEELS * JoyPose.SIZE;

const CODES: Record<Exclude<JoyStatus, JoyStatus.JOY_OK>, JoysimErrorCode> = {
  [JoyStatus.JOY_INVALID_ARGUMENT]: 'invalid-argument',
  [JoyStatus.JOY_UNKNOWN_HANDLE]: 'unknown-handle',
  [JoyStatus.JOY_DISPOSED]: 'disposed',
  [JoyStatus.JOY_INVALID_DOCUMENT]: 'invalid-document',
  [JoyStatus.JOY_INVALID_SAVE]: 'invalid-save',
  [JoyStatus.JOY_LIMIT_EXCEEDED]: 'limit-exceeded',
  [JoyStatus.JOY_OUT_OF_MEMORY]: 'out-of-memory',
  [JoyStatus.JOY_BUSY]: 'busy',
  [JoyStatus.JOY_CONFLICT]: 'conflict',
  [JoyStatus.JOY_POISONED]: 'poisoned',
};

export function outOfMemory(): JoysimError {
  return new JoysimError('out-of-memory', 'out of memory');
}

/** Frees a C object, or throws and leaves it whole. It must not hold on to its Owner. */
export type Destroy = (heap: Heap, pointer: Pointer) => void;

function freeBlock(heap: Heap, block: Pointer): void {
  heap.c.joy_free(block);
}

export class Heap {
  /** The module's functions. */
  readonly c: Exports;
  buffer!: ArrayBuffer;
  u8!: Uint8Array<ArrayBuffer>;
  i32!: Int32Array;
  f32!: Float32Array;
  f64!: Float64Array;

  /** Where C writes an output that is read at once. */
  readonly result: Pointer;
  /** A JoyError, for the calls that have no owner to keep one. */
  readonly error: Pointer;
  /** The stack's next free address. */
  top: Pointer;
  /** Set once the instance has trapped: C must not run again, even to free something. */
  isAbandoned = false;
  /** Frees what the garbage collector finds forgotten. */
  readonly forgotten = new FinalizationRegistry<() => void>(
    (destroy) => this.isAbandoned || destroy(),
  );

  readonly #maxBytes: number;
  readonly #stackEnd: Pointer;
  /** What `keep` was given, and `top` as it was before each. */
  readonly #kept: Pointer[] = [];
  readonly #keptEnds: Destroy[] = [];
  readonly #keptTops: Pointer[] = [];
  #keptCount = 0;

  constructor(c: Exports, maxBytes: number) {
    this.c = c;
    this.#maxBytes = maxBytes;
    this.#makeViews();
    this.top = c.joy_wasm_allocate_scratch(STACK_BYTES);
    this.#stackEnd = this.top + STACK_BYTES;
    this.result = this.reserve(RESULT_BYTES);
    this.error = this.reserve(JoyError.SIZE);
  }

  #makeViews(): void {
    this.buffer = this.c.memory.buffer;
    this.u8 = new Uint8Array(this.buffer);
    this.i32 = new Int32Array(this.buffer);
    this.f32 = new Float32Array(this.buffer);
    this.f64 = new Float64Array(this.buffer);
  }

  /** Makes the memory at least this large, if the limit and the host allow. */
  grow(bytes: number): boolean {
    const size = this.u8.length;
    const roomy = Math.min(Math.max(bytes, size * (1 + LEAST_GROWTH)), this.#maxBytes);
    if (bytes > roomy) {
      return false;
    }
    try {
      this.c.memory.grow(Math.ceil((roomy - size) / PAGE_BYTES));
    } catch {
      return false;
    }
    this.#makeViews();
    return true;
  }

  /** Uninitialised room that lasts until `release`. */
  reserve(bytes: number): Pointer {
    const start = this.top;
    if (bytes + ALIGNMENT > this.#stackEnd - start) {
      return this.#spill(bytes);
    }
    this.top = (start + bytes + ALIGNMENT - 1) & -ALIGNMENT;
    return start;
  }

  #spill(bytes: number): Pointer {
    const block = bytes < MAX_MEMORY_BYTES ? this.c.joy_allocate(bytes) : 0;
    if (block === 0) {
      throw outOfMemory();
    }
    this.keep(block, freeBlock);
    return block;
  }

  /** Has `release` end a C object. */
  keep(pointer: Pointer, end: Destroy): void {
    this.#kept[this.#keptCount] = pointer;
    this.#keptEnds[this.#keptCount] = end;
    this.#keptTops[this.#keptCount++] = this.top;
    this.top += ALIGNMENT; // so that a call made meanwhile releases only its own
  }

  /** Gives back all that was reserved or kept since `top` had this value. */
  release(top: Pointer): void {
    while (this.#keptCount > 0 && this.#keptTops[this.#keptCount - 1] >= top) {
      const last = --this.#keptCount;
      this.#keptEnds[last](this, this.#kept[last]);
    }
    this.top = top;
  }

  /** Reserves a copy of the bytes. A view of this memory must go through `outside` first. */
  reserveBytes(bytes: Uint8Array): Pointer {
    const at = this.reserve(bytes.length);
    if (bytes.length > 0) {
      this.u8.set(bytes, at);
    }
    return at;
  }

  /** Reserves a C string. */
  reserveText(text: string): Pointer {
    return this.reserveBytes(new TextEncoder().encode(`${text}\0`));
  }

  /** The array, or a copy if it views this memory and so would be emptied by growth. */
  outside<Values extends ArrayLike<unknown>>(values: Values): Values {
    if (!ArrayBuffer.isView(values) || values.buffer !== this.buffer) {
      return values;
    }
    // Not values.slice(), which on a Node Buffer copies nothing.
    return Uint8Array.prototype.slice.call(values) as unknown as Values;
  }

  /** Refuses an output that views this memory: a stale view may by now lie over anything. */
  checkWritable(values: object, path: string): void {
    if (ArrayBuffer.isView(values) && values.buffer === this.buffer) {
      throw invalid(path, "must not be a view of joysim's memory, which is read-only");
    }
  }

  /** A loop, because `target.set(f32.subarray())` would make an object for each call. */
  copyFloats(at: Pointer, target: Float32Array, count: number): void {
    const { f32 } = this;
    for (let i = 0, from = at >>> 2; i < count; i++) {
      target[i] = f32[from + i];
    }
  }

  copyDoubles(at: Pointer, target: Float64Array, count: number): void {
    const { f64 } = this;
    for (let i = 0, from = at >>> 3; i < count; i++) {
      target[i] = f64[from + i];
    }
  }

  pointerAt(at: Pointer): Pointer {
    return this.i32[at >>> 2];
  }

  /** The C string there. */
  textAt(at: Pointer): string {
    return decode(this.u8.subarray(at, this.u8.indexOf(0, at)));
  }

  /** Copies out the JoyBytes there, and frees them. */
  takeBytes(at: Pointer): Uint8Array<ArrayBuffer> {
    const data = this.pointerAt(at + JoyBytes.data);
    try {
      return this.u8.slice(data, data + this.i32[(at + JoyBytes.size) >>> 2]);
    } finally {
      this.c.joy_bytes_free(at);
    }
  }

  /** The JoyError there, ready to throw. */
  errorAt(at: Pointer): JoysimError {
    return new JoysimError(
      CODES[this.i32[(at + JoyError.status) >>> 2] as keyof typeof CODES],
      this.textAt(at + JoyError.message),
      this.textAt(at + JoyError.path),
    );
  }

  /** Throws `error` if the call that was given it failed. */
  check(status: JoyStatus): void {
    if (status !== JoyStatus.JOY_OK) {
      throw this.errorAt(this.error);
    }
  }
}

let decoder: TextDecoder | undefined;

export function decode(bytes: Uint8Array): string {
  decoder ??= new TextDecoder('utf-8', { ignoreBOM: true });
  return decoder.decode(bytes);
}

/** Whether the text is the same once it has been a C string: it has no NUL or lone surrogate. */
export function survivesAsCString(text: string): boolean {
  return !text.includes('\0') && !/\p{Surrogate}/u.test(text);
}
