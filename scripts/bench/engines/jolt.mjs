// jolt: the single-thread wasm build, which has no SIMD.
// jolt-simd: the multithread build, the only one with SIMD, run with no worker threads.
import { createRequire } from 'node:module';

const FIXED = 0,
  MOVING = 1;

export async function load(variant) {
  if (![undefined, 'simd'].includes(variant)) {
    throw new Error(`unknown variant ${variant}`);
  }
  const name = variant ? 'jolt-physics/wasm-multithread' : 'jolt-physics/wasm';
  const J = await (await import(name)).default();
  const js = createRequire(import.meta.url).resolve(name);
  return { files: { js, wasm: js.replace(/js$/, 'wasm') }, create: (scene) => create(J, scene) };
}

function makeInterface(J, scene) {
  const pairs = new J.ObjectLayerPairFilterTable(2);
  pairs.EnableCollision(FIXED, MOVING);
  pairs.EnableCollision(MOVING, MOVING);
  const layers = new J.BroadPhaseLayerInterfaceTable(2, 2);
  for (const layer of [FIXED, MOVING]) {
    layers.MapObjectToBroadPhaseLayer(layer, new J.BroadPhaseLayer(layer));
  }
  const settings = new J.JoltSettings();
  settings.mObjectLayerPairFilter = pairs;
  settings.mBroadPhaseLayerInterface = layers;
  settings.mObjectVsBroadPhaseLayerFilter = new J.ObjectVsBroadPhaseLayerFilterTable(
    layers,
    2,
    pairs,
    2,
  );
  settings.mMaxWorkerThreads = 0;
  // Jolt silently drops contacts beyond these limits; no scene reaches them.
  settings.mMaxBodies = scene.fixed.length + scene.bodies.length;
  settings.mMaxContactConstraints = Math.min(16384, 1024 + 6 * scene.bodies.length);
  settings.mMaxBodyPairs = 4 * settings.mMaxContactConstraints;
  return new J.JoltInterface(settings);
}

function shapeSettings(J, shape, vec) {
  switch (shape.type) {
    case 'box':
      return new J.BoxShapeSettings(vec(shape.half));
    case 'sphere':
      return new J.SphereShapeSettings(shape.radius);
    case 'capsule':
      return new J.CapsuleShapeSettings(shape.halfHeight, shape.radius);
    case 'hull': {
      const settings = new J.ConvexHullShapeSettings();
      for (let i = 0; i < shape.points.length; i += 3) {
        settings.mPoints.push_back(vec(shape.points.slice(i, i + 3)));
      }
      return settings;
    }
    case 'heightfield': {
      const { n, cell, heights } = shape,
        corner = (-(n - 1) * cell) / 2;
      const settings = new J.HeightFieldShapeSettings();
      settings.mSampleCount = n;
      settings.mOffset = vec([corner, 0, corner]);
      settings.mScale = vec([cell, 1, cell]);
      for (const h of heights) {
        settings.mHeightSamples.push_back(h);
      }
      return settings;
    }
  }
}

function create(J, scene) {
  const jolt = makeInterface(J, scene),
    system = jolt.GetPhysicsSystem(),
    api = system.GetBodyInterfaceNoLock();
  const scratch = (object) => (values) => {
    object.Set(...values);
    return object;
  };
  const vec = scratch(new J.Vec3()),
    point = scratch(new J.RVec3()),
    quat = scratch(new J.Quat());
  system.SetGravity(vec(scene.gravity));

  const shapes = new Map();
  function shapeOf(shape) {
    if (!shapes.has(shape)) {
      const settings = shapeSettings(J, shape, vec);
      if (shape.type !== 'heightfield') {
        settings.mDensity = scene.density;
      }
      shapes.set(shape, settings.Create().Get());
    }
    return shapes.get(shape);
  }
  function add({ shape, p, q, v, w }, motion, layer) {
    const settings = new J.BodyCreationSettings(shapeOf(shape), point(p), quat(q), motion, layer);
    settings.mLinearVelocity = vec(v);
    settings.mAngularVelocity = vec(w);
    settings.mFriction = scene.friction;
    settings.mRestitution = scene.restitution;
    settings.mLinearDamping = settings.mAngularDamping = 0;
    settings.mAllowSleeping = scene.sleep;
    const body = api.CreateBody(settings);
    J.destroy(settings);
    api.AddBody(
      body.GetID(),
      layer === MOVING ? J.EActivation_Activate : J.EActivation_DontActivate,
    );
    return body;
  }
  for (const b of scene.fixed) {
    add(b, J.EMotionType_Static, FIXED);
  }
  const bodies = scene.bodies.map((b) => add(b, J.EMotionType_Dynamic, MOVING));

  if (scene.joints.length) {
    const filter = new J.GroupFilterTable(bodies.length),
      settings = new J.PointConstraintSettings();
    for (const [i, body] of bodies.entries()) {
      api.SetCollisionGroup(body.GetID(), new J.CollisionGroup(filter, 0, i));
    }
    settings.mSpace = J.EConstraintSpace_LocalToBodyCOM; // jointed shapes are centred on their bodies
    for (const { a, b, anchorA, anchorB } of scene.joints) {
      settings.mPoint1 = point(anchorA);
      settings.mPoint2 = point(anchorB);
      system.AddConstraint(settings.Create(bodies[a] ?? jolt.sGetFixedToWorldBody(), bodies[b]));
      if (a >= 0) {
        filter.DisableCollision(a, b);
      }
    }
  }
  system.OptimizeBroadPhase();

  // Vectors cross the boundary through the exported heap, which saves a call per component.
  const at = (object) => J.getPointer(object) >> 2;
  const ids = bodies.map((b) => b.GetID()),
    position = new J.RVec3(),
    rotation = new J.Quat();
  const query = system.GetNarrowPhaseQueryNoLock(),
    ray = new J.RRayCast(),
    raySettings = new J.RayCastSettings();
  const closest = new J.CastRayClosestHitCollisionCollector(),
    hit = closest.mHit;
  const anyTree = new J.BroadPhaseLayerFilter(),
    anyLayer = new J.ObjectLayerFilter();
  const anyBody = new J.BodyFilter(),
    anyShape = new J.ShapeFilter();
  const recorder = new J.StateRecorderImpl();
  return {
    step: () => jolt.Step(scene.dt, 1),
    readPoses(out) {
      const heap = J.HEAPF32,
        p = at(position),
        q = at(rotation);
      for (let i = 0, o = 0; i < ids.length; i++, o += 7) {
        api.GetPositionAndRotation(ids[i], position, rotation);
        out[o] = heap[p];
        out[o + 1] = heap[p + 1];
        out[o + 2] = heap[p + 2];
        out[o + 3] = heap[q];
        out[o + 4] = heap[q + 1];
        out[o + 5] = heap[q + 2];
        out[o + 6] = heap[q + 3];
      }
    },
    castRays(rays, out) {
      const from = ray.mOrigin,
        dir = ray.mDirection;
      for (let i = 0, r = 0; i < out.length; i++, r += 6) {
        from.Set(rays[r], rays[r + 1], rays[r + 2]);
        dir.Set(rays[r + 3], rays[r + 4], rays[r + 5]);
        closest.Reset();
        query.CastRay(ray, raySettings, closest, anyTree, anyLayer, anyBody, anyShape);
        out[i] = closest.HadHit() ? hit.mFraction : -1;
      }
    },
    awakeCount: () => system.GetNumActiveBodies(J.EBodyType_RigidBody),
    save() {
      recorder.Clear();
      system.SaveState(recorder);
    },
    restore() {
      recorder.Rewind();
      if (!system.RestoreState(recorder)) {
        throw new Error('RestoreState failed');
      }
    },
    savedBytes() {
      // the native recorder does not tell its size, so save again into one that counts
      let bytes = 0;
      const counter = new J.StateRecorderJS();
      Object.assign(counter, {
        WriteBytes: (_, n) => {
          bytes += n;
        },
        IsFailed: () => false,
        IsEOF: () => false,
      });
      system.SaveState(counter);
      return bytes;
    },
    destroy: () => J.destroy(jolt),
  };
}
