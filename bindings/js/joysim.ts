import { JOY_SIMULATION_VERSION } from './abi.generated.js';
import {
  type ColorMakers,
  colorMakers,
  LinearColor,
  type SrgbColorMakers,
  srgbColorMakers,
} from './core/color.js';
import {
  type ConfigField,
  type ConfigSchema,
  configDocumentValues,
  configSchema,
  configValues,
} from './core/config.js';
import type { Heap } from './core/heap.js';
import { instantiate, type LoadOptions } from './core/instance.js';
import { FixedStepLoop } from './core/loop.js';
import { createMath, type JoysimMath } from './core/math.js';
import { createRandom, type SeededRandom } from './core/random.js';
import { loadStateful } from './core/stateful.js';
import {
  type BuildingOptions,
  type Chunk,
  type ChunkDefinition,
  type ChunkSupportOptions,
  generateChunks,
  type WallOptions,
} from './destruction/definitions.js';
import { type ChunkMeshData, copyMesh } from './destruction/mesh.js';
import { ChunkStructure, createStructure } from './destruction/structure.js';
import { createEnvironment, type Environment, loadEnvironment } from './environment/environment.js';
import type { EnvironmentOptions } from './environment/options.js';
import type { AssetReader } from './gameplay/asset-reader.js';
import { LevelDocument } from './gameplay/document.js';
import {
  createEntityWorld,
  type EntityWorld,
  type EntityWorldOptions,
} from './gameplay/entities/entity-world.js';
import { bytesOfData, bytesOfText, checkText } from './gameplay/json.js';
import {
  dataOfLevel,
  type EntityDefinition,
  type EntityInput,
  formatLevel,
  type LevelData,
  type LevelInput,
  withLevel,
} from './gameplay/level.js';
import {
  type CostGrid,
  type GridField,
  type GridRoute,
  type GridSearch,
  searchCostGrid,
  searchGrid,
  traceGridRoute,
} from './gameplay/navigation.js';
import {
  checkAssetPath,
  createInstance,
  formatObject,
  type ObjectDocument,
  type ObjectInput,
  resolveInstance,
  resolveLevel,
} from './gameplay/objects.js';
import {
  createLevelRuntime,
  createWorld,
  type LevelRuntime,
  type LevelRuntimeOptions,
  loadLevelRuntime,
  loadWorld,
  type World,
  type WorldOptions,
} from './gameplay/runtime.js';
import { builtInSchemas, ComponentCatalog, isFieldActive } from './gameplay/schema.js';
import type {
  ComponentCatalogOptions,
  ComponentField,
  ComponentSchema,
} from './gameplay/schema-types.js';
import type { ParticleWorldOptions } from './particles/options.js';
import { createParticleWorld, ParticleWorld } from './particles/world.js';
import { createRemovalBatch, type MutationBatch } from './physics/mutations.js';
import { type Divergence, diverge, replay } from './physics/recordings.js';
import { type BakeOptions, bakeSdf, createSdf, type SdfPrimitive } from './physics/sdf.js';
import { SdfShape, type Shape } from './physics/shape.js';
import {
  createCompound,
  createHull,
  createMesh,
  type MeshData,
  type PartOptions,
} from './physics/shape-makers.js';
import {
  createWorld as createPhysicsWorld,
  loadWorld as loadPhysicsWorld,
  type PhysicsWorld,
} from './physics/world.js';
import type { PhysicsWorldOptions } from './physics/world-options.js';
import type { TerrainColliderOptions } from './terrain/collider-options.js';
import { createColliders, type TerrainColliders } from './terrain/colliders.js';
import { createSurface, TerrainSurface } from './terrain/surface.js';
import type { TerrainSurfaceOptions } from './terrain/surface-options.js';

/** One instance of the simulation, with its own memory. Everything else is made from it. */
export class Joysim {
  readonly #heap: Heap;
  #math: JoysimMath | undefined;
  #color: SrgbColorMakers | undefined;
  #linearColor: ColorMakers<LinearColor> | undefined;

  /** @internal */
  constructor(heap: Heap) {
    this.#heap = heap;
  }

  /** @internal */
  get heap(): Heap {
    return this.#heap;
  }

  /** Rises whenever the same inputs give other bits. Peers must agree on it. */
  get simulationVersion(): number {
    return JOY_SIMULATION_VERSION;
  }

  /** Bytes that the C heap has handed out right now. */
  get heapBytes(): number {
    return this.#heap.c.joy_heap_bytes();
  }

  /** The same bits on every host, unlike Math.sin and its kin. */
  get math(): JoysimMath {
    this.#math ??= createMath(this.#heap);
    return this.#math;
  }

  /** Makes sRGB colours. */
  get Color(): SrgbColorMakers {
    this.#color ??= srgbColorMakers(this.#heap);
    return this.#color;
  }

  /** Makes colours in linear light. */
  get LinearColor(): ColorMakers<LinearColor> {
    this.#linearColor ??= colorMakers(this.#heap, LinearColor);
    return this.#linearColor;
  }

  /** A rate that is not finite or not above 0 counts as 60. The most is a million. */
  createFixedStepLoop(updatesPerSecond = 60): FixedStepLoop {
    return new FixedStepLoop(this.#heap, updatesPerSecond);
  }

  /** Each field's override, or else its default. Nothing is clamped or snapped. */
  createConfigValues<Key extends string>(
    fields: readonly ConfigField<Key>[],
    overrides: Partial<Record<NoInfer<Key>, number>> = {},
  ): Record<Key, number> {
    return configValues(this.#heap, fields, overrides) as Record<Key, number>;
  }

  /** The same, from a parsed `{ "version": 1, "values": {...} }`, which may also have `$schema`. */
  createConfigDocumentValues<Key extends string>(
    fields: readonly ConfigField<Key>[],
    document: unknown,
  ): Record<Key, number> {
    return configDocumentValues(this.#heap, fields, document) as Record<Key, number>;
  }

  /** A JSON Schema for such a document. */
  createConfigSchema(fields: readonly ConfigField[]): ConfigSchema {
    return configSchema(this.#heap, fields);
  }

  /**
   * The cheapest route to each cell within the budget, in the order of settling: by cost, and then
   * by which was queued first. If a callback throws, so does this, with the same value.
   */
  searchGrid<Cell>(search: GridSearch<Cell>): Map<Cell, GridRoute<Cell>> {
    return searchGrid(this.#heap, search);
  }

  /** The routes and order that searchGrid would give, much sooner and with no callbacks. */
  searchCostGrid(grid: CostGrid): GridField {
    return searchCostGrid(this.#heap, grid);
  }

  /** The cells from the start to `target`, both included. Empty if the target was not reached. */
  traceGridRoute<Cell>(routes: ReadonlyMap<Cell, GridRoute<Cell>>, target: Cell): Cell[];
  traceGridRoute(routes: GridField, target: number): number[];
  traceGridRoute(routes: unknown, target: unknown): unknown[] {
    return traceGridRoute(routes, target);
  }

  /** The seed is any whole number, and counts modulo 2^32. */
  createSeededRandom(seed: number): SeededRandom {
    return createRandom(this.#heap, seed);
  }

  /** A clock for the sun, the sky and the wind. */
  createEnvironment(options: EnvironmentOptions = {}): Environment {
    return createEnvironment(this.#heap, options);
  }

  /** Opens what environment.save() gave. */
  loadEnvironment(saved: Uint8Array): Environment {
    return loadEnvironment(this.#heap, saved);
  }

  /** Rigid bodies, in metres, kilograms and seconds, with Y up. */
  createPhysicsWorld(options: PhysicsWorldOptions = {}): PhysicsWorld {
    return createPhysicsWorld(this.#heap, options);
  }

  /** Opens what world.save() gave. Keeps slots, keys and every order; handles are new. */
  loadPhysicsWorld(saved: Uint8Array): PhysicsWorld {
    return loadPhysicsWorld(this.#heap, saved);
  }

  /**
   * Runs a recording to its end and returns the world. Throws 'invalid-save' if a recorded hash
   * differs.
   *
   * A recording from another `simulationVersion` runs with its hashes unchecked, and nothing here
   * says so: the world may well end elsewhere than the recorded one did. If that matters, store the
   * version beside the recording, or use `joysim replay`, which reports it.
   */
  replay(recording: Uint8Array): PhysicsWorld {
    return replay(this.#heap, recording);
  }

  /** Where two recordings first part, or null if they never do. */
  diverge(a: Uint8Array, b: Uint8Array): Divergence | null {
    return diverge(this.#heap, a, b);
  }

  /** The convex hull of up to 2^20 points, given as x, y, z, x, y, z... Any body may have it. */
  createHullShape(points: ArrayLike<number>): Shape {
    return createHull(this.#heap, points);
  }

  /** Up to 2^22 triangles, solid from both sides, for fixed and kinematic bodies. */
  createMeshShape(mesh: MeshData): Shape {
    return createMesh(this.#heap, mesh);
  }

  /**
   * Up to 65,536 boxes, spheres, capsules, cylinders and hulls as one shape. Any body may have it.
   */
  createCompoundShape(parts: readonly PartOptions[]): Shape {
    return createCompound(this.#heap, parts);
  }

  /** An exact field. Any body may have it. */
  createSdfShape(primitive: SdfPrimitive): SdfShape {
    return createSdf(this.#heap, primitive);
  }

  /**
   * The solid that up to 2^20 triangles enclose, as a shape that any body may have. The mesh may
   * have holes, flipped triangles and parts that overlap.
   */
  bakeSdfShape(mesh: MeshData, options: BakeOptions = {}): SdfShape {
    return bakeSdf(this.#heap, mesh, options);
  }

  /** From what `shape.save()` or `joysim bake` gave. */
  loadSdfShape(saved: Uint8Array): SdfShape {
    return loadStateful(this.#heap, saved, this.#heap.c.joy_shape_load_sdf, SdfShape);
  }

  /** Up to 2^20 chunks, which are copied. Without `support` nothing ever falls. */
  createChunkStructure(
    chunks: readonly ChunkDefinition[],
    support?: ChunkSupportOptions | null,
  ): ChunkStructure {
    return createStructure(this.#heap, chunks, support);
  }

  /** Opens what structure.save() gave. */
  loadChunkStructure(saved: Uint8Array): ChunkStructure {
    return loadStateful(this.#heap, saved, this.#heap.c.joy_structure_load, ChunkStructure);
  }

  /** The mesh that a structure of these chunks would have, in arrays of your own. */
  createChunkMeshData(chunks: readonly ChunkDefinition[]): ChunkMeshData {
    const structure = createStructure(this.#heap, chunks);
    try {
      return copyMesh(structure.mesh);
    } finally {
      structure.dispose();
    }
  }

  /** A batch for `applyMutations`. Give it a change set's revision and the ids of `removed`. */
  createRemovalMutationBatch(sequence: number, ids: readonly string[]): Required<MutationBatch> {
    return createRemovalBatch(this.#heap, sequence, ids);
  }

  /** The chunks of a wall along X that stands on y = 0. Ids are 'NAME:COLUMN:ROW'. */
  createWallChunks(options: WallOptions = {}): Chunk[] {
    return generateChunks(this.#heap, options, true);
  }

  /** The chunks of four walls, and perhaps floors. Ids are 'NAME:PART:COLUMN:ROW'. */
  createBuildingChunks(options: BuildingOptions = {}): Chunk[] {
    return generateChunks(this.#heap, options, false);
  }

  /** Up to 2^25 heights, which are copied. */
  createTerrainSurface(options: TerrainSurfaceOptions): TerrainSurface {
    return createSurface(this.#heap, options);
  }

  /** Opens what surface.save() gave. */
  loadTerrainSurface(saved: Uint8Array): TerrainSurface {
    return loadStateful(this.#heap, saved, this.#heap.c.joy_terrain_load, TerrainSurface);
  }

  /** They make no bodies until their first `sync` with a world and a surface. */
  createTerrainColliders(options: TerrainColliderOptions = {}): TerrainColliders {
    return createColliders(this.#heap, options);
  }

  /** Discs in a plane, in any units. It is apart from every PhysicsWorld. */
  createParticleWorld(options: ParticleWorldOptions = {}): ParticleWorld {
    return createParticleWorld(this.#heap, options);
  }

  /** Opens what a particle world's save() gave. Slots are kept; handles are new. */
  loadParticleWorld(saved: Uint8Array): ParticleWorld {
    return loadStateful(this.#heap, saved, this.#heap.c.joy_particles_load, ParticleWorld);
  }

  /** As `replay`, for the recording of a particle world. */
  replayParticles(recording: Uint8Array): ParticleWorld {
    const { c } = this.#heap;
    return loadStateful(
      this.#heap,
      recording,
      (bytes, size, result, error) => c.joy_particles_replay(bytes, size, result, 0, error),
      ParticleWorld,
      'recording',
    );
  }

  /** The schemas by which an editor shows, checks and creates components. */
  createComponentCatalog(options: ComponentCatalogOptions = {}): ComponentCatalog {
    return new ComponentCatalog(this.#heap, options);
  }

  /** Fresh copies of the schemas of `physics` and `vehicle`. */
  builtInComponentSchemas(): ComponentSchema[] {
    return builtInSchemas(this.#heap);
  }

  /** Whether the record meets the field's `when`. A default does not count as given. */
  isComponentFieldActive(field: ComponentField, record: unknown): boolean {
    return isFieldActive(this.#heap, field, record);
  }

  /** Validates a .joylevel and fills in its defaults. */
  parseLevel(text: string | Uint8Array): LevelData {
    const heap = this.#heap;
    return withLevel(heap, checkText(text, 'text'), (level) => dataOfLevel(heap, level));
  }

  /** Validates a level and writes it as a .joylevel, with every default filled in. */
  serializeLevel(level: LevelInput): string {
    return formatLevel(this.#heap, bytesOfData(level, 'level'));
  }

  /** Validates a .joyobject and fills in its defaults. */
  parseObject(text: string | Uint8Array): ObjectDocument {
    return JSON.parse(formatObject(this.#heap, bytesOfText(text, 'text')));
  }

  /** Validates an object and writes it as a .joyobject, with every default filled in. */
  serializeObject(object: ObjectInput): string {
    return formatObject(this.#heap, bytesOfData(object, 'object'));
  }

  /**
   * Returns the path if it stays inside assets/ on every system and, unless there are none, ends in
   * one of the extensions (lower case, with the dot). Reads no file.
   */
  assetPath(path: string, extensions: readonly string[] = []): string {
    return checkAssetPath(this.#heap, path, extensions);
  }

  /** A new entity that links to the object at `path`, with the object's name and transform. */
  createObjectInstance(object: ObjectInput, path: string, id: string): EntityDefinition {
    return createInstance(this.#heap, object, path, id);
  }

  /**
   * The unlinked entity that an instance stands for: its own id, name and transform, and the
   * object's type, tags and components under its overrides.
   */
  resolveObjectInstance(instance: EntityInput, object: ObjectInput): EntityDefinition {
    return resolveInstance(this.#heap, instance, object);
  }

  /**
   * A copy of the level with every instance resolved. `read` is called once for each asset path.
   * What it throws becomes the `cause` of an 'invalid-document'.
   */
  resolveLevelObjects(level: LevelInput, read: AssetReader): LevelData {
    return resolveLevel(this.#heap, level, read);
  }

  /** Opens a level for editing. Only text keeps 1.0, 64-bit integers and the order of all keys. */
  createLevelDocument(level: LevelInput | string | Uint8Array): LevelDocument {
    return new LevelDocument(this.#heap, level);
  }

  /** Starts a level, given as data or as a file's text. The runtime keeps no reference to it. */
  createLevelRuntime(
    level: LevelInput | string | Uint8Array,
    options: LevelRuntimeOptions = {},
  ): LevelRuntime {
    return createLevelRuntime(this.#heap, level, options);
  }

  /**
   * Opens what runtime.save() gave. Pass the options that it was made with: their factories make
   * each behaviour and component again, and `restore` runs in place of onSpawn and onAttach.
   * `physics` and `seed` come from the save.
   */
  loadLevelRuntime(saved: Uint8Array, options: LevelRuntimeOptions = {}): LevelRuntime {
    return loadLevelRuntime(this.#heap, saved, options);
  }

  /** Entities and physics, for a game that makes its bodies itself. */
  createWorld(options: WorldOptions = {}): World {
    return createWorld(this.#heap, options);
  }

  /** As loadLevelRuntime, for a World's save. */
  loadWorld(saved: Uint8Array, options: WorldOptions = {}): World {
    return loadWorld(this.#heap, saved, options);
  }

  /** Entities without physics. */
  createEntityWorld(options: EntityWorldOptions = {}): EntityWorld {
    return createEntityWorld(this.#heap, options);
  }
}

/** Each call gives an isolated instance. A module compiled from a URL or a path is cached. */
export async function loadJoysim(options?: LoadOptions): Promise<Joysim> {
  return new Joysim(await instantiate(options));
}
