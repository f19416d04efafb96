// A process for processes.slow.mjs: server.mjs ROLE ADDRESS. It prints a line of JSON after each
// commit, and so ends if nobody listens.
import { writeSync } from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import { openDurableWorlds } from 'joysim/durable';
import { before, edit, nextTickCount, owesEdit, progressOf } from './saga.mjs';
import { timeOf } from './store-suite.mjs';
import { openStoreAt, runOn } from './stores.mjs';

const [role, address] = process.argv.slice(2);
const worlds = await openDurableWorlds(await openStoreAt(address));
const say = (news) => writeSync(1, `${JSON.stringify(news)}\n`);

/** It begins with an edit, which waits for any commit that its forerunner had sent. */
async function play() {
  let state;
  const look = (world) => {
    state = { progress: progressOf(world), hash: world.hash(), tickCount: world.tickCount };
    state.owesEdit = owesEdit(world);
  };
  await worlds.edit('saga', look);
  for (;;) {
    say(state);
    await (state.owesEdit
      ? worlds.edit('saga', (world) => look(world, edit(world)))
      : worlds.tick('saga', timeOf(nextTickCount(state.tickCount)), { before, after: look }));
  }
}

/** Tries for the step after the last that it knows of, until its input ends. */
async function fight() {
  let [known, from] = [0, 0];
  const game = {
    before(world) {
      from = world.tickCount;
    },
    async after(world, { transaction }) {
      if (world.tickCount > from) {
        await runOn(transaction, 'INSERT INTO steps VALUES ($1)', [world.tickCount]);
      }
    },
  };
  for (process.stdin.resume(); !process.stdin.readableEnded; await setTimeout()) {
    const { tickCount, stepsRun } = await worlds.tick('yard', timeOf(known + 1), game);
    known = tickCount;
    say({ tickCount, stepsRun });
  }
  await worlds.close();
}

await { play, fight }[role]();
