import assert from 'node:assert/strict';
import { test } from 'node:test';
import { loadJoysim } from 'joysim';

test('a pyramid of 1,275 cubes still stands after 3,000 steps', async () => {
  const world = (await loadJoysim()).createPhysicsWorld();
  const friction = Math.sqrt(0.6);
  const cube = { density: 1000, friction, linearDamping: 0, angularDamping: 0 };
  world.createBody({ halfExtents: [60, 1, 60], position: [0, -1, 0], friction });
  const starts = new Map();
  for (let row = 0; row < 50; row++) {
    for (let i = 0; i < 50 - row; i++) {
      const position = [(i - (49 - row) / 2) * 1.05, row + 0.5, 0];
      starts.set(world.createBody({ ...cube, position }), position);
    }
  }
  world.tick(3000);
  for (const [body, start] of starts) {
    const moved = Math.hypot(...world.bodyPosition(body).map((x, axis) => x - start[axis]));
    assert.ok(moved < 0.2, `the cube from ${start} moved ${moved} m`);
    assert.ok(Math.hypot(...world.bodyVelocity(body)) < 0.01, `the cube from ${start} still moves`);
  }
  world.dispose();
});
