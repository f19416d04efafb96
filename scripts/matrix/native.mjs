// The scenarios on a native build. They are JavaScript, so wasm runs each one first and the build
// repeats its work: a replay of each world, or else each call of a maths function.
import { pathToFileURL } from 'node:url';
import { loadJoysim } from 'joysim';
import { fromBuild, outputOf, record, replayWith } from '../../tests/js/parity/harness.mjs';

const { SCENARIOS } = await import(pathToFileURL(fromBuild('matrix/scenarios.mjs')));

/** The layout of a Call in call_maths.c. */
const NAME_BYTES = 16;
const CALL_BYTES = NAME_BYTES + 3 * 8;

const sim = await loadJoysim();
const recorded = new Map();

function withMaths(answer) {
  const entry = (name) => [name, (...args) => answer(name, args)];
  return { math: Object.fromEntries(Object.keys(sim.math).map(entry)) };
}

/** Runs the scenario once to collect its calls, and again on the program's answers. */
function hashOfMaths(program, scenario, steps) {
  const calls = [];
  const collect = (name, args) => {
    const call = Buffer.alloc(CALL_BYTES);
    call.write(name);
    for (const [index, value] of args.entries()) {
      call.writeDoubleLE(value, NAME_BYTES + 8 * index);
    }
    calls.push(call);
    return 0;
  };
  scenario(withMaths(collect), steps);

  const answers = outputOf(program, { input: Buffer.concat(calls) });
  let next = 0;
  const recall = (name) => {
    const pair = [answers.readDoubleLE(next), answers.readDoubleLE(next + 8)];
    next += 16;
    return name === 'sinCos' ? pair : pair[0];
  };
  return scenario(withMaths(recall), steps);
}

function hashOfWorlds(runner, scenario, steps) {
  if (!recorded.has(scenario)) {
    // A plain recording has a digest of all motion at every step, and the full hash at every 64th.
    recorded.set(scenario, record(sim, (sim) => scenario(sim, steps), {}).recordings);
  }
  const reports = recorded.get(scenario).map((recording) => replayWith(runner, recording));
  return reports.at(-1).hash;
}

/** Each scenario's hash, or the Error that it gave. `emulator` goes in front of each command. */
export function runNatively(build, steps, emulator = []) {
  const command = (program) => [...emulator, fromBuild(build, program)];
  const hashes = {};
  for (const [name, scenario] of Object.entries(SCENARIOS)) {
    try {
      hashes[name] =
        name === 'maths'
          ? hashOfMaths(command('call-maths'), scenario, steps)
          : hashOfWorlds(command('joysim'), scenario, steps);
    } catch (error) {
      hashes[name] = error;
    }
  }
  return hashes;
}
