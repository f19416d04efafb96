// `make matrix`: the golden scenarios at full length on every build and runtime, or on those named.
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { outputOf } from '../../tests/js/parity/harness.mjs';
import { fromRoot } from '../../tests/js/support.mjs';
import { checkInBrowser, chromiumArguments, firefoxArguments } from './browsers.mjs';
import { runNatively } from './native.mjs';
import { CHROMIUM_NAMES, findProgram, settingOr } from './programs.mjs';

const STEPS = 10_000;
const golden = JSON.parse(readFileSync(fromRoot('fixtures/golden.json'), 'utf8')).hashes[STEPS];
const { CI, JOYSIM_CACHE, JOYSIM_FIREFOX, JOYSIM_BUN } = process.env;

function hashesOf({ scenarios }) {
  return Object.fromEntries(scenarios.map(({ name, actual }) => [name, actual]));
}

function checkWithCli(program) {
  const args = [fromRoot('dist/cli.js'), 'check', '--full', '--json'];
  const { stdout, stderr, signal, status } = spawnSync(program, args, { encoding: 'utf8' });
  if (!stdout) {
    throw new Error(`${stderr} (exit ${signal ?? status})`);
  }
  return hashesOf(JSON.parse(stdout));
}

const inBrowser = (argumentsFor) => async (program) =>
  hashesOf(await checkInBrowser(program, argumentsFor));
const cachedBun = JOYSIM_CACHE ? [join(JOYSIM_CACHE, 'bun/bin/bun')] : [];

/** `needs` has a list of alternatives for each program, and `run` is given the ones found. */
const ROWS = {
  gcc: { needs: [['gcc']], run: () => runNatively('gcc', STEPS) },
  clang: { needs: [['clang']], run: () => runNatively('clang', STEPS) },
  scalar: { needs: [['clang']], run: () => runNatively('scalar', STEPS) },
  aarch64: {
    needs: [['aarch64-linux-gnu-gcc'], ['qemu-aarch64', 'qemu-aarch64-static']],
    run: (_, qemu) => runNatively('aarch64', STEPS, [qemu]),
  },
  node: { needs: [[process.execPath]], run: checkWithCli },
  chromium: {
    needs: [CHROMIUM_NAMES],
    run: inBrowser(chromiumArguments),
  },
  firefox: {
    needs: [settingOr(JOYSIM_FIREFOX, 'firefox', 'firefox-esr')],
    run: inBrowser(firefoxArguments),
  },
  bun: { needs: [settingOr(JOYSIM_BUN, 'bun', ...cachedBun)], run: checkWithCli },
};

function printRow(name, cells, verdict) {
  console.log([name.padEnd(8), ...cells.map((cell) => cell.padEnd(16)), verdict].join('  ').trim());
}

/** Prints the row, and gives 'ok', 'skipped' or 'failed'. */
async function runRow(name, { needs, run }) {
  const programs = needs.map(findProgram);
  if (programs.includes(undefined)) {
    const reason = `${needs[programs.indexOf(undefined)][0]} is not installed`;
    printRow(name, [], `${CI ? 'FAILED' : 'skipped'}: ${reason}; see scripts/matrix/install.sh`);
    return CI ? 'failed' : 'skipped';
  }
  const start = performance.now();
  const hashes = await run(...programs);
  const seconds = Math.round((performance.now() - start) / 1000);
  const version = /\d+(\.\d+)+/.exec(outputOf([programs[0], '--version']))?.[0];

  const names = Object.keys({ ...golden, ...hashes });
  const wrong = names.filter((scenario) => hashes[scenario] !== golden[scenario]);
  const cell = (scenario) => (typeof hashes[scenario] === 'string' ? hashes[scenario] : 'error');
  const verdict = wrong.length > 0 ? `FAILED: ${wrong.join(', ')}` : 'ok';
  printRow(name, names.map(cell), `${verdict} (${version}, ${seconds} s)`);
  for (const scenario of wrong.filter((scenario) => hashes[scenario] instanceof Error)) {
    console.log(`  ${scenario}: ${hashes[scenario].message}`);
  }
  return wrong.length > 0 ? 'failed' : 'ok';
}

const chosen = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(ROWS);
const unknown = chosen.find((name) => !Object.hasOwn(ROWS, name));
if (unknown) {
  console.error(`The matrix has no row "${unknown}". It has: ${Object.keys(ROWS).join(', ')}`);
  process.exit(2);
}

printRow('runtime', Object.keys(golden), '');
printRow('golden', Object.values(golden), '');
const counts = { ok: 0, skipped: 0, failed: 0 };
for (const name of chosen) {
  const outcome = await runRow(name, ROWS[name]).catch((error) => {
    printRow(name, [], `FAILED: ${error.message}`);
    return 'failed';
  });
  counts[outcome]++;
}
console.log(`${STEPS} steps: ${counts.ok} ok, ${counts.skipped} skipped, ${counts.failed} failed`);
process.exitCode = counts.failed > 0 ? 1 : 0;
