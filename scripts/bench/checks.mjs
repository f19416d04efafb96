// Quality figures, computed from poses alone wherever possible so that no engine marks its own work.
// A check is { sample?(run), result(run) }; sample is called after each turn, outside the timing.
import { characters, churn, ragdolls, vehicles } from './game-checks.mjs';
import {
  clearances,
  count,
  distance,
  gap,
  largest,
  mean,
  rotate,
  speeds,
  state,
  stretches,
  sub,
  toWorld,
} from './poses.mjs';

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
    const above = clearances(run).filter((c) => c > 0);
    return {
      under: run.scene.bodies.length - above.length,
      clearanceM: mean(above),
      speed: mean(speeds(run)),
    };
  },
});

function chains() {
  const all = [];
  return {
    sample: (run) => all.push(...stretches(run)),
    result: () => ({ maxStretchMm: largest(all), meanStretchMm: mean(all) }),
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

const rollback = () => ({
  result: (run) => ({ ...pile().result(run), ...snapshot().result(run) }),
});

export const checks = {
  pyramid: stack,
  pyramids: stack,
  heap: pile,
  hulls: pile,
  small: pile,
  terrain,
  chains,
  sleepy,
  ragdolls,
  vehicles,
  characters,
  churn,
  rollback,
  rays,
  mesh,
  readback,
  snapshot,
};
