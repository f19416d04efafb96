import type { Joysim, Vec3 } from '../../index.js';
import { Random } from '../random.js';
import { addCar, addPen, playOut } from './props.js';

const CAR_COUNT = 8;

/** Cars of differing grip chase targets over ramps and loose planks, and through each other's way. */
export function vehicles(sim: Joysim, steps: number): string {
  const { math } = sim;
  const random = new Random(3);
  const world = sim.createPhysicsWorld();
  addPen(world, 30);
  for (let i = 0; i < 16; i++) {
    const [x, turn, z] = random.vector(18);
    if (i % 4 === 0) {
      world.createBody({
        halfExtents: [2, 0.2, 3],
        position: [x, 0.2, z],
        rotation: [0.15, turn, 0],
      });
    } else {
      world.createBody({ mass: 30, halfExtents: [1, 0.06, 0.6], position: [x, 1.5, z] });
    }
  }
  const start = (index: number) => {
    const angle = (2 * Math.PI * index) / CAR_COUNT;
    const [sin, cos] = math.sinCos(angle);
    return { position: [24 * sin, 1, 24 * cos] as Vec3, rotation: [0, angle + Math.PI, 0] as Vec3 };
  };
  const drivers = Array.from({ length: CAR_COUNT }, (_, index) => ({
    car: addCar(world, start(index), 0.8 + index / 2),
    target: random.vector(5),
  }));

  return playOut(world, random, steps, (tick) => {
    for (const [index, driver] of drivers.entries()) {
      const { car, target } = driver;
      const [x, , z] = world.bodyPosition(car) as Vec3;
      const [front, , rear] = world.wheelTransforms(car).map(({ position }) => position);
      const heading = math.atan2(front[0] - rear[0], front[2] - rear[2]);
      const steer = math.angleDifference(heading, math.atan2(target[0] - x, target[2] - z));
      const phase = (tick + 30 * index) % 240;
      const throttle = phase < 180 ? 1 - world.vehicleSpeed(car) / 20 : -1;
      world.setVehicleInput(car, phase < 220 ? { throttle, steer } : { steer, brake: 1 });
      if (phase === 239) {
        driver.target = random.vector(20);
        world.setVehicleTuning(car, { engineForce: random.between(200, 600) });
        if (world.groundedWheelCount(car) === 0) {
          world.setBodyTransform(car, start(index));
        }
      }
    }
  });
}
