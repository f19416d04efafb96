// Runs the scenarios, each of which holds its thread until it ends.
import { loadJoysim } from 'joysim';
import { type CheckResult, check, type ScenarioResult } from 'joysim/check';
import { messageOf } from '../shared/dom.js';

export type Report =
  | { type: 'loaded' }
  | { type: 'scenario'; result: ScenarioResult }
  | { type: 'finished'; result: CheckResult }
  | { type: 'failed'; message: string };

const report = (message: Report) => postMessage(message);

addEventListener('message', async ({ data: full }: MessageEvent<boolean>) => {
  try {
    const sim = await loadJoysim();
    report({ type: 'loaded' });
    const onScenario = (result: ScenarioResult) => report({ type: 'scenario', result });
    report({ type: 'finished', result: await check(sim, { full, onScenario }) });
  } catch (error) {
    report({ type: 'failed', message: messageOf(error) });
  }
});
