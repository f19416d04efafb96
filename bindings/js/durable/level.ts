// The game's side of the worlds that have a level.
import { checkOptions, isArrayOf, mustBe } from '../core/check.js';
import type { Joysim, LevelRuntime, LevelRuntimeOptions, System } from '../index.js';
import { within } from './definition.js';

export interface DurableRuntimeOptions extends Omit<LevelRuntimeOptions, 'physics'> {
  /** Factories of the systems, which are added in this order whenever a runtime is made or loaded. */
  systems?: readonly (() => System & object)[];
}

const OPTION_NAMES = {
  entityTypes: true,
  components: true,
  unknownEntityTypes: true,
  seed: true,
  systems: true,
};

/** @internal Checks them now, and not when a level first needs them. */
export function checkRuntimeOptions(sim: Joysim, given: DurableRuntimeOptions): void {
  checkOptions(given, OPTION_NAMES, 'runtime', 'runtime.');
  const { systems = [], ...options } = given;
  if (!isArrayOf(systems, 'function')) {
    throw mustBe('runtime.systems', 'an array of functions', systems);
  }
  if (Object.keys(options).length > 0) {
    within('runtime', () =>
      sim.createLevelRuntime({ version: 1, name: 'Empty', entities: [] }, options).dispose(),
    );
  }
}

/** @internal `start` makes or loads the runtime. */
export function startRuntime(
  { systems = [], ...options }: DurableRuntimeOptions,
  start: (options: LevelRuntimeOptions) => LevelRuntime,
): LevelRuntime {
  const runtime = start(options);
  try {
    for (const make of systems) {
      runtime.addSystem(make());
    }
    return runtime;
  } catch (error) {
    runtime.dispose();
    throw error;
  }
}
