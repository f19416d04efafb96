// What the JavaScript tests share.
import assert from 'node:assert/strict';
import { fileURLToPath } from 'node:url';
import { GCProfiler, getHeapStatistics, setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { JoysimError } from 'joysim';

/** The absolute path of something in the repository. */
export const fromRoot = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));

/** Numbers, or lists of them, that differ by at most the tolerance. */
export function assertNear(actual, expected, tolerance = 1e-5) {
  const list = (value) => (typeof value === 'number' ? [value] : Array.from(value));
  const [got, wanted] = [list(actual), list(expected)];
  assert.ok(
    got.length === wanted.length && got.every((x, i) => Math.abs(x - wanted[i]) <= tolerance),
    `expected ${wanted.join(', ')} ± ${tolerance}, got ${got.join(', ')}`,
  );
}

/** The call throws a JoysimError with this code and, where they are given, this path and message. */
export function assertFails(call, code, path, message) {
  assert.throws(call, (error) => {
    assert.ok(error instanceof JoysimError, `expected a JoysimError, got ${error?.stack}`);
    assert.equal(error.code, code, error.message);
    if (path !== undefined) {
      assert.equal(error.path, path, error.message);
    }
    if (message !== undefined) {
      assert.match(error.message, message);
    }
    return true;
  });
}

/** Body options under which a velocity lasts. */
export const UNDAMPED = { linearDamping: 0, angularDamping: 0 };

/** A fixed box whose top is y = 0. */
export function addGround(world) {
  return world.createBody({ halfExtents: [100, 0.5, 100], position: [0, -0.5, 0], friction: 0.6 });
}

/** A 180 kg car with four driven, braked wheels, of which the first two steer. */
export function addCar(world, options = {}) {
  const wheels = [1, -1].flatMap((z) =>
    [-0.8, 0.8].map((x) => ({ position: [x, 0, z], steering: z > 0, driven: true, brake: true })),
  );
  return world.createVehicle(
    { mass: 180, halfExtents: [0.8, 0.25, 1.25], position: [0, 1, 0] },
    { maxSteer: 0.4, wheels, ...options },
  );
}

/** Runs the garbage collector, and lets the finalizers that it schedules run. */
export async function collectGarbage() {
  setFlagsFromString('--expose-gc');
  runInNewContext('gc')();
  await new Promise((resolve) => setTimeout(resolve));
}

/** How many bytes of JavaScript objects the call allocates, counting those already collected. */
export function allocatedBytes(call) {
  const profiler = new GCProfiler();
  profiler.start();
  const before = getHeapStatistics().used_heap_size;
  call();
  let bytes = getHeapStatistics().used_heap_size - before;
  for (const { beforeGC, afterGC } of profiler.stop().statistics) {
    bytes += beforeGC.heapStatistics.usedHeapSize - afterGC.heapStatistics.usedHeapSize;
  }
  return bytes;
}

/** V8 boxes numbers until it has optimised a function, so this is the least of several rounds. */
export function steadyBytesPerCall(call, calls, enough) {
  let least = Number.POSITIVE_INFINITY;
  for (let round = 0; round < 30 && least >= enough; round++) {
    const bytes = allocatedBytes(() => {
      for (let i = 0; i < calls; i++) {
        call();
      }
    });
    least = Math.min(least, bytes / calls);
  }
  return least;
}

/** The corners of a box about the origin, as a flat list. */
export function boxCorners(x, y = x, z = x) {
  return [-x, x].flatMap((a) => [-y, y].flatMap((b) => [a, b, -z, a, b, z]));
}

/** A square at y = 0 about the origin, of `side` by `side` cells of 1 m with two triangles each. */
export function flatMesh(side) {
  const lines = side + 1;
  const positions = new Float32Array(3 * lines * lines);
  for (let i = 0; i < lines * lines; i++) {
    positions.set([(i % lines) - side / 2, 0, Math.floor(i / lines) - side / 2], 3 * i);
  }
  const indices = new Uint32Array(6 * side * side);
  for (let cell = 0; cell < side * side; cell++) {
    const a = cell + Math.floor(cell / side);
    indices.set([a, a + lines, a + 1, a + 1, a + lines, a + lines + 1], 6 * cell);
  }
  return { positions, indices };
}

/** The call throws 'invalid-argument' at this path, and the message names it. */
export function assertRefused(call, path) {
  assertFails(call, 'invalid-argument', path, new RegExp(path.replace(/[[\].]/g, '\\$&')));
}

/** Collects garbage until the condition holds, or long enough that it never will. */
export async function collectUntil(done) {
  for (let attempt = 0; attempt < 50 && !done(); attempt++) {
    await collectGarbage();
  }
}
