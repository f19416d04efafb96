// `make soak` runs this for 200,000 steps.
import assert from 'node:assert/strict';
import test from 'node:test';
import { loadJoysim } from 'joysim';
import { collectGarbage, collectUntil } from '../support.mjs';
import { CALLS } from './calls.mjs';
import { ROUND, startGame } from './churn.mjs';
import { Scene } from './scene.mjs';

const STEPS = Number(process.env.SOAK_STEPS ?? 5000);

async function usageOf(sim) {
  await collectGarbage();
  return { wasm: sim.heap.buffer.byteLength, script: process.memoryUsage().heapUsed };
}

test(`the heap is flat over ${STEPS} steps in which everything comes and goes`, async (t) => {
  const sim = await loadJoysim();
  const game = startGame(sim);
  const rounds = STEPS / ROUND;
  const sizes = new Uint32Array(rounds);
  let halfway;
  for (let round = 0; round < rounds; round++) {
    game.playRound();
    sizes[round] = sim.heapBytes;
    halfway = round === rounds >> 1 ? await usageOf(sim) : halfway;
  }
  const end = await usageOf(sim);
  t.diagnostic(JSON.stringify({ heapBytes: sizes.at(-1), halfway, end }));
  // A document's history drops old steps in batches, so the size goes round a cycle of 17 rounds.
  const half = rounds >> 1;
  assert.equal(Math.max(...sizes.subarray(half)), Math.max(...sizes.subarray(0, half)));
  assert.equal(end.wasm, halfway.wasm, 'the memory grew');
  assert.ok(end.script < halfway.script + 2 ** 20, "JavaScript's heap grew");
  game.dispose();
  assert.equal(sim.heapBytes, 0);
});

test('the garbage collector frees all that each call makes, and all that it was made on', async () => {
  const sim = await loadJoysim();
  (() => {
    for (const call of CALLS) {
      const scene = new Scene(sim);
      call.run(scene, call.prepare(scene));
    }
  })();
  assert.ok(sim.heapBytes > 0);
  await collectUntil(() => sim.heapBytes === 0);
  assert.equal(sim.heapBytes, 0);
});
