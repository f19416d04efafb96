// The calls that the property test chooses from, by the name of their PhysicsWorld member. A feature
// joins the test by adding its calls here; the test fails while a public member is in no table.
import fc from 'fast-check';
import * as any from './values.mjs';

/** A body's options, with the volume of a Shape in its place. */
function optionsOf(world, body) {
  const options = world.bodyOptions(body);
  if (typeof options?.shape !== 'object') {
    return options;
  }
  const { volume } = options.shape;
  options.shape.dispose();
  return { ...options, shape: { volume } };
}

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

/** The same for a joint. */
function onJoint(parameterLists) {
  const entries = Object.entries(parameterLists).map(([name, parameters]) => [
    name,
    call([any.joint, ...parameters], (game, joint, ...values) =>
      game.world[name](game.pickJoint(joint), ...values),
    ),
  ]);
  return Object.fromEntries(entries);
}

const isVehicle = (world, body) => world.isVehicle(body);
const isCharacter = (world, body) => world.characterState(body) !== null;
const isKinematic = (world, body) => optionsOf(world, body).kinematic;
const isDynamic = (world, body) => world.bodyMass(body) > 0;
const input = any.someOf({
  throttle: any.number(-2, 2),
  steer: any.number(-2, 2),
  brake: any.number(0, 1),
});

/** A call on one of the world's structures; now and then, on one that is not attached. */
const onStructure = (parameters, run, weight) =>
  call(
    [any.structure, ...parameters],
    (game, choice, ...values) =>
      game.withStructure(choice, (structure) => run(game, structure, ...values)),
    weight,
  );

/** The same for a terrain: `run` is given the world, and then `{ surface, colliders }`. */
const onTerrain = (parameters, run, weight) =>
  call(
    [any.terrain, ...parameters],
    (game, choice, ...values) =>
      game.withTerrain(choice, {}, (terrain) => run(game.world, terrain, ...values)),
    weight,
  );

const chunkOf = (game, found) =>
  found && { body: game.numberOf(found.body), index: found.index, debris: found.debris };

const shapeId = fc.constantFrom('north', 'east', 'south');

export const CHANGES = {
  attachStructure: call([any.structureOptions], (game, options) =>
    game.withStructure(null, (structure) => game.world.attachStructure(structure, options)),
  ),
  detachStructure: onStructure([], ({ world }, structure) => world.detachStructure(structure)),
  'structure.queueDamage': onStructure([any.hit], (_, made, hit) => made.queueDamage(hit), 3),
  'structure.commit': onStructure([], (_, structure) => structure.commit().removed.length, 3),
  'structure.reset': onStructure([], (_, structure) => void structure.reset()),
  'colliders.sync, first': call([any.colliderOptions, any.point], (game, options, anchor) =>
    game.withTerrain(null, options, ({ surface, colliders }) =>
      colliders.sync(game.world, surface, [anchor]),
    ),
  ),
  'colliders.sync': onTerrain(
    [any.orNothing(any.point)],
    (world, { surface, colliders }, anchor) => colliders.sync(world, surface, [anchor]),
    2,
  ),
  'colliders.clear': onTerrain([], (world, { colliders }) => colliders.clear(world)),
  'surface.addCrater': onTerrain([any.crater], (_, { surface }, crater) =>
    surface.addCrater(crater),
  ),
  'surface.loadTile': onTerrain([any.tile], (_, { surface }, tile) => surface.loadTile(tile)),
  'surface.unloadTile': onTerrain([any.tile], (_, { surface }, tile) => surface.unloadTile(tile)),
  createBody: call(
    [any.bodyOptions],
    (game, options) => game.add(game.withShape(options, (made) => game.world.createBody(made))),
    5,
  ),
  createVehicle: call([any.bodyOptions, any.vehicleOptions], (game, chassis, options) =>
    game.add(game.withShape(chassis, (made) => game.world.createVehicle(made, options))),
  ),
  createHeightfieldBody: call([any.heightfieldOptions], (game, options) =>
    game.add(game.world.createHeightfieldBody(options)),
  ),
  createCharacter: call([any.characterOptions], (game, options) =>
    game.add(game.world.createCharacter(options)),
  ),
  createJoint: call(
    [any.maybe(any.body), any.body, any.jointOptions],
    (game, a, b, options) => {
      const bodies = { bodyA: a === undefined ? a : game.pick(a), bodyB: game.pick(b, isDynamic) };
      return game.joints.push(game.world.createJoint({ ...options, ...bodies }));
    },
    4,
  ),
  ...onJoint({ updateJoint: [any.jointChanges], removeJoint: [] }),
  removeBody: call([any.body], (game, body) => game.world.removeBody(game.pick(body)), 2),
  updateBody: call(
    [any.body, any.bodyChanges],
    (game, body, changes) =>
      game.withShape(changes, (made) => game.world.updateBody(game.pick(body), made)),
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
    wakeBody: [],
    sleepBody: [],
  }),
  applyMutations: call(
    [fc.array(shapeId, { maxLength: 2 }), shapeId, any.point],
    (game, removedShapeIds, id, center) => {
      const { world } = game;
      world.applyMutations({
        sequence: world.tickCount,
        removedShapeIds,
        addedShapes: [{ id, center, halfExtents: [0.5, 0.25, 0.5] }],
      });
      return game.add(world.bodyOfShape(id));
    },
    2,
  ),
  setGravity: call([any.orNothing(any.vector(10))], ({ world }, gravity) =>
    world.setGravity(gravity),
  ),
  shiftOrigin: call([any.orNothing(any.vector(0.5))], ({ world }, origin) =>
    world.shiftOrigin(origin),
  ),
  ...onBody({ setCharacterInput: [any.characterInput] }, isCharacter),
  ...onBody({ moveKinematic: [any.placement] }, isKinematic),
  ...onBody({ setVehicleInput: [input], setVehicleTuning: [any.tuning] }, isVehicle),
};

const ray = fc.tuple(any.point, any.vector(3));
const property = (name) => [name, call([], ({ world }) => world[name])];
const view = (name) => [name, call([], ({ world }) => Array.from(world[name]))];
const withoutValues = (...names) => Object.fromEntries(names.map((name) => [name, []]));
const hitOf = (game, hit) => hit && { ...hit, body: game.numberOf(hit.body) };

/** A call whose `run` takes query options before its values. */
const query = (parameters, run) =>
  call(
    [any.queryOptions, any.body, ...parameters],
    (game, options, ignored, ...values) =>
      run(game, { ...options, ignore: game.pick(ignored) }, ...values),
    4,
  );

/** These give the same answer in equal worlds, and change nothing. */
export const QUERIES = {
  raycast: query([ray], (game, options, [from, to]) =>
    hitOf(game, game.world.raycast(from, to, options)),
  ),
  raycastAll: query([ray], (game, options, [from, to]) =>
    game.world.raycastAll(from, to, options).map((hit) => hitOf(game, hit)),
  ),
  shapeCast: query([any.queryShape, any.vector(3)], (game, options, shape, to) =>
    hitOf(
      game,
      game.withShape(shape, (made) => game.world.shapeCast(made, to, options)),
    ),
  ),
  overlap: query([any.queryShape], (game, options, shape) =>
    game
      .withShape(shape, (made) => game.world.overlap(made, options))
      .map((body) => game.numberOf(body)),
  ),
  closestPoint: query(
    [any.point, any.maybe(any.number(0, 2))],
    (game, options, point, maxDistance) =>
      hitOf(game, game.world.closestPoint(point, { ...options, maxDistance })),
  ),
  debugLines: call([], ({ world }) =>
    Object.values(world.debugLines()).map((view) => view.slice()),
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
  structures: onStructure([], ({ world }, structure) => world.structures().indexOf(structure)),
  findStructure: onStructure([any.key], ({ world }, one, key) => world.findStructure(key) === one),
  structureOptions: onStructure([], ({ world }, structure) => world.structureOptions(structure)),
  pointInStructure: onStructure([any.point], ({ world }, structure, point) =>
    world.pointInStructure(structure, point),
  ),
  chunkOfBody: onStructure([any.body], (game, _, body) =>
    chunkOf(game, game.world.chunkOfBody(game.pick(body))),
  ),
  bodyOfChunk: onStructure([fc.nat(4)], (game, structure, chunk) =>
    game.numberOf(game.world.bodyOfChunk(structure, chunk)),
  ),
  debrisOf: onStructure([], (game, structure) =>
    game.world.debrisOf(structure).map((piece) => chunkOf(game, piece)),
  ),
  terrains: onTerrain([], (_, { surface, colliders }) => [surface.hash(), colliders.colliderCount]),
  findTerrain: onTerrain(
    [fc.nat(2)],
    (world, { surface }, key) => world.findTerrain(key)?.surface === surface,
  ),
  query: call([ray], ({ world }, [origin, direction]) => world.query(origin, direction, 9)),
  bodyOfShape: call([shapeId], (game, id) => game.numberOf(game.world.bodyOfShape(id))),
  ...onBody(withoutValues('shapeOfBody')),
  ...Object.fromEntries(['residency', 'activeBodyCount', 'residentShapeIds'].map(property)),
  findBody: call([any.key], (game, key) => game.numberOf(game.world.findBody(key))),
  bodies: call([], (game) => game.world.bodies().map((body) => game.numberOf(body))),
  wheelState: call([any.body, fc.nat(4)], (game, body, wheel) => {
    const state = game.world.wheelState(game.pick(body, isVehicle), wheel);
    return state && { ...state, ground: game.numberOf(state.ground) };
  }),
  characterState: call([any.body], (game, body) => {
    const state = game.world.characterState(game.pick(body, isCharacter));
    return state && { ...state, ground: game.numberOf(state.ground) };
  }),
  bodyOptions: call([any.body], (game, body) => optionsOf(game.world, game.pick(body))),
  jointOptions: call([any.joint], (game, joint) => {
    const options = game.world.jointOptions(game.pickJoint(joint));
    return (
      options && {
        ...options,
        bodyA: game.numberOf(options.bodyA),
        bodyB: game.numberOf(options.bodyB),
      }
    );
  }),
  findJoint: call([any.key], (game, key) => game.joints.indexOf(game.world.findJoint(key))),
  joints: call([], (game) => game.world.joints().map((joint) => game.joints.indexOf(joint))),
  ...onJoint(withoutValues('containsJoint', 'jointKey', 'jointState')),
  ...Object.fromEntries(['jointCount', 'gravity'].map(property)),
  ...Object.fromEntries(
    ['bodyCount', 'awakeBodyCount', 'vehicleCount', 'tickCount', 'fixedStep'].map(property),
  ),
  ...Object.fromEntries(['poses', 'slotKeys'].map(view)),
  ...onBody(withoutValues('containsBody', 'bodyKey', 'bodyMass', 'isAsleep', 'slotOf')),
  ...onBody(withoutValues('bodyPosition', 'bodyQuaternion', 'bodyRotation', 'bodyTransform')),
  ...onBody(withoutValues('bodyVelocity', 'bodyAngularVelocity', 'bodyCenterOfMass', 'isVehicle')),
  ...onBody(withoutValues('vehicleSpeed', 'vehicleTuning', 'wheelTransforms'), isVehicle),
  ...onBody(withoutValues('wheelCount', 'groundedWheelCount'), isVehicle),
};

/**
 * These depend on the frame rate, so their answers are not compared. They change nothing either.
 * Events and contacts are compared in the afterTick hook, where they cover one step.
 */
export const PRESENTATION = {
  present: call([any.number(0, 1)], ({ world }, fraction) => world.present(fraction)),
  ...Object.fromEntries([
    property('interpolation'),
    property('statistics'),
    property('sdfCollisionStatistics'),
    view('presentedPoses'),
  ]),
  ...Object.fromEntries([property('events'), property('eventCount'), view('movedSlots')]),
  breaksOf: onStructure([], ({ world }, structure) => world.breaksOf(structure)),
  readEvent: call([fc.nat(3)], ({ world }, index) => world.readEvent(index, {})),
  ...onBody(withoutValues('interpolatedBodyTransform', 'contactsOf')),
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
