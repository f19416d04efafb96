// What run.mjs and hosts.mjs share: their options, and a run in a process of its own.
import { spawnSync } from 'node:child_process';
import { cpus } from 'node:os';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';

export const ENGINES = ['rapier', 'rapier-det', 'rapier-world', 'jolt', 'jolt-simd', 'joysim'];
export const processor = `${cpus()[0]?.model}, ${cpus().length} cores`;
export const PATIENCE_MS = 300_000;

/** `lists` has the `choices` and the `usual` value of each option that takes names. */
export function readOptions(lists, usualRuns) {
  const names = Object.keys(lists);
  function refuse(problem) {
    const flags = names.map((name) => `[--${name} a,b]`).join(' ');
    console.error(`${problem}\noptions: ${flags} [--runs ${usualRuns}] [--json]`);
    process.exit(2);
  }
  const texts = Object.fromEntries([...names, 'runs'].map((name) => [name, { type: 'string' }]));
  let values;
  try {
    ({ values } = parseArgs({ options: { ...texts, json: { type: 'boolean' } } }));
  } catch (error) {
    refuse(error.message);
  }
  const options = { runs: Number(values.runs ?? usualRuns), json: values.json };
  if (!Number.isInteger(options.runs) || options.runs < 1) {
    refuse('--runs must be a positive integer');
  }
  for (const [name, { choices, usual = choices }] of Object.entries(lists)) {
    options[name] = values[name]?.split(',') ?? usual;
    const unknown = options[name].find((choice) => !choices.includes(choice));
    if (unknown !== undefined) {
      refuse(`--${name} has no "${unknown}"; choose from ${choices}`);
    }
  }
  return options;
}

export const allFailed = (engines, failed) =>
  Object.fromEntries(engines.map((e) => [e, { failed }]));

function spawn(program, scene, engines) {
  const script = fileURLToPath(new URL('measure.mjs', import.meta.url));
  const child = spawnSync(program, [script, scene, ...engines], {
    encoding: 'utf8',
    timeout: PATIENCE_MS,
  });
  return child.status === 0
    ? JSON.parse(child.stdout.trim().split('\n').at(-1))
    : allFailed(engines, child.error?.message ?? child.stderr.slice(-1000));
}

/** One run of every engine in Node or Bun. Start-up needs a process each. */
export const measureWith = (program) => (scene, engines) =>
  scene === 'startup'
    ? Object.assign({}, ...engines.map((e) => spawn(program, scene, [e])))
    : spawn(program, scene, engines);
