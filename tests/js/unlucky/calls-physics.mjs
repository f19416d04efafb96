// The rows of a physics world, and of what is attached to one.
import { CRATER, HIT } from './scene.mjs';
import { bare, each, HOOKS, NAMED, on, Q, stateful, V, whileRecording } from './table.mjs';

const [ABOVE, BELOW] = [
  [2, 5, 0],
  [2, -5, 0],
];
const AXES = [true, false, false];
const MOVING = { velocity: V, angularVelocity: V, centerOfMass: V, lockRotation: AXES };
const PLACEMENTS = [
  { position: V, rotation: V },
  { position: NAMED, quaternion: Q },
];
const BODIES = [
  () => ({ mass: 1, halfExtents: V, ...PLACEMENTS[0], ...MOVING }),
  () => ({ shape: 'cylinder', density: 9, ...PLACEMENTS[1] }),
  (s) => ({ shape: s.shape, scale: V, mass: 1, position: V }),
];
const filter = (s) => ({ ignore: [s.other] });
const onBody =
  (...rest) =>
  (s) => [s.body, ...rest];
const onCar =
  (...rest) =>
  (s) => [s.car, ...rest];
const joining = (options) => (s) => [{ bodyA: s.body, bodyB: s.ring, ...options }];
const DRIVES = {
  limits: [0, 1],
  motor: { speed: 1, maxForce: 9 },
  spring: { hertz: 2, dampingRatio: 1 },
};
const floats = (length) => new Float32Array(length);
const TILE = { level: 0, x: 0, z: 0 };

const world = {
  ...stateful('world'),
  ...bare(`interpolation tickCount fixedStep poses presentedPoses slotKeys movedSlots bodies bodyCount
    awakeBodyCount gravity events eventCount joints jointCount vehicleCount terrains structures
    residency activeBodyCount residentShapeIds statistics sdfCollisionStatistics`),
  step: [[0.04, HOOKS]],
  tick: [[2]],
  present: [[0.5]],
  ...each('startRecording debugLines', [{}]),
  stopRecording: [whileRecording('world')],
  ...each('findBody findJoint findTerrain findStructure', [1]),
  ...each('setGravity shiftOrigin', [V]),

  createBody: [
    ...BODIES.map((options) => (s) => [options(s)]),
    (s) => [{ shape: s.sdf, scale: [2, 2, 2], kinematic: true, position: [2, 1, 0] }],
  ],
  updateBody: BODIES.map((options) => (s) => [s.body, options(s)]),
  createHeightfieldBody: [
    [{ origin: [1, 0, -1], spacing: [2, 2], columns: 2, rows: 2, heights: [0, 0.1, 0.2, 0] }],
  ],
  ...each(
    `bodyOptions removeBody containsBody bodyKey isAsleep wakeBody sleepBody slotOf bodyMass
    bodyTransform interpolatedBodyTransform contactsOf isVehicle chunkOfBody shapeOfBody`,
    onBody(),
  ),
  ...each('bodyPosition bodyRotation bodyCenterOfMass bodyVelocity bodyAngularVelocity', (s) => [
    s.body,
    floats(3),
  ]),
  bodyQuaternion: [(s) => [s.body, floats(4)]],
  setBodyTransform: PLACEMENTS.map((placement) => onBody(placement)),
  moveKinematic: PLACEMENTS.map((placement) => (s) => [s.platform, placement]),
  ...each('setBodyVelocity setBodyAngularVelocity applyTorque applyAngularImpulse', onBody(V)),
  ...each('applyForce applyImpulse', onBody(V, V)),

  ...each('raycast raycastAll', (s) => [ABOVE, BELOW, filter(s)]),
  raycastBatch: [
    (s) => [
      Float32Array.of(...ABOVE, ...BELOW),
      { fractions: floats(1), normals: floats(3), bodies: new Float64Array(1) },
      filter(s),
    ],
  ],
  shapeCast: [
    (s) => [{ halfExtents: V, position: ABOVE, rotation: V }, BELOW, filter(s)],
    (s) => [{ shape: s.shape, scale: V, position: [3, 5, 0] }, [3, -5, 0]],
  ],
  overlap: [(s) => [{ shape: 'capsule', position: [2.5, 0.5, 0], quaternion: Q }, filter(s)]],
  closestPoint: [(s) => [ABOVE, filter(s)]],
  readEvent: [() => [0, { point: floats(3) }]],

  createJoint: [
    joining({ type: 'ball', anchor: V, axis: V, ...DRIVES }),
    joining({ type: 'slider', anchorA: V, anchorB: V, ...DRIVES }),
    joining({ type: 'distance', ...DRIVES }),
    joining({ type: 'fixed', anchor: V }),
  ],
  updateJoint: [(s) => [s.joint, { anchor: V, axis: V, ...DRIVES }]],
  jointState: [(s) => [s.joint, { force: floats(3) }]],
  ...each('jointOptions removeJoint containsJoint jointKey', (s) => [s.joint]),

  createVehicle: [
    [{ mass: 99, position: [5, 0.6, 0] }, { wheels: [{ position: [0.5, -0.2, 0], driven: true }] }],
  ],
  ...each('setVehicleInput setVehicleTuning', onCar({})),
  ...each('vehicleTuning vehicleSpeed wheelCount groundedWheelCount', onCar()),
  wheelState: [onCar(1)],
  ...each('wheelTransforms interpolatedWheelTransforms', (s) => [s.car, floats(28)]),

  createCharacter: [[{ position: [2, 1, 0], rotation: V }]],
  setCharacterInput: [(s) => [s.character, { velocity: V }]],
  characterState: [(s) => [s.character, { groundNormal: floats(3) }]],

  attachStructure: [(s) => [s.looseStructure, { offset: [2, 0, 0.9], rotation: V }]],
  ...each('detachStructure structureOptions breaksOf', (s) => [s.structure]),
  pointInStructure: [(s) => [s.structure, V]],
  bodyOfChunk: [(s) => [s.structure, 0], (s) => [s.structure, 'row0']],
  debrisOf: [(s) => [s.structure, [{}]]],

  applyMutations: [
    [
      {
        sequence: 2,
        removedShapeIds: ['step'],
        addedShapes: [{ id: 'new', center: V, halfExtents: V }],
      },
    ],
  ],
  query: [[[9, 5, 0], [0, -1, 0], 9]],
  bodyOfShape: [['step']],
};

export const PHYSICS = {
  world,
  checkpoint: bare('byteLength dispose'),
  shape: bare('volume dispose'),
  sdf: {
    ...bare('volume dispose localBounds centerOfMass isConvex seedCount fieldBytes save'),
    distance: [[V]],
  },
  structure: {
    ...stateful('structure', 'looseStructure'),
    ...bare(`revision chunkCount activeChunkCount activeChunks damageState supportState mesh commit
      reset`),
    ...each('isActive indexOf', ['row0']),
    queueDamage: [[HIT]],
    raycast: [[[0, 5, 0], [0, -1, 0], 9]],
    canOccupy: [[V, V]],
  },
  surface: {
    ...stateful('surface', 'looseSurface'),
    ...bare('layout detail collisionLevel streamed lineage revision loadedTiles'),
    heightAt: [[1, 1]],
    normalAt: [() => [1, 1, floats(3)]],
    ...each('tile unloadTile tileMesh', [TILE]),
    loadTile: [[{ ...TILE, x: 1 }]],
    addCrater: [[CRATER], on('looseSurface', () => [CRATER])],
    selectTiles: [() => [V, {}, [{}]]],
  },
  colliders: {
    ...bare('key colliderCount offset'),
    body: [[TILE]],
    sync: [(s) => [s.world, s.surface, [V], {}], (s) => [s.world, s.looseSurface, [V]]],
    clear: [(s) => [s.world]],
  },
};
