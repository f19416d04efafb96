import { loadJoysim } from 'joysim';
import { openDurableWorlds } from 'joysim/durable';
import { indexedDbStore } from 'joysim/durable/indexeddb';
import { dropBall } from './drop.js';

const show = (id, text) => document.getElementById(id).append(text);

loadJoysim().then((sim) => show('page', dropBall(sim)));

const worker = new Worker(new URL('./worker.js', import.meta.url), { type: 'module' });
worker.onmessage = ({ data }) => show('worker', data);

import('joysim/inline')
  .then((inline) => inline.loadJoysim())
  .then((sim) => show('inline', dropBall(sim)));

// Durable worlds load the wasm by themselves. If they cannot, the error is shown instead.
indexedDbStore(crypto.randomUUID())
  .then((store) => openDurableWorlds(store))
  .then((worlds) => worlds.create('yard'))
  .then(() => loadJoysim())
  .then(dropBall, String)
  .then((text) => show('durable', text));
