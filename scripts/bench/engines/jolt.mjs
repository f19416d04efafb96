// jolt: the single-thread wasm build, which has no SIMD.
// jolt-simd: the multithread build, the only one with SIMD, run with no worker threads.
import { addJoints, characterDriver, vehicleDriver } from './jolt/controls.mjs';
import { FIXED, MOVING, makeInterface, shapeSettings } from './jolt/set-up.mjs';

export async function load(variant) {
  if (![undefined, 'simd'].includes(variant)) {
    throw new Error(`unknown variant ${variant}`);
  }
  const name = variant ? 'jolt-physics/wasm-multithread' : 'jolt-physics/wasm';
  const J = await (await import(name)).default();
  const js = import.meta.resolve(name);
  return {
    files: { js: new URL(js), wasm: new URL(js.replace(/js$/, 'wasm')) },
    create: (scene) => create(J, scene),
  };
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
      if (!shape.heights) {
        settings.mDensity = scene.density;
      }
      shapes.set(shape, settings.Create().Get());
    }
    return shapes.get(shape);
  }
  function describe({ shape, p, q, v, w }, layer) {
    const motion = layer === MOVING ? J.EMotionType_Dynamic : J.EMotionType_Static;
    const settings = new J.BodyCreationSettings(shapeOf(shape), point(p), quat(q), motion, layer);
    settings.mLinearVelocity = vec(v);
    settings.mAngularVelocity = vec(w);
    settings.mFriction = scene.friction;
    settings.mRestitution = scene.restitution;
    settings.mLinearDamping = scene.drag;
    settings.mAngularDamping = 0;
    settings.mAllowSleeping = scene.sleep;
    return settings;
  }
  function add(b, layer) {
    const settings = describe(b, layer);
    const body = api.CreateBody(settings);
    J.destroy(settings);
    api.AddBody(
      body.GetID(),
      layer === MOVING ? J.EActivation_Activate : J.EActivation_DontActivate,
    );
    return body;
  }
  for (const b of scene.fixed) {
    add(b, FIXED);
  }
  // Jolt's characters are not bodies.
  const bodies = scene.character ? [] : scene.bodies.map((b) => add(b, MOVING));
  const arrivals = scene.arrivals?.map((b) => describe(b, MOVING));
  const batch = new J.ArrayBodyID();

  const tools = { J, jolt, system, vec, point, quat, shapeOf };
  addJoints(tools, scene, bodies);
  const driver = scene.vehicle ? vehicleDriver : scene.character && characterDriver;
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
    replace(first, from, count) {
      batch.clear();
      for (let i = 0; i < count; i++) {
        batch.push_back(ids[first + i]);
      }
      api.RemoveBodies(batch.data(), count);
      api.DestroyBodies(batch.data(), count);
      batch.clear();
      for (let i = 0; i < count; i++) {
        ids[first + i] = api.CreateBody(arrivals[from + i]).GetID();
        batch.push_back(ids[first + i]);
      }
      const state = api.AddBodiesPrepare(batch.data(), count);
      api.AddBodiesFinalize(batch.data(), count, state, J.EActivation_Activate);
    },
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
    ...driver?.(tools, scene, bodies),
  };
}
