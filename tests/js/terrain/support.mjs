// What the terrain tests share.
export const HILLS = { tileCells: 16, levels: 2, rootTiles: [2, 2], origin: [-32, -32] };

/** The sample in column i and row j. */
export const hill = (i, j) => 1.5 * Math.sin(0.15 * i) + 0.8 * Math.cos(0.21 * j) + 0.02 * i;

export function heightsOf({ tileCells, levels, rootTiles }, sample) {
  const [columns, rows] = rootTiles.map((tiles) => tiles * tileCells * 2 ** (levels - 1) + 1);
  return Float32Array.from({ length: columns * rows }, (_, n) =>
    sample(n % columns, Math.floor(n / columns)),
  );
}

/** The hills, or whatever the options and `sample` make of them. */
export function makeSurface(sim, options = {}, sample = hill) {
  const all = { ...HILLS, ...options };
  return sim.createTerrainSurface({ ...all, heights: heightsOf(all, sample) });
}

export const key = (level, x, z) => ({ level, x, z });

/** The keys of a level with this many tiles along each axis, in order. */
export const keysOf = (level, across) =>
  Array.from({ length: across ** 2 }, (_, n) => key(level, Math.floor(n / across), n % across));

/** Where a ray from the sky meets the world, or null. */
export const groundAt = (world, x, z) => world.raycast([x, 50, z], [x, -50, z])?.point[1] ?? null;

/** Gives seeded numbers between two bounds. */
export function randomFrom(seed) {
  let state = seed;
  return (low, high) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return low + ((high - low) * state) / 2 ** 32;
  };
}
