// The scenes that games are made of: ragdolls, vehicles, characters, and bodies that come and go.
import {
  body,
  box,
  capsule,
  field,
  ground,
  heightAt,
  list,
  meshField,
  mixed,
  prng,
  sphere,
  unit,
} from './parts.mjs';
import { sub, toWorld } from './poses.mjs';

const X = [1, 0, 0];
const Y = [0, 1, 0];
const ball = (at, swingLimit, twist) => ({
  at,
  type: 'ball',
  axis: Y,
  swingLimit,
  limits: [-twist, twist],
});
const hinge = (at, limits) => ({ at, type: 'hinge', axis: X, limits });

/** Standing, from the pelvis: name, shape, centre, parent and the joint to it. No part is turned. */
const FIGURE = [
  ['pelvis', box(0.16, 0.1, 0.1), [0, 0, 0]],
  ['chest', box(0.17, 0.19, 0.1), [0, 0.31, 0], 'pelvis', ball([0, 0.11, 0], 0.5, 0.4)],
  ['head', sphere(0.11), [0, 0.65, 0], 'chest', ball([0, 0.52, 0], 0.6, 0.7)],
  ...[-1, 1].flatMap((s) => [
    [
      `arm${s}`,
      capsule(0.05, 0.1),
      [0.26 * s, 0.33, 0],
      'chest',
      ball([0.26 * s, 0.46, 0], 1.4, 0.6),
    ],
    [
      `forearm${s}`,
      capsule(0.05, 0.12),
      [0.26 * s, 0.01, 0],
      `arm${s}`,
      hinge([0.26 * s, 0.18, 0], [-2.2, 0.05]),
    ],
    [
      `thigh${s}`,
      capsule(0.075, 0.135),
      [0.1 * s, -0.32, 0],
      'pelvis',
      ball([0.1 * s, -0.11, 0], 1, 0.4),
    ],
    [
      `shin${s}`,
      capsule(0.06, 0.16),
      [0.1 * s, -0.75, 0],
      `thigh${s}`,
      hinge([0.1 * s, -0.53, 0], [-0.05, 2.2]),
    ],
  ]),
];

/** The i-th place of a square grid, `rise` above the ground. */
function above(land, i, side, pitch, rise) {
  const [x, z] = [i % side, Math.floor(i / side) % side].map(
    (cell) => (cell - (side - 1) / 2) * pitch,
  );
  return [x, heightAt(land, [x, 0, z]) + rise, z];
}

/** Two layers, turned at random, so that the second lands on the first. */
export function ragdolls(count) {
  const rand = prng(13),
    land = meshField(rand, 65),
    side = Math.ceil(Math.sqrt(count / 2));
  const bodies = [],
    joints = [];
  for (let i = 0; i < count; i++) {
    const pose = { p: above(land, i, side, 2.1, i < side ** 2 ? 1.4 : 3.5), q: unit(rand, 4) };
    const first = bodies.length;
    for (const [, shape, centre, parentName, joint] of FIGURE) {
      const b = bodies.push(body(shape, toWorld(pose, centre), pose.q)) - 1;
      if (joint) {
        const { at, ...options } = joint;
        const parent = FIGURE.findIndex(([name]) => name === parentName);
        joints.push({
          a: first + parent,
          b,
          anchorA: sub(at, FIGURE[parent][2]),
          anchorB: sub(at, centre),
          ...options,
        });
      }
    }
  }
  return { fixed: [body(land, [0, 0, 0])], bodies, joints };
}

/** Ten seconds of inputs, which then repeat. Each player gives a pair of numbers for an angle that goes round once in that time. */
const inputsOf = (players) =>
  list(600, (frame) =>
    Float32Array.from(players.flatMap((play) => play((2 * Math.PI * frame) / 600))),
  );

/** Cars of 1,080 kg drive in loops at about 6 m/s, and now and then meet. */
export function vehicles(count) {
  const rand = prng(14),
    side = Math.ceil(Math.sqrt(count)),
    land = field(rand, 14 * side + 53);
  const chassis = box(0.9, 0.3, 2);
  const bodies = list(count, (i) => {
    const yaw = rand(0, Math.PI);
    return body(chassis, above(land, i, side, 14, 1.3), [0, Math.sin(yaw), 0, Math.cos(yaw)]);
  });
  const players = list(count, (i) => {
    const phase = rand(0, 2 * Math.PI);
    return (angle) => [
      0.8 + 0.2 * Math.cos(angle + phase),
      (-1) ** i * (0.7 + 0.3 * Math.sin(2 * angle + phase)),
    ];
  });
  return {
    density: 250,
    drag: 1,
    fixed: [body(land, [0, 0, 0])],
    bodies,
    inputs: inputsOf(players), // throttle and steering
    vehicle: {
      wheels: [1.4, -1.4].flatMap((z) =>
        [0.9, -0.9].map((x) => ({ position: [x, -0.1, z], steering: z > 0 })),
      ),
      radius: 0.35,
      restLength: 0.4,
      stiffness: 30, // this and the damping are for each kg of the chassis
      damping: 3.5,
      grip: 1.5,
      engineForce: 2000, // N at each wheel
      maxSteer: 0.5,
    },
  };
}

/** A crowd that walks in circles at 2 to 4 m/s, each in the others' way. */
export function characters(count) {
  const rand = prng(15),
    side = Math.ceil(Math.sqrt(count)),
    land = meshField(rand, 4 * side + 41);
  const figure = capsule(0.3, 0.6);
  const players = list(count, (i) => {
    const [phase, speed] = [rand(0, 2 * Math.PI), rand(2, 4)];
    return (angle) => [Math.cos, Math.sin].map((f) => speed * f((-1) ** i * angle + phase));
  });
  return {
    fixed: [body(land, [0, 0, 0])],
    bodies: list(count, (i) => body(figure, above(land, i, side, 4, 1.1))),
    inputs: inputsOf(players), // velocity along x and z
    character: { stepHeight: 0.3, maxSlope: Math.PI / 4 },
  };
}

/**
 * Bodies are thrown at the ground, and each step the oldest `batch` give way to new ones. There are
 * more places than bodies, in a random order, so each arrives somewhere that is free.
 */
export function churn(count, batch) {
  const rand = prng(16),
    side = Math.ceil(Math.sqrt(1.25 * count));
  const shapes = list(16, () => mixed(rand));
  const places = list(side ** 2, (i) => ({ i, order: rand() })).sort((a, b) => a.order - b.order);
  const thrown = places.slice(0, batch * Math.floor(places.length / batch)).map(({ i }) => {
    const [x, z] = [i % side, Math.floor(i / side)].map((cell) => 2 * (cell - side / 2));
    return body(
      shapes[Math.floor(rand(0, shapes.length))],
      [x, 0.75, z],
      unit(rand, 4),
      [0, -2, 0],
    );
  });
  return {
    fixed: [ground(side + 5)],
    bodies: thrown.slice(0, count),
    arrivals: [...thrown.slice(count), ...thrown.slice(0, count)],
    batch,
  };
}
