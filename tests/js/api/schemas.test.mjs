import assert from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';
import { test } from 'node:test';
import Ajv from 'ajv/dist/2020.js';
import { loadJoysim } from 'joysim';
import { assertFails, fromRoot } from '../support.mjs';

const sim = await loadJoysim();
const SAMPLES = '../shared/reference';
const skip = !existsSync(fromRoot(SAMPLES)) && "Joy's sample files are not on this machine";
const read = (path) => JSON.parse(readFileSync(fromRoot(path), 'utf8'));
const recorded = skip ? {} : read(`${SAMPLES}/gameplay-reference.json`);

const schemaOf = (fields, rest) => ({
  type: 'x',
  label: 'thing',
  description: '',
  category: 'Gameplay',
  fields,
  presets: [{ id: 'x.a', label: 'A', data: {} }],
  ...rest,
});

function catalogOf(fields, rest) {
  const catalog = sim.createComponentCatalog({ schemas: 'none' });
  catalog.register(schemaOf(fields, rest));
  return catalog;
}

const CHECKS = {
  missing: /is required/,
  companion: /requires/,
  channels: /three finite/,
  number: /a finite number/,
  whole: /whole number/,
  flag: /true or false/,
  choice: /be one of/,
  ending: /end with/,
  text: /a string/,
  list: /a list/,
  record: /a record|an object/,
  above: /greater than/,
  least: /at least/,
  most: /at most/,
};
const checkOf = (message) => Object.keys(CHECKS).find((name) => CHECKS[name].test(message));

/** An issue without its prose. */
function gist({ component, field, message }) {
  assert.ok(checkOf(message), message);
  return [component, field, checkOf(message), message.match(/-?\d+(\.\d+)?/g)];
}

const withoutProse = (value) =>
  JSON.parse(JSON.stringify(value), (key, item) =>
    key === 'label' || key === 'description' ? undefined : item,
  );

test('the built-in schemas and their presets are the recorded ones', { skip }, () => {
  assert.deepEqual(withoutProse(sim.builtInComponentSchemas()), withoutProse(recorded.builtIns));
  const catalog = sim.createComponentCatalog();
  const ids = catalog.list().flatMap(({ presets }) => presets.map(({ id }) => id));
  const made = ids.map((id) => ({ id, created: catalog.createComponent(id) }));
  assert.deepEqual(made, recorded.presets);
  const unknown = () => catalog.createComponent('physics.nothing');
  assertFails(unknown, 'invalid-argument', 'presetId', /physics\.nothing/);
});

test('the recorded validations, lookups and conditions replay', { skip }, () => {
  const catalog = sim.createComponentCatalog();
  for (const { type, data, issues } of recorded.validationCases) {
    assert.deepEqual(catalog.validate(type, data).map(gist), issues.map(gist));
  }
  for (const { entity, issues } of recorded.entityCases) {
    assert.deepEqual(catalog.validateEntity(entity).map(gist), issues.map(gist));
  }
  for (const { type, path, field, unit } of recorded.fieldCases) {
    const found = catalog.field(type, path);
    assert.deepEqual([found?.name ?? null, found?.unit ?? null], [field, unit]);
  }
  for (const { record, active } of recorded.activeCases) {
    const { fields } = catalog.get('physics');
    const found = fields.map((field) => sim.isComponentFieldActive(field, record));
    assert.deepEqual(found, active);
  }
});

test('the recorded registrations fail where they should, and change nothing', { skip }, () => {
  const paths = {
    emptyType: 'type',
    noPresets: 'presets',
    fieldNames: 'fields[1].name',
    choices: 'fields[0].choices',
    assetKinds: 'fields[0].assetKinds',
    items: 'fields[0].items',
    nestedItems: 'fields[0].items[0].choices',
    condition: 'fields[0].when.field',
    conditionNotChoice: 'fields[1].when.field',
    presetId: 'presets[0].id',
    repeatedPreset: 'presets[1].id',
    duplicateType: 'type',
    duplicatePreset: 'presets[0].id',
  };
  const catalog = sim.createComponentCatalog();
  for (const { name, schema } of recorded.registrationCases) {
    const code = name.startsWith('duplicate') ? 'conflict' : 'invalid-argument';
    assert.ok(paths[name], name);
    assertFails(() => catalog.register(schema), code, paths[name]);
    assert.deepEqual(catalog.list(), sim.builtInComponentSchemas());
    assertFails(() => catalog.createComponent('x.default'), 'invalid-argument');
  }
});

test('a schema is kept without what says nothing, and a mistake in it is named', () => {
  const field = { name: 'a', kind: 'list', items: [], default: false };
  const catalog = catalogOf([{ ...field, required: false, choices: [], unit: null }], {
    requires: [],
  });
  assert.deepEqual(catalog.list(), [schemaOf([field])]);
  assert.equal(catalog.get('x\0'), null);
  for (const [bad, path] of [
    [{ kind: 'float' }, 'kind'],
    [{ minimum: 0 }, 'minimum'],
    [{ min: '0' }, 'min'],
    [{ fields: [] }, 'fields'],
    [{ when: { field: 'a' } }, 'when.equals'],
  ]) {
    const fields = [{ name: 'a', kind: 'number', ...bad }];
    assertFails(() => catalogOf(fields), 'invalid-argument', `fields[0].${path}`);
  }
  assertFails(() => catalogOf(Array(1025).fill(field)), 'limit-exceeded', 'fields');
  const cycle = {};
  cycle.a = cycle;
  assertFails(() => catalog.validate('x', cycle), 'invalid-document');
  catalog.dispose();
  assertFails(() => catalog.has('x'), 'disposed');
});

// A field, a value, and the check that fails.
const MODE = { name: 'mode', kind: 'choice', choices: ['on', 'off'] };
const ASSET = { kind: 'asset', assetKinds: ['glb', 'c++'] };
const NESTED = [{ name: 'b', kind: 'text', required: true }];
const VALUES = [
  [{ kind: 'number', integer: true, min: 2 }, 1.5, 'whole'],
  [{ kind: 'number', min: 2, max: 2 }, 2],
  [{ kind: 'number', min: 2, minExclusive: true }, 2, 'above'],
  [{ kind: 'number', max: 1 }, 1 + 2 ** -52, 'most'],
  [{ kind: 'number' }, Number.NaN, 'number'],
  [{ kind: 'boolean' }, null, 'flag'],
  [{ kind: 'text', required: true }, ''],
  [{ kind: 'text' }, 1, 'text'],
  [{ kind: 'choice', choices: ['on'] }, 'On', 'choice'],
  [{ kind: 'color', min: 0, max: 1 }, [2, -1, 0], 'least'],
  [{ kind: 'vector3', integer: true }, [0.5, 0, 0]],
  [{ kind: 'vector3' }, [0, 0, 0, 0], 'channels'],
  [ASSET, ''],
  [{ ...ASSET, required: true }, '', 'missing'],
  [ASSET, 'a.c++'],
  [ASSET, 'a.cc', 'ending'],
  [ASSET, 'aglb', 'ending'],
  [{ kind: 'record' }, [], 'record'],
  [{ kind: 'record', fields: NESTED }, {}, 'missing'],
  [{ kind: 'list', required: true }, [1]],
  [{ kind: 'list', items: [] }, [1], 'record'],
  [{ kind: 'list', items: NESTED }, [{ b: '' }, { b: 1 }], 'text'],
  [{ kind: 'text', required: true, when: { field: 'mode', equals: ['on'] } }, undefined, 'missing'],
  [{ kind: 'text', required: true, when: { field: 'mode', equals: ['off'] } }, 1],
  [{ kind: 'text', when: { field: 'mode', equals: [] } }, 1],
];

const levelOf = (...entities) => ({ version: 1, name: 'Test', entities });
const compile = (catalog) => new Ajv({ strictRequired: false }).compile(catalog.levelSchema());

test('each kind of field is checked, and the JSON Schema agrees', () => {
  const catalog = sim.createComponentCatalog({ schemas: 'none' });
  VALUES.forEach(([field], i) => {
    const presets = [{ id: `p${i}`, label: '', data: {} }];
    catalog.register(schemaOf([{ name: 'a', ...field }, MODE], { type: `t${i}`, presets }));
  });
  const accepts = compile(catalog);
  VALUES.forEach(([, a, check], i) => {
    const record = { mode: 'on', a, unlisted: null };
    const found = catalog.validate(`t${i}`, record).map(({ message }) => checkOf(message));
    assert.deepEqual(found, check ? [check] : [], `case ${i}`);
    assert.equal(accepts(levelOf({ id: 'a', components: { [`t${i}`]: record } })), !check, `${i}`);
  });
});

test('a message has the label, and the bound as JavaScript prints it', () => {
  const catalog = catalogOf([{ name: '__proto__', label: 'rate', kind: 'number', min: 1e-6 }]);
  assert.deepEqual(catalog.validate('x', JSON.parse('{"__proto__": 0}')), [
    { component: 'x', field: '__proto__', message: 'Rate must be at least 0.000001' },
  ]);
  assert.deepEqual(catalog.validate('x', 3), [
    { component: 'x', field: null, message: 'Thing must be an object' },
  ]);
});

const all = sim.createComponentCatalog({ schemas: 'all' });
const acceptsLevel = compile(all);

function assertValid(level) {
  assert.ok(acceptsLevel(level), JSON.stringify(acceptsLevel.errors));
  assert.deepEqual(
    level.entities.flatMap((entity) => all.validateEntity(entity)),
    [],
  );
}

test('the JSON Schema accepts the track, and refuses what the parser refuses', () => {
  assertValid(read('fixtures/track.joylevel'));
  for (const level of [
    { ...levelOf(), version: 2 },
    { ...levelOf(), postProcessing: {} },
    levelOf({ id: ' ' }),
    levelOf({ id: 'a', overrides: {} }),
    levelOf({ id: 'a', template: 'post.joyobject' }),
    levelOf({ id: 'a', transform: { scale: [1, 1] } }),
    levelOf({ id: 'a', components: { own: 1 } }),
  ]) {
    assertFails(() => sim.parseLevel(JSON.stringify(level)), 'invalid-document');
    assert.ok(!acceptsLevel(level), JSON.stringify(level));
  }
  assert.ok(!acceptsLevel(levelOf({ id: 'a', components: { vehicle: { wheels: [] } } })));
});

test("the JSON Schema accepts both of Joy's samples", { skip }, () => {
  assertValid(read(`${SAMPLES}/test-yard.joylevel`));
  assertValid(levelOf(read(`${SAMPLES}/lantern-post.joyobject`).entity));
});
