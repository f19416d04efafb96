import assert from 'node:assert/strict';
import test from 'node:test';
import { loadJoysim } from 'joysim';
import { assertFails, assertNear } from '../support.mjs';

const sim = await loadJoysim();

const levelOf = (...entities) => ({ version: 1, name: 'Yard', entities });
const withRecord = (record) => levelOf({ id: 'a', components: { note: record } });
const nested = (depth) => (depth === 0 ? 1 : { inner: nested(depth - 1) });
const FLOOR = { id: 'floor', components: { physics: { shape: 'plane' } } };
const BALL = {
  id: '\ufeffbälle ⚽ 🎱',
  transform: { position: [0, 3, 0] },
  components: { physics: { shape: 'sphere', radius: 0.5, mass: 2 } },
};
const YARD = levelOf(FLOOR, BALL, { id: 'marker' });

test('parseLevel fills in the defaults, from a string or bytes, with or without a BOM', () => {
  const text = JSON.stringify(levelOf({ id: 'é' }));
  const transform = { position: [0, 0, 0], rotation: [0, 0, 0], scale: [1, 1, 1] };
  const full = levelOf({ id: 'é', name: 'é', type: 'entity', tags: [], transform, components: {} });
  for (const given of [text, `\ufeff${text}`, Buffer.from(text), Buffer.from(`\ufeff${text}`)]) {
    assert.deepEqual(sim.parseLevel(given), full);
  }
  assert.equal(sim.serializeLevel(JSON.parse(text)), `${JSON.stringify(full, null, 2)}\n`);
});

test('a level survives being written and read, with the keys that joysim does not know', () => {
  const level = sim.parseLevel(JSON.stringify({ ...YARD, $schema: 's', editor: { zoom: 0.1 } }));
  assert.deepEqual([level.$schema, level.editor], ['s', { zoom: 0.1 }]);
  assert.deepEqual(sim.parseLevel(sim.serializeLevel(level)), level);
});

test('a bad level is refused with its path, or its line and column', () => {
  const flat = levelOf(FLOOR, { id: 'b', transform: { scale: [1, 1] } });
  assertFails(
    () => sim.parseLevel(JSON.stringify(flat)),
    'invalid-document',
    'entities[1].transform.scale',
  );
  assertFails(() => sim.serializeLevel(flat), 'invalid-document', 'entities[1].transform.scale');
  assertFails(
    () => sim.parseLevel('{\n  "version": ?'),
    'invalid-document',
    undefined,
    /line 2, column 14/,
  );
  assertFails(
    () => sim.parseLevel('{\n"\ud800"'),
    'invalid-document',
    undefined,
    /line 2, column 2.*surrogate/,
  );
  assertFails(() => sim.parseLevel(''), 'invalid-document');
  assertFails(() => sim.parseLevel(YARD), 'invalid-argument', 'text');
  assertFails(() => sim.serializeLevel('{}'), 'invalid-argument', 'level');
  assertFails(() => sim.createLevelRuntime(null), 'invalid-argument', 'level');
});

test('what JSON would lose is refused by its path', () => {
  const path = 'entities[0].components.note.list[1]';
  const loop = [];
  loop.push(0, loop);
  const lost = [
    Number.NaN,
    -Infinity,
    undefined,
    1n,
    () => {},
    Symbol(),
    new Map(),
    new Float32Array(3),
  ];
  for (const list of [...lost.map((value) => [{ fine: [0] }, value]), loop]) {
    assertFails(() => sim.serializeLevel(withRecord({ list })), 'invalid-document', path);
    assertFails(() => sim.createLevelRuntime(withRecord({ list })), 'invalid-document', path);
  }
  const shared = { x: 1 };
  const level = sim.parseLevel(
    sim.serializeLevel(withRecord({ a: shared, b: shared, c: undefined })),
  );
  assert.deepEqual(level.entities[0].components.note, { a: shared, b: shared });
});

test('128 levels of nesting fit the stack, and more are refused, as is more than 64 MiB', () => {
  // The root, entities, the entity and its components are four of them.
  const deepest = sim.parseLevel(sim.serializeLevel(withRecord(nested(124))));
  assert.deepEqual(deepest.entities[0].components.note, nested(124));
  assertFails(() => sim.serializeLevel(withRecord(nested(125))), 'limit-exceeded');
  assertFails(() => sim.parseLevel(JSON.stringify(withRecord(nested(125)))), 'limit-exceeded');
  assertFails(() => sim.parseLevel('['.repeat(1e6)), 'limit-exceeded');
  assertFails(() => sim.parseLevel(new Uint8Array(2 ** 30)), 'limit-exceeded');
});

test('a runtime makes the same world from data, text or bytes', () => {
  const text = JSON.stringify(YARD);
  const hashes = [YARD, text, Buffer.from(text)].map((level) =>
    sim.createLevelRuntime(level).hash(),
  );
  assert.deepEqual(hashes, Array(3).fill(hashes[0]));
  assert.notEqual(sim.createLevelRuntime(levelOf(FLOOR)).hash(), hashes[0]);
});

test('a runtime maps entities to live bodies and back', () => {
  const runtime = sim.createLevelRuntime(YARD);
  const ball = runtime.body(BALL.id);
  assert.deepEqual([runtime.entityOf(ball), runtime.physics.bodyMass(ball)], [BALL.id, 2]);
  for (const id of ['marker', 'absent', '', 'floor\0', 'x'.repeat(100000)]) {
    assert.equal(runtime.body(id), null);
  }
  runtime.physics.removeBody(ball);
  assert.deepEqual([runtime.body(BALL.id), runtime.entityOf(ball)], [null, null]);
  assertFails(() => runtime.body(1), 'invalid-argument', 'entityId');
  assertFails(() => runtime.entityOf('floor'), 'invalid-argument', 'body');
});

test('a runtime steps, ticks and rewinds its world', () => {
  const runtime = sim.createLevelRuntime(YARD, { physics: { fixedStep: 0.02 } });
  const { physics } = runtime;
  const [hash, checkpoint] = [runtime.hash(), runtime.checkpoint()];
  assert.equal(runtime.step(0.05), 2);
  runtime.tick();
  runtime.tick(97);
  assert.equal(physics.tickCount, 100);
  assertNear(physics.bodyPosition(runtime.body(BALL.id)), [0, 0.5, 0], 0.05);
  assert.notEqual(runtime.hash(), hash);
  assert.equal(runtime.hash(checkpoint), hash);
  runtime.restore(checkpoint);
  assert.equal(runtime.hash(), hash);
  assert.equal(runtime.checkpoint(checkpoint), checkpoint);
  assertFails(() => runtime.step(-1), 'invalid-argument');
  assertFails(() => runtime.tick(0.5), 'invalid-argument', 'count');
});

test('an entity type must be built in, listed, or let through as plain', () => {
  const level = levelOf({ id: 'a', type: 'prop' }, { id: 'b', type: 'kärt' });
  const create = (options) => sim.createLevelRuntime(level, options);
  create({ entityTypes: { prop: null, kärt: null } });
  create({ unknownEntityTypes: 'plain' });
  assertFails(
    () => create({ unknownEntityTypes: 'error' }),
    'invalid-document',
    'entities[0].type',
  );
  assertFails(
    () => create({ entityTypes: { prop: null } }),
    'invalid-document',
    'entities[1].type',
  );
});

test('a bad runtime option is named, and nothing leaks', async () => {
  const fresh = await loadJoysim();
  for (const [options, path, message] of [
    [{ entityTypes: { kart: {} } }, 'entityTypes.kart', /a function or null/],
    [{ entityTypes: ['prop'] }, 'entityTypes'],
    [{ entityTypes: new Map([['prop', null]]) }, 'entityTypes'],
    [{ entityTypes: { 'a\0b': null } }, 'entityTypes'],
    [{ unknownEntityTypes: 'ignore' }, 'unknownEntityTypes', /"error", "plain"/],
    [{ physics: { fixedStep: 9 } }, 'physics.fixedStep'],
    [{ physics: { fixedStep: '9' } }, 'physics.fixedStep'],
    [{ physics: { step: 1 } }, 'physics.step'],
    [{ physics: null }, 'physics'],
    [{ physic: {} }, 'physic'],
  ]) {
    assertFails(() => fresh.createLevelRuntime(YARD, options), 'invalid-argument', path, message);
  }
  assert.equal(fresh.heapBytes, 0);
});

test("a runtime's world cannot be disposed alone, and ends with the runtime", async () => {
  const fresh = await loadJoysim();
  const runtime = fresh.createLevelRuntime(YARD);
  const { physics } = runtime;
  assertFails(() => physics.dispose(), 'conflict');
  assertFails(() => physics.step(1, { afterTick: () => runtime.dispose() }), 'busy');
  assert.equal(runtime.physics.bodyCount, 2);
  runtime.dispose();
  runtime.dispose();
  physics.dispose();
  assert.equal(fresh.heapBytes, 0);
  assertFails(() => physics.tick(), 'disposed');
  assertFails(() => runtime.physics, 'disposed');
  for (const method of ['step', 'tick', 'body', 'entityOf', 'hash', 'checkpoint', 'restore']) {
    assertFails(() => runtime[method](), 'disposed');
  }
});
