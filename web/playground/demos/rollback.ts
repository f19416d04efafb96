// Two peers, each with a world of its own, send each other nothing but inputs, which come late.
import type { Checkpoint } from 'joysim';
import { COLORS, Props } from '../kit/props.js';
import { joinSnapshots, type Kit, type Scene, stateOf } from '../kit/scene.js';
import { View } from '../kit/view.js';

type Input = [x: number, z: number];

function createArena(props: Props) {
  props.create('#55627c', { halfExtents: [5, 0.2, 5], position: [0, -0.2, 0], friction: 1 });
  for (const side of [-5.15, 5.15]) {
    props.create(COLORS.stone, { halfExtents: [0.15, 0.6, 5.3], position: [side, 0.2, 0] });
    props.create(COLORS.stone, { halfExtents: [5, 0.6, 0.15], position: [0, 0.2, side] });
  }
  for (let i = 0; i < 18; i++) {
    const position = [
      0.7 * (i % 3) - 0.7,
      0.3 + 0.6 * Math.floor(i / 9),
      0.7 * (Math.floor(i / 3) % 3) - 0.7,
    ];
    props.create(COLORS.white, { mass: 0.3, halfExtents: [0.3, 0.3, 0.3], position });
  }
  return [COLORS.orange, COLORS.blue].map((color, i) =>
    props.create(color, {
      shape: 'sphere',
      radius: 0.6,
      mass: 5,
      linearDamping: 0.7,
      position: [6 * i - 3, 0.6, 3 - 6 * i],
    }),
  );
}

/** `inputs[tick][player]` is the network: a peer reads the other's only once it has arrived. */
function createPeer(props: Props, me: number, inputs: Input[][]) {
  const { world } = props;
  const balls = createArena(props);
  /** The state after the last tick for which both inputs are in. */
  let confirmed: Checkpoint = world.checkpoint();

  function simulate(arrived: number): void {
    const tick = world.tickCount;
    for (const [player, ball] of balls.entries()) {
      // The guess is that the other player still does what they last did.
      const known = player === me ? tick : Math.min(tick, arrived - 1);
      const [x, z] = inputs[known]?.[player] ?? [0, 0];
      world.applyForce(ball, [60 * x, 0, 60 * z]);
    }
    world.tick();
  }

  /** Goes back to what is certain, takes in the inputs before `arrived`, and guesses up to `now`. */
  function catchUp(arrived: number, now: number): void {
    world.restore(confirmed);
    while (world.tickCount < arrived) {
      simulate(arrived);
    }
    confirmed = world.checkpoint(confirmed);
    while (world.tickCount < now) {
      simulate(arrived);
    }
  }

  /** For the page's timeline. */
  function snapshot(arrived: number, now: number) {
    world.restore(confirmed);
    const certain = stateOf(world).snapshot();
    catchUp(arrived, now);
    return joinSnapshots([certain], () => {
      confirmed = world.checkpoint(confirmed);
      catchUp(arrived, now);
    });
  }

  return { props, catchUp, snapshot, hash: () => world.hash(confirmed) };
}

export default function rollback(kit: Kit): Scene {
  const { sim, pad, panel } = kit;
  const view = new View(kit, [0, 21, 17], [0, 0, 0]);
  view.addFloor().position.y = -0.4;
  const inputs: Input[][] = [];
  const peers = [0, 1].map((me) =>
    createPeer(new Props(sim.createPhysicsWorld(), view.scene), me, inputs),
  );
  peers[0].props.add(view.addLabel('What you see', [0, 1.7, -5.4], 1, COLORS.orange));
  peers[1].props.add(view.addLabel('What the other peer sees', [0, 1.7, -5.4], 1, COLORS.blue));

  let now = 0;
  let arrived = 0;
  pad.show();
  const lagMs = panel.slider('Lag', ' ms', { min: 0, max: 500, step: 50, value: 200 });
  panel.readout('Ticks guessed', () => now - arrived);
  panel.readout('Confirmed hashes', () =>
    peers[0].hash() === peers[1].hash() ? 'equal' : 'differ',
  );

  return {
    hash: peers[0].hash,
    snapshot() {
      const then = [arrived, now];
      return joinSnapshots(
        peers.map((peer) => peer.snapshot(arrived, now)),
        () => {
          [arrived, now] = then;
        },
      );
    },
    tick() {
      const angle = 2.4 * Math.floor(now / 50) + 2.3; // the other player keeps changing course
      inputs[now++] = [
        [pad.x, -pad.y],
        [sim.math.cos(angle), sim.math.sin(angle)],
      ];
      arrived = Math.max(arrived, now - Math.round(0.06 * lagMs()));
      for (const peer of peers) {
        peer.catchUp(arrived, now);
      }
    },
    draw(blend) {
      const isWide = view.camera.aspect > 1;
      for (const [i, { props }] of peers.entries()) {
        props.position.set(isWide ? 12 * i - 6 : 0, 0, isWide ? 0 : 14 * i - 8);
        props.update(blend);
      }
      view.render();
    },
  };
}
