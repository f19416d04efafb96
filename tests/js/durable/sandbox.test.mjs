// examples/sandbox as a process of its own, with real clients.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { on, once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, describe, test } from 'node:test';
import Database from 'better-sqlite3';
import { WebSocket } from 'ws';
import { openPage, skip } from '../browser.mjs';
import { assertNear, fromRoot } from '../support.mjs';

const folder = mkdtempSync(join(tmpdir(), 'joysim-sandbox-'));
after(() => rmSync(folder, { recursive: true }));

/** A second start with the same name has the same database. */
async function startServer(t, name) {
  const database = join(folder, `${name}.db`);
  const args = [fromRoot('examples/sandbox/server.js'), '--database', database, '--port', '0'];
  const child = spawn(process.execPath, args, { stdio: ['ignore', 'pipe', 'inherit'] });
  const exited = once(child, 'exit');
  const kill = (signal = 'SIGKILL') => {
    child.kill(signal);
    return exited;
  };
  t.after(() => kill());
  const [greeting] = await Promise.race([once(child.stdout, 'data'), exited]);
  const [origin] = /http:\/\/127\.0\.0\.1:\d+/.exec(greeting);
  function sql(query) {
    const reader = new Database(database, { readonly: true });
    const rows = reader.prepare(query).all();
    reader.close();
    return rows;
  }
  return { origin, kill, sql };
}

function connect(server, name = 'Ada', origin = server.origin) {
  const address = `${server.origin.replace('http', 'ws')}/?${new URLSearchParams({ name })}`;
  const socket = new WebSocket(address, { origin });
  const messages = on(socket, 'message', { close: ['close'] });
  return {
    socket,
    closed: new Promise((resolve) => socket.on('close', (code, why) => resolve(`${code} ${why}`))),
    send: (command) => socket.send(JSON.stringify(command)),
    /** Skips to the next message of this type that is wanted. */
    async next(type, isWanted = () => true) {
      for (;;) {
        const { value, done } = await messages.next();
        assert.ok(!done, `the socket closed before any '${type}'`);
        const news = JSON.parse(value[0]);
        if (news.type === type && isWanted(news)) {
          return news;
        }
      }
    },
  };
}

async function enter(server, name) {
  const client = connect(server, name);
  return { ...client, pieces: (await client.next('world')).pieces };
}

const spawning = (at, velocity = [0, 0], kind = 'ball') => ({ type: 'spawn', kind, at, velocity });
const hasMoved = ({ moved }) => moved.length > 0;
const hasScores = ({ scores }) => scores.length > 0;

/** At x = 6.4 it is at y = 0.7, having passed between the two obstacles, and lands in the pit. */
const WINNER = spawning([-4, 3], [10.4, 2.6]);

describe('the sandbox', { concurrency: true, timeout: 120_000 }, () => {
  test('a ball in flight keeps its arc across a SIGKILL', async (t) => {
    const [from, velocity] = [
      [-11, 1],
      [2, 14],
    ];
    // The solver's substeps of 1/240 s each add gravity before they move.
    const heightAt = (x, time = (x - from[0]) / velocity[0]) =>
      from[1] + velocity[1] * time - (9.81 * time * (time + 1 / 240)) / 2;
    const first = await startServer(t, 'arc');
    const thrower = await enter(first);
    thrower.send(spawning(from, velocity));
    const [seen] = (await thrower.next('changes', ({ moved }) => moved[0]?.at[1] > 2)).moved;
    await first.kill();

    const watcher = await enter(await startServer(t, 'arc'));
    const path = [seen.at, watcher.pieces[0].at];
    while (path.length < 20) {
      path.push((await watcher.next('changes', hasMoved)).moved[0].at);
    }
    for (const [i, [x, y]] of path.entries()) {
      assert.ok(i === 0 || x >= path[i - 1][0], 'the ball went back');
      assertNear(y, heightAt(x), 2e-3);
    }
  });

  test('a piece in the pit scores once, for good', async (t) => {
    const first = await startServer(t, 'pit');
    const name = "'); DROP TABLE x; --";
    const [player, viewer] = [await enter(first, name), await enter(first, 'Bo')];
    player.send(WINNER);
    const [{ key }] = (await viewer.next('changes', hasMoved)).moved;
    const { removed } = await viewer.next('changes', ({ removed }) => removed.length > 0);
    assert.deepEqual(removed, [key]);
    const scores = [{ player: name, points: 1 }];
    assert.deepEqual((await viewer.next('scores')).scores, scores);
    await first.kill();

    const later = await enter(await startServer(t, 'pit'));
    assert.deepEqual([later.pieces, (await later.next('scores')).scores], [[], scores]);
  });

  test('it parks when all is at rest, and a ray wakes it and takes the piece', async (t) => {
    const server = await startServer(t, 'rest');
    const [owner, shooter] = [await enter(server, 'Ada'), await enter(server, 'Bo')];
    owner.send(spawning([-8, 0.5], [0, 0], 'crate'));
    await owner.next('changes', ({ moved }) => moved[0]?.asleep);
    await owner.next('changes', ({ parked }) => parked);
    assert.deepEqual(server.sql('SELECT parked FROM joysim_worlds'), [{ parked: 1 }]);

    shooter.send({ type: 'shoot', from: [-11, 0.4], to: [0, 0.4] });
    assertNear((await owner.next('ray')).to, [-8.4, 0.4], 1e-3);
    await owner.next('changes', ({ moved }) => moved[0]?.at[0] > -7);
    assert.deepEqual(server.sql('SELECT player FROM sandbox_owners'), [{ player: 'Bo' }]);
    assert.deepEqual(await server.kill('SIGTERM'), [0, null]);
  });

  test('a client that breaks a rule is dropped, and changes nothing', async (t) => {
    const server = await startServer(t, 'rules');
    const text = JSON.stringify;
    for (const [message, reason] of [
      ['{', /^1008 a message must be JSON/],
      ['null', /^1008 type/],
      [text({ type: 'constructor' }), /^1008 type/],
      [text({ ...WINNER, kind: 'plane' }), /^1008 kind/],
      [text({ ...WINNER, at: [7, 1] }), /^1008 at/],
      [text({ ...WINNER, at: [-8, 1, 0] }), /^1008 at/],
      [text({ ...WINNER, at: ['-8', 1] }), /^1008 at/],
      [text({ ...WINNER, velocity: [15.1, 0] }), /^1008 velocity/],
      ['{"type":"shoot","from":[1e999,0],"to":[0,0]}', /^1008 from/],
      [text({ type: 'shoot', from: [0, 1], to: [0, 1] }), /^1008 a ray/],
      [text({ ...WINNER, padding: 'x'.repeat(256) }), /^1009/],
    ]) {
      const client = await enter(server);
      client.socket.send(message);
      client.send(WINNER);
      assert.match(await client.closed, reason);
    }
    for (const name of ['', ' ', 'x'.repeat(21), 'a\nb']) {
      assert.match(await connect(server, name).closed, /^1008 name/);
    }
    for (const origin of ['http://127.0.0.1:1', 'null', '']) {
      await assert.rejects(connect(server, 'Ada', origin).next('world'), /403/);
    }
    assert.equal((await fetch(`${server.origin}/server.js`)).status, 404);

    const hasty = await enter(server);
    for (let i = 0; i < 200; i++) {
      hasty.send({ type: 'shoot', from: [0, 9], to: [1, 9] });
    }
    assert.equal(await hasty.closed, '1008 too many messages');
    assert.deepEqual((await enter(server)).pieces, []);
  });

  test('it holds 64 pieces and 32 players', async (t) => {
    const server = await startServer(t, 'full');
    const clients = await Promise.all(Array.from({ length: 32 }, () => enter(server)));
    assert.equal(await connect(server).closed, '1013 too many players');
    for (const { socket } of clients.splice(5)) {
      socket.close();
    }
    for (let i = 0; i < 65; i++) {
      clients[i % 5].send(spawning([-11.5 + (i % 8), 0.5 + 0.85 * (i >> 3)], [0, 0], 'crate'));
    }
    const { reason } = await Promise.any(clients.map((client) => client.next('refused')));
    assert.match(reason, /full/);
    assert.deepEqual(server.sql('SELECT count(*) AS n FROM sandbox_owners'), [{ n: 64 }]);
  });

  test('the page throws a piece, and shows a name as text', { skip }, async (t) => {
    const server = await startServer(t, 'page');
    const rival = await enter(server, '<img src=x>');
    rival.send(WINNER);
    const page = await openPage(t, server.origin);
    await rival.next('scores', hasScores);
    assert.equal(await page.textContent('#scores li'), '<img src=x>1');

    await page.check('[value=crate]');
    const { width, height } = await page.locator('canvas').boundingBox();
    await page.click('canvas', { position: { x: width / 6, y: (height * 3) / 5 } });
    const [{ key, at }] = (await rival.next('changes', hasMoved)).moved;
    assert.equal(key % 2, 1);
    assertNear(at, [-8, 4], 0.1);
  });
});
