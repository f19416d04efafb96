// All that the package exports. Importing it does nothing.
export type { Checkpoint, Stateful } from './core/checkpoint.js';
export { JoysimError, type JoysimErrorCode } from './core/error.js';
export type { TickHooks } from './core/hooks.js';
export type { LoadOptions } from './core/instance.js';
export type { JoysimMath } from './core/math.js';
export type { Quat, QuatLike, Vec3, Vec3Like } from './core/vectors.js';
export type {
  EntityDefinition,
  EntityInput,
  EntityTransform,
  JsonObject,
  JsonValue,
  LevelData,
  LevelInput,
} from './gameplay/level.js';
export type { LevelRuntime, LevelRuntimeOptions } from './gameplay/runtime.js';
export { type Joysim, loadJoysim } from './joysim.js';
export type {
  BodyOptions,
  Placement,
  Presence,
  ShapeOptions,
  Surface,
} from './physics/body-options.js';
export type { Body } from './physics/handles.js';
export type { Divergence } from './physics/recordings.js';
export type { Transform } from './physics/transform.js';
export type {
  VehicleInput,
  VehicleOptions,
  VehicleTuning,
  WheelOptions,
} from './physics/vehicle-options.js';
export type { PhysicsWorld, RecordingOptions } from './physics/world.js';
export type { PhysicsWorldOptions } from './physics/world-options.js';
export type { Hit, QueryOptions, RayResults } from './physics/world-queries.js';
export type { WheelState } from './physics/world-vehicles.js';
