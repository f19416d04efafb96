import assert from 'node:assert/strict';
import { afterEach, test } from 'node:test';
import { loadJoysim } from 'joysim';
import { assertFails, assertRefused } from '../support.mjs';
import { randomGrid, settledOf, withCallbacks } from './support.mjs';

const sim = await loadJoysim();
afterEach(() => assert.equal(sim.heapBytes, 0));

function gridOf(rows, start, budget) {
  const costs = Uint8Array.from(rows.replaceAll(' ', ''), (cell) => (cell === '#' ? 255 : +cell));
  return { costs, columns: rows.indexOf(' '), start, budget, wall: 255 };
}

/** Edges are [from, to, cost]. */
const graphOf = (start, edges) => ({
  start,
  neighbors: (cell) => edges.filter(([from]) => Object.is(from, cell)).map(([, to]) => to),
  stepCost: (a, b) => edges.find(([from, to]) => Object.is(from, a) && Object.is(to, b))[2],
});

const LINE = { start: 0, budget: 3, neighbors: (cell) => [cell - 1, cell + 1], stepCost: () => 1 };

test("both forms settle Joy's recorded grids in Joy's order", () => {
  const near = '1:1:0 4:1:0 8:2:4 9:3:8 2:4:1 10:4:9';
  const far =
    '2:1:7 1:3:2 3:4:2 0:4:1 4:5:3 5:6:0 9:6:4 10:7:5 14:8:9 11:8:10 12:9:7 13:9:14 19:9:14';
  const flat = '1:1:0 3:1:0 2:2:1 4:2:1 6:2:3 5:3:2 7:3:4 8:4:5';
  for (const [grid, settled, route] of [
    [gridOf('1131 1#11 1111', 0, 4), near, [0, 4, 8, 9, 10]],
    [gridOf('1131 1#11 1111', 0, Infinity), `${near} 3:5:2 6:5:2 11:5:10 7:6:3`, [0]],
    [gridOf('12131 2#2#1 11912 3#111', 7, 9), far, [7, 2, 3, 4, 9, 14, 19]],
    [gridOf('111 111 111', 0, Infinity), flat, [0, 1, 2, 5, 8]],
  ]) {
    for (const routes of [sim.searchGrid(withCallbacks(grid)), sim.searchCostGrid(grid)]) {
      const text = settledOf(routes).map((entry) => entry.join(':'));
      assert.equal(text.join(' '), `${grid.start}:0:-1 ${settled}`);
      assert.deepEqual(sim.traceGridRoute(routes, route.at(-1)), route);
      for (const unreached of [grid.costs.indexOf(255), 1000, 0.5]) {
        assert.deepEqual(sim.traceGridRoute(routes, unreached), []);
      }
    }
  }
});

test('the fast form gives the routes and the order of the callbacks, on any grid', () => {
  const random = sim.createSeededRandom(5);
  for (let i = 0; i < 390; i++) {
    const grid = randomGrid(random, i);
    const field = sim.searchCostGrid(grid);
    const routes = sim.searchGrid(withCallbacks(grid));
    assert.equal(settledOf(field).join(' '), settledOf(routes).join(' '), `grid ${i}`);
    const isUntouched = (cell) => field.costs[cell] === Infinity && field.previous[cell] === -1;
    assert.ok(grid.costs.every((_, cell) => routes.has(cell) || isUntouched(cell)));
  }
});

/** The rules with no heap: the queue is a list in order of arrival. */
function searchSlowly({ start, neighbors, stepCost }) {
  const routes = new Map();
  let queue = [{ cell: start, cost: 0, previous: null }];
  while (queue.length > 0) {
    const { cell, cost, previous } = queue.reduce((a, b) => (b.cost < a.cost ? b : a));
    routes.set(cell, { cost, previous });
    queue = queue.filter((entry) => entry.cell !== cell);
    for (const to of neighbors(cell).filter((to) => !routes.has(to))) {
      queue.push({ cell: to, cost: cost + stepCost(cell, to), previous: cell });
    }
  }
  return routes;
}

test('where routes are bettered, ties still go to the earliest queued', () => {
  const random = sim.createSeededRandom(6);
  for (let i = 0; i < 40; i++) {
    const edge = () => [30, 30, 6].map((end) => random.randomInteger(0, end));
    const graph = graphOf(0, Array.from({ length: 150 }, edge));
    assert.deepEqual([...sim.searchGrid(graph)], [...searchSlowly(graph)]);
  }
});

test('any value may be a cell, null and undefined included', () => {
  const cells = ['__proto__', null, undefined, NaN, {}, Symbol(), 1n, '\0', '\ud800', () => {}];
  for (const _ of cells) {
    cells.push(cells.shift());
    const edges = cells.slice(1).map((to, i) => [cells[i], to, 0]);
    const routes = sim.searchGrid(graphOf(cells[0], edges));
    assert.deepEqual([...routes.keys()], cells);
    assert.deepEqual(sim.traceGridRoute(routes, cells.at(-1)), cells);
  }
});

test('stepCost is not asked about a settled cell', () => {
  const asked = [];
  sim.searchGrid({ ...LINE, budget: 1, stepCost: (from, to) => asked.push([from, to]) && 1 });
  assert.equal(asked.join(' '), '0,-1 0,1 -1,-2 1,2');
});

test('exactly cellLimit cells may settle, and 65,536 by default', () => {
  assert.equal(sim.searchGrid({ ...LINE, cellLimit: 7 }).size, 7);
  assertFails(() => sim.searchGrid({ ...LINE, cellLimit: 6 }), 'limit-exceeded', 'cellLimit');
  const endless = () => sim.searchGrid({ ...LINE, budget: Infinity });
  assertFails(endless, 'limit-exceeded', 'cellLimit', /65536/);
});

test('bad searches are refused by name', () => {
  for (const [change, path] of [
    [{ budget: NaN, cellLimit: 0 }, 'budget'],
    [{ budget: -1 }, 'budget'],
    [{ budget: '1' }, 'budget'],
    [{ cellLimit: 0.5 }, 'cellLimit'],
    [{ neighbours: 1 }, 'neighbours'],
    [{ neighbors: () => 3 }, 'neighbors'],
    [{ stepCost: 1 }, 'stepCost'],
    ...[-1, NaN, Infinity, undefined, '1'].map((cost) => [{ stepCost: () => cost }, 'stepCost']),
  ]) {
    assertRefused(() => sim.searchGrid({ ...LINE, ...change }), path);
  }
  for (const [change, path] of [
    [{ costs: [] }, 'costs'],
    [{ costs: [1, 1, 1] }, 'costs'],
    [{ costs: new BigInt64Array(2) }, 'costs'],
    ...[-1, NaN, -Infinity, '1'].map((cost) => [{ costs: [1, cost] }, 'costs']),
    [{ columns: 0 }, 'columns'],
    [{ start: 2 }, 'start'],
    [{ start: undefined }, 'start'],
    [{ budget: -1 }, 'budget'],
    [{ wall: null }, 'wall'],
  ]) {
    assertRefused(
      () => sim.searchCostGrid({ costs: [1, 1], columns: 2, start: 0, ...change }),
      path,
    );
  }
  const vast = { costs: { length: 2 ** 24 + 1 }, columns: 1, start: 0 };
  assertFails(() => sim.searchCostGrid(vast), 'limit-exceeded', 'costs');
});

test('a wall may be any cost, as the array stores it', () => {
  for (const wall of [-1, 0, 0.1]) {
    const grid = { costs: Float32Array.of(wall, 1, wall, 1), columns: 4, start: 0, wall };
    assert.deepEqual([...sim.searchCostGrid(grid).order], [0, 1]);
  }
});

test('what a callback throws comes out as it is', () => {
  for (const name of ['neighbors', 'stepCost']) {
    const thrown = { name };
    const failing = (cell) => {
      if (cell === 2) {
        throw thrown;
      }
      return LINE[name](cell);
    };
    assert.throws(
      () => sim.searchGrid({ ...LINE, [name]: failing }),
      (error) => error === thrown,
    );
  }
});

test('a callback may search again and grow the memory, but not without end', () => {
  const big = { costs: new Uint8Array(400 * 400), columns: 400, start: 0 };
  const stepCost = () => sim.searchGrid(LINE).size - 6 + sim.searchCostGrid(big).costs[9];
  const nested = sim.searchGrid({ ...LINE, budget: 1, stepCost });
  assert.deepEqual([...nested], [...sim.searchGrid({ ...LINE, budget: 1 })]);
  const endless = { ...LINE, stepCost: () => sim.searchGrid(endless).size };
  assertFails(() => sim.searchGrid(endless), 'limit-exceeded');
  assert.equal(sim.searchGrid(LINE).size, 7);
});

test('a search that finds no memory says so and leaves none behind', async () => {
  const small = await loadJoysim({ maxMemoryBytes: 2 << 20 });
  const grid = { costs: new Uint8Array(300 * 300), columns: 300, start: 0 };
  assertFails(() => small.searchCostGrid(grid), 'out-of-memory');
  const endless = { ...LINE, budget: Infinity, cellLimit: Infinity };
  assertFails(() => small.searchGrid(endless), 'out-of-memory');
  assert.equal(small.heapBytes, 0);
});

test('routes that do not lead back to a start are refused', () => {
  for (const previous of [2, 99]) {
    const routes = sim.searchGrid(LINE);
    const field = sim.searchCostGrid({ costs: [1, 1, 1], columns: 3, start: 0 });
    routes.get(0).previous = field.previous[0] = previous;
    assertRefused(() => sim.traceGridRoute(routes, 2), 'routes');
    assertRefused(() => sim.traceGridRoute(field, 2), 'routes');
  }
  assertRefused(() => sim.traceGridRoute(null, 0), 'routes');
});
