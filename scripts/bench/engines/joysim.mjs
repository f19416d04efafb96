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
      return world.createBody({
        ...shapeOptions(sim, shape),
        ...material,
        ...motion,
        position: p,
        quaternion: q,
      });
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

  const offsets = Int32Array.from(bodies, (body) => 7 * world.slotOf(body));
  let segments, checkpoint;
  return {
    world,
    step: () => world.tick(),
    readPoses(out) {
      const { poses } = world;
      for (let i = 0, o = 0; i < offsets.length; i++, o += 7) {
        for (let k = 0, from = offsets[i]; k < 7; k++) {
          out[o + k] = poses[from + k];
        }
      }
    },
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
