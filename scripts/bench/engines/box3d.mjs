// box3d: the single-thread SIMD build of box3d.js, from the box3d.mjs file that BOX3D_JS names.
import { pathToFileURL } from 'node:url';

const SUBSTEPS = 4;
const vec = ([x, y, z]) => ({ x, y, z });

export async function load(variant) {
  if (variant) {
    throw new Error(`unknown variant ${variant}`);
  }
  const js = process.env.BOX3D_JS;
  if (!js) {
    throw new Error('set BOX3D_JS to the path of box3d.mjs');
  }
  const B = await (await import(pathToFileURL(js))).default();
  return { files: { js, wasm: js.replace(/mjs$/, 'wasm') }, create: (scene) => create(B, scene) };
}

function attach(B, body, def, shape) {
  const { radius, halfHeight: h, n, cell } = shape;
  switch (shape.type) {
    case 'box':
      return B.b3CreateBoxShape(body, def, ...shape.half);
    case 'sphere':
      return B.b3CreateSphereShape(body, def, { center: vec([0, 0, 0]), radius });
    case 'capsule':
      return B.b3CreateCapsuleShape(body, def, {
        center1: vec([0, -h, 0]),
        center2: vec([0, h, 0]),
        radius,
      });
    case 'hull':
      return B.b3CreateHullShape(body, def, B.b3CreateHull(Float32Array.from(shape.points)));
    case 'heightfield': {
      const corner = (-(n - 1) * cell) / 2; // Box3D's field starts at the body's origin
      B.b3Body_SetTransform(
        body,
        B.b3Body_GetWorldPoint(body, vec([corner, 0, corner])),
        B.b3Body_GetRotation(body),
      );
      const field = B.b3CreateHeightField(
        Float32Array.from(shape.heights),
        n,
        n,
        vec([cell, 1, cell]),
      );
      return B.b3CreateHeightFieldShape(body, def, field);
    }
  }
}

function create(B, scene) {
  const original = B.b3CreateWorld({
    ...B.b3DefaultWorldDef(),
    gravity: vec(scene.gravity),
    enableSleep: scene.sleep,
  });
  let world = original;

  const bodyDef = B.b3DefaultBodyDef(),
    shapeDef = B.b3DefaultShapeDef();
  shapeDef.density = scene.density;
  Object.assign(shapeDef.baseMaterial, {
    friction: scene.friction,
    restitution: scene.restitution,
  });
  function add({ shape, p, q, v, w }, type) {
    const body = B.b3CreateBody(world, {
      ...bodyDef,
      type,
      position: vec(p),
      rotation: { v: vec(q), s: q[3] },
      linearVelocity: vec(v),
      angularVelocity: vec(w),
    });
    attach(B, body, shapeDef, shape);
    return body;
  }
  for (const b of scene.fixed) {
    add(b, B.b3BodyType.b3_staticBody);
  }
  const bodies = scene.bodies.map((b) => add(b, B.b3BodyType.b3_dynamicBody));

  const origin = B.b3CreateBody(world, bodyDef),
    joint = B.b3DefaultSphericalJointDef();
  for (const { a, b, anchorA, anchorB } of scene.joints) {
    Object.assign(joint.base, { bodyIdA: bodies[a] ?? origin, bodyIdB: bodies[b] });
    joint.base.localFrameA.p = vec(anchorA);
    joint.base.localFrameB.p = vec(anchorB);
    B.b3CreateSphericalJoint(world, joint);
  }
  B.b3World_RebuildStaticTree(world);

  const offsets = new Int32Array(origin.index1);
  bodies.forEach((body, i) => {
    offsets[body.index1] = 7 * i;
  });
  const events = B.createEventsBuffer(),
    move = B.createBodyMoveEvent();
  const filter = B.b3DefaultQueryFilter(),
    from = vec([0, 0, 0]),
    dir = vec([0, 0, 0]);
  let recording, player;
  return {
    step: () => B.b3World_Step(world, scene.dt, SUBSTEPS),
    readPoses(out) {
      // the step's move events arrive in one buffer: far faster than a call per body
      B.getEvents(events, world);
      for (let i = 0, n = B.getNumBodyMoveEvents(events); i < n; i++) {
        const { bodyId, position: p, rotation: q } = B.getBodyMoveEventAt(move, events, i);
        const o = offsets[bodyId.index1];
        out[o] = p.x;
        out[o + 1] = p.y;
        out[o + 2] = p.z;
        out[o + 3] = q.x;
        out[o + 4] = q.y;
        out[o + 5] = q.z;
        out[o + 6] = q.w;
      }
    },
    castRays(rays, out) {
      for (let i = 0, r = 0; i < out.length; i++, r += 6) {
        from.x = rays[r];
        from.y = rays[r + 1];
        from.z = rays[r + 2];
        dir.x = rays[r + 3];
        dir.y = rays[r + 4];
        dir.z = rays[r + 5];
        const result = B.b3World_CastRayClosest(world, from, dir, filter);
        out[i] = result.hit ? result.fraction : -1;
      }
    },
    awakeCount: () => B.b3World_GetAwakeBodyCount(world),
    // There is no snapshot call, but a recording opens with a snapshot and its player restores that.
    save() {
      recording ??= B.b3CreateRecording(0);
      B.b3World_StartRecording(world, recording);
      B.b3World_StopRecording(world);
    },
    restore() {
      if (player) {
        B.b3RecPlayer_Destroy(player);
      }
      player = B.b3RecPlayer_CreateFromRecording(recording, 1);
      world = B.b3RecPlayer_GetWorldId(player);
    },
    savedBytes: () => B.b3Recording_GetSize(recording),
    destroy() {
      if (player) {
        B.b3RecPlayer_Destroy(player);
      }
      if (recording) {
        B.b3DestroyRecording(recording);
      }
      B.destroyEventsBuffer(events);
      B.b3DestroyWorld(original);
    },
  };
}
