import type { CheckResult } from 'joysim/check';
import { find } from '../shared/dom.js';
import { addHeader } from '../shared/header.js';
import { showFailure, withLoadingScreen } from '../shared/loading.js';
import { ScenarioTable, type Steps } from './table.js';
import type { Report } from './worker.js';

const length = find<HTMLSelectElement>('#length');
const progress = find<HTMLProgressElement>('#progress');
let worker: Worker | undefined;

function summarise(state: 'running' | 'same' | 'different', verdict: string, detail: string): void {
  find('#summary').className = state;
  find('#verdict').textContent = verdict;
  find('#detail').textContent = detail;
}

function showProgress({ finishedCount, count }: ScenarioTable): void {
  progress.value = finishedCount / count;
  summarise('running', 'Running', `${finishedCount} of ${count} scenarios finished`);
}

function showVerdict({ ok, scenarios, steps, simulationVersion }: CheckResult): void {
  const detail = `${steps.toLocaleString('en')} steps each, simulation version ${simulationVersion}`;
  if (ok) {
    summarise('same', `All ${scenarios.length} hashes match`, detail);
  } else {
    const wrong = scenarios.filter(({ actual, expected }) => actual !== expected).length;
    summarise(
      'different',
      `${scenarios.length - wrong} of ${scenarios.length} hashes match`,
      detail,
    );
  }
}

/** Abandons any run that is under way. Calls `onLoaded` when the first scenario begins. */
function run(onLoaded?: () => void): void {
  const steps = length.value as Steps;
  const table = new ScenarioTable(steps);
  showProgress(table);

  worker?.terminate();
  worker = new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' });
  worker.onerror = ({ message }) => showFailure(message ?? 'The worker could not be loaded');
  worker.onmessage = ({ data }: MessageEvent<Report>) => {
    switch (data.type) {
      case 'loaded':
        return onLoaded?.();
      case 'scenario':
        table.finish(data.result);
        return showProgress(table);
      case 'finished':
        return showVerdict(data.result);
      case 'failed':
        return showFailure(data.message);
    }
  };
  worker.postMessage(steps === '10000');
}

addHeader('Determinism');
find('#browser').textContent = navigator.userAgent;
length.onchange = () => run();
find('#controls').onsubmit = (event) => {
  event.preventDefault();
  run();
};
withLoadingScreen((showLoading) => {
  showLoading('Loading joysim', 0.5);
  return new Promise<void>(run);
});
