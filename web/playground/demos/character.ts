// The character controller, on a small obstacle course.
import { PoseSync } from 'joysim/three';
import * as THREE from 'three';
import { COLORS, Props } from '../kit/props.js';
import { type Kit, type Scene, stateOf } from '../kit/scene.js';
import { View } from '../kit/view.js';

const WALK_SPEED = 5;
const JUMP_SPEED = 5.5;

function createFigure(): THREE.Object3D {
  const paint = (color: string) => new THREE.MeshStandardMaterial({ color, roughness: 0.4 });
  const figure = new THREE.Mesh(new THREE.CapsuleGeometry(0.35, 1.1, 8, 20), paint(COLORS.orange));
  const visor = new THREE.Mesh(new THREE.CapsuleGeometry(0.12, 0.26), paint('#1a2130'));
  visor.rotateZ(Math.PI / 2).position.set(0, 0.5, 0.24);
  figure.castShadow = true;
  return figure.add(visor);
}

export default function character(kit: Kit): Scene {
  const { sim, pad, panel } = kit;
  const world = sim.createPhysicsWorld();
  const view = new View(kit, [3, 8, 15], [0, 1.4, 1]);
  const props = new Props(world, view.scene);
  world.createBody({ shape: 'plane' });
  view.addFloor();
  view.controls.enablePan = false;

  // Stairs and a ramp lead to a terrace, and a lift goes from there to the tower.
  props.create(COLORS.stone, { halfExtents: [4, 0.75, 2], position: [-1, 0.75, -6] });
  for (let i = 1; i < 6; i++) {
    props.create(COLORS.stone, {
      halfExtents: [1.2, i / 8, 0.25],
      position: [-3.8, i / 8, -1.25 - i / 2],
    });
  }
  props.create(COLORS.green, {
    halfExtents: [1.2, 0.1, 2.2],
    position: [1.5, 0.63, -1.97],
    rotation: [0.36, 0, 0],
  });
  props.create(COLORS.stone, { halfExtents: [1.5, 1.75, 2], position: [7.1, 1.75, -6] });
  const lift = props.create(COLORS.blue, {
    kinematic: true,
    halfExtents: [1.2, 0.1, 1.2],
    position: [4.3, 1.8, -6],
  });
  props.create(COLORS.violet, {
    shape: 'cylinder',
    radius: 2,
    halfHeight: 0.1,
    kinematic: true,
    position: [-6, 0.1, 2.5],
    angularVelocity: [0, 0.8, 0],
  });
  props.create(COLORS.red, { shape: 'sphere', radius: 0.6, mass: 3, position: [-2.5, 0.6, 3.5] });
  for (let row = 0; row < 3; row++) {
    for (let i = row; i < 3; i++) {
      const position = [3.5 + 0.85 * (i - row / 2), 0.4 + 0.8 * row, 2];
      props.create(COLORS.wood, { mass: 25, halfExtents: [0.4, 0.4, 0.4], position });
    }
  }

  const player = world.createCharacter({ radius: 0.35, halfHeight: 0.55, position: [0, 0.91, 1] });
  const sync = new PoseSync(world);
  const figure = sync.add(createFigure(), player);
  view.scene.add(figure);
  pad.show('Jump');
  panel.readout('Footing', () => (world.characterState(player)?.grounded ? 'ground' : 'air'));

  const velocity = new THREE.Vector3();
  return {
    ...stateOf(world),
    tick() {
      // Forward is away from the camera.
      velocity.set(pad.x, 0, -pad.y).clampLength(0, 1).multiplyScalar(WALK_SPEED);
      velocity.applyAxisAngle(THREE.Object3D.DEFAULT_UP, view.controls.getAzimuthalAngle());
      world.setCharacterInput(player, { velocity, jump: pad.takeButton() ? JUMP_SPEED : 0 });
      if (velocity.lengthSq() > 0) {
        world.moveKinematic(player, { rotation: [0, Math.atan2(velocity.x, velocity.z), 0] });
      }
      const height = 1.8 + 1.6 * sim.math.sin(world.tickCount / 80);
      world.moveKinematic(lift, { position: [4.3, height, -6] });
      world.tick();
    },
    draw(blend) {
      props.update(blend);
      sync.update();
      view.follow(figure.position);
      view.shadowArea(figure.position.toArray(), 18);
      view.render();
    },
  };
}
