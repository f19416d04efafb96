// All that the package exports. Importing it does nothing.
export type { Checkpoint, Stateful } from './core/checkpoint.js';
export type { Color, ColorMakers, LinearColor, SrgbColorMakers } from './core/color.js';
export type { ConfigField, ConfigSchema } from './core/config.js';
export { JoysimError, type JoysimErrorCode } from './core/error.js';
export type { TickHooks } from './core/hooks.js';
export type { LoadOptions } from './core/instance.js';
export type { FixedStepLoop } from './core/loop.js';
export type { JoysimMath } from './core/math.js';
export type { SeededRandom } from './core/random.js';
export type { Quat, QuatLike, Vec3, Vec3Like } from './core/vectors.js';
export type {
  BuildingOptions,
  Chunk,
  ChunkDefinition,
  ChunkSupportOptions,
  WallOptions,
} from './destruction/definitions.js';
export type { ChunkMesh, ChunkMeshData } from './destruction/mesh.js';
export type {
  ChunkChangeSet,
  ChunkDamageState,
  ChunkHit,
  ChunkStructure,
  ChunkSupportState,
  RadialDamage,
} from './destruction/structure.js';
export type { Environment } from './environment/environment.js';
export type { CelestialLight, EnvironmentFrame } from './environment/frame.js';
export type {
  EnvironmentOptions,
  FullEnvironmentOptions,
  WindOptions,
} from './environment/options.js';
export type { AssetReader } from './gameplay/asset-reader.js';
export type { EditGroup, LevelDocument } from './gameplay/document.js';
export type { DocumentListener } from './gameplay/document-listeners.js';
export type {
  Controller,
  IntentController,
  IntentSampler,
} from './gameplay/entities/controller.js';
export type { Entity } from './gameplay/entities/entity.js';
export type { EntityWorld, EntityWorldOptions } from './gameplay/entities/entity-world.js';
export {
  type Behaviour,
  type BehaviourFactory,
  type Component,
  type ComponentFactory,
  intentDriver,
  type System,
} from './gameplay/entities/hooks.js';
export type { ControlIntent, Intent } from './gameplay/entities/intent.js';
export type { EntityContacts, PresentedEntity } from './gameplay/entities/physical-entities.js';
export type { TransformChanges } from './gameplay/entities/transform.js';
export type {
  EntityDefinition,
  EntityInput,
  EntityTransform,
  JsonObject,
  JsonValue,
  LevelData,
  LevelInput,
} from './gameplay/level.js';
export type { CostGrid, GridField, GridRoute, GridSearch } from './gameplay/navigation.js';
export type { ObjectDocument, ObjectInput } from './gameplay/objects.js';
export type {
  LevelRuntime,
  LevelRuntimeOptions,
  World,
  WorldOptions,
  WorldUpdate,
} from './gameplay/runtime.js';
export type { ComponentCatalog } from './gameplay/schema.js';
export type {
  ComponentCatalogOptions,
  ComponentField,
  ComponentIssue,
  ComponentPreset,
  ComponentSchema,
} from './gameplay/schema-types.js';
export { type Joysim, loadJoysim } from './joysim.js';
export type { ParticleBatch } from './particles/batch.js';
export type {
  LinkOptions,
  LinkTuning,
  ParticleBounds,
  ParticleMaterialOptions,
  ParticleOptions,
  ParticleWallOptions,
  ParticleWorldOptions,
  PowderOptions,
  PressureOptions,
  Vec2,
  Vec2Like,
  ViscosityOptions,
} from './particles/options.js';
export type { ParticleNeighbours, ParticleWorld } from './particles/world.js';
export type { LinkState, ParticleState, RigidGroupOptions } from './particles/world-things.js';
export type { LinkBreak } from './particles/world-time.js';
export type { BodyOptions, Presence, Surface } from './physics/body-options.js';
export type { CharacterInput, CharacterOptions } from './physics/character-options.js';
export type { Body, Joint } from './physics/handles.js';
export type { HeightfieldOptions } from './physics/heightfield-options.js';
export type { JointMotor, JointOptions, JointSpring } from './physics/joint-options.js';
export type { AddedShape, MutationBatch } from './physics/mutations.js';
export type { Placement } from './physics/placement.js';
export type { Divergence } from './physics/recordings.js';
export type { BakeOptions, SdfPrimitive } from './physics/sdf.js';
export type { SdfShape, Shape } from './physics/shape.js';
export type { MeshData, PartOptions } from './physics/shape-makers.js';
export type { ShapeOptions } from './physics/shape-options.js';
export type { AttachStructureOptions } from './physics/structure-options.js';
export type { Transform } from './physics/transform.js';
export type {
  VehicleInput,
  VehicleOptions,
  VehicleTuning,
  WheelOptions,
} from './physics/vehicle-options.js';
export type { PhysicsWorld, RecordingOptions } from './physics/world.js';
export type { PhysicsBackend, ShapeHit } from './physics/world-backend.js';
export type { CharacterState } from './physics/world-characters.js';
export type {
  DebugLines,
  DebugOptions,
  SdfCollisionStatistics,
  StageTimings,
  WorldStatistics,
} from './physics/world-debug.js';
export type {
  ContactEvent,
  Contacts,
  JointEvent,
  PairEvent,
  PhysicsEvent,
} from './physics/world-events.js';
export type { JointState } from './physics/world-joints.js';
export type { PhysicsWorldOptions } from './physics/world-options.js';
export type {
  ClosestPointOptions,
  Hit,
  QueryOptions,
  RayResults,
} from './physics/world-queries.js';
export type { ChunkBody, ChunkBreak } from './physics/world-structures.js';
export type { AttachedTerrain } from './physics/world-terrain.js';
export type { WheelState } from './physics/world-vehicles.js';
export type { TerrainColliderOptions } from './terrain/collider-options.js';
export type { TerrainColliders, TerrainSyncReport } from './terrain/colliders.js';
export type {
  SelectedTile,
  TerrainSurface,
  TerrainTile,
  TileMesh,
  TileSelectionOptions,
} from './terrain/surface.js';
export type {
  Crater,
  TerrainDetail,
  TerrainLayout,
  TerrainSurfaceOptions,
} from './terrain/surface-options.js';
export type { TileKey } from './terrain/tile-key.js';
