// The checks of game-scenes.mjs, in the form that checks.mjs describes.
import {
  clearances,
  count,
  gap,
  largest,
  mean,
  rotate,
  speeds,
  state,
  stretches,
} from './poses.mjs';

const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
const levelDistance = (a, b) => Math.hypot(a[0] - b[0], a[2] - b[2]);

/** How far each hinge has turned beyond its limits, in degrees. Engines bound a ball's swing in different shapes. */
function pastLimits(run) {
  const bodies = state(run);
  return run.scene.joints
    .filter(({ type }) => type === 'hinge')
    .map(({ a, b, limits: [min, max] }) => {
      const bone = rotate(bodies[b].q, [0, 1, 0]); // every hinge is about x
      const [y, z] = [
        [0, 1, 0],
        [0, 0, 1],
      ].map((axis) => dot(bone, rotate(bodies[a].q, axis)));
      const angle = Math.atan2(z, y);
      return (Math.max(0, min - angle, angle - max) * 180) / Math.PI;
    });
}

export function ragdolls() {
  const stretched = [],
    past = [];
  return {
    sample(run) {
      stretched.push(...stretches(run));
      past.push(...pastLimits(run));
    },
    result(run) {
      const heights = clearances(run);
      return {
        under: count(heights, (c) => !(c > 0)),
        lyingM: mean(heights.filter((c) => c > 0)),
        maxStretchMm: largest(stretched),
        meanStretchMm: mean(stretched),
        pastLimitDeg: mean(past.filter((angle) => angle > 0)),
        speed: mean(speeds(run)),
      };
    },
  };
}

/** Follows bodies over the ground, so that none saves time by standing still or falling through. */
function journeys() {
  const heights = [];
  let last,
    metres = 0;
  return {
    sample(run) {
      const now = state(run);
      metres += mean(now.map((b, i) => levelDistance(b.p, (last?.[i] ?? b.start).p)));
      last = now;
      heights.push(...clearances(run));
    },
    result: (run) => ({
      under: count(clearances(run), (c) => !(c > 0)),
      clearanceM: mean(heights.filter((c) => c > 0)),
      travelledM: metres,
    }),
  };
}

export function vehicles() {
  const { sample, result } = journeys();
  return {
    sample,
    result: (run) => ({
      ...result(run),
      overturned: count(state(run), ({ q }) => !(rotate(q, [0, 1, 0])[1] > 0.5)),
    }),
  };
}

/** Of two upright capsules of one size. */
function overlapOf(a, b) {
  const { radius, halfHeight } = a.shape;
  const apart = Math.max(Math.abs(a.p[1] - b.p[1]) - 2 * halfHeight, 0);
  return 2 * radius - Math.hypot(levelDistance(a.p, b.p), apart);
}

export function characters() {
  const { sample, result } = journeys();
  let deepest = 0;
  return {
    sample(run) {
      sample(run);
      const all = state(run);
      deepest = Math.max(
        deepest,
        ...all.map((a, i) => largest(all.slice(0, i).map((b) => overlapOf(a, b)))),
      );
    },
    result: (run) => ({ ...result(run), maxOverlapMm: 1000 * deepest }),
  };
}

/** Each body must be the latest that was made in its place in the list, so near where that one began. */
export const churn = () => ({
  result(run) {
    const bodies = state(run);
    const depths = bodies
      .filter(({ shape }) => shape.type === 'sphere')
      .map(({ shape, p }) => Math.max(shape.radius - gap(run.scene.fixed[0], p), 0));
    return {
      wrong: count(
        bodies,
        ({ p, start }) => !(p[1] > 0 && p[1] < start.p[1] && levelDistance(p, start.p) < 0.5),
      ),
      overlapMm: 1000 * mean(depths),
      heightM: mean(bodies.map((b) => b.p[1])),
    };
  },
});
