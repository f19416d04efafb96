// The world lives in IndexedDB, and each step is a commit. The page draws a copy of its bodies.
import type { Body, BodyOptions, PhysicsWorld } from 'joysim';
import { openDurableWorlds } from 'joysim/durable';
import { indexedDbStore } from 'joysim/durable/indexeddb';
import { BRIGHT, COLORS, Props } from '../kit/props.js';
import { joinSnapshots, type Kit, type Scene, stateOf } from '../kit/scene.js';
import { View } from '../kit/view.js';
import { SPARE_BALL, thrownAlong } from '../kit/weapons.js';

const KEY = 'pyramid';
const ROWS = 9;
const BALLS = 6;

/** A body's key is its place in this list. */
const PIECES: [color: string, options: BodyOptions][] = [];
for (let i = 0; i < BALLS; i++) {
  PIECES.push([COLORS.white, { ...SPARE_BALL, mass: 6, radius: 0.45, angularDamping: 0.9 }]);
}
for (let row = 0; row < ROWS; row++) {
  for (let i = row; i < ROWS; i++) {
    const position = [0.86 * (i - (row + ROWS - 1) / 2), 0.4 + 0.8 * row, 0];
    PIECES.push([BRIGHT[row % 6], { mass: 1, halfExtents: [0.4, 0.4, 0.4], position }]);
  }
}

function copyBodies(from: PhysicsWorld, to: PhysicsWorld): void {
  for (const key of PIECES.keys()) {
    const options = from.bodyOptions(from.findBody(key) as Body) as BodyOptions;
    const { position, quaternion, velocity, angularVelocity, enabled } = options;
    to.updateBody(to.findBody(key) as Body, {
      position,
      quaternion,
      velocity,
      angularVelocity,
      enabled,
    });
  }
}

function build(world: PhysicsWorld): void {
  for (const body of world.bodies()) {
    world.removeBody(body);
  }
  world.createBody({ shape: 'plane', friction: 1 });
  for (const [key, [, options]] of PIECES.entries()) {
    world.createBody({ ...options, key });
  }
}

export default async function durable(kit: Kit): Promise<Scene> {
  const worlds = await openDurableWorlds(await indexedDbStore('joysim-playground'));
  await worlds.create(KEY, { tick: { maxCatchUp: 1 } }); // does nothing after the first visit
  if ((await worlds.bodies(KEY)).length === 0) {
    await worlds.edit(KEY, build);
  }

  const view = new View(kit, [7, 6.5, 15], [0, 3, 0]);
  view.addFloor();
  const copy = kit.sim.createPhysicsWorld();
  const props = new Props(copy, view.scene);
  for (const [key, [color, options]] of PIECES.entries()) {
    props.create(color, { ...options, key });
  }
  let stored = { hash: '', steps: 0 };
  const look = (world: PhysicsWorld) => {
    copyBodies(world, copy);
    stored = { hash: world.hash(), steps: world.tickCount };
  };
  await worlds.read(KEY, look);

  let edits: ((world: PhysicsWorld) => void)[] = [];
  let thrown = 0;
  view.onTap((from, to) =>
    edits.push((world) =>
      world.updateBody(world.findBody(thrown++ % BALLS) as Body, thrownAlong(world, from, to)),
    ),
  );
  kit.panel.button('Reload the page', () => location.reload());
  kit.panel.button('Rebuild', () => edits.push(build));
  kit.panel.readout('Steps stored', () => stored.steps.toLocaleString('en'));

  let clockMs = Date.now();
  return {
    hash: () => stored.hash,
    // A durable world keeps no history. So the copy is rewound, and the next tick writes it back.
    snapshot() {
      const then = stored;
      return joinSnapshots([stateOf(copy).snapshot()], () => {
        stored = then;
        edits = [(world) => copyBodies(copy, world)];
      });
    },
    async tick() {
      for (const edit of edits.splice(0)) {
        await worlds.edit(KEY, edit);
      }
      clockMs += 17; // in place of Date.now(), so that time stops with the page's pause button
      await worlds.tick(KEY, clockMs, { after: look });
    },
    draw() {
      props.update(1);
      view.render();
    },
  };
}
