import { loadJoysim } from 'joysim';
import { dropBall } from './drop.js';

const show = (id, text) => document.getElementById(id).append(text);

loadJoysim().then((sim) => show('page', dropBall(sim)));

const worker = new Worker(new URL('./worker.js', import.meta.url), { type: 'module' });
worker.onmessage = ({ data }) => show('worker', data);

import('joysim/inline')
  .then((inline) => inline.loadJoysim())
  .then((sim) => show('inline', dropBall(sim)));
