// Ragdolls fall on a bridge of hinged planks, whose joints can break.
import type { Body, Vec3 } from 'joysim';
import { BRIGHT, COLORS, Props } from '../kit/props.js';
import { type Kit, type Scene, stateOf } from '../kit/scene.js';
import { View } from '../kit/view.js';
import { ballThrower } from '../kit/weapons.js';

const PLANKS = 20;
const PITCH = 0.5;
const SPAN = PLANKS * PITCH;
const DECK = 3;

function addBridge(props: Props): void {
  for (const x of [-SPAN / 2 - 1, SPAN / 2 + 1]) {
    props.create(COLORS.stone, { halfExtents: [0.95, DECK / 2, 1.8], position: [x, DECK / 2, 0] });
  }
  // The deck hangs in a parabola, since a taut one would bear a huge force.
  const along = (i: number): Vec3 => [i * PITCH - SPAN / 2, DECK - 0.006 * i * (PLANKS - i), 0];
  let previous: Body | undefined;
  for (let i = 0; i < PLANKS; i++) {
    const plank = props.create(COLORS.wood, {
      mass: 25,
      friction: 0.9,
      halfExtents: [0.22, 0.05, 1.4],
      position: along(i + 0.5),
      rotation: [0, 0, (along(i + 1)[1] - along(i)[1]) / PITCH],
    });
    const hinge = { type: 'hinge', axis: [0, 0, 1], bodyB: plank, breakForce: 120_000 } as const;
    props.world.createJoint({ ...hinge, bodyA: previous, anchor: along(i) });
    if (i === PLANKS - 1) {
      props.world.createJoint({ ...hinge, anchor: along(PLANKS) });
    }
    previous = plank;
  }
}

function addRagdoll(props: Props, color: string, [x, y, z]: Vec3): void {
  const at = (side: number, up: number): Vec3 => [x + side, y + up, z];
  const part = (position: Vec3, radius: number, halfHeight: number, tint = color) =>
    props.create(tint, {
      shape: 'capsule',
      radius,
      halfHeight,
      position,
      density: 600,
      friction: 0.8,
    });
  const motor = { speed: 0, maxForce: 1 }; // friction
  const socket = (bodyA: Body, bodyB: Body, anchor: Vec3, swingLimit: number) =>
    props.world.createJoint({
      type: 'ball',
      bodyA,
      bodyB,
      anchor,
      swingLimit,
      limits: [-0.5, 0.5],
      motor,
    });
  const hinge = (bodyA: Body, bodyB: Body, anchor: Vec3, limits: [number, number]) =>
    props.world.createJoint({
      type: 'hinge',
      bodyA,
      bodyB,
      anchor,
      axis: [1, 0, 0],
      limits,
      motor,
    });

  const hips = part(at(0, 1.05), 0.16, 0.03);
  const chest = part(at(0, 1.35), 0.18, 0.07);
  socket(hips, chest, at(0, 1.18), 0.5);
  socket(chest, part(at(0, 1.74), 0.13, 0.02, COLORS.white), at(0, 1.6), 0.6);
  for (const side of [-1, 1]) {
    const [arm, leg] = [0.26 * side, 0.11 * side];
    const upperArm = part(at(arm, 1.36), 0.06, 0.12);
    socket(chest, upperArm, at(arm, 1.5), 2.4);
    hinge(upperArm, part(at(arm, 1.04), 0.055, 0.13, COLORS.white), at(arm, 1.2), [-2.3, 0]);
    const thigh = part(at(leg, 0.74), 0.09, 0.15);
    socket(hips, thigh, at(leg, 0.95), 1.3);
    hinge(thigh, part(at(leg, 0.28), 0.075, 0.18), at(leg, 0.52), [0, 2.3]);
  }
  props.world.applyImpulse(chest, [8 * z, 0, -6 * z]);
}

export default function ragdolls(kit: Kit): Scene {
  const world = kit.sim.createPhysicsWorld({ sleep: true });
  const view = new View(kit, [6.5, 8, 13], [0, 2.8, 0]);
  const props = new Props(world, view.scene);
  const random = kit.sim.createSeededRandom(3);
  world.createBody({ shape: 'plane' });
  view.addFloor();

  addBridge(props);
  for (let i = 0; i < 12; i++) {
    const place: Vec3 = [(i % 6) * 1.5 - 3.75, DECK + 0.45 * i, random.randomRange(-0.6, 0.6)];
    addRagdoll(props, BRIGHT[i % BRIGHT.length], place);
  }
  view.onTap(ballThrower(props, { radius: 0.35, mass: 120 }));
  kit.panel.readout('Joints', () => world.jointCount);

  return {
    ...stateOf(world),
    tick: () => world.tick(),
    draw(blend) {
      props.update(blend);
      view.render();
    },
  };
}
