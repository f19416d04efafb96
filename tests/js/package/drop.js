/** Drops a ball from 10 m for a second. */
export function dropBall(sim) {
  const world = sim.createPhysicsWorld();
  const ball = world.createBody({ shape: 'sphere', radius: 0.5, mass: 1, position: [0, 10, 0] });
  world.tick(60);
  const result = `fell to ${world.bodyPosition(ball)[1].toFixed(1)} with hash ${world.hash()}`;
  world.dispose();
  return result;
}
