// Arguments for random calls: mostly what a game would give, and now and then what it must not.
import fc from 'fast-check';

const often = (weight, arbitrary) => ({ weight, arbitrary });
const MISTAKES = [Number.NaN, Infinity, -1, 0, 1e30, 1e-30, '1', null];

/** Evenly spread, unlike fc.double, whose values are nearly all tiny. */
export const between = (low, high) =>
  fc.integer({ min: low * 100, max: high * 100 }).map((hundredths) => hundredths / 100);

export const orMistake = (arbitrary) =>
  fc.oneof(often(50, arbitrary), often(1, fc.constantFrom(...MISTAKES)));

export const number = (low, high) => orMistake(between(low, high));
export const vector = (reach) => fc.tuple(...Array(3).fill(number(-reach, reach)));
export const maybe = (arbitrary) => fc.option(arbitrary, { nil: undefined, freq: 2 });

/** An object with any of these members. */
export const someOf = (members) => fc.record(members, { requiredKeys: [], noNullPrototype: true });
const merged = (...parts) => fc.tuple(...parts).map((objects) => Object.assign({}, ...objects));

/** Stands for a handle: see Game.pick. */
export const body = fc.nat(99);
export const key = fc.nat(30);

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
const shape = fc.oneof(
  often(4, someOf({ shape: fc.constant('box'), halfExtents: fc.tuple(size, size, size) })),
  often(3, fc.record({ shape: fc.constant('sphere'), radius: size })),
  often(3, fc.record({ shape: fc.constant('capsule'), radius: size, halfHeight: size })),
  often(1, fc.constantFrom({ shape: 'plane' }, { shape: 'cube' })),
);
const kind = fc.oneof(
  often(4, fc.record({ mass: number(0.1, 50) })),
  often(2, fc.record({ density: number(1, 100) })),
  often(1, fc.constantFrom({ kinematic: true }, { kinematic: true, mass: 0 })),
  often(1, fc.constantFrom({}, { mass: 0, kinematic: false })),
);
const details = someOf({
  key,
  velocity: vector(8),
  angularVelocity: vector(5),
  friction: number(0, 1),
  restitution: number(0, 1),
  linearDamping: number(0, 0.9),
  angularDamping: number(0, 0.9),
  gravityScale: number(0, 2),
  category: fc.constantFrom(1, 2),
  mask: fc.constantFrom(-1, -1, 1, 2),
  group: fc.nat(3),
});

export const bodyOptions = merged(shape, kind, placement, details);
export const bodyChanges = fc.oneof(shape, kind, placement, details, bodyOptions);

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
});
