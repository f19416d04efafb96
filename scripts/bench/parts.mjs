// What scenes are made of: seeded numbers, shapes, bodies and grounds.

/** 32-bit LCG; returns a function giving uniform numbers in [lo, hi). */
export function prng(seed) {
  return (lo = 0, hi = 1) => {
    seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0;
    return lo + ((hi - lo) * seed) / 2 ** 32;
  };
}

/** Uniform unit vector in n dimensions (n = 4 gives a rotation). */
export function unit(rand, n) {
  for (;;) {
    const v = Array.from({ length: n }, () => rand(-1, 1));
    const length = Math.sqrt(v.reduce((sum, x) => sum + x * x, 0));
    if (length > 0.1 && length <= 1) {
      return v.map((x) => x / length);
    }
  }
}

export const list = (count, make) => Array.from({ length: count }, (_, i) => make(i));
export const box = (...half) => ({ type: 'box', half });
export const sphere = (radius) => ({ type: 'sphere', radius });
export const capsule = (radius, halfHeight) => ({ type: 'capsule', radius, halfHeight });
export const body = (shape, p, q = [0, 0, 0, 1], v = [0, 0, 0], w = [0, 0, 0]) => ({
  shape,
  p,
  q,
  v,
  w,
});
export const ground = (half) => body(box(half, 1, half), [0, -1, 0]);
export const cube = box(0.5, 0.5, 0.5);

/** A box, sphere or capsule that fits in a ball of radius 0.7 * scale. */
export function mixed(rand, scale = 1) {
  const size = (lo, hi) => scale * rand(lo, hi);
  const kind = Math.floor(rand(0, 3));
  if (kind === 0) {
    return box(size(0.25, 0.4), size(0.25, 0.4), size(0.25, 0.4));
  }
  return kind === 1 ? sphere(size(0.3, 0.5)) : capsule(size(0.2, 0.3), size(0.2, 0.4));
}

/** 12-24 points on an ellipsoid, kept apart so that each is a vertex of the hull. */
export function hull(rand) {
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
export function cloud(rand, count, side, shape, pitch = 1.5, y = 1) {
  const at = (cell) => (cell - (side - 1) / 2) * pitch + rand(-1, 1) * (pitch / 2 - 0.7);
  return list(count, (i) => {
    const p = [at(i % side), y + 1.45 * Math.floor(i / side ** 2), at(Math.floor(i / side) % side)];
    return body(shape(rand), p, unit(rand, 4));
  });
}

export function bin(seed, count, side, shape) {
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

/** Bumps in a shallow bowl, which keeps rolling bodies on the field. */
const bowl = (rand, x, z) =>
  0.001 * (x * x + z * z) + 0.8 * Math.sin(0.45 * x) * Math.cos(0.3 * z) + rand(-0.08, 0.08);

/** A heightfield of the bowl, n metres square less one. */
export function field(rand, n) {
  const half = (n - 1) / 2;
  const heights = list(n * n, (i) => bowl(rand, (i % n) - half, Math.floor(i / n) - half));
  return { type: 'heightfield', n, cell: 1, heights };
}

/** The bowl as triangles, two to a square metre. */
export function bowlMesh(rand, columns, rows) {
  const positions = list(columns * rows, (i) => {
    const x = (i % columns) - (columns - 1) / 2,
      z = Math.floor(i / columns) - (rows - 1) / 2;
    return [x, bowl(rand, x, z), z];
  });
  const indices = list((columns - 1) * (rows - 1), (cell) => {
    const a = cell + Math.floor(cell / (columns - 1));
    return [a, a + columns, a + 1, a + 1, a + columns, a + columns + 1];
  });
  return {
    positions: Float32Array.from(positions.flat()),
    indices: Uint32Array.from(indices.flat()),
  };
}

/** A square mesh that also lists its heights, as a field does, for `heightAt`. */
export function meshField(rand, n) {
  const mesh = bowlMesh(rand, n, n);
  return {
    type: 'mesh',
    ...mesh,
    n,
    cell: 1,
    heights: mesh.positions.filter((_, i) => i % 3 === 1),
  };
}

/** NaN beyond the edge. Engines split a heightfield's cells in different ways, so there it blends. */
export function heightAt({ type, n, cell, heights }, [worldX, , worldZ]) {
  const x = worldX / cell + (n - 1) / 2,
    z = worldZ / cell + (n - 1) / 2;
  if (!(x >= 0 && z >= 0 && x < n - 1 && z < n - 1)) {
    return NaN;
  }
  const i = Math.floor(z) * n + Math.floor(x),
    [u, v] = [x % 1, z % 1];
  const [a, b, c, d] = [i, i + 1, i + n, i + n + 1].map((k) => heights[k]);
  const farCorner = type === 'mesh' ? Math.max(u + v - 1, 0) : u * v;
  return a + u * (b - a) + v * (c - a) + farCorner * (a - b - c + d);
}
