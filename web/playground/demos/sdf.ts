// Signed distance fields keep their holes and hollows, and can still be dynamic.
import type { Vec3 } from 'joysim';
import { bakeSdfCollider } from 'joysim/three';
import * as THREE from 'three';
import { readModel } from '../kit/models.js';
import { BRIGHT, COLORS, Props } from '../kit/props.js';
import { type Kit, type Scene, stateOf } from '../kit/scene.js';
import { View } from '../kit/view.js';
import { ballThrower } from '../kit/weapons.js';

/** Half of its cross-section, turned about Y. */
function bowlGeometry(): THREE.BufferGeometry {
  const outline = new THREE.Path().moveTo(0, 0).lineTo(0.6, 0).quadraticCurveTo(1.3, 0.1, 1.4, 0.9);
  outline.lineTo(1.22, 0.9).quadraticCurveTo(1.15, 0.25, 0.55, 0.18).lineTo(0, 0.18);
  return new THREE.LatheGeometry(outline.getPoints(6), 36);
}

export default function sdf(kit: Kit): Scene {
  const { sim, panel } = kit;
  const world = sim.createPhysicsWorld({ sleep: true });
  const view = new View(kit, [4, 6.5, 11], [0, 1.3, 0]);
  const props = new Props(world, view.scene);
  world.createBody({ shape: 'plane' });
  view.addFloor();

  // A torus has an exact field.
  const ring = sim.createSdfShape({ shape: 'torus', majorRadius: 0.5, minorRadius: 0.14 });
  const torus = new THREE.TorusGeometry(0.5, 0.14, 14, 36).rotateX(Math.PI / 2);
  props.create(COLORS.stone, {
    shape: 'capsule',
    radius: 0.12,
    halfHeight: 1.2,
    position: [-3, 1.2, 0],
  });
  for (let i = 0; i < 7; i++) {
    const position = [-3 + 0.08 * (i % 3), 3 + 0.7 * i, 0];
    props.create(BRIGHT[i % 6], { shape: ring, mass: 2, position, rotation: [0.25, i, 0] }, torus);
  }

  // Any other mesh is baked.
  const bowl = bowlGeometry();
  props.create(
    COLORS.white,
    { shape: bakeSdfCollider(sim, bowl), mass: 15, position: [0.2, 0.3, 1] },
    bowl,
  );
  for (let i = 0; i < 12; i++) {
    const position = [0.2 + 0.3 * ((i % 3) - 1), 2 + 0.5 * i, 0.85 + 0.3 * (i % 2)];
    props.create(BRIGHT[i % 6], {
      shape: 'sphere',
      radius: 0.22,
      mass: 0.5,
      angularDamping: 0.7,
      position,
    });
  }
  const knot = new THREE.TorusKnotGeometry(0.42, 0.13, 72, 10);
  const knotShape = bakeSdfCollider(sim, knot, { resolution: 32 });
  for (let i = 0; i < 5; i++) {
    const position: Vec3 = [3.2 - 0.3 * (i % 2), 1 + 1.7 * i, -0.8];
    props.create(BRIGHT[i], { shape: knotShape, mass: 3, position, rotation: [1.3, i, 0] }, knot);
  }

  panel.filePicker('Add your own model', '.glb,.gltf,.obj,.stl', async (file) => {
    const geometry = await readModel(file, 2);
    const shape = bakeSdfCollider(sim, geometry);
    kit.act(() => {
      props.create(
        COLORS.yellow,
        { shape, mass: 8, position: [0, 5, -1.5], rotation: [0.3, 0, 0.2] },
        geometry,
      );
      shape.dispose(); // the body keeps it alive
    });
  });
  view.onTap(ballThrower(props, { radius: 0.25, mass: 2 }));
  panel.readout('Bodies', () => world.bodyCount);
  panel.readout('SDF contacts', () => world.sdfCollisionStatistics.contacts);

  return {
    ...stateOf(world),
    tick: () => world.tick(),
    draw(blend) {
      props.update(blend);
      view.render();
    },
  };
}
