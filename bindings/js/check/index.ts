// All that joysim/check exports. It is a bundle of its own, so a game that never checks carries none of it.
import { type Joysim, JoysimError } from '../index.js';
import { SCENARIOS } from './scenarios.js';

/** The contents of fixtures/golden.json, put here by the bundler. */
declare const GOLDEN: {
  simulationVersion: number;
  hashes: Record<number, Record<string, string> | undefined>;
};

const SHORT_STEPS = 600;
const FULL_STEPS = 10_000;

export interface CheckOptions {
  /** Runs 10,000 steps of each scenario instead of 600. */
  full?: boolean;
  /** Called as each scenario ends, to show progress. */
  onScenario?: (result: ScenarioResult) => void;
}

export interface ScenarioResult {
  name: string;
  /** Null if this build holds no hash for the scenario under its simulation version. */
  expected: string | null;
  actual: string;
}

export interface CheckResult {
  /** Whether every scenario gave its expected hash. */
  ok: boolean;
  simulationVersion: number;
  /** Of each scenario. */
  steps: number;
  scenarios: ScenarioResult[];
}

function checkArguments(sim: Joysim, options: CheckOptions): void {
  const refuse = (path: string, complaint: string) => {
    throw new JoysimError('invalid-argument', `${path} ${complaint}`, path);
  };
  if (typeof sim?.createPhysicsWorld !== 'function') {
    refuse('sim', 'must be the result of `await loadJoysim()`');
  }
  if (typeof options !== 'object' || options === null) {
    refuse('options', 'must be an object');
  }
  for (const [name, value] of Object.entries(options)) {
    if (name !== 'full' && name !== 'onScenario') {
      refuse(name, 'is not an option; they are full and onScenario');
    }
    const [type, rule] =
      name === 'full' ? ['boolean', 'true or false'] : ['function', 'a function'];
    if (value !== undefined && typeof value !== type) {
      refuse(name, `must be ${rule}, got a ${typeof value}`);
    }
  }
}

/**
 * Runs the shipped scenarios on this host, and compares their hashes with those that every host must
 * give. It leaves the instance's worlds alone. Each scenario holds the thread while it runs.
 */
export async function check(sim: Joysim, options: CheckOptions = {}): Promise<CheckResult> {
  checkArguments(sim, options);
  const { simulationVersion } = sim;
  const steps = options.full ? FULL_STEPS : SHORT_STEPS;
  const { simulationVersion: goldenVersion, hashes } = GOLDEN;
  const known = goldenVersion === simulationVersion ? hashes[steps] : undefined;
  const scenarios: ScenarioResult[] = [];
  for (const [name, scenario] of Object.entries(SCENARIOS)) {
    await new Promise((resolve) => setTimeout(resolve)); // lets a page draw
    const result = { name, expected: known?.[name] ?? null, actual: scenario(sim, steps) };
    scenarios.push(result);
    options.onScenario?.({ ...result });
  }
  const ok = scenarios.every(({ expected, actual }) => expected === actual);
  return { ok, simulationVersion, steps, scenarios };
}
