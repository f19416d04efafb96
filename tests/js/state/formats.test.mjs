// Files of every format must open for ever. What they hold is in the scripts beside them. Nothing
// here depends on the solver's bits, so it holds under later simulation versions too.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import test from 'node:test';
import { loadJoysim } from 'joysim';
import { assertNear, fromRoot } from '../support.mjs';
import { AT_FORMAT, asOfVersion, sections } from './stored.mjs';

const sim = await loadJoysim();
const fixture = (name) => readFileSync(fromRoot(`fixtures/formats/${name}`));
const WALL_KEY = 2 ** 53 - 1;

const READINGS = {
  'as it is': (bytes) => bytes,
  'as of another simulation version': (bytes) => asOfVersion(bytes, sim.simulationVersion + 1),
};

const lengths = (name) =>
  Object.fromEntries(sections(fixture(name)).map(({ tag, data }) => [tag, data.length]));

function assertOptions(world, key, expected) {
  const options = world.bodyOptions(world.findBody(key));
  const names = Object.keys(expected);
  assert.deepEqual(Object.fromEntries(names.map((name) => [name, options[name]])), expected);
}

for (const [how, read] of Object.entries(READINGS)) {
  test(`the save of format 1 loads whole ${how}`, () => {
    const world = sim.loadPhysicsWorld(read(fixture('format-1.joysave')));
    const positionOf = (key) => world.bodyPosition(world.findBody(key));
    assert.deepEqual([world.tickCount, world.fixedStep, world.bodyCount], [16, 1 / 64, 6]);
    assert.deepEqual([...world.slotKeys], [0, 1, 2, 3, -1, 5, WALL_KEY]);
    assertOptions(world, 0, { shape: 'plane', friction: 0.75 });
    assertOptions(world, 1, { shape: 'box', mass: 2, halfExtents: [0.5, 0.5, 0.5] });
    assertOptions(world, 2, { shape: 'sphere', density: 16, radius: 0.5 });
    assertOptions(world, 3, { shape: 'capsule', kinematic: true, position: [-8, 2, 0] });
    assertOptions(world, WALL_KEY, {
      halfExtents: [4, 0.5, 0.25],
      position: [0, 0.5, -8],
      quaternion: [0, 1, 0, 0],
      friction: 0.125,
      restitution: 0.25,
      category: 6,
      mask: 5,
      group: 9,
    });
    const car = world.findBody(5);
    assert.deepEqual(world.vehicleTuning(car), { engineForce: 256, maxSteer: 0.5, brakeForce: 16 });
    assert.deepEqual([world.wheelCount(car), world.groundedWheelCount(car)], [4, 4]);
    assert.equal(world.raycast([0, 9, -8], [0, -9, -8]).key, WALL_KEY);

    const falling = world.createBody({ mass: 1, position: [0, 50, 0], linearDamping: 0 });
    assert.equal(world.slotOf(falling), 4);
    assert.equal(world.step(1), 3);
    world.tick(61);
    assertNear(world.bodyVelocity(falling), [0, -8, 0], 1e-3);
    assert.deepEqual(positionOf(3), [-8, 2.25, 0]);
    assertNear(positionOf(1), [0, 0.5, 0], 0.01);
    assertNear(positionOf(2), [1.125, 0.5, 0], 0.01);
  });

  test(`the recording of format 1 replays ${how}`, () => {
    const world = sim.replay(read(fixture('format-1.joyrec')));
    assert.deepEqual([world.tickCount, world.vehicleCount], [19, 2]);
    assert.deepEqual([...world.slotKeys], [0, 1, 11, 3, 10, 5, WALL_KEY]);
    assert.deepEqual(world.bodyPosition(world.findBody(3)), [-8, 2.5, 0]);
    const car = world.findBody(5);
    assert.equal(world.vehicleTuning(car).engineForce, 512);
    // Two wheels push 128 kg with 512 N each for 2/64 s.
    assertNear(world.bodyVelocity(car)[2], 0.25, 0.02);
    // The probe has a mass of 2.5 kg and an inertia of 1 kg m^2.
    const probe = world.findBody(10);
    assertNear(world.bodyVelocity(probe), [1, 5 / 2.5, 480 / 64 / 2.5], 1e-4);
    assertNear(world.bodyAngularVelocity(probe), [0, 1 + 2 + 256 / 64, 0], 1e-4);
    assertNear(world.bodyPosition(probe).slice(0, 2), [3 / 64, 16 + 6 / 64], 1e-4);
  });

  test(`the save of format 1 keeps its shapes, joints, character and sleepers ${how}`, () => {
    const world = sim.loadPhysicsWorld(read(fixture('format-1-props.joysave')));
    const [ground, crate, sensor, , lamp, door, hero] = world.bodies();
    const topAt = (x, z) => world.raycast([x, 4, z], [x, -4, z]);
    assert.deepEqual([topAt(7, 7).key, topAt(0.9, 0).key, topAt(17.5, 0).key], [0, 1, 3]);
    assertNear(topAt(16, 0).point[1], 1, 0.01);
    assert.deepEqual(
      [world.bodyMass(crate), world.isAsleep(crate), world.isAsleep(lamp)],
      [8, true, true],
    );
    assertOptions(world, 2, { shape: 'cylinder', radius: 2, halfHeight: 0.25, sensor: true });
    assertOptions(world, 5, {
      centerOfMass: [0, -0.25, 0],
      lockRotation: [true, false, true],
      bullet: true,
    });
    assertOptions(world, 8, { enabled: false, velocity: [1, 0, 0] });
    const { type, bodyB, limits, breakForce } = world.jointOptions(world.findJoint(7));
    assert.deepEqual([type, bodyB, limits, breakForce], ['hinge', door, [-1, 0.5], 1024]);
    assert.equal(world.characterState(hero).ground, ground);
    assert.deepEqual(world.events.map((event) => event.type).sort(), [
      'contactStart',
      'sensorEnter',
    ]);

    world.tick(8);
    assert.deepEqual(world.events, []);
    assert.deepEqual(world.contactsOf(crate).touching, [ground]);
    assert.deepEqual(world.contactsOf(sensor).touching, [crate]);
  });

  test(`the recording of format 1 replays shapes, joints, characters and a new origin ${how}`, () => {
    const world = sim.replay(read(fixture('format-1-props.joyrec')));
    assert.deepEqual([world.tickCount, world.jointCount, world.gravity], [96, 1, [0, -4, 0]]);
    assertNear(world.raycast([32, 9, -8], [32, -9, -8]).point[1], 2, 1e-5);
    assertNear(world.bodyPosition(world.findBody(6)), [4.5, 1, -4], 0.02);
    assertNear(world.jointState(world.findJoint(7)).position, 0.5, 0.01);
    assert.ok(
      world.isAsleep(world.findBody(5)) && world.characterState(world.findBody(10)).grounded,
    );
  });
}

test('the files of format 1 hold every section and entry, at the documented lengths', () => {
  const { CACH, ...description } = lengths('format-1.joysave');
  assert.deepEqual(description, {
    OPTS: 28,
    CNTR: 28,
    BODY: 7 * 156,
    MOTN: 6 * 128,
    ORDR: 5 * 4,
    VEHC: 32,
    WHEL: 4 * 112,
    JFRE: 4,
    PREV: 6 * 28,
    PACE: 4,
  });
  const { STAT, ...entries } = lengths('format-1.joyrec');
  assert.ok(CACH > 0 && STAT > 24);
  assert.deepEqual(entries, {
    STEP: 8 + 5 * 128,
    HASH: 8,
    BNEW: 180 + 4,
    BSET: 8 + 180 + 4,
    BDEL: 8,
    POSE: 8 + 43,
    MOVE: 8 + 43,
    LVEL: 8 + 12,
    AVEL: 8 + 12,
    TORQ: 8 + 12,
    AIMP: 8 + 12,
    FORC: 8 + 25,
    LIMP: 8 + 25,
    VNEW: 196 + 4 + 4 * 51,
    VINP: 8 + 12,
    VTUN: 8 + 12,
  });
  const { JOIN, CHAR, TUCH, EVNT } = lengths('format-1-props.joysave');
  assert.deepEqual([JOIN, CHAR, TUCH, EVNT], [148, 80, 2 * 80, 2 * 76]);
  const { JNEW, JSET, JDEL, CNEW, CINP, GRAV, ORIG, WAKE, DOZE } = lengths('format-1-props.joyrec');
  assert.deepEqual(
    [JSET - JNEW, JDEL, CNEW, CINP, GRAV, ORIG, WAKE, DOZE],
    [8, 8, 82, 8 + 22, 12, 12, 8, 8],
  );
});

test('every format up to the current one has its two files', () => {
  const current = Buffer.from(sim.createPhysicsWorld().save()).readUInt32LE(AT_FORMAT);
  const names = readdirSync(fromRoot('fixtures/formats'));
  for (let format = 1; format <= current; format++) {
    for (const name of [`format-${format}.joysave`, `format-${format}.joyrec`]) {
      assert.ok(names.includes(name), `${name} is missing: run node fixtures/formats/make.mjs`);
      assert.equal(fixture(name).readUInt32LE(AT_FORMAT), format);
    }
  }
});
