import assert from 'node:assert/strict';
import test from 'node:test';
import { loadJoysim } from 'joysim';
import { assertFails } from '../support.mjs';
import { levelOf, readSample, WITH_SAMPLES } from './support.mjs';

const sim = await loadJoysim();

const PATH = 'assets/böats/Skiff.JoyObject';
const objectOf = (entity) => ({ version: 1, name: 'Skiff', entity });
const SKIFF = objectOf({
  id: 'object',
  type: 'vessel',
  tags: ['wet'],
  transform: { position: [1, 2, 3] },
  components: { gameplay: { water: 10, enabled: true }, hull: { planks: [1, 2] } },
});
const linked = (id, overrides) => ({ id, template: PATH, overrides });
const resolve = (overrides) => sim.resolveObjectInstance(linked('a', overrides), SKIFF);

test("Joy's sample files write back byte for byte", WITH_SAMPLES, () => {
  const [level, object] = ['test-yard.joylevel', 'lantern-post.joyobject'].map(readSample);
  assert.equal(sim.serializeLevel(sim.parseLevel(level)), level);
  assert.equal(sim.createLevelDocument(level).text(), level);
  assert.equal(sim.serializeObject(sim.parseObject(object)), object);
});

test('a mark, CRLF and tabs change nothing, and other habits are named', () => {
  const named = { id: 'ящик 📦' };
  for (const [parse, data] of [
    [(text) => sim.parseLevel(text), levelOf(named)],
    [(text) => sim.createLevelDocument(text).snapshot(), levelOf(named)],
    [(text) => sim.parseObject(text), objectOf(named)],
  ]) {
    const clean = JSON.stringify(data);
    const windows = `\ufeff${JSON.stringify(data, null, '\t').replaceAll('\n', '\r\n')}`;
    assert.deepEqual(parse(Buffer.from(windows)), parse(clean));
    assert.match(JSON.stringify(parse(clean)), /"name":"ящик 📦"/);
    for (const [text, cause] of [
      [clean.replace(/}$/, ',}'), /line 1, column \d+: .*trailing comma/],
      [`\n// note\n${clean}`, /line 2, column 1: .*comments/],
      [Buffer.from(`\ufeff${clean}`, 'utf16le'), /UTF-16/],
      [Buffer.from(`\ufeff${clean}`, 'utf16le').toString('utf8'), /UTF-16/],
    ]) {
      assertFails(() => parse(text), 'invalid-document', undefined, cause);
    }
  }
});

test('an object has one valid entity, which links to nothing', () => {
  for (const [entity, path] of [
    [undefined, 'entity'],
    [{ id: ' ' }, 'entity.id'],
    [linked('a'), 'entity.template'],
    [{ id: 'a', overrides: {} }, 'entity.overrides'],
  ]) {
    assertFails(() => sim.serializeObject(objectOf(entity)), 'invalid-document', path);
  }
  const kept = sim.parseObject(JSON.stringify({ note: 1, ...SKIFF, $schema: 's' }));
  assert.deepEqual(Object.keys(kept), ['$schema', 'version', 'name', 'entity', 'note']);
});

test('an asset path stays inside assets/', () => {
  assert.equal(sim.assetPath('assets/a b/é.FORM', ['.joyfx', '.form']), 'assets/a b/é.FORM');
  assert.equal(sim.assetPath('assets/...'), 'assets/...');
  for (const path of [
    'Assets/a',
    '/assets/a',
    'assets/',
    'assets//a',
    'assets/./a',
    'assets/../a',
  ]) {
    assertFails(() => sim.assetPath(path), 'invalid-argument', 'path');
  }
  for (const character of '\\?#%:\0\x1f') {
    assertFails(() => sim.assetPath(`assets/a${character}`), 'invalid-argument', 'path');
  }
  assertFails(
    () => sim.assetPath('assets/a', ['.x', '.y']),
    'invalid-argument',
    'path',
    /\.x or \.y/,
  );
});

test("a new instance has the object's name and transform, and nothing else of it", () => {
  assert.deepEqual(sim.createObjectInstance(SKIFF, PATH, 'a'), {
    ...linked('a', {}),
    name: 'Skiff',
    type: 'entity',
    tags: [],
    transform: { position: [1, 2, 3], rotation: [0, 0, 0], scale: [1, 1, 1] },
    components: {},
  });
  assertFails(
    () => sim.createObjectInstance(SKIFF, 'assets/a.json', 'a'),
    'invalid-argument',
    'path',
  );
  assertFails(() => sim.createObjectInstance(SKIFF, PATH, ''), 'invalid-argument', 'id');
});

test('overrides merge into objects, replace all else, and remove a component by null', () => {
  const components = {
    extra: {},
    gone: null,
    hull: { planks: [3] },
    gameplay: { deep: null, water: 30 },
  };
  const entity = resolve({ components });
  assert.equal(
    JSON.stringify(entity.components),
    '{"gameplay":{"water":30,"enabled":true,"deep":null},"hull":{"planks":[3]},"extra":{}}',
  );
  assert.deepEqual(
    [entity.type, entity.tags, entity.transform.position],
    ['vessel', ['wet'], [0, 0, 0]],
  );
  assert.deepEqual(['template' in entity, 'overrides' in entity], [false, false]);
  assert.deepEqual(Object.keys(resolve({ components: { gameplay: null } }).components), ['hull']);
  assertFails(() => resolve({ type: null }), 'invalid-document', 'overrides.type');
  assertFails(() => resolve({ components: null }), 'invalid-document', 'overrides.components');
  assertFails(
    () => resolve({ components: { hull: 1 } }),
    'invalid-document',
    'overrides.components.hull',
  );
});

test("a path is read once, and one instance's overrides do not reach the next", () => {
  const reads = [];
  const overrides = { components: { gameplay: { water: 30 }, hull: null } };
  const { entities } = sim.resolveLevelObjects(
    levelOf(linked('a', overrides), { id: 'plain' }, linked('b')),
    (path) => reads.push(path) && JSON.stringify(SKIFF),
  );
  assert.deepEqual(reads, [PATH]);
  assert.deepEqual(
    entities.map(({ components }) => components),
    [{ gameplay: { water: 30, enabled: true } }, {}, SKIFF.entity.components],
  );
});

test('a reader that fails or re-enters is reported, and nothing leaks', async () => {
  const fresh = await loadJoysim();
  const level = levelOf({ id: 'plain' }, linked('a'));
  const cause = new Error('the disk is on fire');
  const fail = () => {
    throw cause;
  };
  const again = () => fresh.resolveLevelObjects(level, again);
  assert.throws(() => fresh.resolveLevelObjects(level, fail), { cause });
  for (const [read, message] of [
    [fail, /Skiff\.JoyObject.*the disk is on fire/],
    [() => undefined, /a string or a Uint8Array/],
    [() => '{,', /Skiff\.JoyObject.*line 1, column 2/],
    [again, /cannot be read/],
  ]) {
    assertFails(
      () => fresh.resolveLevelObjects(level, read),
      'invalid-document',
      'entities[1].template',
      message,
    );
  }
  assert.equal(fresh.heapBytes, 0);
});
