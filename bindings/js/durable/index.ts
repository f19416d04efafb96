// All that joysim/durable exports. The stores are joysim/durable/sqlite, /postgres and /indexeddb.
export type { BodyChanges, BodyState } from './bodies.js';
export type { DurableDefinition, TickPolicy, TickTier } from './definition.js';
export type { DurableRuntimeOptions } from './level.js';
export { type DurableRunner, type RunnerOptions, runDurableWorlds } from './runner.js';
export type { Store } from './store.js';
export {
  type DurableOptions,
  type DurableWorlds,
  openDurableWorlds,
  type TickCallbacks,
  type TickResult,
  type Work,
  type WorkContext,
} from './worlds.js';
