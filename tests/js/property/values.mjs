// Arguments for random calls: mostly what a game would give, and now and then what it must not.
import fc from 'fast-check';

const often = (weight, arbitrary) => ({ weight, arbitrary });
const MISTAKES = [Number.NaN, Infinity, -1, 0, 1e30, 1e-30, '1', null];

/** Evenly spread, unlike fc.double, whose values are nearly all tiny. */
export const between = (low, high) =>
  fc
    .integer({ min: Math.round(low * 100), max: Math.round(high * 100) })
    .map((hundredths) => hundredths / 100);

export const orMistake = (arbitrary) =>
  fc.oneof(often(150, arbitrary), often(1, fc.constantFrom(...MISTAKES)));

/** For the sole argument of a call, whose numbers alone would too seldom get it refused. */
export const orNothing = (arbitrary) => fc.oneof(often(9, arbitrary), often(1, fc.constant(null)));

export const number = (low, high) => orMistake(between(low, high));
export const vector = (reach) => fc.tuple(...Array(3).fill(number(-reach, reach)));
export const maybe = (arbitrary) => fc.option(arbitrary, { nil: undefined, freq: 2 });
const orNull = (arbitrary) => fc.option(arbitrary, { freq: 3 });
const seldom = fc.nat(4).map((roll) => roll === 4);

/** An object with any of these members. */
export const someOf = (members) => fc.record(members, { requiredKeys: [], noNullPrototype: true });
const merged = (...parts) => fc.tuple(...parts).map((objects) => Object.assign({}, ...objects));

/** Stands for a handle: see Game.pick. */
export const body = fc.nat(99);
export const joint = body;
export const key = fc.nat(30);
const keyAtTimes = fc.oneof(often(3, fc.constant(undefined)), often(1, key));

/** Close together, so that bodies meet. */
export const point = fc.tuple(number(-2, 2), number(0, 4), number(-2, 2));

export const placement = merged(
  someOf({ position: point }),
  fc.oneof(
    someOf({ rotation: vector(3) }),
    someOf({ quaternion: fc.tuple(...Array(4).fill(number(-1, 1))) }),
  ),
);

const size = number(0.1, 1);
const primitive = fc.oneof(
  often(4, someOf({ shape: fc.constant('box'), halfExtents: fc.tuple(size, size, size) })),
  often(3, fc.record({ shape: fc.constant('sphere'), radius: size })),
  often(
    4,
    fc.record({ shape: fc.constantFrom('capsule', 'cylinder'), radius: size, halfHeight: size }),
  ),
);
const filter = { category: fc.constantFrom(1, 2), mask: fc.constantFrom(-1, -1, 1, 2) };
const surface = { ...filter, friction: number(0, 1), restitution: number(0, 1), sensor: seldom };
const presence = {
  key: keyAtTimes,
  group: fc.nat(3),
  contacts: seldom.map((is) => !is),
  enabled: seldom.map((is) => !is),
};

/**
 * A Shape as data, [maker, argument]: see Game.withShape. Some recur, so that bodies share them.
 */
const made = (maker, argument) => fc.record({ shape: fc.tuple(fc.constant(maker), argument) });
const cloud = (reach, minLength, maxLength) =>
  fc
    .array(fc.tuple(...Array(3).fill(between(-reach, reach))), { minLength, maxLength })
    .map((points) => points.flat());
const WEDGE = [-1, 0, -1, 1, 0, -1, -1, 0, 1, 1, 0, 1, 0, 1, -1, 0, 1, 1].map((x) => x / 2);
const BOWL = {
  positions: [0, 0, 0, -3, 1, -3, 3, 1, -3, 3, 1, 3, -3, 1, 3],
  indices: [0, 1, 2, 0, 2, 3, 0, 3, 4, 0, 4, 1],
};
const stretch = someOf({ scale: fc.tuple(...Array(3).fill(number(0.3, 2))) });
const hull = merged(
  made('createHullShape', fc.oneof(fc.constant(WEDGE), cloud(0.7, 3, 14))),
  stretch,
);
const part = merged(
  fc.oneof(primitive, primitive, hull),
  someOf({ position: vector(1), rotation: vector(3), ...surface }),
);
const evenScale = someOf({ scale: between(0.5, 1.5).map((scale) => [scale, scale, scale]) });
const compound = merged(
  made('createCompoundShape', fc.array(part, { minLength: 1, maxLength: 3 })),
  evenScale,
);
const torus = fc.record({
  shape: fc.constant('torus'),
  majorRadius: number(0.3, 1),
  minorRadius: number(0.05, 0.25),
});
const tetrahedron = fc.record({
  positions: cloud(0.8, 4, 4),
  indices: fc.constant([0, 1, 2, 0, 3, 1, 0, 2, 3, 1, 3, 2]),
});
const sdf = merged(
  fc.oneof(
    made('createSdfShape', torus),
    made('createSdfShape', primitive),
    made('bakeSdfShape', tetrahedron),
  ),
  evenScale,
);
const soup = fc.record({ positions: cloud(2, 9, 9) });
const mesh = merged(made('createMeshShape', fc.oneof(fc.constant(BOWL), soup)), stretch);
const shape = fc.oneof(
  often(16, primitive),
  often(6, hull),
  often(6, compound),
  often(6, sdf),
  often(1, mesh),
  often(1, fc.constantFrom({ shape: 'plane' }, { shape: 'cube' })),
);
const kind = fc.oneof(
  often(4, fc.record({ mass: number(0.1, 50) })),
  often(2, fc.record({ density: number(1, 100) })),
  often(1, fc.constantFrom({ kinematic: true }, { kinematic: true, mass: 0 })),
  often(1, fc.constantFrom({}, { mass: 0, kinematic: false })),
);
const axes = fc.tuple(seldom, seldom, seldom);
const details = someOf({
  ...surface,
  ...presence,
  velocity: fc.oneof(often(5, vector(8)), often(1, vector(150))),
  angularVelocity: vector(5),
  linearDamping: number(0, 0.9),
  angularDamping: number(0, 0.9),
  gravityScale: number(0, 2),
  centerOfMass: orNull(vector(0.3)),
  lockPosition: axes,
  lockRotation: axes,
  bullet: seldom,
});

export const bodyOptions = fc.oneof(
  often(15, merged(shape, kind, placement, details)),
  often(1, merged(mesh, someOf({ kinematic: fc.boolean() }), placement, details)),
);
export const bodyChanges = fc.oneof(shape, kind, placement, details, bodyOptions);

export const heightfieldOptions = merged(
  fc.record({
    origin: fc.tuple(number(-3, -1), number(0, 0.5), number(-3, -1)),
    spacing: fc.tuple(number(0.5, 2), number(0.5, 2)),
    columns: orMistake(fc.constant(4)),
    rows: fc.constant(3),
    heights: fc.array(between(0, 1), { minLength: 12, maxLength: 12 }),
  }),
  someOf({ ...surface, ...presence }),
);

export const queryShape = merged(shape, placement);
export const queryOptions = someOf({
  mask: fc.constantFrom(-1, 1, 2),
  includeSensors: fc.boolean(),
});

const anchors = fc.oneof(
  someOf({ anchor: point }),
  someOf({ anchorA: vector(1), anchorB: vector(1) }),
);
const drives = {
  limits: orNull(fc.tuple(number(0, 0.5), number(0.5, 2))),
  motor: orNull(fc.record({ speed: number(-3, 3), maxForce: number(0, 500) })),
  spring: orNull(
    merged(
      fc.record({ hertz: number(0.5, 10), dampingRatio: number(0, 2) }),
      someOf({ target: number(0, 1) }),
    ),
  ),
};
const ties = someOf({
  overloadForce: number(0, 500),
  breakForce: number(100, 5000),
  collide: fc.boolean(),
  key: keyAtTimes,
});
const JOINT_USES = {
  ball: { ...drives, axis: vector(1), swingLimit: orNull(number(0, 3)) },
  hinge: { ...drives, axis: vector(1) },
  slider: { ...drives, axis: vector(1) },
  fixed: {},
  distance: drives,
};
export const jointOptions = fc.oneof(
  ...Object.entries(JOINT_USES).map(([type, uses]) =>
    merged(fc.constant({ type }), anchors, someOf(uses), ties),
  ),
);
export const jointChanges = fc.oneof(anchors, someOf(drives), someOf(JOINT_USES.ball), ties);

export const characterOptions = merged(
  placement,
  someOf({
    ...filter,
    ...presence,
    radius: number(0.1, 0.5),
    halfHeight: number(0, 0.8),
    stepHeight: number(0, 0.5),
    maxSlope: number(0, 1.5),
    mass: number(1, 100),
  }),
);
export const characterInput = someOf({
  velocity: vector(6),
  jump: number(0, 6),
  verticalVelocity: number(-6, 6),
});

export const tuning = someOf({
  engineForce: number(0, 500),
  maxSteer: number(0, 1.7),
  brakeForce: number(0, 30),
});
const wheel = someOf({
  position: vector(1),
  radius: between(0.2, 0.8),
  steering: fc.boolean(),
  driven: fc.boolean(),
  brake: fc.boolean(),
  suspensionStiffness: between(5, 60),
  frictionSlip: between(0, 5),
  rollInfluence: between(0, 1),
});
export const vehicleOptions = merged(
  tuning,
  fc.record({ wheels: fc.array(wheel, { maxLength: 5 }) }),
);

export const worldOptions = someOf({
  gravity: fc.tuple(between(-2, 2), between(-20, -1), between(-2, 2)),
  fixedStep: fc.constantFrom(1 / 30, 1 / 60, 1 / 128),
  solverSubsteps: fc.integer({ min: 1, max: 6 }),
  maxContacts: fc.constantFrom(0, 0, 12),
  sleep: fc.boolean(),
});

export const structure = body;
export const hit = fc.record({ center: vector(1), radius: number(0.1, 1), damage: number(5, 20) });
export const structureOptions = someOf({
  offset: vector(2),
  rotation: vector(3),
  ...filter,
  contacts: seldom,
  density: number(1, 50),
  maxDebris: fc.nat(3),
  debrisLifetime: number(0.05, 1),
  blastImpulse: number(0, 100),
  impactThreshold: number(0, 2),
  impactDamage: number(0, 10),
  key: fc.nat(3),
});

export const terrain = body;
export const tile = fc.record({ level: fc.constant(0), x: fc.nat(2), z: fc.nat(1) });
export const crater = fc.record({
  center: fc.tuple(number(-2, 2), number(-2, 2)),
  radius: number(0, 3),
  depth: number(0, 0.5),
  rimHeight: number(0, 1),
});
export const colliderOptions = someOf({ offset: vector(1), radius: number(0, 3), key: fc.nat(2) });
