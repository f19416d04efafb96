// Tick hooks. C reaches them through one imported function that catches, so no exception unwinds it.
import type { Bool } from '../abi.generated.js';
import { checkObject, checkOptions, mustBe } from './check.js';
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

/** A hook may step another world, and so on. Each level takes some of C's stack. */
const MAX_DEPTH = 32;
const NAMES = { beforeTick: true, afterTick: true };
const NOTHING_THROWN = {};

/** @internal One step() that is under way. Calls are reused, so that stepping makes no garbage. */
export interface HookCall {
  hooks: TickHooks | undefined;
  before: TickHooks['beforeTick'];
  after: TickHooks['afterTick'];
  thrown: unknown;
}

const calls: HookCall[] = [];
let depth = 0;

function checkHook(hook: unknown, path: string): void {
  if (hook !== undefined && typeof hook !== 'function') {
    throw mustBe(path, 'a function', hook);
  }
}

/** @internal Makes these the hooks that C reaches, until endHooks. */
export function beginHooks(hooks: TickHooks): HookCall {
  checkObject(hooks, 'hooks');
  // An instance of the game's own class may well have other members.
  if (Object.getPrototypeOf(hooks) === Object.prototype) {
    checkOptions(hooks, NAMES, 'hooks');
  }
  const { beforeTick, afterTick } = hooks;
  checkHook(beforeTick, 'beforeTick');
  checkHook(afterTick, 'afterTick');
  if (depth === MAX_DEPTH) {
    throw new JoysimError(
      'limit-exceeded',
      `hooks are nested more than ${MAX_DEPTH} deep`,
      'hooks',
    );
  }
  calls[depth] ??= { hooks, before: beforeTick, after: afterTick, thrown: NOTHING_THROWN };
  const call = calls[depth++];
  call.hooks = hooks;
  call.before = beforeTick;
  call.after = afterTick;
  return call;
}

/** @internal Throws again what a hook threw. */
export function endHooks(): void {
  const call = calls[--depth];
  const { thrown } = call;
  call.hooks = call.before = call.after = undefined;
  call.thrown = NOTHING_THROWN;
  if (thrown !== NOTHING_THROWN) {
    throw thrown;
  }
}

/** @internal */
export function callHook(after: Bool, tick: number): Bool {
  const call = calls[depth - 1];
  try {
    (after ? call.after : call.before)?.call(call.hooks, tick);
    return 1;
  } catch (thrown) {
    call.thrown = thrown;
    return 0;
  }
}
