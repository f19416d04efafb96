import assert from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';
import test from 'node:test';
import { intentDriver, loadJoysim } from 'joysim';
import { assertFails, assertNear, fromRoot } from '../support.mjs';
import { ballAt, FLOOR, idsOf, levelOf } from './support.mjs';

const sim = await loadJoysim();
const YARD = fromRoot('../shared/reference/test-yard.joylevel');
const skip = !existsSync(YARD) && `${YARD} is absent`;

const byHand = () => ({
  update({ id, controlIntent: intent }, world) {
    const [throttle, steer, brake] = ['throttle', 'steer', 'brake'].map((x) => intent.number(x));
    world.physics.setVehicleInput(world.body(id), { throttle, steer, brake });
  },
});

test("the test yard gives Joy's figures, and the same bits from any driver", { skip }, () => {
  const hashes = [byHand, intentDriver, () => intentDriver()].map((kart) => {
    const runtime = sim.createLevelRuntime(readFileSync(YARD), {
      entityTypes: { prop: null, kart },
    });
    const { physics } = runtime;
    const run = (steps) => Array.from({ length: steps }, () => runtime.step(1 / 60));
    const hit = physics.raycast([3, 10, 1.5], [3, -10, 1.5]);
    const crate = runtime.entity(runtime.entityOf(hit.body));
    const car = runtime.query().find(({ type }) => type === 'kart');
    assert.deepEqual([physics.bodyCount, physics.vehicleCount], [3, 1]);
    assertNear([hit.point[1], physics.bodyMass(crate.body)], [2.75, 12], 1e-4);
    assertNear(physics.bodyRotation(crate.body)[1], 0.3);
    assertNear(physics.wheelTransforms(car.body)[0].position, [-0.7, 0.65, -3.2]);
    run(120);
    assertNear(crate.transform.position[1], 0.75, 0.05);
    assert.equal(physics.groundedWheelCount(car.body), 4);
    run(30);
    const [, , z] = car.transform.position;
    runtime.receiveControl(car.id, { throttle: 1 });
    run(120);
    assert.ok(car.transform.position[2] > z + 2 && physics.vehicleSpeed(car.body) > 1);
    return physics.hash();
  });
  assert.equal(new Set(hashes).size, 1);
});

test('a driven character walks and jumps at the speeds of its intent', () => {
  const hero = { id: 'hero', type: 'hero', transform: { position: [0, 1, 0] } };
  const level = levelOf(FLOOR, { ...hero, components: { character: {} } });
  const runtime = sim.createLevelRuntime(level, { entityTypes: { hero: intentDriver } });
  const position = () => runtime.entity('hero').transform.position;
  runtime.tick(60);
  const [, rest] = position();
  runtime.receiveControl('hero', { moveX: 2, moveZ: -1, jump: 4.905 });
  runtime.tick(30);
  // Half a second is the top of the jump, at v² / 2g.
  assertNear(position(), [1, rest + 4.905 / 4, -0.5], 0.07);
});

test('onSpawn sees the runtime but no body, its edits count, and onDestroy still has the body', () => {
  const seen = [];
  const heavy = () => ({
    onSpawn(entity, world) {
      seen.push(world, world.body(entity.id), entity.body);
      entity.components.physics.mass = 9;
      entity.transform.position[0] = 4;
    },
    onDestroy: ({ id }, world) => seen.push(world.physics.bodyMass(world.body(id))),
  });
  const level = levelOf(ballAt('a', [0, 1, 0], { type: 'heavy' }));
  const runtime = sim.createLevelRuntime(level, { entityTypes: { heavy } });
  assert.deepEqual(runtime.physics.bodyPosition(runtime.body('a')), [4, 1, 0]);
  runtime.remove('a');
  assert.equal(seen.shift(), runtime);
  assert.deepEqual([seen, runtime.physics.bodyCount], [[null, null, 9], 0]);
});

test('later spawns get bodies, and one whose body is refused is removed and named', () => {
  const runtime = sim.createLevelRuntime(levelOf());
  runtime.spawn(ballAt('a', [0, 0, 0]));
  runtime.requestSpawn(ballAt('b', [5, 0, 0]));
  runtime.tick();
  const bad = { id: 'odd one', components: { physics: { shape: 'box', mass: -1 } } };
  assertFails(() => runtime.spawn(bad), 'invalid-document', 'components.physics.mass', /odd one/);
  assert.deepEqual([idsOf(runtime.query()), runtime.physics.bodyCount], [['a', 'b'], 2]);
});

test('step updates once by at most 0.1 s, and tick once for each fixed step', () => {
  const runtime = sim.createLevelRuntime(levelOf(), { physics: { fixedStep: 0.125 } });
  const seen = [];
  runtime.addSystem({ update: (_, world, seconds) => seen.push(seconds, world.physics.tickCount) });
  assert.equal(runtime.step(0.5), 4);
  runtime.tick(2);
  assertFails(() => runtime.step(Number.NaN), 'invalid-argument');
  assert.deepEqual(seen, [Math.fround(0.1), 0, 0.125, 4, 0.125, 5]);
  assert.equal(runtime.environment.elapsedSeconds, 0.75);
});

test('a World steps physics first, copies no poses, and presents between steps', () => {
  const world = sim.createWorld({
    physics: { fixedStep: 0.25, maxSubSteps: 2, gravity: [0, 0, 0] },
  });
  const seen = [];
  world.addSystem({ update: (_, { physics }, seconds) => seen.push(seconds, physics.tickCount) });
  const ball = world.spawn(ballAt('ball', [0, 7, 0]));
  world.spawn({ id: 'sign', transform: { position: [1, 2, 3] } });
  assert.equal(world.physics.bodyCount, 0);
  const body = world.physics.createBody({ mass: 1, velocity: [4, 0, 0], linearDamping: 0 });
  world.setBody('ball', body);
  assert.throws(() => world.setBody('sign', body), { name: 'JoysimError' });
  ball.transform = { scale: [2, 2, 2] };

  assert.deepEqual(world.update(0.5), { elapsedSeconds: 0.5, physicsSteps: 2 });
  world.update(0.125);
  assert.deepEqual(seen, [0.5, 2, 0.125, 2]);
  assert.deepEqual(ball.readTransform().position, [0, 7, 0]);
  const presented = world.presentedEntities();
  assert.deepEqual(idsOf(presented), ['ball', 'sign']);
  assertNear(Object.values(presented[0].transform).flat(), [1.5, 0, 0, 0, 0, 0, 2, 2, 2]);
  const out = presented[0].transform;
  assert.equal(world.presentationTransform('sign', out), out);
  assert.deepEqual([out.position, world.presentationTransform('absent')], [[1, 2, 3], null]);
  world.remove('ball');
  assert.equal(world.physics.bodyCount, 0);
});

test('contacts come by id, once each in a hook, and still name a removed entity', () => {
  const heard = [];
  const zone = () => ({
    update({ id }, world) {
      const { started, ended } = world.contactsOf(id);
      heard.push(...started.map((other) => `+${other}`), ...ended.map((other) => `-${other}`));
    },
  });
  const collider = { shape: 'box', sensor: true };
  const level = levelOf(
    { id: 'zone', type: 'zone', components: { collider } },
    ballAt('ö', [0, 0, 0]),
  );
  const runtime = sim.createLevelRuntime(level, { entityTypes: { zone } });
  runtime.physics.createBody({ mass: 1, gravityScale: 0, position: [0.9, 0, 0], mask: 1 });
  runtime.tick(3);
  assert.deepEqual(runtime.contactsOf('zone'), { touching: ['ö'], started: ['ö'], ended: [] });
  runtime.remove('ö');
  runtime.tick();
  assert.deepEqual(runtime.contactsOf('zone'), { touching: [], started: [], ended: ['ö'] });
  runtime.tick(3);
  assert.deepEqual(heard, ['+ö', '-ö']);
  assert.deepEqual(runtime.contactsOf('absent'), { touching: [], started: [], ended: [] });
});

test("the random stream starts at the seed, and the environment is the runtime's", () => {
  const runtime = sim.createLevelRuntime(levelOf(), { seed: -5 });
  const { random, environment } = runtime;
  assert.equal(random.nextUnit(), sim.createSeededRandom(-5).nextUnit());
  assertFails(() => environment.dispose(), 'conflict');
  runtime.dispose();
  assertFails(() => random.nextUnit(), 'disposed');
  assertFails(() => environment.sample(), 'disposed');
});
