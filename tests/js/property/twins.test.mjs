// Two worlds get the same random calls. One is left in peace. The other is stepped by real time,
// queried, led astray and restored, rewound, saved and loaded. They must never differ, and the native
// builds must replay both. JOYSIM_SEED and JOYSIM_RUNS search further.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { loadJoysim } from 'joysim';
import { assertParity } from '../parity/harness.mjs';
import { anyCall, CALLS, CHANGES, PRESENTATION, QUERIES } from './calls.mjs';
import { QuietGame, RestlessGame } from './game.mjs';
import * as any from './values.mjs';

const { JOYSIM_SEED = 1, JOYSIM_RUNS = 70 } = process.env;
const MOST_MARKS = 3;
const CREATIONS = Object.fromEntries(
  Object.entries(CHANGES).filter(([name]) => /^(create|attach)/.test(name)),
);
const EVENT_TYPES = [
  'contactStart',
  'contactEnd',
  'sensorEnter',
  'sensorExit',
  'jointOverload',
  'jointBreak',
];

const few = (arbitrary, maxLength) => fc.array(arbitrary, { maxLength, size: 'max' });
const anyHook = few(anyCall(CHANGES), 1);
const anyAdvance = fc.record({
  // Some are long enough for bodies to fall asleep.
  ticks: fc.oneof(
    { weight: 9, arbitrary: fc.integer({ min: 1, max: 12 }) },
    { weight: 1, arbitrary: fc.constant(45) },
  ),
  stepsPerFrame: any.between(0.3, 4),
  before: anyHook,
  after: anyHook,
});
const anyAction = fc.oneof(anyCall(CHANGES), anyCall(CHANGES), anyCall(QUERIES), anyAdvance);

/** What happens to the restless game alone. Each leaves it where it was. */
const DISTURBANCES = {
  look: [few(anyCall({ ...QUERIES, ...PRESENTATION }), 8), (run, calls) => run.look(calls)],
  mark: [fc.constant(null), (run) => run.mark()],
  detour: [few(anyAction, 8), (run, actions) => run.detour(actions)],
  rewind: [fc.nat(MOST_MARKS), (run, choice) => run.rewind(choice)],
  reload: [fc.option(fc.nat(MOST_MARKS), { freq: 2 }), (run, choice) => run.reload(choice)],
};
const anyDisturbance = fc.oneof(
  ...Object.entries(DISTURBANCES).map(([name, [value]]) => fc.tuple(fc.constant(name), value)),
);

const anyStory = fc.record({
  options: any.worldOptions,
  opening: few(anyCall(CREATIONS), 50),
  turns: few(
    fc.tuple(anyAction, fc.oneof(fc.constant(null), fc.constant(null), anyDisturbance)),
    120,
  ),
});

class Run {
  history = [];
  marks = [];

  constructor(sim, options, tally) {
    this.twin = new QuietGame(sim, options, tally);
    this.game = new RestlessGame(sim, options, tally);
  }

  perform(action) {
    const expected = this.twin.perform(action);
    assert.deepEqual(this.game.perform(action), expected);
    this.history.push({ action, expected });
  }

  look(calls) {
    for (const call of calls) {
      this.game.call(call);
    }
  }

  mark() {
    const oldest = this.marks.length === MOST_MARKS ? this.marks.shift() : undefined;
    this.marks.push({ ...this.game.mark(oldest), done: this.history.length });
    return this.marks.at(-1);
  }

  chosenMark(choice) {
    const mark = this.marks[choice % this.marks.length] ?? this.mark();
    assert.equal(this.game.world.hash(mark.checkpoint), mark.hash);
    return mark;
  }

  catchUpFrom({ done, hash }) {
    assert.equal(this.game.world.hash(), hash);
    for (const { action, expected } of this.history.slice(done)) {
      assert.deepEqual(this.game.perform(action), expected);
    }
  }

  detour(actions) {
    const mark = this.mark();
    for (const action of actions) {
      this.game.perform(action);
    }
    this.game.restore(mark);
  }

  rewind(choice) {
    const { handles, joints } = this.game;
    const mark = this.chosenMark(choice);
    this.game.restore(mark);
    this.catchUpFrom(mark);
    assert.deepEqual(
      [this.game.handles, this.game.joints],
      [handles, joints],
      'the same calls gave other handles',
    );
  }

  reload(choice) {
    const mark = choice === null ? this.mark() : this.chosenMark(choice);
    this.game.reload(mark, choice === null);
    this.dropMarks();
    this.catchUpFrom(mark);
  }

  dropMarks() {
    for (const { checkpoint } of this.marks.splice(0)) {
      checkpoint.dispose();
    }
  }
}

function play(sim, { options, opening, turns }, tally) {
  const run = new Run(sim, options, tally);
  try {
    for (const action of [
      ['createBody', { shape: 'plane', restitution: 1, contacts: true }],
      ...opening,
    ]) {
      run.perform(action);
    }
    for (const [action, disturbance] of turns) {
      run.perform(action);
      if (disturbance) {
        const [name, value] = disturbance;
        DISTURBANCES[name][1](run, value);
        tally(name, true);
        assert.equal(run.game.world.hash(), run.twin.world.hash(), `${name} left a trace`);
      }
    }
    // A save holds the events of the last call, so that call must be the same.
    run.game.world.tick();
    run.twin.world.tick();
    assert.deepEqual(run.game.world.save(), run.twin.world.save());
  } finally {
    run.dropMarks();
  }
}

test('no disturbance changes what a world does, in wasm or in a native build', async () => {
  const sim = await loadJoysim();
  const [accepted, refused] = [new Set(), new Set()];
  const tally = (name, isAccepted) => (isAccepted ? accepted : refused).add(name);
  const property = fc.property(anyStory, (story) => {
    const { heapBytes } = sim;
    assertParity(sim, (sim) => play(sim, story, tally));
    assert.equal(sim.heapBytes, heapBytes, 'memory has leaked');
  });
  fc.assert(property, { seed: Number(JOYSIM_SEED), numRuns: Number(JOYSIM_RUNS), unbiased: true });

  const missingFrom = (seen, table) => Object.keys(table).filter((name) => !seen.has(name));
  assert.deepEqual(missingFrom(accepted, { ...CALLS, ...DISTURBANCES }), [], 'never accepted');
  assert.deepEqual(
    missingFrom(refused, CHANGES),
    [
      'detachStructure',
      'structure.commit',
      'structure.reset',
      'colliders.clear',
      'removeJoint',
      'removeBody',
    ],
    'never refused',
  );
  assert.deepEqual(
    EVENT_TYPES.filter((type) => !accepted.has(type)),
    [],
    'never reported',
  );
});

test('every public member of a world takes part', async () => {
  const usedByTheTest = ['step', 'tick', 'hash', 'checkpoint', 'restore', 'save', 'dispose'];
  const usedByTheHarness = ['startRecording', 'stopRecording'];
  const internal = ['constructor', 'owner', 'heap', 'pointer', 'check'];
  const ownCalls = Object.keys(CALLS).filter((name) => !name.includes('.'));
  const known = [...ownCalls, ...usedByTheTest, ...usedByTheHarness, ...internal];
  const members = new Set();
  let layer = (await loadJoysim()).createPhysicsWorld();
  for (; layer !== Object.prototype; layer = Object.getPrototypeOf(layer)) {
    for (const name of Object.getOwnPropertyNames(layer)) {
      members.add(name);
    }
  }
  assert.deepEqual([...members].sort(), known.sort());
});
