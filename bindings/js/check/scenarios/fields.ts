import type { Joysim, MeshData, SdfShape } from '../../index.js';
import { Random } from '../random.js';
import { addPen, anyBody, playOut } from './props.js';

const BODIES = 6;
const STEPS_BETWEEN_THROWS = 40;
const FACES = [0, 4, 6, 2, 1, 3, 7, 5, 0, 1, 5, 4, 2, 6, 7, 3, 0, 2, 3, 1, 4, 5, 7, 6];

/** Three bars that cross. */
function jack(): MeshData {
  const positions = [0, 1, 2].flatMap((bar) =>
    [0, 4, 8, 12, 16, 20].flatMap((face) =>
      [0, 1, 2, 0, 2, 3].flatMap((corner) =>
        [0, 1, 2].map(
          (axis) => (FACES[face + corner] & (1 << axis) ? 1 : -1) * (axis === bar ? 0.5 : 0.125),
        ),
      ),
    ),
  );
  return { positions };
}

/** Baked jacks, rings and plain bodies, which are thrown at each other over a mound. */
export function fields(sim: Joysim, steps: number): string {
  const random = new Random(10);
  const world = sim.createPhysicsWorld({ sleep: true });
  const shapes: SdfShape[] = [
    sim.bakeSdfShape(jack(), { resolution: 12 }),
    sim.createSdfShape({ shape: 'torus', majorRadius: 0.375, minorRadius: 0.125 }),
  ];
  addPen(world, 2);
  const heights = [0, 0, 0, 0, 0.5, 0, 0, 0, 0];
  world.createHeightfieldBody({ origin: [0, 0, 0], spacing: [1, 1], columns: 3, rows: 3, heights });
  const bodies = Array.from({ length: BODIES }, (_, i) => {
    const options = anyBody(sim, random, [0, 1 + i, 0]);
    return world.createBody(i % 3 === 2 ? options : { ...options, shape: shapes[i % 3] });
  });
  for (const shape of shapes) {
    shape.dispose();
  }
  return playOut(world, random, steps, (tick) => {
    if (tick % STEPS_BETWEEN_THROWS === 0) {
      world.setBodyVelocity(bodies[random.below(BODIES)], random.vector(8));
      const [x, , z] = random.vector(2);
      random.absorb(world.raycast([x, 3, z], [0, -1, 0])?.distance ?? 0);
    }
  });
}
