import assert from 'node:assert/strict';
import test from 'node:test';
import { loadJoysim } from 'joysim';
import { addGround, assertNear, assertRefused, UNDAMPED } from '../support.mjs';

const sim = await loadJoysim();
const weightless = () => sim.createPhysicsWorld({ gravity: [0, 0, 0] });
const typesOf = (events) => events.map(({ type }) => type);
const range = (count) => Array.from({ length: count }, (_, i) => i);

/** Balls that land in steps of their own, in the order of their keys. */
function rain(count) {
  const world = sim.createPhysicsWorld();
  const ground = addGround(world);
  const balls = range(count).map((key) =>
    world.createBody({
      shape: 'sphere',
      mass: 1,
      position: [2 * key, 0.7 + 0.2 * key, 0],
      contacts: true,
      key,
    }),
  );
  return { world, ground, balls };
}

/** Runs 60 steps, in which an event of each type happens. */
function withEveryEvent() {
  const world = sim.createPhysicsWorld();
  world.createBody({ shape: 'plane', restitution: 1 });
  world.createBody({ sensor: true, halfExtents: [1, 0.05, 1], position: [0, 1.2, 0], key: 1 });
  world.createBody({
    shape: 'sphere',
    radius: 0.1,
    mass: 1,
    restitution: 0.6,
    position: [0, 2, 0],
    contacts: true,
    key: 2 ** 52,
  });
  const [bodyB, other] = [5, 8].map((x) => world.createBody({ mass: 10, position: [x, 9, 0] }));
  world.createJoint({ type: 'ball', bodyB, breakForce: 50, key: 3 });
  world.createJoint({ type: 'ball', bodyB: other, overloadForce: 50 });
  world.tick(60);
  return world;
}

test('a 2 kg ball that hits a wall at 5 m/s reports where, how fast and how hard', () => {
  const world = weightless();
  const wall = world.createBody({ halfExtents: [0.5, 5, 5], position: [3, 0, 0], key: 7 });
  const ball = world.createBody({
    shape: 'sphere',
    mass: 2,
    position: [0, 1, 2],
    velocity: [5, 0, 0],
    contacts: true,
    ...UNDAMPED,
  });
  world.tick(60);
  const [{ point, normal, speed, impulse, tick, ...pair }] = world.events;
  const isWallFirst = pair.a === wall;
  assert.deepEqual(
    pair,
    isWallFirst
      ? { type: 'contactStart', a: wall, b: ball, keyA: 7, keyB: null }
      : { type: 'contactStart', a: ball, b: wall, keyA: null, keyB: 7 },
  );
  assertNear([...point, ...normal], [2.5, 1, 2, isWallFirst ? -1 : 1, 0, 0], 0.02);
  assertNear([speed / 5, impulse / 10], [1, 1], 0.05);
  assertNear(tick, (2 / 5) * 60, 1);
});

test('each type of event has its own fields, and readEvent gives the same values', () => {
  const world = withEveryEvent();
  const pair = 'type tick a b keyA keyB';
  const joint = 'type tick joint key force';
  assert.deepEqual(
    Object.fromEntries(world.events.map((event) => [event.type, Object.keys(event).join(' ')])),
    {
      contactStart: `${pair} point normal speed impulse`,
      contactEnd: pair,
      sensorEnter: pair,
      sensorExit: pair,
      jointOverload: joint,
      jointBreak: joint,
    },
  );
  const { keyA, keyB } = world.events.find(({ type }) => type === 'sensorEnter');
  assert.deepEqual([keyA, keyB], [1, 2 ** 52]);

  const point = new Float32Array(3);
  const out = { point };
  assert.equal(world.eventCount, world.events.length);
  for (const [index, event] of world.events.entries()) {
    assert.equal(world.readEvent(index, out), out);
    assert.equal(out.point, point);
    const read = { ...out, point: [...point] };
    assert.deepEqual({ ...read, ...event }, read);
  }
  const last = structuredClone(out);
  assert.deepEqual(
    [world.readEvent(world.eventCount, out), world.readEvent(2 ** 32 - 1, out), out],
    [null, null, last],
  );
  for (const index of [-1, 0.5, Number.NaN, '0', 2 ** 32, undefined]) {
    assertRefused(() => world.readEvent(index, out), 'index');
  }
  for (const wrong of [undefined, null, 1, [], { point: 1 }, { normal: new Float32Array(2) }]) {
    assertRefused(() => world.readEvent(0, wrong), 'out');
  }
});

test('events are one frozen array until a step, a restore or a shift replaces them', () => {
  const { world, balls } = rain(3);
  const start = world.checkpoint();
  world.tick(60);
  const [{ events }, landed] = [world, world.checkpoint()];
  world.removeBody(balls[0]);
  assert.equal(world.events, events);
  assert.deepEqual([events.length, Object.isFrozen(events)], [3, true]);

  world.shiftOrigin([0, 8, 0]);
  assertNear([events[0].point[1], world.events[0].point[1]], [0, -8], 0.02);
  world.restore(start);
  assert.deepEqual(world.events, []);
  world.restore(landed);
  assert.deepEqual(world.events, events);
  assert.equal(world.step(0), 0);
  assert.deepEqual(world.events, []);
});

test("a level runtime's steps replace its world's events", () => {
  const runtime = sim.createLevelRuntime({ version: 1, name: 'empty', entities: [] });
  const { physics } = runtime;
  physics.createBody({ sensor: true });
  physics.createBody();
  assert.deepEqual(physics.events, []);
  runtime.tick();
  assert.deepEqual(typesOf(physics.events), ['sensorEnter']);
  runtime.step(0.02);
  assert.deepEqual(physics.events, []);
});

test('afterTick sees its own step, beforeTick sees nothing, and the caller sees it all', () => {
  const { world } = rain(5);
  const [heard, kept] = [[], []];
  const hooks = {
    beforeTick: () => assert.deepEqual([world.events, world.eventCount], [[], 0]),
    afterTick(tick) {
      assert.ok(world.events.every((event) => event.tick === tick));
      heard.push(...world.events);
    },
  };
  for (let frame = 0; frame < 12; frame++) {
    world.step(0.08, hooks);
    kept.push(...world.events);
  }
  assert.deepEqual(
    heard.map(({ keyA, keyB }) => keyA ?? keyB),
    range(5),
  );
  assert.deepEqual(kept, heard);
});

test('contactsOf lists what touches, what came and what went', () => {
  const {
    world,
    ground,
    balls: [ball],
  } = rain(1);
  const lists = (touching, started, ended) => ({ touching, started, ended });
  world.tick(30);
  assert.deepEqual(world.contactsOf(ball), lists([ground], [ground], []));
  assert.deepEqual(world.contactsOf(ground), lists([], [], []));
  world.tick();
  assert.deepEqual(world.contactsOf(ball), lists([ground], [], []));
  world.removeBody(ground);
  world.tick();
  assert.deepEqual(world.contactsOf(ball), lists([], [], [ground]));
});

test('20 bodies can be pushed, queried and removed while an overlap is walked', () => {
  const world = weightless();
  const crates = range(20).map((i) =>
    world.createBody({ mass: 2, position: [2 * i - 19, 0, 0], ...UNDAMPED }),
  );
  const walked = [];
  for (const body of world.overlap({ halfExtents: [20, 1, 1] })) {
    assert.deepEqual(world.overlap({ position: world.bodyPosition(body) }), [body]);
    world.applyImpulse(body, [0, 120, 0]);
    assertNear(world.bodyVelocity(body), [0, 60, 0]);
    world.removeBody(world.createBody({ position: [0, -9, 0] }));
    walked.push(body);
  }
  assert.deepEqual(walked, crates);
  world.tick();
  assertNear(
    crates.map((body) => world.bodyPosition(body)[1]),
    Array(20).fill(1),
  );
});

const READERS = {
  events: (world) => world.events,
  *readEvent(world) {
    for (let i = 0, out = {}; i < world.eventCount; i++) {
      yield world.readEvent(i, out);
    }
  },
};
for (const [reader, read] of Object.entries(READERS)) {
  for (const place of ['between steps', 'in afterTick']) {
    test(`removing both bodies of each contact loses no event: by ${reader}, ${place}`, () => {
      const world = weightless();
      for (const key of range(10)) {
        const side = key % 2 === 0 ? -1 : 1;
        world.createBody({
          key,
          mass: 1,
          contacts: true,
          position: [side, 3 * (key >> 1), 0],
          velocity: [-3 * side, 0, 0],
        });
      }
      const log = [];
      function handle() {
        for (const { type, a, b, keyA, keyB } of read(world)) {
          log.push(`${type} ${[keyA, keyB].sort()}`);
          const isStart = type === 'contactStart';
          assert.equal(world.bodyVelocity(a) !== null, isStart);
          assert.deepEqual([world.removeBody(a), world.removeBody(b)], [isStart, isStart]);
          world.createBody({ position: [50, 0, 0] }); // in a slot that was just freed
        }
      }
      for (let frame = 0; frame < 10; frame++) {
        if (place === 'in afterTick') {
          world.step(0.07, { afterTick: handle });
        } else {
          world.step(0.07);
          handle();
        }
      }
      const each = (type) => range(5).map((pair) => `${type} ${2 * pair},${2 * pair + 1}`);
      assert.deepEqual(
        [log.slice(0, 5).sort(), log.slice(5).sort()],
        [each('contactStart'), each('contactEnd')],
      );
    });
  }
}

test("what beforeTick changes lands in that tick, with that tick's events", () => {
  const { world, balls } = rain(2);
  world.tick(60);
  const beforeTick = (tick) => {
    for (const body of tick === 62 ? world.overlap({ position: [2, 0.6, 0] }) : []) {
      world.removeBody(body);
    }
  };
  world.step(0.08, { beforeTick });
  assert.deepEqual(
    world.events.map(({ type, tick, keyA, keyB }) => [type, tick, keyA ?? keyB]),
    [['contactEnd', 62, 1]],
  );
  assert.deepEqual(
    balls.map((ball) => world.containsBody(ball)),
    [true, false],
  );
});

test('a restore in a hook shows the events of the checkpoint', () => {
  const { world } = rain(1);
  world.tick(60);
  const [{ events }, landed] = [world, world.checkpoint()];
  const seen = [];
  world.step(0.02, {
    afterTick() {
      seen.push(world.events);
      world.restore(landed);
      seen.push(world.events);
    },
  });
  assert.deepEqual([typesOf(events), seen], [['contactStart'], [[], events]]);
});
