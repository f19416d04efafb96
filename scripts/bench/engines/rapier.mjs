// rapier: the SIMD build. rapier-det: the cross-platform deterministic build, which has no SIMD.
// rapier-world: the SIMD build stepped through World.step() (see stepPipeline below).
import { addJoint, characterDriver, vec, vehicleDriver } from './rapier/controls.mjs';

export async function load(variant) {
  if (![undefined, 'det', 'world'].includes(variant)) {
    throw new Error(`unknown variant ${variant}`);
  }
  const name = `@dimforge/rapier3d-${variant === 'det' ? 'deterministic' : 'simd'}-compat`;
  const R = (await import(name)).default;
  await R.init();
  const js = new URL(import.meta.resolve(name));
  return {
    files: { jsWithWasm: js, wasm: new URL('rapier_wasm3d_bg.wasm', js) },
    create: (scene) => create(R, scene, variant === 'world'),
  };
}

function collider({ ColliderDesc }, shape) {
  switch (shape.type) {
    case 'box':
      return ColliderDesc.cuboid(...shape.half);
    case 'sphere':
      return ColliderDesc.ball(shape.radius);
    case 'capsule':
      return ColliderDesc.capsule(shape.halfHeight, shape.radius);
    case 'hull':
      return ColliderDesc.convexHull(Float32Array.from(shape.points));
    case 'mesh':
      return ColliderDesc.trimesh(shape.positions, shape.indices);
    case 'heightfield': {
      const { n, cell, heights } = shape,
        size = (n - 1) * cell;
      const zFastest = Float32Array.from(
        heights,
        (_, i) => heights[(i % n) * n + Math.floor(i / n)],
      );
      return ColliderDesc.heightfield(n - 1, n - 1, zFastest, vec([size, 1, size]));
    }
  }
}

// World.step() is this public call plus a JS walk over every body and collider, which only soft bodies
// need. The peer is measured at its best, without that walk.
export function stepPipeline(world) {
  world.physicsPipeline.step(
    world.gravity,
    world.integrationParameters,
    world.islands,
    world.broadPhase,
    world.narrowPhase,
    world.bodies,
    world.colliders,
    world.softBodies,
    world.impulseJoints,
    world.multibodyJoints,
    world.ccdSolver,
  );
}

function create(R, scene, viaWorld) {
  let world = new R.World(vec(scene.gravity));
  world.timestep = scene.dt;

  const describe = (desc, { shape, p, q, v, w }) => ({
    motion: desc
      .setTranslation(...p)
      .setRotation({ ...vec(q), w: q[3] })
      .setLinvel(...v)
      .setAngvel(vec(w))
      .setLinearDamping(scene.drag)
      .setCanSleep(scene.sleep),
    solid: collider(R, shape)
      .setFriction(scene.friction)
      .setRestitution(scene.restitution)
      .setDensity(scene.density),
  });
  function add({ motion, solid }) {
    const body = world.createRigidBody(motion);
    world.createCollider(solid, body);
    return body;
  }
  for (const b of scene.fixed) {
    add(describe(R.RigidBodyDesc.fixed(), b));
  }
  const kind = scene.character ? 'kinematicPositionBased' : 'dynamic';
  const moving = (b) => describe(R.RigidBodyDesc[kind](), b);
  let bodies = scene.bodies.map((b) => add(moving(b)));
  const arrivals = scene.arrivals?.map(moving);

  const origin = world.createRigidBody(R.RigidBodyDesc.fixed());
  for (const joint of scene.joints) {
    addJoint(R, world, joint, bodies[joint.a] ?? origin, bodies[joint.b]);
  }
  const driver = scene.vehicle ? vehicleDriver : scene.character && characterDriver;

  const p = vec([0, 0, 0]),
    q = { ...p, w: 1 },
    ray = new R.Ray({ ...p }, { ...p });
  let saved, level;
  return {
    step: () => (viaWorld ? world.step() : stepPipeline(world)),
    drive: driver?.(world, scene, bodies),
    replace(first, from, count) {
      for (let i = 0; i < count; i++) {
        world.removeRigidBody(bodies[first + i]);
      }
      for (let i = 0; i < count; i++) {
        bodies[first + i] = add(arrivals[from + i]);
      }
    },
    readPoses(out) {
      for (let i = 0, o = 0; i < bodies.length; i++, o += 7) {
        bodies[i].translation(p);
        bodies[i].rotation(q);
        out[o] = p.x;
        out[o + 1] = p.y;
        out[o + 2] = p.z;
        out[o + 3] = q.x;
        out[o + 4] = q.y;
        out[o + 5] = q.z;
        out[o + 6] = q.w;
      }
    },
    // With no flags, which is its quickest build: it does not mend internal edges, as joysim does.
    addMesh({ positions, indices }) {
      level = world.createCollider(R.ColliderDesc.trimesh(positions, indices));
    },
    removeMesh: () => level && world.removeCollider(level, false),
    castRays(rays, out) {
      const { origin: from, dir } = ray;
      for (let i = 0, r = 0; i < out.length; i++, r += 6) {
        from.x = rays[r];
        from.y = rays[r + 1];
        from.z = rays[r + 2];
        dir.x = rays[r + 3];
        dir.y = rays[r + 4];
        dir.z = rays[r + 5];
        out[i] = world.castRay(ray, 1, true)?.timeOfImpact ?? -1;
      }
    },
    awakeCount: () => bodies.filter((b) => !b.isSleeping()).length,
    save() {
      saved = world.takeSnapshot();
    },
    restore() {
      // gives a new world, so the body objects have to be looked up again
      world.free();
      world = R.World.restoreSnapshot(saved);
      bodies = bodies.map((b) => world.getRigidBody(b.handle));
    },
    savedBytes: () => saved.length,
    destroy: () => world.free(),
  };
}
