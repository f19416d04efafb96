// Telling a durable call that a callback makes, which would wait for itself, from one that merely
// overlaps it.
import { JoysimError } from '../core/error.js';

interface Scope {
  isOver: boolean;
}

// Not an import, which a browser bundler would try to resolve. Without it, only a callback's first
// stretch, up to an await, is known.
const hooks = globalThis.process?.getBuiltinModule?.('node:async_hooks');
const scopes = hooks && new hooks.AsyncLocalStorage<Scope>();
let depth = 0;

/** @internal */
export function refuseIfNested(): void {
  if (depth > 0 || scopes?.getStore()?.isOver === false) {
    throw new JoysimError('busy', 'a durable call cannot be made from inside another');
  }
}

/** @internal For a game's code that C calls, or that cannot await. */
export function runHooks<Result>(work: () => Result): Result {
  depth++;
  try {
    return work();
  } finally {
    depth--;
  }
}

/** @internal */
export async function runCallback<Result>(work: () => Result | Promise<Result>): Promise<Result> {
  const scope = { isOver: false };
  try {
    return await runHooks(() => (scopes ? scopes.run(scope, work) : work()));
  } finally {
    scope.isOver = true;
  }
}
