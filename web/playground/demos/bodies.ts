// A round tower of three thousand bricks, drawn as one InstancedMesh.
import { Color } from 'three';
import { Props } from '../kit/props.js';
import { type Kit, type Scene, stateOf } from '../kit/scene.js';
import { View } from '../kit/view.js';
import { blast } from '../kit/weapons.js';

const COURSES = 30;
const WALLS = [
  { radius: 10, bricks: 50, courses: COURSES - 8 },
  { radius: 7.6, bricks: 38, courses: COURSES },
  { radius: 4, bricks: 19, courses: COURSES + 10 },
];

export default function bodies(kit: Kit): Scene {
  const world = kit.sim.createPhysicsWorld({ sleep: true });
  const view = new View(kit, [27, 23, 35], [0, 8, 0]);
  const props = new Props(world, view.scene);
  const { sin, cos } = kit.sim.math; // unlike Math's, the same bits in every browser
  world.createBody({ shape: 'plane', friction: 1 });
  view.addFloor();

  for (const { radius, bricks, courses } of WALLS) {
    for (let course = 0; course < courses; course++) {
      for (let i = 0; i < bricks; i++) {
        const angle = (2 * Math.PI * (i + course / 2)) / bricks;
        const color = new Color().setHSL(0.1 - course / 70, 0.8, 0.56 + 0.03 * (i % 3), 'srgb');
        const brick = props.create(color.getStyle(), {
          mass: 2,
          friction: 0.7,
          halfExtents: [0.55, 0.25, 0.4],
          position: [radius * sin(angle), 0.25 + course / 2, radius * cos(angle)],
          rotation: [0, angle, 0],
        });
        world.sleepBody(brick);
      }
    }
  }

  // Something to watch before the first click.
  props.create('#eef1f6', {
    shape: 'sphere',
    radius: 2,
    mass: 2500,
    position: [-24, 6, 20],
    velocity: [20, 6, -13],
  });

  view.onTap((from, to) => {
    const hit = world.raycast(from, to);
    if (hit) {
      blast(world, hit.point, 6, 24);
    }
  });
  kit.panel.readout('Bodies', () => world.bodyCount.toLocaleString('en'));
  kit.panel.readout('Awake', () => world.awakeBodyCount.toLocaleString('en'));

  return {
    ...stateOf(world),
    tick: () => world.tick(),
    draw(blend) {
      props.update(blend);
      view.render();
    },
  };
}
