// The calls that the property test chooses from, by the name of their PhysicsWorld member. A feature
// joins the test by adding its calls here; the test fails while a public member is in no table.
import fc from 'fast-check';
import * as any from './values.mjs';

/** `run(game, ...values)` makes the call, and gives its outcome with no handle left in it. */
const call = (parameters, run, weight = 1) => ({ parameters, run, weight });

/** Calls of the form world.name(body, ...values), on a body that `suits`, if there is one. */
function onBody(parameterLists, suits) {
  const entries = Object.entries(parameterLists).map(([name, parameters]) => [
    name,
    call([any.body, ...parameters], (game, body, ...values) =>
      game.world[name](game.pick(body, suits), ...values),
    ),
  ]);
  return Object.fromEntries(entries);
}

const isVehicle = (world, body) => world.isVehicle(body);
const isKinematic = (world, body) => world.bodyOptions(body).kinematic;
const input = any.someOf({
  throttle: any.number(-2, 2),
  steer: any.number(-2, 2),
  brake: any.number(0, 1),
});

export const CHANGES = {
  createBody: call(
    [any.bodyOptions],
    (game, options) => game.add(game.world.createBody(options)),
    5,
  ),
  createVehicle: call([any.bodyOptions, any.vehicleOptions], (game, chassis, options) =>
    game.add(game.world.createVehicle(chassis, options)),
  ),
  removeBody: call([any.body], (game, body) => game.world.removeBody(game.pick(body)), 2),
  updateBody: call(
    [any.body, any.bodyChanges],
    (game, body, changes) => game.world.updateBody(game.pick(body), changes),
    3,
  ),
  ...onBody({
    setBodyTransform: [any.placement],
    setBodyVelocity: [any.vector(60)],
    setBodyAngularVelocity: [any.vector(20)],
    applyForce: [any.vector(200), any.maybe(any.point)],
    applyImpulse: [any.vector(20), any.maybe(any.point)],
    applyTorque: [any.vector(50)],
    applyAngularImpulse: [any.vector(5)],
  }),
  ...onBody({ moveKinematic: [any.placement] }, isKinematic),
  ...onBody({ setVehicleInput: [input], setVehicleTuning: [any.tuning] }, isVehicle),
};

const ray = fc.tuple(any.point, any.vector(3));
const property = (name) => [name, call([], ({ world }) => world[name])];
const view = (name) => [name, call([], ({ world }) => Array.from(world[name]))];
const withoutValues = (...names) => Object.fromEntries(names.map((name) => [name, []]));

/** These give the same answer in equal worlds, and change nothing. */
export const QUERIES = {
  raycast: call(
    [ray, any.body, fc.constantFrom(-1, 1, 2)],
    (game, [from, to], ignored, mask) => {
      const hit = game.world.raycast(from, to, { mask, ignore: game.pick(ignored) });
      return hit && { ...hit, body: game.numberOf(hit.body) };
    },
    4,
  ),
  raycastBatch: call(
    [fc.array(ray)],
    (game, rays) => {
      const out = {
        fractions: new Float32Array(rays.length),
        normals: new Float32Array(3 * rays.length),
        bodies: new Float64Array(rays.length),
      };
      game.world.raycastBatch(Float32Array.from(rays.flat(2)), out);
      return { ...out, bodies: Array.from(out.bodies, (body) => game.numberOf(body)) };
    },
    4,
  ),
  findBody: call([any.key], (game, key) => game.numberOf(game.world.findBody(key))),
  bodies: call([], (game) => game.world.bodies().map((body) => game.numberOf(body))),
  wheelState: call([any.body, fc.nat(4)], (game, body, wheel) => {
    const state = game.world.wheelState(game.pick(body, isVehicle), wheel);
    return state && { ...state, ground: game.numberOf(state.ground) };
  }),
  ...Object.fromEntries(
    ['bodyCount', 'awakeBodyCount', 'vehicleCount', 'tickCount', 'fixedStep'].map(property),
  ),
  ...Object.fromEntries(['poses', 'slotKeys'].map(view)),
  ...onBody(withoutValues('containsBody', 'bodyKey', 'bodyMass', 'bodyOptions', 'slotOf')),
  ...onBody(withoutValues('bodyPosition', 'bodyQuaternion', 'bodyRotation', 'bodyTransform')),
  ...onBody(withoutValues('bodyVelocity', 'bodyAngularVelocity', 'isVehicle')),
  ...onBody(withoutValues('vehicleSpeed', 'vehicleTuning', 'wheelTransforms'), isVehicle),
  ...onBody(withoutValues('wheelCount', 'groundedWheelCount'), isVehicle),
};

/** These depend on the frame rate, so their answers are not compared. They change nothing either. */
export const PRESENTATION = {
  present: call([any.number(0, 1)], ({ world }, fraction) => world.present(fraction)),
  ...Object.fromEntries([property('interpolation'), view('presentedPoses')]),
  ...onBody(withoutValues('interpolatedBodyTransform')),
  ...onBody(withoutValues('interpolatedWheelTransforms'), isVehicle),
};

export const CALLS = { ...CHANGES, ...QUERIES, ...PRESENTATION };

/** A call from the table, as data: [name, ...values]. */
export function anyCall(table) {
  return fc.oneof(
    ...Object.entries(table).map(([name, { parameters, weight }]) => ({
      weight,
      arbitrary: fc.tuple(fc.constant(name), ...parameters),
    })),
  );
}
