// Whatever a hook does, the caller hears of it, the world stays usable and nothing leaks.
import assert from 'node:assert/strict';
import test from 'node:test';
import { loadJoysim } from 'joysim';
import { assertFails } from '../support.mjs';
import { ballAt, boom, FLOOR, idsOf, isBoom, levelOf } from './support.mjs';

const sim = await loadJoysim();

test('when the second of five hooks throws, the caller gets that value and the world goes on', () => {
  for (const value of [new RangeError('mine'), undefined, null, 0]) {
    const updated = [];
    const runtime = sim.createLevelRuntime(levelOf());
    runtime.registerEntityType('actor', () => ({
      update({ id }, world) {
        if (updated.push(id) === 2) {
          world.requestRemove('a');
          throw value;
        }
      },
    }));
    for (const id of 'abcde') {
      runtime.spawn({ id, type: 'actor' });
    }
    assert.throws(
      () => runtime.tick(3),
      (thrown) => thrown === value,
    );
    runtime.tick();
    assert.deepEqual([updated.join(''), runtime.physics.tickCount], ['ababcde', 1]);
  }
});

/** Uses every kind of hook. The `turn`th hook to be called does the mischief. */
function playWith(sim, turn, mischief) {
  let calls = 0;
  let world;
  const undropped = new Set();
  function hook(entity, context) {
    world ??= context;
    if (calls++ === turn && world) {
      mischief(world, entity?.id ?? 'a');
    }
  }
  function make(...names) {
    const object = Object.fromEntries(names.map((name) => [name, hook]));
    undropped.add(object);
    return Object.assign(object, {
      save: () => hook() ?? 1,
      restore: (_, entity) => hook(entity),
      drop() {
        assert.ok(undropped.delete(object), 'dropped twice');
        hook();
      },
    });
  }
  const options = {
    entityTypes: { actor: () => hook() ?? make('onSpawn', 'update', 'onDestroy', 'resetControl') },
    components: { physics: () => hook() ?? make('onAttach', 'onDetach') },
  };
  const actor = (id, x) => ballAt(id, [x, 0.5, 0], { type: 'actor' });
  const attempt = (action) => {
    try {
      return action();
    } catch (thrown) {
      assert.ok(isBoom(thrown) || thrown.name === 'JoysimError', thrown);
    }
  };

  const level = levelOf(actor('a', 0), actor('b', 2));
  const runtime = attempt(() => sim.createLevelRuntime(level, options));
  const start = attempt(() => runtime?.checkpoint());
  for (const action of runtime
    ? [
        () => runtime.addSystem(make('onAdd', 'update', 'onRemove')),
        () => {
          const controller = runtime.createIntentController((_, entity) => hook(entity) ?? {});
          runtime.possess(controller, 'a');
          controller.update(0);
        },
        () => runtime.requestSpawn(actor('c', 4)),
        () => runtime.tick(2),
        () => runtime.remove('b'),
        () => runtime.removeComponent('a', 'physics'),
        () => runtime.restore(start),
        () => runtime.restore(start),
        () => sim.loadLevelRuntime(runtime.save(), options).dispose(),
      ]
    : []) {
    attempt(action);
  }
  const hookCount = calls;
  if (runtime && attempt(() => runtime.hash())) {
    const bodies = runtime.query().map(({ body }) => body);
    assert.deepEqual(bodies.sort(), runtime.physics.bodies().sort());
    for (const entity of runtime.query()) {
      assert.equal(runtime.entityOf(entity.body), entity.id);
    }
  }
  attempt(() => runtime?.dispose());
  start?.dispose();
  assert.deepEqual([sim.heapBytes, undropped.size], [0, 0], `at hook ${turn}`);
  return Math.max(hookCount, calls);
}

for (const [what, mischief] of Object.entries({
  throws: boom,
  'removes its own entity': (world, id) => world.remove(id),
  'replaces its own entity': (world, id) => world.remove(id) && world.spawn(ballAt(id, [9, 9, 9])),
  'removes its own component': (world, id) => world.removeComponent(id, 'physics'),
  'clears its world': (world) => world.clear(),
  'disposes its world': (world) => world.dispose(),
  'ticks its world': (world) => world.tick(),
  'ticks the physics': (world) => world.physics.tick(),
  'makes the memory grow': (world) => world.entity('x'.repeat(2 ** 21)),
})) {
  test(`any hook that ${what} leaves all consistent, and leaks nothing`, async () => {
    const fresh = await loadJoysim();
    const hookCount = playWith(fresh, -1);
    assert.ok(hookCount > 60);
    for (let turn = 0; turn < hookCount; turn += what.includes('grow') ? 9 : 1) {
      playWith(what.includes('grow') ? await loadJoysim() : fresh, turn, mischief);
    }
  });
}

test('a hook cannot run, copy, rewind or dispose its own world', () => {
  const runtime = sim.createLevelRuntime(levelOf(FLOOR));
  const checkpoint = runtime.checkpoint();
  let refusals = 0;
  runtime.addSystem({
    update() {
      const calls = { tick: 1, step: 1, restore: checkpoint, addSystem: {}, removeSystem: 1 };
      for (const name of [...Object.keys(calls), 'hash', 'checkpoint', 'save', 'dispose']) {
        assertFails(() => runtime[name](calls[name]), 'busy');
        refusals++;
      }
    },
  });
  runtime.tick();
  assert.deepEqual([refusals, runtime.physics.tickCount], [9, 1]);
});

test('physics alone can be rewound while the entities keep their bodies', () => {
  const runtime = sim.createLevelRuntime(levelOf(FLOOR, ballAt('a', [0, 9, 0])));
  const { physics } = runtime;
  runtime.tick();
  const [whole, part, hash] = [runtime.checkpoint(), physics.checkpoint(), runtime.hash()];
  runtime.tick(30);
  physics.restore(part);
  runtime.tick();
  const next = physics.hash();
  runtime.remove('a');
  assertFails(() => physics.restore(part), 'conflict');
  runtime.restore(whole);
  physics.restore(part);
  assert.equal(runtime.hash(), hash);
  runtime.tick();
  assert.equal(physics.hash(), next);
  runtime.dispose();
});

test('the physics world cannot be pulled from under the entities', () => {
  const runtime = sim.createLevelRuntime(levelOf(FLOOR));
  const { physics } = runtime;
  const [whole, part] = [runtime.checkpoint(), physics.checkpoint()];
  runtime.spawn(ballAt('a', [0, 1, 0]));
  const hash = runtime.hash();
  assertFails(() => physics.restore(part), 'conflict');
  assertFails(() => physics.dispose(), 'conflict');
  assert.throws(() => runtime.restore(part), { name: 'JoysimError' });
  assert.throws(() => sim.createLevelRuntime(levelOf()).restore(whole), { name: 'JoysimError' });
  assert.equal(runtime.hash(), hash);
  for (const call of [() => runtime.tick(), () => runtime.dispose()]) {
    assertFails(() => physics.step(1, { beforeTick: call }), 'busy');
  }
  assert.deepEqual(idsOf(runtime.query()), ['floor', 'a']);
  runtime.restore(whole);
  assert.deepEqual(idsOf(runtime.query()), ['floor']);
});

test('a hook cannot free the checkpoint that is being filled or restored', () => {
  const runtime = sim.createLevelRuntime(levelOf(FLOOR));
  const checkpoint = runtime.checkpoint();
  let refusals = 0;
  const dispose = () => assertFails(() => checkpoint.dispose(), 'busy') ?? refusals++;
  runtime.addSystem({ save: dispose, restore: dispose });
  runtime.restore(runtime.checkpoint(checkpoint));
  checkpoint.dispose();
  assert.equal(refusals, 2);
});

test("hooks reach their own world, also when they run inside another's", () => {
  const [inner, outer] = [sim.createEntityWorld(), sim.createEntityWorld()];
  const seen = [];
  inner.addSystem({ update: (_, world) => seen.push(world === inner) && boom() });
  outer.addSystem({ update: () => assert.throws(() => inner.update(0), isBoom) });
  outer.addSystem({ update: (_, world) => seen.push(world === outer) });
  outer.update(0);
  assert.deepEqual(seen, [true, true]);
});

test('hooks that spawn without end are stopped', async () => {
  const fresh = await loadJoysim();
  for (const spawn of ['spawn', 'requestSpawn']) {
    let count = 0;
    const world = fresh.createEntityWorld();
    const next = () => world[spawn]({ id: `${count++}`, type: 'cell' });
    world.registerEntityType('cell', () => ({ onSpawn: next }));
    assertFails(() => next() ?? world.update(0), 'limit-exceeded');
    world.dispose();
  }
  assert.equal(fresh.heapBytes, 0);
});

test('what is no factory, no object or no hook is named', async () => {
  const fresh = await loadJoysim();
  const level = levelOf({ id: 'a', type: 'x', components: { c: {} } });
  for (const [x, c, path] of [
    [{}, () => ({}), 'entityTypes.x'],
    [() => {}, () => ({}), 'entityTypes.x()'],
    [() => ({ update: 1 }), () => ({}), 'entityTypes.x().update'],
    [() => ({ save() {} }), () => ({}), 'entityTypes.x().restore'],
    [null, null, 'components.c'],
    [null, () => 5, 'components.c()'],
  ]) {
    const options = { entityTypes: { x }, components: { c } };
    assertFails(() => fresh.createLevelRuntime(level, options), 'invalid-argument', path);
  }
  assertFails(() => fresh.createWorld({ seed: 0.5 }), 'invalid-argument', 'seed');
  assertFails(() => fresh.createEntityWorld({ physics: {} }), 'invalid-argument', 'physics');
  assert.throws(() => fresh.createEntityWorld({ entityTypes: { entity: null } }), /entity/);

  const world = fresh.createEntityWorld();
  assertFails(() => world.addSystem(null), 'invalid-argument', 'system');
  assertFails(() => world.query('health'), 'invalid-argument', 'types');
  assertFails(() => world.query([1]), 'invalid-argument', 'types[0]');
  assertFails(() => world.spawn('a'), 'invalid-argument', 'definition');
  assertFails(() => world.spawn({}), 'invalid-document', 'id');
  assertFails(() => world.remove(world.spawn({ id: 'a' })), 'invalid-argument', 'id');
  assertFails(() => world.createIntentController({}), 'invalid-argument', 'sampler');
  assertFails(() => world.update(), 'invalid-argument', 'deltaSeconds');
  world.dispose();
  assert.equal(fresh.heapBytes, 0);
});

test('after dispose a removal gives false, and all else says so', () => {
  const runtime = sim.createLevelRuntime(levelOf(FLOOR));
  const [entity, controller] = [runtime.entity('floor'), runtime.createController()];
  runtime.addSystem({ onRemove: boom });
  assert.throws(() => runtime.dispose(), isBoom);
  runtime.dispose();
  for (const name of ['remove', 'removeComponent', 'removeSystem', 'releaseController']) {
    assert.equal(runtime[name](controller), false);
  }
  assert.equal(entity.alive, false);
  const names =
    'spawn clear requestSpawn requestRemove entity query addComponent addSystem possess';
  for (const name of `${names} receiveControl contactsOf presentedEntities save`.split(' ')) {
    assertFails(() => runtime[name](), 'disposed');
  }
  assertFails(() => entity.name, 'disposed');
  assertFails(() => controller.update(0), 'disposed');
});

test('a getter that disposes the world is not followed into freed memory', async () => {
  const fresh = await loadJoysim();
  for (const [name, call] of [
    ['id', (world, trap) => world.spawn(trap)],
    ['onAttach', (world, trap) => world.addComponent('a', 'x', trap)],
    ['update', (world, trap) => world.addSystem(trap)],
    ['x', (world, trap) => world.receiveControl('a', trap)],
    ['scale', (world, transform) => Object.assign(world.entity('a'), { transform })],
  ]) {
    const world = fresh.createEntityWorld();
    world.spawn({ id: 'a' });
    const get = () => world.dispose() ?? { id: 'b', x: 1, scale: [1, 1, 1] }[name];
    const trap = Object.defineProperty({}, name, { get, enumerable: true });
    assertFails(() => call(world, trap), 'disposed');
  }
  assert.equal(fresh.heapBytes, 0);
});
