// The list of demos. Each one's code, and its text for reading, are fetched only when asked for.
import { DEMOS as PARTICLE_DEMOS } from '../../examples/particles/index.js';
import type { CreateScene } from './kit/scene.js';

export interface Entry {
  /** What `?demo=` is set to. */
  name: string;
  title: string;
  hint: string;
  /** Its file, from the root of the repository. */
  path: string;
  readSource(): Promise<string>;
  load(): Promise<CreateScene>;
}

const modules = import.meta.glob<CreateScene>('./demos/*.ts', { import: 'default' });
const sources = import.meta.glob<string>(['./demos/*.ts', '../../examples/particles/*.js'], {
  query: '?raw',
  import: 'default',
});

function demo(name: string, title: string, hint: string): Entry {
  const file = `./demos/${name}.ts`;
  const path = `web/playground/demos/${name}.ts`;
  return { name, title, hint, path, readSource: sources[file], load: modules[file] };
}

function particleDemo(scenario: (typeof PARTICLE_DEMOS)[number]): Entry {
  const { name, title, hint } = scenario;
  const path = `examples/particles/${name}.js`;
  const load = async () => (await import('./kit/particles.js')).onCanvas(scenario);
  const readSource = sources[`../../${path}`];
  return { name, title, hint: `${hint} Drag any particle.`, path, readSource, load };
}

export const CATALOG: Record<string, Entry[]> = {
  'Rigid bodies': [
    demo(
      'bodies',
      'Thousands of bodies',
      'Click or tap to set off a blast. Drag to look around, and drag the timeline to undo the damage.',
    ),
    demo(
      'drive',
      'Drive the level',
      'A level file, running. Drive with WASD, the arrows or the stick, and brake with Space.',
    ),
    demo(
      'ragdolls',
      'Ragdolls and a bridge',
      'Ball joints and hinges with limits. Click or tap to throw a ball; enough force breaks the bridge.',
    ),
    demo(
      'character',
      'Character',
      'Stairs, slopes, a lift and crates to push. Walk with WASD, the arrows or the stick, and jump with Space.',
    ),
    demo(
      'sensors',
      'Sensors and filters',
      'Each shelf stops only its own colour, and a sensor counts what lands in each bin. Click or tap to throw a ball.',
    ),
    demo(
      'sdf',
      'SDF props',
      'Hollow shapes as dynamic bodies. Click or tap to throw a ball, or drop a .glb, .obj or .stl of your own here.',
    ),
  ],
  Worlds: [
    demo(
      'building',
      'Shoot a building down',
      'Click or tap to shoot. Whatever loses its support falls as debris.',
    ),
    demo(
      'terrain',
      'Terrain and a day cycle',
      'Click or tap to dig a crater, which the boulders feel at once.',
    ),
    demo(
      'durable',
      'Survive a reload',
      'Every step is committed to IndexedDB. Click or tap to throw a ball, and reload the page in mid-flight.',
    ),
    demo(
      'rollback',
      'Two peers, with rollback',
      'Each peer guesses the other’s input, and rewinds when it comes. Roll the orange ball with WASD, the arrows or the stick.',
    ),
  ],
  '2D particles': PARTICLE_DEMOS.map(particleDemo),
};
