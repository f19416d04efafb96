// Jolt's layers, limits and shapes.

export const FIXED = 0;
export const MOVING = 1;

export function makeInterface(J, scene) {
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

/** The list takes a copy. */
function pushNew(J, list, item) {
  list.push_back(item);
  J.destroy(item);
}

export function shapeSettings(J, shape, vec) {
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
    case 'mesh': {
      const { positions, indices } = shape;
      const vertices = new J.VertexList(),
        triangles = new J.IndexedTriangleList();
      for (let i = 0; i < positions.length; i += 3) {
        pushNew(J, vertices, new J.Float3(...positions.subarray(i, i + 3)));
      }
      for (let i = 0; i < indices.length; i += 3) {
        pushNew(J, triangles, new J.IndexedTriangle(...indices.subarray(i, i + 3), 0));
      }
      return new J.MeshShapeSettings(vertices, triangles, new J.PhysicsMaterialList());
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
