// An entity's own state, and control.
import assert from 'node:assert/strict';
import test from 'node:test';
import { loadJoysim } from 'joysim';
import { assertFails } from '../support.mjs';
import { boom, isBoom, makeSpy } from './support.mjs';

const sim = await loadJoysim();
const plain = (value) => JSON.parse(JSON.stringify(value));

test('an entity has the defaults of a level, and edits at any depth reach it', () => {
  const world = sim.createEntityWorld();
  const definition = { id: 'é🎱', tags: ['b', 'c'], components: { note: { list: [1] } } };
  const entity = world.spawn(definition);
  assert.deepEqual([entity.name, entity.type, entity.possessedBy], ['é🎱', 'entity', null]);
  assert.equal(world.entity('é🎱'), entity);

  Object.assign(entity, { name: 'näme', type: 'anything' });
  entity.tags.unshift('z', 'a');
  assert.equal(entity.tags.sort().pop(), 'z');
  entity.components.note.list.push({ deep: 1 });
  entity.components.note.list[1].deep++;
  entity.transform.position[1] = 2;
  entity.transform = { scale: { x: 1, y: 2, z: 3 } };
  assert.deepEqual(plain([entity.name, entity.type, entity.tags, entity.components]), [
    'näme',
    'anything',
    ['a', 'b', 'c'],
    { note: { list: [1, { deep: 2 }] } },
  ]);
  assert.deepEqual(entity.transform, {
    position: [0, 2, 0],
    rotation: [0, 0, 0],
    scale: [1, 2, 3],
  });
  assert.deepEqual(definition.tags, ['b', 'c']);
});

test('an old copy keeps its values, and editing it undoes nothing newer', () => {
  const entity = sim.createEntityWorld().spawn({ id: 'a', components: { note: {} } });
  const { position } = entity.transform;
  const { note } = entity.components;
  entity.transform = { position: [1, 2, 3] };
  position[0] = 9;
  assert.deepEqual(plain([position, entity.transform.position]), [
    [9, 0, 0],
    [9, 2, 3],
  ]);
  const key = '__proto__';
  note[key] = { x: 1 };
  assert.equal(JSON.stringify(entity.components), '{"note":{"__proto__":{"x":1}}}');
  entity.components = {};
  assertFails(() => Object.assign(note, { x: 1 }), 'conflict');
});

test('a bad edit is refused, and changes neither the entity nor the copy', () => {
  const entity = sim.createEntityWorld().spawn({ id: 'a', tags: ['x'] });
  const { tags, transform, components } = entity;
  const state = () => plain([tags, transform, entity.tags, entity.transform, entity.components]);
  const before = state();
  const assign = (changes) => () => Object.assign(entity, changes);
  for (const edit of [
    () => tags.push(1),
    () => tags.push('\0'),
    () => transform.position.pop(),
    () => transform.position.fill(Number.NaN),
    () => Object.assign(transform, { postion: [0, 0, 0] }),
    () => Object.assign(components, { note: 1 }),
    () => Object.assign(components, { note: { x: Number.NaN } }),
    ...[undefined, null, 'x', {}].map((tags) => assign({ tags })),
    ...[1, '\ud800'].map((name) => assign({ name })),
    assign({ type: ' ' }),
    assign({ components: [] }),
    assign({ transform: null }),
  ]) {
    assert.throws(edit, { name: 'JoysimError' }, String(edit));
  }
  assert.throws(assign({ id: 'b' }), TypeError);
  assert.deepEqual(state(), before);
});

test('a removed entity is not the next one of its id', () => {
  const world = sim.createEntityWorld();
  const old = world.spawn({ id: 'a' });
  world.remove('a');
  world.spawn({ id: 'a' }).controlIntent = { x: 1 };
  assert.deepEqual(
    [old.id, old.alive, old.body, old.behaviour, old.component('x'), old.controlIntent.number('x')],
    ['a', false, null, null, null, 0],
  );
  for (const name of ['name', 'type', 'tags', 'transform', 'components']) {
    assertFails(() => old[name], 'unknown-handle');
  }
  assertFails(() => Object.assign(old, { name: 'x' }), 'unknown-handle');
  assert.deepEqual([world.entity('a\0'), world.remove('a\0'), world.entityCount], [null, false, 1]);
});

function controlled() {
  const spy = makeSpy();
  const world = sim.createEntityWorld({ entityTypes: { actor: () => spy.behaviour() } });
  const [a, b] = ['a', 'b'].map((id) => world.spawn({ id, type: 'actor' }));
  spy.take();
  return { spy, world, a, b };
}

test('an intent keeps its order and its kinds, unclamped, and reads as either kind', () => {
  const { spy, world, a, b } = controlled();
  world.receiveControl('a', { throttle: 1e300, jump: true, duck: false, stëer: -0.1 });
  const { controlIntent: intent } = a;
  const names = ['throttle', 'jump', 'duck', 'stëer', 'toString', 'jump\0'];
  assert.deepEqual(
    names.map((name) => intent.number(name)),
    [1e300, 1, 0, -0.1, 0, 0],
  );
  assert.equal(names.filter((name) => intent.flag(name)).join(), 'throttle,jump,stëer');
  b.controlIntent = intent;
  assert.deepEqual(plain(b.controlIntent), {
    throttle: 1e300,
    jump: true,
    duck: false,
    stëer: -0.1,
  });
  assert.deepEqual(spy.take(), ['resetControl a']);

  const ordered = Object.entries({ 1: true, 2: 5 }).reverse();
  world.receiveControl('a', new Map(ordered));
  assert.deepEqual([...intent], ordered);
  for (const bad of [null, [1], { x: '1' }, { x: null }, new Set([1]), { 'x\0': 1 }]) {
    assertFails(() => world.receiveControl('a', bad), 'invalid-argument');
  }
  const many = new Map(Array.from({ length: 257 }, (_, i) => [`x${i}`, i]));
  assertFails(() => world.receiveControl('a', many), 'limit-exceeded');
  assertFails(() => world.receiveControl('c', {}), 'unknown-handle', 'id', /"c"/);
  assert.deepEqual([...intent], ordered);
  assertFails(() => world.receiveControl('a', { x: 1, y: Infinity }), 'invalid-argument');
  assert.deepEqual([...intent], []);
});

test('possession changes every link, then resets the old entity and the new', () => {
  const { spy, world, a, b } = controlled();
  const [one, two] = [world.createController(), world.createController()];
  world.possess(one, 'a');
  world.possess(two, 'b');
  spy.take();
  world.possess(one, 'a');
  assert.deepEqual(spy.take(), []);
  world.possess(one, 'b');
  assert.deepEqual(spy.take(), ['resetControl a', 'resetControl b']);
  assert.deepEqual([one.id, two.id, a.possessedBy, b.possessedBy], [1, 2, null, 1]);
  assert.ok(one.possessed === b && two.possessed === null);

  assertFails(() => world.possess(one, 'c'), 'unknown-handle');
  assertFails(() => world.possess(1, 'a'), 'invalid-argument', 'controller');
  assertFails(() => world.possess(controlled().world.createController(), 'a'), 'unknown-handle');
  assert.deepEqual([world.releaseController(one), world.releaseController(one)], [true, false]);
  assertFails(() => world.possess(one, 'a'), 'unknown-handle');
  world.possess(one, null);
  assert.deepEqual([b.possessedBy, world.findController(1)], [null, null]);
  assert.equal(world.createController().id, 3);
  world.possess(two, 'a');
  world.remove('a');
  assert.equal(two.possessed, null);
});

test('an intent controller resets twice an update, and a failure leaves the intent empty', () => {
  const { spy, world, a } = controlled();
  let sample = (seconds, entity) => ({ seconds, isEmpty: [...entity.controlIntent].length === 0 });
  const controller = world.createIntentController((...args) => sample(...args));
  controller.update(1);
  world.possess(controller, 'a');
  spy.take();
  controller.update(0.25);
  controller.update(0.5);
  assert.deepEqual(plain(a.controlIntent), { seconds: 0.5, isEmpty: true });
  assert.deepEqual(spy.take(), Array(4).fill('resetControl a'));
  world.update(1);
  assert.equal(a.controlIntent.number('seconds'), 0.5);

  assertFails(() => controller.update(-1), 'invalid-argument');
  assert.deepEqual([...a.controlIntent], []);
  a.controlIntent = { x: 1 };
  sample = boom;
  assert.throws(() => controller.update(1), isBoom);
  assert.deepEqual([...a.controlIntent], []);
  sample = () => undefined;
  assertFails(() => controller.update(1), 'invalid-argument', 'intent');
});

test("a controller that a hook updates does not lend its sampler to another's update", () => {
  const world = sim.createEntityWorld();
  const [outer, inner] = [1, 2].map((x) => world.createIntentController(() => ({ x })));
  world.registerEntityType('boss', () => ({ resetControl: () => inner.update(0) }));
  const entities = [world.spawn({ id: 'a', type: 'boss' }), world.spawn({ id: 'b' })];
  world.possess(outer, 'a');
  world.possess(inner, 'b');
  outer.update(0);
  assert.deepEqual(plain(entities.map((entity) => entity.controlIntent)), [{ x: 1 }, { x: 2 }]);
});
