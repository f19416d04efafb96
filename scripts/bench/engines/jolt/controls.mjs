// Jolt's joints, vehicles and characters. A driver gives the members that it adds to the world.
import { MOVING } from './set-up.mjs';

/** Jointed shapes are centred on their bodies, and a joint's axis is one of theirs. */
function jointSettings({ J, vec, point }, { type, anchorA, anchorB, axis, limits, swingLimit }) {
  const kind = type === 'hinge' ? 'Hinge' : limits ? 'SwingTwist' : 'Point';
  const settings = new J[`${kind}ConstraintSettings`]();
  settings.mSpace = J.EConstraintSpace_LocalToBodyCOM;
  const across = axis && [axis[2], axis[0], axis[1]];
  if (kind === 'SwingTwist') {
    settings.mPosition1 = point(anchorA);
    settings.mPosition2 = point(anchorB);
    settings.mTwistAxis1 = settings.mTwistAxis2 = vec(axis);
    settings.mPlaneAxis1 = settings.mPlaneAxis2 = vec(across);
    settings.mNormalHalfConeAngle = settings.mPlaneHalfConeAngle = swingLimit;
    [settings.mTwistMinAngle, settings.mTwistMaxAngle] = limits;
    return settings;
  }
  settings.mPoint1 = point(anchorA);
  settings.mPoint2 = point(anchorB);
  if (kind === 'Hinge') {
    settings.mHingeAxis1 = settings.mHingeAxis2 = vec(axis);
    settings.mNormalAxis1 = settings.mNormalAxis2 = vec(across);
    [settings.mLimitsMin, settings.mLimitsMax] = limits;
  }
  return settings;
}

export function addJoints(tools, { joints }, bodies) {
  if (joints.length === 0) {
    return;
  }
  const { J, jolt, system } = tools;
  const filter = new J.GroupFilterTable(bodies.length);
  for (const [i, body] of bodies.entries()) {
    system
      .GetBodyInterfaceNoLock()
      .SetCollisionGroup(body.GetID(), new J.CollisionGroup(filter, 0, i));
  }
  for (const joint of joints) {
    const { a, b } = joint,
      settings = jointSettings(tools, joint);
    system.AddConstraint(settings.Create(bodies[a] ?? jolt.sGetFixedToWorldBody(), bodies[b]));
    J.destroy(settings);
    if (a >= 0) {
      filter.DisableCollision(a, b);
    }
  }
}

function wheelSettings({ J, vec }, vehicle, { position, steering }, mass) {
  const wheel = new J.WheelSettingsWV();
  wheel.mPosition = vec(position);
  wheel.mSuspensionForcePoint = vec(position); // so that it leans as little as the others
  wheel.mEnableSuspensionForcePoint = true;
  wheel.mRadius = vehicle.radius;
  wheel.mSuspensionMinLength = 0;
  wheel.mSuspensionMaxLength = vehicle.restLength;
  wheel.mSuspensionSpring.mMode = J.ESpringMode_StiffnessAndDamping;
  wheel.mSuspensionSpring.mStiffness = mass * vehicle.stiffness;
  wheel.mSuspensionSpring.mDamping = mass * vehicle.damping;
  wheel.mMaxSteerAngle = steering ? vehicle.maxSteer : 0;
  wheel.mAngularDamping = 0;
  return wheel;
}

/** A light engine with a flat curve and one gear, which pushes as the others' wheels do. */
function driveTrain({ J }, { wheels, engineForce, radius }) {
  const settings = new J.WheeledVehicleControllerSettings();
  const { mEngine: engine, mTransmission: gearbox } = settings;
  gearbox.mMode = J.ETransmissionMode_Manual;
  let ratio = gearbox.mGearRatios.at(0);
  for (let left = 0; left < wheels.length; left += 2) {
    const axle = new J.VehicleDifferentialSettings();
    Object.assign(axle, {
      mLeftWheel: left,
      mRightWheel: left + 1,
      mEngineTorqueRatio: 2 / wheels.length,
    });
    settings.mDifferentials.push_back(axle);
  }
  ratio *= settings.mDifferentials.at(0).mDifferentialRatio;
  Object.assign(engine, {
    mMaxTorque: (wheels.length * engineForce * radius) / ratio,
    mMinRPM: 1,
    mInertia: 0.05,
    mAngularDamping: 0,
  });
  engine.mNormalizedTorque.Clear();
  engine.mNormalizedTorque.AddPoint(0, 1);
  return settings;
}

/** Rays for wheels, which is the cheapest of Jolt's three ways, and what the others have. */
export function vehicleDriver(tools, { vehicle }, bodies) {
  const { J, system } = tools;
  const mass = 1 / bodies[0].GetMotionProperties().GetInverseMass();
  const settings = new J.VehicleConstraintSettings();
  for (const wheel of vehicle.wheels) {
    settings.mWheels.push_back(wheelSettings(tools, vehicle, wheel, mass));
  }
  settings.mController = driveTrain(tools, vehicle);
  const tester = new J.VehicleCollisionTesterRay(MOVING);
  const cars = bodies.map((chassis) => {
    const constraint = new J.VehicleConstraint(chassis, settings);
    constraint.SetVehicleCollisionTester(tester);
    system.AddConstraint(constraint);
    system.AddStepListener(new J.VehicleConstraintStepListener(constraint));
    const car = J.castObject(constraint.GetController(), J.WheeledVehicleController);
    car.GetTransmission().Set(1, 1);
    return car;
  });
  return {
    drive(inputs) {
      for (let i = 0; i < cars.length; i++) {
        cars[i].SetDriverInput(inputs[2 * i], -inputs[2 * i + 1], 0, 0); // its right is -x
      }
    },
  };
}

export function characterDriver({ J, jolt, system, vec, point, quat, shapeOf }, scene) {
  const { character, dt, gravity } = scene;
  const settings = new J.CharacterVirtualSettings(),
    crowd = new J.CharacterVsCharacterCollisionSimple();
  settings.mMaxSlopeAngle = character.maxSlope;
  const walkers = scene.bodies.map(({ shape, p, q }) => {
    settings.mID = new J.CharacterVirtualSettings().mID;
    settings.mShape = shapeOf(shape);
    settings.mSupportingVolume = new J.Plane(vec([0, 1, 0]), shape.halfHeight);
    const walker = new J.CharacterVirtual(settings, point(p), quat(q), system);
    crowd.Add(walker);
    walker.SetCharacterVsCharacterCollision(crowd);
    return walker;
  });
  const steps = new J.ExtendedUpdateSettings();
  steps.mWalkStairsStepUp = vec([0, character.stepHeight, 0]);
  steps.mStickToFloorStepDown = vec([0, -character.stepHeight, 0]);
  const down = new J.Vec3(...gravity),
    velocity = new J.Vec3(),
    falls = new Float32Array(walkers.length),
    onGround = J.EGroundState_OnGround;
  const anyTree = new J.BroadPhaseLayerFilter(),
    anyLayer = new J.ObjectLayerFilter(),
    anyBody = new J.BodyFilter(),
    anyShape = new J.ShapeFilter(),
    memory = jolt.GetTempAllocator();
  return {
    drive(inputs) {
      for (let i = 0; i < walkers.length; i++) {
        const walker = walkers[i];
        falls[i] = (walker.GetGroundState() === onGround ? 0 : falls[i]) + dt * gravity[1];
        velocity.Set(inputs[2 * i], falls[i], inputs[2 * i + 1]);
        walker.SetLinearVelocity(velocity);
        walker.ExtendedUpdate(dt, down, steps, anyTree, anyLayer, anyBody, anyShape, memory);
      }
    },
    readPoses(out) {
      for (const [i, walker] of walkers.entries()) {
        const p = walker.GetPosition();
        out.set([p.GetX(), p.GetY(), p.GetZ(), 0, 0, 0, 1], 7 * i);
      }
    },
  };
}
