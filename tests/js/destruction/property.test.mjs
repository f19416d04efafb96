// Seeded structures and calls, against the plain rules of model.mjs.
import assert from 'node:assert/strict';
import test from 'node:test';
import { loadJoysim } from 'joysim';
import { hypot, ModelStructure, modelMesh } from './model.mjs';

const sim = await loadJoysim();

const SEEDS = 150;
const CALLS = 24;
/** Whole metres give ties, tenths give roundings, and the last two reach hypot's scaled branches. */
const UNITS = [1, 1, 0.1, 0.1, 0.37, 2 ** -470, 2 ** 515];

function diceOf(seed) {
  const random = sim.createSeededRandom(seed);
  const below = (count) => random.randomInteger(0, count);
  const pick = (values) => values[below(values.length)];
  return { below, pick, range: (low, high) => random.randomRange(low, high), unit: pick(UNITS) };
}

/** Cuts a box in two again and again, so that unlike pieces meet across parts of their faces. */
function shatter(dice, low, high) {
  const axis = dice.below(3);
  const length = high[axis] - low[axis];
  if (length === 1) {
    const volume = high.reduce((product, at, i) => product * (at - low[i]), 1);
    return volume <= 4 ? [[low, high]] : shatter(dice, low, high);
  }
  const cut = low[axis] + 1 + dice.below(length - 1);
  return [...shatter(dice, low, high.with(axis, cut)), ...shatter(dice, low.with(axis, cut), high)];
}

function sceneOf(dice) {
  const { below, pick, unit } = dice;
  const extent = [1 + below(8), 1 + below(6), 1 + below(4)];
  const shift = pick([0, 0, -3, 1e6]);
  const tolerance = pick([0, 1e-4, 1e-4, 1 / 64, 0.3, 0.6]);
  const nudge = () => (below(12) === 0 ? pick([-2, -1, 0.5, 1, 1.001, 30]) * tolerance : 0);
  const boxes = shatter(dice, [0, 0, 0], extent).filter(() => below(8) > 0);
  const chunks = [];
  for (const [low, high] of [...boxes, ...boxes.filter(() => below(20) === 0)]) {
    chunks.splice(below(chunks.length + 1), 0, {
      id: `é${chunks.length}`,
      center: low.map((at, axis) => ((at + high[axis]) / 2 + shift + nudge()) * unit),
      size: low.map((at, axis) => (high[axis] - at) * unit),
      material: pick(['frame', 'interior', 'frames', 'brick']),
      hitPoints: pick([0.3, 1, 2]),
    });
  }
  const support = {
    groundHeight: (shift + pick([0, 0, 0, 0.5, 1])) * unit,
    maximumCantileverDistance: pick([0, 1, 1.5, 2, 3, 100]) * unit,
    ...(tolerance * unit === 1e-4 ? {} : { contactTolerance: tolerance * unit }),
  };
  const along = (length) => (below(2) ? below(2 * length + 5) / 2 - 1 : dice.range(-1, length + 1));
  const point = () => extent.map((length) => (along(length) + shift) * unit);
  return { chunks, support: below(8) > 0 ? support : undefined, point };
}

function compareQueries({ pick, range, unit }, point, structure, model) {
  let hits = 0;
  for (let i = 0; i < 4; i++) {
    const origin = point();
    const direction = origin.map(() => pick([0, 1, -1, 1e-9, -9e-10, range(-2, 2)]));
    const maximum = pick([0.5, 1, 50]) * unit;
    const ray = structure.raycast(origin, direction, maximum);
    assert.deepEqual(ray, model.raycast(origin, direction, maximum));
    hits += ray ? 1 : 0;
    const half = origin.map(() => pick([0.5, 1, range(0.01, 1)]) * unit);
    assert.equal(structure.canOccupy(origin, half), model.canOccupy(origin, half));
  }
  return hits;
}

/** A renderer's copy, which takes only the changed range of each new version. */
function followMesh(structure) {
  const { positions, colors } = structure.mesh;
  const copy = { positions: positions.slice(), colors: colors.slice() };
  let { version } = structure.mesh;
  let shown = structure.activeChunks.map(({ id }) => id).join();
  return (chunks) => {
    const { mesh } = structure;
    const ids = chunks.map(({ id }) => id).join();
    assert.equal(mesh.version, version + (ids === shown ? 0 : 1));
    const { first, count } = mesh.version === version ? { first: 0, count: 0 } : mesh.changed;
    [version, shown] = [mesh.version, ids];
    const expected = modelMesh(chunks);
    for (const [name, width] of Object.entries({ positions: 3, colors: 4 })) {
      copy[name].set(mesh[name].subarray(first * width, (first + count) * width), first * width);
      assert.deepEqual(mesh[name], Float32Array.from(expected[name]));
      assert.deepEqual(copy[name].subarray(0, mesh[name].length), mesh[name]);
    }
  };
}

function play(seed, totals) {
  const dice = diceOf(seed);
  const { below, pick, unit } = dice;
  const { chunks, support, point } = sceneOf(dice);
  const structure = sim.createChunkStructure(chunks, support);
  const model = new ModelStructure(chunks, support);
  const compareMesh = unit <= 1 ? followMesh(structure) : () => {};
  const keep = () => [structure.checkpoint(), structuredClone(model.state), structure.hash()];
  const kept = [keep()];
  for (let call = 0; call < CALLS; call++) {
    const choice = below(12);
    for (let hits = below(3); hits > 0; hits--) {
      const radius = pick([1e-3, 0.5, 0.5, 1, dice.range(0.1, 2)]) * unit;
      const hit = { center: point(), radius, damage: pick([0.1, 1, 2]) };
      structure.queueDamage(hit);
      model.queueDamage(hit);
    }
    if (choice === 0) {
      assert.deepEqual(structure.reset(), model.reset());
    } else if (choice === 1) {
      kept.push(keep());
    } else if (choice < 4) {
      const [checkpoint, state, hash] = pick(kept);
      structure.restore(checkpoint);
      model.state = structuredClone(state);
      assert.equal(structure.hash(), hash);
    } else {
      const change = structure.commit();
      assert.deepEqual(change, model.commit());
      totals.detached += change.detached.length;
    }
    for (const name of ['revision', 'activeChunks', 'damageState', 'supportState']) {
      assert.deepEqual(structure[name], model[name]);
    }
    totals.cantilevered += model.supportState.filter((state) => state.lateralDistance > 0).length;
    totals.rayHits += compareQueries(dice, point, structure, model);
    if (below(3) === 0) {
      compareMesh(model.activeChunks);
      const loaded = sim.loadChunkStructure(structure.save());
      assert.equal(loaded.hash(), structure.hash());
      loaded.dispose();
    }
  }
}

test('any calls on any structure give what the plain rules give', () => {
  const totals = { detached: 0, cantilevered: 0, rayHits: 0 };
  for (let seed = 1; seed <= SEEDS; seed++) {
    try {
      play(seed, totals);
    } catch (cause) {
      throw new Error(`with seed ${seed}`, { cause });
    }
  }
  assert.ok(Math.min(...Object.values(totals)) > 1000, JSON.stringify(totals));
});

test("a cantilever stands or falls by the last bit of Joy's hypot", () => {
  const JOYS = 0.22360679774997896;
  assert.equal(hypot(0.2, 0.1), JOYS);
  const box = { size: [1, 1, 1], material: 'brick', hitPoints: 1 };
  const chunks = [
    { ...box, id: 'foot', center: [0, 0.5, 0] },
    { ...box, id: 'head', center: [0.2, 1.5, 0.1] },
  ];
  const head = (maximumCantileverDistance) =>
    sim.createChunkStructure(chunks, { groundHeight: 0, maximumCantileverDistance })
      .supportState[1];
  assert.equal(head(JOYS).lateralDistance, JOYS);
  assert.equal(head(JOYS - 2 ** -55).supported, false);
});
