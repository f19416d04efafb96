import { find } from '../shared/dom.js';
import type { Scene } from './kit/scene.js';
import type { Player } from './player.js';

/** While a scene runs, figures that changed any faster could not be read. */
const FIGURES_EVERY_MS = 200;

/** Connects the bar under the viewport to the player, and gives the function that refreshes it. */
export function connectTransport(player: Player, scene: Scene): () => void {
  const pause = find('#pause');
  const timeline = find<HTMLInputElement>('#timeline');
  const [tick, stepTime, hash] = ['#tick', '#step-time', '#hash'].map((id) => find(id));
  let shownAt = -Infinity;

  pause.onclick = () => player.setPaused(!player.isPaused);
  find('#step').onclick = () => player.step();
  timeline.onpointerdown = () => player.setPaused(true);
  timeline.oninput = () => player.seek(timeline.valueAsNumber);

  return () => {
    const [first, last] = player.range;
    Object.assign(timeline, { min: first, max: last, value: player.tick });
    const label = player.isPaused ? 'Play' : 'Pause';
    if (pause.textContent !== label) {
      pause.textContent = label;
    }
    if (player.isPaused || performance.now() - shownAt > FIGURES_EVERY_MS) {
      shownAt = performance.now();
      tick.textContent = `${player.tick}`;
      stepTime.textContent = `${player.stepMs.toFixed(2)} ms`;
      hash.textContent = scene.hash();
    }
  };
}
