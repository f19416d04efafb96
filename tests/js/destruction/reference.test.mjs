// Replays what Joy recorded. tests/c/destruction/reference_test.c does the same natively.
import assert from 'node:assert/strict';
import test from 'node:test';
import { loadJoysim } from 'joysim';
import { joyReference } from '../foundation/support.mjs';
import { assertRefused } from '../support.mjs';
import { modelMesh } from './model.mjs';

const sim = await loadJoysim();
const [reference, needsReference] = joyReference('destruction-reference.json');

const PROBES = [
  [40, 1, -12],
  [36.25, 1, -14.5],
  [46.25, 14.4, -12],
];

const countValues = (value) =>
  value && typeof value === 'object' ? sum(Object.values(value).map(countValues)) : 1;
const sum = (values) => values.reduce((a, b) => a + b, 0);
const idsOf = (chunks) => chunks.map(({ id }) => id);
const rounded = (values) => values.map(Math.fround);
const rewound = (indices) => Array.from(indices, (_, i) => indices[i + [0, 1, -1][i % 3]]);
const inRows = (values, width) =>
  Array.from({ length: values.length / width }, (_, i) => values.slice(i * width, (i + 1) * width));

function stateOf({ damageState, supportState }) {
  const digits = (states, name) => states.map((state) => Number(state[name])).join('');
  return {
    remaining: damageState.map((state) => state.remainingHitPoints),
    active: digits(damageState, 'active'),
    anchored: digits(supportState, 'anchored'),
    supported: digits(supportState, 'supported'),
    lateral: supportState.map((state) => state.lateralDistance),
  };
}

function changeOf(change) {
  return { ...change, removed: idsOf(change.removed), detached: idsOf(change.detached) };
}

/** Sums of f32 are not Joy's, so each value is first traced to the f64 that rounds to it. */
function inJoysForm(mesh, chunks) {
  const { positions, colors } = modelMesh(chunks);
  assert.deepEqual([...mesh.positions], rounded(positions));
  assert.deepEqual([...mesh.colors], rounded(colors));
  return { positions, colors, indices: rewound(mesh.indices), metadata: mesh.metadata };
}

/** The recording game's own rule: a tower that is nearly half gone loses its footing. */
function collapseIfWeak(structure) {
  const share = structure.activeChunkCount / structure.chunkCount;
  if (share === 0 || share >= 0.55) {
    return {};
  }
  const anchors = structure.activeChunks.filter(
    ({ center, size }) => center[1] - size[1] / 2 <= 0.001,
  );
  for (const { center, hitPoints } of anchors) {
    structure.queueDamage({ center, radius: 0.01, damage: hitPoints * 100 });
  }
  return { collapseAnchors: idsOf(anchors), collapse: changeOf(structure.commit()) };
}

const STEPS = {
  initial: stateOf,
  commit: (structure) => ({ change: changeOf(structure.commit()) }),
  reset: (structure) => ({ change: changeOf(structure.reset()) }),
  hit(structure, { origin, direction, radius, damage }) {
    const ray = structure.raycast(origin, direction, 60);
    if (ray) {
      structure.queueDamage({ center: ray.point, radius, damage });
    }
    return { ray: ray && { ...ray, chunk: ray.chunk.id }, ...STEPS.commit(structure) };
  },
  blast(structure, { blast }) {
    structure.queueDamage(blast);
    return {
      ...STEPS.commit(structure),
      ...collapseIfWeak(structure),
      occupancy: PROBES.map((center) => structure.canOccupy(center, [0.6, 0.9, 0.6])),
    };
  },
  mesh({ mesh, activeChunks }) {
    const { positions, colors, indices, metadata } = inJoysForm(mesh, activeChunks);
    const rgb = colors.filter((_, i) => i % 4 < 3);
    return {
      positionsLength: positions.length,
      indicesLength: indices.length,
      metadata,
      positionSum: sum(positions),
      colorSum: sum(rgb),
      firstPositions: positions.slice(0, 36),
      firstColors: rgb.slice(0, 36),
      lastIndices: indices.slice(-12),
    };
  },
};

test("every step of Joy's three structures gives Joy's values", needsReference, () => {
  let compared = 0;
  for (const { name, definitions, support, steps } of reference.cases) {
    const structure = sim.createChunkStructure(definitions, support);
    for (const [index, step] of steps.entries()) {
      const { kind, origin, direction, radius, damage, blast, ...expected } = step;
      const actual = STEPS[kind](structure, { origin, direction, radius, damage, blast });
      if (expected.state) {
        actual.state = stateOf(structure);
      }
      assert.deepEqual({ name, index, ...actual }, { name, index, ...expected });
      compared += countValues(expected);
    }
  }
  assert.equal(compared, 7388);
});

test("a wall's mesh is Joy's, rounded and wound the other way", needsReference, () => {
  const { definitions, mesh: expected } = reference.wall;
  const mesh = inJoysForm(sim.createChunkMeshData(definitions), definitions);
  const [positions, colors] = [inRows(mesh.positions, 3), inRows(mesh.colors, 4)];
  assert.deepEqual({ ...mesh, positions, colors }, expected);
  assert.equal(countValues(expected), 818);
});

test('each input that Joy refuses is refused', needsReference, () => {
  const chunk = reference.wall.definitions[0];
  const make = (...args) => sim.createChunkStructure(...args);
  const structure = make([chunk]);
  const hit = { center: [0, 0, 0], radius: 1, damage: 1 };
  const support = { groundHeight: 0, maximumCantileverDistance: -1 };
  const refusals = {
    duplicate: [() => make([chunk, chunk]), 'chunks[1].id'],
    identity: [() => make([{ ...chunk, material: '' }]), 'chunks[0].material'],
    dimensions: [() => make([{ ...chunk, size: [1, 0, 1] }]), 'chunks[0].size'],
    support: [() => make([chunk], support), 'support.maximumCantileverDistance'],
    damageCenter: [() => structure.queueDamage({ ...hit, center: [0, NaN, 0] }), 'center'],
    damageAmount: [() => structure.queueDamage({ ...hit, radius: 0 }), 'radius'],
    raycast: [() => structure.raycast([0, 0, 0], [0, 0, 1], 0), 'maximumDistance'],
    occupancy: [() => structure.canOccupy([0, 0, 0], [1, 0, 1]), 'halfExtents'],
  };
  for (const key of Object.keys(reference.errors)) {
    assertRefused(...refusals[key]);
  }
});
