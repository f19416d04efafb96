// Reading a run's poses, and the geometry that the checks do on them.
import { heightAt } from './parts.mjs';

export const mean = (xs) => xs.reduce((a, b) => a + b, 0) / xs.length;
export const largest = (xs) => xs.reduce((a, b) => Math.max(a, b), 0);
export const count = (xs, test) => xs.filter(test).length;
export const sub = (a, b) => a.map((x, k) => x - b[k]);
export const distance = (a, b) => Math.hypot(...sub(a, b));

export function rotate([x, y, z, w], [a, b, c]) {
  const tx = 2 * (y * c - z * b),
    ty = 2 * (z * a - x * c),
    tz = 2 * (x * b - y * a);
  return [a + w * tx + y * tz - z * ty, b + w * ty + z * tx - x * tz, c + w * tz + x * ty - y * tx];
}
export const toWorld = ({ p, q }, v) => rotate(q, v).map((x, k) => x + p[k]);
const toLocal = ({ p, q }, v) => rotate([-q[0], -q[1], -q[2], q[3]], sub(v, p));

/** Steps `steps` times and returns every dynamic body as { shape, p, q, start }. */
export function state({ starts, world, poses }, steps = 0) {
  for (let i = 0; i < steps; i++) {
    world.step();
  }
  world.readPoses(poses);
  return starts.map((start, i) => {
    const [x, y, z, ...q] = poses.subarray(7 * i, 7 * i + 7);
    return { shape: start.shape, p: [x, y, z], q, start };
  });
}

/** Speed of each body over one more step, m/s. */
export function speeds(run) {
  const before = state(run);
  return state(run, 1).map((b, i) => distance(b.p, before[i].p) / run.scene.dt);
}

/** Signed distance from a point to a box, sphere or capsule. */
export function gap(body, point) {
  const { type, half, radius, halfHeight = 0 } = body.shape;
  const v = toLocal(body, point).map(Math.abs);
  if (type !== 'box') {
    return Math.hypot(v[0], Math.max(v[1] - halfHeight, 0), v[2]) - radius;
  }
  const d = sub(v, half);
  return Math.hypot(...d.map((x) => Math.max(x, 0))) + Math.min(Math.max(...d), 0);
}

/** How far each body's centre is above the ground, which is the scene's first fixed body. */
export const clearances = (run) =>
  state(run).map(({ p }) => p[1] - heightAt(run.scene.fixed[0].shape, p));

/** How far apart the two anchors of each joint are, mm. */
export function stretches(run) {
  const bodies = state(run);
  return run.scene.joints.map(
    ({ a, b, anchorA, anchorB }) =>
      1000 * distance(a < 0 ? anchorA : toWorld(bodies[a], anchorA), toWorld(bodies[b], anchorB)),
  );
}
