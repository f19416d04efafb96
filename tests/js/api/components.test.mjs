import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { test } from 'node:test';
import { loadJoysim } from 'joysim';
import { assertFails, assertNear, fromRoot } from '../support.mjs';

const sim = await loadJoysim();
const catalog = sim.createComponentCatalog({ schemas: 'all' });
const CHASSIS = { ...catalog.createComponent('physics.box').data, mass: 120 };

/** Lends `use` the world of a level whose first entity is "a", and that entity's body. */
function withEntity(components, use, transform = {}, ...others) {
  const entities = [{ id: 'a', transform, components }, ...others];
  const runtime = sim.createLevelRuntime(sim.serializeLevel({ version: 1, name: 'A', entities }));
  try {
    return use(runtime.physics, runtime.body('a'), runtime);
  } finally {
    runtime.dispose();
  }
}

const around = (type, data) =>
  type === 'vehicle' || type === 'joint' ? { physics: CHASSIS, [type]: data } : { [type]: data };
const hashOf = (components) => withEntity(components, (world) => world.hash());
const assertFault = (components, path, transform) =>
  assertFails(
    () => withEntity(components, () => {}, transform),
    'invalid-document',
    `entities[0].${path}`,
  );

test('every preset is valid and spawns', () => {
  for (const { type, presets } of catalog.list()) {
    for (const { id } of presets) {
      const components = around(type, catalog.createComponent(id).data);
      assert.deepEqual(catalog.validateEntity({ components }), [], id);
      withEntity(components, (world) => {
        const counts = [world.bodyCount, world.vehicleCount, world.jointCount];
        const hasBody = !['environment', 'render', 'light'].includes(type);
        const chunks = world.structures()[0]?.chunkCount;
        assert.equal(chunks > 1, type === 'destructible', id);
        assert.deepEqual(
          counts,
          [chunks ?? hasBody, type === 'vehicle', type === 'joint'].map(Number),
          id,
        );
      });
    }
  }
});

// Records in which, between them, every field of the type is active and has a parent.
const BALL = { type: 'ball', motor: { speed: 1 }, spring: { hertz: 1 } };
const TETRAHEDRON = [0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1];
const presetsOf = (type) => catalog.get(type).presets.map(({ data }) => data);
const RECORDS = {
  physics: presetsOf('physics'),
  vehicle: presetsOf('vehicle'),
  collider: [
    ...presetsOf('collider'),
    { shape: 'compound', parts: [{ shape: 'box' }] },
    { shape: 'compound', parts: [{ shape: 'hull', points: TETRAHEDRON }] },
    ...['box', 'cylinder'].map((shape) => ({ shape: 'sdf', sdf: { shape } })),
  ],
  joint: [{ ...BALL, more: [structuredClone(BALL)] }],
  character: [{}],
  destructible: [
    { shape: 'building', size: [2, 2, 2], support: {} },
    { shape: 'chunks', chunks: [{ id: 'a', center: [0, 0.5, 0] }], support: {} },
  ],
  environment: [{ wind: {} }],
};

/** Each active field, its path, and a function that gives the whole record with it changed. */
function* placesIn(fields, record, path, rebuild) {
  for (const field of fields.filter((field) => sim.isComponentFieldActive(field, record))) {
    const { name } = field;
    const set = (value) => rebuild({ ...record, [name]: value });
    yield { field, path: `${path}.${name}`, set };
    if (field.fields) {
      yield* placesIn(field.fields, record[name], `${path}.${name}`, set);
    } else if (field.items) {
      yield* placesIn(field.items, record[name][0], `${path}.${name}[0]`, (item) => set([item]));
    }
  }
}

const allFields = (fields) =>
  fields.flatMap((field) => [field, ...allFields(field.items ?? field.fields ?? [])]);

for (const [type, records] of Object.entries(RECORDS)) {
  test(`the schema of ${type} agrees with its reader`, () => {
    const { fields } = catalog.get(type);
    const unvisited = new Set(allFields(fields));
    const wrap = (data) => around(type, data);
    for (const record of records) {
      for (const { field, path, set } of placesIn(fields, record, `components.${type}`, wrap)) {
        unvisited.delete(field);
        assertFault(set(field.kind === 'boolean' ? 1 : true), path);
        if (field.required) {
          assertFault(set(undefined), path);
        }
        if ('default' in field) {
          assert.equal(hashOf(set(field.default)), hashOf(set(undefined)), path);
        }
        const beyond = [field.minExclusive ? field.min : field.min - 1, field.max + 1];
        for (const value of beyond.filter(Number.isFinite)) {
          assertFault(set(field.kind === 'vector3' ? [value, 1, 1] : value), path);
        }
      }
    }
    assert.deepEqual([...unvisited], []);
  });
}

test("the environment's defaults are the clock's", () => {
  const defaultsOf = ({ fields }) =>
    Object.fromEntries(fields.map((field) => [field.name, field.default ?? defaultsOf(field)]));
  assert.deepEqual(defaultsOf(catalog.get('environment')), sim.createEnvironment().options);
});

test('the readers know no field that the schemas lack', () => {
  const folder = fromRoot('src/gameplay/components');
  const source = readdirSync(folder)
    .map((name) => readFileSync(`${folder}/${name}`, 'utf8'))
    .join('');
  const keys = [...source.matchAll(/"(\w+)", RECORD_|\(record, "(\w+)"/g)].map((m) => m[1] ?? m[2]);
  const names = Object.keys(RECORDS).flatMap((type) => allFields(catalog.get(type).fields));
  assert.ok(keys.length > 50);
  assert.deepEqual(
    keys.filter((key) => !names.some(({ name }) => name === key)),
    [],
  );
});

test('a collider makes the body that the same options make, at the scale of its entity', () => {
  const shared = {
    shape: 'cylinder',
    density: 3,
    velocity: [1, 2, 3],
    angularVelocity: [4, 5, 6],
    gravityScale: 0.5,
    lockPosition: [true, false, false],
    lockRotation: [false, false, true],
    bullet: true,
    sensor: true,
    category: 4,
    mask: ~2,
    group: 7,
    contacts: true,
    enabled: false,
    restitution: 0.25,
  };
  const physics = { shape: 'box', mass: 9, friction: 0.75, restitution: 1 };
  const collider = { ...shared, radius: 1, halfHeight: 2, centerOfMass: [1, 1, 1] };
  const scaled = { radius: 2, halfHeight: 6, centerOfMass: [2, 3, 2] };
  withEntity(
    { physics, collider },
    (world, body) => {
      const twin = world.createBody({ ...shared, ...scaled, friction: 0.75 });
      assert.deepEqual(world.bodyOptions(body), world.bodyOptions(twin));
    },
    { scale: [2, 3, 2] },
  );
});

test('each shape from inline data is where its scale puts it', () => {
  for (const [id, scale, top] of [
    ['collider.hull', [1, 4, 1], 2],
    ['collider.compound', [2, 2, 2], 1.6],
    ['collider.mesh', [1, 2, 3], 0],
    ['collider.heightfield', [1, 6, 1], 3],
  ]) {
    const cast = (world) => world.raycast([0, 20, 0], [0, -20, 0]).point[1];
    const collider = catalog.createComponent(id).data;
    assertNear(withEntity({ collider }, cast, { position: [0, 1, 0], scale }), 1 + top, 1e-3);
  }
});

test('a character is scaled, and takes the place of a physics record', () => {
  withEntity(
    { physics: CHASSIS, character: { mass: 50, group: 3 } },
    (world, body) => {
      const twin = world.createCharacter({ radius: 0.6, halfHeight: 2.4, mass: 50, group: 3 });
      assert.deepEqual(world.bodyOptions(body), world.bodyOptions(twin));
    },
    { scale: [2, 4, 2] },
  );
});

test('joints follow their entity, and may name a later one', () => {
  const rope = { type: 'distance', anchor: [0, 2, 0], limits: [null, 5], axis: 'unused', key: 2 };
  const hinge = { type: 'hinge', bodyA: 'post', anchor: [1, 0, 0], axis: [1, 0, 0], key: 1 };
  withEntity(
    { physics: CHASSIS, joint: { ...hinge, motor: { speed: 2 }, more: [rope] } },
    (world, body, runtime) => {
      const [first, second] = [1, 2].map((key) => world.jointOptions(world.findJoint(key)));
      assert.deepEqual([first.bodyA, first.bodyB], [runtime.body('post'), body]);
      assertNear(first.anchorA, [10, 0, -2]);
      assertNear(first.anchorB, [2, 0, 0]);
      assertNear(first.axis, [0, 0, -1]);
      assert.deepEqual(first.motor, { speed: 2, maxForce: Number.POSITIVE_INFINITY });
      assertNear(second.anchorA, [10, 4, 0]);
      assert.deepEqual(second.limits, [0, 5]);
    },
    { position: [10, 0, 0], rotation: [0, Math.PI / 2, 0], scale: [2, 2, 2] },
    { id: 'post', components: { collider: {} } },
  );
});

test('a fault names the record that holds it', () => {
  const mesh = catalog.createComponent('collider.mesh').data;
  const joint = (fields) => around('joint', { type: 'ball', ...fields });
  assertFault({ physics: CHASSIS, collider: mesh }, 'components.physics.mass');
  assertFault({ physics: CHASSIS, collider: { mass: -1 } }, 'components.collider.mass');
  assertFault({ collider: { ...mesh, indices: [0, 1, 0.5] } }, 'components.collider.indices');
  assertFault({ collider: { ...mesh, positions: [0, 1] } }, 'components.collider.positions');
  assertFault({ collider: { shape: 'compound', parts: [{}, 1] } }, 'components.collider.parts[1]');
  assertFault({ collider: { shape: 'capsule' } }, 'transform.scale', { scale: [1, 1, 2] });
  assertFault({ collider: {}, character: {} }, 'components.character');
  assertFault({ joint: { type: 'ball' } }, 'components.joint');
  assertFault(joint({ bodyA: 'a' }), 'components.joint.bodyA');
  assertFault(joint({ bodyA: 'nobody' }), 'components.joint.bodyA');
  assertFault(joint({ key: -2 }), 'components.joint.key');
});
