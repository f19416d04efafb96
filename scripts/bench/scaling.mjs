// node scaling.mjs: what ten times the bodies cost in `heap` and `sleepy`. The two sizes take turns,
// each in an instance of its own.
import { load } from './engines/joysim.mjs';
import { makeScene } from './scenes.mjs';

const TURN = 5;

function time(action) {
  const start = performance.now();
  action();
  return performance.now() - start;
}

async function prepare(name, scale) {
  const { sim, create } = await load();
  const scene = makeScene(name, scale);
  const empty = sim.heapBytes;
  const run = { scene, bytes: () => sim.heapBytes - empty, peakBytes: 0 };
  run.buildMs = time(() => {
    run.world = create(scene).world;
  });
  return run;
}

/** Gives each run's mean time for a step. */
function stepInTurns(runs, steps) {
  const totals = runs.map(() => 0);
  for (let done = 0; done < steps; done += TURN) {
    for (const [i, run] of runs.entries()) {
      for (let step = done; step < Math.min(done + TURN, steps); step++) {
        totals[i] += time(() => run.world.tick());
        run.peakBytes = Math.max(run.peakBytes, run.bytes());
      }
    }
  }
  return totals.map((ms) => ms / steps);
}

function print(label, [few, many], target = '') {
  const cells = [few, many, many / few].map((x) => `${Number(x.toPrecision(3))}`.padStart(10));
  console.log(`  ${label.padEnd(30)}${cells.join('')}  ${target}`.trimEnd());
}

async function report(name) {
  const warm = await prepare(name, 1);
  warm.world.tick(60);
  warm.world.dispose();

  const runs = [await prepare(name, 1), await prepare(name, 10)];
  const { settle, frames, sleep } = runs[0].scene;
  const counts = runs.map(({ scene }) => scene.bodies.length);
  console.log(
    `\n${name.padEnd(32)}${[...counts, 'ratio'].map((x) => `${x}`.padStart(10)).join('')}`,
  );
  print(
    'building, ms',
    runs.map((run) => run.buildMs),
  );
  const settling = stepInTurns(runs, settle);
  if (sleep) {
    print('a step as they fall asleep, ms', settling, 'at most 13');
  }
  print('a step, ms', stepInTurns(runs, frames), sleep ? 'should be 1' : 'at most 13');
  print(
    'awake',
    runs.map(({ world }) => world.awakeBodyCount),
  );
  print(
    'heapBytes at its peak, MB',
    runs.map((run) => run.peakBytes / 1e6),
    'at most 11',
  );
  print(
    'bytes a body at the peak',
    runs.map((run, i) => run.peakBytes / counts[i]),
    sleep ? '' : 'each under 3,000',
  );
  print(
    'bytes a body at the end',
    runs.map((run, i) => run.bytes() / counts[i]),
  );
}

await report('heap');
await report('sleepy');
