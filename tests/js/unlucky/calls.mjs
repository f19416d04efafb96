// Every public member of the package, with valid arguments, by the part of the scene that has it.
import { ballAt, FLOOR, levelOf } from '../entities/support.mjs';
import { boxCorners, flatMesh } from '../support.mjs';
import { BOUNDS, ENTITY, FIELD, GAMEPLAY } from './calls-gameplay.mjs';
import { PHYSICS } from './calls-physics.mjs';
import { CHUNKS, counter, HEIGHTS, LAYOUT, LEVEL, REGISTRY, SUPPORT } from './scene.mjs';
import { bare, each, Q, recordingOf, returning, TETRAHEDRON, V } from './table.mjs';

const CONFIG = [{ key: 'speed', defaultValue: 1, min: 0, max: 2, step: 0.5 }];
const SEARCH = { start: 0, neighbors: returning([1, 2]), stepCost: returning(1), cellLimit: 99 };
const GRID = { costs: Float64Array.of(1, 2, 3, 4), columns: 2, start: 0 };
const OBJECT = { version: 1, name: 'Ball', entity: ballAt('ball', V) };
const PATH = 'assets/ball.joyobject';
const INSTANCE = { id: 'one', template: PATH, overrides: { tags: ['a'] } };
const WALL = { size: [2, 2, 2], chunkSize: [1, 1, 1], position: V };
const SMALL_LEVEL = levelOf(ENTITY);
const utf8 = (data) => new TextEncoder().encode(JSON.stringify(data));
const saveOf = (name, ...rest) => [(s) => [s[name].save(), ...rest]];
const withComponents = (components) => [levelOf({ id: 'one', components }, FLOOR)];

const sim = {
  ...bare('simulationVersion heapBytes math Color LinearColor builtInComponentSchemas'),
  ...each('createFixedStepLoop createSeededRandom', [30]),
  createConfigValues: [[CONFIG, { speed: 2 }]],
  createConfigDocumentValues: [[CONFIG, { version: 1, values: { speed: 2 } }]],
  createConfigSchema: [[CONFIG]],
  searchGrid: [[SEARCH]],
  searchCostGrid: [[GRID]],
  traceGridRoute: [(s) => [s.sim.searchGrid(SEARCH), 2], (s) => [s.sim.searchCostGrid(GRID), 3]],
  createEnvironment: [[{ wind: {} }]],
  loadEnvironment: saveOf('environment'),

  createPhysicsWorld: [[{ gravity: V }]],
  loadPhysicsWorld: saveOf('world'),
  replay: [(s) => [recordingOf(s.world)]],
  diverge: [(s) => [recordingOf(s.world), recordingOf(s.world)]],
  createHullShape: [[boxCorners(0.5)]],
  createMeshShape: [[flatMesh(1)]],
  createCompoundShape: [
    (s) => [
      [
        { halfExtents: V, position: V, rotation: V },
        { shape: s.shape, scale: V, quaternion: Q },
      ],
    ],
  ],
  createSdfShape: [[{ shape: 'torus' }], [{ shape: 'box', halfExtents: V }]],
  bakeSdfShape: [[TETRAHEDRON, { resolution: 8, onProgress() {} }]],
  loadSdfShape: [(s) => [s.keep(s.sim.bakeSdfShape(TETRAHEDRON, { resolution: 8 })).save()]],

  createChunkStructure: [[CHUNKS.slice(0, 2), SUPPORT]],
  loadChunkStructure: saveOf('structure'),
  createChunkMeshData: [[CHUNKS.slice(0, 1)]],
  createRemovalMutationBatch: [[1, ['a']]],
  ...each('createWallChunks createBuildingChunks', [WALL]),
  createTerrainSurface: [
    [{ ...LAYOUT, heights: HEIGHTS, origin: [-1, -1], spacing: [1, 1], detail: { levels: 1 } }],
  ],
  loadTerrainSurface: saveOf('surface'),
  createTerrainColliders: [[{ offset: V }]],
  createParticleWorld: [[{ gravity: [0, -9], bounds: BOUNDS }]],
  loadParticleWorld: saveOf('particles'),
  replayParticles: [(s) => [recordingOf(s.particles)]],

  createComponentCatalog: [[{}]],
  isComponentFieldActive: [[FIELD, { a: 'b' }]],
  parseLevel: [[JSON.stringify(LEVEL)], [utf8(LEVEL)]],
  serializeLevel: [[SMALL_LEVEL]],
  parseObject: [[JSON.stringify(OBJECT)], [utf8(OBJECT)]],
  serializeObject: [[OBJECT]],
  assetPath: [[PATH, ['.joyobject']]],
  createObjectInstance: [[OBJECT, PATH, 'one']],
  resolveObjectInstance: [[INSTANCE, OBJECT]],
  resolveLevelObjects: [[levelOf(INSTANCE), returning(utf8(OBJECT))]],
  createLevelDocument: [[SMALL_LEVEL], [utf8(LEVEL)]],
  createLevelRuntime: [
    [utf8(LEVEL), { ...REGISTRY, physics: { gravity: V } }],
    withComponents({
      physics: { shape: 'box', halfExtents: V, mass: 9 },
      vehicle: { engineForce: 9, wheels: [{ position: V, radius: 1 }] },
      joint: { type: 'slider', anchor: V, limits: [0, 1], motor: { speed: 1 } },
    }),
    withComponents({
      collider: {
        shape: 'compound',
        density: 9,
        parts: [{ shape: 'hull', points: boxCorners(1) }],
      },
      environment: { timeScale: 2 },
    }),
    withComponents({ character: { radius: 1 }, destructible: { size: [1, 2, 1], density: 9 } }),
  ],
  loadLevelRuntime: saveOf('runtime', REGISTRY),
  loadWorld: saveOf('game', REGISTRY),
  ...each('createWorld createEntityWorld', [{ entityTypes: { counter }, components: { counter } }]),
};

export const TABLE = { sim, ...PHYSICS, ...GAMEPLAY };

/** Makes the call, or reads or writes the property. */
function invoke(subject, member, values) {
  if (member.endsWith('=')) {
    [subject[member.slice(0, -1)]] = values;
    return undefined;
  }
  const value = subject[member];
  return typeof value === 'function' ? value.apply(subject, values) : value;
}

/** The table, flat. `prepare(scene)` builds what a call needs, and gives its arguments. */
export const CALLS = Object.entries(TABLE).flatMap(([kind, rows]) =>
  Object.entries(rows).flatMap(([member, lists]) =>
    lists.map((list, index) => {
      const part = list.on ?? kind;
      return {
        name: `${kind}.${member}`,
        label: `${kind}.${member}${lists.length > 1 ? ` #${index + 1}` : ''}`,
        part,
        prepare: (scene) => scene[part] && (typeof list === 'function' ? list(scene) : list),
        run: (scene, values) => invoke(scene[part], member, values),
      };
    }),
  ),
);
