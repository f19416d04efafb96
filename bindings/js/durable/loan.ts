// The world and the runtime as a callback gets them: for a while, and without control of time.
import { JoysimError } from '../core/error.js';
import { Owner } from '../core/owner.js';
import type { LevelRuntime, PhysicsWorld } from '../index.js';

type WorldClass = new (owner: Owner) => PhysicsWorld;

const WITHHELD = ['step', 'tick', 'restore', 'dispose', 'startRecording', 'stopRecording'];
/** A load would not repeat these. */
const SET_UP_CALLS = ['addSystem', 'removeSystem', 'registerEntityType', 'registerComponent'];
const lentClasses = new WeakMap<object, WorldClass>();

const RUNTIME_REFUSALS = new Map<unknown, () => never>([
  ...WITHHELD.map((name) => [name, refusal(name)] as const),
  ...SET_UP_CALLS.map(
    (name) => [name, refusal(name, '; use the `runtime` option of openDurableWorlds')] as const,
  ),
]);

function refusal(name: string, advice = ''): () => never {
  return () => {
    throw new JoysimError('busy', `${name} cannot be called inside a durable call${advice}`);
  };
}

/** The class is the instance's own, which this bundle cannot import. */
function lentClassOf(world: PhysicsWorld): WorldClass {
  const Base = world.constructor as WorldClass;
  let Lent = lentClasses.get(Base);
  if (!Lent) {
    Lent = class extends Base {};
    Object.assign(
      Lent.prototype,
      Object.fromEntries(WITHHELD.map((name) => [name, refusal(name)])),
    );
    lentClasses.set(Base, Lent);
  }
  return Lent;
}

function lendRuntime(runtime: LevelRuntime, world: PhysicsWorld, owner: Owner): LevelRuntime {
  return new Proxy(runtime, {
    get(_, name) {
      if (name === 'then') {
        return undefined; // a promise that is given it asks for this
      }
      owner.checkLive();
      const value: unknown = name === 'physics' ? world : Reflect.get(runtime, name);
      if (typeof value !== 'function') {
        return value;
      }
      const method = RUNTIME_REFUSALS.get(name) ?? value;
      return (...values: unknown[]) => {
        owner.checkLive();
        return method.apply(runtime, values);
      };
    },
  });
}

function keep(): void {}

/** @internal */
export class Loan {
  readonly world: PhysicsWorld;
  readonly runtime: LevelRuntime | null;
  readonly #owner: Owner;

  constructor(world: PhysicsWorld, worldOwner: Owner, runtime: LevelRuntime | null) {
    this.#owner = new Owner(worldOwner.heap, 'world of a durable call', worldOwner.pointer, keep);
    this.world = new (lentClassOf(world))(this.#owner);
    this.runtime = runtime && lendRuntime(runtime, this.world, this.#owner);
  }

  revoke(): void {
    this.#owner.forget();
  }
}
