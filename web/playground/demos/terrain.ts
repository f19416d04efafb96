// A tiled surface whose colliders follow its craters, under an environment's sun and moon.
import type { Vec3 } from 'joysim';
import { TerrainMesh } from 'joysim/three';
import { MeshLambertMaterial } from 'three';
import { BRIGHT, Props } from '../kit/props.js';
import { type Kit, type Scene, stateOf } from '../kit/scene.js';
import { View } from '../kit/view.js';
import { blast } from '../kit/weapons.js';

const SAMPLES = 513;
const SPACING = 0.75;
const HALF = ((SAMPLES - 1) * SPACING) / 2;

export default function terrain(kit: Kit): Scene {
  const { sim, panel } = kit;
  const { sin, cos } = sim.math;
  const world = sim.createPhysicsWorld({ sleep: true });

  // Rolling hills round a valley.
  const heights = new Float32Array(SAMPLES * SAMPLES).map((_, i) => {
    const [x, z] = [(i % SAMPLES) * SPACING - HALF, Math.floor(i / SAMPLES) * SPACING - HALF];
    const rise = 1 - 1 / (1 + (x * x + z * z) / 4000);
    const hills = sin(x / 17 + 1) * cos(z / 21) + 0.35 * sin(x / 7 + z / 9);
    return rise * (12 + 13 * hills) + 0.4 * sin(x / 4) * sin(z / 5);
  });
  const surface = sim.createTerrainSurface({
    heights,
    levels: 5,
    origin: [-HALF, -HALF],
    spacing: [SPACING, SPACING],
  });
  const dig = (x: number, z: number) =>
    surface.addCrater({ center: [x, z], radius: 4.5, depth: 2.2, rimHeight: 0.6 });
  dig(-9, 6);
  dig(11, -3);

  const view = new View(kit, [8, 19, 48], [0, 6, 0]);
  view.controls.maxPolarAngle = 1.32; // above the hills
  const sky = view.addSky(60, 70, 230);
  const ground = new TerrainMesh(surface, new MeshLambertMaterial({ color: '#8a9a5b' }));
  view.scene.add(ground);

  const props = new Props(world, view.scene);
  const random = sim.createSeededRandom(2);
  const boulders = Array.from({ length: 60 }, (_, i) => {
    const [x, z] = [random.randomRange(-28, 28), random.randomRange(-30, 15)];
    const position = [x, (surface.heightAt(x, z) ?? 0) + random.randomRange(2, 9), z];
    const radius = random.randomRange(0.5, 1);
    return props.create(BRIGHT[i % 6], {
      shape: 'sphere',
      radius,
      density: 500,
      angularDamping: 0.5,
      position,
    });
  });
  const colliders = sim.createTerrainColliders({ radius: 8 });
  const sync = () =>
    colliders.sync(
      world,
      surface,
      boulders.map((body) => world.bodyPosition(body) as Vec3),
    );
  sync(); // from here on, the surface is part of the world's state

  const environment = sim.createEnvironment({ timeOfDay: 0.32, dayLengthSeconds: 120 });
  const pace = panel.slider('Day speed', '×', { min: 0, max: 10, step: 1, value: 1 });
  panel.readout('Time', () => new Date(environment.timeOfDay * 864e5).toISOString().slice(11, 16));
  panel.readout('Craters', () => surface.revision);

  // Colliders are only near the boulders, so the ray walks over the heights themselves.
  view.onTap((from, to) => {
    for (let share = 0; share < 1; share += 0.001) {
      const [x, y, z] = from.map((start, axis) => start + share * (to[axis] - start));
      if (y < (surface.heightAt(x, z) ?? -Infinity)) {
        dig(x, z);
        blast(world, [x, y, z], 9, 16);
        return;
      }
    }
  });

  const frame = environment.sample();
  return {
    ...stateOf(world, environment),
    tick() {
      sync();
      world.tick();
      environment.step(pace() / 60, frame);
    },
    draw(blend) {
      props.update(blend);
      ground.update(view.camera.position, { range: 3 });
      sky.update(environment.sample(frame), view.controls.target);
      view.render();
    },
  };
}
