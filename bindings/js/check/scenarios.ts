import type { Joysim } from '../index.js';
import { entities } from './scenarios/entities.js';
import { fields } from './scenarios/fields.js';
import { heap } from './scenarios/heap.js';
import { machines } from './scenarios/machines.js';
import { maths } from './scenarios/maths.js';
import { cloth, syrup } from './scenarios/particles.js';
import { rollback } from './scenarios/rollback.js';
import { ruin } from './scenarios/ruin.js';
import { stacks } from './scenarios/stacks.js';
import { terrain } from './scenarios/terrain.js';
import { vehicles } from './scenarios/vehicles.js';

/**
 * Uses the public API and exact arithmetic alone, and disposes of what it makes. One that makes
 * worlds returns the final hash of the last, which is what a native replay of it prints.
 */
export type Scenario = (sim: Joysim, steps: number) => string;

/** A feature adds a file and an entry here, then runs `make golden`. */
export const SCENARIOS: Record<string, Scenario> = {
  heap,
  stacks,
  vehicles,
  terrain,
  machines,
  rollback,
  ruin,
  fields,
  entities,
  cloth,
  syrup,
  maths,
};
