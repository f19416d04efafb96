// What a durable world is made from, on its way into memory.
import {
  JOY_MAX_TICK_TIERS,
  JoyDurableOptions,
  JoyTickPolicy,
  JoyTickTier,
  type Pointer,
} from '../abi.generated.js';
import { checkChoice, checkLimit, checkObject, invalid, mustBe } from '../core/check.js';
import { JoysimError } from '../core/error.js';
import {
  type Fields,
  REQUIRED,
  writeBoolean,
  writeCount,
  writeDouble,
  writeFields,
  writeFloat,
} from '../core/fields.js';
import type { Heap } from '../core/heap.js';
import type { LevelInput, PhysicsWorldOptions } from '../index.js';

export interface TickTier {
  /** Seconds, from 0.001 to 1. */
  fixedStep: number;
  /** From 1 to 64. */
  solverSubsteps: number;
}

export interface TickPolicy {
  /** Up to 8, from the top. Default one, of 1/60 s and 4 substeps. */
  tiers?: readonly TickTier[];
  /** The most steps that a tick runs, from 1 to 120. Default 4. */
  maxCatchUp?: number;
  /** A body at this speed or more returns the world to the top tier. Default 2 m/s. */
  slowSpeed?: number;
  /** After this many steps in a row with every body slower, it goes down a tier. Default 60. */
  slowSteps?: number;
  /** After this many steps in a row with every body asleep, it parks. Default 30. */
  quietSteps?: number;
}

export interface DurableDefinition {
  /** `sleep` is true by default here. `fixedStep` and `solverSubsteps` stand for a single tier. */
  physics?: PhysicsWorldOptions;
  /** An ephemeral world starts again whenever its cache is lost. Default 'mirrored'. */
  persistence?: 'mirrored' | 'ephemeral';
  tick?: TickPolicy;
  /** Makes it a level runtime. */
  level?: LevelInput | string | Uint8Array;
  /** Keeps a row for each body in the table joysim_bodies, for a game's own queries. */
  bodyRows?: boolean;
}

const TIER_FIELDS: Fields<TickTier> = {
  fixedStep: [writeDouble, JoyTickTier.fixed_step, REQUIRED],
  solverSubsteps: [writeCount, JoyTickTier.solver_substeps, REQUIRED],
};

function writeTiers(heap: Heap, policy: Pointer, tiers: unknown, path: string): void {
  if (!Array.isArray(tiers)) {
    throw mustBe(path, 'an array', tiers);
  }
  const { length } = tiers;
  checkLimit(length, JOY_MAX_TICK_TIERS, path);
  for (let i = 0; i < length; i++) {
    const at = policy + JoyTickPolicy.tiers + i * JoyTickTier.SIZE;
    writeFields(heap, at, tiers[i], TIER_FIELDS, `${path}[${i}]`, `${path}[${i}].`);
  }
  heap.i32[(policy + JoyTickPolicy.tier_count) >>> 2] = length;
}

const POLICY_FIELDS: Fields<TickPolicy> = {
  tiers: [writeTiers, 0],
  maxCatchUp: [writeCount, JoyTickPolicy.max_catch_up],
  slowSpeed: [writeFloat, JoyTickPolicy.slow_speed],
  slowSteps: [writeCount, JoyTickPolicy.slow_steps],
  quietSteps: [writeCount, JoyTickPolicy.quiet_steps],
};

function writeOwnPolicy(heap: Heap, at: Pointer, policy: unknown, path: string): void {
  writeFields(heap, at, policy as TickPolicy, POLICY_FIELDS, path, `${path}.`);
}

const IS_EPHEMERAL = { mirrored: 0, ephemeral: 1 };

function writePersistence(heap: Heap, at: Pointer, value: unknown, path: string): void {
  heap.u8[at] = checkChoice(value, IS_EPHEMERAL, path);
}

const FIELDS: Fields<DurableDefinition> = {
  physics: [(_heap, _at, value, path) => checkObject(value, path), 0],
  persistence: [writePersistence, JoyDurableOptions.ephemeral],
  tick: [writeOwnPolicy, JoyDurableOptions.tick],
  level: [() => {}, 0],
  bodyRows: [writeBoolean, JoyDurableOptions.body_rows],
};

function reserveDefaults(heap: Heap): Pointer {
  const at = heap.reserve(JoyDurableOptions.SIZE);
  heap.c.joy_durable_defaults(at);
  return at;
}

/** @internal For a call that is given the option at this path as its own options. */
export function within<Result>(path: string, call: () => Result): Result {
  try {
    return call();
  } catch (error) {
    if (error instanceof JoysimError && error.path) {
      throw new JoysimError(error.code, `${path}.${error.message}`, `${path}.${error.path}`);
    }
    throw error;
  }
}

/** @internal A JoyTickPolicy. */
export function reservePolicy(heap: Heap, policy: TickPolicy): Pointer {
  const at = reserveDefaults(heap) + JoyDurableOptions.tick;
  writeFields(heap, at, policy, POLICY_FIELDS, 'policy');
  return at;
}

/** @internal Gives a JoyDurableOptions, and the options for a world that starts on its top tier. */
export function reserveDefinition(
  heap: Heap,
  definition: DurableDefinition,
): [Pointer, PhysicsWorldOptions] {
  const at = reserveDefaults(heap);
  writeFields(heap, at, definition, FIELDS, 'definition');
  const physics = { ...definition.physics };
  const top = at + JoyDurableOptions.tick + JoyTickPolicy.tiers;
  for (const name of ['fixedStep', 'solverSubsteps'] as const) {
    if (physics[name] === undefined) {
      continue;
    }
    const tier = definition.tick?.tiers?.[0];
    if (tier && tier[name] !== physics[name]) {
      throw invalid(`physics.${name}`, 'must be left out when tick.tiers sets it');
    }
    const [write, offset] = TIER_FIELDS[name];
    write(heap, top + offset, physics[name], `physics.${name}`);
  }
  physics.sleep ??= true;
  return [at, physics];
}
