// Engine-neutral scenes as plain data. docs/performance.md describes the format.

const common = {
  gravity: [0, -9.81, 0],
  dt: 1 / 60,
  friction: 0.6,
  restitution: 0,
  density: 1000,
  sleep: false,
  fixed: [],
  bodies: [],
  joints: [],
  measure: 'step', // the timed operation: step | rays | readback | snapshot | build
  settle: 1, // untimed steps before the timed frames
};

/** 32-bit LCG; returns a function giving uniform numbers in [lo, hi). */
function prng(seed) {
  return (lo = 0, hi = 1) => {
    seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0;
    return lo + ((hi - lo) * seed) / 2 ** 32;
  };
}

/** Uniform unit vector in n dimensions (n = 4 gives a rotation). */
function unit(rand, n) {
  for (;;) {
    const v = Array.from({ length: n }, () => rand(-1, 1));
    const length = Math.sqrt(v.reduce((sum, x) => sum + x * x, 0));
    if (length > 0.1 && length <= 1) {
      return v.map((x) => x / length);
    }
  }
}

const list = (count, make) => Array.from({ length: count }, (_, i) => make(i));
const box = (...half) => ({ type: 'box', half });
const sphere = (radius) => ({ type: 'sphere', radius });
const capsule = (radius, halfHeight) => ({ type: 'capsule', radius, halfHeight });
const body = (shape, p, q = [0, 0, 0, 1], v = [0, 0, 0], w = [0, 0, 0]) => ({ shape, p, q, v, w });
const ground = (half) => body(box(half, 1, half), [0, -1, 0]);
const cube = box(0.5, 0.5, 0.5);

/** A box, sphere or capsule that fits in a ball of radius 0.7 * scale. */
function mixed(rand, scale = 1) {
  const size = (lo, hi) => scale * rand(lo, hi);
  const kind = Math.floor(rand(0, 3));
  if (kind === 0) {
    return box(size(0.25, 0.4), size(0.25, 0.4), size(0.25, 0.4));
  }
  return kind === 1 ? sphere(size(0.3, 0.5)) : capsule(size(0.2, 0.3), size(0.2, 0.4));
}

/** 12-24 points on an ellipsoid, kept apart so that each is a vertex of the hull. */
function hull(rand) {
  const count = Math.floor(rand(12, 25));
  const radii = list(3, () => rand(0.4, 0.65));
  const dirs = [];
  while (dirs.length < count) {
    const d = unit(rand, 3);
    if (dirs.every((e) => d[0] * e[0] + d[1] * e[1] + d[2] * e[2] < 0.9)) {
      dirs.push(d);
    }
  }
  return { type: 'hull', points: dirs.flatMap((d) => d.map((x, k) => x * radii[k])) };
}

/** Randomly turned, non-overlapping bodies in layers of side x side cells. */
function cloud(rand, count, side, shape, pitch = 1.5, y = 1) {
  const at = (cell) => (cell - (side - 1) / 2) * pitch + rand(-1, 1) * (pitch / 2 - 0.7);
  return list(count, (i) => {
    const p = [at(i % side), y + 1.45 * Math.floor(i / side ** 2), at(Math.floor(i / side) % side)];
    return body(shape(rand), p, unit(rand, 4));
  });
}

function bin(seed, count, side, shape) {
  const half = side * 0.75 + 0.25;
  const walls = [-1, 1].flatMap((s) => [
    body(box(1, 15, half + 2), [s * (half + 1), 15, 0]),
    body(box(half, 15, 1), [0, 15, s * (half + 1)]),
  ]);
  return {
    binHalf: half,
    fixed: [ground(half + 2), ...walls],
    bodies: cloud(prng(seed), count, side, shape),
  };
}

/** Boxes in a row stand 5 cm apart, so contact margins do not change how many contacts there are. */
function pyramid(base, x, z) {
  return list(base, (row) =>
    list(base - row, (i) => body(cube, [x + (i - (base - row - 1) / 2) * 1.05, row + 0.5, z])),
  ).flat();
}

/** Bumps in a shallow bowl, which keeps rolling bodies on the field. */
const bowl = (rand, x, z) =>
  0.001 * (x * x + z * z) + 0.8 * Math.sin(0.45 * x) * Math.cos(0.3 * z) + rand(-0.08, 0.08);

function terrain() {
  const rand = prng(5),
    n = 129;
  const heights = list(n * n, (i) => bowl(rand, (i % n) - 64, Math.floor(i / n) - 64));
  return {
    fixed: [body({ type: 'heightfield', n, cell: 1, heights }, [0, 0, 0])],
    bodies: cloud(rand, 1000, 23, mixed, 3, 5),
  };
}

/** The bowl as 100,000 triangles, and rays that show whether all of it was built. */
function mesh() {
  const rand = prng(6),
    [columns, rows] = [251, 201];
  const positions = list(columns * rows, (i) => {
    const x = (i % columns) - 125,
      z = Math.floor(i / columns) - 100;
    return [x, bowl(rand, x, z), z];
  });
  const indices = list((columns - 1) * (rows - 1), (cell) => {
    const a = cell + Math.floor(cell / (columns - 1));
    return [a, a + columns, a + 1, a + 1, a + columns, a + columns + 1];
  });
  return {
    mesh: {
      positions: Float32Array.from(positions.flat()),
      indices: Uint32Array.from(indices.flat()),
    },
    rays: list(10000, () => [rand(-125, 125), 40, rand(-100, 100), 0, -50, 0]).flat(),
  };
}

function chains() {
  const link = capsule(0.08, 0.17),
    alongX = [0, 0, -Math.SQRT1_2, Math.SQRT1_2];
  const bodies = [],
    joints = [];
  for (let z = -50; z < 50; z++) {
    for (let i = 0; i < 20; i++) {
      const b = bodies.push(body(link, [0.25 + 0.5 * i, 12, z], alongX)) - 1;
      const [a, anchorA] = i === 0 ? [-1, [0, 12, z]] : [b - 1, [0, 0.25, 0]];
      joints.push({ a, b, anchorA, anchorB: [0, -0.25, 0] });
    }
  }
  return { bodies, joints };
}

/** The movers are spheres rolling down the aisles; with no damping they never stop. */
function sleepy() {
  const at = (cell) => (cell - 50) * 2.5;
  const movers = list(100, (i) =>
    body(sphere(0.4), [at(i % 10), 0.4, at(i + 0.5)], undefined, [2, 0, 0], [0, 0, -5]),
  );
  const boxes = list(10000, (i) => body(cube, [at(i % 100), 0.5, at(Math.floor(i / 100))]));
  return { sleep: true, fixed: [ground(130)], bodies: [...movers, ...boxes] };
}

/** One body per 4 m cell. Rays start near cell corners: engines disagree about starting inside a shape. */
function rays() {
  const rand = prng(8),
    cells = [25, 8, 25];
  const fixed = list(5000, (i) => {
    const cell = [i % 25, Math.floor(i / 625), Math.floor(i / 25) % 25];
    return body(
      mixed(rand, 2),
      cell.map((c, k) => 4 * (c + 0.5 - cells[k] / 2) + rand(-0.6, 0.6)),
      unit(rand, 4),
    );
  });
  const ray = () => [
    ...cells.map((n) => 4 * (Math.floor(rand(1, n)) - n / 2) + rand(-0.4, 0.4)),
    ...unit(rand, 3).map((x) => 50 * x),
  ];
  return { fixed, rays: list(10000, ray).flat() };
}

const builders = {
  pyramid: () => ({ frames: 300, fixed: [ground(60)], bodies: pyramid(50, 0, 0) }),
  pyramids: () => ({
    frames: 200,
    fixed: [ground(60)],
    bodies: list(40, (i) => pyramid(10, ((i % 5) - 2) * 14, (Math.floor(i / 5) - 3.5) * 5)).flat(),
  }),
  heap: () => ({ frames: 200, ...bin(3, 3000, 14, mixed) }),
  hulls: () => ({ frames: 240, ...bin(4, 1000, 9, hull) }),
  terrain: () => ({ frames: 300, ...terrain() }),
  chains: () => ({ frames: 300, ...chains() }),
  sleepy: () => ({ settle: 60, frames: 1200, ...sleepy() }),
  rays: () => ({ measure: 'rays', frames: 30, ...rays() }),
  mesh: () => ({ measure: 'build', frames: 10, ...mesh() }),
  small: () => ({ frames: 3000, ...bin(9, 50, 3, mixed) }),
  readback: () => ({
    measure: 'readback',
    frames: 200,
    bodies: cloud(prng(10), 3000, 55, mixed, 3),
  }),
  snapshot: () => ({ measure: 'snapshot', settle: 120, frames: 40, ...bin(11, 1000, 9, mixed) }),
};

export const sceneNames = Object.keys(builders);
export const makeScene = (name) => ({ ...common, name, ...builders[name]() });

/** Whether an engine's adapter can run the scene. */
export const canRun = (engine, scene) => scene !== 'mesh' || /^(joysim|rapier)/.test(engine);

/** 800 bodies to tumble on the mesh, for timing rollback. */
export const levelScene = () => ({
  ...makeScene('mesh'),
  settle: 120,
  bodies: cloud(prng(12), 800, 20, mixed, 3, 4),
});

/** One box on the ground, for timing start-up. */
export const firstStepScene = { ...common, fixed: [ground(5)], bodies: [body(cube, [0, 0.5, 0])] };
