import { loadJoysim } from 'joysim';
import { startFrameLoop } from 'joysim/frame';
import { find } from '../shared/dom.js';
import { addHeader } from '../shared/header.js';
import { showFailure, withLoadingScreen } from '../shared/loading.js';
import { Pad } from './kit/pad.js';
import { Panel } from './kit/panel.js';
import type { Kit } from './kit/scene.js';
import { offerListing } from './listing.js';
import { showMenu } from './menu.js';
import { Player } from './player.js';
import { connectTransport } from './transport.js';

const parameters = new URLSearchParams(location.search);
addHeader('Playground');
const entry = showMenu(parameters.get('demo'));
offerListing(entry);

await withLoadingScreen(async (progress) => {
  progress('Loading the simulation', 0.1);
  const loadingSim = loadJoysim().then((sim) => {
    progress('Loading the demo', 0.6);
    return sim;
  });
  const [sim, createScene] = await Promise.all([loadingSim, entry.load()]);

  progress('Building the scene', 0.8);
  await new Promise((resolve) => setTimeout(resolve)); // so that this can be painted
  let player: Player | undefined;
  let isStale = true;
  const viewport = find('#viewport');
  const act = (action: () => void) => player?.act(action);
  const redraw = () => {
    isStale = true;
  };
  const pad = new Pad(viewport);
  const panel = new Panel(find('#panel'), act);
  const kit: Kit = { sim, viewport, pad, panel, act, redraw };
  const scene = await createScene(kit);

  const playing = new Player(scene, showFailure);
  player = playing;
  playing.setPaused(parameters.has('paused'));
  const refreshTransport = connectTransport(playing, scene);
  new ResizeObserver(redraw).observe(viewport);

  function present(): void {
    if (isStale || playing.hasChanged || !playing.isPaused) {
      scene.draw(playing.blend);
      panel.refresh();
      refreshTransport();
      isStale = playing.hasChanged = false;
    }
  }

  present();
  startFrameLoop({
    captureKeys: pad.keysInUse,
    input({ keys }) {
      pad.read(keys);
      if (keys.wasPressed('KeyP')) {
        playing.setPaused(!playing.isPaused);
      } else if (keys.wasPressed('Period')) {
        playing.step();
      }
    },
    simulation: ({ elapsedSeconds }) => playing.advance(elapsedSeconds),
    presentation: present,
    onError: showFailure,
  });
});
