// A world and the handles that it has issued, so that a call can be made alike in two worlds.
import assert from 'node:assert/strict';
import { JoysimError } from 'joysim';
import { CALLS, CHANGES } from './calls.mjs';

/** Picks from here up take any handle ever issued, stale ones too. */
const FIRST_CARELESS_PICK = 90;

function choose(choice, suitable, all) {
  const pool = choice < FIRST_CARELESS_PICK && suitable.length > 0 ? suitable : all;
  return pool[choice % pool.length] ?? 0;
}

const TOWER = [0, 1, 2, 3].map((floor) => {
  const center = [0, 0.25 + floor / 2, 0];
  return { id: `${floor}`, center, size: [1, 0.5, 1], material: 'brick', hitPoints: 10 };
});

const GROUND = {
  heights: Array.from({ length: 25 }, (_, i) => (i % 3) / 8),
  tileCells: 2,
  levels: 2,
  origin: [-3, -3],
  spacing: [1.5, 1.5],
  streamed: true,
};
const TILES = [0, 1, 2, 3].map((i) => ({ level: 0, x: i >> 1, z: i & 1 }));

export class Game {
  handles = [];
  joints = [];

  /** `tally(name, isAccepted)` hears of every call. */
  constructor(sim, options, tally) {
    this.sim = sim;
    this.world = sim.createPhysicsWorld(options);
    this.tally = tally;
  }

  add(handle) {
    return this.handles.push(handle) - 1;
  }

  /** A body's place in the order of creation, which is the same in every world. */
  numberOf(handle) {
    assert.ok(
      !handle || this.handles.includes(handle),
      'the world names a body that it never made',
    );
    return handle ? this.handles.indexOf(handle) : null;
  }

  pick(choice, suits = () => true) {
    const { world, handles } = this;
    const suitable = handles.filter((body) => world.containsBody(body) && suits(world, body));
    const stale = handles.filter((body) => !world.containsBody(body));
    return choose(choice, suitable, choice % 2 && stale.length > 0 ? stale : handles);
  }

  pickJoint(choice) {
    return choose(choice, this.world.joints(), this.joints);
  }

  /** Uses options whose `shape` may be [maker, argument], and disposes of the Shape at once. */
  withShape(options, use) {
    const shapes = [];
    const realise = (given) => {
      if (!Array.isArray(given.shape)) {
        return given;
      }
      const [maker, argument] = given.shape;
      // Only a bake takes the options.
      shapes.push(
        this.sim[maker](maker === 'createCompoundShape' ? argument.map(realise) : argument, {
          resolution: 8,
        }),
      );
      return { ...given, shape: shapes.at(-1) };
    };
    try {
      return use(realise(options));
    } finally {
      for (const shape of shapes) {
        shape.dispose();
      }
    }
  }

  /** Uses an attached structure, or a new one if `choice` is null or careless. Keeps none. */
  withStructure(choice, use) {
    const support = { groundHeight: 0, maximumCantileverDistance: 0 };
    const attached = this.world.structures();
    const fresh = this.sim.createChunkStructure(TOWER, support);
    try {
      return use(choice === null ? fresh : choose(choice, attached, [fresh]));
    } finally {
      for (const structure of [fresh, ...attached]) {
        structure.dispose();
      }
    }
  }

  /** As withStructure. A new terrain's colliders have these options. */
  withTerrain(choice, options, use) {
    const colliders = this.sim.createTerrainColliders(options);
    const attached = this.world.terrains();
    const fresh = { surface: this.sim.createTerrainSurface(GROUND), colliders };
    try {
      for (const tile of TILES.slice(1)) {
        fresh.surface.loadTile(tile);
      }
      return use(choice === null ? fresh : choose(choice, attached, [fresh]));
    } finally {
      for (const { surface } of [fresh, ...attached]) {
        surface.dispose();
      }
    }
  }

  /** Numbers the bodies that structures and terrains have made, and no others. */
  #adoptBodies() {
    const { world, handles } = this;
    const strangers = world.bodies().filter((body) => !handles.includes(body));
    if (strangers.length > 0) {
      const tiles = this.withTerrain(null, {}, () =>
        world.terrains().flatMap(({ colliders }) => TILES.map((tile) => colliders.body(tile))),
      );
      this.withStructure(null, () =>
        handles.push(...strangers.filter((b) => tiles.includes(b) || world.chunkOfBody(b))),
      );
    }
  }

  /** The events and contacts on show. A loaded copy has other handles for what has gone. */
  news() {
    this.#adoptBodies();
    const { world, joints } = this;
    const name = (body) => (world.containsBody(body) ? this.numberOf(body) : 'gone');
    const events = world.events.map(({ a, b, joint, ...rest }) =>
      joint
        ? { ...rest, joint: world.containsJoint(joint) ? joints.indexOf(joint) : 'gone' }
        : { ...rest, a: name(a), b: name(b) },
    );
    const contacts = world
      .bodies()
      .map((body) => Object.values(world.contactsOf(body)).map((list) => list.map(name)));
    return { events, contacts };
  }

  /** Gives `{ value }`, or `{ code, path }` if the call is refused. */
  call([name, ...values]) {
    const before = this.world.hash();
    let outcome;
    try {
      outcome = { value: CALLS[name].run(this, ...values) };
    } catch (error) {
      if (!(error instanceof JoysimError)) {
        throw error;
      }
      assert.ok(['invalid-argument', 'unknown-handle', 'conflict'].includes(error.code), error);
      outcome = { code: error.code, path: error.path };
    }
    this.#adoptBodies();
    if (outcome.code || !(name in CHANGES)) {
      assert.equal(this.world.hash(), before, `${name} changed the world`);
    }
    this.tally(name, !outcome.code);
    return outcome;
  }

  /**
   * Makes one call, or runs `{ ticks, before, after }`: that many steps with those calls around each.
   * Gives all the outcomes and the hash.
   */
  perform(action) {
    const outcomes = [];
    if (Array.isArray(action)) {
      outcomes.push(this.call(action));
    } else {
      const hook = (calls) => (tick) =>
        outcomes.push(tick, ...calls.map((call) => this.call(call)));
      const afterTick = (tick) => {
        outcomes.push(this.news());
        hook(action.after)(tick);
      };
      this.advance(action, { beforeTick: hook(action.before), afterTick });
    }
    return { outcomes, hash: this.world.hash() };
  }
}

/** A game that only ticks, and holds its world to ending each contact that it starts, once. */
export class QuietGame extends Game {
  #open = new Set();

  advance({ ticks }, { beforeTick, afterTick }) {
    for (let i = 0; i < ticks; i++) {
      const tick = this.world.tickCount;
      beforeTick(tick);
      const bodies = this.world.bodies();
      this.world.tick();
      this.#audit(bodies.filter((body) => !this.world.containsBody(body)));
      afterTick(tick);
    }
  }

  /** The contacts of the chunks and debris that this step has `taken` end in the next. */
  #audit(taken) {
    const { world } = this;
    for (const { type } of world.events) {
      this.tally(type, true);
    }
    for (const { type, a, b } of world.events.filter(({ joint }) => !joint)) {
      const pair = type.startsWith('sensor') ? `${a} ${b} sensed` : [a, b].sort().join(' ');
      const isStart = type === 'contactStart' || type === 'sensorEnter';
      assert.notEqual(this.#open.has(pair), isStart, `${type} is out of turn`);
      this.#open[isStart ? 'add' : 'delete'](pair);
    }
    for (const pair of this.#open) {
      const [a, b] = pair.split(' ').map(Number);
      const lists = (body, other) => world.contactsOf(body).touching.includes(other);
      assert.ok(
        lists(a, b) || lists(b, a) || taken.includes(a) || taken.includes(b),
        'a contact has gone with no event',
      );
    }
    assert.ok(world.poses.every(Number.isFinite), 'a pose is not finite');
  }
}

/** A game that steps by real time, with hooks, and can go back or move to a loaded copy. */
export class RestlessGame extends Game {
  advance({ ticks, stepsPerFrame }, hooks) {
    for (let left = ticks; left > 0; ) {
      // The accumulator holds less than a step, so this much time cannot run too many.
      left -= this.world.step(Math.min(stepsPerFrame, 0.9 * left) * this.world.fixedStep, hooks);
    }
  }

  /** A checkpoint, with what the game itself must remember. It takes over `old`'s memory. */
  mark(old) {
    const { world, handles, joints } = this;
    const liveJoints = world.joints();
    return {
      checkpoint: world.checkpoint(old?.checkpoint),
      hash: world.hash(),
      handles: [...handles],
      slots: handles.map((body) => world.slotOf(body)),
      joints: [...joints],
      jointPlaces: joints.map((joint) => liveJoints.indexOf(joint)),
    };
  }

  restore({ checkpoint, handles, joints }) {
    this.world.restore(checkpoint);
    this.handles = [...handles];
    this.joints = [...joints];
  }

  /** Goes on in a copy of the marked state. Dead handles become foreign ones. */
  reload({ checkpoint, handles, slots, joints, jointPlaces }, isNow) {
    const saved = this.world.save(isNow ? undefined : checkpoint);
    this.world.dispose();
    const world = this.sim.loadPhysicsWorld(saved);
    const bySlot = new Map(world.bodies().map((body) => [world.slotOf(body), body]));
    this.handles = handles.map((body, index) => bySlot.get(slots[index]) ?? body);
    this.joints = joints.map((joint, index) => world.joints()[jointPlaces[index]] ?? joint);
    this.world = world;
  }
}
