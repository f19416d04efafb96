import { checkNumber, checkString } from '../core/check.js';
import { type FrameLoop, type FrameLoopOptions, PhaseRunner } from './loop.js';

/** A frame loop for tests, in which you play the browser. */
export interface HeadlessFrameLoop extends FrameLoop {
  /** Runs one frame, this long after the last. It does nothing once the loop has stopped. */
  frame(secondsSinceLast: number): void;
  /** `code` is that of a KeyboardEvent, such as 'KeyW'. */
  press(code: string): void;
  release(code: string): void;
  /** The window loses focus. */
  blur(): void;
  /** The page is hidden until the next frame. */
  hide(): void;
}

/** Takes what startFrameLoop takes and follows the same rules, with no page and no timer. */
export function createHeadlessFrameLoop(options: FrameLoopOptions): HeadlessFrameLoop {
  const runner = new PhaseRunner(options);
  return {
    get isRunning() {
      return runner.isRunning;
    },
    stop: () => runner.stop(),
    frame: (seconds) => runner.run(checkNumber(seconds, 'secondsSinceLast')),
    press: (code) => runner.keys.press(checkString(code, 'code')),
    release: (code) => runner.keys.release(checkString(code, 'code')),
    blur: () => runner.keys.releaseAll(),
    hide: () => runner.hide(),
  };
}
