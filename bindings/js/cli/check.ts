import { type CheckResult, check as runCheck } from '../check/index.js';
import { loadJoysim } from '../joysim.js';
import { type Command, Exit } from './command.js';

function report({ ok, simulationVersion, steps, scenarios }: CheckResult): string {
  const width = Math.max(...scenarios.map(({ name }) => name.length));
  const lines = scenarios.map(({ name, expected, actual }) => {
    const verdict =
      expected === actual ? 'ok' : `MISMATCH, expected ${expected ?? 'no known hash'}`;
    return `${name.padEnd(width)}  ${actual}  ${verdict}\n`;
  });
  const verdict = ok ? 'gives' : 'does NOT give';
  return `${lines.join('')}This runtime ${verdict} the known hashes of simulation version ${simulationVersion} over ${steps} steps.`;
}

export const check: Command = {
  usage: '[--full] [--json]',
  summary: 'Runs the shipped scenarios, and exits with 1 unless they give the known hashes.',
  fileCount: 0,
  flags: { full: { type: 'boolean' }, json: { type: 'boolean' } },
  async run(_, { full, json }) {
    const result = await runCheck(await loadJoysim(), { full: full === true });
    console.log(json ? JSON.stringify(result) : report(result));
    return result.ok ? Exit.ok : Exit.failed;
  },
};
