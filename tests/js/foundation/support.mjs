// What the tests of the foundation, the environment and navigation share.
import { existsSync, readFileSync } from 'node:fs';
import { fromRoot } from '../support.mjs';

/** One of Joy's recorded files, and the options of a test that cannot run without it. */
export function joyReference(name) {
  const path = fromRoot(`../shared/reference/${name}`);
  return existsSync(path)
    ? [JSON.parse(readFileSync(path, 'utf8')), {}]
    : [undefined, { skip: "Joy's recorded files are not on this machine" }];
}

/** The search with callbacks that a CostGrid stands for. */
export function withCallbacks({ costs, columns, start, budget, wall = Infinity }) {
  return {
    start,
    budget,
    neighbors: (cell) => [
      ...(cell % columns < columns - 1 ? [cell + 1] : []),
      ...(cell % columns > 0 ? [cell - 1] : []),
      ...[cell + columns, cell - columns].filter((to) => to >= 0 && to < costs.length),
    ],
    stepCost: (_from, to) => (costs[to] === wall || costs[to] === Infinity ? null : costs[to]),
  };
}

/** Both forms' results as [cell, cost, previous], in the order of settling. */
export function settledOf(routes) {
  return routes instanceof Map
    ? Array.from(routes, ([cell, { cost, previous }]) => [cell, cost, previous ?? -1])
    : Array.from(routes.order, (cell) => [cell, routes.costs[cell], routes.previous[cell]]);
}

/** Costs with many ties, none, sums that round, sums that overflow, and outliers. */
const COSTS = [
  () => 1,
  () => 0,
  (random) => random.randomInteger(0, 3),
  (random) => random.randomInteger(1, 10),
  (random) => random.randomInteger(1, 4) / 10,
  (random) => random.randomRange(0, 5),
  (random) => (random.nextUnit() < 0.01 ? 1e9 : random.randomInteger(1, 30)),
  (random) => (random.nextUnit() < 0.02 ? 2000 : random.randomRange(0, 2)),
  (random) => (random.nextUnit() < 0.45 ? 2 ** 53 : random.randomInteger(0, 4)),
  (random) => random.randomInteger(0, 5) * Number.MIN_VALUE,
  (random) => random.randomRange(0, 1e308),
  (random) => 1 + random.randomInteger(0, 50) * 1e-9,
  (random) => 2 ** random.randomInteger(-12, 12),
];

/** Successive indices go through every kind of cost. */
export function randomGrid(random, index) {
  const costOf = COSTS[index % COSTS.length];
  const side = () => random.randomInteger(1, random.nextUnit() < 0.25 ? 4 : 48);
  const columns = side();
  const wallShare = Math.max(0, random.randomRange(-0.15, 0.35));
  const costs = Float64Array.from({ length: columns * side() }, () =>
    random.nextUnit() < wallShare ? Infinity : costOf(random),
  );
  const budget = random.nextUnit() < 0.7 ? Infinity : costOf(random) * random.randomInteger(0, 20);
  return { costs, columns, start: random.randomInteger(0, costs.length), budget };
}
