// node particles.mjs: a step of each particle scene against Rapier's step on the `pyramid` scene, and
// 50,000 particles against 5,000. They take turns, and all are ratios within one run.
import { load as loadRapier } from './engines/rapier.mjs';
import { makeParticleScene, PARTICLE_SCENES, particleQuality } from './particle-scenes.mjs';
import { makeScene } from './scenes.mjs';

const { loadJoysim } = await import(process.env.JOYSIM ?? '../../dist/index.js');
const sim = await loadJoysim();
const rapier = await loadRapier();

const WARM_UP_STEPS = 100;
const STEPS = 500;

/** The mean milliseconds of each action. */
function inTurns(...actions) {
  const totals = actions.map(() => 0);
  for (let step = -WARM_UP_STEPS; step < STEPS; step++) {
    actions.forEach((action, i) => {
      const start = performance.now();
      action();
      totals[i] += step < 0 ? 0 : performance.now() - start;
    });
  }
  return totals.map((total) => total / STEPS);
}

/** Disposes of the world, since what that frees is what it held. */
function finish(world, ms) {
  const count = world.particleCount;
  const copy = sim.loadParticleWorld(world.save());
  const held = sim.heapBytes;
  world.dispose();
  const bytes = (held - sim.heapBytes) / count;
  const { height, overlap, speed, front, escaped } = particleQuality(copy);
  copy.dispose();
  const figures = [
    ms.toFixed(3),
    bytes.toFixed(0),
    height.toFixed(1),
    overlap.toFixed(3),
    speed.toFixed(2),
    front.toFixed(0),
    escaped,
  ];
  printRow(`  ${count}`, figures);
}

function printRow(name, cells) {
  console.log(name.padEnd(14) + cells.map((cell) => String(cell).padStart(11)).join(''));
}

for (const name of PARTICLE_SCENES) {
  const pyramid = rapier.create(makeScene('pyramid'));
  const [alone, small, large] = [1, 1, 10].map((widths) => makeParticleScene(sim, name, widths));
  const [ours, theirs] = inTurns(
    () => alone.tick(),
    () => pyramid.step(),
  );
  const [few, many] = inTurns(
    () => small.tick(),
    () => large.tick(),
  );
  small.dispose();
  console.log();
  printRow(name, ['ms', 'bytes each', 'height', 'overlap', 'rms speed', 'front', 'escaped']);
  finish(alone, ours);
  finish(large, many);
  printRow('  rapier step', [theirs.toFixed(3)]);
  console.log(`  5,000 over Rapier's step: ${(ours / theirs).toFixed(3)} (target: at most 0.3)`);
  console.log(`  50,000 over 5,000: ${(many / few).toFixed(1)} (target: at most 12)`);
}
