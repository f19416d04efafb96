import {
  JOY_DEFAULT_CELL_LIMIT,
  JOY_MAX_GRID_CELLS,
  JOY_NO_CELL,
  JoyCostGrid,
  JoyGridField,
  JoySettled,
  type Pointer,
} from '../abi.generated.js';
import {
  checkAttached,
  checkCount,
  checkFunction,
  checkNumber,
  checkOptions,
  describe,
  invalid,
  isTypedArray,
  kindOf,
  mustBe,
} from '../core/check.js';
import { JoysimError } from '../core/error.js';
import type { Heap } from '../core/heap.js';
import { reserveDoubles, takeList } from '../core/lists.js';

/** A cell is any value. Two are the same cell if a Map takes them for the same key. */
export interface GridSearch<Cell> {
  start: Cell;
  /** The dearest route to keep, at least 0. Default Infinity. */
  budget?: number;
  /** The cells that a step may lead to. Their order breaks ties. */
  neighbors(cell: Cell): Iterable<Cell>;
  /** Finite and at least 0, or null if the step is blocked. Never asked about a settled `to`. */
  stepCost(from: Cell, to: Cell): number | null;
  /** Settling more cells than this throws 'limit-exceeded'. Default 65,536. */
  cellLimit?: number;
}

export interface GridRoute<Cell> {
  cost: number;
  /** Null at the start. */
  previous: Cell | null;
}

/**
 * A rectangle of up to 2^24 cells, each numbered row × columns + column. Neighbours are tried in the
 * order column + 1, column - 1, row + 1, row - 1.
 */
export interface CostGrid {
  /** What entering each cell costs: at least 0, or Infinity for a wall. Typed arrays are quickest. */
  costs: ArrayLike<number>;
  columns: number;
  start: number;
  /** The dearest route to keep, at least 0. Default Infinity. */
  budget?: number;
  /** Another cost that marks a wall, such as 0 or 255 in an array of bytes. */
  wall?: number;
}

/** The routes over a CostGrid. The arrays are the caller's own. */
export interface GridField {
  /** Of the route to each cell. Infinity if it was not reached. */
  costs: Float64Array<ArrayBuffer>;
  /** For each cell. -1 at the start, and if it was not reached. */
  previous: Int32Array<ArrayBuffer>;
  /** The cells that were reached, in the order of settling. */
  order: Uint32Array<ArrayBuffer>;
}

const SEARCH_NAMES = { start: 1, budget: 1, neighbors: 1, stepCost: 1, cellLimit: 1 };
const GRID_NAMES = { costs: 1, columns: 1, start: 1, budget: 1, wall: 1 };
/** Endless nesting must end here, and not by overflowing the stack in the middle of C. */
const MAX_DEPTH = 32;

let depth = 0;

function settleAll<Cell>(heap: Heap, frontier: Pointer, search: GridSearch<Cell>) {
  const { c, result, error } = heap;
  const cells = [search.start];
  const numbers = new Map([[cells[0], 0]]);
  const settled: Cell[] = [];
  const routes = new Map<Cell, GridRoute<Cell>>();

  function numberOf(cell: Cell): number {
    let number = numbers.get(cell);
    if (number === undefined) {
      // Which is also as many as some engines' Maps hold.
      if (cells.length === JOY_MAX_GRID_CELLS) {
        const message = `neighbors must give at most ${JOY_MAX_GRID_CELLS} cells in all`;
        throw new JoysimError('limit-exceeded', message, 'neighbors');
      }
      number = cells.push(cell) - 1;
      numbers.set(cell, number);
    }
    return number;
  }

  for (;;) {
    heap.check(c.joy_frontier_settle(frontier, result, error));
    const number = heap.i32[(result + JoySettled.cell) >>> 2];
    if (number === JOY_NO_CELL) {
      return routes;
    }
    const from = cells[number];
    const previous = heap.i32[(result + JoySettled.previous) >>> 2];
    routes.set(from, {
      cost: heap.f64[(result + JoySettled.cost) >>> 3],
      previous: previous === JOY_NO_CELL ? null : settled[previous],
    });
    settled.push(from);
    const neighbors = search.neighbors(from);
    if (typeof neighbors?.[Symbol.iterator] !== 'function') {
      throw invalid('neighbors', `must give an iterable, got ${describe(neighbors)}`);
    }
    for (const to of heap.outside(checkAttached(neighbors as Cell[], 'neighbors'))) {
      const next = numberOf(to);
      const cost = c.joy_frontier_is_settled(frontier, next) ? null : search.stepCost(from, to);
      if (typeof cost === 'number') {
        heap.check(c.joy_frontier_offer(frontier, next, cost, error));
      } else if (cost !== null) {
        throw invalid('stepCost', `must give a number or null, got ${describe(cost)}`);
      }
    }
  }
}

/** @internal */
export function searchGrid<Cell>(heap: Heap, search: GridSearch<Cell>): Map<Cell, GridRoute<Cell>> {
  checkOptions(search, SEARCH_NAMES, 'search');
  const { budget = Infinity, cellLimit = JOY_DEFAULT_CELL_LIMIT } = search;
  if (!('start' in (search as object))) {
    throw invalid('start', 'is missing');
  }
  checkNumber(budget, 'budget');
  checkNumber(cellLimit, 'cellLimit');
  checkFunction(search.neighbors, 'neighbors');
  checkFunction(search.stepCost, 'stepCost');
  if (depth === MAX_DEPTH) {
    throw new JoysimError('limit-exceeded', `searches are nested more than ${MAX_DEPTH} deep`);
  }
  heap.check(heap.c.joy_frontier_create(budget, cellLimit, heap.result, heap.error));
  const frontier = heap.pointerAt(heap.result);
  depth++;
  try {
    return settleAll(heap, frontier, search);
  } finally {
    depth--;
    heap.c.joy_frontier_destroy(frontier);
  }
}

function takeField(heap: Heap, at: Pointer, cellCount: number): GridField {
  const word = (offset: number) => heap.pointerAt(at + offset);
  const copy = (offset: number, bytes: number) =>
    heap.buffer.slice(word(offset), word(offset) + bytes);
  try {
    return {
      costs: new Float64Array(copy(JoyGridField.costs, 8 * cellCount)),
      previous: new Int32Array(copy(JoyGridField.previous, 4 * cellCount)),
      order: new Uint32Array(copy(JoyGridField.order, 4 * word(JoyGridField.reached_count))),
    };
  } finally {
    heap.c.joy_grid_field_free(at);
  }
}

/** @internal */
export function searchCostGrid(heap: Heap, grid: CostGrid): GridField {
  checkOptions(grid, GRID_NAMES, 'grid');
  const { columns, start, budget = Infinity, wall = Infinity } = grid;
  const costs = takeList(heap, grid.costs, JOY_MAX_GRID_CELLS, 'costs');
  const { top } = heap;
  try {
    const values = reserveDoubles(heap, costs);
    const at = heap.reserve(JoyCostGrid.SIZE);
    heap.i32[(at + JoyCostGrid.costs) >>> 2] = values;
    heap.i32[(at + JoyCostGrid.cell_count) >>> 2] = costs.length;
    heap.i32[(at + JoyCostGrid.columns) >>> 2] = checkCount(columns, 'columns');
    heap.i32[(at + JoyCostGrid.start) >>> 2] = checkCount(start, 'start');
    heap.f64[(at + JoyCostGrid.budget) >>> 3] = checkNumber(budget, 'budget');
    checkNumber(wall, 'wall');
    // The array has rounded its walls too.
    const stored = isTypedArray(costs.values, 'Float32Array') ? Math.fround(wall) : wall;
    heap.f64[(at + JoyCostGrid.wall) >>> 3] = stored;
    heap.check(heap.c.joy_search_cost_grid(at, heap.result, heap.error));
    return takeField(heap, heap.result, costs.length);
  } finally {
    heap.release(top);
  }
}

function broken(): JoysimError {
  return invalid('routes', 'must lead back to a start, not round a cycle or to a missing cell');
}

function traceMap<Cell>(routes: ReadonlyMap<Cell, GridRoute<Cell>>, target: Cell): Cell[] {
  if (!routes.has(target)) {
    return [];
  }
  // Where null is itself a cell, only its place tells the start apart.
  const start = routes.has(null as Cell) ? routes.values().next().value : undefined;
  const cells = [target];
  for (let route = routes.get(target); route && cells.length <= routes.size; ) {
    const previous = route.previous as Cell;
    if (previous === null && (!start || route === start)) {
      return cells.reverse();
    }
    cells.push(previous);
    route = routes.get(previous);
  }
  throw broken();
}

function traceField({ previous, order }: GridField, target: number): number[] {
  if (target !== order[0] && !(previous[target] >= 0)) {
    return [];
  }
  const cells = [];
  for (let cell = target; cell !== JOY_NO_CELL; cell = previous[cell]) {
    if (cells.push(cell) > order.length) {
      throw broken();
    }
  }
  return cells.reverse();
}

/** @internal */
export function traceGridRoute(routes: unknown, target: unknown): unknown[] {
  if (kindOf(routes) === 'Map') {
    return traceMap(routes as Map<unknown, GridRoute<unknown>>, target);
  }
  const field = routes as GridField | undefined;
  if (kindOf(field?.previous) !== 'Int32Array' || !isTypedArray(field?.order, 'Uint32Array')) {
    throw mustBe('routes', 'what searchGrid or searchCostGrid gave', routes);
  }
  return traceField(field, checkNumber(target, 'target'));
}
