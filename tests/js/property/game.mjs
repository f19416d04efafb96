// A world and the handles that it has issued, so that a call can be made alike in two worlds.
import assert from 'node:assert/strict';
import { JoysimError } from 'joysim';
import { CALLS, CHANGES } from './calls.mjs';

/** Picks from here up take any handle ever issued, stale ones too. */
const FIRST_CARELESS_PICK = 90;

export class Game {
  handles = [];

  /** `tally(name, isAccepted)` hears of every call. */
  constructor(world, tally) {
    this.world = world;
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
    const pool = choice < FIRST_CARELESS_PICK && suitable.length > 0 ? suitable : handles;
    return pool[choice % pool.length] ?? 0;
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
      this.advance(action, { beforeTick: hook(action.before), afterTick: hook(action.after) });
    }
    return { outcomes, hash: this.world.hash() };
  }

  advance({ ticks }, { beforeTick, afterTick }) {
    for (let i = 0; i < ticks; i++) {
      const tick = this.world.tickCount;
      beforeTick(tick);
      this.world.tick();
      afterTick(tick);
    }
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
    const { world, handles } = this;
    return {
      checkpoint: world.checkpoint(old?.checkpoint),
      hash: world.hash(),
      handles: [...handles],
      slots: handles.map((body) => world.slotOf(body)),
    };
  }

  restore({ checkpoint, handles }) {
    this.world.restore(checkpoint);
    this.handles = [...handles];
  }

  /** Goes on in a copy of the marked state, opened in `sim`. Dead handles become foreign ones. */
  reload({ checkpoint, handles, slots }, sim, isNow) {
    const saved = this.world.save(isNow ? undefined : checkpoint);
    this.world.dispose();
    const world = sim.loadPhysicsWorld(saved);
    const bySlot = new Map(world.bodies().map((body) => [world.slotOf(body), body]));
    this.handles = handles.map((body, index) => bySlot.get(slots[index]) ?? body);
    this.world = world;
  }
}
