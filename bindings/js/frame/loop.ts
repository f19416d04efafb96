// What the page's loop and the headless one share: the clock, the phases and their errors.
import { checkCallback, checkOptions, isArrayOf, mustBe } from '../core/check.js';
import { KeyState, type Keys } from './keys.js';

/** One object serves every frame, so copy what you keep. */
export interface Frame {
  /** From 0 to 0.1. It is 0 in the first frame, and in the first after the page was hidden. */
  readonly elapsedSeconds: number;
  /** How many frames came before this one. */
  readonly index: number;
  readonly keys: Keys;
}

export type FramePhase = 'input' | 'simulation' | 'presentation';

/** The phases run in this order, once a frame. The first to throw stops the loop. */
export interface FrameLoopOptions {
  input?: (frame: Frame) => void;
  simulation?: (frame: Frame) => void;
  presentation?: (frame: Frame) => void;
  /** Without it, the error is shown on the page, if there is one, and thrown on. */
  onError?: (error: unknown, phase: FramePhase) => void;
  /** The codes of keys that must not scroll the page or press its buttons, such as 'Space'. */
  captureKeys?: readonly string[];
}

export interface FrameLoop {
  /** False after stop() or an error. */
  readonly isRunning: boolean;
  /** For good. Called from a phase, it skips the later ones. A second call is harmless. */
  stop(): void;
}

/** @internal */
export interface FrameHost {
  showError?(error: unknown, phase: FramePhase): void;
  onStop?(): void;
}

const PHASES = ['input', 'simulation', 'presentation'] as const;
const OPTION_NAMES = { input: 1, simulation: 1, presentation: 1, onError: 1, captureKeys: 1 };
/** After a longer stall the game falls behind the clock rather than leaping. */
const MAX_ELAPSED_SECONDS = 0.1;

function checkLoopOptions(options: FrameLoopOptions): void {
  checkOptions(options, OPTION_NAMES, 'options');
  for (const name of [...PHASES, 'onError'] as const) {
    checkCallback(options[name], name);
  }
  const { captureKeys = [] } = options;
  if (!isArrayOf(captureKeys, 'string')) {
    throw mustBe('captureKeys', 'an array of key codes', captureKeys);
  }
}

/** @internal */
export class PhaseRunner {
  readonly keys = new KeyState();
  readonly #frame = { elapsedSeconds: 0, index: 0, keys: this.keys };
  readonly #options: FrameLoopOptions;
  readonly #host: FrameHost;
  #isClockSet = false;
  isRunning = true;

  constructor(options: FrameLoopOptions, host: FrameHost = {}) {
    checkLoopOptions(options);
    this.#options = options;
    this.#host = host;
  }

  run(secondsSinceLast: number): void {
    const frame = this.#frame;
    const seconds = this.#isClockSet && secondsSinceLast > 0 ? secondsSinceLast : 0;
    frame.elapsedSeconds = Math.min(seconds, MAX_ELAPSED_SECONDS);
    this.#isClockSet = true;
    for (let i = 0; i < PHASES.length && this.isRunning; i++) {
      try {
        this.#options[PHASES[i]]?.(frame);
      } catch (error) {
        this.#fail(error, PHASES[i]);
      }
    }
    frame.index++;
    this.keys.endFrame();
  }

  hide(): void {
    this.#isClockSet = false;
    this.keys.releaseAll();
  }

  stop(): void {
    this.isRunning = false;
    this.#host.onStop?.();
  }

  #fail(error: unknown, phase: FramePhase): void {
    this.stop();
    if (!this.#options.onError) {
      this.#host.showError?.(error, phase);
      throw error;
    }
    this.#options.onError(error, phase);
  }
}
