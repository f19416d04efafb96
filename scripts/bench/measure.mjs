// One run of one scene, in a fresh process: node measure.mjs <scene | startup> <engine>...
// Prints one line of JSON. The engines take short turns, so a machine that slows down slows all alike.
import { readFileSync } from 'node:fs';
import { setTimeout as pause } from 'node:timers/promises';
import { gzipSync } from 'node:zlib';
import { checks } from './quality.mjs';
import { firstStepScene, makeScene } from './scenes.mjs';

const WARM_UP_MS = 600;
const TURNS = 40;

const [sceneName, ...engineNames] = process.argv.slice(2);

async function loaderOf(name) {
  const [family, variant] = name.split('-');
  const { load } = await import(`./engines/${family}.mjs`);
  return () => load(variant);
}

async function startup(name) {
  const load = await loaderOf(name),
    start = performance.now();
  const engine = await load();
  engine.create(firstStepScene).step();
  const ms = performance.now() - start;
  const sizes = {};
  for (const [kind, path] of Object.entries(engine.files)) {
    const data = readFileSync(path);
    sizes[kind] = { raw: data.length, gzip: gzipSync(data, { level: 9 }).length };
  }
  return { [name]: { ms, sizes } };
}

/** Builds and settles a world. `timed` is the measured operation; `before` runs untimed ahead of it. */
function begin(engine, scene) {
  const world = engine.create(scene);
  const poses = Float32Array.from(scene.bodies.flatMap((b) => [...b.p, ...b.q]));
  const rays = Float32Array.from(scene.rays ?? []),
    fractions = new Float32Array(rays.length / 6);
  const step = () => world.step();
  let calls = 0; // saves and restores take turns with a step between them, so each has real changes to copy
  const operation = {
    step: { timed: step },
    rays: { timed: () => world.castRays(rays, fractions) },
    readback: { before: step, timed: () => world.readPoses(poses) },
    snapshot: { before: step, timed: () => (calls++ % 2 ? world.restore() : world.save()) },
    build: { before: () => world.removeMesh(), timed: () => world.addMesh(scene.mesh) },
  }[scene.measure];
  for (let i = 0; i < scene.settle; i++) {
    step();
  }
  return { scene, world, poses, rays, fractions, ...operation };
}

/** Warms the engine up on a throwaway world, then builds the one to be measured. */
async function prepare(name, scene) {
  const engine = await (await loaderOf(name))(),
    warm = begin(engine, scene);
  const until = performance.now() + WARM_UP_MS;
  for (let i = 0; i < scene.frames && performance.now() < until; i++) {
    warm.before?.();
    warm.timed();
  }
  warm.world.destroy();
  return { name, ...begin(engine, scene), check: checks[scene.name](), times: [] };
}

function takeTurn(run, frames) {
  for (let i = 0; i < frames; i++) {
    run.before?.();
    const start = performance.now();
    run.timed();
    run.times.push(performance.now() - start);
  }
  run.check.sample?.(run);
}

async function measure(scene) {
  const results = {},
    runs = [];
  for (const name of engineNames) {
    try {
      runs.push(await prepare(name, scene));
    } catch (error) {
      results[name] = { failed: String(error.message ?? error) };
    }
  }
  await pause(300); // lets the optimising compiler's threads finish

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

const results =
  sceneName === 'startup' ? await startup(engineNames[0]) : await measure(makeScene(sceneName));
// Exit explicitly: an engine's idle worker pool would keep the process alive.
process.stdout.write(`${JSON.stringify(results)}\n`, () => process.exit(0));
