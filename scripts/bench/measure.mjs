// One run of one scene, in a fresh process: node measure.mjs <scene | startup> <engine>...
// Prints one line of JSON.
import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { firstStepScene } from './scenes.mjs';
import { loaderOf, measure } from './turns.mjs';

const [sceneName, ...engineNames] = process.argv.slice(2);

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

const results =
  sceneName === 'startup' ? await startup(engineNames[0]) : await measure(sceneName, engineNames);
// Exit explicitly: an engine's idle worker pool would keep the process alive.
process.stdout.write(`${JSON.stringify(results)}\n`, () => process.exit(0));
