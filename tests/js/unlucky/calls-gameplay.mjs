// The rows of particles, entities, documents and the smaller things.
import { ballAt } from '../entities/support.mjs';
import { counter } from './scene.mjs';
import { bare, each, HOOKS, returning, stateful, V, whileRecording } from './table.mjs';

const P = [3, 4];
export const BOUNDS = [-50, -50, 50, 50];
const MATERIAL = {
  gravity: P,
  force: P,
  pressure: { radius: 40, stiffness: 9, restDensity: 1 },
  viscosity: { radius: 40, linear: 1 },
  powder: { radius: 40, stiffness: 9 },
};
const PARTICLE = { position: P, velocity: { x: 3, y: 4 } };
const WALL = { from: P, to: [30, 4] };

const particles = {
  ...stateful('particles'),
  ...bare(`interpolation tickCount fixedStep breaks slotCount positions presentedPositions velocities
    radii masses materials links linkAnchors linkForces walls particleCount linkCount gravity bounds
    startRecording`),
  stopRecording: [whileRecording('particles')],
  step: [[0.04, HOOKS]],
  tick: [[2, HOOKS]],
  present: [[0.5]],
  createMaterial: [[{}]],
  setMaterial: [(s) => [s.material, MATERIAL]],
  addParticle: [[PARTICLE]],
  addParticles: [
    [{ positions: [...P, ...P], velocities: Float32Array.of(...P, ...P), radius: P, mass: P }],
  ],
  setParticle: [(s) => [s.particle, PARTICLE]],
  ...each('particleState removeParticle slotOf', (s) => [s.particle]),
  addLink: [(s) => [{ a: s.particle, b: s.second }], (s) => [{ a: s.second, anchor: P }]],
  setLink: [(s) => [s.pivot, { anchor: P }]],
  ...each('linkState removeLink', (s) => [s.link]),
  addRigidGroup: [(s) => [[s.particle, s.second], {}]],
  removeRigidGroup: [(s) => [s.rigidGroup]],
  addWall: [[WALL]],
  ...each('moveWall setWall', (s) => [s.wall, WALL]),
  removeWall: [(s) => [s.wall]],
  ...each('particleAt linkAt rigidGroupAt wallAt', [0]),
  setGravity: [[P]],
  ...each('setBounds moveBounds', [BOUNDS]),
  applyForce: [(s) => [s.particle, P]],
  applyForces: [[new Float32Array(10).fill(1)]],
  ...each('pick queryRadius', [P, 9]),
  neighbours: [[30]],
};

const TRANSFORM = { position: V, rotation: V, scale: [1, 1, 1] };
export const ENTITY = { ...ballAt('new', V), tags: ['a'], transform: TRANSFORM };
const INTENT = { throttle: 1, jump: true };
const OUT = () => ({ position: new Float32Array(3) });

/** A refused control call empties the intent, as its docs say. So these begin with an empty one. */
const unsteered = (name, list) => (s) => s[name].receiveControl('ball', {}) ?? list;

/** `controller` names the part of the scene that is this world's. */
const entitiesOf = (name, controller) => ({
  ...bare('clear entityCount createController dispose'),
  ...each('registerEntityType registerComponent', ['new', counter]),
  ...each('spawn requestSpawn', [{ ...ENTITY, type: 'counter' }]),
  ...each('remove requestRemove entity', ['ball']),
  query: [[['health']]],
  addComponent: [() => ['ball', 'health', counter()]],
  removeComponent: [['wall', 'health']],
  addSystem: [() => [{ ...counter(), requiredComponents: ['health'] }]],
  removeSystem: [[1]],
  createIntentController: [[returning(INTENT)]],
  findController: [[1, returning(INTENT)]],
  possess: [(s) => [s[controller], 'door']],
  releaseController: [(s) => [s[controller]]],
  receiveControl: [unsteered(name, ['ball', INTENT])],
});

const physicalOf = (name, controller) => ({
  ...entitiesOf(name, controller),
  ...stateful(name),
  ...bare('physics environment random presentedEntities'),
  ...each('body structure contactsOf', ['door'], ['wall']),
  tick: [[2]],
  entityOf: [(s) => [s[name].body('ball') ?? 0]],
  presentationTransform: [() => ['ball', OUT()]],
});

export const FIELD = { name: 'size', kind: 'number', min: 0, when: { field: 'a', equals: ['b'] } };
const SCHEMA = {
  ...{ type: 'new', label: 'New', description: '', category: 'Gameplay', requires: ['physics'] },
  fields: [{ name: 'a', kind: 'choice', choices: ['b'] }, FIELD],
  presets: [{ id: 'new.a', label: 'A', data: { size: 1 } }],
};
const COLOR = bare('red green blue alpha toJSON');
const MAKERS = {
  ...bare('WHITE BLACK TRANSPARENT'),
  create: [[0.1, 0.2, 0.3, 0.4]],
  fromJSON: [[V]],
};

export const GAMEPLAY = {
  particles,
  runtime: { ...physicalOf('runtime', 'controller'), step: [[0.04]] },
  game: {
    ...physicalOf('game', 'gameController'),
    update: [[0.04]],
    setBody: [(s) => ['ball', s.game.physics.createBody()]],
  },
  entities: { ...entitiesOf('entities', 'entitiesController'), update: [[0.04]] },
  entity: {
    ...bare(`id alive name type tags components transform controlIntent possessedBy body behaviour
      componentTypes drive`),
    ...each('name= type= component', ['health']),
    'tags=': [[['a', 'b']]],
    'components=': [[{ health: { points: 1 } }]],
    'transform=': [[TRANSFORM]],
    'controlIntent=': [[INTENT]],
    readTransform: [() => [OUT()]],
  },
  intent: { ...each('number flag', ['jump']), toJSON: [[]] },
  controller: { ...bare('id possessed'), update: [unsteered('runtime', [0.04])] },
  document: {
    ...bare(`text snapshot entityIds revision changedIds dirty markSaved selectedId canUndo canRedo undo
      redo beginGroup dispose`),
    ...each('entity select remove', ['door']),
    transact: [[(draft) => void draft.entities.pop()]],
    set: [['ball', ['transform', 'position', 1], 2]],
    add: [[ENTITY, 'door']],
    duplicate: [['ball', 'copy']],
    reorder: [['door', 'ball']],
    subscribe: [[() => {}]],
  },
  group: bare('commit cancel'),
  catalog: {
    ...bare('list levelSchema dispose'),
    ...each('has get', ['physics']),
    register: [[SCHEMA]],
    createComponent: [['physics.box']],
    field: [['vehicle', ['wheels', 0, 'radius']]],
    validate: [['physics', { shape: 'box', mass: -1, halfExtents: V }]],
    validateEntity: [[{ components: { vehicle: { wheels: [{ position: V }] } } }]],
  },
  environment: {
    ...stateful('environment'),
    ...bare('timeOfDay elapsedSeconds options'),
    step: [(s) => [1, s.environment.sample()]],
    sample: [(s) => [s.environment.sample()]],
    ...each('setTimeOfDay setElapsedSeconds', [0.5]),
  },
  random: {
    ...bare('state nextUnit'),
    'state=': [[5]],
    ...each('randomRange randomInteger', [1, 9]),
  },
  loop: { ...bare('stepSeconds interpolation reset'), advance: [[0.04]] },
  color: { ...COLOR, ...bare('toLinear reinterpretAsLinear toRgba8'), withAlpha: [[0.5]] },
  linearColor: { ...COLOR, toSrgb: [[]], ...each('withAlpha scaled', [0.5]) },
  Color: { ...MAKERS, fromHex: [['#369']], fromRgbHex: [[9]], fromRgba8: [[1, 2, 3, 4]] },
  LinearColor: MAKERS,
  math: {
    ...each(
      `sin cos tan sinCos asin acos atan sinh cosh tanh asinh acosh atanh exp exp2 expM1 ln ln1p log2
      log10 cbrt wrapAngle`,
      [1],
    ),
    ...each('atan2 powf hypot log powi angleDifference dampFactor', [0.5, 2]),
    ...each('clamp smoothstep lerp approachAngle', [0.5, 1, 2]),
  },
};
