// Rewrites fixtures/golden.json with the hashes that the package in dist/ gives.
import { readFileSync, writeFileSync } from 'node:fs';
import { loadJoysim } from 'joysim';
import { check } from 'joysim/check';

const file = new URL('../../fixtures/golden.json', import.meta.url);
const old = JSON.parse(readFileSync(file, 'utf8'));
const sim = await loadJoysim();
const { simulationVersion } = sim;

const hashes = {};
const changed = new Set();
for (const full of [false, true]) {
  const { steps, scenarios } = await check(sim, { full });
  hashes[steps] = {};
  for (const { name, actual } of scenarios) {
    hashes[steps][name] = actual;
    if ((old.hashes[steps]?.[name] ?? actual) !== actual) {
      changed.add(name);
    }
  }
}
writeFileSync(file, `${JSON.stringify({ simulationVersion, hashes }, null, 2)}\n`);

console.log(`wrote fixtures/golden.json; changed: ${[...changed].join(', ') || 'none'}`);
if (changed.size > 0 && old.simulationVersion === simulationVersion) {
  console.log(
    'Unless those scenarios were edited, raise JOY_SIMULATION_VERSION and run this again.',
  );
}
