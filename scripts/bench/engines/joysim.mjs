// joysim: this repository's dist/, or the entry file that JOYSIM names.
import { rotate } from '../poses.mjs';

const named = globalThis.process?.env.JOYSIM;
export const entry = named
  ? new URL(named, `file://${process.cwd()}/`)
  : new URL('../../../dist/index.js', import.meta.url);

export async function load(variant) {
  if (variant) {
    throw new Error(`unknown variant ${variant}`);
  }
  const sim = await (await import(entry.href)).loadJoysim();
  return {
    sim,
    files: { js: entry, wasm: new URL('joysim.wasm', entry) },
    create: (scene) => create(sim, scene),
  };
}

function shapeOptions(sim, { type, half, radius, halfHeight, points, positions, indices }) {
  switch (type) {
    case 'box':
      return { shape: 'box', halfExtents: half };
    case 'sphere':
      return { shape: 'sphere', radius };
    case 'capsule':
      return { shape: 'capsule', radius, halfHeight };
    case 'hull':
      return { shape: sim.createHullShape(points) };
    case 'mesh':
      return { shape: sim.createMeshShape({ positions, indices }) };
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

function vehicleOptions({ wheels, radius, restLength, stiffness, damping, grip, ...driving }) {
  return {
    engineForce: driving.engineForce,
    maxSteer: driving.maxSteer,
    frictionSlip: grip,
    wheels: wheels.map((wheel) => ({
      ...wheel,
      driven: true,
      radius,
      suspensionRestLength: restLength,
      suspensionStiffness: stiffness,
      dampingCompression: damping,
      dampingRelaxation: damping,
      rollInfluence: 0.1, // Rapier's, which cannot be set
    })),
  };
}

/** Gives a function that hands each body its pair of inputs. */
function driver(world, scene, bodies) {
  const driving = { throttle: 0, steer: 0 },
    walking = { velocity: [0, 0, 0] };
  return (inputs) => {
    for (let i = 0; i < bodies.length; i++) {
      if (scene.vehicle) {
        driving.throttle = inputs[2 * i];
        driving.steer = inputs[2 * i + 1];
        world.setVehicleInput(bodies[i], driving);
      } else {
        walking.velocity[0] = inputs[2 * i];
        walking.velocity[2] = inputs[2 * i + 1];
        world.setCharacterInput(bodies[i], walking);
      }
    }
  };
}

/** joysim multiplies the two bodies' values; the scene gives the pair's. */
const materialOf = (scene) => ({
  friction: Math.sqrt(scene.friction),
  restitution: Math.sqrt(scene.restitution),
});

const fixedOptions = (sim, scene, { shape, p, q }) => ({
  ...shapeOptions(sim, shape),
  ...materialOf(scene),
  position: p,
  quaternion: q,
});

const dynamicOptions = (sim, scene, body) => ({
  ...fixedOptions(sim, scene, body),
  density: scene.density,
  velocity: body.v,
  angularVelocity: body.w,
  linearDamping: 1 - Math.exp(-scene.drag),
  angularDamping: 0,
});

/** Puts the scene into a world, and gives the handles of its `bodies`. */
export function fill(sim, world, scene) {
  function add(options) {
    const body = world.createBody(options);
    options.shape.dispose?.();
    return body;
  }
  function addField({ shape: { n, cell, heights }, p }) {
    const corner = (-(n - 1) * cell) / 2;
    world.createHeightfieldBody({
      origin: [p[0] + corner, p[1], p[2] + corner],
      spacing: [cell, cell],
      columns: n,
      rows: n,
      heights,
      ...materialOf(scene),
    });
  }
  for (const b of scene.fixed) {
    if (b.shape.type === 'heightfield') {
      addField(b);
    } else {
      add(fixedOptions(sim, scene, b));
    }
  }
  const bodies = scene.bodies.map((b) => {
    if (scene.character) {
      const { radius, halfHeight } = b.shape;
      return world.createCharacter({ ...scene.character, radius, halfHeight, position: b.p });
    }
    const options = dynamicOptions(sim, scene, b);
    return scene.vehicle
      ? world.createVehicle(options, vehicleOptions(scene.vehicle))
      : add(options);
  });
  for (const { a, b, axis, ...joint } of scene.joints) {
    const turned = axis && { axis: rotate(scene.bodies[b].q, axis) };
    world.createJoint({ type: 'ball', bodyA: bodies[a], bodyB: bodies[b], ...joint, ...turned });
  }
  return bodies;
}

function create(sim, scene) {
  const world = sim.createPhysicsWorld({
    gravity: scene.gravity,
    fixedStep: scene.dt,
    sleep: scene.sleep,
  });
  const bodies = fill(sim, world, scene);
  const arrivals = scene.arrivals?.map((b) => dynamicOptions(sim, scene, b));

  let runs = poseRuns(world, bodies);
  let segments, checkpoint, level;
  return {
    world,
    step: () => world.tick(),
    drive: driver(world, scene, bodies),
    replace(first, from, count) {
      for (let i = 0; i < count; i++) {
        world.removeBody(bodies[first + i]);
      }
      for (let i = 0; i < count; i++) {
        bodies[first + i] = world.createBody(arrivals[from + i]);
      }
      runs = undefined;
    },
    readPoses(out) {
      runs ??= poseRuns(world, bodies);
      const { poses } = world;
      for (const { from, end, to } of runs) {
        out.set(poses.subarray(from, end), to);
      }
    },
    addMesh(mesh) {
      const shape = sim.createMeshShape(mesh);
      level = world.createBody({ shape, ...materialOf(scene) });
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
