// Quality figures, computed from poses alone wherever possible so that no engine marks its own work.
// A check is { sample?(run), result(run) }; sample is called after each turn, outside the timing.

const mean = (xs) => xs.reduce((a, b) => a + b, 0) / xs.length;
const count = (xs, test) => xs.filter(test).length;
const sub = (a, b) => a.map((x, k) => x - b[k]);
const distance = (a, b) => Math.hypot(...sub(a, b));

function rotate([x, y, z, w], [a, b, c]) {
  const tx = 2 * (y * c - z * b),
    ty = 2 * (z * a - x * c),
    tz = 2 * (x * b - y * a);
  return [a + w * tx + y * tz - z * ty, b + w * ty + z * tx - x * tz, c + w * tz + x * ty - y * tx];
}
const toWorld = ({ p, q }, v) => rotate(q, v).map((x, k) => x + p[k]);
const toLocal = ({ p, q }, v) => rotate([-q[0], -q[1], -q[2], q[3]], sub(v, p));

/** Steps `steps` times and returns every dynamic body as { shape, p, q, start }. */
function state({ scene, world, poses }, steps = 0) {
  for (let i = 0; i < steps; i++) {
    world.step();
  }
  world.readPoses(poses);
  return scene.bodies.map((start, i) => {
    const [x, y, z, ...q] = poses.subarray(7 * i, 7 * i + 7);
    return { shape: start.shape, p: [x, y, z], q, start };
  });
}

/** Speed of each body over one more step, m/s. */
function speeds(run) {
  const before = state(run);
  return state(run, 1).map((b, i) => distance(b.p, before[i].p) / run.scene.dt);
}

/** Signed distance from a point to a box, sphere or capsule. */
function gap(body, point) {
  const { type, half, radius, halfHeight = 0 } = body.shape;
  const v = toLocal(body, point).map(Math.abs);
  if (type !== 'box') {
    return Math.hypot(v[0], Math.max(v[1] - halfHeight, 0), v[2]) - radius;
  }
  const d = sub(v, half);
  return Math.hypot(...d.map((x) => Math.max(x, 0))) + Math.min(Math.max(...d), 0);
}

/** Deepest overlap of each sphere with anything, and of each hull with the bin. */
function overlaps(scene, bodies) {
  const near = (a, b) =>
    a !== b && Math.abs(a.p[0] - b.p[0]) < 1.2 && Math.abs(a.p[2] - b.p[2]) < 1.2;
  return bodies
    .flatMap((a) => {
      const { type, radius, points } = a.shape;
      if (type === 'sphere') {
        return [...scene.fixed, ...bodies.filter((b) => near(a, b))].map(
          (b) => radius - gap(b, a.p),
        );
      }
      if (type !== 'hull') {
        return [];
      }
      const vertices = Array.from({ length: points.length / 3 }, (_, i) =>
        toWorld(a, points.slice(3 * i, 3 * i + 3)),
      );
      return scene.fixed.map((b) => -Math.min(...vertices.map((v) => gap(b, v))));
    })
    .filter((depth) => depth > 0);
}

const stack = () => ({
  result(run) {
    const bodies = state(run),
      height = Math.max(...bodies.map((b) => b.start.p[1]));
    const moves = bodies.filter((b) => b.start.p[1] === height).map((b) => sub(b.p, b.start.p));
    return {
      sagMm: 1000 * Math.max(...moves.map((d) => -d[1])),
      driftMm: 1000 * Math.max(...moves.map((d) => Math.hypot(d[0], d[2]))),
      fallen: count(bodies, (b) => !(distance(b.p, b.start.p) < 0.5)),
    };
  },
});

const pile = () => ({
  result(run) {
    const bodies = state(run),
      half = run.scene.binHalf,
      depths = overlaps(run.scene, bodies);
    return {
      escaped: count(
        bodies,
        ({ p }) => !(p[1] > 0 && Math.abs(p[0]) < half && Math.abs(p[2]) < half),
      ),
      overlapMm: 1000 * mean(depths.length ? depths : [0]),
      maxOverlapMm: 1000 * Math.max(0, ...depths),
      heightM: mean(bodies.map((b) => b.p[1])),
      speed: mean(speeds(run)),
    };
  },
});

const terrain = () => ({
  result(run) {
    const { n, cell, heights } = run.scene.fixed[0].shape;
    const clearance = ({ p }) => {
      const x = p[0] / cell + (n - 1) / 2,
        z = p[2] / cell + (n - 1) / 2;
      if (!(x >= 0 && z >= 0 && x < n - 1 && z < n - 1)) {
        return -Infinity;
      }
      const i = Math.floor(z) * n + Math.floor(x),
        row = (k) => heights[k] + (x % 1) * (heights[k + 1] - heights[k]);
      return p[1] - (row(i) + (z % 1) * (row(i + n) - row(i)));
    };
    const above = state(run)
      .map(clearance)
      .filter((c) => c > 0);
    return {
      under: run.scene.bodies.length - above.length,
      clearanceM: mean(above),
      speed: mean(speeds(run)),
    };
  },
});

function chains() {
  const stretches = [];
  return {
    sample(run) {
      const bodies = state(run);
      for (const { a, b, anchorA, anchorB } of run.scene.joints) {
        stretches.push(
          1000 *
            distance(a < 0 ? anchorA : toWorld(bodies[a], anchorA), toWorld(bodies[b], anchorB)),
        );
      }
    },
    result: () => ({
      maxStretchMm: stretches.reduce((a, b) => Math.max(a, b)),
      meanStretchMm: mean(stretches),
    }),
  };
}

const sleepy = () => ({
  result: (run) => ({ awake: run.world.awakeCount(), moving: count(speeds(run), (s) => s > 1) }),
});

const rays = () => ({
  result({ fractions }) {
    const hits = fractions.filter((f) => f >= 0);
    return { hits: hits.length, meanFraction: mean(hits) };
  },
});

const mesh = () => ({
  result(run) {
    run.world.step(); // Rapier's queries see a new collider only after a step
    run.world.castRays(run.rays, run.fractions);
    return rays().result(run);
  },
});

/** The bodies fall freely, so every pose is known; 1% allows for the integrator. */
const readback = () => ({
  result(run) {
    const { gravity, dt, settle, frames } = run.scene,
      drop = 0.5 * gravity[1] * (dt * (settle + frames)) ** 2;
    const right = ({ p, q, start }) =>
      Math.abs((p[1] - start.p[1]) / drop - 1) < 0.01 &&
      Math.hypot(p[0] - start.p[0], p[2] - start.p[2]) < 1e-3 &&
      distance(rotate(q, [1, 2, 3]), rotate(start.q, [1, 2, 3])) < 1e-3;
    return { wrong: count(state(run), (b) => !right(b)) };
  },
});

/** The 20 steps after a restore should repeat the 20 steps after the save exactly. */
const snapshot = () => ({
  result(run) {
    run.world.save();
    const bytes = run.world.savedBytes(),
      first = state(run, 20);
    run.world.restore();
    return {
      bytes,
      replayErrorMm: 1000 * Math.max(...state(run, 20).map((b, i) => distance(b.p, first[i].p))),
    };
  },
});

/** The most that each figure may be, given Rapier's. The worst single overlap is chaotic, so it gets more room. */
const atMost = (factor, floor) => (ours, rapier) =>
  ours <= Math.max(factor * rapier, rapier + floor);
const near = (share) => (ours, rapier) => Math.abs(ours - rapier) <= share * rapier;
const acceptable = {
  sagMm: atMost(1.2, 1),
  driftMm: atMost(1.2, 2),
  overlapMm: atMost(1.2, 0.5),
  maxOverlapMm: atMost(2, 5),
  speed: atMost(1.2, 0.02),
  maxStretchMm: atMost(1.2, 1),
  meanStretchMm: atMost(1.2, 0.5),
  fallen: atMost(1, 0),
  escaped: atMost(1, 0),
  under: atMost(1, 0),
  wrong: atMost(1, 0),
  replayErrorMm: atMost(1, 0),
  heightM: near(0.06),
  clearanceM: near(0.03),
  awake: near(0.1),
  moving: near(0),
  hits: near(0.001),
};

/** Names of the figures in which `ours` falls short of Rapier's. */
export const shortfalls = (ours, rapier) =>
  Object.keys(ours).filter((key) => acceptable[key]?.(ours[key], rapier[key]) === false);

export const checks = {
  pyramid: stack,
  pyramids: stack,
  heap: pile,
  hulls: pile,
  small: pile,
  terrain,
  chains,
  sleepy,
  rays,
  mesh,
  readback,
  snapshot,
};
