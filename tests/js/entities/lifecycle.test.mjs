import assert from 'node:assert/strict';
import test from 'node:test';
import { loadJoysim } from 'joysim';
import { assertFails } from '../support.mjs';
import { boom, idsOf, isBoom, levelOf, makeSpy } from './support.mjs';

const sim = await loadJoysim();

function spiedWorld(extra) {
  const spy = makeSpy();
  const world = sim.createEntityWorld({
    entityTypes: { actor: () => spy.behaviour(undefined, extra) },
    components: {
      health: () => spy.component('health'),
      armor: () => spy.component('armor'),
      broken: () => spy.component('broken', { onAttach: boom }),
    },
  });
  const spawn = (id, components = {}) => world.spawn({ id, type: 'actor', components });
  return { spy, world, spawn };
}

test('a spawn attaches registered components in order, and a removal undoes it backwards', () => {
  const { spy, world, spawn } = spiedWorld();
  const entity = spawn('a', { health: {}, cosmetic: {}, armor: {} });
  assert.deepEqual(spy.take(), ['onAttach health', 'onAttach armor', 'onSpawn a']);
  assert.deepEqual(entity.componentTypes, ['health', 'armor']);
  assert.deepEqual([world.remove('a'), world.remove('a'), entity.alive], [true, false, false]);
  assert.deepEqual(spy.take(), [
    'resetControl a',
    'onDestroy a',
    'onDetach armor',
    'drop armor',
    'onDetach health',
    'drop health',
    'drop behaviour',
  ]);
});

test('a failed attach is detached, and then the whole entity is removed', () => {
  const { spy, world, spawn } = spiedWorld();
  assert.throws(() => spawn('a', { health: {}, broken: {}, armor: {} }), isBoom);
  assert.deepEqual(spy.take(), [
    'onAttach health',
    'onAttach broken',
    'onDetach broken',
    'drop broken',
    'resetControl a',
    'onDestroy a',
    'onDetach health',
    'drop health',
    'drop behaviour',
  ]);
  assert.equal(world.entityCount, 0);
});

test('a live id and an unknown type are refused before any hook runs', () => {
  const { spy, world, spawn } = spiedWorld();
  spawn('a');
  spy.take();
  assert.throws(() => spawn('a', { health: {} }), { name: 'JoysimError', path: 'id' });
  const prop = { id: 'b', type: 'prop', components: { health: {} } };
  assert.throws(() => world.spawn(prop), { name: 'JoysimError', path: 'type' });
  assert.deepEqual([spy.take(), world.entityCount], [[], 1]);
  world.registerEntityType('prop');
  assert.equal(world.spawn(prop).behaviour, null);
});

test('a record that an earlier attach deletes is skipped, and a factory gets a copy of its own', () => {
  const seen = [];
  const world = sim.createEntityWorld();
  world.registerComponent('first', (record, entity) => {
    seen.push(record, entity.id);
    return { onAttach: () => delete entity.components.second };
  });
  world.registerComponent('second', boom);
  const entity = world.spawn({ id: 'a', components: { first: { size: 0.1 }, second: {} } });
  assert.deepEqual([seen, entity.componentTypes], [[{ size: 0.1 }, 'a'], ['first']]);
});

test("an update's requests apply when it returns, and what it spawns waits for the next", () => {
  let isFirst = true;
  const { spy, world, spawn } = spiedWorld({
    update(_, context) {
      if (isFirst) {
        isFirst = false;
        context.requestRemove('second');
        context.requestRemove('absent');
        context.requestSpawn({ id: 'third', type: 'actor' });
        assert.deepEqual(idsOf(context.query()), ['first', 'second']);
      }
    },
  });
  const updated = () => {
    world.update(0.25);
    return spy.take().filter((line) => line.startsWith('update'));
  };
  spawn('first');
  spawn('second');
  assert.deepEqual([updated(), updated()], [['update first'], ['update first', 'update third']]);
});

test('requests from other hooks wait for the next update, unless clear discards them', () => {
  const { world, spawn } = spiedWorld({
    onSpawn: ({ id }, context) => context.requestSpawn({ id: `${id}'s child` }),
  });
  spawn('a');
  assert.equal(world.entityCount, 1);
  world.update(0);
  assert.deepEqual(idsOf(world.query()), ['a', "a's child"]);
  spawn('b');
  world.clear();
  world.update(0);
  assert.equal(world.entityCount, 0);
});

test('a failed request ends the update and loses the rest of its batch', () => {
  const world = sim.createEntityWorld();
  for (const id of ['a', 'a', 'b']) {
    world.requestSpawn({ id });
  }
  assert.throws(() => world.update(0), { name: 'JoysimError' });
  world.update(0);
  assert.deepEqual(idsOf(world.query()), ['a']);
});

test('components come and go, and only attached ones count in a query', () => {
  const { spy, world } = spiedWorld();
  const [a] = ['a', 'b', 'c'].map((id) =>
    world.spawn({ id, components: { health: {}, ammo: {} } }),
  );
  const ammo = world.addComponent('c', 'ammo', { count: 3 });
  world.addComponent('a', 'ammo', { count: 1 });
  assert.equal(world.entity('c').component('ammo'), ammo);
  assert.deepEqual(idsOf(world.query(['ammo', 'health'])), ['a', 'c']);
  spy.take();

  assert.throws(() => world.addComponent('a', 'ammo', spy.component('x')), { name: 'JoysimError' });
  assertFails(() => world.addComponent('a', ' ', spy.component('x')), 'invalid-argument');
  assertFails(() => world.addComponent('z', 'ammo', spy.component('x')), 'unknown-handle');
  assert.deepEqual(spy.take(), []);
  assert.throws(() => world.addComponent('a', 'x', spy.component('x', { onAttach: boom })), isBoom);
  assert.deepEqual(spy.take(), ['onAttach x', 'onDetach x', 'drop x']);

  assert.equal(world.removeComponent('a', 'health'), true);
  assert.equal(world.removeComponent('a', 'health'), false);
  assert.deepEqual(spy.take(), ['onDetach health', 'drop health']);
  assert.deepEqual([a.componentTypes, Object.keys(a.components)], [['ammo'], ['health', 'ammo']]);
});

test('systems run in order before behaviours, on the survivors that match, even with none', () => {
  const { spy, world, spawn } = spiedWorld();
  const seen = [];
  const update = (entities, context, seconds) => {
    seen.push([idsOf(entities), seconds]);
    context.requestRemove('c');
  };
  const add = (name, requiredComponents) =>
    world.addSystem(spy.system(name, { requiredComponents, update }));
  assert.deepEqual([add('hurt', ['health']), add('all'), add('none', ['x'])], [1, 2, 3]);
  spawn('a');
  spawn('b', { health: {} });
  spawn('c', { health: {} });
  spy.take();
  world.update(0.5);
  assert.deepEqual(seen, [
    [['b', 'c'], 0.5],
    [['a', 'b'], 0.5],
    [[], 0.5],
  ]);
  const updated = spy.take().filter((line) => line.startsWith('update'));
  assert.equal(updated.join(), 'update hurt,update all,update none,update a,update b');

  assert.deepEqual([world.removeSystem(2), world.removeSystem(2)], [true, false]);
  assert.throws(() => world.addSystem(spy.system('bad', { onAdd: boom })), isBoom);
  assertFails(() => add('blank', ['']), 'invalid-argument');
  assert.equal(spy.take().join(), 'onRemove all,drop all,onAdd bad,onRemove bad,drop bad');
  world.dispose();
  const ended = spy.take().filter((line) => /^(onRemove|onDestroy)/.test(line));
  assert.equal(ended.join(), 'onRemove none,onRemove hurt,onDestroy a,onDestroy b');
});

test("a system's list is one frozen array until its matches change, even to as many", () => {
  const world = sim.createEntityWorld();
  const lists = [];
  world.addSystem({ update: (entities) => lists.push(entities) });
  const first = world.spawn({ id: 'a' });
  world.update(0);
  world.update(0);
  world.remove('a');
  const second = world.spawn({ id: 'a' });
  world.update(0);
  assert.ok(Object.isFrozen(lists[0]) && lists[0] === lists[1]);
  assert.ok(lists[0][0] === first && lists[2][0] === second && !first.alive);
});

test('a level that fails removes the failed entity, and then the earlier ones in order', () => {
  const spy = makeSpy();
  const onSpawn = ({ id }) => id === 'c' && boom();
  const level = levelOf(...['a', 'b', 'c', 'd'].map((id) => ({ id, type: 'actor' })));
  const entityTypes = { actor: () => spy.behaviour(undefined, { onSpawn }) };
  assert.throws(() => sim.createLevelRuntime(level, { entityTypes }), isBoom);
  const destroyed = spy.take().filter((line) => line.startsWith('onDestroy'));
  assert.deepEqual(destroyed, ['onDestroy c', 'onDestroy a', 'onDestroy b']);
});

test('hooks may be methods of a class, and may be swapped', () => {
  class Guard {
    #seconds = 0;
    update(entity, _, seconds) {
      this.#seconds += seconds;
      entity.name = `awake ${this.#seconds}`;
      this.update = this.sleep;
    }
    sleep(entity) {
      entity.name = `asleep ${this.#seconds}`;
    }
  }
  const world = sim.createEntityWorld({ entityTypes: { guard: () => new Guard() } });
  const guard = world.spawn({ id: 'a', type: 'guard' });
  const names = [1, 2].map((seconds) => world.update(seconds) ?? guard.name);
  assert.deepEqual(names, ['awake 1', 'asleep 1']);
  assert.ok(guard.behaviour instanceof Guard);
});
