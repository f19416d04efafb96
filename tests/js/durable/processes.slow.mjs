// Real processes, which are killed, or which fight over a world.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { loadJoysim } from 'joysim';
import { fromRoot } from '../support.mjs';
import { POSTGRES, SQLITE, testOn } from './databases.mjs';
import { before, buildSaga, edit, nextTickCount, owesEdit, progressOf } from './saga.mjs';
import { begin, buildYard, hashOf, until } from './store-suite.mjs';
import { openWorlds } from './support.mjs';

const sim = await loadJoysim();

/** `news` gathers what it says. `ended` gives its exit code and signal. */
function startServer(t, role, address, onNews) {
  const script = fromRoot('tests/js/durable/server.mjs');
  const child = spawn(process.execPath, [script, role, address], {
    env: {},
    stdio: ['pipe', 'pipe', 'inherit'],
  });
  t.after(() => child.kill('SIGKILL'));
  const news = [];
  createInterface(child.stdout).on('line', (line) => {
    news.push(JSON.parse(line));
    onNews?.(news.length, child);
  });
  return { child, news, ended: once(child, 'close') };
}

/** A world with no database, which is never disturbed. */
class Twin {
  world = sim.createPhysicsWorld({ sleep: true });
  breaks = 0;
  moves = 0;

  constructor() {
    buildSaga(this.world);
  }

  hashAt(progress) {
    const { world } = this;
    for (; progressOf(world) < progress; this.moves++) {
      if (owesEdit(world)) {
        edit(world);
      } else {
        before(world);
        world.tick(nextTickCount(world.tickCount) - world.tickCount);
        this.breaks += world.events.filter(({ type }) => type === 'jointBreak').length;
      }
    }
    return world.hash();
  }
}

for (const [kind, kills] of [
  [SQLITE, 100],
  [POSTGRES, 30],
]) {
  testOn(
    [kind],
    `a process that is killed ${kills} times loses nothing`,
    async (t, { address, sql }) => {
      const founder = await openWorlds(t, address);
      await begin(founder, 'saga', buildSaga);
      await founder.close();
      const [twin, random] = [new Twin(), sim.createSeededRandom(kills)];
      let acknowledged = 0;
      // The last life shows what the one before it left.
      for (let life = 0; life <= kills; life++) {
        const [commits, delayMs] = [random.randomInteger(1, 1800 / kills), random.nextUnit()];
        const { news, ended } = startServer(t, 'play', address, (count, child) => {
          if (count === commits) {
            Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, delayMs);
            child.kill('SIGKILL');
          }
        });
        assert.deepEqual(await ended, [null, 'SIGKILL']);
        assert.ok(news[0].progress >= acknowledged, `life ${life} lacks an acknowledged commit`);
        for (const { progress, hash } of news) {
          assert.equal(hash, twin.hashAt(progress), `life ${life}, at ${progress / 2} steps`);
          acknowledged = progress;
        }
      }
      assert.ok(twin.breaks >= 8 && twin.world.tickCount > 900, 'the saga was too short');
      const log = await sql('SELECT generation FROM joysim_log');
      assert.ok(log.length <= 600 && twin.moves > 600, 'the log was never replaced');
    },
  );
}

testOn(
  [SQLITE, POSTGRES],
  'two processes never lose or double a step',
  async (t, { address, sql }) => {
    const worlds = await openWorlds(t, address);
    await begin(worlds, 'yard', buildYard, { physics: { sleep: false } });
    await sql('CREATE TABLE steps (tick INTEGER)');
    const servers = [0, 1].map(() => startServer(t, 'fight', address));
    const winsOf = ({ news }) => news.filter(({ stepsRun }) => stepsRun > 0);
    // A tick of no steps is one that the other has won.
    const lossesOf = (server) => server.news.length - winsOf(server).length;
    await until(
      () =>
        servers.some(({ child }) => child.exitCode !== null) ||
        (servers.every((server) => winsOf(server).length >= 20) &&
          servers.some((server) => lossesOf(server) >= 10)),
    );
    for (const { child, ended } of servers) {
      child.stdin.end();
      assert.deepEqual(await ended, [0, null]);
    }

    const steps = servers.flatMap(winsOf).map(({ tickCount }) => tickCount);
    const expected = steps.map((_, i) => i + 1);
    assert.deepEqual(
      steps.sort((a, b) => a - b),
      expected,
    );
    assert.deepEqual(
      (await sql('SELECT tick FROM steps ORDER BY tick')).map(({ tick }) => tick),
      expected,
    );
    const twin = sim.createPhysicsWorld();
    buildYard(twin);
    twin.tick(steps.length);
    assert.equal(await hashOf(worlds, 'yard'), twin.hash());
  },
);
