// What several scenarios build with.
import type { Body, BodyOptions, Joysim, PhysicsWorld, Vec3 } from '../../index.js';
import type { Random } from '../random.js';

const STEPS_BETWEEN_STIRS = 20;

/** A floor and four walls, all planes, so that nothing can leave. */
export function addPen(world: PhysicsWorld, halfWidth: number): void {
  const quarter = Math.PI / 2;
  world.createBody({ shape: 'plane', friction: 0.9, restitution: 1 });
  for (const side of [-1, 1]) {
    const reach = side * halfWidth;
    const wall = { shape: 'plane', restitution: 1 } as const;
    world.createBody({ ...wall, position: [reach, 0, 0], rotation: [0, 0, side * quarter] });
    world.createBody({ ...wall, position: [0, 0, reach], rotation: [-side * quarter, 0, 0] });
  }
}

/** A box, a sphere or a capsule, turned by Euler angles or about an axis. */
export function anyBody({ math }: Joysim, random: Random, position: Vec3): BodyOptions {
  const size = () => random.between(0.2, 0.5);
  const shapes: BodyOptions[] = [
    { halfExtents: [size(), size(), size()] },
    { shape: 'sphere', radius: size() },
    { shape: 'capsule', radius: 0.6 * size(), halfHeight: size() },
  ];
  const [x, y, z] = random.vector(1);
  const [sin, cos] = math.sinCos(random.between(0, Math.PI));
  const scale = sin / math.hypot(x, math.hypot(y, z));
  const turns: BodyOptions[] = [
    { rotation: random.vector(Math.PI) },
    { quaternion: [x * scale, y * scale, z * scale, cos] },
  ];
  return {
    ...shapes[random.below(shapes.length)],
    ...turns[random.below(turns.length)],
    position,
    density: random.between(20, 60),
    friction: random.between(0.2, 1),
    restitution: random.below(4) === 0 ? random.between(0, 0.9) : 0,
    angularVelocity: random.vector(3),
  };
}

/** Four wheels, of which the front two steer. */
export function addCar(world: PhysicsWorld, chassis: BodyOptions, frictionSlip = 5): Body {
  const wheels = [1, -1].flatMap((z) =>
    [-0.8, 0.8].map((x) => ({
      position: [x, -0.1, z] as Vec3,
      steering: z > 0,
      driven: true,
      brake: true,
      rollInfluence: 0.2,
    })),
  );
  return world.createVehicle(
    { mass: 200, halfExtents: [0.8, 0.25, 1.25], ...chassis },
    { wheels, frictionSlip },
  );
}

export function bodyOf(world: PhysicsWorld, key: number): Body {
  return world.findBody(key) as Body;
}

/** Makes the scenario depend on the last step's events, which no hash covers. */
export function absorbEvents(world: PhysicsWorld, random: Random): void {
  for (const event of world.events) {
    if ('joint' in event) {
      random.absorb(event.key ?? -1, event.force);
    } else {
      random.absorb(event.type.length, event.keyA ?? -1, event.keyB ?? -1);
    }
    if (event.type === 'contactStart') {
      random.absorb(...event.point, ...event.normal, event.speed, event.impulse);
    }
  }
}

/** Plays and steps, then ends the world and gives its last hash. */
export function playOut(
  world: PhysicsWorld,
  random: Random,
  steps: number,
  play: (tick: number) => void,
): string {
  for (let tick = 0; tick < steps; tick++) {
    if (tick % STEPS_BETWEEN_STIRS === 0) {
      random.stir(world.hash());
    }
    play(tick);
    world.tick();
  }
  return finish(world);
}

export function finish(world: PhysicsWorld): string {
  const hash = world.hash();
  world.dispose();
  return hash;
}
