// Runs scenes several times over, and sums up and prints what each engine took.
import { shortfalls } from './quality.mjs';
import { canRun, isStepping } from './scenes.mjs';

const median = (xs) => {
  const sorted = xs.toSorted((a, b) => a - b);
  return (sorted[(xs.length - 1) >> 1] + sorted[xs.length >> 1]) / 2;
};
export const show = (x) =>
  Number.isInteger(x) || x === null ? `${x}` : `${Number(x.toPrecision(3))}`;
export const isOurs = (engine) => engine.split('-')[0] === 'joysim';

/**
 * Medians over the runs. `ratio` is an engine's time over the fastest peer's, taken within each run,
 * and `p99Ratio` its 99th percentile over that same peer's. Scenes are seeded, so quality and sizes come
 * from the first run.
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
      if (peer && result.p99) {
        result.p99Ratio = median(samples.map((s) => s[e].p99 / s[peer].p99));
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
    `\n${scene.padEnd(14)}${['ms', 'p99', 'ratio', 'p99 ratio', 'spread'].map((h) => h.padStart(10)).join('')}`,
  );
  for (const [engine, r] of Object.entries(row)) {
    const label = `  ${engine}`.padEnd(14);
    if (r.failed) {
      console.log(`${label}FAILED: ${r.failed}`);
      continue;
    }
    const cells = [r.ms, r.p99, r.ratio, r.p99Ratio].map((x) => (x === undefined ? '-' : show(x)));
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
    console.log(`${label}${cells.map((c) => c.padStart(10)).join('')}  ${notes.join(' ')}`);
  }
}

/** Over the stepping scenes in which joysim had a peer. */
function overall(results) {
  const ratios = Object.entries(results)
    .filter(([scene]) => isStepping(scene))
    .flatMap(([, row]) => row.joysim?.ratio ?? []);
  const logs = ratios.reduce((sum, ratio) => sum + Math.log(ratio), 0);
  return ratios.length > 0
    ? { scenes: ratios.length, geometricMean: Math.exp(logs / ratios.length) }
    : undefined;
}

/**
 * `measure(scene, engines)` makes one run. It prints as it goes unless `json` is set, and sets the
 * exit code if an engine fails or quality falls short.
 */
export async function compare(machine, { engines, scenes, runs, json }, measure) {
  if (!json) {
    console.log(`${machine}; medians of ${runs}; ratio: time over the fastest peer's`);
  }
  const results = {};
  for (const scene of scenes) {
    const able = engines.filter((engine) => canRun(engine, scene));
    const samples = [];
    for (let run = 0; run < runs; run++) {
      const rotated = able.map((_, k) => able[(k + run) % able.length]);
      samples.push(await measure(scene, rotated));
    }
    const row = summarise(able, samples);
    results[scene] = row;
    if (Object.values(row).some((r) => r.failed || r.shortfalls?.length)) {
      process.exitCode = 1;
    }
    if (!json) {
      print(scene, row);
    }
  }
  const stepping = overall(results);
  if (stepping && !json) {
    console.log(
      `\ngeometric mean of joysim's ratios in ${stepping.scenes} stepping scenes: ${show(stepping.geometricMean)}\n`,
    );
  }
  return { machine, runs, results, stepping };
}
