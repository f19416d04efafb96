// joysim: the package itself, or the entry file that JOYSIM names.
import { readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';

export async function load(variant) {
  if (variant) {
    throw new Error(`unknown variant ${variant}`);
  }
  const entry = process.env.JOYSIM
    ? pathToFileURL(process.env.JOYSIM).href
    : import.meta.resolve('joysim');
  const sim = await (await import(entry)).loadJoysim();
  const js = fileURLToPath(entry);
  return {
    get files() {
      const wasm = readdirSync(dirname(js), { recursive: true }).find((name) =>
        /(^|\/)joysim\.wasm$/.test(name),
      );
      return { js, wasm: join(dirname(js), wasm) };
    },
    create: (scene) => create(sim, scene),
  };
}

function shapeOptions(sim, { type, half, radius, halfHeight, points }) {
  switch (type) {
    case 'box':
      return { shape: 'box', halfExtents: half };
    case 'sphere':
      return { shape: 'sphere', radius };
    case 'capsule':
      return { shape: 'capsule', radius, halfHeight };
    case 'hull':
      return { shape: sim.createHullShape(points) };
  }
}

/** Where the bodies lie in `poses` and in the output, with neighbours joined into one copy. */
function poseRuns(world, bodies) {
  const runs = [];
  for (const [i, body] of bodies.entries()) {
    const from = 7 * world.slotOf(body);
    if (runs.at(-1)?.end !== from) {
      runs.push({ from, end: from, to: 7 * i });
    }
    runs.at(-1).end += 7;
  }
  return runs;
}

function create(sim, scene) {
  const world = sim.createPhysicsWorld({
    gravity: scene.gravity,
    fixedStep: scene.dt,
    sleep: scene.sleep,
  });
  // joysim multiplies the two bodies' values; the scene gives the pair's.
  const material = {
    friction: Math.sqrt(scene.friction),
    restitution: Math.sqrt(scene.restitution),
  };

  function add({ shape, p, q }, motion) {
    if (shape.type !== 'heightfield') {
      const options = { ...shapeOptions(sim, shape), ...material, ...motion };
      const body = world.createBody({ ...options, position: p, quaternion: q });
      options.shape.dispose?.();
      return body;
    }
    const { n, cell, heights } = shape,
      corner = (-(n - 1) * cell) / 2;
    const origin = [p[0] + corner, p[1], p[2] + corner];
    return world.createHeightfieldBody({
      origin,
      spacing: [cell, cell],
      columns: n,
      rows: n,
      heights,
      ...material,
    });
  }
  for (const b of scene.fixed) {
    add(b);
  }
  const bodies = scene.bodies.map((b) =>
    add(b, {
      density: scene.density,
      velocity: b.v,
      angularVelocity: b.w,
      linearDamping: 0,
      angularDamping: 0,
    }),
  );
  for (const { a, b, anchorA, anchorB } of scene.joints) {
    world.createJoint({ type: 'ball', bodyA: bodies[a], bodyB: bodies[b], anchorA, anchorB });
  }

  const runs = poseRuns(world, bodies);
  let segments, checkpoint, level;
  return {
    world,
    step: () => world.tick(),
    readPoses(out) {
      const { poses } = world;
      for (const { from, end, to } of runs) {
        out.set(poses.subarray(from, end), to);
      }
    },
    addMesh(mesh) {
      const shape = sim.createMeshShape(mesh);
      level = world.createBody({ shape, ...material });
      shape.dispose();
    },
    removeMesh: () => level && world.removeBody(level),
    castRays(rays, fractions) {
      // scenes give origin and direction; joysim takes both ends
      segments ??= new Float32Array(rays.length);
      for (let r = 0; r < rays.length; r += 6) {
        for (let k = r; k < r + 3; k++) {
          segments[k] = rays[k];
          segments[k + 3] = rays[k] + rays[k + 3];
        }
      }
      world.raycastBatch(segments, { fractions });
    },
    awakeCount: () => world.awakeBodyCount,
    save() {
      checkpoint = world.checkpoint(checkpoint);
    },
    restore: () => world.restore(checkpoint),
    savedBytes: () => checkpoint.byteLength,
    destroy() {
      checkpoint?.dispose();
      world.dispose();
    },
  };
}
