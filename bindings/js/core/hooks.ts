// C reaches every hook through one imported function that catches, so no exception unwinds it.
// Hooks are known here only while a call runs, so they never keep a forgotten world alive.
import { type Bool, JoyHostHook, type Pointer } from '../abi.generated.js';
import { checkCallback, checkObject, checkOptions } from './check.js';
import { JoysimError } from './error.js';

/**
 * Where game logic belongs if it is not to depend on the frame rate. `tick` counts the fixed steps
 * before this one. A hook may do anything to its world but step or dispose it. If it throws, step()
 * stops and throws the same value, and time that was not simulated stays in the accumulator.
 */
export interface TickHooks {
  beforeTick?(tick: number): void;
  afterTick?(tick: number): void;
}

/** @internal What runs the hooks that are not tick hooks. */
export interface HookRunner {
  runHook(hook: JoyHostHook, given: Pointer, out: Pointer): void;
}

/** A hook may step another world, and so on. Each level takes some of C's stack. */
const MAX_DEPTH = 32;
const NAMES = { beforeTick: true, afterTick: true };
const NOTHING_THROWN = {};

/** @internal One call into C that is under way. These are reused, so that it makes no garbage. */
export interface HookCall {
  runner: HookRunner | undefined;
  hooks: TickHooks | undefined;
  before: TickHooks['beforeTick'];
  after: TickHooks['afterTick'];
  thrown: unknown;
}

const calls: HookCall[] = [];
let depth = 0;

/** @internal Makes this the runner that C reaches, until endHooks. */
export function beginHooks(runner: HookRunner | undefined): HookCall {
  if (depth === MAX_DEPTH) {
    throw new JoysimError(
      'limit-exceeded',
      `hooks are nested more than ${MAX_DEPTH} deep`,
      'hooks',
    );
  }
  calls[depth] ??= {
    runner,
    hooks: undefined,
    before: undefined,
    after: undefined,
    thrown: NOTHING_THROWN,
  };
  const call = calls[depth++];
  call.runner = runner;
  return call;
}

/** @internal As beginHooks. */
export function beginTickHooks(hooks: TickHooks): HookCall {
  checkObject(hooks, 'hooks');
  // An instance of the game's own class may well have other members.
  if (Object.getPrototypeOf(hooks) === Object.prototype) {
    checkOptions(hooks, NAMES, 'hooks');
  }
  const { beforeTick, afterTick } = hooks;
  checkCallback(beforeTick, 'beforeTick');
  checkCallback(afterTick, 'afterTick');
  const call = beginHooks(undefined);
  call.hooks = hooks;
  call.before = beforeTick;
  call.after = afterTick;
  return call;
}

/** @internal Throws again the first thing that a hook threw. */
export function endHooks(): void {
  const call = calls[--depth];
  const { thrown } = call;
  call.runner = call.hooks = call.before = call.after = undefined;
  call.thrown = NOTHING_THROWN;
  if (thrown !== NOTHING_THROWN) {
    throw thrown;
  }
}

/** @internal */
export function callHook(hook: JoyHostHook, given: Pointer, out: Pointer, tick: number): Bool {
  if (depth === 0) {
    return 1; // a forgotten world is being freed, and its hooks have been collected
  }
  const call = calls[depth - 1];
  try {
    if (call.runner) {
      call.runner.runHook(hook, given, out);
    } else {
      (hook === JoyHostHook.JOY_HOST_AFTER_TICK ? call.after : call.before)?.call(call.hooks, tick);
    }
    return 1;
  } catch (thrown) {
    if (call.thrown === NOTHING_THROWN) {
      call.thrown = thrown;
    }
    return 0;
  }
}
