import assert from 'node:assert/strict';
import test from 'node:test';
import { loadJoysim } from 'joysim';
import { assertFails } from '../support.mjs';
import { ballAt, boom, FLOOR, idsOf, isBoom, levelOf, makeSpy } from './support.mjs';

const sim = await loadJoysim();

/** Hooks that keep `state`. */
const keeping = (state) => ({
  state,
  save() {
    return this.state;
  },
  restore(saved) {
    this.state = saved;
  },
});

test('a restore across a spawn and a removal drops, remakes and restores, and runs no other hook', () => {
  const spy = makeSpy();
  const counter = () => spy.behaviour(undefined, keeping(0));
  const ball = (id, x) => ballAt(id, [x, 3, 0], { type: 'counter' });
  const runtime = sim.createLevelRuntime(levelOf(FLOOR, ball('a', 0), ball('b', 2)), {
    entityTypes: { counter },
  });
  const [a, b] = [runtime.entity('a'), runtime.entity('b')];
  const [kept, body] = [a.behaviour, b.body];
  [a.behaviour.state, b.behaviour.state] = [1, 2];
  const controller = runtime.createController();
  runtime.possess(controller, 'b');
  runtime.receiveControl('b', { jump: true });
  runtime.requestSpawn({ id: 'queued' });
  const [hash, checkpoint] = [runtime.hash(), runtime.checkpoint()];

  a.behaviour.state = 9;
  assert.notEqual(runtime.hash(), hash);
  runtime.remove('b');
  const c = runtime.spawn(ball('c', 4));
  runtime.random.nextUnit();
  runtime.tick(10);
  spy.take();
  runtime.restore(checkpoint);

  assert.deepEqual(spy.take(), ['drop behaviour']);
  assert.deepEqual([runtime.hash(), runtime.hash(checkpoint)], [hash, hash]);
  assert.deepEqual([a.behaviour === kept, kept.state, b.behaviour.state], [true, 1, 2]);
  assert.deepEqual([b.body, b.controlIntent.flag('jump'), c.alive], [body, true, false]);
  assert.equal(controller.possessed, b);
  runtime.tick();
  assert.deepEqual(idsOf(runtime.query()), ['floor', 'a', 'b', 'queued']);
});

test('saved state is copied exactly, and what cannot be is refused by its path', () => {
  const runtime = sim.createLevelRuntime(levelOf());
  const exact = () => [-0, Infinity, -Infinity, 0.1, 5e-324, '\0\ud800é', null, { 'a"': [true] }];
  const system = keeping(exact());
  runtime.addSystem(system);
  const checkpoint = runtime.checkpoint();
  system.state.length = 0;
  runtime.restore(checkpoint);
  assert.deepEqual(system.state, exact());

  const loop = { list: [] };
  loop.list.push(loop);
  for (const [state, path] of [
    [undefined, 'save()'],
    [{ speed: Number.NaN }, 'save().speed'],
    [[new Map()], 'save()[0]'],
    [loop, 'save().list[0]'],
  ]) {
    system.state = state;
    assertFails(() => runtime.checkpoint(checkpoint), 'invalid-argument', path);
  }
  runtime.restore(checkpoint);
  assert.deepEqual(system.state, exact());
});

test('a restore that fails poisons the runtime until one succeeds', () => {
  let restore = boom;
  const runtime = sim.createLevelRuntime(levelOf({ id: 'a', type: 'x' }), {
    entityTypes: { x: () => ({ restore: (...args) => restore(...args) }) },
  });
  const checkpoint = runtime.checkpoint();
  assert.throws(() => runtime.restore(checkpoint), isBoom);
  assertFails(() => runtime.tick(), 'poisoned');
  const seen = [];
  restore = (state, entity, world) => seen.push(state, entity.id, world === runtime);
  runtime.restore(checkpoint);
  runtime.tick();
  assert.deepEqual(seen, [undefined, 'a', true]);
});

test('a component that no factory can make again stops a restore before it changes anything', () => {
  const runtime = sim.createLevelRuntime(levelOf(FLOOR));
  runtime.addComponent('floor', 'paint', keeping('red'));
  const checkpoint = runtime.checkpoint();
  runtime.removeComponent('floor', 'paint');
  const hash = runtime.hash();
  assertFails(() => runtime.restore(checkpoint), 'conflict', undefined, /paint/);
  assert.equal(runtime.hash(), hash);
  runtime.registerComponent('paint', () => keeping('bare'));
  runtime.restore(checkpoint);
  assert.equal(runtime.entity('floor').component('paint').state, 'red');
});

test('a save opens only whole, as its own kind, and with its types', async () => {
  const fresh = await loadJoysim();
  const options = { entityTypes: { x: () => keeping(1) } };
  const saved = sim.createLevelRuntime(levelOf({ id: 'a', type: 'x' }), options).save();
  const ofWorld = sim.createWorld().save();
  assertFails(() => fresh.loadLevelRuntime(saved.subarray(0, -1), options), 'invalid-save');
  assertFails(() => fresh.loadLevelRuntime(sim.createPhysicsWorld().save()), 'invalid-save');
  assertFails(() => fresh.loadLevelRuntime(ofWorld), 'invalid-save', 'saved', /loadWorld/);
  assertFails(() => fresh.loadWorld(saved, options), 'invalid-save', 'saved', /loadLevelRuntime/);
  assertFails(() => fresh.loadLevelRuntime('saved'), 'invalid-argument', 'saved');
  assert.throws(() => fresh.loadLevelRuntime(saved), /"x"/);
  assert.throws(() => fresh.loadLevelRuntime(saved, { entityTypes: { x: boom } }), isBoom);
  fresh.loadWorld(ofWorld).dispose();
  assert.equal(fresh.heapBytes, 0);
});

// The twins' game: entities breed, push, mark each other and die, by the runtime's own stream.

const critterAt = (id, x) => ({
  ...ballAt(id, [x, 1, 0], { type: 'critter' }),
  components: {
    physics: { shape: 'sphere', mass: 1 },
    collider: { contacts: true },
    food: { n: 3 },
  },
});

const GAME = {
  entityTypes: {
    critter: () => ({
      ...keeping({ age: 0, bumps: 0 }),
      update(entity, world) {
        const { state } = this;
        const { physics, random } = world;
        state.bumps += world.contactsOf(entity.id).started.length;
        const push = entity.controlIntent.number('push') + (state.bumps % 3) - 1;
        physics.applyImpulse(entity.body, [push / 8, 0, random.randomRange(-0.1, 0.1)]);
        if (++state.age % 7 === 0 && world.entityCount < 12) {
          world.requestSpawn(critterAt(`${random.state}`, random.randomRange(-2, 2)));
        } else if (random.nextUnit() < 0.03) {
          world.requestRemove(entity.id);
        }
      },
      onDestroy: (entity, world) => entity.tags.length > 0 && world.requestRemove(entity.tags[0]),
    }),
  },
  components: { food: (record) => keeping(record.n ?? 0) },
};

function withSystem(runtime) {
  runtime.addSystem({
    ...keeping(0),
    requiredComponents: ['food'],
    update(entities, world) {
      for (const entity of entities) {
        this.state += entity.component('food').state++;
        if (this.state % 23 === 0) {
          world.removeComponent(entity.id, 'food');
        }
      }
    },
  });
  return runtime;
}

function act(runtime, seed) {
  const random = sim.createSeededRandom(seed);
  const pick = (list) => list[random.randomInteger(0, list.length)];
  const critter = () => pick(runtime.query().slice(1)) ?? runtime.spawn(critterAt(`${seed}`, 0));
  const controller = () => runtime.findController(1, () => ({ push: random.randomRange(-2, 2) }));
  pick([
    () => runtime.entity(`${seed}`) ?? runtime.spawn(critterAt(`${seed}`, 1)),
    () => runtime.remove(critter().id),
    () => runtime.possess(controller(), critter().id),
    () => controller().update(0),
    () => runtime.receiveControl(critter().id, { push: 1 }),
    () => critter().tags.push(critter().id),
    (entity = critter()) =>
      entity.component('food') ?? runtime.addComponent(entity.id, 'food', keeping(7)),
    () => runtime.environment.setTimeOfDay(random.nextUnit()),
  ])();
  runtime.tick(random.randomInteger(0, 4));
}

const summary = (runtime) => [
  runtime.hash(),
  runtime.query().map((entity) => [entity.id, entity.behaviour?.state, entity.readTransform()]),
];

test('a runtime that strays, rewinds and is reloaded stays equal to an undisturbed twin', async () => {
  const fresh = await loadJoysim();
  for (let seed = 1; seed <= 4; seed++) {
    const level = levelOf(FLOOR, critterAt('eve', 0));
    let [twin, runtime] = [sim, fresh].map((on) => on.createLevelRuntime(level, { ...GAME, seed }));
    for (const each of [twin, runtime]) {
      withSystem(each).createController();
    }
    const random = sim.createSeededRandom(seed);
    for (let turn = 0; turn < 60; turn++) {
      const checkpoint = runtime.checkpoint();
      for (let strays = random.randomInteger(0, 5); strays > 0; strays--) {
        act(runtime, random.randomInteger(0, 2 ** 30));
      }
      if (random.nextUnit() < 0.2) {
        const saved = runtime.save(checkpoint);
        runtime.dispose();
        runtime = withSystem(fresh.loadLevelRuntime(saved, GAME));
      } else {
        runtime.restore(checkpoint);
      }
      checkpoint.dispose();
      const move = random.randomInteger(0, 2 ** 30);
      act(twin, move);
      act(runtime, move);
      assert.deepEqual(summary(runtime), summary(twin), `seed ${seed}, turn ${turn}`);
    }
    assert.ok(twin.entityCount > 2 && twin.entity('eve') === null, 'too little happened');
    runtime.dispose();
  }
  assert.equal(fresh.heapBytes, 0);
});

test('a frame too short for a fixed step leaves the hash of new entities alone', () => {
  const transform = { position: [0, 3, 0], rotation: [0.3, 2, 7] };
  const [slow, quick] = [0, 1].map(() =>
    sim.createLevelRuntime(levelOf(FLOOR, ballAt('first', [5, 1, 0])), {
      physics: { sleep: true },
    }),
  );
  for (const components of [
    { physics: { shape: 'box' } },
    { physics: { shape: 'box', mass: 1 } },
    { collider: { shape: 'capsule', mass: 1, centerOfMass: [0.1, 0.2, 0.3] } },
    { character: {} },
  ]) {
    for (const runtime of [slow, quick]) {
      runtime.spawn({ id: `new-${runtime.entityCount}`, transform, components });
    }
    assert.equal(quick.step(0.001), 0);
    assert.equal(quick.hash(), slow.hash(), JSON.stringify(components));
    slow.tick();
    quick.tick();
    assert.equal(quick.hash(), slow.hash());
  }
  quick.physics.setBodyTransform(quick.body('first'), { position: [9, 9, 9] });
  quick.step(0);
  assert.deepEqual(quick.entity('first').readTransform().position, [9, 9, 9]);
});
