// node run.mjs [--engines a,b] [--scenes x,y] [--runs 3] [--json]
import { ENGINES, measureWith, processor, readOptions } from './command.mjs';
import { compare } from './compare.mjs';
import { sceneNames } from './scenes.mjs';

const usual = [
  'rapier',
  'rapier-det',
  'jolt-simd',
  ...(process.env.BOX3D_JS ? ['box3d'] : []),
  'joysim',
];
const options = readOptions(
  {
    engines: { choices: [...ENGINES, 'box3d'], usual },
    scenes: { choices: [...sceneNames, 'startup'] },
  },
  3,
);
const report = await compare(
  `${processor}, Node ${process.version}`,
  options,
  measureWith(process.execPath),
);
if (options.json) {
  console.log(JSON.stringify(report, null, 1));
}
