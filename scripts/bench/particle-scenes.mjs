// The two particle scenes, at any number of particles. A larger one is wider, and as deep.
const HEIGHT = 700;

const LAYOUTS = {
  grains: { columns: 100, rows: 50, start: [28, 370], pitch: 6.5, radius: 3, material: {} },
  dam: {
    columns: 50,
    rows: 100,
    start: [5, 200],
    pitch: 5,
    radius: 1,
    material: {
      collide: false,
      pressure: { radius: 12, stiffness: 200, restDensity: 2.2, nearStiffness: 200 },
      viscosity: { radius: 12, linear: 0.7, quadratic: 0.05 },
    },
  },
};

export const PARTICLE_SCENES = Object.keys(LAYOUTS);

export function makeParticleScene(sim, name, widths = 1) {
  const { columns, rows, start, pitch, radius, material } = LAYOUTS[name];
  const bounds = [0, 0, 700 * widths, HEIGHT];
  const world = sim.createParticleWorld({ gravity: [0, 10], fixedStep: 0.025, bounds });
  const random = sim.createSeededRandom(1);
  const jitter = () => (random.nextUnit() - 0.5) * 0.4;
  const positions = [];
  for (let row = 0; row < rows; row++) {
    for (let column = 0; column < columns * widths; column++) {
      positions.push(
        start[0] * widths + column * pitch + jitter(),
        start[1] + row * pitch + jitter(),
      );
    }
  }
  world.addParticles({
    positions,
    radius,
    material: world.createMaterial({ ...material, bounciness: 0.5 }),
  });
  return world;
}

/** `overlap` is the mean over the pairs that do overlap, and `front` the greatest x. */
export function particleQuality(world) {
  const [minX, minY, maxX, maxY] = world.bounds;
  const { starts, slots } = world.neighbours(2 * world.radii[0]);
  const { positions, velocities, radii, slotCount } = world;
  const sums = { height: 0, squares: 0, overlap: 0, front: 0, escaped: 0 };
  for (let i = 0; i < slotCount; i++) {
    const [x, y] = [positions[2 * i], positions[2 * i + 1]];
    sums.height += HEIGHT - y;
    sums.squares += velocities[2 * i] ** 2 + velocities[2 * i + 1] ** 2;
    sums.front = Math.max(sums.front, x);
    sums.escaped += x >= minX && x <= maxX && y >= minY && y <= maxY ? 0 : 1;
    for (const j of slots.subarray(starts[i], starts[i + 1])) {
      sums.overlap +=
        radii[i] + radii[j] - Math.hypot(positions[2 * j] - x, positions[2 * j + 1] - y);
    }
  }
  return {
    height: sums.height / slotCount,
    overlap: sums.overlap / Math.max(slots.length, 1),
    speed: Math.sqrt(sums.squares / slotCount),
    front: sums.front,
    escaped: sums.escaped,
  };
}
