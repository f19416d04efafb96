// node run.mjs [--engines a,b] [--scenes x,y] [--runs 3] [--json]
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { cpus } from 'node:os';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { shortfalls } from './quality.mjs';
import { canRun, sceneNames } from './scenes.mjs';

const here = (path) => fileURLToPath(new URL(path, import.meta.url));
const median = (xs) => {
  const sorted = xs.toSorted((a, b) => a - b);
  return (sorted[(xs.length - 1) >> 1] + sorted[xs.length >> 1]) / 2;
};
const show = (x) => (Number.isInteger(x) || x === null ? `${x}` : `${Number(x.toPrecision(3))}`);
const isOurs = (engine) => engine.split('-')[0] === 'joysim';

function usage(problem) {
  console.error(
    `${problem}\nusage: node run.mjs [--engines a,b] [--scenes x,y] [--runs 3] [--json]`,
  );
  process.exit(2);
}

function options() {
  const text = { type: 'string' };
  let values;
  try {
    ({ values } = parseArgs({
      options: { engines: text, scenes: text, runs: text, json: { type: 'boolean' } },
    }));
  } catch (error) {
    usage(error.message);
  }
  const allScenes = [...sceneNames, 'startup'];
  const available = ['rapier', 'rapier-det', 'jolt-simd'];
  if (process.env.BOX3D_JS) {
    available.push('box3d');
  } else if (!values.engines) {
    console.error('BOX3D_JS is not set: leaving out box3d');
  }
  available.push('joysim');

  const engines = values.engines?.split(',') ?? available;
  const scenes = values.scenes?.split(',') ?? allScenes;
  const runs = Number(values.runs ?? 3);
  for (const e of engines) {
    if (!existsSync(here(`engines/${e.split('-')[0]}.mjs`))) {
      usage(`unknown engine "${e}"`);
    }
  }
  for (const s of scenes) {
    if (!allScenes.includes(s)) {
      usage(`unknown scene "${s}"; choose from ${allScenes}`);
    }
  }
  if (!Number.isInteger(runs) || runs < 1) {
    usage('--runs must be a positive integer');
  }
  return { engines, scenes, runs, json: values.json };
}

function spawn(scene, engines) {
  const child = spawnSync(process.execPath, [here('measure.mjs'), scene, ...engines], {
    encoding: 'utf8',
    timeout: 300e3,
  });
  if (child.status === 0) {
    return JSON.parse(child.stdout.trim().split('\n').at(-1));
  }
  const failed = child.error?.message ?? child.stderr.slice(-1000);
  return Object.fromEntries(engines.map((e) => [e, { failed }]));
}

/** One run of every engine. Start-up needs a process each. */
const measure = (scene, engines) =>
  scene === 'startup'
    ? Object.assign({}, ...engines.map((e) => spawn(scene, [e])))
    : spawn(scene, engines);

/**
 * Medians over the runs. `ratio` is an engine's time over the fastest peer's, taken within each run.
 * Scenes are seeded, so quality and sizes come from the first run.
 */
function summarise(engines, samples) {
  const middle = (engine, key) => median(samples.map((s) => s[engine][key]));
  const timed = engines.filter((e) => samples.every((s) => s[e].ms));
  const ratios = (a, b) => samples.map((s) => s[a].ms / s[b].ms);
  const [peer] = timed.filter((e) => !isOurs(e)).sort((a, b) => median(ratios(a, b)) - 1);
  const rapier = samples[0].rapier?.quality;
  return Object.fromEntries(
    engines.map((e) => {
      if (!timed.includes(e)) {
        return [e, samples.find((s) => s[e].failed)[e]];
      }
      const result = { ...samples[0][e], ms: middle(e, 'ms') };
      if (result.p99) {
        result.p99 = middle(e, 'p99');
      }
      if (peer) {
        Object.assign(result, { peer, ratio: median(ratios(e, peer)), ratios: ratios(e, peer) });
      }
      if (isOurs(e) && rapier) {
        result.shortfalls = shortfalls(result.quality, rapier);
      }
      return [e, result];
    }),
  );
}

function print(scene, row) {
  console.log(
    `\n${scene.padEnd(14)}${['ms', 'p99', 'ratio', 'spread'].map((h) => h.padStart(8)).join('')}`,
  );
  for (const [engine, r] of Object.entries(row)) {
    const label = `  ${engine}`.padEnd(14);
    if (r.failed) {
      console.log(`${label}FAILED: ${r.failed}`);
      continue;
    }
    const cells = [r.ms, r.p99, r.ratio].map((x) => (x === undefined ? '-' : show(x)));
    cells.push(
      r.ratios
        ? `${Math.round((100 * (Math.max(...r.ratios) - Math.min(...r.ratios))) / r.ratio)}%`
        : '-',
    );
    const notes = [
      ...Object.entries(r.quality ?? {}).map(([key, x]) => `${key}=${show(x)}`),
      ...Object.entries(r.sizes ?? {}).map(([key, s]) => `${key}=${s.raw} B (gzip ${s.gzip})`),
    ];
    if (r.shortfalls?.length) {
      notes.push(`QUALITY SHORT: ${r.shortfalls}`);
    }
    console.log(`${label}${cells.map((c) => c.padStart(8)).join('')}  ${notes.join(' ')}`);
  }
}

const { engines, scenes, runs, json } = options();
const machine = `${cpus()[0]?.model}, ${cpus().length} cores, Node ${process.version}`;
if (!json) {
  console.log(`${machine}; medians of ${runs}; ratio: time over the fastest peer's`);
}

const results = {};
for (const scene of scenes) {
  const able = engines.filter((engine) => canRun(engine, scene));
  const rotated = (run) => able.map((_, k) => able[(k + run) % able.length]);
  const row = summarise(
    able,
    Array.from({ length: runs }, (_, run) => measure(scene, rotated(run))),
  );
  results[scene] = row;
  if (Object.values(row).some((r) => r.failed || r.shortfalls?.length)) {
    process.exitCode = 1;
  }
  if (!json) {
    print(scene, row);
  }
}
if (json) {
  console.log(JSON.stringify({ machine, runs, results }, null, 1));
}
