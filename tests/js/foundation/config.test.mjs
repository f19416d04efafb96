import assert from 'node:assert/strict';
import { afterEach, test } from 'node:test';
import { loadJoysim } from 'joysim';
import { assertFails, assertRefused } from '../support.mjs';
import { joyReference } from './support.mjs';

const sim = await loadJoysim();
afterEach(() => assert.equal(sim.heapBytes, 0));

const [reference, ifRecorded] = joyReference('core-reference.json');
const field = (key, rest) => ({ key, defaultValue: 1, min: 0, max: 9, step: 1, ...rest });
const withInfinity = (data) => JSON.parse(JSON.stringify(data), (_, value) => value ?? Infinity);

/** Our path and our words for the check that each recorded case fails. */
const FAULTS = {
  unknown: ['overrides.fov', /not the key/],
  below: ['overrides.timeOfDay', /at least 0,/],
  above: ['overrides.boostScale', /at most 2,/],
  integer: ['overrides.debrisRigidBodies', /whole/],
  nonFinite: ['overrides.gravity', /finite/],
  tinyBelow: ['overrides.tiny', /at least 1e-7,/],
  stringValue: ['values.gravity', /finite/],
  notObject: [undefined, /document must be an object/],
  extraKey: ['comment', /not one of/],
  version: ['version', /be 1,/],
  schemaType: ['$schema', /a string/],
  valuesType: ['values', /an object/],
  unknownThenInvalid: ['values.zoom', /not the key/],
  emptyKey: ['fields[0].key', /empty/],
  duplicate: ['fields[1].key', /"gravity".*repeats/],
  nonFiniteMetadata: ['fields[0].max', /"gravity".*finite/],
  bounds: ['fields[0].min', /"gravity".*at most the max/],
  step: ['fields[0].step', /"gravity".*greater than 0/],
  defaultOutOfRange: ['fields[0].defaultValue', /"gravity".*at most 50,/],
  defaultInteger: ['fields[0].defaultValue', /"gravity".*whole/],
};

function replay(cases, code, run) {
  assert.ok(cases.length > 0);
  for (const recorded of cases) {
    if (recorded.result.ok) {
      assert.deepEqual(Object.entries(run(recorded)), Object.entries(recorded.result.ok));
    } else {
      assertFails(() => run(recorded), code, ...FAULTS[recorded.name]);
    }
  }
}

test("Joy's recorded values, documents and fields replay", ifRecorded, () => {
  const { fields, valueCases, documentCases, fieldCases } = reference;
  replay(valueCases, 'invalid-argument', ({ overrides }) =>
    sim.createConfigValues(fields, withInfinity(overrides)),
  );
  replay(documentCases, 'invalid-document', ({ document }) =>
    sim.createConfigDocumentValues(fields, document),
  );
  replay(fieldCases, 'invalid-argument', (recorded) =>
    sim.createConfigValues(withInfinity(recorded.fields), {}),
  );
});

test("the schemas are Joy's, byte for byte", ifRecorded, () => {
  const text = (fields) => JSON.stringify(sim.createConfigSchema(fields), null, 2);
  assert.equal(text(reference.fields), reference.schemaText);
  assert.equal(
    text(reference.fields.filter(({ key }) => key !== 'tiny')),
    reference.ordinarySchemaText,
  );
});

test('unknown keys are reported first, and then values in the order of the fields', () => {
  const fields = [field('a'), field('b')];
  assertRefused(() => sim.createConfigValues(fields, { b: 10, a: 10 }), 'overrides.a');
  for (const bad of [NaN, Infinity, '1', null, true, 1n, [], {}, () => 1, Symbol()]) {
    const read = (values) => () => sim.createConfigDocumentValues(fields, { version: 1, values });
    assertFails(read({ a: bad, c: 1 }), 'invalid-document', 'values.c');
    assertFails(read({ a: bad }), 'invalid-document', 'values.a', /finite/);
    assertRefused(() => sim.createConfigValues(fields, { a: bad }), 'overrides.a');
  }
});

test('bounds are inclusive, and only a step of 1 is enforced', () => {
  const fields = [field('a'), field('b'), field('c', { step: 2 }), field('d')];
  const values = sim.createConfigValues(fields, { a: 0, b: 9, c: 0.3, d: undefined });
  assert.deepEqual(values, { a: 0, b: 9, c: 0.3, d: 1 });
  assert.deepEqual(sim.createConfigValues([]), {});
});

test('limits are printed as JavaScript prints them', () => {
  for (const max of [1e-7, 1e-6, 1.2345678901234567e-6, 0.1 + 0.2, 2 ** 53, 2 ** 64, 1e20, 1e21]) {
    const fields = [field('a', { defaultValue: 0, max, step: 2 })];
    assert.throws(() => sim.createConfigValues(fields, { a: 1e30 }), {
      message: `overrides.a must be at most ${max}, got 1e+30`,
    });
  }
});

test('keys are plain text', () => {
  const keys = ['__proto__', 'constructor', 'top "speed"', 'größe 😀'];
  const fields = keys.map((key) => field(key));
  const values = Object.fromEntries(keys.map((key, i) => [key, i]));
  assert.deepEqual(sim.createConfigValues(fields, values), values);
  assert.deepEqual(sim.createConfigDocumentValues(fields, { version: 1, values }), values);
  assert.deepEqual(Object.keys(sim.createConfigSchema(fields).properties.values.properties), keys);
  for (const key of ['a\0b', '\ud800']) {
    assertRefused(() => sim.createConfigSchema([field(key)]), 'fields[0].key');
    assertRefused(() => sim.createConfigValues([field('a')], { [key]: 1 }), 'overrides');
  }
});

test('fields of the wrong shape are refused by their path', () => {
  assertRefused(() => sim.createConfigValues({}), 'fields');
  assertRefused(() => sim.createConfigValues([null]), 'fields[0]');
  assertRefused(() => sim.createConfigValues([], new Map()), 'overrides');
  for (const change of [{ min: undefined }, { label: 1 }, { applyMode: 'soon' }, { unit: 'm' }]) {
    const path = `fields[0].${Object.keys(change)}`;
    assertRefused(() => sim.createConfigValues([field('a', change)]), path);
  }
});

test('thousands of fields outgrow the stack of arguments unharmed', () => {
  const fields = Array.from({ length: 5000 }, (_, i) => field(`key${i}`, { description: 'Any' }));
  const values = Object.fromEntries(fields.map(({ key }, i) => [key, i % 10]));
  assert.deepEqual(sim.createConfigValues(fields, values), values);
});
