// node sdf.mjs [SEEDS]: 50 SDF props fall into a bin, beside Rapier on their bounding boxes and on
// compounds of the same props. Then baking, against Rapier's step on the `heap` scene. With SEEDS,
// that many other orders of props are judged too. All times are ratios within one run.
import R from '@dimforge/rapier3d-simd-compat';
import { load as loadRapier, stepPipeline } from './engines/rapier.mjs';
import { knotMesh } from './meshes.mjs';
import * as scene from './props.mjs';
import { makeScene } from './scenes.mjs';

const { loadJoysim } = await import(process.env.JOYSIM ?? '../../dist/index.js');
const sim = await loadJoysim();
const rapier = await loadRapier();
const shapes = scene.propShapes(sim);

const RUNS = 5;
const STEPS_A_TURN = 20;
const RING_CAPSULES = 12;
const MOST_OVERLAP = 0.02;
const RESTING_SPEED = 0.05;

const median = (xs) => xs.toSorted((a, b) => a - b)[xs.length >> 1];
const xyz = ([x, y, z]) => ({ x, y, z });
const cuboid = ({ half, center }) => R.ColliderDesc.cuboid(...half).setTranslation(...center);

function timed(action) {
  const start = performance.now();
  action();
  return performance.now() - start;
}

function boundingBox(kind) {
  const { min, max } = shapes[kind].localBounds;
  const half = max.map((end, axis) => (end - min[axis]) / 2);
  return [cuboid({ half, center: min.map((end, axis) => end + half[axis]) })];
}

/** Each capsule of the ring is turned from Y to the tangent by a quarter turn about its radius. */
function compound(kind) {
  const { majorRadius, minorRadius } = scene.RING;
  const step = Math.PI / RING_CAPSULES;
  return (
    scene.PARTS[kind]?.map(cuboid) ??
    Array.from({ length: RING_CAPSULES }, (_, i) => {
      const outward = [Math.cos(2 * i * step), 0, Math.sin(2 * i * step)];
      return R.ColliderDesc.capsule(majorRadius * Math.sin(step), minorRadius)
        .setTranslation(...outward.map((x) => x * majorRadius * Math.cos(step)))
        .setRotation({ ...xyz(outward.map((x) => x * Math.SQRT1_2)), w: Math.SQRT1_2 });
    })
  );
}

function quaternionOf(rotation) {
  const world = sim.createPhysicsWorld();
  const quaternion = world.bodyQuaternion(world.createBody({ rotation }));
  world.dispose();
  return { ...xyz(quaternion), w: quaternion[3] };
}

function rapierProps(collidersOf, schedule) {
  const world = new R.World(xyz([0, -9.81, 0]));
  const surfaced = (collider, restitution) =>
    collider
      .setFriction(scene.SURFACE.friction)
      .setRestitution(restitution)
      .setFrictionCombineRule(R.CoefficientCombineRule.Multiply)
      .setRestitutionCombineRule(R.CoefficientCombineRule.Multiply);
  for (const part of scene.BIN) {
    world.createCollider(surfaced(cuboid(part), 0));
  }
  const turns = schedule.map(({ rotation }) => quaternionOf(rotation));
  const bodies = [];
  let tick = 0;
  function drop({ kind, position }) {
    const body = world.createRigidBody(
      R.RigidBodyDesc.dynamic()
        .setTranslation(...position)
        .setRotation(turns[bodies.length])
        .setLinearDamping(-Math.log(1 - scene.DAMPING.linearDamping))
        .setAngularDamping(-Math.log(1 - scene.DAMPING.angularDamping))
        .setCanSleep(false),
    );
    const made = collidersOf(kind).map((part) =>
      world.createCollider(surfaced(part, scene.SURFACE.restitution), body),
    );
    const volume = made.reduce((sum, collider) => sum + collider.volume(), 0);
    for (const collider of made) {
      collider.setDensity((scene.DENSITY * shapes[kind].volume) / volume);
    }
    bodies.push(body);
  }
  return {
    world: { dispose: () => world.free() },
    step() {
      if (schedule[bodies.length]?.step === tick++) {
        drop(schedule[bodies.length]);
      }
      stepPipeline(world);
    },
    props: () =>
      bodies.map((body, i) => ({
        kind: schedule[i].kind,
        p: Object.values(body.translation()),
        q: Object.values(body.rotation()),
        speed: Math.hypot(...Object.values(body.linvel())),
      })),
  };
}

const ENGINES = {
  'joysim, SDF': (schedule) => scene.propWorld(sim, shapes, schedule),
  'rapier, boxes': (schedule) => rapierProps(boundingBox, schedule),
  'rapier, compounds': (schedule) => rapierProps(compound, schedule),
};

/** The engines take short turns. Gives each one's mean step overall and in the pile, and quality. */
function race(schedule) {
  const runs = Object.values(ENGINES).map((make) => ({ ...make(schedule), all: 0, pile: 0 }));
  for (let done = 0; done < scene.STEPS; done += STEPS_A_TURN) {
    for (const run of runs) {
      const ms = timed(() => {
        for (let i = 0; i < STEPS_A_TURN; i++) {
          run.step();
        }
      });
      run.all += ms / scene.STEPS;
      run.pile += done >= scene.STEPS - scene.PILE_STEPS ? ms / scene.PILE_STEPS : 0;
    }
  }
  return runs.map(({ all, pile, props, world }) => {
    const quality = scene.pileQuality(props());
    world.dispose();
    return { all, pile, ...quality };
  });
}

const cell = (value, digits) => value.toFixed(digits).padStart(9);
const isSound = ({ escaped, overlap, speed }) =>
  escaped === 0 && overlap <= MOST_OVERLAP && speed < RESTING_SPEED;

race(scene.drops());
const races = Array.from({ length: RUNS }, () => race(scene.drops()));
console.log('\n50 props                  ms     pile  x boxes     pile  escaped  overlap    speed');
for (const [i, name] of Object.keys(ENGINES).entries()) {
  const times = ['all', 'pile'].map((part) => cell(median(races.map((run) => run[i][part])), 3));
  const ratios = ['all', 'pile'].map((part) =>
    cell(median(races.map((run) => run[i][part] / run[1][part])), 2),
  );
  const { escaped, overlap, speed } = races[0][i];
  const quality = cell(escaped, 0) + (i === 1 ? '' : cell(overlap, 4) + cell(speed, 4));
  console.log(`  ${name.padEnd(17)}${times.join('')}${ratios.join('')}${quality}`);
}
if (!isSound(races[0][0])) {
  console.log('QUALITY SHORT');
  process.exitCode = 1;
}

const others = Array.from({ length: Number(process.argv[2] ?? 0) }, (_, i) => race(scene.drops(i)));
for (const [i, name] of others.length > 0 ? Object.keys(ENGINES).entries() : []) {
  const count = (holds) => others.filter((run) => holds(run[i])).length;
  const deep = i === 1 ? '' : `, ${count(({ overlap }) => overlap > MOST_OVERLAP)} overlap by 2 cm`;
  const moving = count(({ speed }) => speed >= RESTING_SPEED);
  const lost = count(({ escaped }) => escaped > 0);
  console.log(
    `  ${name}: of ${others.length} other piles ${lost} lose a prop, ${moving} still move${deep}`,
  );
}

const heapScene = makeScene('heap');
const heap = rapier.create(heapScene);
const meshes = [knotMesh(250, 20), knotMesh(1000, 50)];
const bakes = meshes.map(() => []);
let heapStep = 0;
for (let step = 0; step < heapScene.frames; step++) {
  heapStep += timed(() => heap.step()) / heapScene.frames;
  for (const [i, mesh] of step % Math.floor(heapScene.frames / RUNS) === 0
    ? meshes.entries()
    : []) {
    bakes[i].push(timed(() => sim.bakeSdfShape(mesh).dispose()));
  }
}
const [small, large] = bakes.map(median);
console.log('\nbaking at 48              ms');
console.log(
  `  10,000 triangles ${cell(small, 1)}   ${(small / heapStep).toFixed(1)} of Rapier's steps on heap`,
);
console.log(`  100,000          ${cell(large, 1)}   x${(large / small).toFixed(1)}`);
