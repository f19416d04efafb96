// The 50-prop scene as plain data, its world in joysim, and its quality from poses alone.
export const STEPS = 1200;
export const PILE_STEPS = 120;
export const RESOLUTION = 40;
export const DENSITY = 450;
export const SURFACE = { friction: 0.6, restitution: 0.05 };
export const DAMPING = { linearDamping: 0.05, angularDamping: 0.1 };
export const RING = { majorRadius: 0.36, minorRadius: 0.1 };
const SECONDS_BETWEEN_DROPS = 0.3;

const box = (size, center = [0, 0, 0]) => ({ half: size.map((length) => length / 2), center });
const bothWays = (make) => [-1, 1].flatMap(make);
const along = (axis, length, otherwise) => [0, 1, 2].map((i) => (i === axis ? length : otherwise));

/** A chair, a jack, a staple and an I-beam, as boxes. The fifth kind is the ring. */
export const PARTS = [
  [
    box([0.7, 0.08, 0.7]),
    ...bothWays((x) => bothWays((z) => box([0.08, 0.5, 0.08], [0.31 * x, -0.29, 0.31 * z]))),
    box([0.7, 0.6, 0.08], [0, 0.34, -0.31]),
  ],
  [0, 1, 2].flatMap((axis) => [
    box(along(axis, 0.76, 0.14)),
    ...bothWays((side) => box([0.24, 0.24, 0.24], along(axis, 0.38 * side, 0))),
  ]),
  [
    ...bothWays((x) => box([0.14, 0.66, 0.14], [0.33 * x, -0.07, 0])),
    box([0.8, 0.14, 0.14], [0, 0.33, 0]),
  ],
  [...bothWays((y) => box([1.1, 0.07, 0.42], [0, 0.175 * y, 0])), box([1.1, 0.28, 0.07])],
];

export const BIN = [
  box([4.2, 0.2, 4.2], [0, -0.1, 0]),
  ...bothWays((side) => [
    box([0.2, 1, 4.2], [2 * side, 0.5, 0]),
    box([4.2, 1, 0.2], [0, 0.5, 2 * side]),
  ]),
];

/** Each is made just before its step. */
export function drops(seed = 2026) {
  let state = seed;
  const draw = () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32;
  };
  const steps = [];
  for (let step = 0, clock = 0; steps.length < 50; step++) {
    clock += 1 / 60;
    if (clock >= SECONDS_BETWEEN_DROPS) {
      clock -= SECONDS_BETWEEN_DROPS;
      steps.push(step);
    }
  }
  return steps.map((step) => ({
    step,
    kind: Math.floor(5 * draw()),
    position: [(2 * draw() - 1) * 1.2, 4.2, (2 * draw() - 1) * 1.2],
    rotation: [draw(), draw(), draw()].map((turns) => 2 * Math.PI * turns),
  }));
}

const BOX_FACES = [0, 4, 6, 2, 1, 3, 7, 5, 0, 1, 5, 4, 2, 6, 7, 3, 0, 2, 3, 1, 4, 5, 7, 6];

/** The boxes' triangles, one box after the other. */
export function meshOfBoxes(parts) {
  const positions = parts.flatMap(({ half, center }) =>
    [0, 1, 2, 3, 4, 5, 6, 7].flatMap((corner) =>
      center.map((middle, axis) => middle + (corner & (1 << axis) ? half[axis] : -half[axis])),
    ),
  );
  const triangles = [0, 4, 8, 12, 16, 20].flatMap((face) =>
    [0, 1, 2, 0, 2, 3].map((k) => BOX_FACES[face + k]),
  );
  return { positions, indices: parts.flatMap((_, i) => triangles.map((index) => 8 * i + index)) };
}

export function propShapes(sim) {
  return [
    ...PARTS.map((parts) => sim.bakeSdfShape(meshOfBoxes(parts), { resolution: RESOLUTION })),
    sim.createSdfShape({ shape: 'torus', ...RING }),
  ];
}

/** `step` drops whatever is due and runs one step. `props` gives each one's kind and pose. */
export function propWorld(sim, shapes, schedule = drops()) {
  const world = sim.createPhysicsWorld();
  for (const { half, center } of BIN) {
    world.createBody({ halfExtents: half, position: center, friction: SURFACE.friction });
  }
  const bodies = [];
  const step = () => {
    if (schedule[bodies.length]?.step === world.tickCount) {
      const { kind, position, rotation } = schedule[bodies.length];
      const options = { shape: shapes[kind], position, rotation, density: DENSITY };
      bodies.push(world.createBody({ ...options, ...SURFACE, ...DAMPING }));
    }
    world.tick();
  };
  const props = () =>
    bodies.map((body, i) => ({
      kind: schedule[i].kind,
      p: world.bodyPosition(body),
      q: world.bodyQuaternion(body),
      speed: Math.hypot(...world.bodyVelocity(body)),
    }));
  return { world, step, props };
}

const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
const minus = (a, b) => a.map((x, i) => x - b[i]);
const cross = (a, b) => [1, 2, 0].map((i) => a[i] * b[(i + 1) % 3] - a[(i + 1) % 3] * b[i]);

function rotate(q, v) {
  const twice = cross(q, v).map((x) => 2 * x);
  const more = cross(q, twice);
  return v.map((x, i) => x + q[3] * twice[i] + more[i]);
}

/** The true solid, as boxes or as close balls, in world space. */
function piecesOf(parts, { p, q }) {
  const place = (local) => rotate(q, local).map((x, i) => x + p[i]);
  const axes = [0, 1, 2].map((axis) => rotate(q, along(axis, 1, 0)));
  return (
    parts?.map(({ half, center }) => ({ half, axes, at: place(center) })) ??
    Array.from({ length: 128 }, (_, i) => ({
      at: place([Math.cos, () => 0, Math.sin].map((f) => RING.majorRadius * f((i * Math.PI) / 64))),
    }))
  );
}

function depthBetween(a, b) {
  const between = minus(b.at, a.at);
  if (!a.half) {
    return b.half ? depthBetween(b, a) : 2 * RING.minorRadius - Math.hypot(...between);
  }
  if (!b.half) {
    const beyond = a.axes.map((axis, i) => Math.abs(dot(axis, between)) - a.half[i]);
    const outside = Math.hypot(...beyond.map((x) => Math.max(x, 0)));
    return RING.minorRadius - outside - Math.min(Math.max(...beyond), 0);
  }
  const reach = ({ half, axes }, n) =>
    dot(
      half,
      axes.map((axis) => Math.abs(dot(axis, n))),
    );
  const normals = [...a.axes, ...b.axes, ...a.axes.flatMap((x) => b.axes.map((y) => cross(x, y)))];
  return Math.min(
    ...normals
      .filter((n) => dot(n, n) > 1e-8)
      .map((n) => (reach(a, n) + reach(b, n) - Math.abs(dot(between, n))) / Math.hypot(...n)),
  );
}

/** How many have left the bin, the deepest overlap of the true solids, and the highest speed. */
export function pileQuality(props) {
  const solids = props.map((prop) => piecesOf(PARTS[prop.kind], prop));
  const bin = piecesOf(BIN, { p: [0, 0, 0], q: [0, 0, 0, 1] });
  let overlap = 0;
  for (const [i, { p }] of props.entries()) {
    const near = solids.slice(0, i).filter((_, j) => Math.hypot(...minus(p, props[j].p)) < 1.7);
    for (const other of [bin, ...near].flat()) {
      overlap = Math.max(overlap, ...solids[i].map((piece) => depthBetween(piece, other)));
    }
  }
  const kept = props.filter(
    ({ p: [x, y, z] }) => y >= -1 && Math.max(Math.abs(x), Math.abs(z)) <= 3.1,
  );
  return {
    escaped: props.length - kept.length,
    overlap,
    speed: Math.max(...kept.map(({ speed }) => speed)),
  };
}
