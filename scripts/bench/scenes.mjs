// Engine-neutral scenes as plain data. docs/performance.md describes the format.
import { characters, churn, ragdolls, vehicles } from './game-scenes.mjs';
import {
  bin,
  body,
  bowlMesh,
  capsule,
  cloud,
  cube,
  field,
  ground,
  hull,
  list,
  mixed,
  prng,
  sphere,
  unit,
} from './parts.mjs';

const common = {
  gravity: [0, -9.81, 0],
  dt: 1 / 60,
  friction: 0.6,
  restitution: 0,
  density: 1000,
  drag: 0, // speed falls as e^(-drag t)
  sleep: false,
  fixed: [],
  bodies: [],
  joints: [],
  measure: 'step', // the timed operation: see OPERATIONS in turns.mjs
  settle: 1, // untimed steps before the timed frames
};

/** Boxes in a row stand 5 cm apart, so contact margins do not change how many contacts there are. */
function pyramid(base, x, z) {
  return list(base, (row) =>
    list(base - row, (i) => body(cube, [x + (i - (base - row - 1) / 2) * 1.05, row + 0.5, z])),
  ).flat();
}

function terrain() {
  const rand = prng(5);
  return { fixed: [body(field(rand, 129), [0, 0, 0])], bodies: cloud(rand, 1000, 23, mixed, 3, 5) };
}

/** 100,000 triangles, and rays that show whether all of them were built. */
function mesh() {
  const rand = prng(6);
  return {
    mesh: bowlMesh(rand, 251, 201),
    rays: list(10000, () => [rand(-125, 125), 40, rand(-100, 100), 0, -50, 0]).flat(),
  };
}

function chains() {
  const link = capsule(0.08, 0.17),
    alongX = [0, 0, -Math.SQRT1_2, Math.SQRT1_2];
  const bodies = [],
    joints = [];
  for (let z = -50; z < 50; z++) {
    for (let i = 0; i < 20; i++) {
      const b = bodies.push(body(link, [0.25 + 0.5 * i, 12, z], alongX)) - 1;
      const [a, anchorA] = i === 0 ? [-1, [0, 12, z]] : [b - 1, [0, 0.25, 0]];
      joints.push({ a, b, anchorA, anchorB: [0, -0.25, 0] });
    }
  }
  return { bodies, joints };
}

/** The movers are spheres rolling down the aisles; with no damping they never stop. */
function sleepy(count) {
  const side = Math.ceil(Math.sqrt(count));
  const at = (cell) => (cell - side / 2) * 2.5;
  const movers = list(100, (i) =>
    body(sphere(0.4), [at(i % 10), 0.4, at(i + 0.5)], undefined, [2, 0, 0], [0, 0, -5]),
  );
  const boxes = list(count, (i) => body(cube, [at(i % side), 0.5, at(Math.floor(i / side))]));
  return { sleep: true, fixed: [ground(1.25 * side + 5)], bodies: [...movers, ...boxes] };
}

/** One body per 4 m cell. Rays start near cell corners: engines disagree about starting inside a shape. */
function rays() {
  const rand = prng(8),
    cells = [25, 8, 25];
  const fixed = list(5000, (i) => {
    const cell = [i % 25, Math.floor(i / 625), Math.floor(i / 25) % 25];
    return body(
      mixed(rand, 2),
      cell.map((c, k) => 4 * (c + 0.5 - cells[k] / 2) + rand(-0.6, 0.6)),
      unit(rand, 4),
    );
  });
  const ray = () => [
    ...cells.map((n) => 4 * (Math.floor(rand(1, n)) - n / 2) + rand(-0.4, 0.4)),
    ...unit(rand, 3).map((x) => 50 * x),
  ];
  return { fixed, rays: list(10000, ray).flat() };
}

const builders = {
  pyramid: () => ({ frames: 300, fixed: [ground(60)], bodies: pyramid(50, 0, 0) }),
  pyramids: () => ({
    frames: 200,
    fixed: [ground(60)],
    bodies: list(40, (i) => pyramid(10, ((i % 5) - 2) * 14, (Math.floor(i / 5) - 3.5) * 5)).flat(),
  }),
  heap: (scale) => ({
    frames: 200,
    ...bin(3, 3000 * scale, Math.round(14 * Math.sqrt(scale)), mixed),
  }),
  hulls: () => ({ frames: 240, ...bin(4, 1000, 9, hull) }),
  terrain: () => ({ frames: 300, ...terrain() }),
  chains: () => ({ frames: 300, ...chains() }),
  sleepy: (scale) => ({ settle: 60, frames: 1200, ...sleepy(10000 * scale) }),
  ragdolls: () => ({ frames: 150, ...ragdolls(200) }),
  vehicles: () => ({ measure: 'drive', frames: 900, ...vehicles(100) }),
  characters: () => ({ measure: 'drive', frames: 300, ...characters(200) }),
  churn: () => ({ measure: 'churn', frames: 200, ...churn(2000, 100) }),
  rollback: () => ({
    measure: 'rollback',
    settle: 30,
    frames: 40,
    rewind: 8,
    ...bin(17, 500, 7, mixed),
  }),
  rays: () => ({ measure: 'rays', frames: 30, ...rays() }),
  mesh: () => ({ measure: 'build', frames: 10, ...mesh() }),
  small: () => ({ frames: 3000, ...bin(9, 50, 3, mixed) }),
  readback: () => ({
    measure: 'readback',
    frames: 200,
    bodies: cloud(prng(10), 3000, 55, mixed, 3),
  }),
  snapshot: () => ({ measure: 'snapshot', settle: 120, frames: 40, ...bin(11, 1000, 9, mixed) }),
};

export const sceneNames = Object.keys(builders);

/** `scale` multiplies the bodies of `heap` and `sleepy`, and their floor with them. */
export const makeScene = (name, scale = 1) => ({ ...common, name, ...builders[name](scale) });

/** Those whose time is not that of stepping. */
export const isStepping = (name) =>
  !['rays', 'mesh', 'readback', 'snapshot', 'startup'].includes(name);

const BEYOND = { jolt: ['mesh'], box3d: ['mesh', 'ragdolls', 'vehicles', 'characters', 'churn'] };

/** Whether an engine's adapter can run the scene. */
export const canRun = (engine, scene) => !BEYOND[engine.split('-')[0]]?.includes(scene);

/** 800 bodies to tumble on the mesh, for timing rollback. */
export const levelScene = () => ({
  ...makeScene('mesh'),
  settle: 120,
  bodies: cloud(prng(12), 800, 20, mixed, 3, 4),
});

/** 512 bodies in a pile, for timing durable worlds. */
export const pileScene = () => ({ ...common, ...bin(18, 512, 7, mixed) });

/** One box on the ground, for timing start-up. */
export const firstStepScene = { ...common, fixed: [ground(5)], bodies: [body(cube, [0, 0.5, 0])] };
