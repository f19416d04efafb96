import assert from 'node:assert/strict';
import test from 'node:test';
import { intentDriver, loadJoysim } from 'joysim';
import { allocatedBytes, assertFails, collectGarbage, collectUntil } from '../support.mjs';
import { ballAt, FLOOR, levelOf } from './support.mjs';

const many = (count, make) => Array.from({ length: count }, (_, i) => make(`e${i}`, i));

test('entities without hooks make no call into JavaScript', async (t) => {
  const { instantiate } = WebAssembly;
  let calls = 0;
  t.mock.method(WebAssembly, 'instantiate', (module, { env }) => {
    const counted = (...args) => ++calls && env.joy_host_call_hook(...args);
    return instantiate(module, { env: { ...env, joy_host_call_hook: counted } });
  });
  const types = ['entity', 'prop', 'driven', 'unknown'];
  const level = levelOf(...many(40, (id, i) => ballAt(id, [2 * i, 0, 0], { type: types[i % 4] })));
  const runtime = (await loadJoysim()).createLevelRuntime(level, {
    entityTypes: { prop: null, driven: intentDriver, idle: () => ({}) },
    unknownEntityTypes: 'plain',
  });
  assert.equal(calls, 1, 'the set-up alone');
  const checkpoint = runtime.checkpoint();
  runtime.receiveControl('e2', { throttle: 1 });
  runtime.remove('e2');
  runtime.tick(5);
  runtime.restore(checkpoint);
  runtime.save();
  assert.equal(calls, 1);
  runtime.spawn({ id: 'idle', type: 'idle' });
  runtime.tick(5);
  runtime.dispose();
  assert.equal(calls, 3, 'the factory and the drop of a behaviour that has no hooks');
});

test('a frame with hooks, a controller and drawing makes no garbage', async () => {
  const out = {};
  const intent = { go: true, gear: 2 };
  let total = 0;
  const actor = () => ({
    update(entity, world) {
      total += entity.controlIntent.number('gear') + entity.component('health').points;
      total += world.contactsOf(entity.id).started.length;
      entity.transform = entity.readTransform(out);
    },
    resetControl() {},
  });
  const entities = many(100, (id) => ({ id, type: 'actor', components: { health: {} } }));
  const runtime = (await loadJoysim()).createLevelRuntime(levelOf(FLOOR, ...entities), {
    entityTypes: { actor },
    components: { health: () => ({ points: 1 }) },
  });
  runtime.addSystem({ requiredComponents: ['health'], update() {} });
  const controller = runtime.createIntentController(() => intent);
  runtime.possess(controller, 'e0');
  const frames = () => {
    for (let frame = 0; frame < 500; frame++) {
      controller.update(0.25);
      runtime.tick();
      runtime.presentationTransform('floor', out);
    }
  };
  // The engine boxes numbers until it has optimised the code, so the best round counts.
  let least = Infinity;
  let rounds = 0;
  for (; rounds < 40 && least > 500 * 100; rounds++) {
    least = Math.min(least, allocatedBytes(frames));
    await new Promise((resolve) => setTimeout(resolve));
  }
  assert.equal(total, rounds * 500 * 102);
  assert.ok(least <= 500 * 100, `${least / 500 / 100} bytes for each hook`);
});

test('forgotten worlds are freed although their hooks refer to them, and no hook runs', async () => {
  const sim = await loadJoysim();
  let ended = 0;
  (() => {
    for (const world of [
      sim.createEntityWorld(),
      sim.createWorld(),
      sim.createLevelRuntime(levelOf()),
    ]) {
      world.registerEntityType('actor', () => ({ world, onDestroy: () => ended++ }));
      world.addSystem({ world, onRemove: () => ended++ });
      world.spawn({ id: 'a', type: 'actor' });
      world.possess(world.createIntentController(world.query.bind(world)), 'a');
    }
  })();
  await collectUntil(() => sim.heapBytes === 0);
  assert.deepEqual([sim.heapBytes, ended], [0, 0]);
});

test('a world lets go of what has been removed, refused, rewound or disposed', async () => {
  const sim = await loadJoysim();
  const [hooks, entities] = [[], []];
  const watch = (list, object) => list.push(new WeakRef(object)) && object;
  const held = (list) => list.filter((reference) => reference.deref()).length;
  const runtime = sim.createLevelRuntime(levelOf(FLOOR), {
    entityTypes: { actor: () => watch(hooks, { update() {} }) },
  });
  const start = runtime.checkpoint();
  const churn = () => {
    for (let i = 0; i < 1000; i++) {
      watch(entities, runtime.spawn({ id: 'a', type: i % 2 ? 'actor' : 'entity' }));
      runtime.addComponent('a', 'x', watch(hooks, {}));
      assert.throws(() => runtime.addComponent('a', 'x', watch(hooks, {})));
      runtime.removeSystem(runtime.addSystem(watch(hooks, {})));
      i % 3 ? runtime.remove('a') : runtime.restore(start);
    }
    return sim.heapBytes;
  };
  assert.equal(churn(), churn());
  await collectGarbage();
  await collectGarbage();
  assert.equal(held(hooks), 0);
  assert.ok(held(entities) < 100, `${held(entities)} of 2,000 are held`);
  runtime.spawn({ id: 'a', type: 'actor' });
  runtime.dispose();
  await collectGarbage();
  await collectGarbage();
  assert.deepEqual([held(hooks), held(entities), runtime.remove('a')], [0, 0, false]);
});

test('when memory runs out, each object that was taken is dropped, and a restore recovers', async () => {
  const sim = await loadJoysim({ maxMemoryBytes: 2 ** 21 });
  let held = 0;
  const make = () => ++held && { save: () => 'x'.repeat(99), restore() {}, drop: () => held-- };
  const runtime = sim.createLevelRuntime(levelOf(FLOOR), {
    entityTypes: { actor: make },
    components: { physics: make },
  });
  const [hash, start] = [runtime.hash(), runtime.checkpoint()];
  assertFails(() => {
    for (let i = 0; ; i++) {
      runtime.spawn(ballAt(`e${i}`, [2 * i, 9, 0], { type: 'actor' }));
    }
  }, 'out-of-memory');
  assert.equal(held, 2 * runtime.entityCount - 1);
  assertFails(() => runtime.save(), 'out-of-memory');
  runtime.restore(start);
  assert.deepEqual([runtime.hash(), held], [hash, 1]);
  start.dispose();
  runtime.dispose();
  assert.deepEqual([sim.heapBytes, held], [0, 0]);
});
