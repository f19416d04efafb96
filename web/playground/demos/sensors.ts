// A sorting machine with no moving parts. Categories and masks decide what each shelf stops.
import type { Body, BodyOptions, Vec3 } from 'joysim';
import { BoxGeometry, Mesh, MeshBasicMaterial } from 'three';
import { COLORS, Props } from '../kit/props.js';
import { type Kit, type Scene, stateOf } from '../kit/scene.js';
import { View } from '../kit/view.js';
import { ballThrower } from '../kit/weapons.js';

const EVERYTHING_ELSE = 1;
const KINDS = [
  { name: 'Red', color: COLORS.red, category: 2, binX: -5, shelfY: 6.2 },
  { name: 'Green', color: COLORS.green, category: 4, binX: 0, shelfY: null },
  { name: 'Blue', color: COLORS.blue, category: 8, binX: 5, shelfY: 4.2 },
];
const BALLS = 150;
const TICKS_PER_BALL = 9;

export default function sensors(kit: Kit): Scene {
  const world = kit.sim.createPhysicsWorld();
  const view = new View(kit, [4, 9, 18], [0, 3.9, 0]);
  const props = new Props(world, view.scene);
  world.createBody({ shape: 'plane' });
  view.addFloor();

  const glows = new Map<Body, MeshBasicMaterial>();
  for (const { name, color, category, binX, shelfY } of KINDS) {
    if (shelfY) {
      const side = Math.sign(binX);
      const shelf = { position: [1.1 * side, shelfY, 0], rotation: [0, 0, -0.22 * side] } as const;
      props.create(color, {
        ...shelf,
        halfExtents: [1.9, 0.06, 1.1],
        mask: category | EVERYTHING_ELSE,
      });
    }
    for (const side of [-1, 1]) {
      props.create(COLORS.stone, {
        halfExtents: [0.08, 0.6, 1.6],
        position: [binX + 2.1 * side, 0.6, 0],
      });
      props.create(COLORS.stone, {
        halfExtents: [2.02, 0.3, 0.08],
        position: [binX, 0.3, 1.52 * side],
      });
    }

    // The sensor's mask leaves out the bin itself, and the other colours.
    const position: Vec3 = [binX, 0.9, 0];
    const sensor = world.createBody({
      sensor: true,
      mask: category,
      halfExtents: [2, 0.89, 1.4],
      position,
    });
    kit.panel.readout(name, () => world.contactsOf(sensor).touching.length);
    const glow = new MeshBasicMaterial({
      color,
      transparent: true,
      opacity: 0.1,
      depthWrite: false,
    });
    const box = new Mesh(new BoxGeometry(4, 1.78, 2.8), glow);
    box.position.set(...position);
    view.scene.add(box);
    glows.set(sensor, glow);
  }

  const balls = Array.from({ length: BALLS }, (_, i) => {
    const { color, category } = KINDS[i % KINDS.length];
    const waiting: BodyOptions = { enabled: false, position: [0, -500, 0] };
    const mask = category | EVERYTHING_ELSE;
    return props.create(color, {
      shape: 'sphere',
      radius: 0.24,
      mass: 1,
      angularDamping: 0.8,
      category,
      mask,
      ...waiting,
    });
  });
  view.onTap(ballThrower(props, { radius: 0.4, mass: 10 }));

  return {
    ...stateOf(world),
    tick() {
      const turn = world.tickCount / TICKS_PER_BALL;
      if (Number.isInteger(turn)) {
        const position = [0.3 * kit.sim.math.sin(turn), 9, 0.6 * kit.sim.math.sin(1.7 * turn)];
        const still = { velocity: [0, 0, 0], angularVelocity: [0, 0, 0] };
        world.updateBody(balls[turn % BALLS], { enabled: true, position, ...still });
      }
      world.tick();
      for (const [sensor, glow] of glows) {
        const isEntered = world.events.some(
          (event) => event.type === 'sensorEnter' && event.a === sensor,
        );
        glow.opacity = isEntered ? 0.28 : Math.max(0.1, 0.95 * glow.opacity);
      }
    },
    draw(blend) {
      props.update(blend);
      view.render();
    },
  };
}
