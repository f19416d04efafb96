// A .joylevel file, run by a LevelRuntime and drawn by a LevelScene.
import type { Body } from 'joysim';
import { LevelScene } from 'joysim/three';
import { GridHelper, Vector3 } from 'three';
import level from '../../../fixtures/track.joylevel?raw';
import { type Kit, type Scene, stateOf } from '../kit/scene.js';
import { View } from '../kit/view.js';

export default function drive(kit: Kit): Scene {
  const { sim, pad, panel } = kit;
  const runtime = sim.createLevelRuntime(level);
  const world = runtime.physics;
  const car = runtime.body('car') as Body;

  const view = new View(kit, [0, 4, -10], [0, 1, 0]);
  view.controls.enabled = false;
  const sky = view.addSky(30, 40, 160);
  const daylight = sim.createEnvironment({ timeOfDay: 0.36 }).sample();
  const picture = new LevelScene(sim);
  const markings = new GridHelper(100, 25, 0x7f8a84, 0x7f8a84);
  markings.position.set(15, 0.01, 30);
  view.scene.add(picture, markings);

  function recover(): void {
    world.updateBody(car, {
      position: [0, 1, 0],
      rotation: [0, 0, 0],
      velocity: [0, 0, 0],
      angularVelocity: [0, 0, 0],
    });
  }

  pad.show('Brake');
  panel.button('Back to the start', recover);
  panel.readout('Speed', () => `${Math.round(3.6 * world.vehicleSpeed(car))} km/h`);

  const behind = new Vector3(0, 0, -1);
  const heading = new Vector3();
  return {
    ...stateOf(runtime),
    tick() {
      const brake = Number(pad.takeButton());
      world.setVehicleInput(car, { throttle: brake ? 0 : pad.y, steer: -pad.x, brake });
      runtime.tick();
      if ((world.bodyPosition(car)?.[1] ?? 0) < -10) {
        recover();
      }
    },
    draw(blend) {
      world.present(blend);
      picture.follow(runtime);
      const chassis = picture.objectOf('car') ?? picture;
      behind.lerp(chassis.getWorldDirection(heading).setY(0).negate(), 0.08).normalize();
      view.camera.position.copy(chassis.position).addScaledVector(behind, 10).y += 3.8;
      view.camera.lookAt(heading.copy(chassis.position).addScaledVector(behind, -8));
      sky.update(daylight, heading);
      view.render();
    },
  };
}
