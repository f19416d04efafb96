import { loadJoysim } from 'joysim';
import { find } from '../shared/dom.js';
import { addHeader } from '../shared/header.js';
import { withLoadingScreen } from '../shared/loading.js';
import { Stage } from '../shared/stage.js';

addHeader('Playground');
await withLoadingScreen(async (progress) => {
  progress('Loading the simulation', 0.2);
  await loadJoysim();
  new Stage(find('main')).render();
});
