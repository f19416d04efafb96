import { runInThisContext } from 'node:vm';

/** Hundreds of times what any work here takes. */
const PATIENCE_MS = 300_000;

/** The runner's own timeout cannot end synchronous code. `work` may say what it is doing `now`. */
export function withoutHanging(work) {
  const progress = { now: 'the test' };
  globalThis.watchedWork = () => work(progress);
  try {
    return runInThisContext('watchedWork()', { timeout: PATIENCE_MS });
  } catch (error) {
    throw error?.code === 'ERR_SCRIPT_EXECUTION_TIMEOUT'
      ? new Error(`${progress.now} hangs`)
      : error;
  }
}
