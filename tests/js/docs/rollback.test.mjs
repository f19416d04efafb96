// Runs the netcode of docs/rollback.md, as it stands on the page, over a simulated network.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import test from 'node:test';
import { pathToFileURL } from 'node:url';
import { loadJoysim } from 'joysim';
import { scratchFolder } from './running.mjs';
import { writeScripts } from './scripts.mjs';

const [{ folder }] = writeScripts('docs/rollback.md', scratchFolder());
const { applyInputs, createWorld } = await import(pathToFileURL(join(folder, 'game.js')));
const { Session } = await import(pathToFileURL(join(folder, 'session.js')));

const FRAME_RATES = { 1: 144, 2: 30, 3: 50 };
const FOUNDERS = [1, 2];
const [INVITED_AT, JOINS_AT, ENDS_AT] = [3000, 3150, 10_000]; // milliseconds

/** Plays a match. Gives each peer's confirmed hashes, and every message that was sent. */
async function playMatch(seed, { isDown = () => false } = {}) {
  let state = seed;
  const random = () => {
    state = (state * 48271) % 0x7fffffff;
    return state / 0x7fffffff;
  };
  const peers = new Map();
  const sent = [];
  let now = 0;

  function addPeer(me) {
    const peer = { inbox: [], hashes: new Map(), frames: 0, restores: 0, startsAt: now };
    const sendTo = (other, message) =>
      other.inbox.push({ text: JSON.stringify(message), due: now + 20 + 180 * random() });
    peer.app = {
      // Each ball makes for the tower, unsteadily, so guesses are wrong and bodies collide.
      readInput() {
        const { world } = peer.session;
        const [x, , z] = world.bodyPosition(world.findBody(me) ?? 0) ?? [0, 0, 0];
        return { x: random() - 0.5 - x / 4, z: random() - 0.5 - z / 4 };
      },
      send(message) {
        sent.push(message);
        for (const other of [...peers.values()].filter((other) => other !== peer)) {
          for (let copies = random() < 0.1 ? 2 : 1; copies > 0; copies--) {
            sendTo(other, message);
          }
        }
      },
      confirm: (tick, hash) => peer.hashes.set(tick, hash),
    };
    peers.set(me, peer);
    return peer;
  }

  function start(peer, session) {
    const restore = session.world.restore.bind(session.world);
    session.world.restore = (checkpoint) => {
      peer.restores++;
      restore(checkpoint);
    };
    Object.assign(peer, { session, startsAt: now });
  }

  const roster = FOUNDERS.map((player) => [player, 0]);
  for (const me of FOUNDERS) {
    const peer = addPeer(me);
    start(peer, new Session(createWorld(await loadJoysim()), me, roster, peer.app));
  }

  let invitation;
  for (; now < ENDS_AT; now++) {
    if (now === INVITED_AT) {
      invitation = structuredClone(peers.get(1).session.invite(3));
      addPeer(3).inbox.push(...peers.get(1).inbox); // what is still on its way, forwarded
    } else if (now === JOINS_AT) {
      start(peers.get(3), Session.join(await loadJoysim(), 3, invitation, peers.get(3).app));
    }
    for (const [me, peer] of peers) {
      if (peer.session && (now - peer.startsAt) * FRAME_RATES[me] >= 1000 * (peer.frames + 1)) {
        const hasCome = ({ due }) => due <= now && !isDown(now);
        for (const { text } of peer.inbox.filter(hasCome)) {
          peer.session.receive(JSON.parse(text));
        }
        peer.inbox = peer.inbox.filter((letter) => !hasCome(letter));
        peer.session.update(1 / FRAME_RATES[me]);
        peer.frames++;
      }
    }
  }
  return { peers, sent };
}

/** Every confirmed hash is that of a world which knew all inputs in time, and never went back. */
async function assertAgreement({ peers, sent }, leastTicks) {
  const world = createWorld(await loadJoysim());
  const ticks = Math.max(...[...peers.values()].map(({ session }) => session.confirmed));
  const expected = [world.hash()];
  for (let tick = 0; tick < ticks; tick++) {
    const inputs = sent.filter((message) => message.tick === tick);
    inputs.sort((a, b) => a.player - b.player);
    applyInputs(
      world,
      inputs.map(({ player, input }) => [player, input]),
    );
    world.tick();
    expected.push(world.hash());
  }
  assert.notEqual(world.findBody(3), null, 'the joiner never played');

  for (const [me, { hashes, restores, session }] of peers) {
    assert.ok(session.confirmed >= leastTicks, `peer ${me} confirmed ${session.confirmed} ticks`);
    assert.ok(restores > 100, `peer ${me} rolled back ${restores} times`);
    const [first] = hashes.keys();
    assert.equal(first === 1, FOUNDERS.includes(me));
    assert.deepEqual([...hashes.values()], expected.slice(first, session.confirmed + 1));
  }
}

test('peers at different frame rates, and a late joiner, confirm the same hashes', async () => {
  for (const seed of [1, 2, 3]) {
    // 600 ticks fit in the match, and a peer may be one window behind.
    await assertAgreement(await playMatch(seed), 560);
  }
});

test('peers wait through an outage longer than the window, and agree afterwards', async () => {
  const match = await playMatch(4, { isDown: (now) => now > 5000 && now < 7000 });
  await assertAgreement(match, 440);
  assert.ok(match.peers.get(1).session.world.tickCount < 560);
});
