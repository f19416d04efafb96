// The frame loop of a page: animation frames, the keyboard and visibility.
import { JoysimError } from '../core/error.js';
import type { KeyState } from './keys.js';
import { type FrameLoop, type FrameLoopOptions, type FramePhase, PhaseRunner } from './loop.js';

/** Inputs of these types take no text, so a game keeps its keys after one is clicked. */
const TEXTLESS_INPUT = /^(button|checkbox|color|file|image|radio|range|reset|submit)$/;

const ERROR_STYLE = `position: fixed; inset: auto 0 0; z-index: 2147483647; max-height: 50vh;
  margin: 0; padding: 1rem; overflow: auto; white-space: pre-wrap; font: 14px/1.5 monospace;
  color: #fff; background: #8c1d18`;

function showError(error: unknown, phase: FramePhase): void {
  const panel = document.createElement('pre');
  panel.setAttribute('role', 'alert');
  // A content security policy that forbids inline styles allows this.
  panel.style.cssText = ERROR_STYLE;
  panel.textContent = `Stopped in the ${phase} phase. ${String(error)}`;
  document.body.append(panel);
}

function isTyping(event: KeyboardEvent): boolean {
  // Unlike `target`, the path leads into shadow trees.
  const [target] = event.composedPath();
  if (target instanceof HTMLInputElement) {
    return !TEXTLESS_INPUT.test(target.type);
  }
  return (
    target instanceof HTMLElement &&
    (target.isContentEditable || target.matches('textarea, select'))
  );
}

function watchKeyboard(keys: KeyState, captured: Set<string>, signal: AbortSignal): void {
  const onKeyDown = (event: KeyboardEvent): void => {
    // macOS sends no keyup while Command is held.
    if (event.metaKey) {
      keys.releaseAll();
    } else if (!isTyping(event)) {
      keys.press(event.code, event.repeat);
      if (captured.has(event.code) && !event.ctrlKey && !event.altKey) {
        event.preventDefault();
      }
    }
  };
  addEventListener('keydown', onKeyDown, { signal });
  // Capturing, so that no handler can keep a key held by stopping the event.
  addEventListener('keyup', (event) => keys.release(event.code), { signal, capture: true });
  addEventListener('blur', () => keys.releaseAll(), { signal });
}

/** Runs the phases in every animation frame, from the next one on. */
export function startFrameLoop(options: FrameLoopOptions): FrameLoop {
  const listening = new AbortController();
  const { signal } = listening;
  let request = 0;
  let lastMilliseconds = 0;
  const onStop = (): void => {
    cancelAnimationFrame(request);
    listening.abort();
  };
  const runner = new PhaseRunner(options, { showError, onStop });
  if (typeof document === 'undefined') {
    const message = 'startFrameLoop needs a page; without one, use createHeadlessFrameLoop';
    throw new JoysimError('conflict', message);
  }

  const onFrame = (milliseconds: number): void => {
    request = requestAnimationFrame(onFrame);
    const seconds = (milliseconds - lastMilliseconds) / 1000;
    lastMilliseconds = milliseconds;
    runner.run(seconds);
  };
  watchKeyboard(runner.keys, new Set(options.captureKeys), signal);
  document.addEventListener('visibilitychange', () => runner.hide(), { signal });
  request = requestAnimationFrame(onFrame);
  return {
    get isRunning() {
      return runner.isRunning;
    },
    stop: () => runner.stop(),
  };
}
