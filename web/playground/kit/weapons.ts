// Ways to disturb a scene.
import type { BodyOptions, PhysicsWorld, Vec3 } from 'joysim';
import { Vector3 } from 'three';
import { COLORS, type Props } from './props.js';

const BALLS = 8;
const THROW_SPEED = 32;
/** Where a ball waits, out of sight. */
export const SPARE_BALL = { shape: 'sphere', enabled: false, position: [0, -500, 0] } as const;

/** The changes that send a body along a ray, with enough lift to hit what the ray does. */
export function thrownAlong(world: PhysicsWorld, from: Vec3, to: Vec3): BodyOptions {
  const direction = new Vector3(...to).sub(new Vector3(...from)).normalize();
  const seconds = Math.min(world.raycast(from, to)?.distance ?? 20, 40) / THROW_SPEED;
  const position = new Vector3(...from).addScaledVector(direction, 2);
  const velocity = direction.multiplyScalar(THROW_SPEED);
  velocity.y += (9.81 * seconds) / 2;
  return { enabled: true, position, velocity, angularVelocity: [0, 0, 0] };
}

/** Gives a function that throws a ball along a ray. A few balls take turns. */
export function ballThrower(props: Props, options: BodyOptions): (from: Vec3, to: Vec3) => void {
  const { world } = props;
  const balls = Array.from({ length: BALLS }, () =>
    props.create(COLORS.white, { ...SPARE_BALL, bullet: true, ...options }),
  );
  let thrown = 0;
  return (from, to) => world.updateBody(balls[thrown++ % BALLS], thrownAlong(world, from, to));
}

/** Throws what is within `radius` outward and upward: at `speed` from the centre, less from further. */
export function blast(world: PhysicsWorld, centre: Vec3, radius: number, speed: number): void {
  const origin = new Vector3(...centre);
  for (const body of world.overlap({ shape: 'sphere', radius, position: centre })) {
    const away = new Vector3(...(world.bodyPosition(body) ?? centre)).sub(origin);
    const strength = Math.max(0, 1 - away.length() / radius);
    away.normalize().y += 0.6;
    world.applyImpulse(body, away.multiplyScalar(world.bodyMass(body) * speed * strength));
  }
}
