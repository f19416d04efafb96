import { loadJoysim } from 'joysim';
import { dropBall } from './drop.js';

loadJoysim().then(dropBall, String).then(postMessage);
