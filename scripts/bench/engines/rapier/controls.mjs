// Rapier's joints, vehicles and characters. A driver is a function that takes a frame's inputs.

export const vec = ([x, y, z]) => ({ x, y, z });

/** The turn that takes x, about which Rapier's joints twist, to a unit axis. */
function frameAlong([x, y, z]) {
  const scale = 1 / Math.sqrt(2 + 2 * x);
  return { x: 0, y: -z * scale, z: y * scale, w: (1 + x) * scale };
}

export function addJoint(R, world, { type, anchorA, anchorB, axis, limits, swingLimit }, a, b) {
  const anchors = [vec(anchorA), vec(anchorB)];
  const data =
    type === 'hinge'
      ? R.JointData.revolute(...anchors, vec(axis))
      : R.JointData.spherical(...anchors);
  const joint = world.createImpulseJoint(data, a, b, true);
  joint.setContactsEnabled(false);
  if (type === 'hinge') {
    joint.setLimits(...limits);
  } else if (limits) {
    joint.setFrameX1(frameAlong(axis));
    joint.setFrameX2(frameAlong(axis));
    // A ball's limits can be set only on the raw set, and only one axis at a time.
    const { raw } = world.impulseJoints;
    raw.jointSetLimits(joint.handle, R.JointAxis.AngX, ...limits);
    raw.jointSetLimits(joint.handle, R.JointAxis.AngY, -swingLimit, swingLimit);
    raw.jointSetLimits(joint.handle, R.JointAxis.AngZ, -swingLimit, swingLimit);
  }
}

export function vehicleDriver(world, { vehicle, dt }, bodies) {
  const { wheels, engineForce, maxSteer } = vehicle;
  const cars = bodies.map((chassis) => {
    const car = world.createVehicleController(chassis);
    car.setIndexForwardAxis = 2;
    for (const [k, { position }] of wheels.entries()) {
      car.addWheel(
        vec(position),
        vec([0, -1, 0]),
        vec([-1, 0, 0]),
        vehicle.restLength,
        vehicle.radius,
      );
      car.setWheelSuspensionStiffness(k, vehicle.stiffness);
      car.setWheelSuspensionCompression(k, vehicle.damping);
      car.setWheelSuspensionRelaxation(k, vehicle.damping);
      car.setWheelMaxSuspensionForce(k, 1e5);
      car.setWheelFrictionSlip(k, vehicle.grip);
    }
    return car;
  });
  return (inputs) => {
    for (let i = 0; i < cars.length; i++) {
      for (let k = 0; k < wheels.length; k++) {
        cars[i].setWheelEngineForce(k, engineForce * inputs[2 * i]);
        if (wheels[k].steering) {
          cars[i].setWheelSteering(k, maxSteer * inputs[2 * i + 1]);
        }
      }
      cars[i].updateVehicle(dt);
    }
  };
}

/** One controller serves all. It knows no gravity, so the speed of fall is kept here. */
export function characterDriver(world, { character, dt, gravity, bodies: starts }, bodies) {
  const controller = world.createCharacterController(0.01);
  controller.enableAutostep(character.stepHeight, 0.1, false);
  controller.enableSnapToGround(character.stepHeight);
  controller.setMaxSlopeClimbAngle(character.maxSlope);
  controller.setMinSlopeSlideAngle(character.maxSlope);
  const walkers = bodies.map((body, i) => ({
    body,
    collider: body.collider(0),
    at: vec(starts[i].p),
    fall: 0,
  }));
  const move = vec([0, 0, 0]);
  return (inputs) => {
    for (let i = 0; i < walkers.length; i++) {
      const walker = walkers[i],
        { at } = walker;
      move.x = dt * inputs[2 * i];
      move.y = dt * walker.fall;
      move.z = dt * inputs[2 * i + 1];
      controller.computeColliderMovement(walker.collider, move);
      controller.computedMovement(move);
      walker.fall = (controller.computedGrounded() ? 0 : walker.fall) + dt * gravity[1];
      at.x += move.x;
      at.y += move.y;
      at.z += move.z;
      walker.body.setNextKinematicTranslation(at);
    }
  };
}
