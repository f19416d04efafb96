// node grid.mjs: searchCostGrid against Dijkstra's search in plain JavaScript, as ratios within one
// run. Both start from the same typed array and end with the same three new ones.
import assert from 'node:assert/strict';
import { pathToFileURL } from 'node:url';

const { JOYSIM } = process.env;
const { loadJoysim } = await import(JOYSIM ? pathToFileURL(JOYSIM) : '../../dist/index.js');

const SIDE = 512;
const WARM_UP_ROUNDS = 5;
const ROUNDS = 21;
const WALL_SHARE = 0.2;
const TARGET = 2;

const sim = await loadJoysim();
const random = sim.createSeededRandom(1);
const median = (xs) => xs.toSorted((a, b) => a - b)[xs.length >> 1];

// The rival's heap is made once, outside the timing. A cell enters it only once.
const heapCosts = new Float64Array(SIDE * SIDE);
const heapTurns = new Int32Array(SIDE * SIDE);
const cellOfTurn = new Int32Array(SIDE * SIDE);

function searchInJavaScript({ costs: entry, columns, start }) {
  const costs = new Float64Array(entry.length).fill(Infinity);
  const previous = new Int32Array(entry.length).fill(-1);
  const order = new Uint32Array(entry.length);
  let reached = 0;
  let size = 1;
  let turns = 1;
  costs[start] = heapCosts[0] = heapTurns[0] = 0;
  cellOfTurn[0] = start;
  while (size > 0) {
    const from = cellOfTurn[heapTurns[0]];
    const base = heapCosts[0];
    order[reached++] = from;

    const lastCost = heapCosts[--size];
    const lastTurn = heapTurns[size];
    let hole = 0;
    for (let child = 1; child < size; child = 2 * hole + 1) {
      let cost = heapCosts[child];
      if (child + 1 < size) {
        const other = heapCosts[child + 1];
        if (other < cost || (other === cost && heapTurns[child + 1] < heapTurns[child])) {
          cost = other;
          child++;
        }
      }
      if (lastCost < cost || (lastCost === cost && lastTurn < heapTurns[child])) {
        break;
      }
      heapCosts[hole] = cost;
      heapTurns[hole] = heapTurns[child];
      hole = child;
    }
    heapCosts[hole] = lastCost;
    heapTurns[hole] = lastTurn;

    const column = from % columns;
    for (let side = 0; side < 4; side++) {
      const to = from + (side === 0 ? 1 : side === 1 ? -1 : side === 2 ? columns : -columns);
      const isOutside =
        side < 2 ? column === (side === 0 ? columns - 1 : 0) : to < 0 || to >= entry.length;
      if (isOutside) {
        continue;
      }
      const cost = base + entry[to];
      if (cost < costs[to]) {
        costs[to] = cost;
        previous[to] = from;
        let at = size++;
        for (; at > 0 && cost < heapCosts[(at - 1) >> 1]; at = (at - 1) >> 1) {
          heapCosts[at] = heapCosts[(at - 1) >> 1];
          heapTurns[at] = heapTurns[(at - 1) >> 1];
        }
        heapCosts[at] = cost;
        heapTurns[at] = turns;
        cellOfTurn[turns++] = to;
      }
    }
  }
  return { costs, previous, order: order.subarray(0, reached) };
}

function makeGrid(costOf, wallShare) {
  const costs = Float32Array.from({ length: SIDE * SIDE }, () =>
    random.nextUnit() < wallShare ? Infinity : costOf(),
  );
  const start = (SIDE / 2) * SIDE + SIDE / 2;
  costs.fill(1, start - 8, start + 8); // so that the start is not walled in
  return { costs, columns: SIDE, start };
}

/** In processor time, which other work on the machine disturbs less. */
function time(samples, search) {
  const before = process.cpuUsage();
  search();
  const { user, system } = process.cpuUsage(before);
  samples.push((user + system) / 1000);
}

const COSTS = {
  uniform: () => 1,
  'whole, 1 to 9': () => random.randomInteger(1, 10),
  'fractional, 1 to 10': () => random.randomRange(1, 10),
  'a few of 10^9': () => (random.nextUnit() < 0.01 ? 1e9 : random.randomRange(1, 10)),
};

console.log(`\nGrid search, ${SIDE} x ${SIDE}. Target: ${TARGET} times as quick as JavaScript.`);
for (const wallShare of [WALL_SHARE, 0]) {
  for (const [name, costOf] of Object.entries(COSTS)) {
    const grid = makeGrid(costOf, wallShare);
    const field = sim.searchCostGrid(grid);
    assert.deepEqual(field, searchInJavaScript(grid));
    assert.ok(field.order.length > grid.costs.length / 2);
    const samples = [[], []];
    for (let round = 0; round < WARM_UP_ROUNDS + ROUNDS; round++) {
      time(samples[0], () => sim.searchCostGrid(grid));
      time(samples[1], () => searchInJavaScript(grid));
    }
    const [ours, theirs] = samples.map((times) => median(times.slice(WARM_UP_ROUNDS)));
    const ratio = theirs / ours;
    console.log(
      `${`${name}, ${wallShare * 100}% walls`.padEnd(32)}joysim ${ours.toFixed(1)} ms, ` +
        `JavaScript ${theirs.toFixed(1)} ms: ${ratio.toFixed(2)} times` +
        (ratio >= TARGET ? '' : ', which misses the target'),
    );
  }
}
