// One run of one scene, in any JavaScript host. The engines take short turns, so a machine that
// slows down slows all alike.
import { checks } from './checks.mjs';
import { makeScene } from './scenes.mjs';

const WARM_UP_MS = 600;
const TURNS = 40;

/** `timed` is what is measured in each frame, and `before` runs untimed ahead of it. */
const OPERATIONS = {
  step: ({ world }) => ({ timed: () => world.step() }),
  drive: ({ world, scene }) => ({
    timed(frame) {
      world.drive(scene.inputs[frame % scene.inputs.length]);
      world.step();
    },
  }),
  churn({ world, scene: { arrivals, batch }, starts }) {
    const first = (frame, list) => (frame * batch) % list.length;
    return {
      before(frame) {
        const from = first(frame, arrivals);
        starts.splice(first(frame, starts), batch, ...arrivals.slice(from, from + batch));
      },
      timed(frame) {
        world.replace(first(frame, starts), first(frame, arrivals), batch);
        world.step();
      },
    };
  },
  rollback: ({ world, scene }) => ({
    before() {
      world.save();
      world.step();
    },
    timed() {
      world.restore();
      for (let i = 0; i < scene.rewind; i++) {
        world.step();
      }
    },
  }),
  rays: ({ world, rays, fractions }) => ({ timed: () => world.castRays(rays, fractions) }),
  readback: ({ world, poses }) => ({
    before: () => world.step(),
    timed: () => world.readPoses(poses),
  }),
  // Saves and restores take turns with a step between them, so each has real changes to copy.
  snapshot: ({ world }) => ({
    before: () => world.step(),
    timed: (frame) => (frame % 2 ? world.restore() : world.save()),
  }),
  build: ({ world, scene }) => ({
    before: () => world.removeMesh(),
    timed: () => world.addMesh(scene.mesh),
  }),
};

export async function loaderOf(name) {
  const [family, variant] = name.split('-');
  const { load } = await import(`./engines/${family}.mjs`);
  return () => load(variant);
}

/** Builds and settles a world. `starts` has each of its bodies as it was made. */
function begin(engine, scene) {
  const rays = Float32Array.from(scene.rays ?? []);
  const run = {
    scene,
    world: engine.create(scene),
    starts: [...scene.bodies],
    poses: Float32Array.from(scene.bodies.flatMap((b) => [...b.p, ...b.q])),
    rays,
    fractions: new Float32Array(rays.length / 6),
  };
  for (let i = 0; i < scene.settle; i++) {
    run.world.step();
  }
  return { ...run, ...OPERATIONS[scene.measure](run) };
}

/** Warms the engine up on a throwaway world, then builds the one to be measured. */
async function prepare(name, scene) {
  const engine = await (await loaderOf(name))(),
    warm = begin(engine, scene);
  const until = performance.now() + WARM_UP_MS;
  for (let i = 0; i < scene.frames && performance.now() < until; i++) {
    warm.before?.(i);
    warm.timed(i);
  }
  warm.world.destroy();
  return { name, ...begin(engine, scene), check: checks[scene.name](), times: [] };
}

function takeTurn(run, frames) {
  for (let i = 0; i < frames; i++) {
    run.before?.(run.times.length);
    const start = performance.now();
    run.timed(run.times.length);
    run.times.push(performance.now() - start);
  }
  run.check.sample?.(run);
}

export async function measure(sceneName, engineNames) {
  const scene = makeScene(sceneName);
  const results = {},
    runs = [];
  for (const name of engineNames) {
    try {
      runs.push(await prepare(name, scene));
    } catch (error) {
      results[name] = { failed: String(error.message ?? error) };
    }
  }
  await new Promise((resolve) => setTimeout(resolve, 300)); // lets the optimising compiler's threads finish

  const turn = Math.ceil(scene.frames / TURNS);
  for (let done = 0; done < scene.frames; done += turn) {
    for (const run of runs) {
      takeTurn(run, Math.min(turn, scene.frames - done));
    }
  }
  for (const run of runs) {
    const times = Float64Array.from(run.times).sort();
    const ms = times.reduce((a, b) => a + b) / times.length;
    results[run.name] = {
      ms,
      p99: times[Math.ceil(0.99 * times.length) - 1],
      quality: run.check.result(run),
    };
  }
  return results;
}
