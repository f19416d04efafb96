import { format, parse } from 'node:path';
import {
  JOY_DEFAULT_SDF_RESOLUTION,
  JOY_MAX_BAKED_TRIANGLES,
  JOY_MAX_SDF_RESOLUTION,
  JOY_MIN_SDF_RESOLUTION,
} from '../abi.generated.js';
import { JoysimError } from '../core/error.js';
import { instantiate } from '../core/instance.js';
import { bakeSdf } from '../physics/sdf.js';
import type { SdfShape } from '../physics/shape.js';
import { type Command, Exit, parseWhole, UsageError } from './command.js';
import { buffersOf, isSameFile, readFile, replaceFile } from './files.js';

const ERASE_LINE = '\r\x1b[K';

/** The model's triangles, and the files that they came from. */
async function readModel(name: string): Promise<{ positions: Float32Array; sources: string[] }> {
  const { Model, ModelFault, trianglesOf } = await import('./gltf/index.js');
  const sources = [name];
  try {
    const model = await Model.open(readFile(name), buffersOf(name, sources));
    return { positions: await trianglesOf(model, JOY_MAX_BAKED_TRIANGLES), sources };
  } catch (error) {
    throw error instanceof ModelFault
      ? new JoysimError('invalid-argument', `${name}: ${error.message}`)
      : error;
  }
}

async function bakeModel(name: string, positions: Float32Array, resolution: number) {
  const show = (text: string) => process.stderr.isTTY && process.stderr.write(ERASE_LINE + text);
  const onProgress = (share: number) => void show(`baking ${Math.floor(100 * share)}%`);
  try {
    return bakeSdf(await instantiate(), { positions }, { resolution, onProgress });
  } catch (error) {
    if (error instanceof JoysimError) {
      error.message = `${name}: ${error.message}`;
    }
    throw error;
  } finally {
    show('');
  }
}

function factsOf({ localBounds: { min, max }, volume, seedCount }: SdfShape): string {
  const rounded = (value: number) => Number(value.toPrecision(3));
  const size = max.map((high, axis) => rounded(high - min[axis])).join(' x ');
  return `size ${size}, volume ${rounded(volume)}, ${seedCount} seeds`;
}

export const bake: Command = {
  usage: `MODEL [--out FILE] [--resolution ${JOY_DEFAULT_SDF_RESOLUTION}]`,
  summary: 'Bakes a .glb or .gltf model into an SDF shape, for sim.loadSdfShape.',
  fileCount: 1,
  flags: {
    out: { type: 'string' },
    resolution: { type: 'string', default: String(JOY_DEFAULT_SDF_RESOLUTION) },
  },
  async run([name], { out, resolution }) {
    const cells = parseWhole(
      resolution,
      'resolution',
      JOY_MIN_SDF_RESOLUTION,
      JOY_MAX_SDF_RESOLUTION,
    );
    if (out === '') {
      throw new UsageError('--out must name a file');
    }
    const target =
      typeof out === 'string' ? out : format({ ...parse(name), base: '', ext: '.joysdf' });
    const { positions, sources } = await readModel(name);
    if (sources.some((source) => isSameFile(source, target))) {
      const message = `${target}: is a file of the model; name another with --out`;
      throw new JoysimError('invalid-argument', message);
    }
    const shape = await bakeModel(name, positions, cells);
    const bytes = shape.save();
    replaceFile(target, bytes);
    const facts = `${positions.length / 9} triangles, resolution ${cells}, ${factsOf(shape)}`;
    console.log(`${target}: ${facts}, ${bytes.length} bytes`);
    return Exit.ok;
  },
};
