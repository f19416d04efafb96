import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import test from 'node:test';
import { loadJoysim } from 'joysim';
import { fromBuild, inTemporaryFolder, outputOf } from '../parity/harness.mjs';
import { assertNear, boxCorners, fromRoot } from '../support.mjs';
import { levelOf } from './support.mjs';

const at = (id, position, components) => ({
  id,
  transform: { position, rotation: [0, 0.3, 0] },
  components,
});
const grid = { spacing: [10, 10], columns: 3, rows: 3, heights: Array(9).fill(0) };
const parts = [{ position: [0.5, 0, 0] }, { shape: 'sphere', position: [-0.5, 0.3, 0] }];
const LEVEL = levelOf(
  at('ground', [0, 0, 0], {
    collider: { shape: 'heightfield', ...grid },
    environment: { timeOfDay: 0.3, dayLengthSeconds: 20, wind: { speed: 4 } },
  }),
  at('weight', [1, 5, 0], {
    collider: { shape: 'capsule', radius: 0.2, mass: 3 },
    joint: { type: 'distance', bodyA: 'lift' },
  }),
  at('lift', [0, 7, 0], { collider: { kinematic: true, velocity: [0, 0.25, 0] } }),
  at('wheel', [4, 2, 0], {
    collider: { shape: 'cylinder', mass: 5 },
    joint: { type: 'hinge', motor: { speed: 2 } },
  }),
  at('rock', [-3, 2, 0], { collider: { shape: 'hull', points: boxCorners(0.4), density: 900 } }),
  at('mallet', [-3.2, 4, 0], { collider: { shape: 'compound', parts, mass: 2, contacts: true } }),
  at('zone', [-3, 1, 0], { collider: { sensor: true } }),
  at('hero', [0, 2, 4], { character: {} }),
);

test('both runners and the API give the same bits for a level of the added components', async () => {
  const report = inTemporaryFolder((folder) => {
    const file = join(folder, 'yard.joylevel');
    writeFileSync(file, JSON.stringify(LEVEL));
    const args = ['run', file, '--steps', '240', '--json'];
    const native = outputOf([fromBuild('native', 'joysim'), ...args]);
    assert.equal(outputOf([process.execPath, fromRoot('dist/cli.js'), ...args]), native);
    return JSON.parse(native);
  });
  const runtime = (await loadJoysim()).createLevelRuntime(LEVEL);
  runtime.tick(240);
  assert.equal(report.hash, runtime.physics.hash());
  const heightOf = (id) => report.entities.find((entity) => entity.id === id).position[1];
  assertNear(['lift', 'wheel', 'rock', 'hero'].map(heightOf), [8, 2, 0.4, 0.9], 0.05);
});
