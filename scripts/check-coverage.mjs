// Reads the summary of `llvm-cov export`, prints it by module, and fails at or below a percentage.
import { relative } from 'node:path';
import { json } from 'node:stream/consumers';

const floor = Number(process.argv[2]);
const [{ files, totals }] = (await json(process.stdin)).data;

const modules = new Map();
for (const { filename, summary } of files) {
  const name = relative('src', filename).split('/')[0];
  const { covered, count } = modules.get(name) ?? { covered: 0, count: 0 };
  modules.set(name, {
    covered: covered + summary.lines.covered,
    count: count + summary.lines.count,
  });
}
for (const [name, { covered, count }] of [...modules, ['all', totals.lines]]) {
  console.log(`${name.padEnd(12)} ${((100 * covered) / count).toFixed(1)}% of ${count} lines`);
}
if (!(totals.lines.percent > floor)) {
  console.error(`Line coverage must be above ${floor}%.`);
  process.exitCode = 1;
}
