// The levels that the editor starts from.
import type { EntityInput, Joysim, JsonObject, Vec3 } from 'joysim';
import type { Project } from './workspace.js';

type Components = Record<string, JsonObject>;

const GRASS = [0.15, 0.3, 0.1];
const ASPHALT = [0.13, 0.14, 0.17];
const WOOD = [0.62, 0.36, 0.14];
const STEEL = [0.05, 0.07, 0.1];
const CHALK = [0.8, 0.8, 0.76];
const YELLOW = [0.9, 0.58, 0.05];

function entity(
  name: string,
  position: Vec3,
  components: Components,
  rotation: Vec3 = [0, 0, 0],
): EntityInput {
  return {
    id: name.toLowerCase().replaceAll(' ', '-'),
    name,
    transform: { position, rotation },
    components,
  };
}

const box = (size: Vec3, color: number[], mass = 0): Components => ({
  render: { shape: 'box', size, color },
  physics: { shape: 'box', mass, halfExtents: size.map((side) => side / 2), friction: 0.7 },
});

const solid = (color: number[], collider: JsonObject): Components => ({
  render: { color },
  collider,
});

const ground = () => entity('Ground', [0, -0.55, 0], box([400, 1, 400], GRASS));

const trunk = { shape: 'cylinder', radius: 0.22, halfHeight: 1, position: [0, -1.9, 0] };
const crown = [
  { shape: 'sphere', radius: 1.4, position: [0, 0, 0] },
  { shape: 'sphere', radius: 1, position: [0.7, 0.8, 0.2] },
  { shape: 'sphere', radius: 0.9, position: [-0.8, 0.4, -0.3] },
];

const OBJECTS = {
  barrel: entity(
    'Barrel',
    [0, 0.6, 0],
    solid([0.04, 0.25, 0.6], { shape: 'cylinder', radius: 0.42, halfHeight: 0.6, mass: 15 }),
  ),
  tree: entity(
    'Tree',
    [0, 2.8, 0],
    solid([0.07, 0.26, 0.09], { shape: 'compound', parts: [trunk, ...crown] }),
  ),
};

function instance(kind: keyof typeof OBJECTS, index: number, x: number, z: number): EntityInput {
  const { name, transform } = OBJECTS[kind];
  const placed = entity(`${name} ${index + 1}`, [x, transform?.position?.[1] ?? 0, z], {}, [
    0,
    kind === 'tree' ? index : 0,
    0,
  ]);
  return { ...placed, template: `assets/${kind}.joyobject` };
}

function kart(): EntityInput {
  const wheels = [0.85, -0.85].flatMap((z) =>
    [-0.78, 0.78].map((x) => ({
      position: [x, 0.05, z],
      steering: z > 0,
      driven: true,
      brake: true,
    })),
  );
  const chassis = box([1.3, 0.4, 2.5], [0.8, 0.06, 0.04], 180);
  const vehicle = { wheels, engineForce: 350, brakeForce: 10, frictionSlip: 2.5 };
  return { ...entity('Kart', [0, 0.6, -8], { ...chassis, vehicle }), tags: ['player'] };
}

function crates(): EntityInput[] {
  const places = [
    [-1.1, 0],
    [0, 0],
    [1.1, 0],
    [-0.55, 1],
    [0.55, 1],
    [0, 2],
  ];
  return places.map(([x, row], index) =>
    entity(`Stacked crate ${index + 1}`, [x, row + 0.5, 6], box([1, 1, 1], WOOD, 6), [
      0,
      ((index % 3) - 1) / 16,
      0,
    ]),
  );
}

function swing(x: number, z: number): EntityInput[] {
  const rod = { shape: 'cylinder', radius: 0.05, halfHeight: 1.6, position: [0, 2, 0] };
  const ball = solid(STEEL, {
    shape: 'compound',
    parts: [{ shape: 'sphere', radius: 0.7 }, rod],
    mass: 200,
  });
  const joint = { type: 'hinge', anchor: [0, 3.6, 0], axis: [1, 0, 0] };
  return [
    entity('Swing post 1', [x - 1.8, 2.4, z], box([0.3, 4.8, 0.3], YELLOW)),
    entity('Swing post 2', [x + 1.8, 2.4, z], box([0.3, 4.8, 0.3], YELLOW)),
    entity('Swing beam', [x, 4.95, z], box([4.2, 0.3, 0.3], YELLOW)),
    entity('Wrecking ball', [x, 2.755, z - 3.029], { ...ball, joint }, [1, 0, 0]),
  ];
}

function yard(): EntityInput[] {
  const wall = {
    shape: 'wall',
    size: [6, 3, 0.5],
    chunkSize: [0.75, 0.5, 0.5],
    density: 300,
    impactThreshold: 50,
    impactDamage: 2,
    support: { maximumCantileverDistance: 1 },
  };
  const ring = solid([0.02, 0.5, 0.45], {
    shape: 'sdf',
    sdf: { shape: 'torus', majorRadius: 0.7, minorRadius: 0.22 },
    mass: 5,
  });
  const barrels = [
    [6.5, -4],
    [7.4, -3.4],
    [6.5, -2.9],
  ].map(([x, z], index) => instance('barrel', index, x, z));
  barrels[2].overrides = { components: { render: { color: YELLOW } } };
  const trees = [
    [-14.5, 9],
    [-8, 14.5],
    [2, 15],
    [-15, -1],
    [14.5, 11],
  ];
  return [
    kart(),
    entity('Crate', [3.4, 0.7, -6], box([1.4, 1.4, 1.4], WOOD, 12), [0, 0.4, 0]),
    entity('Ramp', [0, 0.35, -0.5], box([3.6, 0.3, 4.5], YELLOW), [-0.22, 0, 0]),
    entity('Ball', [-3.5, 0.8, -4.5], {
      render: { color: CHALK },
      physics: { shape: 'sphere', radius: 0.8, mass: 3, restitution: 0.7 },
    }),
    entity('Ring', [7, 0.92, 2], ring, [1.5708, 0.5, 0]),
    entity('Brick wall', [-7, 0, 5.6], { destructible: wall }),
    ...swing(-7, 3.5),
    ...barrels,
    ...crates(),
    entity('Lamp post', [8, 1.9, 8], box([0.16, 3.8, 0.16], STEEL)),
    entity('Lamp', [8, 4.1, 8], {
      light: { enabled: true, color: [1, 0.75, 0.45], intensity: 40, range: 18 },
    }),
    ...trees.map(([x, z], index) => instance('tree', index, x, z)),
    entity('Start line', [0, 0.01, -5.8], {
      render: { shape: 'plane', size: [3.6, 0, 0.3], color: CHALK },
    }),
    entity('Paving', [0, -0.25, 0], box([23, 0.5, 23], ASPHALT)),
    ground(),
    entity('Daylight', [10, 0.5, -10], { environment: { timeOfDay: 0.36, dayOfYear: 110 } }),
  ];
}

export function starterProject(sim: Joysim): Project {
  const objects = Object.entries(OBJECTS).map(([kind, entity]) => [
    `${kind}.joyobject`,
    sim.serializeObject({ version: 1, name: entity.name ?? kind, entity }),
  ]);
  const level = sim.serializeLevel({ version: 1, name: 'Stunt yard', entities: yard() });
  return {
    fileName: 'stunt-yard.joylevel',
    level,
    objects: Object.fromEntries(objects),
    unsaved: false,
  };
}

export function emptyProject(sim: Joysim): Project {
  const level = sim.serializeLevel({ version: 1, name: 'Untitled', entities: [ground()] });
  return { fileName: 'untitled.joylevel', level, objects: {}, unsaved: false };
}
