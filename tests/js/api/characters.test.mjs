import assert from 'node:assert/strict';
import test from 'node:test';
import { loadJoysim } from 'joysim';
import { addGround, assertFails, assertNear, assertRefused } from '../support.mjs';

const sim = await loadJoysim();

/** A character of the default size, which has its centre 0.9 above its feet. */
function standing(options) {
  const world = sim.createPhysicsWorld();
  const ground = addGround(world);
  const character = world.createCharacter({ position: [0, 0.95, 0], ...options });
  world.tick(30);
  return { world, ground, character };
}

test('the options make an upright kinematic capsule', () => {
  const world = sim.createPhysicsWorld();
  const given = {
    radius: 0.25,
    halfHeight: 0.75,
    position: [1, 2, 3],
    category: 2,
    mask: 6,
    group: 3,
    key: 4,
    contacts: true,
    enabled: false,
  };
  const read = world.bodyOptions(world.createCharacter({ ...given, rotation: [0, 1, 0] }));
  assert.deepEqual({ ...read, ...given, shape: 'capsule', kinematic: true }, read);
  assertNear(world.bodyRotation(world.findBody(4)), [0, 1, 0]);
  assertNear(
    world.bodyQuaternion(world.createCharacter({ quaternion: [0, 1, 0, 0] })),
    [0, 1, 0, 0],
  );
});

test('a character is still one after its own options are given back to it', () => {
  const { world, ground, character } = standing();
  world.updateBody(character, world.bodyOptions(character));
  world.tick();
  assert.equal(world.characterState(character).ground, ground);
});

test('a velocity holds until it is given again', () => {
  const { world, character } = standing();
  world.setCharacterInput(character, { velocity: { x: 3, y: 99, z: -1 } });
  world.tick(30);
  world.setCharacterInput(character, {});
  world.tick(30);
  world.setCharacterInput(character, { velocity: [0, 0, 0] });
  world.tick(30);
  assertNear(world.bodyPosition(character), [3, 0.9, -1], 0.03);
});

test('a jump needs the ground, a vertical velocity does not, and the state says which', () => {
  const { world, ground, character } = standing();
  const out = {};
  const footing = () => {
    assert.equal(world.characterState(character, out), out);
    assert.deepEqual(out, world.characterState(character));
    assertNear(out.groundNormal, [0, 1, 0]);
    return [out.grounded, out.ground];
  };
  const riseAfter = (input, ticks) => {
    const [, from] = world.bodyPosition(character);
    world.setCharacterInput(character, input);
    world.tick(ticks);
    return world.bodyPosition(character)[1] - from;
  };
  assert.deepEqual(footing(), [true, ground]);
  // Half a second takes it to the top of a flight at 4.905 m/s.
  assertNear(riseAfter({ jump: 4.905 }, 30), 1.226, 0.05);
  assert.deepEqual(footing(), [false, null]);
  assert.ok(riseAfter({ jump: 4.905 }, 5) < 0);
  assertNear(riseAfter({ verticalVelocity: 4.905 }, 30), 1.226, 0.05);
  world.tick(90);
  assert.deepEqual(footing(), [true, ground]);
});

test('stepHeight and maxSlope decide what it climbs', () => {
  const ledge = { halfExtents: [5, 0.2, 5], position: [6, 0.2, 0] };
  const ramp = { shape: 'plane', position: [1, 0, 0], rotation: [0, 0, 0.9] };
  for (const [obstacle, options, climbs] of [
    [ledge, {}, false],
    [ledge, { stepHeight: 0.5 }, true],
    [ramp, {}, false],
    [ramp, { maxSlope: 1 }, true],
  ]) {
    const { world, character } = standing(options);
    world.createBody(obstacle);
    world.setCharacterInput(character, { velocity: [3, 0, 0] });
    world.tick(90);
    assert.equal(world.bodyPosition(character)[0] > 2, climbs, JSON.stringify([obstacle, options]));
  }
});

test('a heavy character pushes a crate that stops a light one', () => {
  const [light, heavy] = [1, 200].map((mass) => {
    const { world, character } = standing({ mass });
    const crate = world.createBody({ mass: 60, position: [1, 0.5, 0] });
    world.setCharacterInput(character, { velocity: [1, 0, 0] });
    world.tick(120);
    return world.bodyPosition(crate)[0] - 1;
  });
  assert.ok(light < 0.1 && heavy > 1, `${light} and ${heavy}`);
});

test('bad options and input are refused by name, and change nothing', () => {
  const { world, ground, character } = standing();
  const hash = world.hash();
  for (const [options, path] of [
    [null, 'options'],
    [{ radius: 0 }, 'radius'],
    [{ halfHeight: -1 }, 'halfHeight'],
    [{ stepHeight: Number.NaN }, 'stepHeight'],
    [{ maxSlope: 45 }, 'maxSlope'],
    [{ mass: '80' }, 'mass'],
    [{ position: [0, 0] }, 'position'],
    [{ rotation: [0, 0, 0], quaternion: [0, 0, 0, 1] }, 'quaternion'],
    [{ friction: 1 }, 'friction'],
  ]) {
    assertRefused(() => world.createCharacter(options), path);
  }
  for (const [input, path] of [
    [undefined, 'input'],
    [[1, 0, 0], 'input'],
    [{ velocity: [1, 0] }, 'velocity'],
    [{ velocity: [Number.NaN, 0, 0] }, 'velocity'],
    [{ velocity: [1, 0, 0], jump: true }, 'jump'],
    [{ jump: Infinity }, 'jump'],
    [{ verticalVelocity: Number.NaN }, 'verticalVelocity'],
  ]) {
    assertRefused(() => world.setCharacterInput(character, input), path);
  }
  assertFails(
    () => world.setCharacterInput(character, { jumps: 1 }),
    'invalid-argument',
    'jumps',
    /jump\?/,
  );
  assertFails(
    () => world.setCharacterInput(ground, {}),
    'invalid-argument',
    undefined,
    /character/,
  );
  assertRefused(() => world.updateBody(character, { shape: 'box' }), 'shape');
  assertRefused(() => world.characterState(character, 1), 'out');
  assert.deepEqual([world.characterState(ground), world.hash()], [null, hash]);
});
